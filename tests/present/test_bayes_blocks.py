from datetime import date

import numpy as np
import pandas as pd
import pytest

from bayesgui.learners.full_bayes import FullBayes
from bayesgui.learners.naive_bayes import NaiveBayes
from bayesgui.prepare.coding import Coding
from bayesgui.prepare.outcomes.building import outcome_of_classes
from bayesgui.present.bayes.naive import attribute_table
from bayesgui.present.blocks import Chart, Grid
from bayesgui.present.drawing import chart_bytes
from bayesgui.present.models import describe, working
from bayesgui.present.terminal import as_text
from bayesgui.workflow.model import Model, Preparation
from tests.learners.test_contract import TABLES
from tests.support import TEXTBOOK, examples_of

PLAIN = NaiveBayes(textbook=True, smoothing=0)
LEARNERS = [PLAIN, NaiveBayes(), NaiveBayes(select="remove", numbers="bands"), FullBayes()]


def model_of(learner, examples):
    outcome = outcome_of_classes("Result", examples.classes)
    preparation = Preparation(tuple(map(Coding, examples.attributes)), outcome)
    return Model(learner, learner.fit(examples), preparation, examples.class_counts(), date(2026, 9, 1))


def credit():
    return examples_of(pd.read_csv(TEXTBOOK / "credit-risk.csv"), "Risk")


def test_a_table_reads_both_ways_round():
    model = model_of(PLAIN, credit())
    forward, backward = attribute_table(model, 1), attribute_table(model, 1, by_value=True)
    assert forward.grid.texts()[1:] == [["High", "2", "100.0%", "1", "33.3%"], ["Low", "0", "0.0%", "2", "66.7%"]]
    assert backward.grid.texts()[1:] == [["High", "2", "66.7%", "1", "33.3%"], ["Low", "0", "0.0%", "2", "100.0%"]]
    assert forward.grid.cell(1, 4).tip == "Of the 3 rows with Result = Poor, 67% had Income = Low."
    assert backward.grid.cell(0, 2).tip == "Of the 3 rows with Income = High, 67% had Result = Good."


def test_a_smoothed_likelihood_shows_its_sum():
    cell = attribute_table(model_of(NaiveBayes(textbook=True), credit()), 1).grid.cell(1, 4)
    assert cell.text == "60.0%" and cell.tip.endswith("Smoothed: (2 + 1) ÷ (3 + 2 × 1).")


def test_the_working_is_the_textbooks():
    grid, _ = working(model_of(PLAIN, credit()), credit().take(np.array([0])))
    lines = {name: cells for name, *cells in grid.texts()}
    assert (lines["Prior"], lines["Debt: High"]) == (["0.4", "0.6"], ["0.5", "0.333"])
    assert (lines["Product"], lines["Chance"]) == (["0.2", "0.0444"], ["81.8%", "18.2%"])


def test_a_product_too_small_for_a_float_is_still_shown():
    frame = pd.DataFrame(np.random.default_rng(0).normal(0, 100, (40, 300))).add_prefix("x")
    examples = examples_of(frame.assign(Result=["a", "b"] * 20), "Result")
    product = working(model_of(PLAIN, examples), examples.take(np.array([0])))[0].texts()[-2]
    assert all(-850 < int(text.partition("e")[2]) < -750 for text in product[1:])


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("table", TABLES)
def test_any_model_is_told_and_its_factors_multiply_to_its_chances(learner, table):
    training, new = TABLES[table]()
    model, case = model_of(learner, training), new.take(np.array([0]))
    sheet = working(model, case)[0]
    described = [attribute_table(model, at, by_value=way) for at in range(len(new.attributes)) for way in (False, True)]
    words = as_text([*describe(model), sheet, *(one.grid for one in described)]) + " ".join(
        one.sentence for one in described
    )
    assert "nan" not in words.split() and "inf" not in words
    columns = range(len(sheet.headings) - len(new.classes), len(sheet.headings))
    *factors, product, chances = np.array([[sheet.cell(row, at).value for at in columns] for row in range(len(sheet))])
    np.testing.assert_allclose(np.prod(factors, axis=0), product, atol=1e-300)
    np.testing.assert_allclose(chances, model.fitted.chances(case)[0])


def test_charts_draw_for_blank_and_constant_columns_and_odd_names():
    frame = pd.DataFrame({"$a$": [1.0, 2, 4, 3], "_b": [5.0, 1, 2, 2], "Same": 3.0, "None": None, "Set": list("<<&&")})
    model = model_of(FullBayes(), examples_of(frame.assign(Result=["_x", "$y$"] * 2), "Result"))
    blocks = describe(model)
    assert [block.title for block in blocks if isinstance(block, Grid)][2] == "Covariances within $y$"
    charts = [attribute_table(model, at, by_value=way).chart for at in (2, 3, 4) for way in (False, True)]
    for chart in charts + [block for block in blocks if isinstance(block, Chart)]:
        assert b"<svg" in chart_bytes(chart, "svg")
