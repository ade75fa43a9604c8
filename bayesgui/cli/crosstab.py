"""`bayesgui crosstab`: the confusion matrix of any two columns."""

from argparse import ArgumentParser, Namespace

from bayesgui.cli import flags
from bayesgui.cli.output import print_json, print_notices
from bayesgui.present.blocks import Paragraph
from bayesgui.present.relationships.crosstab import crosstab_grid, crosstab_sentences
from bayesgui.present.terminal import as_text
from bayesgui.workflow.studying.crosstab import crosstab_of


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_table(parser)
    parser.add_argument("actual", metavar="ACTUAL", help="the column that goes down")
    parser.add_argument("predicted", metavar="PREDICTED", help="the column that goes across")
    flags.add_columns(parser)
    flags.add_json(parser)


def run(args: Namespace) -> None:
    study = flags.study_from(args, flags.recipe_from(args))
    found = crosstab_of(study, args.actual, args.predicted)
    notices = (*study.table_notices, *found.notices)
    counts = found.counts
    if args.json:
        errors = counts.sum() - counts.trace() if found.comparable else None
        result = {"actual": found.actual.values, "predicted": found.predicted.values, "confusion": counts}
        print_json({**result, "errors": errors}, notices)
    else:
        print_notices(notices)
        print(as_text([Paragraph(crosstab_sentences(found)), crosstab_grid(found)]))
