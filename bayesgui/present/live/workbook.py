"""The sheets of a live export: the usual columns with formulas in the added ones, and the model's tables."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from bayesgui.basics import progress
from bayesgui.basics.arrays import BLANK, Ints
from bayesgui.prepare.missing.gaps import EMPTY
from bayesgui.present.live.answers import NOT_UPDATED, LiveAnswers, LiveBook
from bayesgui.present.live.as_exported import identifying_columns, shown_while, still_says, unchanged
from bayesgui.present.live.formulas import NOTHING, quoted
from bayesgui.present.live.limits import check_size
from bayesgui.present.live.model_sheet import ModelSheet
from bayesgui.present.live.row_state import has_a_pupil
from bayesgui.present.live.steps import step_formulas
from bayesgui.present.live.support import SupportFormulas
from bayesgui.present.live.working import RowFormula, Working, for_each_row, on_the_sheet
from bayesgui.present.predict.columns import added_headings
from bayesgui.tables.build import category_column
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table
from bayesgui.tables.writing.sheet_to_write import FreeSheet, SheetToWrite
from bayesgui.workflow.predicting.headings import BELOW_TARGET, LIST_CHANGE, SUPPORT, heading_among_several
from bayesgui.workflow.predicting.roster import Roster
from bayesgui.workflow.predicting.support import Places, SupportRule

_NO_RECORD = "N/A"


def live_sheets(roster: Roster, exported: Table, rows: Ints | None = None) -> tuple[SheetToWrite, FreeSheet]:
    """`exported` is the usual export of the whole roster. `rows` are those of one file of a split."""
    is_part = rows is not None
    places = roster.places
    if rows is not None:
        exported = exported.take(rows)
        places = places[:, rows]
    own_count = len(exported.columns) - len(added_headings(roster))
    added = dict(zip(added_headings(roster), exported.columns[own_count:], strict=True))
    table = replace(exported, columns=exported.columns[:own_count])
    calculated = step_formulas(roster, table)
    table = _with_missing_records_written(roster, table, set(calculated))

    # The working lies before the last column, so that filling down as far as that takes it in.
    working = Working(len(exported.columns) - 1, exported.names)
    sheet = ModelSheet()
    rule = _rule_of(roster)
    is_shared_out = is_part and isinstance(rule, Places)
    support = SupportFormulas(rule, sheet, working) if rule and not is_shared_out else None
    book = LiveBook(table, sheet, working, has_a_pupil(table, set(calculated)), support)
    formulas = _added_formulas(roster, places, added, book)
    if is_shared_out:
        added = _with_lists_dated(added)
    by_name = {added[heading].name: formula for heading, formula in formulas.items()}
    by_name |= {name: for_each_row(formula) for name, formula in calculated.items()}
    by_name |= working.formulas
    check_size(len(table), len(by_name))

    *answers, last = added.values()
    folded = [category_column(name, np.full(len(table), BLANK), ()) for name in working.formulas]
    whole = replace(table, columns=(*table.columns, *answers, *folded, last))
    written = {name: on_the_sheet(formula) for name, formula in by_name.items()}
    return SheetToWrite(whole, written, frozenset(working.formulas)), sheet.finished()


def _added_formulas(roster: Roster, places: Ints, added: Mapping[str, Column], book: LiveBook) -> dict[str, RowFormula]:
    """By the columns' usual headings."""
    formulas: dict[str, RowFormula] = {}
    subjects = []
    for listing, own_places in progress.each(list(zip(roster.listings, places, strict=True))):
        prefix = ""
        if roster.is_several:
            prefix = heading_among_several(listing.outcome.name, "")
            book.working.subject = listing.outcome.name
        answers = LiveAnswers(listing, own_places, book)
        own = {heading.removeprefix(prefix): column for heading, column in added.items() if heading.startswith(prefix)}
        formulas |= {prefix + heading: answers.formula_for(heading, own) for heading in own}
        subjects.append(answers)
    book.working.subject = ""
    if roster.is_several:
        formulas |= _over_all_subjects(roster, subjects, added, book)
    return formulas


def _over_all_subjects(
    roster: Roster, subjects: Sequence[LiveAnswers], added: Mapping[str, Column], book: LiveBook
) -> dict[str, RowFormula]:
    gaps = [subject.gap for subject in subjects if subject.gap]
    risks = [subject.risk for subject in subjects if subject.risk and (subject.gap or not roster.has_targets)]
    if not risks:
        return {}
    risk = book.working.add("Risk over all subjects", f"IFERROR(AVERAGE({','.join(risks)}),{NOTHING})")
    formulas = {}
    if BELOW_TARGET in added:
        below = "+".join(f"(N({gap})<0)" for gap in gaps)
        formulas[BELOW_TARGET] = for_each_row(f"IF(ISNUMBER({risk}),0+{below},{NOTHING})")
    if SUPPORT in added:
        formulas |= _overall_list(risk, added, book)
    return formulas


def _overall_list(risk: str, added: Mapping[str, Column], book: LiveBook) -> dict[str, RowFormula]:
    is_same_pupil = unchanged(book.table, identifying_columns(book.table))
    if book.support:
        mark = book.working.add(SUPPORT, f"IF({book.has_pupil},{book.support.mark(risk)},{NOTHING})")
    else:
        mark = book.working.add(SUPPORT, shown_while(is_same_pupil, added[SUPPORT], NOTHING))
    formulas = {SUPPORT: for_each_row(mark)}
    if LIST_CHANGE in added:
        has_same_mark = still_says(mark, added[SUPPORT])
        not_updated = f"IF({book.has_pupil},{quoted(NOT_UPDATED)},{NOTHING})"
        formulas[LIST_CHANGE] = shown_while(
            lambda row: f"AND({is_same_pupil(row)},{has_same_mark(row)})", added[LIST_CHANGE], not_updated
        )
    return formulas


def _rule_of(roster: Roster) -> SupportRule | None:
    return next((listing.support.rule for listing in roster.listings if listing.support), None)


def _with_lists_dated(added: Mapping[str, Column]) -> dict[str, Column]:
    """The places are shared among all the files of a split, so no one file can draw up the list again."""
    dated = dict(added)
    for heading, column in added.items():
        if heading.endswith(SUPPORT):
            dated[heading] = replace(column, name=f"{column.name} when exported")
    return dated


def _with_missing_records_written(roster: Roster, table: Table, calculated: set[str]) -> Table:
    """Where an empty cell tells the model something, one that is empty for want of a record must look different."""
    codings = (coding for listing in roster.listings for coding in listing.predictions.model.preparation.codings)
    names = {coding.name for coding in codings if coding.blank_is_no or coding.attribute.absence_for(EMPTY) != BLANK}
    columns = [column for column in table.columns if column.name in names - calculated]
    return replace(table, columns=tuple(_with_no_record(one) if one in columns else one for one in table.columns))


def _with_no_record(column: Column) -> Column:
    if column.unknown_rows is None:
        return column
    return replace(
        column,
        cells=np.where(column.unknown_rows & (column.texts == ""), len(column.cell_codes), column.cells),
        cell_texts=np.append(column.cell_texts.astype(object), _NO_RECORD),
        cell_codes=np.append(column.cell_codes, np.int32(BLANK)),
    )
