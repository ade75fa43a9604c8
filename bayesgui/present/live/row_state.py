"""Whether a row gets an answer, and what its reader should be warned of."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.languages import entries_of
from bayesgui.prepare.outcomes.subjects import has_any, says_nothing
from bayesgui.present.live.calculation import Calculation
from bayesgui.present.live.formulas import NOTHING, cell_in_row, cell_of, figure, first_that_holds, quoted
from bayesgui.present.live.model_sheet import SHARE
from bayesgui.present.live.values import NOT_UNDERSTOOD, is_unknown, origin_of
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table
from bayesgui.workflow.predicting.predictions import (
    CHECK_BY_HAND,
    ENOUGH,
    MOST,
    TOO_LITTLE,
    Predictions,
    left_out_names,
)

_READY = "Ready"
_NOT_FILLED = "Fill down as far as the last column"
_SEPARATOR = "; "


@dataclass(frozen=True)
class RowState:
    cell: str
    """Says `Ready` or that there is too little information. It is empty where there is nobody to predict."""
    warnings: str

    @property
    def is_ready(self) -> str:
        return f"{self.cell}={quoted(_READY)}"

    def answer(self, formula: str, with_too_little: str = NOTHING) -> str:
        return self.for_a_pupil(f"IF({self.is_ready},{formula},{with_too_little})")

    def for_a_pupil(self, formula: str) -> str:
        return first_that_holds([(f"ISBLANK({self.cell})", quoted(_NOT_FILLED)), (f'{self.cell}=""', NOTHING)], formula)


def has_a_pupil(table: Table, calculated: set[str]) -> str:
    """Formulas may be filled down further than the pupils go. The `calculated` columns are never empty."""
    return f"COUNTA({cell_in_row(0)}:{cell_in_row(len(table.columns) - 1)})>{len(calculated)}"


def row_state(predictions: Predictions, table: Table, has_pupil: str, calculation: Calculation) -> RowState:
    known = _known_share(predictions, calculation)
    cases = [(f"NOT({has_pupil})", NOTHING)]
    own_columns = _subjects_own_columns(predictions, table)
    if own_columns:
        cases.append((f"{_cells_filled(own_columns, table, calculation)}=0", NOTHING))
    cases.append((f"{known}<{figure(ENOUGH)}", quoted(TOO_LITTLE)))
    state = calculation.working.add("State", first_that_holds(cases, quoted(_READY)))
    warnings = [
        f"IF({state}={quoted(TOO_LITTLE)},{quoted(_SEPARATOR + CHECK_BY_HAND)},{NOTHING})",
        *_about_values(calculation),
        _warning(
            f"AND({known}>={figure(ENOUGH)},1-{known}>{figure(MOST)})",
            "Most of what the model reads is unknown, so this chance is rough",
        ),
    ]
    joined = calculation.working.joined("Warnings", warnings, "&")
    return RowState(state, f"MID({joined},{len(_SEPARATOR) + 1},2000)")


def _known_share(predictions: Predictions, calculation: Calculation) -> str:
    """Of what the model leans on. A column that the user went without is held against no row."""
    model = calculation.model
    inputs = calculation.inputs
    sheet = calculation.sheet
    if not inputs.needed:
        return "1"
    importance = dict(zip((one.name for one in model.attributes), model.fitted.importance().tolist(), strict=True))
    without = left_out_names(predictions.matched)
    in_use = sum(weight for name, weight in importance.items() if name not in without) or sum(importance.values())
    sheet.add_title("Enough to go on", f"A row gets no answer unless its known values make up {ENOUGH:.0%}.")
    lines = [[name, importance[name] / in_use] for name in model.strongest]
    shares = sheet.add_table(["Column", "Share"], lines, SHARE).column(1)
    terms = [f"IF({is_unknown(inputs.values[name])},0,{shares.line(at)})" for at, name in enumerate(model.strongest)]
    return calculation.working.add_sum("Share known", terms)


def _subjects_own_columns(predictions: Predictions, table: Table) -> list[Column]:
    """Those that tell whether a pupil takes the subject. None where everyone is taken to."""
    matched = predictions.matched
    outcome = predictions.model.outcome
    found = {match.name: match.found for match in (*matched.columns, *matched.spares)}
    names = [found.get(name) or name for name in outcome.own_columns if name not in left_out_names(matched)]
    names = [name for name in names if table.find(name) is not None]
    if names and table.find(outcome.name) is not None:
        names.append(outcome.name)
    if not names or not has_any([matched.whole_table[name] for name in names]).any():
        return []
    return [table[name] for name in names]


def _cells_filled(columns: list[Column], table: Table, calculation: Calculation) -> str:
    written = (text for column in columns for text in np.unique(column.texts[says_nothing(column)]))
    texts = dict.fromkeys([*written, *entries_of("written for empty"), *entries_of("not taken", "en")])
    lines = [[text] for text in texts if text]
    not_taken = calculation.sheet.add_table(["Written where the subject is not taken"], lines)
    terms = []
    for column in columns:
        key = f"LOWER(TRIM({cell_of(table, column.name)}))"
        terms.append(f'IFERROR(({key}<>"")*(SUMPRODUCT(--EXACT(LOWER({not_taken}),{key}))=0),1)')
    return calculation.working.add_sum("Cells that show it is taken", terms)


def _about_values(calculation: Calculation) -> Iterator[str]:
    inputs = calculation.inputs
    for coding in calculation.model.preparation.codings:
        name = coding.name
        if name not in inputs.values:
            continue
        reading = inputs.readings[name]
        value = inputs.values[name]
        yield _warning(f"{reading}={quoted(NOT_UNDERSTOOD)}", f"{name} is not understood, and counts as blank")
        if coding.spread:
            lowest, highest = (figure(end + origin_of(coding.attribute)) for end in coding.spread.credible_range)
            is_far = f"AND(ISNUMBER({reading}),OR({reading}<{lowest},{reading}>{highest}))"
            yield _warning(is_far, f"{name} is far outside the training range")
        if value != reading and name in calculation.model.weighty:
            yield _warning(f"NOT(EXACT({reading},{value}))", f"{name} is unknown, so another column stands in for it")


def _warning(condition: str, text: str) -> str:
    return f"IF({condition},{quoted(_SEPARATOR + text)},{NOTHING})"
