"""One of a model's columns set against a new file's, and whether it is safe to predict from."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Ints, Texts
from bayesgui.basics.notice import NoticeKind
from bayesgui.basics.wording import counted, listed, number, percent
from bayesgui.prepare.coding import Coded, Coding
from bayesgui.prepare.missing.gaps import Gaps, gaps_in
from bayesgui.prepare.scales.unseen_grades import UNGRADED
from bayesgui.tables.cells.blanks import BLANKS, is_code
from bayesgui.tables.column import AS_TEXT, Column
from bayesgui.tables.kinds import value_key
from bayesgui.workflow.predicting.match_choices import Answer
from bayesgui.workflow.predicting.rescaling import Totals, rescaled, scale_doubt, totals_in_headings
from bayesgui.workflow.predicting.unmarked import excess_blanks, not_marked_yet

_FEWEST_STRANGE = 3
_FEWEST_EMPTY = 10


class MatchNotice(NoticeKind):
    ABOUT_A_COLUMN = auto()
    SOURCE_READ = auto()
    NOT_SCORED = auto()
    STOPPED = auto()
    ABOUT_A_ROW = auto()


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
    MANY_BLANKS = auto()
    """The model reads a blank as missed work, but so many may only be not marked yet."""

    @property
    def stops(self) -> bool:
        return self not in (Status.FINE, Status.WITHOUT, Status.WAITING, Status.DOUBTFUL)


@dataclass(frozen=True, eq=False)
class ColumnMatch:
    name: str
    """As the model knows it."""
    status: Status
    remark: str = ""
    """What is out of the ordinary, in a sentence that names the column."""
    found: str | None = None
    """The file's column that stands for it. None also for a column that a step makes."""
    steps_can_give: bool = False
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
    gaps: Gaps | None = None
    absences: Ints | None = None
    """For each row, which of the attribute's absences it is, or BLANK. None where there is no gap."""
    not_yet: bool = False
    """The user said that its empty cells are not marked yet."""
    unseen_grades: Texts | None = None
    """Each row's own grade where it counts as another, and otherwise empty. None where no row has such a grade."""

    @property
    def is_absence(self) -> Flags:
        assert self.column is not None
        if self.absences is None:
            return np.zeros(len(self.column), dtype=bool)
        return np.not_equal(self.absences, BLANK)

    @property
    def unread(self) -> Flags:
        """The rows that say something which counts as blank: a new category, or text where a number belongs."""
        assert self.column is not None and self.coded
        if not self.column.is_measured:
            return self.coded.unknown
        is_blank = self.column.cell_codes < 0
        has_text = np.zeros(len(is_blank), dtype=bool)
        if is_blank.any():
            has_text[is_blank] = [text not in BLANKS for text in self.column.cell_texts[is_blank]]
        unread: Flags = has_text[self.column.cells] & ~self.is_absence
        return unread


def checked(coding: Coding, column: Column, answer: Answer, heading: str = "") -> ColumnMatch:
    """The model decides how it is read. `heading` is the column's name in its own file."""
    if answer.not_yet:
        column = not_marked_yet(column)
    typed, conversion = _converted(coding, column, answer, heading)
    match = ColumnMatch(coding.name, Status.FINE, column=typed, coded=coding.code(typed), has_pool=bool(coding.pool))
    match = replace(match, not_yet=answer.not_yet)
    match = _with_gaps(match, coding, gaps_in(typed, column.unknown_rows))
    match = _first_doubt(match, coding, answer) or match
    if match.status is Status.FINE and not (typed is column and column.is_measured):  # Else the reader has said it.
        match = _partly_unread(match)
    if answer.accepted and match.status.stops:
        match = replace(match, status=Status.DOUBTFUL, remark=f"{match.remark} It is used as it is, as you chose.")
    remarks = [conversion, *_about_unseen_grades(coding, column), match.remark]
    return replace(match, remark=" ".join(filter(None, remarks)), unseen_grades=_unseen_grades(coding, column))


def _nearest_grades(coding: Coding) -> dict[str, str]:
    """What each grade that training lacked counts as, by its `value_key`."""
    counts_as = {value_key(grade): coding.attribute.categories[code] for grade, code in coding.unseen_grades}
    if coding.ungraded is not None:
        counts_as[value_key(UNGRADED)] = number(coding.ungraded)
    return counts_as


def _unseen_grades(coding: Coding, column: Column) -> Texts | None:
    counts_as = _nearest_grades(coding)
    if not counts_as:
        return None
    is_unseen = np.array([value_key(text) in counts_as for text in column.cell_texts], dtype=bool)
    if not is_unseen.any():
        return None
    return np.where(is_unseen, column.cell_texts, "")[column.cells]


def _about_unseen_grades(coding: Coding, column: Column) -> list[str]:
    counts_as = _nearest_grades(coding)
    if not counts_as:
        return []
    found = {value_key(text): text for text in column.cell_texts if value_key(text) in counts_as}
    return [
        f"{coding.name}: training had no '{text}', so it counts as {counts_as[key]}." for key, text in found.items()
    ]


def _with_gaps(match: ColumnMatch, coding: Coding, gaps: Gaps | None) -> ColumnMatch:
    if gaps is None:
        return match
    return replace(match, gaps=gaps, absences=coding.attribute.absences_in(gaps))


def _first_doubt(match: ColumnMatch, coding: Coding, answer: Answer) -> ColumnMatch | None:
    """A stop comes before a caution."""
    about_blanks = _many_blanks(match, coding, answer) or _empty(match, coding)
    found = (_mostly_unknown(match, coding), about_blanks, _out_of_scale(match, coding))
    doubts = [doubt for doubt in found if doubt]
    return max(doubts, key=lambda doubt: doubt.status.stops, default=None)


def _many_blanks(match: ColumnMatch, coding: Coding, answer: Answer) -> ColumnMatch | None:
    assert match.column is not None
    if answer.not_yet and match.column.blank.any():
        remark = f"The blanks in {match.name} count as not marked yet, as you chose."
        return replace(match, remark=remark)
    excess = excess_blanks(coding.attribute, match.gaps)
    if excess is None:
        return None
    if answer.accepted:
        remark = f"The {excess.rows:,} blanks in {match.name} count as missed work, as you chose."
        return replace(match, status=Status.DOUBTFUL, remark=remark)
    remark = (
        f"{match.name} is blank in {percent(excess.share)} of the rows, against {percent(excess.training_share)} "
        "in training. Is that work not marked yet, or was it missed?"
    )
    return replace(match, status=Status.MANY_BLANKS, remark=remark)


def _converted(coding: Coding, column: Column, answer: Answer, heading: str) -> tuple[Column, str]:
    """On the model's scale, as far as the file or the user says how, and a sentence if that changed it."""
    typed = coding.typed(column)
    if coding.kind != "number":
        return typed, ""
    if answer.converts:
        return rescaled(coding, typed, answer.factor, answer.totals)
    had_a_total = column.number_format == AS_TEXT or column.full_marks
    lost_its_total = had_a_total and typed.number_format != AS_TEXT and not typed.full_marks
    if coding.total and (lost_its_total or typed.unit != column.unit):
        return typed, f"{coding.name} was converted to marks out of {coding.total}, as in training."
    return rescaled(coding, typed, None, totals_in_headings(coding, heading))


def _mostly_unknown(match: ColumnMatch, coding: Coding) -> ColumnMatch | None:
    assert match.column is not None and match.coded
    column = match.column
    known = np.count_nonzero((match.coded.ranks >= 0) & ~match.coded.unknown)
    if column.is_measured:
        strange = [(text, count) for text, count in column.blank_codes if _is_strange(text, coding)]
        count = sum(count for _, count in strange)
        texts = [text for text, _ in strange]
        expected = f"{column.kind}s"
    else:
        count = int(match.coded.unknown.sum())
        texts = _commonest(column, match.coded.unknown)
        expected = _quoted(coding.attribute.categories)
    usual_share = coding.pool.share if coding.pool else 0
    beyond_usual = count - usual_share * (count + known)
    if count < _FEWEST_STRANGE or beyond_usual <= known or usual_share == 1:
        return None
    remark = f"Most values of {match.name} are unknown to the model: it learned {expected}, not {_quoted(texts)}."
    return replace(match, status=Status.UNKNOWN_VALUES, remark=remark)


def _is_strange(text: str, coding: Coding) -> bool:
    return not is_code(text) and coding.attribute.absence_for(text) == BLANK


def _empty(match: ColumnMatch, coding: Coding) -> ColumnMatch | None:
    """Gradebooks fill a column with zeros until its marks are entered."""
    column = match.column
    assert column is not None
    was_seldom_zero = coding.spread is not None and coding.spread.at(0.2) > 0
    is_all_unknown = column.blank.all() and not match.is_absence.any()
    if len(column) < 2 or not (is_all_unknown or (was_seldom_zero and column.levels.tolist() == [0])):
        return None
    status = Status.EMPTY if len(column) >= _FEWEST_EMPTY else Status.DOUBTFUL
    if column.distinct:
        return replace(match, status=status, remark=f"{match.name} is 0 in every row.")
    return replace(match, status=status, remark=f"{match.name} is blank in every row.")


def _out_of_scale(match: ColumnMatch, coding: Coding) -> ColumnMatch | None:
    assert match.column is not None
    doubt = scale_doubt(coding, match.column)
    if doubt is None:
        return None
    status = Status.OTHER_SCALE if doubt.stops else Status.DOUBTFUL
    return replace(match, status=status, remark=doubt.remark, conversion=doubt.conversion, totals=doubt.totals)


def _partly_unread(match: ColumnMatch) -> ColumnMatch:
    column = match.column
    assert column is not None
    unread = match.unread
    if not unread.any():
        return match
    texts = _quoted(_commonest(column, unread))
    rows = counted(unread.sum(), "row")
    if match.has_pool:
        remark = f"{match.name}: {texts} counts as one of the model's rare words in {rows}."
    elif column.kind == "date":
        remark = f"{match.name}: {texts} is not a date, and counts as blank in {rows}."
    elif column.kind == "number":
        remark = f"{match.name}: {texts} is not a number, and counts as blank in {rows}."
    else:
        remark = f"{match.name}: {texts} is new to the model, and counts as blank in {rows}."
    return replace(match, remark=remark)


def _commonest(column: Column, rows: Flags) -> list[str]:
    cells, counts = np.unique(column.cells[rows], return_counts=True)
    return list(column.cell_texts[cells[np.argsort(-counts, kind="stable")]])


def _quoted(texts: list[str] | tuple[str, ...]) -> str:
    shown = [f"'{text[:30]}'" for text in texts[:4]]
    return listed([*shown[:3], "the like"] if len(texts) > 4 else shown, "or")
