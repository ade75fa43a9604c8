"""`bayesgui correlate`: means, standard deviations, correlations and covariances."""

from argparse import ArgumentParser, Namespace

from bayesgui.cli import flags
from bayesgui.cli.output import print_json, print_notices
from bayesgui.present.relationships.correlations import correlation_blocks
from bayesgui.present.terminal import as_text
from bayesgui.workflow.studying.relationships import correlations_of


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_table(parser)
    flags.add_columns(parser)
    flags.add_json(parser)


def run(args: Namespace) -> None:
    study = flags.study_from(args, flags.recipe_from(args))
    found = correlations_of(study, [*args.use, *args.outcome] if args.use else [])
    notices = (*study.table_notices, *found.notices)
    moments = found.moments
    if args.json:
        result = {
            "columns": [column.name for column in found.columns],
            "mean": moments.means,
            "deviation": moments.deviations,
            "correlation": moments.correlation,
            "covariance": moments.covariance,
            "rows": moments.rows.astype(int),
        }
        print_json(result, notices)
    else:
        print_notices(notices)
        print(as_text(correlation_blocks(found)))
