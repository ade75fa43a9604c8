"""`bayesgui compare`: test models on the same rows."""

from argparse import ArgumentParser, Namespace

from bayesgui.cli import flags
from bayesgui.cli.output import print_json
from bayesgui.learners.registry import AnyLearner
from bayesgui.learners.settings import parse_spec, spec_of
from bayesgui.workflow.compare import Comparison, compare


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_table(parser)
    flags.add_columns(parser)
    specs = "nb, knn, c45, full-bayes or network, with any settings, as in knn:textbook,k=3"
    parser.add_argument("--model", metavar="SPEC", action="append", default=[], help=specs)
    flags.add_testing(parser)
    flags.add_json(parser)


def run(args: Namespace) -> None:
    recipe = flags.recipe_from(args)
    asked = [(spec, parse_spec(spec)) for spec in args.model] or [(spec_of(one), one) for one in recipe.learners]
    study = flags.ready_study(args, recipe)
    comparison = compare(study, [learner for _, learner in asked], recipe.testing)
    print_json(_facts(comparison, asked), (*study.notices, *comparison.notices))


def _facts(comparison: Comparison, asked: list[tuple[str, AnyLearner]]) -> dict[str, object]:
    examples, recommended = comparison.study.ready().examples, comparison.recommended
    scores = {result.learner: result.scored for result in comparison.results}
    return {
        "rows": len(examples),
        "tested_rows": len(comparison.trial.examples),
        "classes": examples.classes,
        "attributes": [attribute.name for attribute in examples.attributes],
        "baseline": comparison.guess.accuracy,
        "recommended": next((spec for spec, one in asked if recommended and one == recommended.learner), None),
        "models": [
            {
                "model": spec,
                "accuracy": scores[one].accuracy,
                "brier": scores[one].brier,
                "confusion": scores[one].confusion,
            }
            for spec, one in asked
            if one in scores
        ],
    }
