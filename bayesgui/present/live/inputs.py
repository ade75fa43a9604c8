"""Each attribute's value in a row: read from its cell or, where that is unknown, estimated from another column."""

from collections.abc import Iterator, Sequence

import numpy as np

from bayesgui.basics.arrays import Ints
from bayesgui.basics.problem import Problem
from bayesgui.prepare.bands import Bands
from bayesgui.prepare.examples import Attribute, Surrogate
from bayesgui.present.live.formulas import cell_of, first_that_works, looked_up, quoted
from bayesgui.present.live.model_sheet import SCORE, Entry, ModelSheet
from bayesgui.present.live.reading import reading_formula
from bayesgui.present.live.spellings import conversion_factor, spellings_for
from bayesgui.present.live.values import NOT_UNDERSTOOD, UNKNOWN, is_unknown, number_cell, origin_of
from bayesgui.present.live.working import Working
from bayesgui.tables.table import Table
from bayesgui.tables.writing.sheet_to_write import FreeCell
from bayesgui.workflow.predicting.predictions import Predictions


class InputCells:
    """The cells are known from the start, and their tables are written last, below those that matter more."""

    def __init__(self, predictions: Predictions, table: Table, sheet: ModelSheet, working: Working) -> None:
        model = predictions.model
        matched = predictions.matched
        self._table = table
        self._matched_table = matched.table
        self._sheet = sheet
        self._working = working
        self._codings = {coding.name: coding for coding in model.preparation.codings}
        self._matches = {match.name: match for match in (*matched.columns, *matched.spares) if match.coded}
        self._banded: list[tuple[str, Attribute, Bands]] = []
        self.needed = [self._codings[name].attribute for name in model.needed]
        self.columns = {
            name: table[match.found or name].name for name, match in self._matches.items() if name in self._names_read()
        }
        """For each attribute that is read, the exported column that gives it."""
        self.readings = {name: working.reserve(name) for name in self._names_read()}
        """For each attribute, the cell that holds what the row itself says."""
        self.values = {attribute.name: self._reserve_value(attribute) for attribute in self.needed}
        """For each needed attribute, the cell that holds its value or an estimate."""

    def band_of(self, attribute: Attribute, bands: Bands | None) -> str:
        """The cell that names the row's band. Without bands, it is the value itself."""
        if bands is None:
            return self.values[attribute.name]
        _check_names(attribute, [*bands.names, *attribute.absence_names])
        cell = self._working.reserve(f"{attribute.name}, band")
        self._banded.append((cell, attribute, bands))
        return cell

    def write(self, rows: Ints) -> None:
        self._sheet.add_title(
            "How the cells are read", "A column that says much the same stands in for an unknown value."
        )
        for cell, attribute, bands in self._banded:
            self._working.define(cell, self._band_formula(attribute, bands))
        for attribute in self.needed:
            if self._surrogates(attribute):
                self._working.define(self.values[attribute.name], self._estimate_formula(attribute))
        for name, cell in self.readings.items():
            self._working.define(cell, self._reading_formula(name, rows))

    def _names_read(self) -> list[str]:
        own = [attribute.name for attribute in self.needed]
        others = [surrogate.name for attribute in self.needed for surrogate in self._surrogates(attribute)]
        return list(dict.fromkeys([*own, *others]))

    def _surrogates(self, attribute: Attribute) -> list[Surrogate]:
        return [surrogate for surrogate in attribute.surrogates if surrogate.name in self._matches]

    def _reserve_value(self, attribute: Attribute) -> str:
        if self._surrogates(attribute):
            return self._working.reserve(f"{attribute.name}, or its estimate")
        return self.readings[attribute.name]

    def _reading_formula(self, name: str, rows: Ints) -> str:
        if name not in self._matches:
            return quoted(UNKNOWN)
        coding = self._codings[name]
        column = self._table[self.columns[name]]
        _check_names(coding.attribute, coding.attribute.values)
        factor = conversion_factor(coding, self._matched_table[column.name], self._matches[name])
        spellings = spellings_for(coding, column, self._matches[name], rows, factor)
        return reading_formula(coding, cell_of(self._table, column.name), spellings, self._sheet)

    def _band_formula(self, attribute: Attribute, bands: Bands) -> str:
        value = self.values[attribute.name]
        heading, passes = ("From", ">=") if bands.equal_goes_up else ("Above", ">")
        starts: list[Entry] = ["", *(number_cell(attribute, cut) for cut in bands.cuts)]
        table = self._sheet.add_table([f"{attribute.name}, band", heading], list(zip(bands.names, starts, strict=True)))
        band = str(table.cell(0))
        if bands.cuts:
            band = f"INDEX({table.column(0)},1+SUMPRODUCT(--({value}{passes}{table.lines(1).column(1)})))"
        return f"IF(ISNUMBER({value}),{band},{value})"

    def _estimate_formula(self, attribute: Attribute) -> str:
        own = self.readings[attribute.name]
        return f"IF({is_unknown(own)},{first_that_works([*self._estimates(attribute), own])},{own})"

    def _estimates(self, attribute: Attribute) -> Iterator[str]:
        """Each is an error where the row lacks the other column too."""
        for surrogate in self._surrogates(attribute):
            source = self._codings[surrogate.name].attribute
            if surrogate.by_category:
                yield self._from_category(attribute, surrogate, source)
            else:
                yield self._from_number(attribute, surrogate, source)

    def _from_category(self, attribute: Attribute, surrogate: Surrogate, source: Attribute) -> str:
        estimates = [_value_entry(attribute, estimate) for estimate in surrogate.by_category]
        headings = [f"{attribute.name} unknown, and {source.name} is", "Estimate"]
        table = self._sheet.add_table(headings, list(zip(source.categories, estimates, strict=True)))
        return looked_up(f"--EXACT({table.column(0)},{self.readings[source.name]})", table.column(1))

    def _from_number(self, attribute: Attribute, surrogate: Surrogate, source: Attribute) -> str:
        start = surrogate.intercept + origin_of(attribute) - surrogate.slope * origin_of(source)
        lines: list[list[Entry]] = [["Start from", start], [f"For each 1 of {source.name}, add", surrogate.slope]]
        lines += [[name, FreeCell(step)] for step, name in enumerate(attribute.categories)]
        table = self._sheet.add_table([f"{attribute.name} unknown", "Estimate"], lines, SCORE)
        given = self.readings[source.name]
        estimate = f"{table.cell(0, 1)}+{table.cell(1, 1)}*{given}"
        if not attribute.is_number:
            nearest = f"MEDIAN(1,{len(attribute.categories)},INT({estimate}+1.5))"
            estimate = f"INDEX({table.lines(2).column(0)},{nearest})"
        return f"IF(ISNUMBER({given}),{estimate},NA())"


def _value_entry(attribute: Attribute, value: float) -> Entry:
    if attribute.is_number:
        return number_cell(attribute, value)
    return attribute.categories[int(value)]


def _check_names(attribute: Attribute, names: Sequence[str]) -> None:
    """The formulas know a value by its name alone."""
    distinct, counts = np.unique([*names, UNKNOWN, NOT_UNDERSTOOD], return_counts=True)
    if counts.max() > 1:
        raise Problem(
            f"In {attribute.name}, '{distinct[counts.argmax()]}' would mean two things to the formulas.",
            "Rename that value and train again, or export without formulas.",
        )
