"""A table of counts: of each result, how many had each value; or of each value, how many had each result."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from bayesgui.basics.arrays import Floats, ratio
from bayesgui.basics.wording import counted, number, percent
from bayesgui.learners.naive_bayes.counts import Counts
from bayesgui.present.bayes.charts import draw_bars
from bayesgui.present.bayes.table import AttributeTable, TableLabels, class_headings
from bayesgui.present.blocks import Cell, Chart, Grid, Paragraph

_MOST_BARS = 12
_FEWEST_TO_TELL_OF = 10


def counts_table(labels: TableLabels, table: Counts, by_value: bool) -> AttributeTable:
    grid = _CountsGrid(labels, table, by_value)
    commonest = np.sort(np.argsort(-table.counts.sum(axis=0), kind="stable")[:_MOST_BARS])
    caption = f"The {_MOST_BARS} commonest of {len(grid):,} values" if len(grid) > _MOST_BARS else ""
    names, shares = [grid.values[code] for code in commonest], np.nan_to_num(grid.shares[:, commonest])
    chart = Chart(
        f"{labels.attribute.name} and {labels.outcome}", partial(draw_bars, labels, names, shares, caption, by_value)
    )
    note = "" if by_value else _smoothing_note(table)
    telling = _most_telling(table, labels.caught)
    sentence = grid.sentence(labels.caught, telling)
    return AttributeTable(sentence, grid, note, chart, grid.fewest_rows(labels.caught, telling))


def run_finding(labels: TableLabels, table: Counts, run: Sequence[int], run_name: str) -> Paragraph:
    """For several results that are caught together, such as U to 3: the value that most often leads to them."""
    sizes = table.counts.sum(axis=0)
    caught = table.counts[list(run)].sum(axis=0)
    shares = np.where(sizes >= _FEWEST_TO_TELL_OF, ratio(caught, sizes), 0)
    code = int(shares.argmax())
    if not shares[code]:
        return Paragraph("")
    value = table.values(labels.attribute)[code]
    sentence = (
        f"Of the {counted(sizes[code], 'row')} with {labels.attribute.name} = {value}, "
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
        headings = class_headings(labels.classes, "rows", "share" if by_value else likelihood_heading(table))
        super().__init__("", [labels.attribute.name, *headings])
        self._subject, self._table, self._by_value = labels, table, by_value
        self.values = table.values(labels.attribute)
        self._totals = np.broadcast_to(table.counts.sum(axis=0 if by_value else 1, keepdims=True), table.counts.shape)
        self.line_counts = table.counts.T
        self._seen = table.counts.sum(axis=0) > 0
        added = [number(one, digits=3) for one in table.smoothing.tolist()]
        self._sum_endings = [
            f" + {one}) ÷ ({number(known)} + {self._seen.sum()} × {one})."
            for one, known in zip(added, table.counts.sum(axis=1).tolist(), strict=True)
        ]
        self.shares: Floats = np.where(
            self._seen, ratio(table.counts, self._totals) if by_value else table.likelihoods, np.nan
        )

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
        return Cell(percent(share, 1), share, shade, self._subject.colours[of_class], tip=tip.strip())

    def sentence(self, of_class: int, code: int | None) -> str:
        if code is None or not self._totals[of_class, code]:
            return ""
        count, total = float(self._table.counts[of_class, code]), float(self._totals[of_class, code])
        attribute, value = self._subject.attribute, self.values[code]
        is_range = not attribute.categories and " " in value and not attribute.name[-1:].isdigit()
        given, had = self._subject.result(of_class), f"{attribute.name}{' ' if is_range else ' = '}{value}"
        if value in attribute.absence_names:
            had = f"{attribute.name}: {value}"
        given, had = (had, given) if self._by_value else (given, had)
        return f"Of the {counted(total, 'row')} with {given}, {percent(count / total)} had {had}."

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
        return f"Smoothed: ({number(float(self._table.counts[of_class, code]))}{self._sum_endings[of_class]}"


def _most_telling(table: Counts, caught: int) -> int | None:
    """The value with the most rows of the class beyond what chance would give it. A handful of rows tell little."""
    if not table.is_readable:
        return None
    sizes = table.counts.sum(axis=0)
    expected = sizes * table.known[caught] / table.known.sum()
    excess = np.where(expected > 0, ratio(table.counts[caught] - expected, np.sqrt(expected)), -np.inf)
    return int(np.lexsort((-excess, (sizes < _FEWEST_TO_TELL_OF) | (excess <= 0)))[0])


def _smoothing_note(table: Counts) -> str:
    meaning = "A likelihood is the share of a result's rows that have the value; unknown values are left out."
    if not table.smoothing.any():
        return meaning
    added = number(table.smoothing[0]) if np.ptp(table.smoothing) == 0 else "a little"
    return f"{meaning} Smoothing adds {added} to each count, so that none is zero."
