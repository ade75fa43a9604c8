"""Light and dark: the palette, the style sheet and the icons."""

from dataclasses import asdict
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from bayesgui.present.colours import DARK, LIGHT, Look, blend

RESOURCES = Path(str(files("bayesgui.resources")))


def look() -> Look:
    """The colours in use. Widgets that paint themselves ask at each painting, and so follow a change."""
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def system_look() -> Look:
    return DARK if QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT


def wear(new: Look) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    colours = asdict(new) | {
        "faint": _faint(new),
        "thumb": blend(new.paper, new.muted, 0.4),
        "hairline": blend(new.paper, new.line, 0.5),
        "selection": blend(new.paper, new.accent, 0.2),
        "accent_hover": blend(new.accent, new.ink, 0.18),
    }
    sheet = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
    icons = (RESOURCES / "icons").as_posix()
    app.setPalette(_palette(colours))
    app.setStyleSheet(sheet.substitute(colours, icons=icons, shade="dark" if new == DARK else "light"))


def icon(name: str, colour: str = "ink") -> QIcon:
    """An icon from the resources, in one of the Look's colours."""
    return QIcon(_TintedIcon(name, colour))


def _faint(colours: Look) -> str:
    return blend(colours.paper, colours.muted, 0.62)


def _palette(colours: dict[str, str]) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours["paper"]), QColor(colours["ground"]))
    texts = (role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText)
    for name, roles in {
        "ink": texts,
        "paper": (role.Base, role.ToolTipBase),
        "ground": (role.AlternateBase,),
        "selection": (role.Highlight,),
        "accent": (role.Link, role.LinkVisited, role.Accent),
        "faint": (role.PlaceholderText,),
    }.items():
        for each_role in roles:
            palette.setColor(each_role, QColor(colours[name]))
    for each_role in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each_role, QColor(colours["faint"]))
    return palette


@cache
def _svg(name: str, colour: str) -> bytes:
    return (RESOURCES / "icons" / f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())


class _TintedIcon(QIconEngine):
    """Drawn afresh each time, so that it is sharp at any scale and follows light and dark."""

    def __init__(self, name: str, colour: str) -> None:
        super().__init__()
        self._name, self._colour = name, colour

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        colour = _faint(look()) if mode == QIcon.Mode.Disabled else getattr(look(), self._colour)
        square = QRect(rect.topLeft(), QSize(rect.height(), rect.height()))
        QSvgRenderer(_svg(self._name, colour)).render(painter, square)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, QRect(QPoint(), size), mode, state)
        return pixmap

    def clone(self) -> QIconEngine:
        return _TintedIcon(self._name, self._colour)
