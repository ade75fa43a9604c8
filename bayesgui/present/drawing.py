"""Drawing a Chart with matplotlib, in one style, from any thread."""

import io
import logging
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from bayesgui.present.blocks import Chart
from bayesgui.present.colours import LIGHT, Look
from bayesgui.present.direction import in_reading_order

# Each letter is taken from the first of these that is installed and has it.
_FONTS = (
    *("Segoe UI", "Helvetica Neue", "Inter", "Noto Sans", "DejaVu Sans"),
    *("Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "Nirmala UI", "Leelawadee UI", "Ebrima", "Segoe UI Symbol"),
    *("PingFang SC", "Hiragino Sans", "Geeza Pro", "Arial Unicode MS"),
    *("Noto Sans CJK JP", "Noto Sans Arabic", "Noto Sans Devanagari", "Noto Sans Bengali", "Noto Sans Thai"),
    *("Noto Sans SC", "WenQuanYi Micro Hei", "Droid Sans Fallback"),
)
_PIXELS_PER_INCH = 96
_GAP_UNDER_TITLE = 6
_one_at_a_time = threading.RLock()  # matplotlib's style is global.


@contextmanager
def drawn(chart: Chart, look: Look, width: float, height: float, scale: float = 1.0) -> Iterator[Figure]:
    """The chart as a figure of so many pixels, to be saved or rendered inside the block."""
    with _one_at_a_time, matplotlib.rc_context(_style(look)), warnings.catch_warnings():
        # A letter that no font has, or labels too long for a small window, spoil a chart but must not stop it.
        warnings.filterwarnings("ignore", "Glyph .* missing|constrained_layout not applied")
        inches = (width / _PIXELS_PER_INCH, height / _PIXELS_PER_INCH)
        figure = Figure(figsize=inches, dpi=_PIXELS_PER_INCH * scale, layout="constrained")
        FigureCanvasAgg(figure)
        chart.draw(figure, look)
        yield figure


def chart_bytes(chart: Chart, form: str, width: float = 760, height: float | None = None) -> bytes:
    """As `png` or `svg`, on white, for a page that gives its title."""
    content = io.BytesIO()
    with drawn(chart, LIGHT, width, height or chart.height, scale=2) as figure:
        figure.savefig(content, format=form)
    return content.getvalue()


def titled_chart_bytes(chart: Chart, form: str, width: float, height: float) -> bytes:
    """For a picture that stands alone. The title goes above the figure, so that it takes none of the chart's room."""
    content = io.BytesIO()
    title = in_reading_order(chart.title_alone or chart.title)
    with drawn(chart, LIGHT, width, height, scale=2) as figure:
        figure.text(0.01, 1 + _GAP_UNDER_TITLE / height, title, va="bottom", size=12, weight="semibold")
        figure.savefig(content, format=form, bbox_inches="tight", pad_inches=0.15)
    return content.getvalue()


def warm_up() -> None:
    """Find the fonts, which the first chart would otherwise wait for."""
    with drawn(Chart("", lambda _figure, _look: None), LIGHT, 100, 100) as figure:
        figure.suptitle("Rows")
        figure.canvas.draw()


@cache
def fonts() -> tuple[str, ...]:
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    installed = set(font_manager.get_font_names())
    return tuple(font for font in _FONTS if font in installed)


@cache
def _style(look: Look) -> Any:
    return {
        "font.family": list(fonts()),
        "font.size": 9,
        "text.parse_math": False,
        "text.color": look.ink,
        "figure.facecolor": look.paper,
        "savefig.facecolor": look.paper,
        "axes.facecolor": look.paper,
        "axes.edgecolor": look.line,
        "axes.labelcolor": look.muted,
        "axes.titlesize": 10,
        "axes.titlelocation": "left",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "axes.formatter.useoffset": False,
        "axes.prop_cycle": f"cycler(color=[{look.accent!r}])",
        "grid.color": look.line,
        "grid.linewidth": 0.6,
        "xtick.color": look.line,
        "ytick.color": look.line,
        "xtick.labelcolor": look.muted,
        "ytick.labelcolor": look.muted,
        "legend.frameon": False,
        "svg.hashsalt": "bayesgui",
    }
