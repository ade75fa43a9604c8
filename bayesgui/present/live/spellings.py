"""What the cells of one column may say, and what each text means to the model.

The file's own cells are listed as the program read them, so the formulas start from the program's answers.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import BLANK, Ints, look_up
from bayesgui.basics.problem import Problem
from bayesgui.prepare.coding import Coding
from bayesgui.prepare.examples import Attribute
from bayesgui.prepare.missing.gaps import EMPTY, gap_key
from bayesgui.prepare.scales.notation import PER_CENT
from bayesgui.prepare.scales.unseen_grades import UNGRADED
from bayesgui.present.live.formulas import figure
from bayesgui.present.live.values import NOT_UNDERSTOOD, UNKNOWN, as_stored, origin_of
from bayesgui.present.tree.sql_values import spellings_of
from bayesgui.tables.cells.blanks import BLANKS
from bayesgui.tables.column import Column
from bayesgui.tables.writing.xlsx import stored_numbers
from bayesgui.workflow.predicting.column_match import ColumnMatch

Written = str | float
Meaning = str | float
"""A value's name, or one of the model's numbers."""
SPACES = ("_", "\N{NO-BREAK SPACE}")


@dataclass(frozen=True)
class Spellings:
    meanings: dict[Written, Meaning]
    of_empty: str
    of_other_words: str
    factor: float
    """Puts the column's numbers on the model's scale."""
    in_fractions: bool
    """Excel holds 85% as 0.85."""

    @property
    def case_matters(self) -> bool:
        meaning_of: dict[str, Meaning] = {}
        pairs = self.meanings.items()
        return any(meaning_of.setdefault(_loosely(written), meaning) != meaning for written, meaning in pairs)


def spellings_for(coding: Coding, column: Column, match: ColumnMatch, rows: Ints, factor: float) -> Spellings:
    """`column` has only the file's rows, so no other row's words are listed. `rows` are their places in the match."""
    attribute = coding.attribute
    in_fractions = coding.kind == "number" and column.unit == "%"
    stored_factor = factor * PER_CENT if in_fractions else factor
    of_other_words = attribute.categories[coding.pool.code] if coding.pool else NOT_UNDERSTOOD
    meanings = {_tidied(written): meaning for written, meaning in _learned(coding)}
    meanings.setdefault(EMPTY, meaning_of_gap(attribute, EMPTY))
    if match.not_yet:
        meanings |= {written: UNKNOWN for written in meanings if gap_key(str(written)) == EMPTY}
    learned = set(map(_loosely, meanings))
    for written, meaning in _in_the_file(attribute, column, match, rows).items():
        if _loosely(written) in learned or not _goes_without_saying(
            coding, written, meaning, stored_factor, of_other_words
        ):
            meanings[written] = meaning
    of_empty = str(meanings.pop(EMPTY))
    spellings = Spellings(meanings, of_empty, of_other_words, factor, in_fractions)
    if spellings.case_matters:
        return spellings
    return Spellings(_once_each(meanings), of_empty, of_other_words, factor, in_fractions)


def meaning_of_gap(attribute: Attribute, text: str) -> str:
    absence = attribute.absence_for(text)
    if absence == BLANK:
        return UNKNOWN
    return attribute.absence_names[absence]


def _learned(coding: Coding) -> Iterator[tuple[Written, Meaning]]:
    attribute = coding.attribute
    for absence in attribute.absences:
        yield from ((text, absence.name) for text in absence.texts)
    yield from ((code, meaning_of_gap(attribute, figure(code))) for code in coding.notation.codes)
    if coding.ungraded is not None:
        yield UNGRADED, coding.ungraded
    if attribute.is_number:
        return
    if coding.pool or attribute.absences:
        signs = (text for text in sorted(BLANKS) if text and not text.startswith("#"))
        yield from ((sign, _meaning_of_sign(attribute, sign)) for sign in signs)
    for name, texts in zip(attribute.categories, spellings_of(coding), strict=True):
        yield from ((text, name) for text in texts)


def _meaning_of_sign(attribute: Attribute, sign: str) -> str:
    if gap_key(sign) == EMPTY:
        return meaning_of_gap(attribute, EMPTY)
    return UNKNOWN


def _in_the_file(attribute: Attribute, column: Column, match: ColumnMatch, rows: Ints) -> dict[Written, Meaning]:
    stored = as_stored(column)
    texts = column.cell_texts.tolist()
    is_matched = rows != BLANK
    meanings = _meanings(attribute, match, rows[is_matched])
    found: dict[Written, Meaning] = {}
    for cell, meaning in dict.fromkeys(zip(column.cells[is_matched].tolist(), meanings, strict=True)):
        written = _tidied(stored[cell])
        if found.setdefault(written, meaning) != meaning:
            raise Problem(
                f"In {column.name}, '{texts[cell]}' does not mean the same in every row, which formulas cannot follow.",
                "Export without formulas.",
            )
    return found


def _meanings(attribute: Attribute, match: ColumnMatch, rows: Ints) -> list[Meaning]:
    assert match.coded
    values = match.coded.levels.tolist() if attribute.is_number else list(attribute.categories)
    meanings = look_up(np.array(values, dtype=object), match.coded.ranks[rows], UNKNOWN)
    if match.absences is not None:
        for place, name in enumerate(attribute.absence_names):
            meanings[match.absences[rows] == place] = name
    return list(meanings)


def _goes_without_saying(
    coding: Coding, written: Written, meaning: Meaning, factor: float, of_other_words: str
) -> bool:
    """Whether the formula reads it rightly without a line of its own."""
    if not coding.attribute.is_number:
        return meaning == of_other_words or (meaning == UNKNOWN and not coding.pool)
    if isinstance(written, str):
        return meaning == UNKNOWN and not re.search(r"\d", written)
    if isinstance(meaning, str):
        return False
    return math.isclose(written * factor, meaning + origin_of(coding.attribute), rel_tol=1e-9, abs_tol=1e-12)


def conversion_factor(coding: Coding, column: Column, match: ColumnMatch) -> float:
    """Whatever conversion the match made, for whichever reason, shows in its numbers."""
    assert match.column is not None
    if coding.kind != "number":
        return 1.0
    own = column.numbers if column.kind == "number" else stored_numbers(column)[column.cells]
    converted = match.column.numbers
    are_telling = np.isfinite(own * converted) & (own != 0)
    if not are_telling.any():
        return 1.0
    factor = float(np.median(converted[are_telling] / own[are_telling]))
    return float(f"{factor:.13g}")


def _tidied(written: Written) -> Written:
    """As the formula tidies a cell before looking it up."""
    if not isinstance(written, str):
        return written
    for space in SPACES:
        written = written.replace(space, " ")
    return re.sub(" +", " ", written).strip(" ")


def _loosely(written: Written) -> str:
    if isinstance(written, str):
        return written.lower().removesuffix(".")
    return figure(written)


def _once_each(meanings: dict[Written, Meaning]) -> dict[Written, Meaning]:
    """A spelling with a full stop is kept, since a cell without one would not match it."""
    first: dict[str, Written] = {}
    for written in meanings:
        first.setdefault(written.lower() if isinstance(written, str) else figure(written), written)
    return {written: meanings[written] for written in first.values()}
