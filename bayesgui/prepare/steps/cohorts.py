"""Telling the tables that a look-up stacks for other cohorts from those that every cohort needs."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from bayesgui.basics.arrays import BLANK
from bayesgui.prepare.steps.definitions import LookUp, Stack, Step
from bayesgui.prepare.steps.keys import shared_keys
from bayesgui.prepare.steps.sources import Read
from bayesgui.tables.source import Source
from bayesgui.tables.table import Table

_FEW_PUPILS = 0.1
"""A pupil who repeats a year is in two cohorts' files."""


def with_other_cohorts(step: LookUp, first_cohort: Table, read: Read) -> LookUp:
    """Where cohorts were stacked, a new file needs only as many of a look-up's tables as the first of them did."""

    def marked(inner: Step) -> Step:
        if not isinstance(inner, Stack):
            return inner
        is_used = [_serves(first_cohort, read(source), step) for source in (step.source, *inner.sources)]
        return replace(inner, other_cohorts=_spare(inner.sources, is_used))

    return replace(step, steps=tuple(map(marked, step.steps)))


def _spare(sources: Sequence[Source], is_used: Sequence[bool]) -> tuple[int, ...]:
    """`is_used` starts with the look-up's own source, which is always asked for and so can stand in for one."""
    used = [at for at in range(len(sources)) if is_used[at + 1]]
    if not is_used[0]:
        used = used[1:]
    return tuple(at for at in range(len(sources)) if at not in used)


def _serves(cohort: Table, part: Table, step: LookUp) -> bool:
    """Whether the part is about this cohort. It may be, if the keys are made by steps."""
    if any(cohort.find(here) is None or part.find(there) is None for here, there in step.keys):
        return True
    ours, theirs = shared_keys([[cohort[here] for here, _ in step.keys], [part[there] for _, there in step.keys]])
    part_keys = np.unique(theirs.of_row[theirs.of_row != BLANK])
    return bool(np.isin(part_keys, ours.of_row).sum() > _FEW_PUPILS * len(part_keys))
