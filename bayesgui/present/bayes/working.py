"""The arithmetic for one case: each factor, and their product."""

import math

import numpy as np

from bayesgui.basics.arrays import Floats
from bayesgui.basics.wording import listed, number, percent
from bayesgui.learners.naive_bayes.bayes_rule import all_ruled_out, log, posterior
from bayesgui.learners.naive_bayes.counts import Counts
from bayesgui.prepare.examples import Examples
from bayesgui.present.bayes.full import full_fit
from bayesgui.present.bayes.overview import naive_part, strongest_first, weight_cell
from bayesgui.present.blocks import Block, Cell, Grid, Paragraph, colours_of
from bayesgui.present.missing import case_text
from bayesgui.workflow.model import Model

_METHOD = "Each result's factors are multiplied together. Its chance is its share of all the products."
_WEIGHTED = (
    "Each factor is a likelihood raised to the power of its weight. "
    "The balance is a correction, learned with the weights, that keeps the chances true on average."
)
_RULED_OUT = "Every product is zero, so the chances are the priors. Smoothing above 0 prevents this."


def naive_working(model: Model, case: Examples) -> list[Block]:
    fit = naive_part(model)
    sheet = _Factors(model)
    scores = fit.scores(case)[:, 0]
    for at in strongest_first(fit):
        if fit.weights[at]:
            sheet.add_attribute(case, at)
    if fit.balance is not None:
        sheet.add("Balance", sum((fit.balance[at] for at in sheet.counted), np.zeros(len(scores))))
    return sheet.finished(scores)


def full_working(model: Model, case: Examples) -> list[Block]:
    fit = full_fit(model)
    sheet = _Factors(model)
    marked = [at for at in fit.curves if not np.isnan(case.marks_of(at)[0])]
    known = [f"{case.attributes[at].name} {case_text(case, at)}" for at in marked]
    if known:
        name = known[0] if len(known) == 1 else f"{len(known)} numbers together: {'; '.join(known)}"
        sheet.add(name, fit.joint_term(case)[:, 0])
    for at in strongest_first(fit.naive):
        if fit.naive.weights[at] and at not in fit.curves:
            sheet.add_attribute(case, at)
    for at, curves in fit.curves.items():
        if curves.presence and case.text(at, 0):
            attribute = case.attributes[at]
            value = curves.presence.values(attribute)[curves.presence.codes(case, at)[0]]
            sheet.add(f"{attribute.name}: {value}", curves.presence.terms(case, at)[:, 0])
    return sheet.finished(fit.scores(case)[:, 0])


class _Factors:
    """Lines of factors, which come as logarithms."""

    def __init__(self, model: Model) -> None:
        self._fit = naive_part(model)
        self._classes = model.outcome.classes
        self._colours = colours_of(model.outcome)
        self._rows: list[list[Cell | str]] = []
        self._silent: list[str] = []
        self.counted: list[int] = []
        """The attributes that gave a factor."""
        self.add("Prior", log(self._fit.priors))

    def add(self, name: str, logs: Floats, weight: float | None = None) -> None:
        """A factor is shaded by how far it favours its result."""
        even = np.full(len(logs), 1 / len(logs))
        leads = (posterior(logs[:, None], even)[0] - even) / (1 - even)
        cells = []
        for own, lead, colour in zip(logs.tolist(), leads.tolist(), self._colours, strict=True):
            tip = f"Likelihood {_from_log(own / weight)} to the power {number(weight, digits=3)}" if weight else ""
            cells.append(Cell(_from_log(own), _value(own), max(lead, 0), colour, tip=tip))
        self._line(Cell(name), cells, weight)

    def add_attribute(self, case: Examples, at: int) -> None:
        table = self._fit.tables[at]
        attribute = case.attributes[at]
        weight = float(self._fit.weights[at])
        logs = table.terms(case, at)[:, 0]
        if not logs.any():
            self._silent.append(attribute.name)
            return
        name = f"{attribute.name}: {case_text(case, at)}"
        if isinstance(table, Counts) and attribute.is_number:
            band = table.values(attribute)[table.codes(case, at)[0]]
            if band != case.text(at, 0):
                name = f"{name} ({band})"
        self.counted.append(at)
        self.add(name, weight * logs, weight if self._fit.is_weighted else None)

    def finished(self, scores: Floats) -> list[Block]:
        chances = posterior(scores[:, None], self._fit.priors)[0].tolist()
        self._line(Cell("Product", strong=True), [Cell(_from_log(own), _value(own), strong=True) for own in scores])
        shares = zip(chances, self._colours, strict=True)
        self._line(Cell("Chance", strong=True), [Cell(percent(p, 1), p, p, colour, True) for p, colour in shares])
        notes = [_RULED_OUT if all_ruled_out(scores[:, None])[0] else _METHOD]
        headings = ["Factor", *self._classes]
        if self._fit.is_weighted:
            notes.append(_WEIGHTED)
            headings.insert(1, "Weight")
        if self._silent:
            notes.append(f"No factor comes from {listed(self._silent)}: an unknown value adds nothing.")
        return [Grid("", headings, self._rows), Paragraph(" ".join(notes), aside=True)]

    def _line(self, name: Cell, cells: list[Cell], weight: float | None = None) -> None:
        weights = [weight_cell(weight) if weight else Cell("")] if self._fit.is_weighted else []
        self._rows.append([name, *weights, *cells])


def _value(logarithm: float) -> float:
    return math.exp(min(logarithm, 700))


def _from_log(logarithm: float) -> str:
    """`0.0816` or `3.2e-415`: a product of many factors is too small for a float."""
    if logarithm == -math.inf:
        return "0"
    power, rest = divmod(logarithm / math.log(10), 1)
    if -5 < power < 6:
        return number(math.exp(logarithm), digits=3)
    return f"{min(10**rest, 9.99):.2f}e{power:.6g}"
