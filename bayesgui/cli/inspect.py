"""`bayesgui inspect`: how a table is read, and the role of each column."""

from argparse import ArgumentParser, Namespace

from bayesgui.basics.notice import problem_notice
from bayesgui.cli import flags
from bayesgui.cli.output import print_json, print_notices
from bayesgui.prepare.coding import grouping_for
from bayesgui.present.blocks import Paragraph
from bayesgui.present.columns import columns_grid, table_sentence
from bayesgui.present.terminal import as_text
from bayesgui.tables.column import Column
from bayesgui.workflow.studying.study import Study


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_table(parser)
    flags.add_columns(parser)
    flags.add_json(parser)


def run(args: Namespace) -> None:
    study = flags.study_from(args, flags.recipe_from(args))
    notices = list(study.notices)
    if study.problem:
        notices.append(problem_notice(study.problem, urgent=False))
    if args.json:
        columns = [_facts(study, column) for column in study.prepared_table().columns]
        print_json({"rows": len(study.table), "sheet": study.sheet.sheet, "columns": columns}, notices)
    else:
        print_notices(notices)
        print(as_text([Paragraph(table_sentence(study.table)), columns_grid(study)]))


def _facts(study: Study, column: Column) -> dict[str, object]:
    role = study.roles.role_of[column.name]
    blank = column.blank
    facts: dict[str, object] = {"name": column.name, "kind": column.kind, "role": role, "missing": blank.sum()}
    if column.kind == "category":
        facts["values"] = [group.name for group in grouping_for(column, study.inputs.choices.of(column.name)).groups]
    elif column.kind == "number":
        known = column.numbers[~blank]
        summary = (known.mean(), known.min(), known.max()) if len(known) else (None, None, None)
        facts |= zip(("mean", "min", "max"), summary, strict=True)
    elif column.kind == "date" and column.distinct:
        facts |= zip(("min", "max"), map(str, column.levels[[0, -1]].astype(int).astype("datetime64[D]")), strict=True)
    return facts
