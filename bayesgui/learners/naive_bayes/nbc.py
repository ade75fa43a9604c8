"""Reading Christian Borgelt's naive Bayes files: `dom` statements, then one `nbc` model."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from bayesgui.basics.arrays import Floats
from bayesgui.basics.tokens import Tokens
from bayesgui.learners.naive_bayes.counts import Counts
from bayesgui.learners.naive_bayes.curves import Curves, curves_from
from bayesgui.learners.naive_bayes.fitted import NaiveBayesFit
from bayesgui.learners.naive_bayes.scale import LARGEST, CurveRange
from bayesgui.prepare.examples import Attribute

Entry = TypeVar("Entry")
_PERCENTAGE = re.compile(r"\d+(\.\d*)?%")


@dataclass(frozen=True, eq=False)
class Classifier:
    """What a file holds."""

    attributes: tuple[Attribute, ...]
    outcome: str
    classes: tuple[str, ...]
    fit: NaiveBayesFit


def read_nbc(text: str, file_name: str) -> Classifier:
    return _NbcReader(Tokens(text, file_name, marks="(){}[],;:=|")).classifier()


@dataclass(frozen=True)
class _Numbers:
    """The domain of a number."""

    whole: bool
    limits: tuple[float, float] | None


class _NbcReader:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._domains: dict[str, dict[str, int] | _Numbers] = {}
        """Categories come with their positions."""

    def classifier(self) -> Classifier:
        while self._tokens.accept("dom"):
            self._domain()
        outcome, classes = self._heading()
        smoothing, shares_out_blanks = self._parameters()
        class_counts = self._class_counts(outcome, classes)
        tables: dict[str, Counts | Curves] = {}
        while not self._tokens.accept("}"):
            name = self._subject(outcome, taken=[outcome, *tables])
            table = self._table(self._domains[name], classes, smoothing)
            if shares_out_blanks and isinstance(table, Counts):
                table = _with_blanks_shared_out(table, class_counts)
            tables[name] = table
        self._tokens.expect(";")
        if not self._tokens.at_end:
            raise self._tokens.expected("the end of the file")
        weights = np.array([table.is_readable for table in tables.values()], dtype=np.float64)
        fit = NaiveBayesFit(
            class_counts=class_counts, smoothing=smoothing, tables=tuple(tables.values()), weights=weights
        )
        return Classifier(tuple(map(self._attribute, tables)), outcome, tuple(classes), fit)

    def _attribute(self, name: str) -> Attribute:
        domain = self._domains[name]
        if isinstance(domain, _Numbers):
            return Attribute(name=name, is_number=True)
        return Attribute(name=name, categories=tuple(domain))

    def _domain(self) -> None:
        tokens = self._tokens
        tokens.expect("(")
        line = tokens.line
        name = tokens.name("a column's name")
        if name in self._domains:
            raise tokens.problem(f"'{name}' is declared twice", line)
        tokens.expect(")", "=")
        self._domains[name] = self._categories() if tokens.accept("{") else self._numbers()
        tokens.expect(";")

    def _categories(self) -> dict[str, int]:
        places: dict[str, int] = {}

        def read() -> None:
            line = self._tokens.line
            name = self._tokens.name("a value")
            if name in places:
                raise self._tokens.problem(f"'{name}' is listed twice", line)
            places[name] = len(places)

        self._tokens.items(read, "}")
        self._limits()
        return places

    def _numbers(self) -> _Numbers:
        for keyword in ("ZZ", "Z", "IR", "R"):
            if self._tokens.accept(keyword):
                return _Numbers("Z" in keyword, self._limits())
        raise self._tokens.expected("'{', 'ZZ' or 'IR'")

    def _limits(self) -> tuple[float, float] | None:
        if not self._tokens.accept("["):
            return None
        low = self._number("the lowest value", -LARGEST)
        self._tokens.expect(",")
        high = self._number("the highest value", low)
        self._tokens.expect("]")
        return low, high

    def _heading(self) -> tuple[str, dict[str, int]]:
        if not self._tokens.accept("nbc"):
            raise self._tokens.expected("'dom' or 'nbc'")
        self._tokens.expect("(")
        line = self._tokens.line
        outcome = self._tokens.name("the outcome's name")
        classes = self._domains.get(outcome)
        if not isinstance(classes, dict):
            raise self._tokens.problem(f"the outcome '{outcome}' has no 'dom' statement that lists its values", line)
        self._tokens.expect(")", "=", "{")
        return outcome, classes

    def _parameters(self) -> tuple[float, bool]:
        """The smoothing, and whether blanks are shared out among a category's values (`distuv`)."""
        if not self._tokens.accept("params"):
            return 0.0, False
        self._tokens.expect("=")
        smoothing = self._number("a smoothing of 0 or more")
        shares_out_blanks = False
        while self._tokens.accept(","):
            if self._tokens.accept("distuv"):
                shares_out_blanks = True
            elif not self._tokens.accept("maxllh"):  # That says only how the variances, given as they are, were found.
                raise self._tokens.expected("'distuv' or 'maxllh'")
        self._tokens.expect(";")
        return smoothing, shares_out_blanks

    def _class_counts(self, outcome: str, classes: dict[str, int]) -> Floats:
        line = self._tokens.line
        self._tokens.expect("prob", "(")
        self._name_of(outcome)
        self._tokens.expect(")", "=")
        counts = self._counts(classes)
        self._tokens.expect(";")
        if not sum(counts):
            raise self._tokens.problem(f"every count of '{outcome}' is zero", line)
        return np.array(counts)

    def _subject(self, outcome: str, taken: list[str]) -> str:
        if not self._tokens.accept("prob"):
            raise self._tokens.expected("'prob' or '}'")
        self._tokens.expect("(")
        line = self._tokens.line
        name = self._tokens.name("a column's name")
        if name in taken or name not in self._domains:
            complaint = "already has a table" if name in taken else "has no 'dom' statement"
            raise self._tokens.problem(f"'{name}' {complaint}", line)
        self._tokens.expect("|")
        self._name_of(outcome)
        self._tokens.expect(")", "=")
        return name

    def _name_of(self, outcome: str) -> None:
        line = self._tokens.line
        name = self._tokens.name(f"'{outcome}'")
        if name != outcome:
            raise self._tokens.problem(f"expected '{outcome}', but found '{name}'", line)

    def _table(self, domain: dict[str, int] | _Numbers, classes: dict[str, int], smoothing: float) -> Counts | Curves:
        table: Counts | Curves
        if isinstance(domain, _Numbers):
            means, variances, known = np.array(self._entries(classes, self._normal, (0.0, 0.0, 0.0))).T
            table = curves_from(known, means, variances, _scale(domain, means[known > 0], variances[known > 0]))
        else:
            counts = self._entries(classes, lambda: self._counts(domain), [0.0] * len(domain))
            table = Counts(np.array(counts), np.full(len(classes), smoothing))
        self._tokens.expect(";")
        return table

    def _counts(self, places: dict[str, int]) -> list[float]:
        return self._entries(places, self._count, 0.0)

    def _count(self) -> float:
        """A percentage may follow it, as in `4 (40.0%)`. That is only for the reader."""
        count = self._number("a count of 0 or more")
        if self._tokens.accept("("):
            line = self._tokens.line
            share = self._tokens.name("a percentage")
            if self._tokens.accept("%"):
                share += "%"
            if not _PERCENTAGE.fullmatch(share):
                raise self._tokens.problem("expected a percentage in the brackets", line)
            self._tokens.expect(")")
        return count

    def _normal(self) -> tuple[float, float, float]:
        self._tokens.expect("N", "(")
        mean = self._number("a mean", -LARGEST)
        self._tokens.expect(",")
        variance = self._number("a variance of 0 or more")
        self._tokens.expect(")", "[")
        known = self._number("a count of 0 or more")
        self._tokens.expect("]")
        return mean, variance, known

    def _entries(self, places: dict[str, int], read: Callable[[], Entry], absent: Entry) -> list[Entry]:
        """`{ name: entry, … }` in any order, put in the order of the domain."""
        found: dict[str, Entry] = {}

        def read_one() -> None:
            line = self._tokens.line
            name = self._tokens.name("a value")
            if name in found or name not in places:
                complaint = "is listed twice" if name in found else "is not in its 'dom' statement"
                raise self._tokens.problem(f"'{name}' {complaint}", line)
            self._tokens.expect(":")
            found[name] = read()

        self._tokens.expect("{")
        self._tokens.items(read_one, "}")
        return [found.get(name, absent) for name in places]

    def _number(self, what: str, least: float = 0.0) -> float:
        line = self._tokens.line
        value = self._tokens.number(what, least)
        if value > LARGEST:
            raise self._tokens.problem(f"{value:g} is too large", line)
        return value if abs(value) > 1 / LARGEST else 0.0


def _with_blanks_shared_out(table: Counts, class_counts: Floats) -> Counts:
    """Each class's rows without a value count equally toward every value."""
    blanks = np.maximum(class_counts - table.known, 0)
    return Counts(table.counts + blanks[:, None] / table.counts.shape[1], table.smoothing)


def _scale(domain: _Numbers, means: Floats, variances: Floats) -> CurveRange:
    """A file need not give limits, and never gives the step; the curves suggest both."""
    spreads = np.sqrt(variances)
    reach = (float((means - 3 * spreads).min()), float((means + 3 * spreads).max())) if len(means) else (0.0, 0.0)
    low, high = domain.limits or reach
    if domain.whole:
        return CurveRange(float(math.floor(low)), float(math.ceil(high)), 1.0, 0)
    step = float(spreads[spreads > 0].min(initial=high - low or 1.0)) / 100
    return CurveRange(low, high, step, max(1, -math.floor(math.log10(step))))
