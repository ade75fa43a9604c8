import re
import sqlite3
from datetime import date
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import percent
from bayesgui.learners.c45 import C45
from bayesgui.learners.naive_bayes import NaiveBayes
from bayesgui.prepare.bands import Bands
from bayesgui.prepare.coding import Coding
from bayesgui.prepare.examples import Attribute
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.present.blocks import Chart, Grid
from bayesgui.present.colours import LIGHT
from bayesgui.present.drawing import drawn
from bayesgui.present.terminal import as_text
from bayesgui.present.tree.conditions import Among, Between
from bayesgui.present.tree.diagram import CARD_HEIGHT, TreeDiagram
from bayesgui.present.tree.sql import sql_text
from bayesgui.present.tree.story import Story
from bayesgui.present.tree.text import describe, rules_text, working
from bayesgui.workflow.model import Model, Preparation
from tests.support import examples_of
from tests.trees import SETTINGS, changed, made_up_frame, made_up_rows

PLAIN = C45(textbook=True)


def model_of(examples, learner=PLAIN, members=()):
    result = Coding(Attribute(name="Result", categories=examples.classes))
    outcome = Outcome((result,), tuple((code,) for code in range(len(examples.classes))), (0,))
    preparation = Preparation(tuple(Coding(attribute, members) for attribute in examples.attributes), outcome)
    return Model(learner, learner.fit(examples), preparation, examples.class_counts(), date(2026, 9, 1))


def predictions(model, examples):
    return [examples.classes[code] for code in model.outcome.predicted(model.fitted.chances(examples))]


def by_sql(model, frame):
    database = sqlite3.connect(":memory:")
    frame.to_sql("my_table", database, index=False)
    found = [row[-1] for row in database.execute(sql_text(model))]
    database.close()
    return found


@given(st.integers(0, 999), st.sampled_from(SETTINGS), st.sampled_from([None, True, False]), st.sampled_from([0, 0.3]))
def test_sql_predicts_as_the_model_does(seed, learner, equal_goes_up, blanks):
    frame = pd.concat([made_up_frame(seed, 150, blanks), made_up_frame(seed + 1, 100, 0.25)], ignore_index=True)
    frame["Mark"] = frame.Mark.round()
    frame.loc[240:, "Club"] = "Fencing"
    examples = changed(examples_of(frame, "Result"), 2, ordered=True)
    if equal_goes_up is not None:
        examples = changed(examples, 0, bands=Bands((50, 60, 70), ("a", "b", "c", "d"), equal_goes_up))
    model = model_of(examples.take(np.arange(150)), learner)
    assert by_sql(model, frame) == predictions(model, examples)


def test_users_text_stays_text_in_sql():
    names = ["O'Neil", "x'); DROP TABLE my_table; --", 'a "b"\n-- {c}', "École"]
    frame = pd.DataFrame({'node"; --\n{0}': [*names * 5, None], "Result": [*names * 5, names[0]]})
    examples = examples_of(frame, "Result")
    model = model_of(examples)
    assert by_sql(model, frame) == predictions(model, examples)
    assert by_sql(model, frame)[:-1] == names * 5


def test_sql_matches_spellings_as_the_model_does():
    clubs = examples_of(pd.DataFrame({"Club": ["Arts", "Sport", "Sport"] * 4, "Result": list("abb") * 4}), "Result")
    later = pd.DataFrame({"Club": [" ARTS ", "Drama", "Unheard of"]})
    assert by_sql(model_of(clubs, members=(("Drama", 0),)), later) == ["a", "a", "b"]
    sets = pd.DataFrame({"Set": ["a", "A"] * 4, "Result": ["x", "y"] * 4})
    assert by_sql(model_of(examples_of(sets, "Result")), sets) == sets.Result.tolist()


def test_sql_compares_dates():
    days = pd.DataFrame({"Born": np.arange(15000, 15020), "Result": ["a"] * 10 + ["b"] * 10})
    model = model_of(changed(examples_of(days, "Result"), 0, is_date=True))
    assert by_sql(model, days.assign(Born=days.Born.to_numpy().astype("datetime64[D]").astype(str))) == list(
        days.Result
    )


def test_sql_runs_for_a_very_deep_tree_and_for_a_single_leaf():
    frame = pd.DataFrame({"x": [*range(3600), None], "Result": np.array(["a", "b"])[np.arange(3601) // 30 % 2]})
    examples = examples_of(frame, "Result")
    deep = model_of(examples.take(np.arange(3590)), C45(textbook=True, prune=False))
    assert len(deep.fitted.shape.depths(np.array([0]))) > 100
    assert by_sql(deep, frame) == predictions(deep, examples)
    assert set(by_sql(model_of(examples.take(np.arange(3))), frame)) == {"a"}


def test_other_models_are_refused():
    with pytest.raises(Problem, match="Only a decision tree"):
        sql_text(model_of(made_up_rows(0, 50, 0), NaiveBayes()))


def test_conditions_read_in_the_sheets_own_terms():
    attendance = Attribute(name="Attendance", is_number=True, unit="%")
    assert str(Between(attendance, 80, 92.5)) == "Attendance > 80% and ≤ 92.5%"
    bands = Bands((50, 60, 70), Bands((50, 60, 70), ()).ranges())
    mark = Attribute(name="Mark", is_number=True, bands=bands)
    said = [str(Among(mark, codes)) for codes in [(0, 1), (1, 2), (2, 3)]]
    assert said == ["Mark: under 60", "Mark: 50 to under 70", "Mark: 60 and over"]
    assert str(Among(Attribute(name="Grade", categories=tuple("EDCBA"), ordered=True), (1, 2, 3, 4))) == "Grade: D to A"
    assert str(Among(Attribute(name="Set", categories=tuple("EDCBA")), (1, 2, 3, 4))) == "Set: D, C, B or A"


@pytest.mark.parametrize("learner", SETTINGS)
def test_there_is_a_rule_and_a_line_for_every_leaf(learner):
    model = model_of(made_up_rows(3, 300, 0.05), learner)
    assert len(re.findall(r"^\d+\. IF ", rules_text(model), re.MULTILINE)) == model.fitted.leaves
    assert as_text(describe(model)).count(" -> ") == model.fitted.leaves


@given(st.integers(0, 299), st.sampled_from(SETTINGS))
def test_the_working_ends_at_the_models_chance(row, learner):
    examples = made_up_rows(4, 300, 0.2)
    model, case = model_of(examples, learner), examples.take(np.array([row]))
    last = [block for block in working(model, case) if isinstance(block, Grid)][-1]
    assert last.cell(len(last) - 1, len(last.headings) - 1).value == pytest.approx(model.fitted.chances(case)[0, 0])


def test_the_working_names_each_step():
    frame = pd.DataFrame({"Mark": [40] * 6 + [70] * 2 + [None], "Result": ["Fail"] * 6 + ["Pass"] * 2 + ["Fail"]})
    examples = examples_of(frame, "Result")
    model = model_of(examples)
    assert working(model, examples.take(np.array([0])))[0].texts()[2] == ["Mark ≤ 40", "40", "6.8", "100%"]
    for_a_blank = as_text(working(model, examples.take(np.array([8]))))
    assert "Mark is unknown" in for_a_blank
    assert for_a_blank.endswith(percent(7 / 9))


@given(st.integers(0, 999), st.sampled_from(SETTINGS))
def test_cards_never_overlap_however_the_tree_is_folded(seed, learner):
    story = Story(model_of(made_up_rows(seed, 200, 0.05), learner))
    diagram = TreeDiagram(story, np.random.default_rng(seed).random(story.tree.nodes) < 0.85)
    x, y = diagram.x[diagram.shown], diagram.y[diagram.shown]
    touching = (abs(x - x[:, None]) <= diagram.card_width) & (abs(y - y[:, None]) <= CARD_HEIGHT)
    assert touching.sum() == len(x)
    assert y.min() == 0
    assert y.max() + CARD_HEIGHT == diagram.height


def test_no_words_overlap_in_the_figure():
    examples = changed(made_up_rows(5, 400, 0.05), 0, name="$Mark$ in the second half of the autumn term, out of 100")
    chart = next(block for block in describe(model_of(examples)) if isinstance(block, Chart))
    with drawn(chart, LIGHT, 760, chart.height) as figure:
        figure.canvas.draw()
        boxes = [text.get_window_extent() for text in figure.axes[0].texts]
        assert len(boxes) > 15
        assert all(figure.bbox.containsx(box.x1) and figure.bbox.containsy(box.y0) for box in boxes)
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_long_lists_of_categories_are_said_briefly():
    often = ("Rarely", "Sometimes", "Usually", "Always")
    assert str(Among(Attribute(name="Homework", categories=often, ordered=True), (1, 2, 3))).endswith(
        ": Sometimes to Always"
    )
    assert str(Among(Attribute(name="Homework", categories=often), (0, 1, 2))) == "Homework: not Always"


def test_the_busiest_rules_hold_the_rows_that_they_claim():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(0, 50, (600, 2)).astype(float), columns=["A", "B"])
    frame["Result"] = np.where(frame.A + frame.B + rng.normal(0, 8, 600) < 50, "Fail", "Pass")
    model = model_of(examples_of(frame, "Result"), C45(textbook=True, prune=False))
    _, *rules = next(block for block in describe(model) if isinstance(block, Grid)).texts()
    queries = (re.sub(r"(\w) (> \S+) and", r"\1 \2 and \1", rule).replace("≤", "<=") for rule, *_ in rules)
    counts = [len(frame.query(query.replace(";", " and"))) for query in queries]
    assert counts == [int(rule[2]) for rule in rules] == sorted(counts, reverse=True) and len(counts) == 10
