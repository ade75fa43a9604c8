"""A model of release 1.0.0 may have learned `55:44` as 3,344 minutes, where today's reader gives 55.7."""

from collections.abc import Iterable

from bayesgui.basics.problem import Problem
from bayesgui.tables.cells.measures import minutes_and_seconds
from bayesgui.tables.column import Column


def refuse_durations_read_otherwise(columns: Iterable[Column | None]) -> None:
    for column in columns:
        if column is None or column.kind != "number":
            continue
        example = minutes_and_seconds(column.cell_texts.tolist())
        if example:
            raise Problem(
                f"This model comes from release 1.0.0, which took '{example}' in {column.name} for hours and minutes.",
                "It is now read as minutes and seconds, so the chances could be wrong. Train the model again.",
            )
