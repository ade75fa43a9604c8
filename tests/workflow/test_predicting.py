from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from scipy.special import expit

from bayesgui.present.predict.predictions import score_sentence, support_outlook
from bayesgui.stats.scores import Ranking, ranking
from bayesgui.tables.kinds import typed_column
from bayesgui.tables.source import Source
from bayesgui.workflow.files.splitting import split_paths
from bayesgui.workflow.predicting.cautions import cautions
from bayesgui.workflow.predicting.match_choices import Answer, MatchChoices
from bayesgui.workflow.predicting.one_case import OpenedRow, match_case
from bayesgui.workflow.predicting.predictions import match_to, predict
from bayesgui.workflow.predicting.support import Places, Threshold, held_out_rates, support_list
from bayesgui.workflow.studying.table_cache import table_at
from tests.predicting import model_of, next_term, predicted
from tests.support import CASES, TEXTBOOK

SPECS = ["nb:textbook", "knn:textbook", "c45:textbook", "full-bayes", "network"]
EVIDENCE = ["Attendance", "Maths mark", "English grade", "Homework"]


def said(predictions):
    return " ".join(notice.text for notice in cautions(predictions))


def test_each_warning_is_on_just_its_row():
    frame = next_term()[10:30].reset_index(drop=True).replace({"abs": "50", "Cycle": "Bus"})
    frame.loc[0, "Homework"], frame.loc[1, "Maths mark"], frame.loc[2, "Attendance"] = "Excused", "about 60", "9.5%"
    warnings = predicted(frame).warnings
    assert warnings[0] == "Homework: 'Excused' is new to the model and counts as blank"
    assert warnings[1] == "Maths mark: 'about 60' is not a number and counts as blank"
    assert warnings[2].startswith("Attendance 9.5% is far outside the training range")
    assert not warnings[3:].any()


def test_a_row_that_rules_out_every_class_says_so(tmp_path):
    (tmp_path / "t.csv").write_text("Set,Club,Result\n" + "a,x,Pass\nb,y,Fail\n" * 5)
    model = model_of("nb:textbook,smoothing=0", tmp_path / "t.csv")
    warnings = predicted(pd.DataFrame({"Set": ["a", "a"], "Club": ["y", "x"]}), model).warnings
    assert "rule out every result" in warnings[0] and not warnings[1]


def test_blank_evidence_is_weighed_by_importance():
    frame, strongest = next_term(), model_of().strongest
    frame.loc[0, list(strongest[:3])] = ""
    frame.loc[1, list(strongest[-2:])] = ""
    frame.loc[2, EVIDENCE] = "unheard of"
    predictions = predicted(frame)
    assert predictions.too_little[:3].tolist() == [True, False, True]
    assert 0 not in predictions.ranked and predictions.counts.sum() == len(predictions.ranked)
    assert not support_list(predictions, Places(60)).marked[0]


def test_going_without_most_of_the_evidence_is_said_on_every_row():
    predictions = predicted(next_term(), **dict.fromkeys(EVIDENCE[:3], Answer(without=True)))
    assert all("Predicted without" in warning for warning in predictions.warnings)
    assert "lacks" in said(predictions)
    assert predicted(next_term(), **dict.fromkeys(model_of().needed, Answer(without=True))).too_little.all()


def test_the_first_reason_is_the_value_whose_loss_would_cost_most():
    frame, predictions = next_term(), predicted(next_term())
    rows = np.arange(60)
    is_at_risk = predictions.catch_chances > model_of().class_counts[0] / model_of().rows + 0.02
    chosen = np.where(is_at_risk, 0, predictions.predicted)
    blanked = {name: predicted(frame, **{name: Answer(without=True)}).chances for name in model_of().needed}
    losses = pd.DataFrame({name: (predictions.chances - other)[rows, chosen] for name, other in blanked.items()})
    for row, text in enumerate(predictions.reason_texts(rows)):
        name = losses.loc[row].idxmax()
        assert text.startswith("Risk raised by ") == (chosen[row] != predictions.predicted[row])
        text = text.removeprefix("Risk raised by ")
        if not text.startswith("It is the most common"):
            assert text.replace(":", "").startswith(f"{name} {frame.loc[row, name].replace('.0%', '%')}")
        if "despite" in text:
            assert f"(despite {losses.loc[row].idxmin()}" in text


@pytest.mark.parametrize("spec", SPECS)
def test_the_form_gives_each_row_the_answer_and_reasons_that_the_file_gave(spec):
    model = model_of(spec)
    predictions = predicted(next_term(), model)
    reasons = predictions.reason_texts(np.arange(60))
    assert all(reasons) and len(set(reasons)) > 1
    for row in range(0, 60, 3):
        opened = OpenedRow(predictions, row)
        alone = predict(model, match_case(model, opened.case, opened))
        np.testing.assert_allclose(alone.chances[0], predictions.chances[row], atol=1e-12)
        assert alone.reason_texts(np.arange(1))[0] == reasons[row]


def test_a_model_that_reads_nothing_still_answers():
    model = model_of("c45:textbook,min_rows=50", TEXTBOOK / "buys-computer.csv")
    assert not model.needed
    assert predict(model, match_case(model, {})).reason_texts(np.arange(1))[0] == "It is the most common result"


def test_a_large_shift_is_pointed_out_but_not_the_luck_of_a_few_rows():
    frame = next_term()
    weak = frame.assign(**{"Homework": "Rarely", "English grade": "E"})
    assert "Fail is predicted for" in said(predicted(weak))
    assert "is predicted for" not in said(predicted(frame)) + said(predicted(weak[:2]))


def test_the_file_is_scored_where_it_gives_the_outcome():
    frame = next_term()
    guesses = np.array(model_of().outcome.classes)[predicted(frame).predicted]
    frame["outcome"] = actual = np.array(["FAIL"] * 20 + ["pass"] * 38 + ["", "Left"])
    right = sum(guess.lower() == truth.lower() for guess, truth in zip(guesses, actual, strict=True))
    sentence = score_sentence(predicted(frame))
    assert f"right for {right} of 58 pupils" in sentence and "leaves out 2 pupils" in sentence
    assert f"caught {(guesses[:20] == 'Fail').sum()} of the 20" in sentence


@given(st.integers(0, 70), st.floats(0, 1))
def test_the_support_list_is_the_top_of_the_ranking(count, chance):
    predictions = predicted(next_term())
    chances, places = predictions.catch_chances, support_list(predictions, Places(count))
    assert places.marked.sum() == places.size == min(count, 60)
    assert chances[places.marked].min(initial=1) >= chances[~places.marked].max(initial=0) - 1e-9
    assert places.expected.caught + places.expected.false_alarms == pytest.approx(places.size)
    np.testing.assert_array_equal(support_list(predictions, Threshold(chance)).marked, chances >= chance - 1e-9)


def test_with_many_test_rows_expectations_are_the_held_out_curve():
    flagged, caught = np.array([[0, 5, 10, 20, 60.0], [0, 5, 9, 14, 18.0]]) * 10_000
    curve = Ranking(np.array([1, 1, 1, 0.6, 0.1]), flagged, caught)
    rates = held_out_rates(curve, np.array([1, 0.9, 0.6, 0.59, 0.0]))
    np.testing.assert_allclose(rates, [0.9, 0.5, 0.5, 0.1, 0.1], atol=0.001)


@pytest.mark.parametrize("overconfidence", [1, 3])
def test_a_small_test_foretells_the_top_of_a_fresh_list(overconfidence):
    rng = np.random.default_rng(0)

    def pupils(count):
        log_odds = rng.normal(-1.2, 1.3, count)
        return expit(overconfidence * log_odds), expit(log_odds)

    errors = []
    for _ in range(60):
        (given, true), (fresh, fresh_true) = pupils(300), pupils(3000)
        curve, top = ranking(given, rng.random(300) < true).thinned(40, 5), np.argsort(-fresh)[:150]
        errors.append(held_out_rates(curve, fresh)[top].mean() - fresh_true[top].mean())
    assert abs(np.mean(errors)) < 0.03 and np.std(errors) < 0.07


def test_a_score_on_the_training_file_says_that_it_flatters():
    model = model_of("knn:textbook,k=1")
    table = table_at(Source(str(CASES / "year11.xlsx")))
    own, other = (predict(model, match_to(model, one, MatchChoices())) for one in (table, table.take(np.arange(300))))
    assert f"flatters it. On unseen rows it was right for {model.record.accuracy:.0%}." in score_sentence(own)
    assert "flatters" not in score_sentence(other)


def test_a_tutor_whose_initials_read_as_blank_gets_only_their_own_rows():
    files = split_paths(typed_column("Tutor", ["NA", "", "JS", "N/A", "NA"]), Path("list.csv"))
    rows = {path.stem: list(rows) for path, rows in files.items()}
    assert rows == {"list - (blank)": [1, 3], "list - JS": [2], "list - NA": [0, 4]}


def test_no_expectations_without_an_honest_test():
    for record in (None, replace(model_of().record, flattering=True)):
        model = replace(model_of(), record=record)
        predictions = predicted(next_term(), model)
        assert "no test on unseen rows" in support_outlook(support_list(predictions, Places(9)), predictions)


@given(st.lists(st.one_of(st.text(), st.sampled_from(["", "a/b", "a\\b", "A:B", "..", "../x", "é" * 200])), min_size=1))
def test_a_split_gives_every_row_one_safe_and_distinct_file(values):
    files = split_paths(typed_column("Tutor", values, "text"), Path("out/list.xlsx"))
    assert sorted(np.concatenate(list(files.values()))) == list(range(len(values)))
    assert len({path.name.casefold() for path in files}) == len(files)
    for path in files:
        assert path.parent == Path("out") and path.suffix == ".xlsx" and len(path.name.encode()) < 120
        assert not set(path.name) & set('\\/:*?"<>|\0\n')


def test_the_outlook_never_promises_that_nobody_is_missed():
    predictions = predicted(next_term())
    assert "hardly any missed" in support_outlook(support_list(predictions, Places(60)), predictions)
