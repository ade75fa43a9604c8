"""Notices about how cells were read. Each cause speaks once, however many columns it concerns."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from bayesgui.basics.arrays import BLANK
from bayesgui.basics.languages import words
from bayesgui.basics.notice import Notice, Overrule
from bayesgui.basics.wording import listed, number, shortened
from bayesgui.tables.cells import labels
from bayesgui.tables.cells.grades import is_written_grade
from bayesgui.tables.cells.numbers import numbers_of
from bayesgui.tables.column import AS_TEXT, Column
from bayesgui.tables.decisions.causes import ReaderNotice
from bayesgui.tables.decisions.choices import is_among, toggles, with_kind
from bayesgui.tables.decisions.numbered_codes import may_be_numbered_codes
from bayesgui.tables.source import Kind, Reading

_READ_AS = {"number": "Read as numbers", "category": "Read as categories"}
_READ_COLUMN_AS = {"number": "Read {name} as numbers", "category": "Read {name} as categories"}
_SINGLY = 3
"""Up to so many columns get a sentence each."""
SAMPLE = 200
"""So many distinct cells show what a column is like."""


def column_notices(columns: Sequence[Column], reading: Reading) -> Iterator[Notice]:
    chosen = [name for name, _ in reading.kinds]
    guessed = [column for column in columns if not is_among(column.name, chosen)]
    yield from _codes(columns, reading)
    yield from _numbers_with_words(columns, reading)
    yield from _numbers_among_words(guessed, reading)
    yield from _labels(guessed, reading)
    yield from _numbered_codes(guessed, reading)
    yield from _spellings(columns, reading)


def names_of(columns: Iterable[Column]) -> tuple[str, ...]:
    return tuple(column.name for column in columns)


def in_brief(names: Iterable[str]) -> str:
    return listed(names, most=4)


def retyping(name: str, kind: Kind, reading: Reading) -> Overrule:
    return Overrule(_READ_COLUMN_AS[kind].format(name=name), with_kind(reading, name, kind))


def _retypings(names: Sequence[str], kind: Kind, reading: Reading) -> tuple[Overrule, ...]:
    if len(names) == 1:
        return (Overrule(_READ_AS[kind], with_kind(reading, names[0], kind)),)
    return tuple(retyping(name, kind, reading) for name in names)


def _codes(columns: Sequence[Column], reading: Reading) -> Iterator[Notice]:
    coded = [column for column in columns if column.is_measured and column.blank_codes]
    if len(coded) > _SINGLY:
        yield _codes_notice(coded, reading)
        return
    for column in coded:
        yield _codes_notice([column], reading)


def _codes_notice(columns: Sequence[Column], reading: Reading) -> Notice:
    counts = Counter[str]()
    for column in columns:
        counts.update(dict(column.blank_codes))
    names = names_of(columns)
    cells = counts.total()
    codes = listed((f"'{shortened(code)}'" for code, _ in counts.most_common()), "or", most=5)
    if len(names) > 1:
        text = f"In {len(names)} columns ({in_brief(names)}): {cells:,} cells say {codes} and count as blank."
    elif cells > 1:
        text = f"{names[0]}: {cells:,} cells say {codes} and count as blank."
    else:
        text = f"{names[0]}: 1 cell says {codes} and counts as blank."
    return Notice(text, _retypings(names, "category", reading), kind=ReaderNotice.CODES_AS_BLANK, columns=names)


def _numbers_with_words(columns: Sequence[Column], reading: Reading) -> Iterator[Notice]:
    found = [column for column in columns if column.number_format == AS_TEXT and column.distinct]
    if not found:
        return
    first = found[0]
    has_words = np.isnan(numbers_of(first.cell_texts.tolist(), False))
    highest = np.where(has_words, first.cell_codes, BLANK).argmax()
    example = shortened(first.cell_texts[highest], 40)
    value = number(first.levels[first.cell_codes[highest]], first.unit)
    names = names_of(found)
    text = f"{in_brief(names)}: cells such as '{example}' were read as numbers ({value})."
    yield Notice(text, _retypings(names, "category", reading), kind=ReaderNotice.NUMBERS_WITH_WORDS, columns=names)


def _share_of_numbers(column: Column) -> float:
    if not column.values:
        return 0.0
    numbers = numbers_of(list(column.values[:SAMPLE]), False)
    return float(np.isfinite(numbers).mean())


def _are_grades(column: Column) -> bool:
    """U, X and `4+` beside 1 to 9 leave nothing to decide."""
    is_grade = (is_written_grade(value) or words("no grade").matches(value) for value in column.values[:SAMPLE])
    return column.ordered and any(is_grade)


def _numbers_among_words(columns: Sequence[Column], reading: Reading) -> Iterator[Notice]:
    categories = [column for column in columns if column.kind == "category" and not _are_grades(column)]
    names = names_of(column for column in categories if 0.5 <= _share_of_numbers(column) < 1)
    if names:
        text = f"{in_brief(names)}: numbers stand beside words, so they were read as categories."
        yield Notice(text, _retypings(names, "number", reading), kind=ReaderNotice.NUMBERS_AMONG_WORDS, columns=names)


def _numbered_codes(columns: Sequence[Column], reading: Reading) -> Iterator[Notice]:
    names = names_of(column for column in columns if may_be_numbered_codes(column))
    if not names:
        return
    overrules = _retypings(names, "category", reading)
    if len(names) > 1:
        all_retyped = reading
        for name in names:
            all_retyped = with_kind(all_retyped, name, "category")
        overrules = (Overrule("Read them all as categories", all_retyped), *overrules)
    text = f"{in_brief(names)}: the numbers may be codes rather than amounts."
    yield Notice(text, overrules, kind=ReaderNotice.MAY_BE_CODES, columns=names)


def _labels(columns: Sequence[Column], reading: Reading) -> Iterator[Notice]:
    found = [column for column in columns if column.identifies and not labels.names_rows(column.name)]
    if not found:
        return
    overrules = []
    for column in found:
        overrules.append(retyping(column.name, "category", reading))
        if _share_of_numbers(column) > 0:
            overrules.append(retyping(column.name, "number", reading))
    names = names_of(found)
    if len(names) == 1:
        text = f"{names[0]} looks like a label (IDs, names or free text)."
    else:
        text = f"{in_brief(names)} look like labels (IDs, names or free text)."
    yield Notice(text, tuple(overrules), kind=ReaderNotice.LABELS, columns=names)


def _spellings(columns: Sequence[Column], reading: Reading) -> Iterator[Notice]:
    categories = [column for column in columns if column.kind == "category"]
    apart = names_of(column for column in categories if is_among(column.name, reading.exact_spellings))
    if apart:
        text = f"{in_brief(apart)}: spellings are kept apart, as you chose."
        overrules = toggles(reading, "exact_spellings", apart, "Join them", "Join them in {name}")
        yield Notice(text, overrules, kind=ReaderNotice.SPELLINGS, columns=apart)

    examples = {column.name: _respelled(column) for column in categories if column.name not in apart}
    joined = tuple(name for name, example in examples.items() if example)
    if joined:
        typed, shown = (shortened(spelling, 40) for spelling in examples[joined[0]])
        text = f"{in_brief(joined)}: spellings such as '{typed}' and '{shown}' count as one value."
        overrules = toggles(reading, "exact_spellings", joined, "Keep them apart", "Keep them apart in {name}")
        yield Notice(text, overrules, kind=ReaderNotice.SPELLINGS, columns=joined)


def _respelled(column: Column) -> tuple[str, ...]:
    """A cell that is shown in another spelling, and that spelling; or nothing. `4.0` shown as `4` does not count."""
    for text, code in zip(column.cell_texts, column.cell_codes, strict=True):
        typed = " ".join(text.split())
        if code != BLANK and typed not in (column.values[code], "") and not typed[-1].isdigit():
            return typed, column.values[code]
    return ()
