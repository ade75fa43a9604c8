"""The guide, read offline. Its chapters are those that the help folder's contents page links to."""

import re

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextBlockFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from bayesgui.gui.theme import RESOURCES
from bayesgui.gui.widgets.controls import named
from bayesgui.gui.widgets.layout import WIDE, row

HELP = RESOURCES / "help"
_PICTURE_WIDTH = 720


def chapters() -> dict[str, str]:
    """Each file's name and title, in order."""
    contents = (HELP / "README.md").read_text(encoding="utf-8")
    return {file: title for title, file in re.findall(r"\[(.+?)\]\(([\w-]+\.md)\)", contents)}


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Screenshots are scaled to the page, and stay sharp on dense screens."""
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        image = QImage(str(HELP / QUrl(name).path()))
        density = self.devicePixelRatio()
        width = min(image.width(), round(_PICTURE_WIDTH * density))
        image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(max(1.0, width / _PICTURE_WIDTH))
        return image


class Guide(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Guide")
        self._files = list(chapters())
        self._contents = named(QListWidget(), "Chapters")
        self._page = named(_Page(), "Chapter")
        self._contents.addItems(list(chapters().values()))
        self._contents.setObjectName("chapters")
        self._contents.setWordWrap(True)
        self._contents.setSpacing(3)
        self._contents.setFixedWidth(250)
        self._contents.currentRowChanged.connect(self._show_chapter)
        self._page.setOpenLinks(False)
        self._page.anchorClicked.connect(self._follow)
        self.setLayout(row(self._contents, (self._page, 1), gap=10, margin=WIDE))
        self.resize(1090, min(680, parent.height()))
        self._contents.setCurrentRow(0)

    def _follow(self, link: QUrl) -> None:
        if link.path() in self._files:
            self._contents.setCurrentRow(self._files.index(link.path()))

    def _show_chapter(self, index: int) -> None:
        self._page.setMarkdown((HELP / self._files[index]).read_text(encoding="utf-8"))
        _space_out(self._page.document())


def _space_out(document: QTextDocument) -> None:
    """Qt sets Markdown tightly, and ignores style sheets for it."""
    document.setDocumentMargin(24)
    block = document.begin()
    while block.isValid():
        cursor = QTextCursor(block)
        spacing = QTextBlockFormat()
        is_tight = cursor.currentTable() is not None or block.blockFormat().nonBreakableLines()
        spacing.setTopMargin(16 if block.blockFormat().headingLevel() > 1 else 0 if is_tight else 3)
        spacing.setBottomMargin(0 if is_tight else 7)
        cursor.mergeBlockFormat(spacing)
        block = block.next()
    for table in document.rootFrame().childFrames():
        shape = table.frameFormat()
        shape.setTopMargin(12)
        shape.setBottomMargin(8)
        table.setFrameFormat(shape)
