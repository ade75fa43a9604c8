"""Where a value is unknown, a column that says much the same stands in for it, as in CART's surrogate splits.

A learner gives little or no weight to a column that repeats another, so without this both would be lost.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, look_up, ratio
from bayesgui.basics.progress import tick
from bayesgui.prepare.examples import Attribute, Examples, Surrogate

_MOST_SURROGATES = 3
_LEAST_EXPLAINED = 0.35
"""The share of a number's variance, or of the errors in guessing a category, that a surrogate must remove."""
_FEWEST_ROWS = 12
_MOST_ROWS = 2000
_MOST_CATEGORIES = 30
_CATEGORIES_AT_ONCE = 24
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
    explained = _explained(sample, centred, is_known, wanted)
    found = {}
    for at in wanted:
        shares = explained[at]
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
        numbers = np.full(len(examples), np.nan)
        sources = np.full(len(examples), BLANK)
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


def _explained(sample: Examples, centred: Floats, is_known: Floats, wanted: Sequence[int]) -> Floats:
    """Attribute by source: the share of each wanted attribute that each other one explains."""
    attributes = sample.attributes
    graded = [at for at in wanted if _is_graded(attributes[at])]
    plain = [at for at in wanted if not _is_graded(attributes[at])]
    numbers = [at for at, one in enumerate(attributes) if one.is_number]
    categories = [at for at, one in enumerate(attributes) if 2 <= len(one.categories) <= _MOST_CATEGORIES]

    explained = np.zeros((len(attributes), len(attributes)))
    own = centred[graded]
    own_known = is_known[graded]
    explained[np.ix_(graded, numbers)] = _explained_by_lines(own, own_known, centred[numbers], is_known[numbers])
    all_sources = [(some, _OneHot.of(sample, some)) for some in _a_few_at_a_time(categories)]
    for places, sources in all_sources:
        explained[np.ix_(graded, places)] = _correlation_ratios(own, own_known, sources)
    if not all_sources:
        return explained
    for some in _a_few_at_a_time(plain):
        tick()
        own_categories = _OneHot.of(sample, some)
        for places, sources in all_sources:
            explained[np.ix_(some, places)] = _lambdas(own_categories, sources)
    return explained


def _a_few_at_a_time(places: list[int]) -> list[list[int]]:
    return [places[start : start + _CATEGORIES_AT_ONCE] for start in range(0, len(places), _CATEGORIES_AT_ONCE)]


@dataclass(frozen=True, eq=False)
class _OneHot:
    """Several categories, so that one matrix product crosses them all with others."""

    has_value: Flags
    """Value by row. Each category's values lie together."""
    starts: Ints
    category_sizes: Ints

    @staticmethod
    def of(sample: Examples, places: list[int]) -> "_OneHot":
        # Only the values that occur, since a category may have thousands; but at least one.
        blocks = [np.equal.outer(np.union1d(ranks[ranks != BLANK], [0]), ranks) for ranks in sample.ranks[places]]
        lengths = np.array([len(block) for block in blocks])
        sizes = np.array([len(sample.attributes[at].categories) for at in places])
        return _OneHot(np.vstack(blocks), lengths.cumsum() - lengths, sizes)

    def sums(self, by_value: Floats) -> Floats:
        """By category, along the columns."""
        return np.add.reduceat(by_value, self.starts, axis=1)

    def maxima(self, by_value: Floats) -> Floats:
        """By category, down the rows."""
        return np.maximum.reduceat(by_value, self.starts, axis=0)


def _explained_by_lines(own: Floats, own_known: Floats, centred: Floats, is_known: Floats) -> Floats:
    """Own by source: the squared correlation over the rows that have both, less what chance would give."""
    rows = own_known @ is_known.T
    own_sums = own @ is_known.T
    source_sums = own_known @ centred.T
    covariation = own @ centred.T - ratio(own_sums * source_sums, rows)
    own_variation = own**2 @ is_known.T - ratio(own_sums**2, rows)
    source_variation = own_known @ (centred**2).T - ratio(source_sums**2, rows)
    varies = (own_variation > 1e-9 * own_sums**2 / own.shape[1]) & (source_variation > 0)
    squared = ratio(covariation**2, own_variation * source_variation) * varies
    return _discounted(squared, rows, fitted=2)


def _correlation_ratios(own: Floats, own_known: Floats, sources: _OneHot) -> Floats:
    """Own by source: the share of a number's variance that lies between the source's categories."""
    has_value = sources.has_value.T.astype(float)
    counts = own_known @ has_value
    sums = own @ has_value
    rows = sources.sums(counts)
    of_the_mean = ratio(sources.sums(sums) ** 2, rows)
    variation = own**2 @ sources.sums(has_value) - of_the_mean
    between = sources.sums(ratio(sums**2, counts)) - of_the_mean
    return _discounted(ratio(between, variation), rows, fitted=sources.category_sizes)


def _lambdas(own: _OneHot, sources: _OneHot) -> Floats:
    """Own by source: Goodman and Kruskal's lambda, the share of the errors in guessing that the source removes."""
    # Single precision is exact for these counts.
    table = (own.has_value.astype(np.float32) @ sources.has_value.T.astype(np.float32)).astype(float)
    rows_by_own_value = sources.sums(table)
    rows = np.add.reduceat(rows_by_own_value, own.starts, axis=0)
    right_by_guessing = own.maxima(rows_by_own_value)
    right = sources.sums(own.maxima(table))
    shares = ratio(right - right_by_guessing, rows - right_by_guessing)
    return _discounted(shares, rows, fitted=sources.category_sizes)


def _discounted(shares: Floats, rows: Floats, fitted: Ints | int) -> Floats:
    """What would be explained of new rows, when so many numbers were fitted to these."""
    unexplained = (1 - shares) * ratio(rows + fitted, rows - fitted)
    return np.where(rows >= _FEWEST_ROWS + fitted, 1 - unexplained, 0.0)


def _surrogate(attributes: Sequence[Attribute], marks: Floats, at: int, source: int) -> Surrogate:
    has_both = ~np.isnan(marks[at] + marks[source])
    own = marks[at, has_both]
    given = marks[source, has_both]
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
