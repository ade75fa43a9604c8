"""The Reading that follows from one of the user's choices."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bayesgui.basics.notice import Overrule
from bayesgui.basics.wording import spelling_key
from bayesgui.tables.source import Kind, Reading
from bayesgui.tables.table import OddRow


def is_among(name: str, names: Iterable[str]) -> bool:
    return spelling_key(name) in map(spelling_key, names)


def with_kind(reading: Reading, name: str, kind: Kind) -> Reading:
    others = [pair for pair in reading.kinds if spelling_key(pair[0]) != spelling_key(name)]
    return replace(reading, kinds=(*others, (name, kind)))


def with_filling(reading: Reading, name: str, *, filled: bool) -> Reading:
    others = [pair for pair in reading.filled_down if spelling_key(pair[0]) != spelling_key(name)]
    return replace(reading, filled_down=(*others, (name, filled)))


def on_sheet(reading: Reading, sheet: str) -> Reading:
    """Choices about rows belong to the sheet they were made on; those about columns may well hold for the next."""
    return replace(
        reading, sheet=sheet, heading_row=None, put_back=(), leave_out=(), keep_side_notes=False, turned=False
    )


def with_rows(reading: Reading, rows: Sequence[OddRow], *, left_out: bool) -> Reading:
    """The Reading in which these rows are left out, or are part of the table."""
    digests = {row.digest for row in rows}
    put_back = set(reading.put_back) - digests
    leave_out = set(reading.leave_out) - digests
    if left_out:
        leave_out |= {row.digest for row in rows if not row.sure}
    else:
        put_back |= digests
    return replace(reading, put_back=tuple(sorted(put_back)), leave_out=tuple(sorted(leave_out)))


def toggles(reading: Reading, field: str, names: Sequence[str], alone: str, each: str) -> tuple[Overrule, ...]:
    """Overrules that add each column to a list of the Reading, or take it off. The label `each` has a {name}."""
    listed: tuple[str, ...] = getattr(reading, field)
    overrules = []
    for name in names:
        toggled = tuple(other for other in listed if spelling_key(other) != spelling_key(name))
        if toggled == listed:
            toggled = (*listed, name)
        label = alone if len(names) == 1 else each.format(name=name)
        overrules.append(Overrule(label, replace(reading, **{field: toggled})))
    return tuple(overrules)
