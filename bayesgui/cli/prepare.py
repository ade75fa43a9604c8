"""`bayesgui prepare`: run a project's steps and write the table that they make."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bayesgui.cli import flags
from bayesgui.cli.output import print_notices
from bayesgui.prepare.steps import run_steps
from bayesgui.present.steps import write_prepared
from bayesgui.tables.kinds import with_kinds
from bayesgui.tables.writing.write import csv_blocks
from bayesgui.workflow.files.outputs import refuse_overwriting
from bayesgui.workflow.studying.table_cache import table_at


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_table(parser, "PROJECT")
    parser.add_argument("-o", "--output", metavar="OUT", type=Path, help="an .xlsx or .csv file; else CSV is printed")


def run(args: Namespace) -> None:
    recipe = flags.recipe_from(args)
    if args.output:
        refuse_overwriting(args.output, [args.table, *recipe.paths])
    sheet = table_at(recipe.source)
    steps = run_steps(sheet, recipe.steps, table_at)
    table = with_kinds(steps.table, recipe.source.reading.kinds)
    print_notices((*sheet.notices, *steps.notices))
    if args.output:
        write_prepared(table, steps, args.output)
    else:
        sys.stdout.writelines(csv_blocks(table))
