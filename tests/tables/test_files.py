"""Real files, against what their makers say they hold."""

import json
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest

from bayesgui.basics.files import replacing
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import Cancelled, watched
from tests.support import CASES, SHARED, shared
from tests.tables.sheets import read, said

EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))
PUBLIC = sorted(path for path in SHARED.glob("data/formats/*/*") if path.suffix != ".json")


def facts_of(column):
    facts = {"kind": column.kind, "missing": column.blank.sum(), "values": list(column.values)}
    if column.kind == "number":
        facts["mean"] = pytest.approx(np.nanmean(column.numbers), abs=1e-4)
    if column.kind == "date":
        facts["min"], facts["max"] = (str(date(1970, 1, 1) + timedelta(day)) for day in column.levels[[0, -1]])
    return facts


@pytest.mark.parametrize("name", EXPECTED)
def test_awkward_cases(name):
    want = EXPECTED[name]
    if "refused" in want:
        with pytest.raises(Problem, match=want["refused"][0]):
            read(CASES / name)
        return
    table = read(CASES / name)
    assert len(table) == want.get("rows", len(table))
    assert all(word in said(table) for word in want.get("mentions", []))
    for column, facts in want.get("columns", {}).items():
        assert table[column].identifies == (facts.get("role") == "label")
        for key in facts.keys() - {"role"}:
            assert facts_of(table[column])[key] == (facts[key]["any order"] if type(facts[key]) is dict else facts[key])


def test_ids_keep_the_zeros_that_their_format_shows():
    assert read(CASES / "ids-as-numbers.xlsx")["Pupil ID"].texts[0] == "00101"


@pytest.mark.parametrize(
    ("name", "rows", "columns", "heading_row"),
    [
        ("formats/readxl/deaths.xlsx", 10, 6, 5),
        ("formats/readxl/deaths.xls", 10, 6, 5),
        ("formats/readxl/geometry.xlsx", 3, 3, 3),
        ("formats/readxl/biff5-label-records.xls", 14, 4, 3),
        ("formats/readxl/iris-google-doc.xlsx", 150, 5, 1),
        ("formats/readxl/dates-1904.xls", 1, 5, 0),
        ("formats/readxl/blanks.xlsx", 2, 2, 1),
        ("formats/calamine/header-row.xlsx", 1, 4, 9),
        ("formats/calamine/any_sheets.ods", 3, 2, 0),
        ("formats/calamine/date_1904.xlsb", 3, 2, 0),
        ("formats/access/ASampleDatabase.accdb", 65, 13, 1),
        ("education/user-knowledge.xls", 258, 6, 1),
        ("education/dropout.csv", 4424, 37, 1),
        ("government/florida-2016.xls", 3358, 30, 1),
        ("government/england-ks4-2019.csv", 133, 507, 1),
        ("textbook/drug.tab", 12, 4, 1),
    ],
)
def test_public_files(name, rows, columns, heading_row):
    table = read(shared(f"data/{name}"))
    assert (len(table), len(table.columns), table.heading_row) == (rows, columns, heading_row)
    assert len(table.notices) <= 4


@pytest.mark.parametrize("path", PUBLIC, ids=lambda path: path.name)
def test_every_sheet_opens_or_is_refused_for_a_known_reason(path):
    def attempt(**choices):
        try:
            return read(path, **choices).sheets
        except Problem as problem:
            assert any(cause in problem.headline for cause in ("password", "is empty", "no rows"))
            return ()

    for sheet in attempt():
        attempt(sheet=sheet)


@pytest.mark.parametrize(
    "name", ["comma_in_quotes", "empty", "escaped_quotes", "newlines", "quotes_and_newlines", "utf8"]
)
def test_csv_spectrum(name):
    path = shared(f"data/formats/csv-spectrum/{name}.csv")
    want = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    assert {column.name: column.texts.tolist() for column in read(path).columns} == pd.DataFrame(want).to_dict("list")


@pytest.mark.parametrize("name", ["breast-cancer", "credit-g", "labor", "soybean", "vote", "ionosphere"])
def test_clean_files_read_as_pandas_reads_them(name):
    path = shared(f"reference/j48/{name}.csv")
    frame = pd.read_csv(path, keep_default_na=False, na_values=["", "?"])
    for column, (_, series) in zip(read(path).columns, frame.items(), strict=True):
        assert (column.distinct, column.blank.tolist()) == (series.nunique(), series.isna().tolist())


def test_a_cancelled_save_leaves_the_old_file(tmp_path):
    path, written = tmp_path / "t.csv", []
    path.write_bytes(b"old")

    def cancel(_done, _label):
        if written:
            raise Cancelled

    with pytest.raises(Cancelled), watched(cancel), replacing(path) as file:
        written.append(file.write(b"new"))
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [("t.csv", b"old")]
