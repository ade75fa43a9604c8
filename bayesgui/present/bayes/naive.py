"""What a naive Bayes model learned."""

from dataclasses import replace

from bayesgui.basics.progress import each
from bayesgui.basics.wording import listed
from bayesgui.learners.naive_bayes.counts import Counts
from bayesgui.present.bayes.counts import run_finding, tell_counts
from bayesgui.present.bayes.curves import tell_curves
from bayesgui.present.bayes.marks import in_marks
from bayesgui.present.bayes.overview import (
    WEIGHTS,
    attributes_grid,
    naive_part,
    priors_grid,
    selection_blocks,
    strongest_first,
)
from bayesgui.present.bayes.table import AttributeTable, Subject
from bayesgui.present.blocks import Block, Paragraph, colours_of
from bayesgui.present.gauge import Gauge
from bayesgui.workflow.model import Model

_MOST_CHARTS = 4


def subject_of(model: Model, at: int) -> Subject:
    outcome = model.outcome
    attribute = model.preparation.codings[at].attribute
    return Subject(attribute, outcome.name, outcome.classes, colours_of(outcome), outcome.focus[0])


def tell(model: Model, at: int, *, by_value: bool = False) -> AttributeTable:
    """An attribute's table: of the rows with each result, or `by_value`, of the rows with each value."""
    fit, subject = naive_part(model), subject_of(model, at)
    table = fit.tables[at]
    if isinstance(table, Counts):
        shown = tell_counts(subject, table, by_value)
    else:
        shown = tell_curves(subject, table, fit.priors, by_value)
    if by_value and model.outcome.predicts_mark:
        return in_marks(shown, subject, Gauge(model.outcome), table, fit.priors)
    if by_value and isinstance(table, Counts) and len(model.outcome.focus) > 1:
        finding = run_finding(subject, table, model.outcome.focus, model.outcome.focus_name)
        if finding.text:
            return replace(shown, sentence=finding.text, fewest_rows=finding.fewest_rows)
    return shown


def plain_finding(model: Model, name: str) -> Paragraph:
    """What goes with the result to catch, from counts or averages alone."""
    at = [coding.name for coding in model.preparation.codings].index(name)
    by_value = model.outcome.predicts_mark or isinstance(naive_part(model).tables[at], Counts)
    return tell(model, at, by_value=by_value).finding


def describe_naive(model: Model) -> list[Block]:
    fit, attributes = naive_part(model), model.attributes
    order = strongest_first(fit)
    used, unused = [at for at in order if fit.weights[at]], [attributes[at].name for at in order if not fit.weights[at]]
    blocks: list[Block] = [priors_grid(model), *selection_blocks(model)]
    blocks += [attributes_grid(model, used)] if used else []
    blocks += [Paragraph(WEIGHTS, aside=True)] if fit.is_weighted else []
    blocks += [Paragraph(f"Not used: {listed(unused, most=20)}.", aside=True)] if unused else []
    return blocks + table_blocks(model, used)


def table_blocks(model: Model, shown: list[int]) -> list[Block]:
    """Each note is given once, and only the strongest numbers get their curves."""
    blocks: list[Block] = []
    notes, tables = {""}, naive_part(model).tables
    charted = [at for at in shown if not isinstance(tables[at], Counts)][:_MOST_CHARTS]
    for at in each(shown):
        told = tell(model, at, by_value=model.outcome.predicts_mark)
        told.grid.title = model.preparation.codings[at].name
        blocks += [told.grid, *([told.finding] if told.sentence else [])]
        blocks += [Paragraph(told.note, aside=True)] if told.note not in notes else []
        blocks += [told.chart] if at in charted else []
        notes.add(told.note)
    return blocks
