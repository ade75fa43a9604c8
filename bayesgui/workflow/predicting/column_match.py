"""One of a model's columns set against a new file's, and whether it is safe to predict from."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from bayesgui.basics.arrays import Flags
from bayesgui.basics.wording import counted, listed
from bayesgui.prepare.coding import Coded, Coding
from bayesgui.tables.cells.blanks import BLANKS, is_code
from bayesgui.tables.column import AS_TEXT, Column
from bayesgui.workflow.predicting.match_choices import Answer
from bayesgui.workflow.predicting.rescaling import Totals, rescaled, scale_doubt, totals_in_headings

_FEWEST_STRANGE = 3
_FEWEST_EMPTY = 10


class Status(Enum):
    FINE = auto()
    WITHOUT = auto()
    WAITING = auto()
    """A step will make it, once the step has all that it reads."""
    DOUBTFUL = auto()
    MISSING = auto()
    TWICE = auto()
    """Two columns have the name, and they differ."""
    EMPTY = auto()
    UNKNOWN_VALUES = auto()
    OTHER_SCALE = auto()

    @property
    def stops(self) -> bool:
        return self in (Status.MISSING, Status.TWICE, Status.EMPTY, Status.UNKNOWN_VALUES, Status.OTHER_SCALE)


@dataclass(frozen=True, eq=False)
class ColumnMatch:
    name: str
    """As the model knows it."""
    status: Status
    remark: str = ""
    """What is out of the ordinary, in a sentence that names the column."""
    found: str | None = None
    """The file's column that stands for it. None also for a column that a step makes."""
    can_be_made: bool = False
    """By the model's steps."""
    conversion: float | None = None
    """What the numbers could be multiplied by to put them on the model's scale."""
    totals: Totals | None = None
    """The likeliest, if it stops because its marks may be out of another total."""
    column: Column | None = None
    """Read as the model's kind."""
    coded: Coded | None = None
    has_pool: bool = False
    """Words that the model lacks count as rare words, not as blanks."""

    @property
    def unread(self) -> Flags:
        """The rows that say something which counts as blank: a new category, or text where a number belongs."""
        assert self.column is not None and self.coded
        if not self.column.is_measured:
            return self.coded.unknown
        said = self.column.cell_codes < 0
        if said.any():
            said[said] = [text not in BLANKS for text in self.column.cell_texts[said]]
        return said[self.column.cells]


def checked(coding: Coding, column: Column, answer: Answer, heading: str = "") -> ColumnMatch:
    """The model decides how it is read. `heading` is the column's name in its own file."""
    typed, conversion = _converted(coding, column, answer, heading)
    match = ColumnMatch(coding.name, Status.FINE, column=typed, coded=coding.code(typed), has_pool=bool(coding.pool))
    match = _mostly_unknown(match, coding) or _empty(match, coding) or _out_of_scale(match, coding) or match
    if match.status is Status.FINE and not (typed is column and column.is_measured):  # Else the reader has said it.
        match = _partly_unread(match)
    if answer.accepted and match.status.stops:
        match = replace(match, status=Status.DOUBTFUL, remark=f"{match.remark} It is used as it is, as you chose.")
    return replace(match, remark=f"{conversion} {match.remark}".strip())


def _converted(coding: Coding, column: Column, answer: Answer, heading: str) -> tuple[Column, str]:
    """On the model's scale, as far as the file or the user says how, and a sentence if that changed it."""
    typed = coding.typed(column)
    if coding.kind != "number":
        return typed, ""
    if answer.converts:
        return rescaled(coding, typed, answer.factor, answer.totals)
    lost_its_total = column.number_format == AS_TEXT and typed.number_format != AS_TEXT
    if coding.total and (lost_its_total or typed.unit != column.unit):
        return typed, f"{coding.name} was converted to marks out of {coding.total}, as in training."
    return rescaled(coding, typed, None, totals_in_headings(coding, heading))


def _mostly_unknown(match: ColumnMatch, coding: Coding) -> ColumnMatch | None:
    assert match.column is not None and match.coded
    column, known = match.column, np.count_nonzero((match.coded.ranks >= 0) & ~match.coded.unknown)
    if column.is_measured:
        strange = [(text, count) for text, count in column.blank_codes if not is_code(text)]
        count, texts = sum(count for _, count in strange), [text for text, _ in strange]
        expected = f"{column.kind}s"
    else:
        count, texts = int(match.coded.unknown.sum()), _commonest(column, match.coded.unknown)
        expected = _quoted(coding.attribute.categories)
    usual_share = coding.pool.share if coding.pool else 0
    beyond_usual = count - usual_share * (count + known)
    if count < _FEWEST_STRANGE or beyond_usual <= known or usual_share == 1:
        return None
    remark = f"Most values of {match.name} are unknown to the model: it learned {expected}, not {_quoted(texts)}."
    return replace(match, status=Status.UNKNOWN_VALUES, remark=remark)


def _empty(match: ColumnMatch, coding: Coding) -> ColumnMatch | None:
    """Gradebooks fill a column with zeros until its marks are entered."""
    column = match.column
    assert column is not None
    was_seldom_zero = coding.spread is not None and coding.spread.at(0.2) > 0
    if len(column) < 2 or not (column.blank.all() or (was_seldom_zero and not column.levels.any())):
        return None
    status = Status.EMPTY if len(column) >= _FEWEST_EMPTY else Status.DOUBTFUL
    return replace(match, status=status, remark=f"{match.name} is {'0' if column.distinct else 'blank'} in every row.")


def _out_of_scale(match: ColumnMatch, coding: Coding) -> ColumnMatch | None:
    assert match.column is not None
    doubt = scale_doubt(coding, match.column)
    if doubt is None:
        return None
    status = Status.OTHER_SCALE if doubt.stops else Status.DOUBTFUL
    return replace(match, status=status, remark=doubt.remark, conversion=doubt.conversion, totals=doubt.totals)


def _partly_unread(match: ColumnMatch) -> ColumnMatch:
    assert match.column is not None
    if not (unread := match.unread).any():
        return match
    what = f"not a {match.column.kind}" if match.column.is_measured else "new to the model"
    texts, rows = _quoted(_commonest(match.column, unread)), counted(unread.sum(), "row")
    if match.has_pool:
        return replace(match, remark=f"{match.name}: {texts} counts as one of the model's rare words in {rows}.")
    return replace(match, remark=f"{match.name}: {texts} is {what}, and counts as blank in {rows}.")


def _commonest(column: Column, rows: Flags) -> list[str]:
    cells, counts = np.unique(column.cells[rows], return_counts=True)
    return list(column.cell_texts[cells[np.argsort(-counts, kind="stable")]])


def _quoted(texts: list[str] | tuple[str, ...]) -> str:
    shown = [f"'{text[:30]}'" for text in texts[:4]]
    return listed([*shown[:3], "the like"] if len(texts) > 4 else shown, "or")
