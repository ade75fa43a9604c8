"""`bayesgui generate`: made-up rows that follow a model."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bayesgui.cli.output import print_notices
from bayesgui.tables.writing.write import csv_blocks, write_table
from bayesgui.workflow.files.model_file import open_model
from bayesgui.workflow.files.outputs import refuse_overwriting
from bayesgui.workflow.predicting.generate import USUAL_ROWS, generate, made_up_notice


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", type=Path, help="a naive Bayes, full Bayes or network model")
    parser.add_argument(
        "--rows", metavar="N", type=int, default=USUAL_ROWS, help=f"how many; {USUAL_ROWS} if not given"
    )
    parser.add_argument("--outcome", metavar="COLUMN", default="", help="which model, where the file holds several")
    parser.add_argument("--seed", metavar="N", type=int, default=0, help="the same seed gives the same rows")
    parser.add_argument("-o", "--output", metavar="OUT", type=Path, help="an .xlsx or .csv file; else CSV is printed")


def run(args: Namespace) -> None:
    table = generate(open_model(args.model, args.outcome), args.rows, args.seed)
    if args.output:
        refuse_overwriting(args.output, [args.model])
        write_table(table, args.output)
    else:
        sys.stdout.writelines(csv_blocks(table))
    print_notices([made_up_notice(len(table))])
