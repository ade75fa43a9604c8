import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bayesgui.basics.problem import Problem
from bayesgui.prepare.choices import ColumnChoice, ColumnChoices
from bayesgui.prepare.coding import Coding, coding_for
from bayesgui.prepare.examples import Attribute
from bayesgui.prepare.scales.other_scale import ScaleCheck
from bayesgui.prepare.scales.quantiles import SHARES, Quantiles
from bayesgui.prepare.steps import Formula
from bayesgui.tables.kinds import typed_column
from bayesgui.tables.source import Source
from bayesgui.workflow.model import Trained, fit_model
from bayesgui.workflow.predicting.column_match import Status, checked
from bayesgui.workflow.predicting.match_choices import Answer
from bayesgui.workflow.predicting.rescaling import Totals
from bayesgui.workflow.predicting.run import PredictionRequest, run_prediction
from bayesgui.workflow.predicting.sheets import with_dates_as_learned
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.studying.study import study_of
from bayesgui.workflow.studying.table_cache import table_at
from tests.predicting import as_fractions, matched, model_of, next_term, predicted
from tests.support import CASES


def spread_through(low, middle, high):
    return Quantiles(tuple(np.interp(SHARES, [0, 0.5, 1], [low, middle, high]).tolist()))


MARKS, ABSENCE = spread_through(5, 57, 100), spread_through(0, 4, 40)


def stops(frame, **answers):
    return {stop.name: stop.status for stop in matched(frame, **answers).stops}


def marks(frame):
    return pd.to_numeric(frame["Maths mark"], errors="coerce")


@given(
    st.randoms(), st.sampled_from([str.upper, str.lower, lambda text: f" {text}  ", lambda text: text.replace(" ", "")])
)
def test_order_case_and_spacing_change_nothing(random, respell):
    clean = next_term()
    messy = clean[random.sample(list(clean), len(clean.columns))].assign(Extra="x").rename(columns=respell)
    for name in map(respell, ("Homework", "English grade")):
        messy[name] = messy[name].map(respell)
    np.testing.assert_array_equal(predicted(messy).chances, predicted(clean).chances)


def test_a_missing_column_stops_until_it_is_matched_or_given_up():
    clean = next_term()
    renamed = clean.rename(columns={"Maths mark": "Score"})
    assert stops(renamed) == {"Maths mark": Status.MISSING}
    with pytest.raises(Problem, match="no column called 'Maths mark'"):
        predicted(renamed)
    found = predicted(renamed, **{"Maths mark": Answer("Score")})
    np.testing.assert_array_equal(found.chances, predicted(clean).chances)
    assert found.matched.table.names == tuple(renamed)
    without = predicted(clean, **{"Maths mark": Answer(without=True)})
    np.testing.assert_array_equal(without.chances[3], found.chances[3])  # That pupil was absent for it anyway.
    assert (without.chances[0] != found.chances[0]).all()


def test_two_columns_can_change_places():
    swapped = next_term().rename(columns={"Homework": "Travel", "Travel": "Homework"})
    assert stops(swapped) == {"Homework": Status.UNKNOWN_VALUES, "Travel": Status.UNKNOWN_VALUES}
    mended = predicted(swapped, Homework=Answer("Travel"), Travel=Answer("Homework"))
    np.testing.assert_array_equal(mended.chances, predicted(next_term()).chances)


def test_only_the_columns_that_the_model_reads_are_required():
    model = model_of("c45:textbook,max_depth=1")
    assert len(model.needed) == 1
    assert matched(next_term()[list(model.needed)], model).is_ready


@pytest.mark.parametrize(
    ("name", "change", "status"),
    [
        ("Attendance", lambda frame: as_fractions(frame)["Attendance"], Status.OTHER_SCALE),
        ("Attendance", lambda frame: as_fractions(frame)["Attendance"].astype(str) + "%", Status.OTHER_SCALE),
        ("Attendance", lambda frame: "£" + frame["Attendance"].str[:-1], Status.OTHER_SCALE),
        ("Maths mark", lambda frame: (marks(frame) / 5).round(), Status.OTHER_SCALE),
        ("Maths mark", lambda frame: marks(frame) * 2, Status.OTHER_SCALE),
        ("Maths mark", lambda frame: frame["English grade"], Status.UNKNOWN_VALUES),
        ("Maths mark", lambda frame: "", Status.EMPTY),
        ("Maths mark", lambda frame: "0", Status.EMPTY),
        ("Maths mark", lambda frame: marks(frame) / np.repeat([100, 1], [10, 50]), Status.OTHER_SCALE),
        ("English grade", lambda frame: frame["English grade"].map("ABCDEU".find), Status.UNKNOWN_VALUES),
    ],
)
def test_a_column_that_means_something_else_stops_until_it_is_accepted(name, change, status):
    frame = next_term().assign(**{name: change})
    assert stops(frame) == {name: status}
    accepted = matched(frame, **{name: Answer(accepted=True)})
    assert accepted.is_ready and any(notice.urgent and name in notice.text for notice in accepted.notices)


@pytest.mark.parametrize("rows", [1, 60])
def test_fractions_can_be_converted_exactly(rows):
    clean = next_term()[-rows:]
    (stop,) = matched(as_fractions(clean)).stops
    converted = predicted(as_fractions(clean), Attendance=Answer(factor=stop.conversion))
    np.testing.assert_array_equal(converted.chances, predicted(clean).chances)
    assert stops(clean, Attendance=Answer(factor=100)) == ({"Attendance": Status.OTHER_SCALE} if rows > 1 else {})


@pytest.mark.parametrize("by", ["Maths mark", "Attendance"])
def test_no_strong_class_is_stopped_and_poor_attendance_never_is(by):
    year = table_at(Source(str(CASES / "year11.xlsx")))
    frame = pd.DataFrame({column.name: column.texts for column in year.columns})
    frame = frame.iloc[np.argsort(year[by].numbers)[: (~year[by].blank).sum()]]
    for size in (1, 2, 10, 15, 20, 30, 60):
        assert not stops(frame[-size:])
        # The year's lowest marks cannot be told from marks out of a lower total.
        assert set(stops(frame[:size])) <= {"Maths mark"}


def share_stopped(draw, rows):
    """In 200 made-up schools whose marks were out of 100."""
    rng, stopped = np.random.default_rng(0), []
    for mean, deviation in [(57, 17), (50, 20), (65, 15), (45, 18), (70, 14)] * 40:
        year = rng.normal(mean, deviation, 400).clip(0, 100).round()
        numbers = draw(rng.normal(0, deviation, rows), mean, deviation).round()
        stopped.append(ScaleCheck(numbers, "", Quantiles.of(*np.unique(year, return_counts=True)), "").is_another_scale)
    return np.mean(stopped)


@pytest.mark.parametrize("full_marks", [40, 50, 60])
def test_a_year_group_on_lower_full_marks_stops_and_a_weak_year_does_not(full_marks):
    assert share_stopped(lambda noise, mean, _: (mean + noise).clip(0, 100) * full_marks / 100, 120) >= 0.95
    assert share_stopped(lambda noise, mean, sd: (mean - sd / 2 + noise).clip(0, 100), 120) <= 0.02


@pytest.mark.parametrize("rows", [5, 8, 15, 30, 60])
def test_marks_out_of_twenty_stop_and_an_ordinary_class_does_not(rows):
    assert share_stopped(lambda noise, mean, _: (mean + noise).clip(0, 100) / 5, rows) >= 0.95
    assert share_stopped(lambda noise, mean, _: (mean + noise).clip(0, 100), rows) == 0


@pytest.mark.parametrize("rows", [15, 28, 60])
@pytest.mark.parametrize("total", [40, 50, 60, 200])
def test_one_class_marked_out_of_another_total_stops(rows, total):
    assert share_stopped(lambda noise, mean, _: (mean + noise).clip(0, 100) * total / 100, rows) >= 0.93


@pytest.mark.parametrize(
    ("numbers", "spread"),
    [
        ([61, 48], spread_through(2, 11, 20)),
        ([38, 57, 64, 71, 45, 80], spread_through(4, 28, 50)),
        ([38, 57, 64, 71, 45, 80], spread_through(80, 100, 120)),
    ],
)
def test_a_few_marks_out_of_a_hundred_stop_a_model_of_other_marks(numbers, spread):
    assert ScaleCheck(np.array(numbers, dtype=float), "", spread, "").is_another_scale


def test_one_odd_row_is_warned_of_and_not_stopped():
    row = next_term()[:1].assign(**{"Homework": "Excused", "Maths mark": "0", "Travel": ""})
    assert "'Excused' is new" in predicted(row).warnings[0]


@pytest.mark.parametrize(
    ("numbers", "spread", "conversion"),
    [
        ([91], spread_through(0.6, 0.93, 1), 0.01),
        ([0.04, 0.02, 0.11, 0, 0.06] * 4, ABSENCE, 100),
        ([0.5], ABSENCE, None),
        ([0, 0.5, 1, 1, 0.5] * 4, ABSENCE, None),
        ([0] * 30, MARKS, None),
        ([1], MARKS, None),
        ([2, 3], spread_through(0, 0, 1), None),
        ([2021] * 30, spread_through(2018, 2019, 2020), None),
    ],
)
def test_a_conversion_is_offered_only_where_it_is_plain(numbers, spread, conversion):
    sample = ScaleCheck(np.array(numbers, dtype=float), "", spread, "")
    assert (sample.conversion, sample.is_another_scale) == (conversion, conversion is not None)


def test_marks_out_of_fifty_stop_until_they_are_converted():
    halved = next_term().assign(**{"Maths mark": lambda frame: (marks(frame) / 2).astype(object).fillna("abs")})
    (stop,) = matched(halved).stops
    assert stop.totals == Totals(50, 100)
    converted = predicted(halved, **{"Maths mark": Answer(totals=stop.totals)})
    np.testing.assert_array_equal(converted.chances, predicted(next_term()).chances)


def test_totals_in_the_headings_convert_the_marks():
    coding = coding_for(typed_column("Mock (/100)", list(map(str, range(20, 95)))), ColumnChoice("Mock"))
    column = typed_column("Mock (/100)", ["14", "35", "56"])
    assert checked(coding, column, Answer(), "Mock (/70)").column.numbers.tolist() == [20, 50, 80]
    assert checked(coding, column, Answer(), "Mock 23/24").column.numbers.tolist() == [14, 35, 56]


@pytest.mark.parametrize(
    ("training", "texts", "numbers"),
    [
        ("{}/100", ["35/70", "56/70", "abs", "42"], [50, 80, np.nan, 60]),
        ("{}/100", ["10/20", "40/50", "45/60"], [50, 80, 75]),
        ("{}/100", ["50", "61", "72", "40/50"], [50, 61, 72, 80]),
        ("{}/100", ["5/100", "9/100", "12/100", "7/100"] * 5, [5, 9, 12, 7] * 5),
        ("{}/120", ["50%", "75%"], [60, 90]),
        ("{}%", ["10/20", "15/20"], [50, 75]),
        ("{}", ["51/100", "70/100"], [51, 70]),
        ("{}", ["51/70", "45/70"], None),
    ],
)
def test_a_written_total_is_converted_or_asked_about(training, texts, numbers):
    coding = coding_for(typed_column("Mock", [training.format(mark) for mark in range(20, 99)]), ColumnChoice("Mock"))
    match = checked(coding, typed_column("Mock", texts), Answer())
    if numbers is None:
        assert match.status.stops and match.totals == Totals(70, 100)
    else:
        assert not match.status.stops
        np.testing.assert_allclose(
            match.coded.levels[match.coded.ranks][match.coded.ranks >= 0], np.array(numbers)[np.isfinite(numbers)]
        )


@pytest.mark.parametrize(
    ("training", "later", "number"),
    [
        ([3, 12, 0, 130, 7, 45, 4, 88, 12, 20], [1, 2, 3, 5, 99], 99),
        ([*range(11), 99], [4, 99], None),
        (range(11), [1, 2, 3, 5, 99], None),
    ],
)
def test_training_decides_whether_ninety_nine_is_a_number(tmp_path, training, later, number):
    results = [f"{days},{'Fail' if days > 5 and days % 3 else 'Pass'}\n" for days in training]
    (tmp_path / "past.csv").write_text("Missed,Result\n" + "".join(results) * 3)
    (tmp_path / "new.csv").write_text("Who,Missed\n" + "".join(f"P{at},{days}\n" for at, days in enumerate(later)))
    model = Trained(model_of("nb:textbook", tmp_path / "past.csv"))
    run = run_prediction([model], PredictionRequest(Source(str(tmp_path / "new.csv"))))
    np.testing.assert_equal(run.first.matched.examples.numbers(0)[-1], number or np.nan)
    assert any("blank" in notice.text for notice in (*run.sheet.notices, *run.notices)) == (number is None)


@pytest.mark.parametrize("mock_role", ["ignored", "attribute"])
def test_a_formula_is_given_marks_on_the_scale_of_training(tmp_path, mock_role):
    rng = np.random.default_rng(0)
    mock, essay = rng.integers(10, 50, (2, 120)) * 2
    results = np.where(mock + essay + rng.normal(0, 20, 120) > 110, "Pass", "Fail")
    past = pd.DataFrame({"Mock": [f"{mark}/100" for mark in mock], "Essay": essay, "Result": results})
    past.to_csv(tmp_path / "past.csv", index=False)
    choices = ColumnChoices().changed(["Essay"], role="ignored").changed(["Mock"], role=mock_role)
    recipe = Recipe(Source(str(tmp_path / "past.csv")), (Formula("Both", "[Mock] + [Essay]"),), choices)
    model = fit_model(study_of(recipe), model_of().learner)
    clean = past[:30].drop(columns="Result")
    halved = clean.assign(Mock=[f"{mark // 2}/50" for mark in mock[:30]], Essay=essay[:30] // 2)
    assert [stop.totals for stop in matched(halved, model).stops if stop.name == "Essay"] == [Totals(50, 100)]
    converted = predicted(halved, model, Essay=Answer(totals=Totals(50, 100)))
    np.testing.assert_array_equal(converted.chances, predicted(clean, model).chances)


def test_dates_that_read_both_ways_are_read_as_in_training(tmp_path):
    days = [f"0{1 + day % 9}/{day:02}/2024,{'Fail' if day % 9 > 4 else 'Pass'}\n" for day in range(1, 29)]
    (tmp_path / "past.csv").write_text("Joined,Result\n" + "".join(days))
    (tmp_path / "new.csv").write_text("Who,Joined\nAl,02/09/2024\nBo,03/09/2024\n")
    joined = coding_for(table_at(Source(str(tmp_path / "past.csv")))["Joined"], ColumnChoice("Joined"))
    model = replace(model_of(), preparation=replace(model_of().preparation, codings=(joined,)))
    sheet = table_at(with_dates_as_learned(Source(str(tmp_path / "new.csv")), model))
    assert joined.attribute.show(sheet["Joined"].numbers[0]) == "2024-02-09"


def test_a_repeated_heading_stops_until_one_is_chosen():
    clean = next_term()
    twice = clean.assign(**{"Maths mark (2)": clean["Maths mark"], "Maths mark": "50"})
    assert stops(twice) == {"Maths mark": Status.TWICE}
    chosen = predicted(twice, **{"Maths mark": Answer("Maths mark (2)")})
    np.testing.assert_array_equal(chosen.chances, predicted(clean).chances)
    assert not stops(twice, **{"Maths mark": Answer(accepted=True)})
    assert not stops(clean.assign(**{"Maths mark (2)": clean["Maths mark"], "Homework (2)": ""}))


def test_spellings_that_training_kept_apart_stay_apart():
    coding = Coding(Attribute(name="Set", categories=("A", "a", "B")))
    assert coding.code(typed_column("Set", ["a", "A", "A", "b", ""])).ranks.tolist() == [1, 0, 0, 2, -1]
