"""`bayesgui show`: what a saved model learned."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from bayesgui.present.models import describe, introduction
from bayesgui.present.relationships.classifier import model_as_bif
from bayesgui.present.terminal import as_text
from bayesgui.present.tree.sql import sql_text
from bayesgui.present.tree.text import rules_text
from bayesgui.workflow.files.model_file import open_model, open_models
from bayesgui.workflow.files.nbc_file import as_nbc
from bayesgui.workflow.model import Model

# Each raises a Problem for a model that it cannot express.
FORMS: dict[str, Callable[[Model], str]] = {
    "text": lambda model: as_text([*introduction(model), *describe(model)]),
    "rules": rules_text,
    "sql": sql_text,
    "nbc": as_nbc,
    "bif": model_as_bif,
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", type=Path, help="a .bayesmodel or .nbc file")
    parser.add_argument("--outcome", metavar="COLUMN", default="", help="which model, where the file holds several")
    parser.add_argument(
        "--as",
        dest="form",
        choices=FORMS,
        default="text",
        help="rules and sql need a tree, nbc naive Bayes, bif a network",
    )


def run(args: Namespace) -> None:
    if args.form == "text" and not args.outcome:
        models = open_models(args.model)
    else:
        models = (open_model(args.model, args.outcome),)
    print("\n\n".join(FORMS[args.form](model).rstrip("\n") for model in models))
