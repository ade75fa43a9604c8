"""The one set of colours. It imports nothing heavy, because the window needs it before anything else has loaded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count


@dataclass(frozen=True)
class Look:
    paper: str
    """Cards, tables and charts."""
    ground: str
    """The window behind them."""
    ink: str
    muted: str
    line: str
    accent: str
    on_accent: str
    wash: str
    """A pale accent, for selections and notices."""
    caution: str
    caution_wash: str


LIGHT = Look(
    "#ffffff", "#f4f5f8", "#1c2330", "#5b6577", "#dadee6", "#3557c8", "#ffffff", "#e8edfc", "#855500", "#fdf3dc"
)
DARK = Look(
    "#22262f", "#181b22", "#e7eaf0", "#9ea7b8", "#3a404d", "#8aa4ff", "#10162b", "#2c3552", "#f0c060", "#3b321c"
)

# After Okabe and Ito, and Tol: told apart with any common colour blindness, on light paper and on dark.
_WARM = ("#d9600f", "#e6a117", "#b23a48", "#c98a6a")
_COOL = (
    *("#2b7bba", "#1f9e83", "#8a7cc9", "#63b7e6", "#7a8794", "#4f5fa8"),
    *("#7fbfa9", "#3d7680", "#b0b9dd", "#5c8a4a", "#7d4f9e", "#a5dde6"),
)
UNLIKELY_COLOUR, LIKELY_COLOUR = _WARM[0], _COOL[0]
"""For the chance of reaching a target."""
NEUTRAL = "#8b95a5"
# From worst to best, passing from warm to cool so that the order shows without telling red from green.
_RAMP = ("#b23a48", "#d9600f", "#e6a117", "#7fbfa9", "#63b7e6", "#2b7bba", "#4f5fa8")


def class_colours(is_caught: Sequence[bool]) -> tuple[str, ...]:
    """A colour for each class. Only the results to catch are warm."""
    warm, cool = _shades(_WARM), _shades(_COOL)
    return tuple(next(warm if caught else cool) for caught in is_caught)


@cache
def ordered_colours(count: int) -> tuple[str, ...]:
    """For two or more results in order, from the worst to the best."""
    steps = len(_RAMP) - 1
    # A few results keep clear of the ends, so that they match the colours of two.
    margin = 1.0 if count < steps else 0.0
    places = (margin + (steps - 2 * margin) * at / (count - 1) for at in range(count))
    return tuple(_on_ramp(place) for place in places)


def _on_ramp(place: float) -> str:
    below = min(int(place), len(_RAMP) - 2)
    return blend(_RAMP[below], _RAMP[below + 1], place - below)


def _shades(colours: Sequence[str]) -> Iterator[str]:
    """The colours, then ever darker and paler rounds of them."""
    yield from colours
    for depth in count(1):
        for tint in ("#000000", "#ffffff"):
            yield from (blend(colour, tint, depth / (depth + 2)) for colour in colours)


def blend(paper: str, colour: str, amount: float) -> str:
    """`colour` laid over `paper`, from 0 (none) to 1 (solid)."""
    channels = ((int(paper[at : at + 2], 16), int(colour[at : at + 2], 16)) for at in (1, 3, 5))
    return "#" + "".join(f"{round(under + (over - under) * amount):02x}" for under, over in channels)
