"""The app's icon in the forms that Windows and macOS want, drawn from the one SVG."""

from pathlib import Path

from facts import ICON
from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

_SIZES = {".ico": (256, 64, 48, 40, 32, 24, 20, 16), ".icns": (1024, 512, 256, 128, 64, 32)}
_WELCOME_PANEL = (328, 628)  # Twice the installer's own, so that it stays sharp on a fine screen.


def write_icon(path: Path) -> Path:
    largest, *others = map(_drawn, _SIZES[path.suffix])
    largest.save(path, append_images=others, sizes=[(size, size) for size in _SIZES[path.suffix]])
    return path


def write_welcome_panel(path: Path) -> None:
    panel, icon = Image.new("RGB", _WELCOME_PANEL, "#eef1fb"), _drawn(192)
    panel.paste(icon, ((panel.width - icon.width) // 2, 72), icon)
    panel.save(path)


def _drawn(size: int) -> Image.Image:
    image = QImage(size, size, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    return Image.frombytes("RGBA", (size, size), bytes(image.constBits()))
