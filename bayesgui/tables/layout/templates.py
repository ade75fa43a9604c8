"""What a blank form leaves in a sheet that was filled in: an example, column numbers, and rows never used."""

import re

from bayesgui.tables.cells.blanks import is_code
from bayesgui.tables.cells.labels import names_rows
from bayesgui.tables.cells.numbers import number_of
from bayesgui.tables.layout.body import Body, RowJudgement
from bayesgui.tables.layout.profile import form_of, standing_out
from bayesgui.tables.table import RowReason

_EXAMPLE = re.compile(r"\(?(e\.g\.|(eg|example|sample)( ?:|\)|$| (row|pupil|student)\b))", re.IGNORECASE)


def example_row(body: Body, odd: dict[int, RowJudgement]) -> dict[int, RowJudgement]:
    """The first row, when it says so where a name or number belongs."""
    for row in [row for row in body.rows[:6].tolist() if row not in odd][:1]:
        profile, text = body.cells(row)[0]
        if profile.holds != "category" and _EXAMPLE.match(text):
            return {row: RowJudgement(RowReason.NOBODY)}
    return {}


def column_numbers(body: Body, _odd: dict[int, RowJudgement]) -> dict[int, RowJudgement]:
    """Official forms count their columns under the headings, those of words too."""
    row = int(body.rows[0])
    texts = body.grid.row(row)
    counts = [text.strip("()-") for text in texts] == [str(place + 1) for place in range(len(texts))]
    is_odd = standing_out(body.profiles, texts) or any(profile.holds == "name" for profile in body.profiles[1:])
    return {row: RowJudgement(RowReason.DETAILS)} if counts and len(texts) > 3 and is_odd else {}


def unused_rows(body: Body, odd: dict[int, RowJudgement]) -> dict[int, RowJudgement]:
    """Last rows that name nobody and are all alike: a running number, and what formulas make of empty cells."""
    grid, rows = body.grid, body.rows[~body.breaks(odd)[body.rows]]
    headings = grid.row(body.start - 1) if body.has_headings else ()
    names = [grid.columns[place] for place, heading in enumerate(headings) if names_rows(heading)]
    if not names or not len(rows):
        return {}
    # A name that is looked up comes back as 0 or as an error.
    nobody = [cells.codes[rows] == cells.codes[rows[-1]] for cells in names if _is_nothing(cells.at(rows[-1:])[0])]
    if not nobody or (end := int(nobody[0].argmax())) < 3 or not all(flags[end:].all() for flags in nobody):
        return {}
    unused, only_counted = rows[end:], len(nobody) == len(names)
    for cells in grid.columns:
        texts = cells.take(unused).texts.tolist()
        is_alike = len(texts) == 1 and (_is_nothing(texts[0]) or (form_of(texts[0]) == "word" and len(unused) > 1))
        if not is_alike and cells.at(rows) != [str(place + 1) for place in range(len(rows))]:
            return {}
    return dict.fromkeys(unused.tolist(), RowJudgement(RowReason.NOBODY, sure=only_counted and len(unused) > 1))


def _is_nothing(text: str) -> bool:
    return is_code(text) or number_of(text) == 0
