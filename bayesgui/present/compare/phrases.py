"""How every page about a comparison speaks of its result to catch and its shares."""

from bayesgui.basics.wording import percent
from bayesgui.present.blocks import Cell
from bayesgui.stats.intervals import Share
from bayesgui.workflow.comparing.compare import Comparison

RARE_SHARE = 0.2
ROWS_FOR_TENTHS = 5000
SHARE_FOR_TENTHS = 0.03
FEWEST_GRADES_FOR_WITHIN_ONE = 4


def to_catch(comparison: Comparison) -> str:
    """`Outcome = Fail`."""
    outcome = comparison.outcome
    return outcome.focus_name if len(outcome.parts) > 1 else f"{outcome.name} = {outcome.focus_name}"


def is_rare(comparison: Comparison) -> bool:
    """The result to catch is so rare that accuracy says little. Among many even results, it still says much."""
    guess = comparison.guess
    return bool(comparison.aims_to_catch and 0 < guess.wanted.mean() < RARE_SHARE and guess.accuracy > 0.5)


def shows_within_one(comparison: Comparison) -> bool:
    """Among only three grades, nearly every answer is within one."""
    outcome = comparison.outcome
    is_grade = outcome.scale is not None and not outcome.predicts_mark
    return is_grade and len(outcome.classes) >= FEWEST_GRADES_FOR_WITHIN_ONE


def span(share: Share) -> str:
    """`83% to 90%`."""
    return " to ".join(percent(end, decimals_for(share)) for end in share.interval)


def span_cell(share: Share) -> Cell:
    return Cell(span(share), share.value)


def decimals_for(share: Share) -> int:
    """Tenths only where they mean something: with very many rows, or a very small share."""
    if share.worth >= ROWS_FOR_TENTHS or share.interval[1] < SHARE_FOR_TENTHS:
        return 1
    return 0
