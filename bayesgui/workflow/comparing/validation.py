"""The test methods: which rows each round learns from, and which it is tested on."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import auto
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Ints, look_up
from bayesgui.basics.notice import Notice, NoticeKind
from bayesgui.basics.problem import Problem
from bayesgui.basics.row_noun import RowNoun
from bayesgui.basics.wording import counted, listed
from bayesgui.prepare.examples import Examples
from bayesgui.prepare.pupils import each_its_own, identities, noun_for_rows
from bayesgui.prepare.steps import Years
from bayesgui.prepare.steps.keys import shared_keys
from bayesgui.prepare.steps.lineage import origin_columns
from bayesgui.prepare.steps.year_names import year_in
from bayesgui.prepare.training import Training
from bayesgui.stats.folds import stratified_folds, stratified_split
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table
from bayesgui.workflow.model import preparation_of
from bayesgui.workflow.predicting.matching import match
from bayesgui.workflow.recipe import Testing
from bayesgui.workflow.studying.study import Study
from bayesgui.workflow.studying.table_cache import table_at

MOST_ROUNDS = 5000
_FEWEST_WORTH_MENTION = 5


class ValidationCaution(NoticeKind):
    PUPILS_KEPT_APART = auto()
    PUPILS_ON_BOTH_SIDES = auto()
    LOPSIDED = auto()
    NO_OUTCOME = auto()
    FLATTERING = auto()
    MODEL_FAILED = auto()
    UNFINISHED = auto()
    DOUBTFUL_MODEL = auto()
    STORES_ROWS = auto()


@dataclass(frozen=True, eq=False)
class Validation:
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
    file_notices: tuple[Notice, ...] = ()
    """About reading another file. Unlike the others, they may quote its cells."""

    @cached_property
    def row_noun(self) -> RowNoun:
        """Of the tested rows, which may be another file's."""
        return noun_for_rows(self.table)

    @property
    def rounds(self) -> range:
        return range(int(self.round_of.max()) + 1)


def validation_for(study: Study, testing: Testing) -> Validation:
    training = study.ready()
    examples = training.examples
    match testing.method:
        case "cv":
            folds = stratified_folds(examples.outcome, testing.folds, testing.seed, examples.groups)
            return _in_folds(study, folds, f"{folds.max() + 1}-fold cross-validation")
        case "loo":
            folds = np.arange(len(examples)) if examples.groups is None else examples.groups
            return _in_folds(study, folds, f"leaving each {training.id_name or 'row'} out in turn")
        case "split":
            learned = stratified_split(examples.outcome, testing.percent / 100, testing.seed, examples.groups)
            return _in_folds(study, np.where(learned, BLANK, 0), f"holding back {100 - testing.percent}% of the rows")
        case "first":
            folds = np.where(training.rows < testing.first_rows, BLANK, 0)
            return _in_folds(study, folds, f"holding back the rows after the first {testing.first_rows:,}")
        case "folds":
            return _by_column(study, testing.column)
        case "years":
            return _on_later_years(study, testing.column or year_column(study))
        case "file":
            return _on_another_file(study, testing)
        case "training":
            return _flattering(_at_once(training, "predicting the training rows", examples, study.table, training.rows))


def _by_column(study: Study, name: str) -> Validation:
    if not name:
        raise Problem("No column has been chosen to divide the rows for testing.", "Choose one, such as the year.")
    column = study.table[name]
    _, folds = np.unique(column.codes[study.ready().rows], return_inverse=True)
    return _in_folds(study, folds, f"holding back each {column.name} in turn")


def year_column(study: Study) -> str:
    """The column that the steps added to say which year or file a row came from, if any."""
    names = origin_columns(study.inputs.steps)
    years = [step.column for step in study.inputs.steps if isinstance(step, Years)]
    return next((name for name in (*years, *names) if study.table.find(name) is not None), "")


def _on_later_years(study: Study, name: str) -> Validation:
    """As a model is used: each year is predicted from those before it, and the first is only learned from."""
    if not name:
        raise Problem("No column says which year each row is of.", "Add another year, or choose the column.")
    training = study.ready()
    column = study.table[name]
    places = look_up(_order_in_time(column), column.codes[training.rows], BLANK)
    years = np.unique(places[places != BLANK])
    if len(years) < 2:
        raise Problem(f"All the rows with a result have the same {column.name}.", "Choose another way to test.")
    year_of = np.where(places == BLANK, BLANK, np.searchsorted(years, places))
    folds = np.maximum(year_of - 1, BLANK)

    def earlier_years(round_: int) -> Flags:
        earlier: Flags = (year_of != BLANK) & (year_of <= round_)
        return earlier

    return _in_folds(study, folds, f"predicting each later {column.name} from those before it", earlier_years)


def _order_in_time(column: Column) -> Ints:
    """Each value's place: by the year in its name where all have one, and otherwise in the column's own order."""
    years = [year_in(value) for value in column.values]
    if years and all(years):
        return np.array(years, dtype=np.intp)
    return np.arange(column.distinct)


def _in_folds(study: Study, folds: Ints, method: str, learns_from: Callable[[int], Flags] | None = None) -> Validation:
    """Rows of fold BLANK are never tested. By default a round learns from all the other folds."""

    def other_folds(fold: int) -> Flags:
        return np.not_equal(folds, fold)

    training = study.ready()
    tested = np.flatnonzero(folds != BLANK)
    _check_folds(folds, method)
    examples = training.examples if len(tested) == len(folds) else training.examples.take(tested)
    rows = training.rows[tested]
    validation = Validation(method, examples, study.table, rows, folds[tested], learns_from or other_folds)
    pupils = training.examples.groups
    if pupils is not None:
        validation = _keeping_pupils_apart(validation, pupils, pupils[tested], training.id_name)
    return _noting_lopsided_results(validation, training)


def _check_folds(folds: Ints, method: str) -> None:
    if folds.min() == folds.max():
        advice = "Choose another way to test."
        if folds[0] == BLANK:
            raise Problem(f"Testing by {method} leaves no rows to test on.", advice)
        raise Problem(f"Testing by {method} leaves no rows to learn from.", advice)
    if folds.max() >= MOST_ROUNDS:
        raise Problem(
            f"Testing by {method} would train each model {folds.max() + 1:,} times; the limit is {MOST_ROUNDS:,}.",
            "With so many rows, cross-validation is just as sure.",
        )


def _keeping_pupils_apart(validation: Validation, trained: Ints, tested: Ints, id_name: str) -> Validation:
    """No round learns from a pupil that it is tested on, unless the user's own folds leave too little otherwise."""

    def other_pupils(round_: int) -> Flags:
        return validation.learns_from(round_) & ~np.isin(trained, tested[validation.round_of == round_])

    kept, offered = np.array(
        [(other_pupils(one).sum(), validation.learns_from(one).sum()) for one in validation.rounds]
    ).T
    if (kept == offered).all():
        text = f"Rows with the same {id_name} were kept on the same side of the test."
        return _noting(validation, Notice(text, kind=ValidationCaution.PUPILS_KEPT_APART, columns=(id_name,)))
    if (2 * kept >= offered).all():
        text = f"Rows that share their {id_name} with a tested row were not learned from in the test."
        notice = Notice(text, kind=ValidationCaution.PUPILS_KEPT_APART, columns=(id_name,))
        return _noting(replace(validation, learns_from=other_pupils), notice)
    text = (
        f"Many tested rows share their {id_name} with a training row, so the scores may flatter the models. "
        "Cross-validation keeps such rows together."
    )
    notice = Notice(text, urgent=True, kind=ValidationCaution.PUPILS_ON_BOTH_SIDES, columns=(id_name,))
    return _noting(validation, notice)


def _noting_lopsided_results(validation: Validation, training: Training) -> Validation:
    """A sheet sorted by its outcome, say, can put a whole result on one side of the test."""
    classes = np.array(training.outcome.classes)
    outcome = training.examples.outcome
    common = training.examples.class_counts() >= _FEWEST_WORTH_MENTION
    unlearned = np.zeros(len(classes), dtype=bool)
    for round_ in validation.rounds:
        unlearned |= np.bincount(outcome[validation.learns_from(round_)], minlength=len(classes)) == 0

    untested = validation.examples.class_counts() == 0
    sentences = []
    if (unlearned & common).any():
        names = listed(classes[unlearned & common].tolist(), "or")
        sentences.append(f"This way of testing leaves no rows with {names} to learn from.")
    if (untested & common).any() and not training.outcome.predicts_mark:
        names = listed(classes[untested & common].tolist(), "or")
        sentences.append(f"This way of testing leaves no rows with {names} to test on.")
    return _noting(validation, *(Notice(text, urgent=True, kind=ValidationCaution.LOPSIDED) for text in sentences))


def _on_another_file(study: Study, testing: Testing) -> Validation:
    if testing.file is None:
        raise Problem("No file has been chosen to test on.", "Choose a spreadsheet that has the same columns.")
    training = study.ready()
    table = table_at(testing.file)
    matched = match(preparation_of(study), table)
    matched.require_ready()
    rows = np.flatnonzero(matched.examples.outcome != BLANK)
    outcome = training.outcome.name
    if not len(rows):
        raise Problem(f"{table.name} has no rows with a known {outcome} to test on.", "Choose a file of past results.")
    examples = matched.examples.take(rows)
    validation = _at_once(training, "predicting another file", examples, matched.table, rows)
    validation = replace(validation, file_notices=matched.notices)
    left_out = len(matched.examples) - len(rows)
    if left_out:
        text = f"The test leaves out {counted(left_out, 'row')} with no known {outcome}."
        validation = _noting(validation, Notice(text, kind=ValidationCaution.NO_OUTCOME, columns=(outcome,)))
    if table is study.sheet or _are_the_same_rows(validation.examples, training.examples):
        return _flattering(validation)
    return _noting_lopsided_results(_apart_across_files(validation, study), training)


def _are_the_same_rows(one: Examples, other: Examples) -> bool:
    """In any order."""

    def in_order(examples: Examples) -> Ints:
        numbers = (at for at, attribute in enumerate(examples.attributes) if attribute.is_number)
        cells = np.vstack([examples.ranks, examples.outcome])
        for at in numbers:
            cells[at] = np.unique(examples.numbers(at), return_inverse=True)[1]
        ordered: Ints = cells[:, np.lexsort(cells)]
        return ordered

    return np.array_equal(one.class_counts(), other.class_counts()) and np.array_equal(in_order(one), in_order(other))


def _apart_across_files(validation: Validation, study: Study) -> Validation:
    """Pupils are numbered across both files, by the best identity that both have."""
    training = study.ready()
    for identity in identities(study.table, across_files=True):
        theirs = [found for column in identity.columns if (found := validation.table.find(column.name)) is not None]
        if len(theirs) == len(identity.columns):
            ours, others = shared_keys([identity.columns, theirs])
            pupils = each_its_own(np.r_[ours.of_row[training.rows], others.of_row[validation.rows]])
            trained, tested = np.split(pupils, [len(training.rows)])
            if identity.is_borne_out(pupils, np.r_[training.examples.outcome, validation.examples.outcome]):
                validation = replace(validation, examples=replace(validation.examples, groups=tested))
                if np.isin(tested, trained).any():
                    return _keeping_pupils_apart(validation, trained, tested, identity.name)
    return validation


def _at_once(training: Training, method: str, examples: Examples, table: Table, rows: Ints) -> Validation:
    everything = np.ones(len(training.rows), dtype=bool)
    return Validation(method, examples, table, rows, np.zeros(len(rows), dtype=np.intp), lambda _: everything)


def _flattering(validation: Validation) -> Validation:
    caution = Notice(
        "Scores on the training rows flatter every model, so none is recommended.", kind=ValidationCaution.FLATTERING
    )
    return _noting(replace(validation, flattering=True), caution)


def _noting(validation: Validation, *notices: Notice) -> Validation:
    return replace(validation, notices=(*validation.notices, *notices))
