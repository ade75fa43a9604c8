"""Small made-up sheets, and ways to save and compare them."""

import csv
import random

from openpyxl import Workbook

from bayesgui.tables.grid import grid_of
from bayesgui.tables.read import read_table
from bayesgui.tables.source import Reading, Source

HEADINGS = ["Pupil ID", "Name", "Attendance", "Maths mark", "Effort", "Born", "Outcome"]
FIRST = ["Zoë", "Omar", "Amélie", "Noah", "Isla", "Kai", "Max", "Priya"]
LAST = ["Peña", "Müller", "O'Brien", "Singh", "Chen", "Okafor", "Nowak", "Reid"]


def pupils(count=24, seed=0):
    """Rows of text under HEADINGS."""
    draw = random.Random(seed)
    names = draw.sample([f"{first} {last}" for first in FIRST for last in LAST], count)
    return [
        [
            f"{101 + place:05}",
            name,
            f"{draw.randint(700, 999) / 10}",
            str(draw.randint(10, 99)),
            ["Low", "Average", "High"][place % 3],
            f"2010-{draw.randint(1, 12):02}-{13 + place % 15}",
            ["Pass", "Pass", "Fail", "Pass"][place % 4],
        ]
        for place, name in enumerate(names)
    ]


def grid(text):
    """A grid from lines of comma-separated cells."""
    return grid_of("sheet", csv.reader(text.splitlines()))


def save_csv(path, rows, encoding="utf-8", **dialect):
    with path.open("w", newline="", encoding=encoding) as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


def save_xlsx(path, rows, touch_up=lambda _sheet: None):
    book = Workbook()
    for row in rows:
        book.active.append([None if cell == "" else cell for cell in row])
    touch_up(book.active)
    book.save(path)
    return path


def read(path, reading=None, **choices):
    return read_table(Source(str(path), reading or Reading(**choices)))


def read_text(folder, text, **choices):
    (folder / "sheet.csv").write_text(text, encoding="utf-8", newline="")
    return read(folder / "sheet.csv", **choices)


def meaning(table):
    """All that a model would see of a table."""
    return [
        (column.name, column.kind, column.values, column.levels.round(9).tolist(), column.codes.tolist())
        for column in table.columns
    ]


def overrule(table, label):
    """The Reading behind the one button whose label starts so."""
    [found] = [choice for notice in table.notices for choice in notice.overrules if choice.label.startswith(label)]
    return found.settings


def said(table):
    return " ".join(notice.text for notice in table.notices)
