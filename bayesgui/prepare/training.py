"""The rows that have an outcome, coded for the learners."""

from collections.abc import Container
from dataclasses import dataclass, replace

import msgspec
import numpy as np

from bayesgui.basics import progress
from bayesgui.basics.arrays import BLANK, Ints
from bayesgui.prepare.bands import BandRule
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.prepare.coding import Coding, coding_for
from bayesgui.prepare.examples import Attribute, Examples
from bayesgui.prepare.missing.electives import elective_names
from bayesgui.prepare.missing.gaps import Gaps, gaps_in
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.prepare.pupils import repeated_pupils
from bayesgui.prepare.roles import Roles
from bayesgui.stats.entropy import crosstab
from bayesgui.tables.table import Table


@dataclass(frozen=True, eq=False)
class Training:
    outcome: Outcome
    codings: tuple[Coding, ...]
    rules: tuple[BandRule | None, ...]
    examples: Examples
    """Without bands; see `banded`."""
    rows: Ints
    """Each example's row in the table."""
    id_name: str
    """What the rows of each of `examples.groups` share, if there are groups."""

    def banded(self, examples: Examples) -> Examples:
        """Some of the examples, with cut points learned from them alone."""
        attributes = tuple(_banded(examples, at, rule) for at, rule in enumerate(self.rules))
        return replace(examples, attributes=attributes)

    def without(self, names: Container[str]) -> "Training":
        kept = [at for at, coding in enumerate(self.codings) if coding.name not in names]
        codings = tuple(self.codings[at] for at in kept)
        rules = tuple(self.rules[at] for at in kept)
        return replace(self, codings=codings, rules=rules, examples=self.examples.only(kept))


def training_for(table: Table, roles: Roles, outcome: Outcome, choices: ColumnChoices) -> Training:
    classes = outcome.codes(table)
    rows = np.flatnonzero(classes != BLANK)
    codings, coded, rules = [], [], []
    gaps: dict[str, Gaps] = {}
    for name in progress.each(roles.names("attribute")):
        column = table[name] if len(rows) == len(table) else table[name].take(rows)
        choice = choices.of(name)
        codings.append(coding_for(column, choice).with_unseen_grades(column))
        coded.append(codings[-1].code(column))
        found = gaps_in(codings[-1].typed(column), column.unknown_rows)
        if found:
            gaps[codings[-1].name] = found
        rules.append(choice.bands if column.kind == "number" else None)
    ranks = np.array([column.ranks for column in coded], dtype=np.int32).reshape(len(coded), len(rows))
    attributes = tuple(coding.attribute for coding in codings)
    levels = tuple(column.levels for column in coded)
    examples = Examples(attributes, ranks, levels, outcome.classes, classes[rows], outcome_name=outcome.name)
    marks = outcome.marks(table, classes)
    examples = outcome.describing(examples, None if marks is None else marks[rows])
    examples = _without_subjects_not_taken(replace(examples, gaps=gaps))
    id_name, groups = repeated_pupils(table, rows, examples)
    return Training(outcome, tuple(codings), tuple(rules), replace(examples, groups=groups), rows, id_name)


def _without_subjects_not_taken(examples: Examples) -> Examples:
    electives = {name: examples.gaps[name].without_empty() for name in elective_names(examples)}
    return replace(examples, gaps={**examples.gaps, **electives})


def _banded(examples: Examples, at: int, rule: BandRule | None) -> Attribute:
    attribute = examples.attributes[at]
    if rule is None:
        return attribute
    table = crosstab(examples.ranks[at], examples.rank_count(at), examples.outcome, len(examples.classes))
    return msgspec.structs.replace(attribute, bands=rule.learn(examples.levels[at], table, attribute.unit))
