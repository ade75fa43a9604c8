"""The names of the columns that an export adds. Exports are read back by them, so they are never translated."""

PREDICTION = "Prediction"
EXPECTED = "Expected"
LIKELY_FROM = "Likely from"
LIKELY_TO = "Likely to"
TARGET = "Target"
GAP = "Gap to target"
CHANCE_OF_TARGET = "Chance of reaching target"
BELOW_TARGET = "Subjects below target"
SUPPORT = "Support list"
EARLIER_CHANCE = "Earlier chance"
EARLIER_EXPECTED = "Earlier expected"
LIST_CHANGE = "List change"
CHANGED_CELLS = "What changed"
REASONS = "Main reasons"
WARNINGS = "Warnings"
FIXED_HEADINGS = (
    *(PREDICTION, EXPECTED, LIKELY_FROM, LIKELY_TO, GAP, CHANCE_OF_TARGET, BELOW_TARGET, SUPPORT),
    *(EARLIER_CHANCE, EARLIER_EXPECTED, LIST_CHANGE, CHANGED_CELLS, REASONS, WARNINGS),
)
"""All but those of the results' chances."""

LISTED = "Yes"
"""In the support list's column."""


def heading_among_several(outcome: str, heading: str) -> str:
    return f"{outcome}: {heading}"


def chance_heading(result: str) -> str:
    return f"Chance of {result}"
