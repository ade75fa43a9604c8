"""Notes: rows that have no marks and name nobody. Blanks alone never make a row a note."""

import re
from itertools import starmap, takewhile

from bayesgui.basics.languages import words
from bayesgui.tables.cells.grades import is_written_grade
from bayesgui.tables.layout.body import Body, Judgements, RowJudgement
from bayesgui.tables.layout.profile import ColumnSample, form_of, has_digits
from bayesgui.tables.table import RowReason

_RULED_LINE = re.compile(r"[-–=_+|:`~ ]+")
_SIGN_OF_PROSE = re.compile("[:=：。，]")
_REMARK_AFTER_A_NAME = re.compile(r"(?<=\w)( ?[(（]| [-–] ).*")
_NAME_AND_CLASS = re.compile(r"(?P<name>.+) \d\d?[A-Z][A-Za-z]{0,2}")
_STARS = "*†‡©# "
_MOST_WORDS_IN_A_NAME = 6


def notes(body: Body, _found: Judgements) -> Judgements:
    rows = [row for row in body.suspects if _is_a_note(body, row)]
    found = {row: RowJudgement(RowReason.NOTE, sure=not _may_be_a_newcomer(body, row)) for row in rows}
    for row in list(found):
        if row - 1 in body.suspects and _runs_on(body, row - 1):
            found[row - 1] = RowJudgement(RowReason.NOTE)
    return found if len(found) < len(body.rows) else {}


def _is_a_note(body: Body, row: int) -> bool:
    cells = body.cells(row)
    # In a single column, an odd word among the others is just an odd value.
    if len(body.profiles) == 1 and body.grid.fill[row - 1]:
        return False
    if all(_RULED_LINE.fullmatch(text) for _, text in cells):
        # Where rows have no names, a dash is just a missing value.
        return any(column.holds == "name" for column in body.profiles) or len(cells[0][1]) > 2
    if any(starmap(_is_a_mark, cells)) or any(starmap(names_somebody, cells)):
        return False
    return any(_is_out_of_place(body, column, text) for column, text in cells)


def _may_be_a_newcomer(body: Body, row: int) -> bool:
    """`Sam 7B`, alone among the names: a pupil with their class, or the title of a class."""
    column, text = body.cells(row)[0]
    parts = _NAME_AND_CLASS.fullmatch(text)
    if parts is None or body.grid.fill[row] > 1:
        return False
    name = parts["name"]
    return name.istitle() and names_somebody(column, name) and not words("group", "numbered step").found_in(name)


def _is_a_mark(column: ColumnSample, text: str) -> bool:
    """Among numbers, so are grades such as U and `4+`, and `48*`."""
    is_a_grade = is_written_grade(text) or (text[0].isdigit() and form_of(text) == "word")
    return column.fits(text) or (column.holds == "number" and is_a_grade and " " not in text)


def _is_out_of_place(body: Body, column: ColumnSample, text: str) -> bool:
    # A newcomer with no ID yet may have been written in the first column, whatever that holds.
    if column.is_measured and column is not body.profiles[0]:
        return column.stands_out(text)
    return form_of(text) == "word" and _is_prose(column, text)


def _runs_on(body: Body, row: int) -> bool:
    """A lone word over a note: its title, such as Key, or the start of a sentence that goes on in another column."""
    column, text = body.cells(row)[0]
    next_column, next_text = body.cells(row + 1)[0]
    is_title = words("caption or name").matches(text) and not body.grid.fill[row - 1]
    goes_on = next_text[0].islower() and next_column is not column
    return body.grid.fill[row] == 1 and not column.fits(text) and (is_title or goes_on)


def names_somebody(column: ColumnSample, text: str) -> bool:
    return column.holds == "name" and form_of(text) == "word" and not _is_prose(column, text)


def _is_prose(column: ColumnSample, text: str) -> bool:
    return words("footnote").starts(text) or not (_could_be_a_name(text) or _is_like_others(column, text))


def _could_be_a_name(text: str) -> bool:
    """Judged by its shape, generously: `*Zoe Young`, `Maria de la Cruz`, `mia roy` and `Kai (joined 3/10)` could."""
    name = _REMARK_AFTER_A_NAME.sub("", text)
    parts = name.strip(_STARS).split()
    if not parts or _SIGN_OF_PROSE.search(name):
        return False
    capitalised = list(takewhile(lambda part: part[0].isupper() and not has_digits(part), parts))
    if len(capitalised) > 1 and len(parts) <= 2 * _MOST_WORDS_IN_A_NAME:
        return True
    if has_digits(name) or len(parts) > _MOST_WORDS_IN_A_NAME:
        return False
    if name.islower():
        return name[0] not in _STARS and len(parts) <= _MOST_WORDS_IN_A_NAME / 2
    return sum(map(str.islower, parts)) <= len(parts) / 2


def _is_like_others(column: ColumnSample, text: str) -> bool:
    """Another cell of the column has the same signs, and at least as many words: `P0099` among such codes."""
    others = (other for other in column.sample if other != text and form_of(other) != "blank")
    return any(_signs(other) == _signs(text) and len(other.split()) >= len(text.split()) for other in others)


def _signs(text: str) -> tuple[bool, bool, bool]:
    return has_digits(text), text[0] in _STARS, _SIGN_OF_PROSE.search(text) is not None
