"""Delimited text is split as Python's own csv module splits it."""

import csv
import io
import random
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from bayesgui.basics.problem import Problem
from bayesgui.tables.formats import splitting

PIECES = st.sampled_from([",", ",", '"', '"', '""', "\n", "\n", " ", "a", "é", "12345678", "x" * 31, "\t"])


def by_csv(text):
    rows = list(csv.reader(io.StringIO(text), skipinitialspace=True))
    return [[cell.strip() for cell in row] + [""] * (max(1, *map(len, rows)) - len(row)) for row in rows]


def by_us(text):
    grid = splitting.split("t.csv", text, ",")
    assert all(len(set(cells.texts)) == len(cells.texts) for cells in grid.columns)
    return [grid.row(row) for row in range(len(grid))]


@settings(max_examples=400)
@given(st.lists(PIECES, min_size=1, max_size=30).map("".join), st.sampled_from([1, 7, 1000]))
def test_any_text(text, block):
    is_closed = by_csv(text + "\n.\nend")[-1][0] == "end"
    with patch.object(splitting, "_BLOCK", block):
        try:
            assert by_us(text) == by_csv(text)
        except Problem:
            assert not is_closed
        else:
            assert is_closed


def test_many_cells_that_differ_in_one_byte():
    draw = random.Random(0)
    cells = ["x" * size + end for size in range(40) for end in "abcdefghijklmnopqrstuvwxyz"]
    text = "".join(f"{draw.choice(cells)},{draw.randrange(3000)}\n" for _ in range(5000))
    assert by_us(text) == by_csv(text)
