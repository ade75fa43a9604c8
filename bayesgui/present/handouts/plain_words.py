"""Words that every hand-out shares, for readers who have never met the program."""

import re
from enum import Enum

from bayesgui.basics.wording import listed, number
from bayesgui.prepare.missing.gaps import EMPTY, gap_key
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.present.compare.verdict import Verdict
from bayesgui.present.result_wording import results_speak_for_themselves
from bayesgui.tables.cells.blanks import NoMark, why_no_mark
from bayesgui.workflow.handing_out.cohort import Cohort
from bayesgui.workflow.handing_out.pointers import Pointer
from bayesgui.workflow.model import Model

NO_MARK = "no mark"
_CODES_IN_WORDS: dict[NoMark | None, str] = {
    NoMark.ABSENT: "absent",
    NoMark.EXCUSED: "excused",
    NoMark.PENDING: "not marked yet",
}
_LONG_DECIMAL = re.compile(r"(-?\d+\.\d{4,})(%?)")
_SIGNIFICANT_DIGITS = 3
_SHORTEST_CODE = 2
"""One letter is more often a grade."""


class Likelihood(Enum):
    """From its least chance."""

    VERY_LIKELY = 0.9
    LIKELY = 0.65
    EVEN = 0.35
    UNLIKELY = 0.1
    VERY_UNLIKELY = 0.0

    @staticmethod
    def of(chance: float) -> "Likelihood":
        return next((one for one in Likelihood if chance >= one.value), Likelihood.VERY_UNLIKELY)


LIKELIHOOD_WORDS = {
    Likelihood.VERY_LIKELY: "Very likely",
    Likelihood.LIKELY: "Likely",
    Likelihood.EVEN: "Could go either way",
    Likelihood.UNLIKELY: "Unlikely",
    Likelihood.VERY_UNLIKELY: "Very unlikely",
}


def in_ten(chance: float) -> str:
    """Never none or all, which would read as a promise."""
    tenths = round(10 * chance)
    if tenths == 0:
        return "fewer than 1 in 10"
    if tenths == 10:
        return "more than 9 in 10"
    return f"about {tenths} in 10"


def cell_in_words(text: str) -> str:
    """A school's codes, such as `Abs`, are spelled out."""
    if gap_key(text) == EMPTY:
        return NO_MARK
    why = why_no_mark(text) if len(text) >= _SHORTEST_CODE else None
    if why in _CODES_IN_WORDS:
        return _CODES_IN_WORDS[why]
    return without_long_decimals(text)


def is_without_a_mark(text: str) -> bool:
    return cell_in_words(text) in (NO_MARK, *_CODES_IN_WORDS.values())


def without_long_decimals(text: str) -> str:
    """A calculated 1.35294 is 1.35."""
    match = _LONG_DECIMAL.fullmatch(text)
    if match is None:
        return text
    value = float(match[1])
    digits = max(_SIGNIFICANT_DIGITS, len(str(int(abs(value)))))
    return number(value, digits=digits) + match[2]


def result_in_words(outcome: Outcome) -> str:
    """The result in focus: `“Fail”`, or `“No” in Passed`."""
    if results_speak_for_themselves(outcome):
        return f"“{outcome.focus_name}”"
    return f"“{outcome.focus_name}” in {outcome.name}"


def pointer_text(pointer: Pointer) -> str:
    return f"{pointer.heading}: {cell_in_words(pointer.text)}"


def topic_of(cohort: Cohort) -> str:
    names = cohort.outcome_names
    return f"Forecast in {len(names)} subjects" if len(names) > 1 else f"Forecast for {names[0]}"


def panel(cohort: Cohort, headline: str, *paragraphs: str) -> Verdict:
    """The answer, unless a model has not earned trust: then that is said first."""
    models = [listing.predictions.model for listing in cohort.roster.listings]
    unproven = [model.outcome.name for model in models if not _is_proven(model)]
    sentences = tuple(filter(None, paragraphs))
    if not unproven:
        return Verdict(headline, False, sentences)
    if len(unproven) < len(models):
        caution = f"Do not rely on the forecast for {listed(unproven)}: it has not been shown to beat guessing."
        return Verdict(headline, True, (*sentences, caution))
    caution = "Do not rely on this forecast: it has not been shown to beat guessing."
    return Verdict(caution, True, (headline, *sentences))


def _is_proven(model: Model) -> bool:
    return model.record is not None and model.record.beats_guessing and not model.record.flattering
