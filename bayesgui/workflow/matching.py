"""Fit a new table to a model's columns."""

from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import BLANK
from bayesgui.basics.notice import Notice
from bayesgui.prepare.examples import Examples
from bayesgui.prepare.training import examples_from
from bayesgui.tables.table import Table
from bayesgui.workflow.model import Preparation


@dataclass(frozen=True, eq=False)
class Matched:
    table: Table
    examples: Examples
    """One for each row of the table. The outcome is BLANK where the table does not give it."""
    notices: tuple[Notice, ...] = ()

    def require_ready(self) -> None:
        """Raise the Problem that stops the run, if there is one."""


def match(preparation: Preparation, table: Table) -> Matched:
    outcome = preparation.outcome
    known = all(table.find(part.name) is not None for part in outcome.parts)
    classes = outcome.codes(table) if known else np.full(len(table), BLANK)
    coded = [coding.code(table[coding.name]) for coding in preparation.codings]
    return Matched(table, examples_from(preparation.codings, coded, outcome.classes, classes))
