"""What a form or a school system leaves in a sheet: codes for the columns, an example, and rows never used."""

from bayesgui.basics.arrays import Ints
from bayesgui.basics.languages import words
from bayesgui.tables.cells.labels import names_rows
from bayesgui.tables.cells.numbers import number_of
from bayesgui.tables.grid import RawColumn
from bayesgui.tables.layout.body import Body, Judgements, RowJudgement
from bayesgui.tables.layout.profile import form_of
from bayesgui.tables.table import RowReason

_QUALTRICS_CODE = '{"ImportId"'
_FEW = 3


def column_codes(body: Body, _found: Judgements) -> Judgements:
    """Official forms number their columns, those of words too. Qualtrics gives its questions, then their codes."""
    opening = body.rows[:2].tolist()
    if body.cells(opening[-1])[0][1].startswith(_QUALTRICS_CODE):
        return dict.fromkeys(opening, RowJudgement(RowReason.DETAILS))
    texts = [text.strip("()-") for text in body.grid.row(opening[0])]
    has_words = not all(column.is_measured for column in body.profiles)
    if len(texts) > _FEW and has_words and _counts_from_one(texts):
        return {opening[0]: RowJudgement(RowReason.DETAILS)}
    return {}


def made_up_pupils(body: Body, found: Judgements) -> Judgements:
    """A form's example stands above all the pupils, and a gradebook's test account below them."""
    rows = body.rows[~body.breaks(found)[body.rows]].tolist()
    if not rows:
        return {}
    result = {}
    column, text = body.cells(rows[0])[0]
    if column.holds != "category" and words("example").starts(text):
        result[rows[0]] = RowJudgement(RowReason.NOBODY)
    if words("test account").matches(body.cells(rows[-1])[0][1]):
        result[rows[-1]] = RowJudgement(RowReason.NOBODY)
    return result


def unused_rows(body: Body, found: Judgements) -> Judgements:
    """Last rows that name nobody and are all alike: a running number, and what formulas make of empty cells."""
    rows = body.rows[~body.breaks(found)[body.rows]]
    if not body.has_headings or not len(rows):
        return {}
    headings = body.grid.row(body.start - 1)
    names = [cells for cells, heading in zip(body.grid.columns, headings, strict=True) if names_rows(heading)]
    lacking = [cells for cells in names if _is_nothing(cells.texts[cells.codes[rows[-1]]])]
    if not lacking:
        return {}
    is_nameless = lacking[0].codes[rows] == lacking[0].codes[rows[-1]]
    unused = rows[is_nameless.argmax() :]
    if len(rows) - len(unused) < _FEW:
        return {}
    if not all(_is_unused(cells, unused) or _counts_from_one(cells.at(rows)) for cells in body.grid.columns):
        return {}
    judgement = RowJudgement(RowReason.NOBODY, sure=len(lacking) == len(names) and len(unused) > 1)
    return dict.fromkeys(unused.tolist(), judgement)


def _is_unused(cells: RawColumn, rows: Ints) -> bool:
    first, *others = cells.take(rows).texts
    return not others and (_is_nothing(first) or (form_of(first) == "word" and len(rows) > 1))


def _is_nothing(text: str) -> bool:
    """A name that is looked up for an empty row comes back as 0 or as an error."""
    return form_of(text) == "blank" or number_of(text) == 0


def _counts_from_one(texts: list[str]) -> bool:
    return all(text == str(number) for number, text in enumerate(texts, 1))
