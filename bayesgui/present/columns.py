"""A table's columns, described."""

import math
from collections.abc import Sequence

import numpy as np

from bayesgui.basics.row_noun import RowNoun
from bayesgui.basics.wording import counted, listed, percent
from bayesgui.prepare.choices import Role
from bayesgui.prepare.examples import Attribute
from bayesgui.present.blocks import Cell, Grid
from bayesgui.tables.column import Column
from bayesgui.tables.source import Kind
from bayesgui.tables.table import Table
from bayesgui.workflow.studying.profile import ColumnProfiles
from bayesgui.workflow.studying.study import Study

ROLE_NAMES: dict[Role, str] = {"outcome": "Outcome", "attribute": "Attribute", "label": "Label", "ignored": "Ignored"}
KIND_NAMES: dict[Kind, str] = {"number": "Number", "category": "Category", "date": "Date", "text": "Text"}
_STRENGTHS = ((0.25, "A lot"), (0.08, "Something"), (0.01, "A little"), (0.0, "Nothing"))
_GAPS = ((0.2, "Something"), (0.05, "A little"), (0.0, "Nothing"))


def table_sentence(table: Table, noun: RowNoun = RowNoun.ROW) -> str:
    rows = counted(len(table), noun)
    columns = counted(len(table.columns), "column")
    if len(table.sheets) > 1:
        return f"{table.name}, sheet {table.sheet}: {rows} and {columns}."
    return f"{table.name}: {rows} and {columns}."


def study_sentence(study: Study) -> str:
    """The table, and what training would predict from it."""
    about_table = table_sentence(study.table, study.row_noun)
    if study.training is None or study.problem:
        return about_table
    attributes = counted(len(study.roles.names("attribute")), "column")
    outcomes = study.roles.names("outcome")
    if len(outcomes) > len(study.outcomes):
        return f"{about_table} Predicting {len(outcomes)} subjects from {attributes}."
    return f"{about_table} Predicting {study.training.outcome.name} from {attributes}."


def columns_grid(study: Study) -> Grid:
    """It shows no value of a label, so it is fit for the report."""
    rows: list[list[Cell | str]] = []
    for column in study.table.columns:
        role = study.roles.role_of[column.name]
        blanks = Cell.count(int(np.count_nonzero(column.blank)))
        values = counted(column.distinct, "value") if role in ("label", "ignored") else values_in_brief(column)
        rows.append([column.name, ROLE_NAMES[role], KIND_NAMES[column.kind], blanks, values])
    return Grid("", ["Column", "Role", "Kind", "Blanks", "Values"], rows)


def profile_grid(profile: ColumnProfiles, listed_columns: Sequence[int]) -> Grid:
    study = profile.study
    rows: list[list[Cell | str]] = []
    for at in listed_columns:
        column = study.table.columns[at]
        role = study.roles.role_of[column.name]
        unused = study.roles.unused.get(column.name)
        rows.append(
            [
                Cell(column.name, strong=role == "outcome"),
                Cell(ROLE_NAMES[role], strong=role == "outcome", tip=unused.value[1] if unused else ""),
                KIND_NAMES[column.kind],
                Cell(f"{profile.blanks[at]:,}" if profile.blanks[at] else "", profile.blanks[at]),
                _strength_cell(profile, at),
            ]
        )
    return Grid("", ["Column", "Role", "Kind", "Blanks", "Tells us"], rows)


def _strength_cell(profile: ColumnProfiles, at: int) -> Cell:
    """A clear gap between two values is worth knowing of, even where it removes little of the doubt."""
    share = profile.strengths[at]
    gap = profile.gaps[at]
    if math.isnan(share):
        return Cell("", share)
    by_share = next(word for least, word in _STRENGTHS if share >= least)
    by_gap = next(word for least, word in _GAPS if gap >= least)
    word = next(word for _, word in _STRENGTHS if word in (by_share, by_gap))
    tips = [f"Alone, it removes {percent(share)} of the doubt about the outcome (mutual information)."]
    if profile.outcome and profile.outcome.predicts_mark:
        tips = [f"Alone, it explains {percent(share)} of the variation in the outcome (R²)."]
    elif gap:
        tips.append(f"Across its values, the share of one result changes by {gap * 100:.0f} points.")
    least = next(least for least, its_word in _STRENGTHS if its_word == word)
    shade = math.sqrt(max(share, least)) if least else 0.0
    return Cell(word, max(share, least), shade, tip=" ".join(tips))


def values_in_brief(column: Column) -> str:
    if not column.is_measured or not column.distinct:
        return listed(column.values, most=5)
    shown = Attribute(name=column.name, unit=column.unit, is_date=column.kind == "date")
    return f"{shown.show(column.levels[0], 4)} to {shown.show(column.levels[-1], 4)}"
