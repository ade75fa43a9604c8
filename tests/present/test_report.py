import shutil
import subprocess
import sys

import numpy as np
import pytest
from lxml import html
from openpyxl import load_workbook

from bayesgui.prepare.choices import ColumnChoices
from bayesgui.prepare.steps.definitions import Formula
from bayesgui.present.blocks import Cell, Code, Grid, Paragraph
from bayesgui.present.compare.curves import chances_chart
from bayesgui.present.compare.verdict import Verdict
from bayesgui.present.direction import in_reading_order
from bayesgui.present.drawing import titled_chart_bytes
from bayesgui.present.report import Paper, Report, report_of, save_report, usual_paper
from bayesgui.present.report.document import Section
from bayesgui.present.report.layout import MARGIN, pages_of
from bayesgui.present.report.marks import Text
from bayesgui.present.report.web_page import as_html
from bayesgui.present.terminal import as_text
from tests.comparisons import compared, pupils, saved

HOSTILE = ("=1+1", "<script>a & b</script>", "$10%-$20% 王")


def named_pupils():
    frame = pupils(200)
    frame.insert(1, "Name", [f"Okafor {chr(65 + row % 26)}{chr(97 + row // 26)}" for row in range(200)])
    frame.insert(2, "Club", np.resize(HOSTILE, 200))
    return frame


def words_of(report):
    parts = [grid for section in report.sections for part in section.parts for grid in getattr(part, "grids", [part])]
    return f"{report.title} {report.subtitle} {report.verdict} {as_text(parts)}"


@pytest.fixture(scope="module")
def comparison(tmp_path_factory):
    """The reader's notices about this sheet quote pupils."""
    frame = named_pupils().astype({"Mark": object})
    frame.loc[7, "Mark"] = "ask Okafor"
    path = saved(frame, tmp_path_factory.mktemp("private-folder") / "year.csv")
    step = Formula(name="New", text='IF([Name] = "Okafor Aa", 1, 0)')
    columns = ColumnChoices(outcomes=("Outcome",))
    return compared(path, ["nb:textbook", "c45:textbook"], steps=(step,), columns=columns)


def test_the_web_page_stands_alone_and_keeps_text_as_text(comparison, tmp_path):
    save_report(report_of(comparison, in_full=True), tmp_path / "r.html")
    page = html.fromstring((tmp_path / "r.html").read_bytes())
    assert not page.xpath("//script | //link | //a")
    assert page.xpath("//img")
    assert all(source.startswith("data:image/png") for source in page.xpath("//@src"))
    assert set(HOSTILE) <= set(page.xpath("//td/text()"))
    assert {"The data", "Decisions", "Right and wrong", "Naive Bayes", "Decision tree"} <= set(
        page.xpath("//h2/text()")
    )


def test_the_workbook_has_real_numbers_and_no_formulas(comparison, tmp_path):
    save_report(report_of(comparison, in_full=True), tmp_path / "r.xlsx")
    book = load_workbook(tmp_path / "r.xlsx")
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.value is not None]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert "=1+1" in [cell.value for cell in cells]
    assert all(-1 <= cell.value <= 1 for cell in cells if "%" in cell.number_format)
    _, right, *_ = next(row for row in book["How the models did"].iter_rows() if row[0].value == "Naive Bayes")
    assert (right.value, right.number_format) == (comparison.results[0].scored.accuracy, "0%")


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
def test_the_pdf_can_be_read_back(comparison, tmp_path):
    report = report_of(comparison)
    save_report(report, tmp_path / "r.pdf")
    read = subprocess.run(["pdftotext", tmp_path / "r.pdf", "-"], capture_output=True, encoding="utf-8", check=True)
    text, pages = "".join(read.stdout.split()), read.stdout.count("\f")
    assert "".join(report.verdict.headline.split()) in text
    assert f"Page{pages}of{pages}" in text
    assert not read.stderr


@pytest.mark.parametrize("group_by", ["", "Name", "Pupil ID"])
def test_it_names_no_pupil_and_no_folder(comparison, group_by):
    assert "Okafor" in " ".join(notice.text for notice in comparison.study.notices)
    words = words_of(report_of(comparison, group_by=group_by, in_full=True))
    assert not [secret for secret in ("Okafor", "00000017", "private-folder") if secret in words]
    assert "Step 1: Calculate New." in words


def test_a_model_that_reads_names_keeps_its_workings_out(tmp_path):
    columns = ColumnChoices().changed(["Name"], role="attribute")
    comparison = compared(saved(named_pupils(), tmp_path / "t.csv"), ["nb:textbook", "c45:textbook"], columns=columns)
    words = words_of(report_of(comparison, in_full=True))
    assert "Okafor" not in words
    assert "Name might name pupils" in words


def test_a_group_that_is_failed_is_named_while_its_small_count_is_hidden(tmp_path):
    frame = pupils(900)
    unseen = frame.index[(frame.Mark > 58) & (frame.Attendance > 86)][:20]
    frame.loc[unseen, ["Gender", "Outcome"]] = "X", "Fail"
    report = report_of(compared(saved(frame, tmp_path / "t.csv")))
    finding, grid, *_ = next(section.parts for section in report.sections if section.title == "Errors by group")
    assert "catches clearly fewer of the pupils with Outcome = Fail where Gender is X." in finding.text
    assert [row[4] == "hidden" for row in grid.texts()[1:]] in ([True, False, True], [False, True, True])
    assert all(int(row[at]) >= 5 for row in grid.texts()[1:] for at in (1, 2, 5) if row[at])


@pytest.mark.parametrize("paper", Paper)
def test_nothing_is_lost_or_runs_off_the_page(paper):
    width, height = paper.value
    wide = Grid("Wide", [f"Heading {at}" for at in range(30)], [[Cell.count(1000 + at) for at in range(30)]])
    long = Grid("Long", ["Repeated", "Words"], [[f"row{at}", "many words " * 30] for at in range(70)])
    parts = (Paragraph("x" * 500), Code("|   " * 60), wide, long)
    pages = pages_of(Report("A title " * 20, "", Verdict("Fine.", False, ()), (Section("Parts", parts),)), paper)
    texts = [[mark for mark in page.marks if isinstance(mark, Text)] for page in pages]
    for mark in (mark for page in texts for mark in page):
        assert MARGIN <= mark.x <= width - MARGIN - mark.style.width(mark.text) + 0.01
        assert MARGIN <= mark.y <= height - 30
    words = [{mark.text for mark in page} for page in texts]
    assert {"1,000", "1,029", "row0", "row59", "The report's workbook has the other 10 lines."} <= set().union(*words)
    assert len(pages) > 2
    assert all("Repeated" in page for page in words if any(word.startswith("row") for word in page))


def test_what_matters_most_gives_the_sheets_own_averages_and_counts(tmp_path):
    frame = pupils(400).assign(Homework=lambda frame: np.where(frame.Attendance < 83, "Rarely", "Often"))
    report = report_of(compared(saved(frame, tmp_path / "t.csv")))
    words = as_text(next(section.parts for section in report.sections if section.title == "What matters most"))
    marks, rarely = frame.groupby("Outcome").Mark.mean(), frame.Outcome[frame.Homework == "Rarely"]
    words = " ".join(words.split())
    assert f"Mark averages {marks.Fail:.3g} in pupils with Outcome = Fail, and {marks.Pass:.3g} in the others." in words
    assert f"Of the {len(rarely)} pupils with Homework = Rarely, {(rarely == 'Fail').mean():.0%} had Outcome" in words


def test_each_sheet_of_the_workbook_prints_one_page_wide_and_speaks_of_no_missing_chart(comparison, tmp_path):
    save_report(report_of(comparison, in_full=True), tmp_path / "r.xlsx")
    book = load_workbook(tmp_path / "r.xlsx")
    assert all(sheet.sheet_properties.pageSetUpPr.fitToPage for sheet in book)
    assert not [row for sheet in book for row in sheet.values if "dashed line" in str(row)]


def test_an_arabic_word_keeps_its_place_among_the_counts():
    sentence = "12 had ممتاز جدا, 10 had Pass"
    report = Report("Title", "", Verdict(sentence, False, ()), ())
    assert "\u200e12 had ممتاز جدا\u200e, 10 had Pass" in as_html(report).decode()
    assert in_reading_order("الصف 7") == "الصف 7"


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("outcome", ["Outcome", "Mark", "Grade"])
def test_the_usual_report_is_two_pages_however_wide_the_table(tmp_path, outcome, paper):
    frame = pupils(400)
    random = np.random.default_rng(0)
    for week in range(30):
        frame[f"A rather long heading for the test of week {week}"] = (frame.Mark + random.normal(0, 15, 400)).round()
    frame["Class"] = np.resize([f"Class {letter}" for letter in "ABCDEFGHIJ"], 400)
    frame["Grade"] = (frame.Attendance.rank(pct=True) * 8 + random.random(400)).astype(int) + 1
    comparison = compared(saved(frame, tmp_path / "t.csv"), ["nb", "c45"], columns=ColumnChoices(outcomes=(outcome,)))
    assert len(pages_of(report_of(comparison, group_by="Class"), paper)) == 2
    assert len(pages_of(report_of(comparison, in_full=True), paper)) > 3


@pytest.mark.skipif(sys.platform == "win32", reason="Windows is asked for its locale")
@pytest.mark.parametrize(
    ("settings", "paper"),
    [
        ({"LANG": "en_US.UTF-8"}, Paper.Letter),
        ({"LANG": "fr_CA"}, Paper.Letter),
        ({"LANG": "en_GB.UTF-8"}, Paper.A4),
        ({"LANG": "en_US.UTF-8", "LC_PAPER": "de_DE.UTF-8"}, Paper.A4),
        ({"LANG": "C.UTF-8"}, Paper.A4),
    ],
)
def test_the_usual_paper_follows_the_country(monkeypatch, settings, paper):
    for name in ("LC_ALL", "LC_PAPER", "LANG"):
        monkeypatch.setenv(name, settings.get(name, ""))
    assert usual_paper() is paper


def test_a_saved_chart_says_what_it_shows(comparison):
    picture = titled_chart_bytes(chances_chart(comparison, comparison.results[0]), "svg", 560, 300)
    assert b"Naive Bayes: can its chances be believed?" in picture
