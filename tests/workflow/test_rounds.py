import numpy as np
import pytest

from bayesgui.basics.problem import Problem
from bayesgui.learners.c45 import C45
from bayesgui.prepare.bands import BandRule
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.workflow.comparing import rounds
from tests.comparisons import compared, pupils, saved

SPECS = ["points", "nb:textbook", "nb", "c45", "knn"]


@pytest.fixture
def sheet(tmp_path):
    table = pupils()
    rng = np.random.default_rng(1)
    table["Mock"] = (table["Mark"] + rng.normal(size=len(table))).round(1)
    fails = table["Outcome"] == "Fail"
    table["Mock"] = table["Mock"].mask(fails & (rng.random(len(table)) < 0.4))
    table["Mark"] = table["Mark"].mask(rng.random(len(table)) < 0.05)
    return saved(table[["Mock", *table.columns[:-1]]], tmp_path / "t.csv")


def test_models_that_share_threads_and_preparation_answer_as_each_does_alone(sheet, monkeypatch):
    columns = ColumnChoices().changed(["Attendance"], bands=BandRule("count", 3))
    alone = [compared(sheet, [spec], columns=columns).results[0] for spec in SPECS]
    monkeypatch.setattr(rounds, "CELLS_WORTH_A_THREAD", 1)
    together = compared(sheet, SPECS, columns=columns).results
    for one, other in zip(alone, together, strict=True):
        assert np.array_equal(one.scored.chances, other.scored.chances)


def test_a_model_that_fails_on_a_shared_thread_leaves_the_others(sheet, monkeypatch):
    def refuse(*_):
        raise Problem("It is too tangled.")

    monkeypatch.setattr(rounds, "CELLS_WORTH_A_THREAD", 1)
    monkeypatch.setattr(C45, "fit", refuse)
    comparison = compared(sheet, SPECS)
    assert [str(problem) for _, problem in comparison.failures] == ["It is too tangled."]
    assert len(comparison.results) == len(SPECS) - 1
