"""Where a value is unknown, a column that says much the same stands in for it, as in CART's surrogate splits.

A learner gives little or no weight to a column that repeats another, so without this both would be lost.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats, Ints, look_up, ratio
from bayesgui.basics.progress import tick
from bayesgui.prepare.examples import Attribute, Examples, Surrogate

_MOST_SURROGATES = 3
_LEAST_EXPLAINED = 0.35
"""The share of a number's variance, or of the errors in guessing a category, that a surrogate must remove."""
_FEWEST_ROWS = 12
_MOST_ROWS = 2000
_MOST_CATEGORIES = 30
_SOURCES_AT_ONCE = 32
_LARGEST = 1e50


def learn_surrogates(examples: Examples, wanted: Sequence[int]) -> dict[int, tuple[Surrogate, ...]]:
    """For each wanted attribute, the others that best tell its value. Absences must still be blank in the examples."""
    if not wanted:
        return {}
    sample = examples.take(np.arange(0, len(examples), len(examples) // _MOST_ROWS + 1))
    marks = np.array([sample.marks_of(at) for at in range(len(sample.attributes))]).clip(-_LARGEST, _LARGEST)
    is_known = (~np.isnan(marks)).astype(float)
    centres = ratio(np.nansum(marks, axis=1), is_known.sum(axis=1))
    centred = np.nan_to_num(marks - centres[:, None])
    explained = _explained_by_lines(centred, is_known, wanted)
    explained[:, [not one.is_number for one in sample.attributes]] = 0.0
    explained[[not _is_graded(sample.attributes[at]) for at in wanted]] = 0.0
    categories = [at for at, one in enumerate(sample.attributes) if 2 <= len(one.categories) <= _MOST_CATEGORIES]
    for start in range(0, len(categories), _SOURCES_AT_ONCE):
        tick()
        sources = categories[start : start + _SOURCES_AT_ONCE]
        explained[:, sources] = _explained_by_categories(sample, sources, centred, is_known, wanted)
    found = {}
    for at, shares in zip(wanted, explained, strict=True):
        shares[at] = 0.0
        best = np.argsort(-shares, kind="stable")[:_MOST_SURROGATES].tolist()
        good = [source for source in best if shares[source] >= _LEAST_EXPLAINED]
        found[at] = tuple(_surrogate(sample.attributes, marks, at, source) for source in good)
    return found


def with_estimates(examples: Examples) -> Examples:
    """Each unknown value estimated from the first of its surrogates that the row has. For predicting only."""
    place_of = {attribute.name: at for at, attribute in enumerate(examples.attributes)}
    estimates, estimated_from = {}, {}
    for at, attribute in enumerate(examples.attributes):
        is_wanted = examples.ranks[at] == BLANK
        if not (attribute.surrogates and is_wanted.any()):
            continue
        numbers, sources = np.full(len(examples), np.nan), np.full(len(examples), BLANK)
        for surrogate in attribute.surrogates:
            source = place_of[surrogate.name]
            estimate = _estimates(attribute, surrogate, examples.marks_of(source))
            rows = is_wanted & np.isfinite(estimate)
            numbers[rows] = estimate[rows]
            sources[rows] = source
            is_wanted &= ~rows
        if (sources != BLANK).any():
            estimates[at] = numbers
            estimated_from[attribute.name] = sources
    return replace(examples.filled(estimates), estimated_from=estimated_from)


def _estimates(attribute: Attribute, surrogate: Surrogate, marks: Floats) -> Floats:
    if surrogate.by_category:
        return look_up(surrogate.by_category, np.nan_to_num(marks, nan=BLANK).astype(np.intp), np.nan)
    numbers: Floats = surrogate.intercept + surrogate.slope * marks.clip(-_LARGEST, _LARGEST)
    if attribute.is_number:
        return numbers
    result: Floats = np.floor(numbers + 0.5).clip(0, len(attribute.categories) - 1)
    return result


def _is_graded(attribute: Attribute) -> bool:
    return attribute.is_number or attribute.ordered


def _explained_by_lines(centred: Floats, is_known: Floats, wanted: Sequence[int]) -> Floats:
    """Wanted by source: the squared correlation over the rows that have both, less what chance would give."""
    own, own_known = centred[wanted], is_known[wanted]
    rows = own_known @ is_known.T
    own_sums, source_sums = own @ is_known.T, own_known @ centred.T
    covariation = own @ centred.T - ratio(own_sums * source_sums, rows)
    own_variation = own**2 @ is_known.T - ratio(own_sums**2, rows)
    source_variation = own_known @ (centred**2).T - ratio(source_sums**2, rows)
    varies = (own_variation > 1e-9 * own_sums**2 / len(centred[0])) & (source_variation > 0)
    squared = ratio(covariation**2, own_variation * source_variation) * varies
    return _discounted(squared, rows, fitted=2)


def _explained_by_categories(
    sample: Examples, sources: list[int], centred: Floats, is_known: Floats, wanted: Sequence[int]
) -> Floats:
    """Wanted by source: the correlation ratio, or Goodman and Kruskal's lambda for a plain category."""
    sizes = np.array([len(sample.attributes[source].categories) for source in sources])
    starts = sizes.cumsum() - sizes
    one_hots = [_one_hot(sample.ranks[source], np.arange(size)) for source, size in zip(sources, sizes, strict=True)]
    has_category = np.vstack(one_hots).T

    def by_source(by_category: Floats) -> Floats:
        return np.add.reduceat(by_category, starts, axis=-1)

    counts = is_known[wanted] @ has_category
    sums = centred[wanted] @ has_category
    rows = by_source(counts)
    of_the_mean = ratio(by_source(sums) ** 2, rows)
    variation = centred[wanted] ** 2 @ is_known[sources].T - of_the_mean
    shares = ratio(by_source(ratio(sums**2, counts)) - of_the_mean, variation)

    for line, at in enumerate(wanted):
        if _is_graded(sample.attributes[at]):
            continue
        own = sample.ranks[at]
        table = _one_hot(own, np.unique(own[own != BLANK])) @ has_category
        right_by_guessing = by_source(table).max(axis=0, initial=0)
        right = by_source(table.max(axis=0, initial=0))
        shares[line] = ratio(right - right_by_guessing, rows[line] - right_by_guessing)
    return _discounted(shares, rows, fitted=sizes)


def _one_hot(codes: Ints, values: Ints) -> Floats:
    """Value by row: 1 where the row has the value."""
    result: Floats = np.equal.outer(values, codes).astype(float)
    return result


def _discounted(shares: Floats, rows: Floats, fitted: Ints | int) -> Floats:
    """What would be explained of new rows, when so many numbers were fitted to these."""
    unexplained = (1 - shares) * ratio(rows + fitted, rows - fitted)
    return np.where(rows >= _FEWEST_ROWS + fitted, 1 - unexplained, 0.0)


def _surrogate(attributes: Sequence[Attribute], marks: Floats, at: int, source: int) -> Surrogate:
    has_both = ~np.isnan(marks[at] + marks[source])
    own, given = marks[at, has_both], marks[source, has_both]
    name = attributes[source].name
    if attributes[source].is_number:
        slope = float(ratio((given - given.mean()) @ (own - own.mean()), given.var() * len(given)))
        return Surrogate(name, float(own.mean() - slope * given.mean()), slope)
    groups = (own[given == code] for code in range(len(attributes[source].categories)))
    return Surrogate(name, by_category=tuple(_typical(attributes[at], group, own) for group in groups))


def _typical(attribute: Attribute, group: Floats, everyone: Floats) -> float:
    """A group of one or two would give away its pupils' own values, so it takes everyone's."""
    values = group if len(group) > 2 else everyone
    if attribute.is_number:
        return float(values.mean())
    if attribute.ordered:
        return float(np.floor(values.mean() + 0.5))
    return float(np.bincount(values.astype(np.intp)).argmax())
