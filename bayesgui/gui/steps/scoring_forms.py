"""The scorecard and RFM."""

from PySide6.QtWidgets import QDoubleSpinBox, QFormLayout, QWidget

from bayesgui.gui.steps.fields import Changed, ColumnBox, Lines, section, text_field
from bayesgui.gui.steps.form import Form, Place, require
from bayesgui.gui.widgets.controls import Chooser, WholeNumberBox, label, named
from bayesgui.gui.widgets.layout import row
from bayesgui.prepare.steps import Indicator, Rfm, Scorecard
from bayesgui.prepare.steps.definitions import RFM_RANKS
from bayesgui.prepare.steps.suggest import free_name, likely_rfm
from bayesgui.tables.table import Table


class IndicatorLine(QWidget):
    def __init__(self, table: Table, changed: Changed, indicator: Indicator) -> None:
        super().__init__()
        self._column = ColumnBox("Indicator", changed)
        self._column.offering(table, indicator.column, lambda column: column.kind == "number")
        self._direction = Chooser("Which end is good", lambda _: changed(), letters=11)
        self._direction.offer([("High is good", True), ("Low is good", False)], indicator.high_is_good)
        self.setLayout(row((self._column, 1), self._direction, gap=5))
        self.setFocusProxy(self._column)

    def indicator(self) -> Indicator:
        require(self._column.name, "Choose a column for each indicator.")
        return Indicator(self._column.name, self._direction.value)


class RatingLine(QWidget):
    def __init__(self, name: str, changed: Changed, moved: Changed) -> None:
        super().__init__()
        self.name = text_field("Rating", name, changed)
        self.start = WholeNumberBox("Lowest total", 1, 9999, lambda _: moved())
        self.setLayout(row((self.name, 1), label("from a total of"), self.start, gap=5))
        self.setFocusProxy(self.name)


class ScorecardForm(Form):
    title = "Scorecard"
    about = "On each indicator the best quarter of rows score 3, the middle half 2 and the worst quarter 1."

    def __init__(self, place: Place, changed: Changed, step: Scorecard | None) -> None:
        super().__init__(place, changed, step)
        step = step or Scorecard((Indicator(""),), free_name("Rating", self.table))
        self._starts = step.starts
        self._shape = (len(step.indicators), len(step.ratings))
        self._name = text_field("Name of the new column", step.name, changed)
        self._indicators = Lines("indicator", "Add an indicator", lambda: self._indicator(Indicator("")), self._edited)
        self._indicators.show_lines(map(self._indicator, step.indicators))
        self._ratings = Lines("rating", "Add a rating", lambda: self._rating(""), self._edited, fewest=2)
        self._ratings.show_lines(map(self._rating, step.ratings))
        self._show_starts()
        self.lay_out(
            section("Indicators", self._indicators),
            section("Ratings, from the lowest total up", self._ratings),
            section("Name of the new column", self._name),
        )

    def step(self) -> Scorecard:
        ratings = tuple(line.name.text().strip() for line in self._ratings.lines)
        indicators = tuple(line.indicator() for line in self._indicators.lines)
        require(all(ratings), "Give each rating a name.")
        return Scorecard(indicators, self._name.text().strip(), ratings, self._starts)

    def _indicator(self, indicator: Indicator) -> IndicatorLine:
        return IndicatorLine(self.table, self.changed, indicator)

    def _rating(self, name: str) -> RatingLine:
        return RatingLine(name, self.changed, self._start_moved)

    def _edited(self) -> None:
        """With another number of indicators or ratings, the totals are shared out afresh."""
        self._starts, self._shape = (), (len(self._indicators.lines), len(self._ratings.lines))
        self._show_starts()
        self.changed()

    def _show_starts(self) -> None:
        indicators, ratings = self._shape
        starts = Scorecard((Indicator(""),) * indicators, "", ("",) * ratings, self._starts).rating_starts
        for at, (line, start) in enumerate(zip(self._ratings.lines, (indicators, *starts), strict=False)):
            line.start.put(start)
            line.start.setEnabled(at > 0)

    def _start_moved(self) -> None:
        self._starts = tuple(line.start.value() for line in self._ratings.lines[1:])
        self.changed()


class RfmForm(Form):
    title = "Rank payers (RFM)"
    about = "From a log of payments, rank each payer 1 to 5 for how recently, how often and how much they paid."

    def __init__(self, place: Place, changed: Changed, step: Rfm | None) -> None:
        super().__init__(place, changed, step)
        step = step or likely_rfm(self.table)
        columns = {"Who paid": step.who, "When": step.date, "How much": step.amount}
        self._columns = [ColumnBox(name, changed).offering(self.table, given) for name, given in columns.items()]
        self._weights = [self._weight(name, weight) for name, weight in zip(RFM_RANKS, step.weights, strict=True)]
        self._name = text_field("Name of the new column", step.name, changed)
        note = label("The value is each rank times its weight, added up. 5 is the best rank.", "muted", wrap=True)
        self.lay_out(
            section("The log's columns", _labelled(*self._columns)),
            section("Weights", _labelled(*self._weights), note),
            section("Name of the new column", self._name),
        )

    def step(self) -> Rfm:
        who, date, amount = (box.name for box in self._columns)
        require(who and date and amount, "Choose the columns that say who paid, when and how much.")
        recency, frequency, money = (box.value() for box in self._weights)
        return Rfm(who, date, amount, (recency, frequency, money), self._name.text().strip())

    def _weight(self, name: str, weight: float) -> QDoubleSpinBox:
        box = named(QDoubleSpinBox(decimals=3, maximum=1000, singleStep=0.1), name)
        box.setValue(weight)
        box.valueChanged.connect(lambda _: self.changed())
        return box


def _labelled(*fields: QWidget) -> QFormLayout:
    form = QFormLayout(verticalSpacing=5)
    for field in fields:
        words = label(field.accessibleName())
        words.setMinimumWidth(90)
        form.addRow(words, field)
    return form
