"""One row's neighbours and their vote."""

import numpy as np

from bayesgui.basics.arrays import Floats
from bayesgui.basics.wording import listed, percent
from bayesgui.learners.knn.neighbourhood import Neighbourhood, around_case
from bayesgui.prepare.examples import Examples
from bayesgui.present.blocks import Block, Cell, Grid, Paragraph
from bayesgui.present.gauge import Gauge
from bayesgui.present.knn.method import voting_in_words
from bayesgui.present.knn.stored import StoredRows
from bayesgui.workflow.model import Model, Trained

MOST_IN_WORKING = 150
_MOST_RESULTS_NAMED = 4
_NAME, _RESULT, _DISTANCE, _VOTE, _FIRST_ATTRIBUTE = range(5)


def working(model: Model, case: Examples) -> list[Block]:
    stored = StoredRows(Trained(model))
    near = around_case(stored.fit, case)
    listed_rows = min(len(near.rows), MOST_IN_WORKING)
    title = "The neighbours" if listed_rows == len(near.rows) else f"The nearest {listed_rows} of them"
    return [
        Paragraph(vote_in_words(stored, near)),
        _tally(stored, near),
        Paragraph(voting_in_words(stored.fit), aside=True),
        NeighbourGrid(title, stored, near, most=listed_rows),
    ]


def vote_in_words(stored: StoredRows, near: Neighbourhood) -> str:
    if not len(near.rows):
        return f"There is no other {stored.noun} to compare with."
    if stored.model.outcome.predicts_mark:
        return _average_in_words(stored, near)
    return f"{_results_in_words(stored, near)} {_winner_in_words(stored, near)}"


def _results_in_words(stored: StoredRows, near: Neighbourhood) -> str:
    counts = np.bincount(stored.fit.outcome[near.rows])
    commonest_first = [code for code in np.argsort(-counts, kind="stable") if counts[code]]
    commonest = stored.classes[commonest_first[0]]
    if len(near.rows) == 1:
        return f"The nearest {stored.noun} had {commonest}."
    rows = f"{len(near.rows):,} nearest {stored.noun.plural}"
    if len(near.rows) > stored.fit.k:
        rows = f"{len(near.rows):,} nearest {stored.noun.plural} ({stored.fit.k} and those tied with them)"
    if len(commonest_first) == 1:
        return f"All of the {rows} had {commonest}."
    results = [f"{counts[code]:,} had {stored.classes[code]}" for code in commonest_first[:_MOST_RESULTS_NAMED]]
    others = int(counts[commonest_first[_MOST_RESULTS_NAMED:]].sum())
    if others:
        results.append(f"{others:,} had other results")
    return f"Of the {rows}, {listed(results)}."


def _winner_in_words(stored: StoredRows, near: Neighbourhood) -> str:
    winner = int(stored.model.outcome.predicted(near.chances[None])[0])
    result = stored.classes[winner]
    chance = percent(near.chances[winner])
    if stored.fit.voting == "equal":
        return f"The vote gives {result} a chance of {chance}."
    return f"With nearer {stored.noun.plural} counting more, the vote gives {result} a chance of {chance}."


def _average_in_words(stored: StoredRows, near: Neighbourhood) -> str:
    gauge = Gauge(stored.model.outcome)
    marks = stored.model.outcome.places[stored.fit.outcome[near.rows]]
    average = gauge.text(float(marks.mean()))
    expected = gauge.text(float(gauge.read(near.chances)))
    if len(near.rows) == 1:
        return f"The nearest {stored.noun} had about {average}, and the vote comes to {expected}."
    rows = f"{len(near.rows):,} nearest {stored.noun.plural}"
    return f"The {rows} averaged about {average}, and their vote comes to {expected}."


def _tally(stored: StoredRows, near: Neighbourhood) -> Grid:
    fit = stored.fit
    classes = stored.fit.outcome[near.rows]
    counts = np.bincount(classes, minlength=fit.class_count)
    columns: dict[str, Floats] = {}
    if fit.voting != "equal":
        columns["Their votes"] = np.bincount(classes, near.votes, fit.class_count).astype(np.float64)
    if fit.prior_votes:
        columns["Starting votes"] = fit.ballot.prior_votes
    rows: list[list[Cell | str]] = [
        [
            name,
            Cell.count(float(counts[code])),
            *(_decimal(votes[code]) for votes in columns.values()),
            Cell.share(float(near.chances[code]), 1, stored.colours[code]),
        ]
        for code, name in enumerate(stored.classes)
    ]
    return Grid("The vote", [stored.model.outcome.name, "Neighbours", *columns, "Chance"], rows)


class NeighbourGrid(Grid):
    """The row in the middle and then its neighbours, with the attributes that count most first."""

    def __init__(
        self,
        title: str,
        stored: StoredRows,
        near: Neighbourhood,
        middle: int | None = None,
        *,
        scaled: bool = False,
        most: int | None = None,
    ) -> None:
        """`middle` is the stored row that they surround, if it is not a new case."""
        names = [stored.attributes[line].name for line in stored.lines]
        super().__init__(title, [stored.noun.capitalize(), "Result", "Distance", "Vote", *names])
        self.stored = stored
        self.near = near
        self.middle = middle
        self._scaled = scaled
        self._count = len(near.rows) if most is None else most

    def __len__(self) -> int:
        return self._count + 1

    def _stored_row(self, row: int) -> int | None:
        return int(self.near.rows[row - 1]) if row else self.middle

    def cell(self, row: int, column: int) -> Cell:
        source = self._stored_row(row)
        is_middle = row == 0
        if column == _NAME:
            return self._name_cell(row, source)
        if column >= _FIRST_ATTRIBUTE:
            line = self.stored.lines[column - _FIRST_ATTRIBUTE]
            value = self.near.values[line] if source is None else self.stored.fit.values[line, source]
            return self._value_cell(line, float(value), strong=is_middle)
        if column == _RESULT:
            return Cell("", strong=True) if source is None else self.stored.outcome_cell(source)
        if is_middle:
            return Cell("")
        if column == _DISTANCE:
            return _decimal(self.near.distances[row - 1], places=3)
        return _decimal(self.near.votes[row - 1])

    def _name_cell(self, row: int, source: int | None) -> Cell:
        if source is None:
            return Cell("This case", strong=True)
        if self.middle is None:
            return Cell(f"Neighbour {row}")
        name = self.stored.name(source)
        if row == 0:
            return Cell(name, strong=True)
        return Cell(name, tip=f"{name}\nClick to see its own neighbours.")

    def _value_cell(self, line: int, value: float, *, strong: bool) -> Cell:
        text = self.stored.text(line, value)
        scale = self.stored.fit.axes[line].scale
        if scale is None:
            return Cell(text, strong=strong)
        place = float(scale.apply(np.array(value)))
        if self._scaled:
            return Cell(f"{place:z.3f}", place, strong=strong, tip=text or "Unknown, so it stands at the mean")
        attribute = self.stored.attributes[line]
        number = value if attribute.is_number and text not in attribute.absence_names else None
        return Cell(text, number, strong=strong, tip=f"Scaled: {place:z.3f}")


def _decimal(value: float, places: int = 2) -> Cell:
    return Cell(f"{value:,.{places}f}", float(value))
