"""What the user should know about the training rows before trusting a model made from them."""

from collections.abc import Iterator

from msgspec.structs import replace

from bayesgui.basics.notice import Notice, Overrule
from bayesgui.basics.wording import counted, listed, spelling_key
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.prepare.outcome import holds_code
from bayesgui.prepare.training import Training
from bayesgui.tables.table import Table

FEW_ROWS_IN_A_CLASS = 5


def cautions(table: Table, training: Training, choices: ColumnChoices) -> tuple[Notice, ...]:
    checks = (_lost_columns, _lost_catch, _codes_in_outcome, _rows_without_outcome, _rare_classes, _merged_bands)
    return tuple(notice for check in checks for notice in check(table, training, choices))


def _lost_columns(table: Table, _training: Training, choices: ColumnChoices) -> Iterator[Notice]:
    lost = [choice.name for choice in choices.columns if choice.role == "attribute" and table.find(choice.name) is None]
    if lost:
        forget = Overrule("Carry on without", choices.changed(lost, role=None))
        yield Notice(f"The table no longer has {listed(lost)}, which you chose to predict from.", (forget,), True)


def _lost_catch(_table: Table, training: Training, choices: ColumnChoices) -> Iterator[Notice]:
    outcome = training.outcome
    if lost := [name for name in choices.catch if spelling_key(name) not in map(spelling_key, outcome.classes)]:
        yield Notice(f"{outcome.name} no longer has {listed(lost, 'or')}. The result to catch is {outcome.catch_name}.")


def _codes_in_outcome(table: Table, training: Training, choices: ColumnChoices) -> Iterator[Notice]:
    outcome = training.outcome
    if not (rows := int(holds_code(outcome.parts, table).sum())):
        return
    result = outcome.classes[outcome.catch[0]]
    count = Overrule(f"Count them as {result}", replace(choices, catch_codes=True))
    leave = Overrule("Leave them out", replace(choices, catch_codes=False))
    start = f"{outcome.name} has a code in place of a number in {counted(rows, 'row')}."
    if choices.catch_codes is None:
        yield Notice(f"{start} They are left out, but may be the very rows to catch.", (count, leave), urgent=True)
    elif choices.catch_codes:
        yield Notice(f"{start} They count as {result}.", (leave,))
    else:
        yield Notice(f"{start} They are left out.", (count,))


def _rows_without_outcome(table: Table, training: Training, _choices: ColumnChoices) -> Iterator[Notice]:
    if rows := len(table) - len(training.rows):
        yield Notice(f"Training leaves out {counted(rows, 'row')} with no {training.outcome.name}.")


def _rare_classes(_table: Table, training: Training, _choices: ColumnChoices) -> Iterator[Notice]:
    counts = zip(training.outcome.classes, training.examples.class_counts(), strict=True)
    if rare := [f"{name} ({counted(count, 'row')})" for name, count in counts if count < FEW_ROWS_IN_A_CLASS]:
        yield Notice(f"There are too few rows to learn much about {listed(rare)}.")


def _merged_bands(_table: Table, training: Training, choices: ColumnChoices) -> Iterator[Notice]:
    outcome = training.outcome
    made = {attribute.name: len(attribute.values) for attribute in training.banded(training.examples).attributes}
    made |= {
        part.name: len({combination[at] for combination in outcome.combinations})
        for at, part in enumerate(outcome.parts)
    }
    for choice in choices.columns:
        wanted = choice.bands.bands_wanted if choice.bands else None
        if wanted and 0 < made.get(choice.name, 0) < wanted:
            bands = counted(made[choice.name], "band")
            yield Notice(f"{choice.name} has {bands}, not {wanted}, because tied or empty bands were merged.")
