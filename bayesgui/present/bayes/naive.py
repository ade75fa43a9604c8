"""What a naive Bayes model learned."""

from dataclasses import replace

from bayesgui.basics.progress import each
from bayesgui.basics.wording import listed
from bayesgui.learners.naive_bayes.counts import Counts
from bayesgui.present.bayes.counts import counts_table, run_finding
from bayesgui.present.bayes.curves import curves_table
from bayesgui.present.bayes.marks import in_marks
from bayesgui.present.bayes.overview import (
    WEIGHTS,
    attributes_grid,
    naive_part,
    priors_grid,
    selection_blocks,
    strongest_first,
)
from bayesgui.present.bayes.table import AttributeTable, TableLabels
from bayesgui.present.blocks import Block, Paragraph, colours_of
from bayesgui.present.gauge import Gauge
from bayesgui.workflow.model import Model

_MOST_CHARTS = 4


def labels_of(model: Model, at: int) -> TableLabels:
    outcome = model.outcome
    attribute = model.preparation.codings[at].attribute
    return TableLabels(attribute, outcome.name, outcome.classes, colours_of(outcome), outcome.focus[0], model.row_noun)


def attribute_table(model: Model, at: int, *, by_value: bool = False) -> AttributeTable:
    """An attribute's table: of the rows with each result, or `by_value`, of the rows with each value."""
    fit = naive_part(model)
    labels = labels_of(model, at)
    table = fit.tables[at]
    if isinstance(table, Counts):
        shown = counts_table(labels, table, by_value)
    else:
        shown = curves_table(labels, table, fit.priors, by_value)
    if by_value and model.outcome.predicts_mark:
        return in_marks(shown, labels, Gauge(model.outcome), table, fit.priors)
    if by_value and isinstance(table, Counts) and len(model.outcome.focus) > 1:
        finding = run_finding(labels, table, model.outcome.focus, model.outcome.focus_name)
        if finding.text:
            return replace(shown, sentence=finding.text, fewest_rows=finding.fewest_rows)
    return shown


def plain_finding(model: Model, name: str) -> Paragraph:
    """What goes with the result to catch, from counts or averages alone."""
    at = [coding.name for coding in model.preparation.codings].index(name)
    by_value = model.outcome.predicts_mark or isinstance(naive_part(model).tables[at], Counts)
    return attribute_table(model, at, by_value=by_value).finding


def describe_naive(model: Model) -> list[Block]:
    fit = naive_part(model)
    order = strongest_first(fit)
    used = [at for at in order if fit.weights[at]]
    unused = [model.attributes[at].name for at in order if not fit.weights[at]]
    blocks: list[Block] = [priors_grid(model), *selection_blocks(model)]
    if used:
        blocks.append(attributes_grid(model, used))
    if fit.is_weighted:
        blocks.append(Paragraph(WEIGHTS, aside=True))
    if unused:
        blocks.append(Paragraph(f"Not used: {listed(unused, most=20)}.", aside=True))
    return blocks + table_blocks(model, used)


def table_blocks(model: Model, shown: list[int]) -> list[Block]:
    """Each note is given once, and only the strongest numbers get their curves."""
    blocks: list[Block] = []
    notes = {""}
    tables = naive_part(model).tables
    charted = [at for at in shown if not isinstance(tables[at], Counts)][:_MOST_CHARTS]
    for at in each(shown):
        described = attribute_table(model, at, by_value=model.outcome.predicts_mark)
        described.grid.title = model.preparation.codings[at].name
        blocks.append(described.grid)
        if described.sentence:
            blocks.append(described.finding)
        if described.note not in notes:
            blocks.append(Paragraph(described.note, aside=True))
        if at in charted:
            blocks.append(described.chart)
        notes.add(described.note)
    return blocks
