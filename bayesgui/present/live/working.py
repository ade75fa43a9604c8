"""The columns that hold each row's calculation. They lie in the row, so they sort and fill down with it."""

from collections.abc import Callable, Iterable, Sequence

from bayesgui.basics.wording import spelling_key, unused_name
from bayesgui.present.live.formulas import NOTHING, THIS_ROW, cell_in_row
from bayesgui.present.live.limits import LONGEST_FORMULA, check_formula, check_width

RowFormula = Callable[[int], str]
"""Gives the formula, without its `=`, for a row of the table, counted from 0."""
FIRST_ROW = 2
_LONGEST_PART = LONGEST_FORMULA // 2
"""It leaves room for the rows' numbers, and for whatever is put round the parts."""


class Working:
    def __init__(self, first_place: int, other_headings: Iterable[str]) -> None:
        self._first_place = first_place
        self._taken = set(map(spelling_key, other_headings))
        self._headings: dict[str, str] = {}
        self.subject = ""
        """Among several outcomes, the one that the next columns are for."""
        self.formulas: dict[str, RowFormula] = {}
        """By heading, in the columns' order."""

    def reserve(self, name: str) -> str:
        """A column whose formula is given later. Returns its cell."""
        place = self._first_place + len(self._headings)
        check_width(place + 1)
        cell = cell_in_row(place)
        self._headings[cell] = unused_name(self._heading(name), self._taken)
        self.define(cell, NOTHING)
        return cell

    def _heading(self, name: str) -> str:
        if self.subject:
            return f"Working: {self.subject}: {name}"
        return f"Working: {name}"

    def define(self, cell: str, formula: str | RowFormula) -> None:
        self.formulas[self._headings[cell]] = for_each_row(formula)

    def add(self, name: str, formula: str | RowFormula) -> str:
        cell = self.reserve(name)
        self.define(cell, formula)
        return cell

    def joined(self, name: str, terms: Sequence[str], sign: str) -> str:
        """The terms with the sign between them. Where that is too long, runs of them get columns of their own."""
        runs: list[str] = []
        for term in terms:
            if runs and len(runs[-1]) + len(term) < _LONGEST_PART:
                runs[-1] += sign + term
            else:
                runs.append(term)
        if len(runs) == 1:
            return runs[0]
        return sign.join(self.add(f"{name}, part {part}", run) for part, run in enumerate(runs, 1))

    def add_sum(self, name: str, terms: Sequence[str]) -> str:
        return self.add(name, self.joined(name, terms, "+"))


def for_each_row(formula: str | RowFormula) -> RowFormula:
    if isinstance(formula, str):
        return lambda _: formula
    return formula


def on_the_sheet(formula: RowFormula) -> Callable[[int], str]:
    """As the writer asks for it: by the sheet's own row number."""

    def written(row_number: int) -> str:
        text = "=" + formula(row_number - FIRST_ROW).replace(THIS_ROW, str(row_number))
        check_formula(text)
        return text

    return written
