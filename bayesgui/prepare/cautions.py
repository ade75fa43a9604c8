"""What the user should know about the training rows before trusting a model made from them."""

from collections.abc import Iterator
from enum import auto

from msgspec.structs import replace

from bayesgui.basics.notice import Notice, NoticeKind, Overrule
from bayesgui.basics.wording import counted, listed, spelling_key
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.prepare.outcomes.banded_codes import banded_codes, holds_banded_code
from bayesgui.prepare.outcomes.building import catch_guess
from bayesgui.prepare.outcomes.outcome import Outcome, holds_code
from bayesgui.prepare.training import Training
from bayesgui.tables.table import Table

FEW_ROWS_IN_A_CLASS = 5


class TrainingCaution(NoticeKind):
    LOST_COLUMNS = auto()
    LOST_CATCH = auto()
    NO_CATCH = auto()
    CODES_IN_OUTCOME = auto()
    CODES_IN_A_BAND = auto()
    NO_OUTCOME = auto()
    RARE_CLASSES = auto()
    MERGED_BANDS = auto()
    ONLY_SIBLINGS = auto()


def cautions(table: Table, training: Training, choices: ColumnChoices) -> tuple[Notice, ...]:
    checks = (
        _lost_columns,
        _lost_catch,
        _no_catch,
        _codes_in_outcome,
        _codes_in_a_band,
        _rows_without_outcome,
        _rare_classes,
        _merged_bands,
    )
    return tuple(notice for check in checks for notice in check(table, training, choices))


def about_only_siblings(names: tuple[str, ...]) -> Notice:
    text = (
        f"There is nothing to predict from but other subjects' results, so they are used: {listed(names)}. "
        "If they come on the same day as the result, add earlier marks."
    )
    return Notice(text, urgent=True, kind=TrainingCaution.ONLY_SIBLINGS, columns=names)


def _outcome_columns(training: Training) -> tuple[str, ...]:
    return tuple(part.name for part in training.outcome.parts)


def _lost_columns(table: Table, _training: Training, choices: ColumnChoices) -> Iterator[Notice]:
    lost = [choice.name for choice in choices.columns if choice.role == "attribute" and table.find(choice.name) is None]
    if lost:
        forget = Overrule("Carry on without", choices.changed(lost, role=None))
        text = f"The table no longer has {listed(lost)}, which you chose to predict from."
        yield Notice(text, (forget,), urgent=True, kind=TrainingCaution.LOST_COLUMNS, columns=tuple(lost))


def _lost_catch(_table: Table, training: Training, choices: ColumnChoices) -> Iterator[Notice]:
    outcome = training.outcome
    present = set(map(spelling_key, outcome.classes))
    lost = [name for name in choices.catch if spelling_key(name) not in present]
    if lost and outcome.catch:
        text = f"{outcome.name} no longer has {listed(lost, 'or')}. The result to catch is {outcome.catch_name}."
        yield Notice(text, kind=TrainingCaution.LOST_CATCH, columns=_outcome_columns(training))


def _no_catch(table: Table, training: Training, choices: ColumnChoices) -> Iterator[Notice]:
    """A question, with the likelier answer first."""
    outcome = training.outcome
    if outcome.catch or outcome.predicts_mark:
        return
    likely = catch_guess(outcome, table, outcome.codes(table)).classes
    sentences = [f"It is not clear which result of {outcome.name} to catch, so no row can be listed for support."]
    offered = []
    if likely:
        sentences.append(f"{outcome.name_of(likely)} seems the likeliest.")
        offered.append(likely)
    if len(outcome.classes) == 2:
        offered += [(0,), (1,)]
    answers = tuple(_catching(outcome, codes, choices) for codes in dict.fromkeys(offered))
    yield Notice(
        " ".join(sentences), answers, urgent=True, kind=TrainingCaution.NO_CATCH, columns=_outcome_columns(training)
    )


def _catching(outcome: Outcome, codes: tuple[int, ...], choices: ColumnChoices) -> Overrule:
    names = tuple(outcome.classes[code] for code in codes)
    return Overrule(f"Catch {outcome.name_of(codes)}", replace(choices, catch=names))


def _codes_in_outcome(table: Table, training: Training, choices: ColumnChoices) -> Iterator[Notice]:
    outcome = training.outcome
    has_code = holds_code(outcome.parts, table)
    if not has_code.any():
        return
    result = outcome.classes[outcome.focus[0]]
    count = Overrule(f"Count them as {result}", replace(choices, catch_codes=True))
    leave = Overrule("Leave them out", replace(choices, catch_codes=False))
    overrules: tuple[Overrule, ...]
    if not outcome.catch:
        fate, overrules = "They are left out.", ()
    elif choices.catch_codes is None:
        fate = "They are left out, but may be the very rows to catch."
        overrules = (count, leave)
    elif choices.catch_codes:
        fate = f"They count as {result}."
        overrules = (leave,)
    else:
        fate = "They are left out."
        overrules = (count,)
    yield Notice(
        f"{outcome.name} has a code in place of a number in {counted(int(has_code.sum()), 'row')}. {fate}",
        overrules,
        urgent=len(overrules) > 1,
        kind=TrainingCaution.CODES_IN_OUTCOME,
        columns=_outcome_columns(training),
        rows=tuple(table.row_numbers[has_code].tolist()),
    )


def _codes_in_a_band(table: Table, training: Training, choices: ColumnChoices) -> Iterator[Notice]:
    """A question. Until it is answered they stay, since a pupil who was absent has not passed."""
    for part in training.outcome.parts:
        has_code = holds_banded_code((part,), table)
        if not has_code.any():
            continue
        band_of_code = banded_codes(part)
        bands = listed(dict.fromkeys(band_of_code.values()), "or")
        rows = counted(int(has_code.sum()), "row")
        count = Overrule(f"Count them as {bands}", replace(choices, catch_codes=True))
        leave = Overrule("Leave them out", replace(choices, catch_codes=False))
        answers = {None: (count, leave), True: (leave,), False: (count,)}
        fate = "They are left out." if training.outcome.drops_banded_codes else f"They count as {bands}."
        yield Notice(
            f"{part.name} has {listed(band_of_code, 'or')} in place of a grade in {rows}. {fate}",
            answers[choices.catch_codes],
            urgent=choices.catch_codes is None,
            kind=TrainingCaution.CODES_IN_A_BAND,
            columns=(part.name,),
            rows=tuple(table.row_numbers[has_code].tolist()),
        )


def _rows_without_outcome(table: Table, training: Training, _choices: ColumnChoices) -> Iterator[Notice]:
    """Those with a code in place of a mark have a notice of their own."""
    parts = training.outcome.parts
    is_left_out = ~(holds_code(parts, table) | holds_banded_code(parts, table))
    is_left_out[training.rows] = False
    left_out = table.row_numbers[is_left_out]
    if len(left_out):
        yield Notice(
            f"Training leaves out {counted(len(left_out), 'row')} with no {training.outcome.name}.",
            kind=TrainingCaution.NO_OUTCOME,
            columns=_outcome_columns(training),
            rows=tuple(left_out.tolist()),
        )


def _rare_classes(_table: Table, training: Training, _choices: ColumnChoices) -> Iterator[Notice]:
    counts = zip(training.outcome.classes, training.examples.class_counts(), strict=True)
    rare = [f"{name} ({counted(count, 'row')})" for name, count in counts if count < FEW_ROWS_IN_A_CLASS]
    if rare and not training.outcome.predicts_mark:
        text = f"{training.outcome.name} has too few rows to learn much about {listed(rare)}."
        yield Notice(text, kind=TrainingCaution.RARE_CLASSES, columns=_outcome_columns(training))


def _merged_bands(_table: Table, training: Training, choices: ColumnChoices) -> Iterator[Notice]:
    outcome = training.outcome
    band_counts = {attribute.name: len(attribute.values) for attribute in training.banded(training.examples).attributes}
    band_counts |= {
        part.name: len({combination[at] for combination in outcome.combinations})
        for at, part in enumerate(outcome.parts)
    }
    for choice in choices.columns:
        wanted = choice.bands.bands_wanted if choice.bands else None
        if wanted and 0 < band_counts.get(choice.name, 0) < wanted:
            bands = counted(band_counts[choice.name], "band")
            text = f"{choice.name} has {bands}, not {wanted}, because tied or empty bands were merged."
            yield Notice(text, kind=TrainingCaution.MERGED_BANDS, columns=(choice.name,))
