"""One attribute's probability table, read either way round."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bayesgui.basics.row_noun import RowNoun
from bayesgui.prepare.examples import Attribute
from bayesgui.present.blocks import Chart, Grid, Paragraph


@dataclass(frozen=True, eq=False)
class TableLabels:
    """The names and colours that a table is shown with."""

    attribute: Attribute
    outcome: str
    classes: tuple[str, ...]
    colours: tuple[str, ...]
    caught: int
    """The class that sentences speak of."""
    noun: RowNoun

    def result(self, of_class: int) -> str:
        name = self.classes[of_class]
        return name if "=" in name else f"{self.outcome} = {name}"


@dataclass(frozen=True, eq=False)
class AttributeTable:
    sentence: str
    grid: Grid
    note: str
    chart: Chart
    fewest_rows: float = math.inf
    """The smallest count of rows that the sentence gives away."""

    @property
    def finding(self) -> Paragraph:
        return Paragraph(self.sentence, fewest_rows=self.fewest_rows)


def class_headings(classes: Sequence[str], *parts: str) -> list[str]:
    """`Fail: rows`, `Fail: share` and so on; on two lines when there are many."""
    gap = " " if len(classes) <= 3 else "\n"
    return [f"{name}:{gap}{part}" for name in classes for part in parts]
