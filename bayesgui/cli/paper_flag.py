"""`--paper`, for every command that writes a PDF."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bayesgui.present.report import Paper


def add_paper(parser: ArgumentParser) -> None:
    meaning = "the size of a PDF's pages; else the usual one in this computer's country"
    parser.add_argument("--paper", choices=("A4", "Letter"), type=str.capitalize, help=meaning)


def paper_from(args: Namespace) -> "Paper":
    from bayesgui.present.report import Paper, usual_paper

    return Paper[args.paper] if args.paper else usual_paper()
