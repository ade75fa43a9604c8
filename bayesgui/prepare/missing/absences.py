"""Making "no mark" a value, where training rows show that it tells something. Learners then need no code for it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, count_each, look_up
from bayesgui.prepare.examples import Absence, Attribute, Examples
from bayesgui.prepare.missing.gaps import EMPTY, Gaps, gap_key, means_missed
from bayesgui.prepare.missing.grade_codes import with_codes_as_gaps
from bayesgui.stats.difference import coarse_classes, log_odds_of_a_difference
from bayesgui.stats.entropy import crosstab
from bayesgui.tables.cells.blanks import why_no_mark

NO_MARK, LEFT_BLANK = "no mark", "blank"
FEWEST_SHARING = 5
"""So many pupils must share a word that is no known code. Anything rarer may be a remark about one of them."""
_LONGEST_CODE = 24
_FEWEST_ROWS = 2
_ODDS_THAT_IT_TELLS = 3.0
_ODDS_THAT_CODES_DIFFER = 10.0
_MOST_ABSENCES = 6
_REACH = 4.0
"""How many standard deviations from the mean mark an absence may lie."""
_PLACES_TRIED = 81
_PRIOR_ROWS = 2.0
"""Each class's mean mark is pulled toward the overall mean by so many rows."""


@dataclass(frozen=True, eq=False)
class _Candidate:
    """The rows that say one of some texts."""

    texts: tuple[str, ...]
    rows: Flags


def with_absences(examples: Examples, attributes: Sequence[Attribute]) -> Examples:
    """The examples under these attributes, with each gap that is one of their absences given its value."""
    examples = with_codes_as_gaps(examples, tuple(attributes))
    values = {}
    for at, attribute in enumerate(attributes):
        gaps = examples.gaps.get(attribute.name)
        if gaps is None or not attribute.absences:
            continue
        values[at] = look_up(_values_of_absences(attribute), attribute.absences_in(gaps), np.nan)
    return examples.filled(values)


def _values_of_absences(attribute: Attribute) -> Floats:
    if attribute.is_number:
        return np.array([absence.counts_as for absence in attribute.absences])
    return len(attribute.categories) + np.arange(len(attribute.absences), dtype=float)


def learn_absences(examples: Examples, at: int) -> tuple[Absence, ...]:
    """The attribute's gaps whose rows did unlike the rows that have a mark, commonest first."""
    attribute = examples.attributes[at]
    gaps = examples.gaps.get(attribute.name)
    is_marked = examples.ranks[at] != BLANK
    if gaps is None or not is_marked.any():
        return ()
    telling = [one for one in _candidates(examples, gaps) if _differ(examples, one.rows, is_marked)]
    telling.sort(key=lambda candidate: -np.count_nonzero(candidate.rows))
    absences: list[Absence] = []
    for order, candidate in enumerate(telling[:_MOST_ABSENCES]):
        like, counts_as = _place(examples, at, candidate.rows, order)
        absences.append(
            Absence(
                name=_name(attribute, candidate),
                texts=tuple(map(gap_key, candidate.texts)),
                counts_as=counts_as,
                empty_share=round(float(np.mean(candidate.rows & gaps.is_empty)), 4),
                like=like,
                is_below_all=bool(counts_as < 0 <= np.nanmin(examples.marks_of(at))),
            )
        )
    return tuple(absences)


def absence_counts(examples: Examples) -> dict[str, dict[str, Floats]]:
    """By attribute, then by the name of each absence that these examples would give it: its rows by class."""
    found = {}
    for at, attribute in enumerate(examples.attributes):
        learned = msgspec.structs.replace(attribute, absences=learn_absences(examples, at))
        if learned.absences:
            rows = learned.absences_in(examples.gaps[attribute.name])
            table = crosstab(rows, len(learned.absences), examples.outcome, len(examples.classes))
            found[attribute.name] = dict(zip(learned.absence_names, table, strict=True))
    return found


def _candidates(examples: Examples, gaps: Gaps) -> list[_Candidate]:
    """Ways of saying "missed" are one, unless their rows did differently. Any other code stands alone."""
    counts = count_each(gaps.of_row, len(gaps.texts))
    missed: list[_Candidate] = []
    others: list[_Candidate] = []
    for place in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist():
        text = gaps.texts[place]
        is_known_code = text == EMPTY or why_no_mark(text) is not None
        if not is_known_code and (counts[place] < FEWEST_SHARING or len(text) > _LONGEST_CODE):
            continue
        candidate = _Candidate((text,), gaps.of_row == place)
        if means_missed(gap_key(text)):
            _join_or_add(examples, candidate, missed)
        elif is_known_code or _pupils(examples, candidate.rows) >= FEWEST_SHARING:
            others.append(candidate)
    return [*missed, *others]


def _join_or_add(examples: Examples, candidate: _Candidate, found: list[_Candidate]) -> None:
    for place, other in enumerate(found):
        if not _differ(examples, candidate.rows, other.rows, _ODDS_THAT_CODES_DIFFER):
            found[place] = _Candidate((*other.texts, *candidate.texts), other.rows | candidate.rows)
            return
    found.append(candidate)


def _pupils(examples: Examples, rows: Flags) -> int:
    if examples.groups is None:
        return int(np.count_nonzero(rows))
    return len(np.unique(examples.groups[rows]))


def _differ(examples: Examples, these: Flags, those: Flags, least_odds: float = _ODDS_THAT_IT_TELLS) -> bool:
    if _pupils(examples, these) < _FEWEST_ROWS:
        return False
    is_ordered = examples.class_values is not None
    log_odds = log_odds_of_a_difference(_pupil_counts(examples, these), _pupil_counts(examples, those), is_ordered)
    return log_odds >= math.log(least_odds)


def _pupil_counts(examples: Examples, rows: Flags) -> Floats:
    """By class. A pupil met three times is not three times the evidence."""
    counts = np.bincount(examples.outcome[rows], minlength=len(examples.classes))
    result: Floats = counts * (_pupils(examples, rows) / counts.sum())
    return result


def _name(attribute: Attribute, candidate: _Candidate) -> str:
    if EMPTY not in candidate.texts:
        return candidate.texts[0]
    holds_marks = attribute.ordered or (attribute.is_number and not attribute.is_date)
    name = NO_MARK if holds_marks else LEFT_BLANK
    is_taken = name in map(gap_key, attribute.marked_values)
    return f"({name})" if is_taken else name


def _place(examples: Examples, at: int, rows: Flags, order: int) -> tuple[float, float]:
    """The round mark that these rows do like; and one a hair below it, which equals no mark and no other absence."""
    attribute = examples.attributes[at]
    if not (attribute.is_number or attribute.ordered):
        code = float(len(attribute.categories) + order)
        return code, code
    marks = examples.marks_of(at).clip(-1e100, 1e100)
    is_marked = ~np.isnan(marks)
    mean = float(marks[is_marked].mean())
    deviation = float(marks[is_marked].std()) or max(abs(mean), 1.0)
    classes = examples.outcome
    if examples.class_values is not None:
        classes = coarse_classes(examples.class_counts())[classes]
    standard = _equivalent((marks[is_marked] - mean) / deviation, classes[is_marked], classes[rows])
    decimals = 1 - math.floor(math.log10(deviation))
    rounded = round(mean + standard * deviation, decimals)
    hair = max(10.0 ** (-decimals - 6), abs(rounded) * 1e-14)
    return rounded, rounded - hair * (order + 1)


def _equivalent(marks: Floats, marked_classes: Ints, absent_classes: Ints) -> float:
    """The standardised mark at which the absent rows' results are likeliest, by linear discriminant analysis."""
    size = max(marked_classes.max(), absent_classes.max()) + 1
    marked = np.bincount(marked_classes, minlength=size)
    absent = np.bincount(absent_classes, minlength=size)
    means = np.bincount(marked_classes, marks, size) / (marked + _PRIOR_ROWS)
    variance = max(float(np.mean((marks - means[marked_classes]) ** 2)), 0.05)
    places = np.linspace(-_REACH, _REACH, _PLACES_TRIED)
    shares = (marked + 0.5) / (marked + 0.5).sum()
    scores = np.log(shares) - (places[:, None] - means) ** 2 / (2 * variance)
    log_chances = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
    # One row like the marked ones keeps a few rows with the same result from going to the very end.
    results = absent + shares
    fits = log_chances @ results
    gained = fits.max() - np.log(shares) @ results
    possible = (np.log(results / results.sum()) - np.log(shares)) @ results
    if gained >= possible / 2:
        return float(places[fits.argmax()])
    # No mark does like these rows, so they stand apart from all the marks.
    return _REACH if fits[-1] > fits[0] else -_REACH
