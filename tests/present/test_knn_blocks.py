"""What is said and drawn about a nearest-neighbours model."""

import numpy as np
import pandas as pd
import pytest

from bayesgui.learners.knn import Knn
from bayesgui.learners.knn.neighbourhood import around_stored
from bayesgui.present.blocks import Grid
from bayesgui.present.drawing import chart_bytes
from bayesgui.present.knn.charts import OUTCOME, Scatter
from bayesgui.present.knn.stored import StoredRows
from bayesgui.present.models import describe, working
from bayesgui.present.terminal import as_text
from bayesgui.tables.source import Source
from bayesgui.workflow.model import Trained, fit_model
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.studying.study import study_of
from tests.support import CASES

PRESETS = [Knn(), Knn(textbook=True), Knn(textbook=True, weighted=True)]


def trained_on(path, learner):
    study = study_of(Recipe(source=Source(path=str(path))))
    return Trained(fit_model(study, learner), study)


@pytest.mark.parametrize("learner", PRESETS)
def test_the_working_adds_up_to_the_models_chances(learner):
    trained = trained_on(CASES / "year11.xlsx", learner)
    for case in (trained.examples.take(np.array([7])), trained.model.preparation.blank_examples()):
        tally, neighbours = (block for block in working(trained.model, case) if isinstance(block, Grid))
        votes = trained.model.fitted.ballot.prior_votes.copy()
        for row in range(1, len(neighbours)):
            votes[case.classes.index(neighbours.cell(row, 1).text)] += neighbours.cell(row, 3).value
        chances = trained.model.fitted.chances(case)[0]
        np.testing.assert_allclose(votes / votes.sum(), chances)
        assert [tally.cell(row, len(tally.headings) - 1).value for row in range(2)] == pytest.approx(chances)


@pytest.mark.parametrize("learner", PRESETS)
def test_the_description_gives_weights_and_scores_but_no_row(learner):
    model = trained_on(CASES / "year11.xlsx", learner).model
    text = as_text(describe(model))
    assert f"{model.fitted.k} (used)" in text and "Attendance" in text
    assert "Okafor" not in text and "Stored row" not in text


def test_every_stored_row_is_named_after_the_sheet_row_that_it_came_from():
    trained = trained_on(CASES / "year11.xlsx", Knn())
    stored, table = StoredRows(trained), trained.study.table
    line = [attribute.name for attribute in stored.attributes].index("Maths mark")
    np.testing.assert_array_equal(stored.fit.values[line, stored.in_sheet_order], table["Maths mark"].numbers)
    assert [stored.name(row).split()[-1] for row in stored.in_sheet_order] == list(table["Pupil ID"].texts)


def test_awkward_columns_can_all_be_plotted(tmp_path):
    n = np.arange(60)
    frame = pd.DataFrame(
        {
            "Joined": pd.date_range("2024-09-01", periods=60).strftime("%Y-%m-%d"),
            "$10%-$20%": np.where(n % 7, np.array(["_other", "R&D", "<50"])[n % 3], ""),
            "Mark": np.where(n % 9, n % 13 * 1.5, np.nan),
            "Result": np.where(n % 4, "Pass", "Fail"),
        }
    )
    frame.to_csv(tmp_path / "odd.csv", index=False)
    stored = StoredRows(trained_on(tmp_path / "odd.csv", Knn(textbook=True)))
    for line in [*stored.lines, OUTCOME]:
        scatter = Scatter(stored, around_stored(stored.fit, 0, None), 0, line, stored.lines[0])
        assert chart_bytes(scatter.chart, "png", 300).startswith(b"\x89PNG")
