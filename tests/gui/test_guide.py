import re
from pathlib import Path

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QListWidget, QTextBrowser

from bayesgui.gui.shell.guide import HELP, Guide, chapters
from tests.gui.screenshots import first_analysis

PROJECT = Path(__file__).resolve().parents[2]
PAGES = [*PROJECT.glob("*.md"), *(PROJECT / "docs").rglob("*.md"), *(PROJECT / "resources" / "help").glob("*.md")]


def test_every_chapter_opens_from_the_help_menu(app):
    app.menu("Guide")
    guide = app.window.findChild(Guide)
    contents, page = app.find("Chapters", QListWidget, guide), app.find("Chapter", QTextBrowser, guide)
    assert {*chapters(), "README.md"} == {file.name for file in HELP.glob("*.md")}
    for at, title in enumerate(chapters().values()):
        app.click_cell(contents, at, 0)
        assert page.toPlainText().splitlines()[0] == title
    page.anchorClicked.emit(QUrl("privacy.md"))
    assert contents.currentItem().text() == "Privacy and fair use"


def test_the_first_chapter_can_be_followed(app):
    assert set(first_analysis(app)) == {picture.stem for picture in (HELP / "pictures").iterdir()}
    assert "are forecast to have" in app.words()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(PROJECT)))
def test_links_and_pictures_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
