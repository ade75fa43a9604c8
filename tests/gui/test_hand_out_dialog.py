import re

import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QListWidget

from bayesgui.gui.printing.preview import PageImage, PagePreview
from tests.gui.test_predict import predict, saved  # noqa: F401
from tests.predicting import next_term


@pytest.fixture
def listed(saved, tmp_path):  # noqa: F811
    frame = next_term().assign(Form=["11A", "11B", "11C"] * 20, SEN=["K", "N"] * 30)
    frame.loc[4, "Name"] = "Chloë O'Dowd"
    predict(saved, tmp_path / "new.csv", frame)
    return saved


def previewed(app):
    preview = app.find("Preview", PagePreview)
    assert not preview.findChildren(PageImage)[-1].image.isNull()
    return preview.report


def headings(report):
    return report.sections[0].parts[0].headings


def tick(app, name, words):
    (item,) = app.find(name, QListWidget).findItems(words, Qt.MatchFlag.MatchExactly)
    item.setCheckState(Qt.CheckState.Checked)
    app.settle()


def test_each_tutors_sheet_is_previewed_and_saved(listed, tmp_path):
    listed.click("Hand out…")
    assert previewed(listed).title == "Form: 11A"
    assert "SEN" not in headings(previewed(listed))
    listed.click("Next")
    tick(listed, "Columns to show", "SEN (protected)")
    assert previewed(listed).title == "Form: 11B"
    assert "SEN" in headings(previewed(listed))
    listed.choose("Paper", "Letter")
    listed.will_choose(tmp_path / "t.pdf")
    listed.click("Save…")
    assert sorted(path.name for path in tmp_path.glob("*.pdf")) == ["t - 11A.pdf", "t - 11B.pdf", "t - 11C.pdf"]
    assert b"/MediaBox [ 0 0 792 612 ]" in (tmp_path / "t - 11C.pdf").read_bytes()


def test_a_column_ticked_for_tutors_does_not_reach_a_parent(listed):
    listed.click("Hand out…")
    tick(listed, "Columns to show", "SEN (protected)")
    listed.click("A page about each pupil, for parents")
    listed.choose("For", "Chloë O'Dowd")
    assert previewed(listed).title == "Chloë O'Dowd"
    assert "SEN" not in listed.find("Columns to show", QListWidget).ticked
    listed.click("One page for governors")
    assert "By Form" in [section.title for section in previewed(listed).sections]


@pytest.mark.qt_log_ignore("non-native printers", extend=True)  # Windows sees through the made-up printer.
def test_pupils_pages_are_printed_on_one_side(listed, tmp_path, monkeypatch):
    sides = []

    def print_to_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        sides.append(dialog.printer().duplex())
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", print_to_file)
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["A printer"])
    listed.type("Size of the support list", "2")
    listed.click("Hand out…")
    listed.click("A page about each pupil, for parents")
    listed.choose("For", "Those on the support list")
    listed.click("Print…")
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "printed.pdf").read_bytes())) == 2
    assert sides == [QPrinter.DuplexMode.DuplexNone]


def test_nothing_is_saved_once_the_spreadsheet_has_changed(listed, tmp_path):
    listed.click("Hand out…")
    next_term().head(30).to_csv(tmp_path / "new.csv", index=False)
    listed.will_choose(tmp_path / "t.pdf")
    listed.click("Save…")
    assert "has just changed" in listed.message()
    assert not list(tmp_path.glob("*.pdf"))


def test_split_files_have_a_protected_column_only_once_it_is_ticked(listed, tmp_path):
    def split(dialog, ticked=()):
        listed.choose("One file for each", "Form", dialog)
        for name in ticked:
            tick(listed, "Protected columns to keep", f"{name} (protected)")
        listed.click("Export…", dialog, wait=False)

    for name, ticked in {"without": (), "with": ("SEN",)}.items():
        listed.will_answer(lambda dialog, ticked=ticked: split(dialog, ticked))
        listed.will_choose(tmp_path / f"{name}.csv")
        listed.click("Split or rename…")
        assert ("SEN" in pd.read_csv(tmp_path / f"{name} - 11A.csv")) == bool(ticked)
