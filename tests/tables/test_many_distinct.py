"""Columns of thousands of distinct decimals are stored compactly, and must read like any other."""

import numpy as np
import pandas as pd

from bayesgui.cli.main import run
from bayesgui.tables.cells.numbers import number_of, numbers_of
from bayesgui.tables.read import read_table
from bayesgui.tables.source import Source


def test_they_keep_their_numbers_and_their_texts(tmp_path):
    rng = np.random.default_rng(0)
    marks = [f"{mark:.3f}" for mark in rng.uniform(0, 40, 9000)]
    marks[8000:8003] = ["abs", "", "7.500"]
    frame = pd.DataFrame({"Name": [f"Zoë {row}" for row in range(9000)], "Mark": marks})
    frame.to_csv(tmp_path / "t.csv", index=False)
    mark = read_table(Source(str(tmp_path / "t.csv")))["Mark"]
    np.testing.assert_array_equal(mark.numbers, pd.to_numeric(frame.Mark, errors="coerce"))
    assert sorted(mark.cell_texts) == sorted(set(marks))
    assert run(["prepare", str(tmp_path / "t.csv"), "-o", str(tmp_path / "out.csv")]) == 0
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "out.csv", dtype=str, keep_default_na=False), frame)


def test_a_block_of_numbers_reads_as_each_would_alone():
    for odd in ["2023_24", "inf", "nan", "1e999", "1.234", "1,5", "٣", "£4", ""]:
        texts = ["1", "-2", odd]
        for decimal_comma in (False, True):
            alone = [number_of(text, decimal_comma) for text in texts]
            np.testing.assert_array_equal(numbers_of(texts, decimal_comma), alone)
