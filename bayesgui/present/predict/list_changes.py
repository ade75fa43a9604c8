"""Changes since an earlier export, in words."""

import math

import numpy as np

from bayesgui.basics.arrays import Ints, Texts
from bayesgui.basics.wording import counted, percent
from bayesgui.prepare.outcomes.scale_wording import distance_text, place_text
from bayesgui.present.blocks import Cell
from bayesgui.present.colours import LIGHT
from bayesgui.workflow.predicting.changes import ChangedColumn, Changes, ListChange
from bayesgui.workflow.predicting.listing import Listing
from bayesgui.workflow.predicting.roster import Roster

LIST_CHANGES = {ListChange.NEW: "New", ListChange.STILL_ON: "Still on", ListChange.CAME_OFF: "Came off"}
_MOST_CELLS_NAMED = 4
_FULL_SHADE_OF_CHANCE = 0.5


def changes_sentence(listing: Listing) -> str:
    changes = listing.changes
    assert changes
    matched = int(np.count_nonzero(changes.match.rows >= 0))
    name = changes.issued.table.name
    sentences = []
    if listing.list_changes is not None:
        sentences.append(_about_the_list(listing.list_changes, name))
    if matched < len(listing.predictions) or not sentences:
        sentences.append(
            f"{matched:,} of {counted(len(listing.predictions), listing.predictions.row_noun)} were found in {name}."
        )
    return " ".join(sentences)


def overall_changes_sentence(roster: Roster) -> str:
    """Empty without both a list over all subjects and an earlier export."""
    if roster.list_changes is None:
        return ""
    changes = next(listing.changes for listing in roster.listings if listing.changes)
    return _about_the_list(roster.list_changes, changes.issued.table.name)


def _about_the_list(kinds: Ints, earlier_name: str) -> str:
    new, still_on, came_off = (int(np.count_nonzero(kinds == kind)) for kind in ListChange)
    return f"Since {earlier_name}: {new:,} new on the list, {still_on:,} still on, and {came_off:,} came off."


def reading_text(changes: Changes, reading: float) -> str:
    if math.isnan(reading):
        return ""
    return place_text(changes.predictions.model.outcome, reading) if changes.goes_by_expected else percent(reading)


def move_cell(changes: Changes, row: int) -> Cell:
    """A move for the worse is shaded."""
    move = float(changes.moves[row])
    outcome = changes.predictions.model.outcome
    if math.isnan(move):
        return Cell("", move)
    if changes.goes_by_expected:
        size = distance_text(outcome, move) if move else ""
        worsening = move if outcome.high_is_worse else -move
        shade = 2 * worsening / float(np.ptp(outcome.places))
    else:
        points = round(abs(move) * 100)
        size = counted(points, "point") if points else ""
        shade = move / _FULL_SHADE_OF_CHANCE
    if not size:
        return Cell("No change", move)
    return Cell(f"Up {size}" if move > 0 else f"Down {size}", move, max(shade, 0), LIGHT.caution)


def changed_cells(changes: Changes, rows: Ints) -> Texts:
    """`Attendance: 94% → 81%; Homework: Often → Rarely`, with the columns that count most first."""
    texts = np.full(len(rows), "", dtype=object)
    counts = np.zeros(len(rows), dtype=np.int32)
    for column in changes.changed_columns:
        differs = column.differs[rows]
        counts += differs
        named = differs & (counts <= _MOST_CELLS_NAMED)
        texts[named & (counts > 1)] += "; "
        texts[named] += _from_and_to(column, rows[named])
    for place in np.flatnonzero(counts > _MOST_CELLS_NAMED):
        texts[place] += f"; and {counts[place] - _MOST_CELLS_NAMED} more"
    texts[changes.match.rows[rows] < 0] = "Not found in the earlier export"
    return texts


def _from_and_to(column: ChangedColumn, rows: Ints) -> Texts:
    now = _or_blank(column.now.texts[rows])
    if column.earlier is None:
        return np.asarray(f"{column.name}: now " + now)
    return np.asarray(f"{column.name}: " + _or_blank(column.earlier.texts[rows]) + " → " + now)


def _or_blank(texts: Texts) -> Texts:
    return np.where(texts == "", "blank", texts)
