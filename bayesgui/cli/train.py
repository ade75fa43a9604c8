"""`bayesgui train`: test a model, train it on every row, and save it."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from bayesgui.basics.notice import Notice
from bayesgui.cli import flags
from bayesgui.cli.output import outcome_facts, print_json, tell
from bayesgui.learners.c45 import Tree
from bayesgui.learners.settings import parse_spec, spec_of
from bayesgui.present.compare.verdict import warnings_of_saved
from bayesgui.present.models import STORES_ROWS, introduction
from bayesgui.present.terminal import as_text
from bayesgui.workflow.comparing.compare import Comparison, compare, compare_to_save
from bayesgui.workflow.comparing.validation import ValidationCaution
from bayesgui.workflow.files.model_file import save_model
from bayesgui.workflow.files.outputs import refuse_other_kind, refuse_overwriting
from bayesgui.workflow.files.suffixes import MODEL_SUFFIX


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_table(parser)
    flags.add_columns(parser)
    parser.add_argument("--model", metavar="SPEC", help="such as knn:textbook,k=3; else the best that stores no rows")
    flags.add_testing(parser)
    parser.add_argument("-o", "--output", metavar="MODEL", type=Path, required=True, help="the .bayesmodel to write")
    flags.add_json(parser)


def run(args: Namespace) -> None:
    recipe = flags.recipe_from(args)
    refuse_overwriting(args.output, [args.table, *recipe.paths])
    refuse_other_kind(args.output, MODEL_SUFFIX)
    asked = parse_spec(args.model) if args.model else None
    study = flags.ready_study(args, recipe)
    if asked:
        comparison, storing = compare(study, [asked], recipe.testing), None
    else:
        comparison, storing = compare_to_save(study, recipe.learners, recipe.testing)
    assert comparison.best
    model = comparison.best.trained.model
    save_model(model, args.output)
    notices = (*study.notices, *comparison.notices, *_cautions(comparison, storing))
    if args.json:
        size = {"leaves": model.fitted.leaves, "nodes": model.fitted.nodes} if isinstance(model.fitted, Tree) else {}
        facts = {"model": args.model or spec_of(model.learner), "rows": model.rows, "attributes": model.needed}
        print_json({**facts, **outcome_facts(model.outcome), **size}, notices)
    else:
        tell(notices)
        print(as_text(introduction(model)))


def _cautions(comparison: Comparison, storing: Comparison | None) -> Iterator[Notice]:
    assert comparison.best
    sentences = warnings_of_saved(comparison, storing)
    if storing and storing.recommended:
        spec = spec_of(storing.recommended.learner)
        sentences.append(f"It stores the training rows, so it is saved only if you give --model {spec}.")
    if sentences:
        yield Notice(" ".join(sentences), kind=ValidationCaution.DOUBTFUL_MODEL)
    if comparison.best.learner.stores_rows:
        yield Notice(STORES_ROWS, kind=ValidationCaution.STORES_ROWS)
