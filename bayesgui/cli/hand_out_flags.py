"""The flags of `predict` that make hand-outs in place of an export."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from bayesgui.basics.arrays import Ints
from bayesgui.basics.problem import Problem
from bayesgui.cli.paper_flag import add_paper
from bayesgui.workflow.handing_out.cohort import Cohort, cohort_of
from bayesgui.workflow.handing_out.readers import Audience, HandOutChoices, rows_called, usual_columns
from bayesgui.workflow.predicting.roster import Roster

if TYPE_CHECKING:
    from bayesgui.present.handouts import HandOut

_NOT_FOR_GOVERNORS = ("show", "only", "only_listed")
_ONLY_FOR_HAND_OUTS = ("group_by", "only", "only_listed", "one_file", "paper")


def add_hand_out_flags(parser: ArgumentParser) -> None:
    flags = parser.add_argument_group("hand-outs (give -o NAME.pdf)")
    flags.add_argument(
        "--hand-out",
        choices=[audience.value for audience in Audience],
        help="a sheet for each tutor, a page for each pupil, or one page for governors",
    )
    flags.add_argument("--group-by", metavar="COLUMN", help="the column of groups, or '' for none; else it is guessed")
    flags.add_argument(
        "--show",
        metavar="COLUMN",
        action="append",
        help="print these columns; with --split-by, keep this protected column",
    )
    flags.add_argument("--only", metavar="NAME", action="append", help="only this group, or this pupil's name or ID")
    flags.add_argument("--only-listed", action="store_true", help="only those on the support list")
    flags.add_argument("--one-file", action="store_true", help="put every reader's pages in one PDF, to print")
    add_paper(parser)


def check_hand_out_flags(args: Namespace) -> None:
    """Before any work is done."""
    is_pdf = args.output is not None and args.output.suffix.lower() == ".pdf"
    if args.hand_out is None:
        if is_pdf:
            raise Problem("A PDF is for a hand-out.", "Add --hand-out tutors, pupils or governors.")
        _refuse(args, _ONLY_FOR_HAND_OUTS, "{flag} is for hand-outs.", "Add --hand-out and -o NAME.pdf.")
        if args.show and not args.split_by:
            raise Problem("--show is for hand-outs and split files.", "A whole export has every column.")
        return
    if not is_pdf:
        raise Problem("A hand-out is saved as a PDF.", "Add -o NAME.pdf.")
    _refuse(args, ("split_by", "live"), "{flag} is for spreadsheets.", "A hand-out's groups are given by --group-by.")
    if Audience(args.hand_out) is Audience.GOVERNORS:
        _refuse(args, _NOT_FOR_GOVERNORS, "{flag} does not apply to governors.", "Their page has no pupil's own data.")


def _refuse(args: Namespace, names: tuple[str, ...], headline: str, advice: str) -> None:
    for name in names:
        if vars(args).get(name):
            raise Problem(headline.format(flag="--" + name.replace("_", "-")), advice)


def shown_columns(args: Namespace, roster: Roster) -> tuple[str, ...]:
    return tuple(dict.fromkeys(roster.table[name].name for name in args.show or ()))


def hand_out_from(args: Namespace, roster: Roster) -> "HandOut":
    from bayesgui.present.handouts import HandOut

    cohort = cohort_of(roster)
    audience = Audience(args.hand_out)
    columns = shown_columns(args, roster) or usual_columns(cohort, audience)
    choices = HandOutChoices(audience, _group_by(args, cohort), columns)
    return HandOut(cohort, replace(choices, rows=_rows(args, cohort, choices)))


def files_not_named(args: Namespace, hand_out: "HandOut") -> list[Path]:
    return [path for path in hand_out.files(args.output, in_one=args.one_file) if path != args.output]


def _group_by(args: Namespace, cohort: Cohort) -> str:
    if args.group_by is None:
        return cohort.usual_group
    return cohort.table[args.group_by].name if args.group_by else ""


def _rows(args: Namespace, cohort: Cohort, choices: HandOutChoices) -> Ints:
    rows = np.arange(len(cohort.table))
    if args.only:
        rows = np.unique(np.concatenate([rows_called(cohort, choices, name) for name in args.only]))
    if not args.only_listed:
        return rows
    if cohort.is_listed is None:
        raise Problem("--only-listed needs a support list.", "Add --support, --support-from or --support-between.")
    listed: Ints = rows[cohort.is_listed[rows]]
    return listed
