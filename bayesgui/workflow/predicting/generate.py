"""Made-up rows that follow a model."""

from enum import auto

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats, Ints, look_up
from bayesgui.basics.notice import Notice, NoticeKind
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import each
from bayesgui.basics.wording import counted
from bayesgui.learners.generative import Generative
from bayesgui.prepare.coding import Coding
from bayesgui.prepare.examples import Examples
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.prepare.outcomes.scale import MarkScale
from bayesgui.tables.build import category_column, number_column, ranked, table_of
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import typed_column
from bayesgui.tables.table import Table
from bayesgui.workflow.model import Model

USUAL_ROWS = 1000
_MOST_ROWS = 1_000_000
_MOST_CELLS = 50_000_000


class GeneratedNotice(NoticeKind):
    MADE_UP = auto()


def can_generate(model: Model) -> bool:
    return isinstance(model.fitted, Generative)


def most_rows(model: Model) -> int:
    return min(_MOST_ROWS, _MOST_CELLS // (len(model.attributes) + 1))


def generate(model: Model, rows: int = USUAL_ROWS, seed: int = 0) -> Table:
    """The attributes, then the outcome. The same seed gives the same rows."""
    if not isinstance(model.fitted, Generative):
        raise Problem(f"{model.title} cannot make up rows.", "Use naive Bayes, full Bayes or a Bayesian network.")
    if not 1 <= rows <= most_rows(model):
        raise Problem(f"{rows:,} rows cannot be generated.", f"Ask for 1 to {most_rows(model):,}.")
    if seed < 0:
        raise Problem(f"The seed {seed} is below zero.", "Give a whole number from 0.")
    random = np.random.default_rng(seed)
    drawn = model.fitted.generate(model.attributes, model.outcome.classes, rows, random)
    described = np.flatnonzero((drawn.ranks != BLANK).any(axis=1)).tolist()
    columns = [_column(drawn, at, model.preparation.codings[at]) for at in each(described)]
    if model.outcome.predicts_mark:
        columns.append(_mark_column(model.outcome, drawn.outcome, random))
    else:
        columns += _outcome_columns(model.outcome, drawn.outcome)
    return table_of("Made-up rows", columns)


def made_up_notice(rows: int) -> Notice:
    return Notice(
        f"Made up from the model: {counted(rows, 'row')}. They describe nobody real.", kind=GeneratedNotice.MADE_UP
    )


def _column(drawn: Examples, at: int, coding: Coding) -> Column:
    attribute = drawn.attributes[at]
    if not attribute.is_number:
        return category_column(attribute.name, drawn.ranks[at], attribute.values, ordered=attribute.ordered)
    if not attribute.is_date:
        return number_column(attribute.name, _possible(drawn.numbers(at), coding), attribute.unit)
    days, codes = ranked(np.floor(drawn.numbers(at)))
    return typed_column(attribute.name, list(map(attribute.show, days.tolist())), "date").take(codes)


def _possible(numbers: Floats, coding: Coding) -> Floats:
    """A normal curve has no ends, but absences stop at 0 and attendance at 100%."""
    if coding.spread is None:
        return numbers
    low = 0 if coding.spread.low >= 0 else -np.inf
    return np.clip(numbers, low, 100 if coding.attribute.unit == "%" and coding.spread.high <= 100 else np.inf)


def _mark_column(outcome: Outcome, classes: Ints, random: np.random.Generator) -> Column:
    """The model draws a fine band. The mark is drawn evenly about that band's mean, as widely as the band allows."""
    part = outcome.parts[0]
    scale = outcome.scale
    assert part.attribute.bands and part.spread and isinstance(scale, MarkScale)
    edges = np.array([part.spread.low, *part.attribute.bands.cuts, part.spread.high])
    bands = np.array(outcome.combinations)[:, 0]
    reach = np.minimum(outcome.places - edges[bands], edges[bands + 1] - outcome.places)
    marks = outcome.places[classes] + reach[classes] * random.uniform(-1, 1, len(classes))
    on_steps = (marks / scale.step).round() * scale.step
    return number_column(part.name, scale.nearest(on_steps), scale.unit)


def _outcome_columns(outcome: Outcome, classes: Ints) -> list[Column]:
    codes = look_up(np.array(outcome.combinations), classes, BLANK).T
    return [
        category_column(part.name, own, part.attribute.values) for part, own in zip(outcome.parts, codes, strict=True)
    ]
