"""The test methods: which rows each round learns from, and which it is tested on."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Ints
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import counted
from bayesgui.prepare.examples import Examples
from bayesgui.stats.folds import stratified_folds, stratified_split
from bayesgui.tables.table import Table
from bayesgui.workflow.matching import match
from bayesgui.workflow.model import preparation_of
from bayesgui.workflow.recipe import Testing
from bayesgui.workflow.shelf import table_at
from bayesgui.workflow.study import Study

MOST_ROUNDS = 5000


@dataclass(frozen=True, eq=False)
class Trial:
    method: str
    """In words, to follow "Tested by"."""
    examples: Examples
    """The rows that are tested."""
    table: Table
    rows: Ints
    """Where each tested example is in `table`."""
    round_of: Ints
    """The round, from 0, in which each example is tested."""
    learns_from: Callable[[int], Flags]
    """Which training examples a round may see."""
    notices: tuple[Notice, ...] = ()
    flattering: bool = False

    @property
    def rounds(self) -> range:
        return range(int(self.round_of.max()) + 1)


def trial_for(study: Study, testing: Testing) -> Trial:
    training = study.ready()
    examples, everything = training.examples, np.ones(len(training.rows), dtype=bool)
    match testing.method:
        case "cv":
            folds = stratified_folds(examples.outcome, testing.folds, testing.seed, examples.groups)
            return _in_folds(study, folds, f"{folds.max() + 1}-fold cross-validation")
        case "loo":
            folds = np.arange(len(examples)) if examples.groups is None else examples.groups
            return _in_folds(study, folds, "leaving each row out in turn")
        case "split":
            learned = stratified_split(examples.outcome, testing.percent / 100, testing.seed, examples.groups)
            return _in_folds(study, np.where(learned, BLANK, 0), f"holding back {100 - testing.percent}% of the rows")
        case "first":
            folds = np.where(training.rows < testing.first_rows, BLANK, 0)
            return _in_folds(study, folds, f"holding back the rows after the first {testing.first_rows:,}")
        case "folds":
            return _by_column(study, testing.column)
        case "file":
            return _on_another_file(study, testing, everything)
        case "training":
            caution = Notice("Scores on the training rows flatter every model, so none is recommended.", urgent=True)
            rounds = np.zeros(len(examples), dtype=np.intp)
            method = "predicting the training rows again"
            return Trial(method, examples, study.table, training.rows, rounds, lambda _: everything, (caution,), True)


def _by_column(study: Study, name: str) -> Trial:
    if not name:
        raise Problem("No column has been chosen to divide the rows for testing.", "Choose one, such as the year.")
    column = study.table[name]
    _, folds = np.unique(column.codes[study.ready().rows], return_inverse=True)
    return _in_folds(study, folds, f"holding back each {column.name} in turn")


def _in_folds(study: Study, folds: Ints, method: str) -> Trial:
    """Rows of fold BLANK are only ever learned from."""
    training, tested = study.ready(), np.flatnonzero(folds != BLANK)
    _check_folds(folds, method)
    learns_from, notices = _keeping_pupils_apart(folds, training.examples.groups, training.id_name)
    examples = training.examples if len(tested) == len(folds) else training.examples.take(tested)
    return Trial(method, examples, study.table, training.rows[tested], folds[tested], learns_from, notices)


def _check_folds(folds: Ints, method: str) -> None:
    if folds.min() == folds.max():
        side = "test on" if folds[0] == BLANK else "learn from"
        raise Problem(f"Testing by {method} leaves no rows to {side}.", "Choose another way to test.")
    if folds.max() >= MOST_ROUNDS:
        raise Problem(
            f"Testing by {method} would train each model {folds.max() + 1:,} times; the limit is {MOST_ROUNDS:,}.",
            "With so many rows, cross-validation is just as sure.",
        )


def _keeping_pupils_apart(
    folds: Ints, groups: Ints | None, id_name: str
) -> tuple[Callable[[int], Flags], tuple[Notice, ...]]:
    """No round learns from a pupil that it is tested on, unless the user's own folds leave too little otherwise."""

    def other_rows(fold: int) -> Flags:
        return np.not_equal(folds, fold)

    if groups is None:
        return other_rows, ()

    def other_pupils(fold: int) -> Flags:
        return ~np.isin(groups, groups[folds == fold])

    if all(2 * other_pupils(fold).sum() >= other_rows(fold).sum() for fold in range(folds.max() + 1)):
        return other_pupils, (Notice(f"Rows with the same {id_name} were kept on the same side of the test."),)
    caution = f"Most tested rows share their {id_name} with a training row, so the scores may flatter the models."
    return other_rows, (Notice(f"{caution} Cross-validation keeps such rows together.", urgent=True),)


def _on_another_file(study: Study, testing: Testing, everything: Flags) -> Trial:
    if testing.file is None:
        raise Problem("No file has been chosen to test on.", "Choose a spreadsheet that has the same columns.")
    preparation = preparation_of(study)
    matched = match(preparation, table_at(testing.file))
    matched.require_ready()
    rows = np.flatnonzero(matched.examples.outcome != BLANK)
    name, outcome = Path(testing.file.path).name, preparation.outcome.name
    if not len(rows):
        raise Problem(f"{name} has no rows with a known {outcome} to test on.", "Choose a file of past results.")
    notices = list(matched.notices)
    if left_out := len(matched.examples) - len(rows):
        notices.append(Notice(f"The test leaves out {counted(left_out, 'row')} of {name} with no known {outcome}."))
    same_rows = table_at(testing.file).sheet == study.sheet.sheet and Path(testing.file.path).samefile(
        study.inputs.source.path
    )
    trial = Trial(
        "predicting another file", matched.examples.take(rows), matched.table, rows, 0 * rows, lambda _: everything
    )
    return replace(trial, notices=tuple(notices), flattering=same_rows)
