"""However a table is saved, it reads as the clean one."""

import csv
import html
import unicodedata
from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tables.sheets import HEADINGS, meaning, pupils, read, save_csv, save_xlsx


def in_column(place, change):
    return lambda rows: [[*row[:place], change(row[place]), *row[place + 1 :]] for row in rows]


def in_first_row(place, change):
    return lambda rows: in_column(place, change)(rows[:1]) + rows[1:]


CELLS = {
    "decimal commas": in_column(2, lambda text: text.replace(".", ",")),
    "percent signs": in_column(2, "{}%".format),
    "trailing zeros": in_column(3, "{}.00".format),
    "currency": in_column(3, "£{}".format),
    "day first": in_column(5, lambda text: f"{date.fromisoformat(text):%d/%m/%Y}"),
    "month first": in_column(5, lambda text: f"{date.fromisoformat(text):%m/%d/%y}"),
    "month names": in_column(5, lambda text: f"{date.fromisoformat(text):%d %b %Y}"),
    "capitals": in_first_row(6, str.upper),
    "padding": in_column(4, " {}\xa0".format),
}
BODY = {
    "blank row": lambda rows: [*rows[:5], [], *rows[5:]],
    "stacked classes": lambda rows: [*rows[:9], [], HEADINGS, *rows[9:]],
    "caption": lambda rows: [*rows[:3], [], ["Class 11B"], *rows[3:]],
    "points possible": lambda rows: [["Points possible", "", "100", "100"], *rows],
    "units": lambda rows: [["", "", "%", "marks"], *rows],
    "average": lambda rows: [*rows, ["Average", "", "88.1", "54.2"]],
    "total": lambda rows: [*rows, ["", "Total", "2100", "1300"]],
    "footnotes": lambda rows: [*rows, [], ["Source: the office"], ["Do not share"]],
}
SHEET = {
    "side notes": lambda rows: [
        [*rows[0], "", "Key:"],
        *([*row, *[""] * (8 - len(row)), "see me"] for row in rows[1:2]),
        *rows[2:],
    ],
    "title": lambda rows: [["Year 11 results"], [], *rows],
    "export details": lambda rows: [["Exported", "02/07/2026"], ["By", "Office"], [], *rows],
    "margin": lambda rows: [["", *row] for row in rows],
}


def save_html(path, rows):
    cells = ("".join(f"<td>{html.escape(cell)}</td>" for cell in row) for row in rows)
    path.write_text(f"<html><table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table></html>", encoding="utf-8")
    return path


def save_padded(path, rows):
    width = max(map(len, rows))
    return save_csv(path, [[*row, *[""] * (width - len(row))] for row in rows], "utf-8-sig")


FORMATS = {
    "csv": save_csv,
    "as Excel saves csv": save_padded,
    "semicolons": lambda path, rows: save_csv(path, rows, delimiter=";"),
    "unicode text": lambda path, rows: save_csv(path, rows, "utf-16", delimiter="\t"),
    "all quoted": lambda path, rows: save_csv(path, rows, quoting=csv.QUOTE_ALL, lineterminator="\r"),
    "bars": lambda path, rows: save_csv(path, rows, delimiter="|"),
    "separate accents": lambda path, rows: save_csv(path, [[unicodedata.normalize("NFD", c) for c in r] for r in rows]),
    "web page": save_html,
    "workbook": save_xlsx,
}


def some_of(changes):
    return st.sets(st.sampled_from(list(changes))).map(lambda chosen: [name for name in changes if name in chosen])


@settings(max_examples=80)
@given(
    st.integers(12, 40),
    st.integers(0, 99),
    some_of(CELLS).filter(lambda names: len({"day first", "month first", "month names"} & set(names)) < 2),
    some_of(BODY),
    some_of(SHEET),
    st.sampled_from(list(FORMATS)),
)
def test_any_mix_of_differences(tmp_path_factory, count, seed, cells, body, sheet, saved_as):
    folder = tmp_path_factory.getbasetemp()
    rows = pupils(count, seed)
    clean = read(save_csv(folder / "clean.csv", [HEADINGS, *rows]))
    for change in [
        *map(CELLS.get, cells),
        *map(BODY.get, body),
        lambda rows: [HEADINGS, *rows],
        *map(SHEET.get, sheet),
    ]:
        rows = change(rows)
    assert meaning(read(FORMATS[saved_as](folder / "messy.xls", rows))) == meaning(clean)


@settings(max_examples=80)
@given(st.integers(0, 99), st.lists(st.sets(st.integers(0, 6), min_size=1), min_size=3, max_size=20))
def test_no_pupil_is_lost_for_having_blanks(tmp_path_factory, seed, filled):
    rows = [
        [cell if place in kept else "" for place, cell in enumerate(row)]
        for row, kept in zip(pupils(len(filled), seed), filled, strict=True)
    ]
    table = read(save_csv(tmp_path_factory.getbasetemp() / "blanks.csv", [HEADINGS, *rows]))
    assert (table.names, len(table)) == (tuple(HEADINGS), len(rows))
