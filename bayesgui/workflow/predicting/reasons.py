"""Which of a row's values did most for its prediction. They are picked for every row, and put in words on demand."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from bayesgui.basics import progress
from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, Texts
from bayesgui.prepare.examples import Examples
from bayesgui.workflow.model import Model

MOST_REASONS = 3
_WORTH_NAMING = 0.1
"""Of the row's strongest contribution, in either direction."""
_WORTH_A_DESPITE = 0.5
_RAISED_RISK = 0.02
"""Over the share of the training rows that had the result to catch."""
_CELLS_AT_ONCE = 1_000_000


@dataclass(frozen=True, eq=False)
class Reasons:
    examples: Examples
    in_favour: Ints
    """Row by place: an attribute, strongest first, or BLANK."""
    against: Ints
    """For each row, the attribute that pushed hardest the other way, or BLANK if none did much."""
    is_usual: Flags
    """The reasons are for the commonest result."""
    explains_risk: Flags
    """The reasons are for the result to catch."""
    is_only_at_risk: Flags
    """They are for the result to catch although it was not predicted, so the text has to say so."""
    unseen_grades: Mapping[str, Texts] = field(default_factory=dict, kw_only=True)
    """See `Matched.unseen_grades`."""

    def texts(self, rows: Ints) -> Texts:
        """`Attendance 78%; Homework: Rarely (despite Maths mark 70)`. Never empty."""
        texts = self._phrases(rows, self.in_favour[rows, 0])
        for place in range(1, MOST_REASONS):
            texts += self._phrases(rows, self.in_favour[rows, place], "; ")
        bare = self.in_favour[rows, 0] == BLANK
        needs_saying = self.is_only_at_risk[rows] & ~bare
        texts[needs_saying] = "Risk raised by " + texts[needs_saying]
        texts[bare] = np.where(self.is_usual[rows[bare]], "It is the most common result", "No one value stands out")
        texts += self._phrases(rows, self.against[rows], " (despite ", ")")
        return texts

    def _phrases(self, rows: Ints, attributes: Ints, before: str = "", after: str = "") -> Texts:
        named = attributes != BLANK
        phrases = np.full(len(rows), "", dtype=object)
        starts, spelled = self._spelled
        at = attributes[named]
        ranks = self.examples.ranks[attributes[named], rows[named]]
        keys = starts[at] + ranks
        new = np.flatnonzero(spelled[keys] == "")
        new = new[np.unique(keys[new], return_index=True)[1]]
        spelled[keys[new]] = [
            _phrase(self.examples, *pair) for pair in zip(at[new].tolist(), ranks[new].tolist(), strict=True)
        ]
        phrases[named] = spelled[keys]
        self._put_own_grades(phrases, rows, attributes)
        phrases[named] = before + phrases[named] + after
        return phrases

    def _put_own_grades(self, phrases: Texts, rows: Ints, attributes: Ints) -> None:
        for at, attribute in enumerate(self.examples.attributes):
            if attribute.name in self.unseen_grades:
                grades = self.unseen_grades[attribute.name][rows]
                is_unseen = (attributes == at) & (grades != "")
                phrases[is_unseen] = f"{attribute.name}: " + grades[is_unseen]

    @cached_property
    def _spelled(self) -> tuple[Ints, Texts]:
        """Where each attribute's values start, and a place for each value's phrase, so that it is spelled only once."""
        sizes = [self.examples.rank_count(at) for at in range(len(self.examples.attributes))]
        return np.cumsum([0, *sizes]), np.full(sum(sizes), "", dtype=object)


def reasons_for(model: Model, examples: Examples, chances: Floats, unnamed: Flags) -> Reasons:
    """For the predicted class, unless the row is more at risk than most: a support list must say why it names one.

    The `unnamed` attributes are never given as reasons, so the next strongest are.
    """
    is_caught = model.outcome.is_caught
    predicted = model.outcome.predicted(chances)
    usual_risk = np.average(is_caught, weights=model.class_counts)
    is_only_at_risk = ~is_caught[predicted] & (chances @ is_caught > usual_risk + _RAISED_RISK)
    explains_risk = is_caught[predicted] | is_only_at_risk
    toward = predicted[:, None] == np.arange(len(is_caught))
    toward[explains_risk] = is_caught

    picked = np.empty((len(examples), MOST_REASONS + 1), dtype=np.int32)
    for rows in progress.each(row_blocks(examples)):
        some = examples.take(rows)
        contributions = value_contributions(model, some, toward[rows])
        credit_surrogates(contributions, some)
        contributions[:, unnamed] = 0.0
        picked[rows] = _strongest(contributions)
    is_usual = (predicted == model.class_counts.argmax()) & ~is_only_at_risk
    return Reasons(examples, picked[:, :-1], picked[:, -1], is_usual, explains_risk, is_only_at_risk)


def row_blocks(examples: Examples) -> list[Ints]:
    """Few enough rows at a time for a figure on every cell to fit in memory."""
    step = max(1, _CELLS_AT_ONCE // max(len(examples.attributes), len(examples.classes)))
    return [np.arange(start, min(start + step, len(examples))) for start in range(0, len(examples), step)]


def value_contributions(model: Model, examples: Examples, toward: Flags) -> Floats:
    """An unknown value is no reason."""
    return np.where(examples.ranks.T == BLANK, 0.0, model.fitted.contributions(examples, toward))


def credit_surrogates(contributions: Floats, examples: Examples) -> None:
    """An estimate is not the pupil's own mark, so the reason given is the value that it came from."""
    for at, attribute in enumerate(examples.attributes):
        sources = examples.estimated_from.get(attribute.name)
        if sources is not None:
            rows = np.flatnonzero(sources != BLANK)
            contributions[rows, sources[rows]] += contributions[rows, at]
            contributions[rows, at] = 0.0


def _strongest(contributions: Floats) -> Ints:
    """The attributes in favour, then the one against."""
    rows = np.arange(len(contributions))
    largest = np.abs(contributions).max(axis=1)
    picked = np.empty((len(contributions), MOST_REASONS + 1), dtype=np.int32)
    worst = contributions.argmin(axis=1)
    against = -contributions[rows, worst]
    picked[:, -1] = np.where((against > 0) & (against >= _WORTH_A_DESPITE * largest), worst, BLANK)
    for place in range(MOST_REASONS):
        best = contributions.argmax(axis=1)
        strongest = contributions[rows, best]
        picked[:, place] = np.where((strongest > 0) & (strongest >= _WORTH_NAMING * largest), best, BLANK)
        contributions[rows, best] = 0.0
    return picked


def _phrase(examples: Examples, at: int, rank: int) -> str:
    attribute = examples.attributes[at]
    if not attribute.is_number:
        return f"{attribute.name}: {attribute.values[rank]}"
    shown = attribute.show(float(examples.levels[at][rank]), 4)
    if attribute.name[-1:].isalpha() and shown not in attribute.absence_names:
        return f"{attribute.name} {shown}"
    return f"{attribute.name}: {shown}"  # `Test 2 45` would be hard to read.
