"""`bayesgui train`: test a model, train it on every row, and save it."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from bayesgui.basics import progress
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.cli import flags
from bayesgui.cli.output import outcome_facts, print_each_as_json, print_notices
from bayesgui.cli.source_flag import ask_for_sources, sources_from
from bayesgui.learners.c45 import Tree
from bayesgui.learners.registry import AnyLearner
from bayesgui.learners.settings import parse_spec, spec_of
from bayesgui.present.blocks import Paragraph
from bayesgui.present.compare.misgivings import warnings_of_saved
from bayesgui.present.compare.subjects import subject_lines, subjects_verdict
from bayesgui.present.models import STORES_ROWS, introduction
from bayesgui.present.predict.drops import cost_sentence
from bayesgui.present.terminal import as_text
from bayesgui.tables.source import Source
from bayesgui.workflow.comparing.compare import Comparison, ModelResult, compare, compare_to_save
from bayesgui.workflow.comparing.validation import ValidationCaution
from bayesgui.workflow.drops.data_drop import WHOLE_YEAR, DataDrop, DropNotice, studies_at
from bayesgui.workflow.drops.earliness import whole_year_score
from bayesgui.workflow.drops.finding import drop_in, steps_of_attributes
from bayesgui.workflow.files.model_file import save_models
from bayesgui.workflow.files.outputs import refuse_other_kind, refuse_overwriting
from bayesgui.workflow.files.suffixes import MODEL_SUFFIX
from bayesgui.workflow.model import Model
from bayesgui.workflow.outcome_notices import across_outcomes
from bayesgui.workflow.predicting.match_choices import MatchChoices, source_label
from bayesgui.workflow.predicting.this_years_files import this_years_files
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.studying.study import Study


@dataclass(frozen=True)
class _Tested:
    comparison: Comparison
    result: ModelResult
    notices: tuple[Notice, ...]


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_table(parser)
    flags.add_columns(parser)
    parser.add_argument("--model", metavar="SPEC", help="such as knn:textbook,k=3; else the best that stores no rows")
    flags.add_testing(parser)
    group = parser.add_argument_group("for a data drop")
    group.add_argument("--for", dest="drop", metavar="NEW", type=Path, help="use only the columns that this table has")
    meaning = "where NEW's copy is of a table that the steps read"
    group.add_argument("--source", metavar="'NAME=PATH'", action="append", default=[], help=meaning)
    parser.add_argument("-o", "--output", metavar="MODEL", type=Path, required=True, help="the .bayesmodel to write")
    flags.add_json(parser)


def run(args: Namespace) -> None:
    recipe = flags.recipe_from(args)
    refuse_overwriting(args.output, [args.table, *recipe.paths, *filter(None, [args.drop])])
    refuse_other_kind(args.output, MODEL_SUFFIX)
    asked = parse_spec(args.model) if args.model else None
    whole_year = flags.ready_studies(args, recipe)
    drop = _drop_from(args, recipe, whole_year[0])
    tested = [_tested(study, recipe, asked) for study in progress.each(studies_at(drop, recipe, whole_year))]
    if not drop.is_whole_year:
        tested = [_with_cost(one, study) for one, study in zip(tested, whole_year, strict=True)]
    save_models([one.result.trained.model for one in tested], args.output)
    if args.json:
        print_each_as_json(
            [(_facts(one.result.trained.model, args.model), one.notices) for one in tested], as_list=bool(args.each)
        )
        return
    print_notices(across_outcomes({one.comparison.outcome.name: one.notices for one in tested}))
    if len(tested) == 1:
        print(as_text(introduction(tested[0].result.trained.model)))
    else:
        comparisons = [one.comparison for one in tested]
        results = [one.result for one in tested]
        print(as_text([Paragraph(subjects_verdict(comparisons, results)), subject_lines(comparisons, results)]))


def _drop_from(args: Namespace, recipe: Recipe, whole_year: Study) -> DataDrop:
    if args.drop is None:
        if args.source:
            raise Problem("--source says where a new table's files are.", "Name that table with --for.")
        return WHOLE_YEAR
    source = Source(str(args.drop.absolute()))
    choices = MatchChoices(sources=sources_from(args.source, recipe.steps), takes_likeliest_file=False)
    steps = steps_of_attributes(whole_year)
    found = this_years_files(steps, source.path)
    in_doubt = [source_label(learned) for learned, files in found.items() if len(files) > 1]
    lacking = [label for label in in_doubt if label not in choices.sources]
    if lacking:
        raise ask_for_sources(lacking, steps, source.path)
    return drop_in(source, choices, recipe, whole_year)


def _with_cost(tested: _Tested, whole_year: Study) -> _Tested:
    later = whole_year_score(whole_year, tested.result.learner, tested.comparison.testing)
    text = cost_sentence([tested.result], [later])
    return replace(tested, notices=(*tested.notices, Notice(text, kind=DropNotice.COST)))


def _tested(study: Study, recipe: Recipe, asked: AnyLearner | None) -> _Tested:
    if asked:
        comparison = compare(study, [asked], recipe.testing)
        storing = None
    else:
        comparison, storing = compare_to_save(study, recipe.learners, recipe.testing)
    assert comparison.best
    return _Tested(comparison, comparison.best, (*study.notices, *comparison.notices, *_cautions(comparison, storing)))


def _facts(model: Model, spec: str | None) -> dict[str, object]:
    facts: dict[str, object] = {"model": spec or spec_of(model.learner), "rows": model.rows, "attributes": model.needed}
    facts |= outcome_facts(model.outcome)
    if isinstance(model.fitted, Tree):
        facts |= {"leaves": model.fitted.leaves, "nodes": model.fitted.nodes}
    return facts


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
