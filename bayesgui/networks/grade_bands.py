"""A long scale of grades in thirds, as numbers are. With a value for each, few links would pay their way."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats, Ints, look_up
from bayesgui.prepare.bands import Bands
from bayesgui.prepare.examples import Attribute
from bayesgui.stats.cuts import share_boundaries
from bayesgui.tables.cells.grades import grade_number
from bayesgui.tables.cells.known_scales import known_scale

_FEW_GRADES = 5
_THIRDS = (1 / 3, 2 / 3)


@dataclass(frozen=True, eq=False)
class GradeBands:
    bands: Bands
    """Cut between places in the attribute's order."""
    spans: Floats
    """The first and last place of each band."""


def grade_bands(attribute: Attribute, codes: Ints) -> GradeBands | None:
    """None unless its categories are many grades."""
    places = np.array(_places_of_grades(attribute), dtype=np.intp)
    if len(places) <= _FEW_GRADES:
        return None
    counts = np.bincount(codes[codes != BLANK], minlength=len(attribute.values))
    starts = share_boundaries(counts[places].astype(np.float64), _THIRDS)
    runs = [run for run in np.split(places, np.unique(starts)) if len(run)]
    names = tuple(_name_of_run(attribute.categories, run) for run in runs)
    cuts = tuple(float(run[0]) for run in runs[1:])
    spans = np.array([(run[0], run[-1]) for run in runs], dtype=np.float64)
    return GradeBands(Bands(cuts, names), spans)


def banded_grades(attribute: Attribute, codes: Ints, spans: Floats) -> Ints:
    """Each row's band. A code such as `Abs` lies in none, and is blank, as it is among numbers."""
    band_of_place = np.full(len(attribute.values), BLANK)
    for band, (first, last) in enumerate(spans.astype(int)):
        band_of_place[first : last + 1] = band
    return look_up(band_of_place, codes, BLANK)


def _places_of_grades(attribute: Attribute) -> list[int]:
    values = attribute.categories
    if not attribute.ordered:
        return []
    scale = known_scale(attribute.name, values)
    if scale and scale.is_attainment:
        return [place for place, value in enumerate(values) if scale.has(value)]
    numbered = [place for place, value in enumerate(values) if math.isfinite(grade_number(value))]
    return numbered if len(numbered) > len(values) / 2 else []


def _name_of_run(grades: Sequence[str], run: Ints) -> str:
    if len(run) == 1:
        return grades[int(run[0])]
    return f"{grades[run[0]]} to {grades[run[-1]]}"
