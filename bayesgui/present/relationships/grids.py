"""A network's numbers as grids."""

from collections.abc import Mapping, Sequence

import numpy as np

from bayesgui.basics.arrays import Floats, Ints
from bayesgui.basics.row_noun import RowNoun
from bayesgui.basics.wording import counted, listed, percent
from bayesgui.networks.matching_rows import MatchingRows
from bayesgui.networks.network import Network, Node
from bayesgui.present.blocks import Cell, Grid
from bayesgui.present.relationships.what_if import matching_cell

_MOST_LINES = 500
_MOST_COLUMNS_WITH_COUNTS = 6
_MATCHING_ROWS = "Matching rows"


class NodeGrid(Grid):
    """A node's table: a line for each combination of its parents' values, with the rows counted beside each chance."""

    def __init__(self, network: Network, at: int, noun: RowNoun = RowNoun.ROW) -> None:
        self._noun = noun
        node = network.nodes[at]
        self._node = node
        self._parents = [network.nodes[parent] for parent in node.parents]
        self._chances = node.table.reshape(-1, len(node.values))
        self._counts = None if node.counts is None else node.counts.reshape(self._chances.shape)
        self._lines = np.arange(len(self._chances))
        headings = [*(parent.name for parent in self._parents), *node.values]
        is_cut_down = self._counts is not None and len(self._lines) > _MOST_LINES
        if self._counts is not None:
            if is_cut_down:
                self._lines = np.flatnonzero(self._counts.any(axis=1))
            self.line_counts = self._counts[self._lines]
            headings.append(noun.heading)
        title = self._title(is_cut_down)
        if self._is_smoothed:
            title = f"{title} (smoothed)"
        super().__init__(title, headings)

    def _title(self, is_cut_down: bool) -> str:
        if not self._parents:
            return f"Chances of {self._node.name}"
        parents = listed(parent.name for parent in self._parents)
        if is_cut_down:
            return f"Chances of {self._node.name}, given {parents}, where there are {self._noun.plural}"
        return f"Chances of {self._node.name}, given {parents}"

    @property
    def _is_smoothed(self) -> bool:
        if self._counts is None:
            return False
        return not np.allclose(self._chances * self._counts.sum(axis=1, keepdims=True), self._counts)

    def __len__(self) -> int:
        return len(self._lines)

    def cell(self, row: int, column: int) -> Cell:
        line = self._lines[row]
        value = column - len(self._parents)
        if value < 0:
            return Cell(self._parents[column].values[np.unravel_index(line, self._node.table.shape[:-1])[column]])
        if self._counts is None:
            return Cell.share(float(self._chances[line, value]), decimals=1, colour="")
        rows = float(self._counts[line].sum())
        if value == len(self._node.values):
            return Cell.count(rows)
        chance = float(self._chances[line, value])
        count = round(self._counts[line, value])
        tip = f"{count:,} of {counted(rows, self._noun)}"
        if not rows:
            tip = f"No {self._noun} is like this, so the chances are even."
        is_crowded = len(self._parents) + len(self._node.values) > _MOST_COLUMNS_WITH_COUNTS
        brief = percent(chance) if is_crowded else ""
        return Cell(f"{percent(chance, 1)} ({count:,})", chance, shade=chance if rows else 0, tip=tip, brief=brief)


def chances_grid(
    network: Network, chances: Sequence[Floats], evidence: Mapping[int, int], matching: MatchingRows | None = None
) -> Grid:
    rows: list[list[Cell | str]] = []
    for at, node in enumerate(network.nodes):
        name = f"{node.name} (given)" if at in evidence else node.name
        codes = [evidence[at]] if at in evidence else range(len(node.values))
        for code in codes:
            rows.append([name, node.values[code], Cell.share(float(chances[at][code]), decimals=1, colour="")])
            if matching:
                rows[-1].append(matching_cell(matching.counts[at], code))
            name = ""
    headings = ["Column", "Value", "Chance"]
    if matching:
        headings.append(_MATCHING_ROWS)
    return Grid("Chances, given the evidence" if evidence else "Chances", headings, rows)


def information_grid(names: Sequence[str], bits: Floats, threshold: float) -> Grid:
    """Pairs above the threshold stand out."""
    most = float(np.nanmax(bits)) or 1.0

    def cell(down: int, across: int) -> Cell:
        if down == across:
            return Cell("")
        value = float(bits[down, across])
        pair = f"{names[down]} and {names[across]}"
        return Cell(f"{value:.4f}", value, value / most, strong=value > threshold, tip=pair)

    rows = [[Cell(name), *(cell(down, at) for at in range(len(names)))] for down, name in enumerate(names)]
    return Grid("Information that each pair shares, given all the other columns (bits)", ["Column", *names], rows)


def now_grid(node: Node, before: Floats | None, after: Floats | None, counts: Ints | None = None) -> Grid:
    """One node's chances over all rows and given the evidence, then its `counts` in the rows that match that."""
    shown = {name: own for name, own in (("Overall", before), ("With the evidence", after)) if own is not None}
    rows = [
        [Cell(value), *(Cell.share(float(own[code]), decimals=1, colour="") for own in shown.values())]
        for code, value in enumerate(node.values)
    ]
    if counts is None:
        return Grid("", [node.name, *shown], rows)
    for code, line in enumerate(rows):
        line.append(matching_cell(counts, code))
    return Grid("", [node.name, *shown, _MATCHING_ROWS], rows)
