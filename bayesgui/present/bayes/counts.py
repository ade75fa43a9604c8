"""A table of counts: of each result, how many had each value; or of each value, how many had each result."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from bayesgui.basics.arrays import Floats, ratio
from bayesgui.basics.row_noun import RowNoun
from bayesgui.basics.wording import counted, number, percent
from bayesgui.learners.naive_bayes.counts import Counts
from bayesgui.present.bayes.charts import draw_bars
from bayesgui.present.bayes.table import AttributeTable, TableLabels, class_headings
from bayesgui.present.blocks import Cell, Chart, Grid, Paragraph

_MOST_BARS = 12
_MOST_RESULTS_WITH_COUNTS = 5
"""With more, the shares alone fill the width."""
_FEWEST_TO_MENTION = 10


def counts_table(labels: TableLabels, table: Counts, by_value: bool) -> AttributeTable:
    grid = _CountsGrid(labels, table, by_value)
    commonest = np.sort(np.argsort(-table.counts.sum(axis=0), kind="stable")[:_MOST_BARS])
    caption = f"The {_MOST_BARS} commonest of {len(grid):,} values" if len(grid) > _MOST_BARS else ""
    names, shares = [grid.values[code] for code in commonest], np.nan_to_num(grid.shares[:, commonest])
    chart = Chart(
        f"{labels.attribute.name} and {labels.outcome}", partial(draw_bars, labels, names, shares, caption, by_value)
    )
    note = "" if by_value else _smoothing_note(table, labels.noun)
    telling = _most_telling(table, labels.caught)
    sentence = grid.sentence(labels.caught, telling)
    return AttributeTable(sentence, grid, note, chart, grid.fewest_rows(labels.caught, telling))


def run_finding(labels: TableLabels, table: Counts, run: Sequence[int], run_name: str) -> Paragraph:
    """For several results that are caught together, such as U to 3: the value that most often leads to them."""
    sizes = table.counts.sum(axis=0)
    caught = table.counts[list(run)].sum(axis=0)
    shares = np.where(sizes >= _FEWEST_TO_MENTION, ratio(caught, sizes), 0)
    code = int(shares.argmax())
    if not shares[code]:
        return Paragraph("")
    value = table.values(labels.attribute)[code]
    sentence = (
        f"Of the {counted(sizes[code], labels.noun)} with {labels.attribute.name} = {value}, "
        f"{percent(shares[code])} had {labels.outcome} = {run_name}."
    )
    return Paragraph(sentence, fewest_rows=min(filter(None, (caught[code], sizes[code] - caught[code]))))


def likelihood_heading(table: Counts) -> str:
    return "likelihood (smoothed)" if table.smoothing.any() else "likelihood"


def absence_finding(labels: TableLabels, presence: Counts) -> Paragraph:
    """How the rows with the commonest absence did."""
    grid = _CountsGrid(labels, presence, by_value=True)
    return Paragraph(grid.sentence(labels.caught, 1), fewest_rows=grid.fewest_rows(labels.caught, 1))


class _CountsGrid(Grid):
    def __init__(self, labels: TableLabels, table: Counts, by_value: bool) -> None:
        self._labels = labels
        self._table = table
        self._by_value = by_value
        self._seen = table.counts.sum(axis=0) > 0
        if by_value:
            heading = "share"
            totals = table.counts.sum(axis=0, keepdims=True)
            shares = ratio(table.counts, totals)
        else:
            heading = likelihood_heading(table)
            totals = table.counts.sum(axis=1, keepdims=True)
            shares = table.likelihoods
        super().__init__("", [labels.attribute.name, *class_headings(labels.classes, labels.noun.plural, heading)])
        if len(labels.classes) > _MOST_RESULTS_WITH_COUNTS:
            self.specialist_columns = tuple(range(1, len(self.headings), 2))
        self._totals = np.broadcast_to(totals, table.counts.shape)
        self._values_seen = int(self._seen.sum())
        self.values = table.values(labels.attribute)
        self.line_counts = table.counts.T
        self.shares: Floats = np.where(self._seen, shares, np.nan)

    def __len__(self) -> int:
        return len(self.values)

    def cell(self, row: int, column: int) -> Cell:
        if column == 0:
            return Cell(self.values[row])
        of_class, is_share = divmod(column - 1, 2)
        if not is_share:
            return Cell.count(self._table.counts[of_class, row])
        share, tip = float(self.shares[of_class, row]), f"{self.sentence(of_class, row)} {self._sum(of_class, row)}"
        shade = 0 if math.isnan(share) else share
        brief = percent(share) if self.specialist_columns else ""
        return Cell(percent(share, 1), share, shade, self._labels.colours[of_class], tip=tip.strip(), brief=brief)

    def sentence(self, of_class: int, code: int | None) -> str:
        if code is None or not self._totals[of_class, code]:
            return ""
        total = float(self._totals[of_class, code])
        rows = counted(total, self._labels.noun)
        share = percent(float(self._table.counts[of_class, code]) / total)
        result = self._labels.result(of_class)
        value = self._with_its_name(self.values[code])
        if self._by_value:
            return f"Of the {rows} with {value}, {share} had {result}."
        return f"Of the {rows} with {result}, {share} had {value}."

    def _with_its_name(self, value: str) -> str:
        """`Mock: abs`, `Mock under 40` or `House = Red`."""
        attribute = self._labels.attribute
        if value in attribute.absence_names:
            return f"{attribute.name}: {value}"
        is_range = not attribute.categories and " " in value
        if is_range and not attribute.name[-1:].isdigit():
            return f"{attribute.name} {value}"
        return f"{attribute.name} = {value}"

    def fewest_rows(self, of_class: int, code: int | None) -> float:
        """A share gives away both the rows that had the value and those that did not."""
        if code is None:
            return math.inf
        count = float(self._table.counts[of_class, code])
        others = float(self._totals[of_class, code]) - count
        return min(filter(None, (count, others)), default=math.inf)

    def _sum(self, of_class: int, code: int) -> str:
        if self._by_value or not (self._table.smoothing[of_class] and self._seen[code]):
            return ""
        count = number(float(self._table.counts[of_class, code]))
        known = number(float(self._totals[of_class, code]))
        added = number(float(self._table.smoothing[of_class]), digits=3)
        return f"Smoothed: ({count} + {added}) ÷ ({known} + {self._values_seen} × {added})."


def _most_telling(table: Counts, caught: int) -> int | None:
    """The value with the most rows of the class beyond what chance would give it. A handful of rows tell little."""
    if not table.is_readable:
        return None
    sizes = table.counts.sum(axis=0)
    expected = sizes * table.known[caught] / table.known.sum()
    excess = np.where(expected > 0, ratio(table.counts[caught] - expected, np.sqrt(expected)), -np.inf)
    return int(np.lexsort((-excess, (sizes < _FEWEST_TO_MENTION) | (excess <= 0)))[0])


def _smoothing_note(table: Counts, noun: RowNoun) -> str:
    meaning = f"A likelihood is the share of a result's {noun.plural} that have the value; unknown values are left out."
    if not table.smoothing.any():
        return meaning
    if np.ptp(table.smoothing):
        return f"{meaning} Smoothing adds a little to each count, so that none is zero."
    return f"{meaning} Smoothing adds {number(table.smoothing[0])} to each count, so that none is zero."
