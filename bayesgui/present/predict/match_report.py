"""How a new file fits a model, in words."""

from bayesgui.basics.wording import counted, listed, number
from bayesgui.workflow.predicting.column_match import ColumnMatch, Status
from bayesgui.workflow.predicting.matched import Matched
from bayesgui.workflow.predicting.run import PredictionRun


def match_summary(matched: Matched) -> str:
    stops = len(matched.stops)
    if stops == 1:
        return "Nothing is predicted yet: 1 column needs your answer."
    if stops:
        return f"Nothing is predicted yet: {stops:,} columns need your answer."
    if matched.step_problem:
        return "Nothing is predicted yet: the model's steps need your answer."
    needed = len(matched.columns)
    found = sum(column.status is not Status.WITHOUT for column in matched.columns)
    if needed == found:
        return "Every column that the model needs was found."
    return f"The model has {found:,} of the {counted(needed, 'column')} that it needs."


def other_files_sentence(run: PredictionRun) -> str:
    """They were found by their names, and it matters which data drop's they are."""
    tables = (table for outcome in run.outcomes for table in outcome.matched.sources.values() if table is not None)
    names = dict.fromkeys(table.name for table in tables if table.name != run.sheet.name)
    return f"Also read: {listed(names, most=4)}." if names else ""


def column_report(match: ColumnMatch) -> str:
    """What is out of the ordinary, or else a glimpse of what was read."""
    if match.remark:
        return match.remark
    if match.status is Status.WAITING:
        return "It will be made by the model's steps."
    column = match.column
    if column is None:
        return "Read by the model's steps."
    if column.kind == "number":
        held = " to ".join(dict.fromkeys(number(x, column.unit, 4) for x in (*column.levels[:1], *column.levels[-1:])))
    elif column.kind == "date":
        held = counted(column.distinct, "date")
    else:
        held = listed(column.values, most=6)
    blanks = int(column.blank.sum())
    return "; ".join(filter(None, [held, f"blank in {counted(blanks, 'row')}" if blanks else ""]))
