import re
from itertools import product

import numpy as np
import pytest

from bayesgui.prepare.choices import ColumnChoices
from bayesgui.prepare.steps.definitions import Formula
from bayesgui.present.blocks import Grid
from bayesgui.present.direction import runs_of_one_direction
from bayesgui.present.handouts import HandOut
from bayesgui.present.handouts.plain_words import cell_in_words
from bayesgui.present.report import Paper
from bayesgui.present.report.layout import MARGIN, pages_of
from bayesgui.present.report.marks import Text
from bayesgui.tables.source import Source
from bayesgui.workflow.handing_out.cohort import cohort_of
from bayesgui.workflow.handing_out.pooling import has_enough_each_way, pooled
from bayesgui.workflow.handing_out.readers import Audience, HandOutChoices, usual_columns
from bayesgui.workflow.predicting.forecast import GroupRows
from bayesgui.workflow.predicting.listing import ListOptions
from bayesgui.workflow.predicting.roster import roster_of
from bayesgui.workflow.predicting.run import PredictionRequest, run_prediction
from bayesgui.workflow.predicting.targets import TargetColumn
from tests.comparisons import compared, pupils, saved

KINDS = {
    "pass or fail": ["Outcome"],
    "mark": ["Paper"],
    "grade": ["Maths GCSE"],
    "subjects": ["Maths GCSE", "Art GCSE"],
}
RESULTS = ["Outcome", "Paper", "Maths GCSE", "Art GCSE"]
FORM_SIZES = {"11A": 60, "11B": 50, "11C": 37, "Unit": 3}


def school(rows, seed):
    frame = pupils(rows, seed)
    random = np.random.default_rng(seed)

    def grades(noise):
        return np.clip((frame.Mark - 50) / 7 + 5 + random.normal(0, noise, rows), 1, 9).round().astype(int)

    frame.insert(1, "Name", [f"Okafor{chr(97 + row % 26)}{chr(97 + row // 26)} Jo" for row in range(rows)])
    frame.insert(2, "Form", np.resize(np.repeat(list(FORM_SIZES), list(FORM_SIZES.values())), rows))
    for subject, column in product(("Maths", "Art"), ("Spring", "Target", "GCSE")):
        frame[f"{subject} {column}"] = grades(0.6)
    frame["Paper"] = (frame.Mark + random.normal(0, 5, rows)).round()
    return frame


def cohort_for(folder, outcomes, uses=("Mark", "Attendance", "Maths Spring", "Art Spring"), steps=(), past=None):
    past = school(400, 0) if past is None else past
    models = []
    for outcome in outcomes:
        table = saved(past.drop(columns=[name for name in RESULTS if name != outcome]), folder / f"{outcome}.csv")
        columns = ColumnChoices(outcomes=(outcome,)).changed(list(uses), role="attribute")
        models.append(compared(table, ["nb"], columns=columns, steps=steps).best.trained)
    now = school(150, 1).drop(columns=RESULTS)
    now.loc[1, now.columns[4:]] = np.nan
    run = run_prediction(models, PredictionRequest(Source(str(saved(now, folder / "now.csv")))))
    targets = {name: TargetColumn(name.replace("GCSE", "Target")) for name in outcomes if "GCSE" in name}
    return cohort_of(roster_of(run, ListOptions(targets=targets)))


@pytest.fixture(scope="module", params=KINDS)
def cohort(request, tmp_path_factory):
    return cohort_for(tmp_path_factory.mktemp("school"), KINDS[request.param])


def reports_for(cohort, audience, rows=None):
    return HandOut(cohort, HandOutChoices(audience, "Form", usual_columns(cohort, audience), rows)).reports()


def texts_on(pages):
    return [mark for page in pages for mark in page.marks if isinstance(mark, Text)]


def words_of(report):
    return " ".join(mark.text for mark in texts_on(pages_of(report, Paper.A4))).replace("\N{NO-BREAK SPACE}", " ")


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("audience", Audience)
def test_every_page_is_legible_and_inside_its_margins(cohort, audience, paper):
    for report in reports_for(cohort, audience, np.arange(4)):
        pages = pages_of(report, paper)
        assert len(pages) == 1
        for mark in texts_on(pages):
            assert mark.style.size >= 7.5
            assert MARGIN - 0.01 <= mark.x <= pages[0].width - MARGIN - mark.style.width(mark.text) + 0.01


def test_a_pupil_with_no_marks_is_never_shown_as_safe(cohort):
    (page,) = reports_for(cohort, Audience.PUPILS, np.array([1]))
    assert page.verdict.headline == "There are too few marks to make a forecast yet."
    sheet = reports_for(cohort, Audience.TUTORS)[0].sections[0].parts[0].texts()
    assert sheet[-1][0] == cohort.names[1]
    assert "?" in sheet[-1] or "Too little information" in sheet[-1][-1]


def test_a_pupils_page_gives_the_lists_own_estimate(cohort):
    predictions = cohort.roster.listings[0].predictions
    words = words_of(reports_for(cohort, Audience.PUPILS, np.array([0]))[0])
    if predictions.leading_estimates:
        low, high = (ends[0] for ends in predictions.estimates.likely)
        assert f"{low:g} to {high:g}" in words
    else:
        assert f"{np.clip(round(10 * predictions.chances[0].max()), 1, 9)} in 10" in words


def test_a_small_group_cannot_be_had_by_subtraction(cohort):
    (report,) = reports_for(cohort, Audience.GOVERNORS)
    parts = next(section.parts for section in report.sections if section.title == "By Form")
    headings, *lines = next(part for part in parts if isinstance(part, Grid)).texts()
    assert [line[0] for line in lines] == ["11A", "11B", "All other groups"]
    if "Pupils" in headings:
        assert [line[1] for line in lines] == ["59", "50", "40"]
    assert not re.search("Okafor|Unit", words_of(report))


@pytest.mark.parametrize("seed", range(40))
def test_no_line_and_no_remainder_tells_of_fewer_than_five(seed):
    random = np.random.default_rng(seed)
    chances = random.beta(0.6, 2, 200)
    codes = random.choice(8, 200, p=random.dirichlet(np.ones(8)))
    groups = [GroupRows(str(code), np.flatnonzero(codes == code)) for code in np.unique(codes)]
    pools = pooled(groups, lambda rows: has_enough_each_way(chances[rows]), most=5)
    left_over = ~np.isin(codes, [int(group.name) for group in pools.apart])
    assert len(pools.apart) <= 5
    for some in (*(chances[group.rows] for group in pools.apart), chances[left_over]):
        assert not len(some) or min(some.sum(), (1 - some).sum()) >= 4.5


def test_a_column_calculated_from_a_protected_one_is_protected_too(tmp_path):
    past = school(400, 0)
    past["Outcome"] = np.where((past.Gender == "M") & (past.Mark < 60), "Fail", "Pass")
    step = Formula(name="Flag", text='IF([Gender] = "M", 1, 0)')
    cohort = cohort_for(tmp_path, ["Outcome"], ("Flag", "Mark"), (step,), past)
    assert "Flag" in cohort.roster.listings[0].predictions.model.strongest
    reports = [*reports_for(cohort, Audience.TUTORS), *reports_for(cohort, Audience.PUPILS, np.arange(8))]
    assert not re.search("Flag|Gender", " ".join(map(words_of, reports)))


def test_a_model_no_better_than_guessing_says_so_first(tmp_path):
    past = school(400, 0)
    past["Outcome"] = np.resize(["Pass", "Fail"], 400)
    cohort = cohort_for(tmp_path, ["Outcome"], past=past)
    for audience in Audience:
        assert reports_for(cohort, audience, np.arange(1))[0].verdict.headline.startswith("Do not rely")


def test_an_arabic_name_is_set_whole_between_the_words_around_it():
    assert runs_of_one_direction("For محمد علي, 11A") == ["For ", "محمد علي", ", 11A"]
    assert runs_of_one_direction("محمد علي") == ["محمد علي"]


@pytest.mark.parametrize(
    ("text", "words"),
    [("Abs", "absent"), ("", "no mark"), ("1.35294", "1.35"), ("1234.56789", "1235"), ("91.25%", "91.25%"), ("U", "U")],
)
def test_a_cell_is_put_in_words_that_a_parent_knows(text, words):
    assert cell_in_words(text) == words
