"""Delimited text is split the same whatever the size of its blocks, and an open quotation is refused."""

import csv
import io
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from bayesgui.basics.problem import Problem
from bayesgui.tables.formats import splitting

PIECES = st.sampled_from([",", ",", '"', '"', '""', "\n", "\n", " ", "a", "é", "\t"])


def by_csv(text):
    rows = list(csv.reader(io.StringIO(text), skipinitialspace=True))
    return [[cell.strip() for cell in row] + [""] * (max(map(len, rows)) - len(row)) for row in rows]


def by_us(text):
    grid = splitting.split("t.csv", text, ",")
    assert all(len(set(cells.texts)) == len(cells.texts) for cells in grid.columns)
    return [grid.row(row) for row in range(len(grid))]


@settings(max_examples=200)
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
