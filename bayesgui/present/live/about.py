"""What a live workbook says of itself."""

from bayesgui.basics.wording import listed
from bayesgui.workflow.predicting.roster import Roster

_MOST_NAMED = 12


def live_facts(roster: Roster, calculated: frozenset[str]) -> dict[str, str]:
    """By topic. `calculated` are the columns that have formulas."""
    facts = {
        "Changing a row": (
            "Type over a mark, and that row's answers follow. In Protected View, first choose Enable Editing."
        ),
        "Adding a row": (
            "Copy a whole row into the first empty one, and type over its cells. Or type the new row, and fill "
            "the formulas down as far as the last column. The working is folded away before that column."
        ),
        "What Excel cannot update": (
            "Reasons, and changes since an earlier list, are shown only while the row is as it was exported. "
            "This sheet describes the list as it was exported."
        ),
    }
    matches = (match for listing in roster.listings for match in listing.predictions.matched.columns)
    brought_in = dict.fromkeys(m.name for m in matches if m.coded and not m.found and m.name not in calculated)
    if brought_in:
        facts["Columns from other tables"] = (
            f"These are plain values, which are not looked up again: {listed(brought_in, most=_MOST_NAMED)}. "
            "Type them in for a new row, with N/A where there is no record."
        )
    return facts
