"""A number column: its histogram, and the rule or cut points that band it."""

import re
from functools import lru_cache, partial

import numpy as np
from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QWidget

from bayesgui.basics.problem import Problem
from bayesgui.gui.columns.cut_chart import CutChart
from bayesgui.gui.state import State
from bayesgui.gui.widgets.controls import Chooser, WholeNumberBox, label, named, restyle, tick_box
from bayesgui.gui.widgets.focus import UndoPasser
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import column, framed, row
from bayesgui.prepare.bands import MOST_BANDS, BandMethod, BandRule, Bands, parse_cut
from bayesgui.present.distribution import LEAST_CHART_HEIGHT, bands_grid, cuts_text, histogram
from bayesgui.tables.column import Column
from bayesgui.workflow.studying.profile import ColumnProfiles

_RULES: dict[str, BandMethod | None] = {
    "None: use the number": None,
    "My own cut points": "cuts",
    "Equal width": "width",
    "Equal count": "count",
    "Quartiles (25/50/25)": "quartiles",
    "Automatic": "auto",
}
_HINTS = {
    False: "Double-click the chart to add a cut point.",
    True: "Drag a cut point to move it. Double-click a name to change it.",
}


class BandsEditor(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._bands = Bands((), ())
        self.chart = CutChart()
        self.chart.setMinimumHeight(LEAST_CHART_HEIGHT)
        self.chart.cuts_moving.connect(lambda cuts: self._count_bands(self._with_cuts(cuts)))
        self.chart.cuts_set.connect(self._set_cuts)
        self._method = Chooser("Band rule", self._set_method, letters=16)
        self._count = WholeNumberBox("Number of bands", 2, MOST_BANDS, lambda count: self._edit(count=count, names=()))
        self._cuts = named(QLineEdit(placeholderText="Cut points, such as 40, 60"), "Cut points")
        self._cuts.editingFinished.connect(self._type_cuts)
        UndoPasser(self._cuts, self._cuts)
        tie = "Ticked, “over 80” is the upper band. Otherwise 80 itself is in it too."
        self._lower = tick_box("A value on a cut goes below it", lambda down: self._edit(equal_goes_up=not down), tie)
        self._table = GridView("Bands", sortable=False, fit_rows=4)
        self._hint = label(kind="muted", wrap=True)
        self._table.cells.can_rename = True
        self._table.cells.renamed.connect(self._rename)
        rule = row(label("Bands (bins)", "heading"), self._method, self._count, (self._cuts, 1))
        self._controls = framed(column(rule, self._table, row((self._hint, 1), self._lower)))
        self.setLayout(column((self.chart, 1), self._controls))

    def show_column(self, profile: ColumnProfiles, shown: Column, names: list[str]) -> None:
        """Edits apply to all of `names`."""
        self._column = shown
        self._names = names
        self._counts = profile.counts(shown)
        self._noun = profile.study.row_noun
        self._outcome = None if profile.study.roles.role_of[shown.name] == "outcome" else profile.outcome
        # As training will: from the rows that have an outcome.
        known = self._counts[:, :-1] if self._outcome else self._counts
        self._learn = lru_cache(maxsize=2)(lambda rule: BandRule.learn(rule, shown.levels, known, shown.unit))
        chart = partial(
            histogram, shown, self._counts, profile.outcome, absences=profile.absence_counts(shown), noun=self._noun
        )
        self.chart.show_column(shown, chart)
        self._controls.setVisible(shown.kind == "number")
        self.show_rule()

    def show_rule(self) -> None:
        rule = self._rule
        methods = ((text, method) for text, method in _RULES.items() if method != "auto" or self._outcome)
        self._method.offer(methods, rule and rule.method)
        self._count.setVisible(rule is not None and rule.method in ("width", "count"))
        self._count.put(rule.count if rule else 4)
        self._lower.setVisible(rule is not None)
        self._lower.setChecked(rule is not None and not rule.equal_goes_up)
        self._table.setVisible(rule is not None)
        self._show_hint(_HINTS[rule is not None])
        self._count_bands(rule)
        self.chart.show_bands(self._bands)

    @property
    def _rule(self) -> BandRule | None:
        if self._column.kind == "number":
            return self._state.recipe.columns.of(self._column.name).bands
        return None

    def _count_bands(self, rule: BandRule | None) -> None:
        self._bands = self._bands_of(rule)
        self._cuts.setText(cuts_text(self._bands.cuts))
        self._table.update_grid(bands_grid(self._column, self._bands, self._counts, self._outcome, self._noun))
        if rule and rule.method == "auto" and not self._bands.cuts:
            self._show_hint("No cut point tells the results apart better than chance.")

    def _bands_of(self, rule: BandRule | None) -> Bands:
        if rule is None:
            return Bands((), ("",))
        if self._clash(rule):
            return self._learn(replace(rule, names=()))
        return self._learn(rule)

    def _clash(self, rule: BandRule) -> Problem | None:
        try:
            self._learn(rule)
        except Problem as problem:
            return problem
        return None

    def _set_method(self, method: BandMethod | None) -> None:
        if method == "cuts":
            self._set_cuts(self._bands.cuts or self._learn(BandRule("count", 2)).cuts)
            self._cuts.setFocus()
        else:
            upward = self._rule is None or self._rule.equal_goes_up
            self._set_rule(BandRule(method, self._count.value(), equal_goes_up=upward) if method else None)

    def _type_cuts(self) -> None:
        if not self._cuts.isModified():
            return
        self._cuts.setModified(False)
        words = _typed_words(self._cuts.text(), float(np.abs(self._column.levels).max()))
        cuts = np.array([parse_cut(word) for word in words], dtype=np.float64)
        if np.isnan(cuts).any():
            self._show_hint(
                f"'{words[np.isnan(cuts).argmax()]}' is not a number. Type cut points such as 40, 60.", "caution"
            )
        elif len(cuts) >= MOST_BANDS:
            self._show_hint(f"The limit is {MOST_BANDS} bands.", "caution")
        else:
            self._set_cuts(tuple(np.unique(cuts).tolist()))

    def _with_cuts(self, cuts: tuple[float, ...]) -> BandRule:
        old = self._rule or BandRule("cuts")
        names = old.names if len(old.names) == len(cuts) + 1 else ()
        return BandRule("cuts", cuts=tuple(cuts), names=names, equal_goes_up=old.equal_goes_up)

    def _set_cuts(self, cuts: tuple[float, ...]) -> None:
        self._set_rule(self._with_cuts(cuts) if cuts else None)

    def _rename(self, band: int, name: str) -> None:
        names = [""] * len(self._bands.names)
        if self._rule and len(self._rule.names) == len(names):
            names = list(self._rule.names)
        names[band] = name
        self._edit(names=tuple(names))

    def _edit(self, **changes: object) -> None:
        if self._rule:
            self._set_rule(replace(self._rule, **changes))

    def _set_rule(self, rule: BandRule | None) -> None:
        problem = self._clash(rule) if rule else None
        if problem:
            return self._show_hint(str(problem), "caution")
        choices = self._state.recipe.columns.changed(self._names, bands=rule)
        self._state.apply(f"changing the bands of {self._column.name}", choices)
        return self.show_rule()

    def _show_hint(self, text: str, kind: str = "muted") -> None:
        self._hint.setText(text)
        restyle(self._hint, kind)


def _typed_words(text: str, largest: float) -> list[str]:
    """Commas part the cuts. With semicolons they are decimal marks, and 1,500 is one cut if the column reaches it."""

    def joined(thousands: re.Match[str]) -> str:
        digits = thousands[0].replace(",", "")
        return digits if float(digits) <= largest else thousands[0]

    if ";" in text:
        text = text.replace(",", ".")
    else:
        text = re.sub(r"(?<![\d.])\d{1,3}(,\d{3})+\b", joined, text)
    return re.findall(r"[^\s;,]+", text)
