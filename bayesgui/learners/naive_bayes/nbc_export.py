"""Writing Christian Borgelt's naive Bayes files."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from bayesgui.basics.problem import Problem
from bayesgui.basics.tokens import quoted
from bayesgui.learners.naive_bayes.counts import Counts
from bayesgui.learners.naive_bayes.curves import Curves
from bayesgui.learners.naive_bayes.nbc import Classifier
from bayesgui.prepare.examples import Attribute


def nbc_text(classifier: Classifier) -> str:
    fit = classifier.fit
    outcome = classifier.outcome
    classes = classifier.classes
    used = [(classifier.attributes[at], fit.tables[at]) for at in np.flatnonzero(fit.weights)]
    if fit.is_weighted or not all(_is_plain(table, fit.smoothing) for _, table in used):
        raise Problem(
            "A .nbc file has no place for the weights and bands that Automatic naive Bayes chooses.",
            "Train naive Bayes as Textbook (nb:textbook), and export that.",
        )
    lines = [f"dom({quoted(attribute.name)}) = {_domain(attribute, table)};" for attribute, table in used]
    lines += [f"dom({quoted(outcome)}) = {_braced(map(quoted, classes))};", "", f"nbc({quoted(outcome)}) = {{"]
    lines += [f"  params = {fit.smoothing:.12g};"] if fit.smoothing else []
    lines.append(_prob(quoted(outcome), classes, [f"{count:.12g}" for count in fit.class_counts]))
    for attribute, table in used:
        lines.append(_prob(f"{quoted(attribute.name)}|{quoted(outcome)}", classes, _entries(attribute, table)))
    return "\n".join([*lines, "};", ""])


def _is_plain(table: Counts | Curves, smoothing: float) -> bool:
    if isinstance(table, Curves):
        return not table.shared
    return table.bands is None and bool((table.smoothing == smoothing).all())


def _domain(attribute: Attribute, table: Counts | Curves) -> str:
    if isinstance(table, Counts):
        return _braced(map(quoted, attribute.values))
    return "IR" if table.scale.decimals else "ZZ"


def _braced(items: Iterable[str]) -> str:
    return f"{{ {', '.join(items)} }}"


def _prob(subject: str, classes: Sequence[str], entries: Sequence[str]) -> str:
    lines = ",\n".join(f"    {quoted(name)}: {entry}" for name, entry in zip(classes, entries, strict=True))
    return f"  prob({subject}) = {{\n{lines} }};"


def _entries(attribute: Attribute, table: Counts | Curves) -> list[str]:
    if isinstance(table, Curves):
        return list(map(_normal, table.means, table.variances, table.known))
    names = list(map(quoted, attribute.values))
    return [_braced(f"{name}: {n:.12g}" for name, n in zip(names, row, strict=True)) for row in table.counts]


def _normal(mean: float, variance: float, known: float) -> str:
    """A mean that is large beside its spread, as a year is, needs more than six digits."""
    digits = 6 + int(math.log10(max(1.0, abs(mean) / math.sqrt(variance))))
    return f"N({mean:.{min(digits, 17)}g}, {variance:.6g}) [{known:.12g}]"
