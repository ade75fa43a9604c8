import io
import subprocess
import sys
import tempfile
from dataclasses import replace
from datetime import datetime
from zipfile import ZipFile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook
from python_calamine import CalamineWorkbook

from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import Cancelled, watched
from bayesgui.tables.build import category_column, chance_column, number_column, table_of
from bayesgui.tables.kinds import typed_column
from bayesgui.tables.writing.sheet_to_write import SheetToWrite
from bayesgui.tables.writing.write import csv_blocks, inert, write_table, write_workbook
from tests.support import CASES
from tests.tables.office import recalculated
from tests.tables.sheets import meaning, read

TABLE = table_of(
    "year/11.csv",
    [
        typed_column("Pupil ID", ["00101", "10102"]),
        typed_column("=Name", ["=1+1", "O'Brien, <Kai>"]),
        typed_column("Here", ["91.3%", "abs"]),
        typed_column("Born", ["14/03/2010", ""]),
        number_column("Change", np.array([-5, 1.5])),
        chance_column("Chance", np.array([0.25, 1 / 3])),
    ],
)
ROWS_IN_SEVERAL_STEPS = {"t.csv": 200_000, "t.xlsx": 12_000}


def test_a_workbook_has_real_numbers_and_formats(tmp_path):
    write_table(TABLE, tmp_path / "t.xlsx", [replace(TABLE, name="About"), replace(TABLE, name="about")])
    book = load_workbook(tmp_path / "t.xlsx")
    sheet = book.worksheets[0]
    assert book.sheetnames == ["11", "About", "about (2)"]
    assert [cell.value for cell in sheet[2]] == ["00101", "=1+1", pytest.approx(0.913), datetime(2010, 3, 14), -5, 0.25]
    assert [cell.value for cell in sheet[3]][:4] == ["10102", "O'Brien, <Kai>", "abs", None]
    assert [cell.number_format for cell in sheet[2]] == ["@", "@", "0.0%", "yyyy-mm-dd", "General", "0.0%"]
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:F3")
    assert b'<dimension ref="A1:F3"' in ZipFile(io.BytesIO((tmp_path / "t.xlsx").read_bytes())).read(
        "xl/worksheets/sheet1.xml"
    )
    assert not any(cell.data_type == "f" for row in sheet for cell in row)


def test_csv(tmp_path):
    write_table(TABLE, tmp_path / "t.CSV")
    assert (tmp_path / "t.CSV").read_bytes().decode() == "\ufeff" + "".join(csv_blocks(TABLE))
    assert "".join(csv_blocks(TABLE)).splitlines() == [
        "Pupil ID,'=Name,Here,Born,Change,Chance",
        "00101,'=1+1,91.3%,14/03/2010,-5,0.250000",
        '10102,"O\'Brien, <Kai>",abs,,1.5,0.333333',
    ]


def test_only_what_could_run_is_guarded():
    assert all(inert(text) == f"'{text}" for text in ["=1+1", "+A1", "-1+2", "@SUM(A1)", " =1", "\t=1", "＝1"])
    assert all(inert(text) == text for text in ["-5", "-5.5%", "-£3", "+3", "-", "--", "", "a=b"])


@pytest.mark.parametrize("suffix", [".xlsx", ".csv"])
@pytest.mark.parametrize("name", ["year11.xlsx", "school-values.csv", "semicolons-windows.csv", "ids-as-numbers.xlsx"])
def test_an_export_reads_back_the_same(tmp_path, name, suffix):
    table = read(CASES / name)
    write_table(table, tmp_path / f"t{suffix}")
    assert meaning(read(tmp_path / f"t{suffix}")) == meaning(table)


@given(
    st.lists(st.text("=a<&>\"' \n\té_x0D", min_size=1).map("x{}x".format) | st.just("_x000D_"), min_size=1, unique=True)
)
def test_any_text_survives_a_workbook(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "texts.xlsx"
    write_workbook([table_of("t", [category_column("x", np.arange(len(texts)), texts)])], path)
    with CalamineWorkbook.from_path(path) as book:
        assert [text for [text] in book.get_sheet_by_index(0, load_merged_cells=False).to_python()[1:]] == texts


def test_refusals(tmp_path):
    with pytest.raises(Problem, match=r"\.xlsx or \.csv"):
        write_table(TABLE, tmp_path / "t.pdf")
    with pytest.raises(Problem, match=r"1,048,575 rows.*CSV"):
        write_table(table_of("t", [number_column("x", np.zeros(1_048_576))]), tmp_path / "t.xlsx")
    with pytest.raises(Problem, match="does not exist"):
        write_table(TABLE, tmp_path / "nowhere" / "t.csv")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx"])
def test_a_cancelled_save_leaves_the_old_file_whole_and_no_rows_elsewhere(tmp_path, monkeypatch, name):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    def cancel(done, _label):
        if done > 0.4:
            raise Cancelled

    (tmp_path / name).write_bytes(b"old")
    with pytest.raises(Cancelled), watched(cancel):
        write_table(table_of("t", [number_column("x", np.zeros(ROWS_IN_SEVERAL_STEPS[name]))]), tmp_path / name)
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [(name, b"old")]


KILLED_HALF_WAY = """
import os, pathlib, sys, numpy
from bayesgui.basics.progress import watched
from bayesgui.tables import build
from bayesgui.tables.writing import write
rows = int(sys.argv[2])
with watched(lambda done, _label: done > 0.4 and os._exit(9)):
    write.write_table(build.table_of("t", [build.number_column("x", numpy.zeros(rows))]), pathlib.Path(sys.argv[1]))
"""


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx"])
def test_a_killed_save_leaves_the_old_file_whole(tmp_path, tmp_path_factory, monkeypatch, name):
    monkeypatch.setenv("TMPDIR", str(tmp_path_factory.mktemp("temporary")))
    (tmp_path / name).write_bytes(b"old")
    rows = str(ROWS_IN_SEVERAL_STEPS[name])
    assert subprocess.run([sys.executable, "-c", KILLED_HALF_WAY, tmp_path / name, rows]).returncode == 9
    assert (tmp_path / name).read_bytes() == b"old"
    assert len(list(tmp_path.glob(".*.part"))) == 1
    write_table(TABLE, tmp_path / "another.csv")
    assert sys.platform == "win32" or not list(tmp_path.glob(".*.part"))


UNDER_A_QUOTA = """
import pathlib, resource, sys, tempfile, numpy, openpyxl
from bayesgui.basics.problem import Problem
from bayesgui.tables import build
from bayesgui.tables.writing import write
path = pathlib.Path(sys.argv[1])
tempfile.tempdir = str(path.parent)
for room in range(0, 16_000, 400):
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, 1 << 30))
    try:
        write.write_table(build.table_of("t", [build.number_column("x", numpy.arange(200.0))]), path)
        print(openpyxl.load_workbook(path).active["A201"].value)
    except Problem as problem:
        print(problem)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_workbook_on_a_filling_disk_is_whole_or_gets_a_message(tmp_path):
    done = subprocess.run([sys.executable, "-Bc", UNDER_A_QUOTA, tmp_path / "t.xlsx"], capture_output=True, text=True)
    assert done.stderr == ""
    full = "t.xlsx could not be saved. The disk is full. Make room, or save somewhere else."
    assert set(done.stdout.splitlines()) == {full, "199"}
    assert [path.name for path in tmp_path.iterdir()] == ["t.xlsx"]


def test_formulas_are_calculated_from_a_second_sheet_and_typed_text_is_not(tmp_path):
    weights = table_of("Weights", [number_column("Weight", np.array([2.0]))])
    live = SheetToWrite(TABLE, {"Chance": lambda row: f"=E{row}*Weights!$A$2/100"})
    write_workbook([live, weights], tmp_path / "t.xlsx")
    assert read(tmp_path / "t.xlsx")["Chance"].numbers[0] == 25
    calculated = read(*recalculated([tmp_path / "t.xlsx"], tmp_path / "calculated"))
    assert calculated["Chance"].numbers.tolist() == [-10, 3]
    assert calculated["=Name"].texts[0] == "=1+1"


def test_a_paragraph_gets_a_row_tall_enough(tmp_path):
    write_table(table_of("About", [typed_column("Detail", ["Short", "word " * 40])]), tmp_path / "t.xlsx")
    sheet = load_workbook(tmp_path / "t.xlsx").active
    assert [sheet.row_dimensions[row].height for row in (2, 3)] == [None, 45]
