"""Which sheet of a workbook to predict, and what is still worth saying of how it was read."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

import msgspec
import numpy as np

from bayesgui.basics import progress
from bayesgui.basics.arrays import BLANK
from bayesgui.basics.notice import Notice, Overrule
from bayesgui.basics.problem import Problem
from bayesgui.prepare.steps import sources_of
from bayesgui.tables.decisions.causes import ReaderNotice
from bayesgui.tables.source import Reading, Source
from bayesgui.tables.table import Table
from bayesgui.workflow.model import Model, Trained
from bayesgui.workflow.predicting.column_match import ColumnMatch
from bayesgui.workflow.predicting.match_choices import MatchChoices, with_usual_sources
from bayesgui.workflow.predicting.predictions import match_to
from bayesgui.workflow.studying.table_cache import table_at

_MOST_SHEETS_TRIED = 6


def sheet_to_predict(trained: Trained, asked_for: Source) -> Source:
    """Whoever chooses the workbook that the model learned from means another of its sheets, if one fits."""
    if trained.study and asked_for == Source(trained.study.inputs.source.path):
        return suggested_sheet(trained) or asked_for
    return asked_for


def with_dates_as_learned(source: Source, model: Model) -> Source:
    """Where training had the month first, so has a later file whose dates could be read both ways."""
    had_month_first = any(coding.notation.month_first for coding in model.preparation.codings)
    if not had_month_first or source.reading.day_first is not None:
        return source
    return Source(source.path, msgspec.structs.replace(source.reading, day_first=False))


def suggested_sheet(trained: Trained) -> Source | None:
    """Of those that it did not learn from and that have all it needs, the one with the most results still to come."""
    if trained.study is None:
        return None
    model = trained.model
    inputs = trained.study.inputs
    own = trained.study.sheet
    path = inputs.source.path
    learned_from = {source.reading.sheet for source in sources_of(inputs.steps) if source.path == path}
    others = [name for name in own.sheets if name != own.sheet and name not in learned_from]
    share_to_come: dict[Source, float] = {}
    for name in progress.each(others[:_MOST_SHEETS_TRIED]):
        source = Source(path, Reading(sheet=name))
        with suppress(Problem):
            choices = with_usual_sources(MatchChoices(), model, source, inputs.steps)
            matched = match_to(model, table_at(source), choices)
            if matched.is_ready:
                share_to_come[source] = float((matched.examples.outcome == BLANK).mean())
    return max(share_to_come, key=share_to_come.__getitem__, default=None)


def reading_notices(
    sheet: Table, reading: Reading, choices: MatchChoices, columns: Iterable[ColumnMatch]
) -> tuple[Notice, ...]:
    """The reader's notices, less the questions that the model or the match report has settled."""
    by_heading = {column.found: column for column in columns if column.found}
    still_open = (notice for notice in sheet.notices if not _is_settled(notice, sheet, choices, by_heading))
    return tuple(_without_retyping(notice, reading) for notice in still_open)


def _is_settled(notice: Notice, sheet: Table, choices: MatchChoices, by_heading: Mapping[str, ColumnMatch]) -> bool:
    """It would be false, because the model reads each of its columns in another way."""
    if not notice.columns or any(name not in by_heading for name in notice.columns):
        return False
    matches = [by_heading[name] for name in notice.columns]
    if notice.kind is ReaderNotice.MAY_BE_PERCENTAGES:
        return all(choices.of(match.name).converts for match in matches)
    if notice.kind in (ReaderNotice.NUMBERS_AS_BLANK, ReaderNotice.NUMBERS_WITH_WORDS):
        return all(_is_read_otherwise(match, sheet) for match in matches)
    return False


def _is_read_otherwise(match: ColumnMatch, sheet: Table) -> bool:
    assert match.found
    return match.column is not None and not np.array_equal(match.column.levels, sheet[match.found].levels)


def _without_retyping(notice: Notice, reading: Reading) -> Notice:
    """The model's kinds govern, so an offer to read a column as another kind would do nothing."""

    def keeps_kinds(overrule: Overrule) -> bool:
        return isinstance(overrule.settings, Reading) and overrule.settings.kinds == reading.kinds

    return replace(notice, overrules=tuple(filter(keeps_kinds, notice.overrules)))
