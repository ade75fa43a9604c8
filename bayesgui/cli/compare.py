"""`bayesgui compare`: test models on the same rows."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from bayesgui.basics import progress
from bayesgui.basics.problem import Problem
from bayesgui.cli import flags
from bayesgui.cli.output import outcome_facts, print_each_as_json, print_notices
from bayesgui.cli.paper_flag import add_paper, paper_from
from bayesgui.learners.registry import AnyLearner
from bayesgui.learners.settings import parse_spec, spec_of
from bayesgui.present.blocks import Block, Heading, Paragraph
from bayesgui.present.compare.curves import chances_sentence
from bayesgui.present.compare.groups import group_blocks
from bayesgui.present.compare.matrices import confusion_grid
from bayesgui.present.compare.scores import detail_blocks, how_tested, score_grid
from bayesgui.present.compare.subjects import subject_lines, subjects_verdict
from bayesgui.present.compare.verdict import verdict_of
from bayesgui.present.terminal import as_text
from bayesgui.workflow.comparing.compare import Comparison, ModelResult, compare
from bayesgui.workflow.comparing.scoring import Scored
from bayesgui.workflow.files.outputs import refuse_overwriting
from bayesgui.workflow.outcome_notices import across_outcomes


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_table(parser)
    flags.add_columns(parser)
    specs = "points, nb, knn, c45, full-bayes or network, with any settings, as in knn:textbook,k=3; repeat for each"
    parser.add_argument("--model", metavar="SPEC", action="append", default=[], help=specs)
    flags.add_testing(parser)
    parser.add_argument("--group-by", metavar="COLUMN", default="", help="show the errors in each group of this column")
    parser.add_argument("--detail", action="store_true", help="add kappa, AUC, per-class figures and pairwise tests")
    parser.add_argument("-o", "--output", metavar="REPORT", type=Path, help="write a report: .pdf, .html or .xlsx")
    parser.add_argument("--full-report", action="store_true", help="write the full report, not the two-page one")
    add_paper(parser)
    flags.add_json(parser)


def run(args: Namespace) -> None:
    recipe = flags.recipe_from(args)
    asked = [(spec, parse_spec(spec)) for spec in args.model] or [(spec_of(one), one) for one in recipe.learners]
    if args.full_report and not args.output:
        raise Problem("--full-report needs a file to write.", "Add -o report.pdf.")
    if args.output:
        from bayesgui.present import report

        report.check_form(args.output)
        refuse_overwriting(args.output, [args.table, *recipe.paths])
    studies = flags.ready_studies(args, recipe)
    group_by = studies[0].table[args.group_by].name if args.group_by else ""
    if group_by in studies[0].roles.names("outcome"):
        raise Problem(f"{group_by} is the outcome, so it cannot group the errors.", "Choose another column.")
    learners = [learner for _, learner in asked]
    comparisons = [compare(study, learners, recipe.testing) for study in progress.each(studies)]
    notices = {one.outcome.name: (*one.study.notices, *one.notices) for one in comparisons}
    chosen = [comparison.best for comparison in comparisons if comparison.best]
    if args.output:
        in_full = args.full_report or report.is_always_full(args.output)
        content = report.report_of_each(comparisons, chosen, group_by, in_full=in_full)
        report.save_report(content, args.output, paper_from(args))
    if args.json:
        results = [(_facts(one, asked), notices[one.outcome.name]) for one in comparisons]
        print_each_as_json(results, as_list=bool(args.each))
        return
    print_notices(across_outcomes(notices))
    if len(comparisons) == 1:
        print(as_text(_blocks(comparisons[0], group_by, in_detail=args.detail)))
    else:
        print(as_text(_blocks_of_each(comparisons, chosen, group_by, in_detail=args.detail)))


def _blocks_of_each(
    comparisons: list[Comparison], chosen: list[ModelResult], group_by: str, *, in_detail: bool
) -> Iterator[Block]:
    yield Paragraph(subjects_verdict(comparisons, chosen))
    yield subject_lines(comparisons, chosen)
    if not (in_detail or group_by):
        yield Paragraph("Add --detail for each subject's own comparison.")
        return
    for comparison in comparisons:
        yield Heading(comparison.outcome.name)
        yield from _blocks(comparison, group_by, in_detail=in_detail)


def _blocks(comparison: Comparison, group_by: str, *, in_detail: bool) -> Iterator[Block]:
    best = comparison.best
    assert best
    yield from verdict_of(comparison).blocks
    yield score_grid(comparison)
    yield Paragraph(how_tested(comparison))
    if not comparison.outcome.predicts_mark:
        yield from (confusion_grid(comparison, result) for result in comparison.results)
    yield Paragraph(f"{comparison.name_of(best.learner)}: {chances_sentence(comparison, best)}")
    if group_by:
        yield Heading(f"Errors by group: {comparison.name_of(best.learner)}")
        yield from group_blocks(comparison, best, comparison.validation.table[group_by])
    if in_detail:
        yield from detail_blocks(comparison)


def _facts(comparison: Comparison, asked: list[tuple[str, AnyLearner]]) -> dict[str, object]:
    examples = comparison.study.ready().examples
    recommended = comparison.recommended
    scores = {result.learner: result.scored for result in comparison.results}
    return {
        "rows": len(examples),
        "tested_rows": len(comparison.validation.examples),
        **outcome_facts(comparison.study.ready().outcome),
        "attributes": [attribute.name for attribute in examples.attributes],
        "baseline": None if comparison.outcome.predicts_mark else comparison.guess.accuracy,
        "recommended": next((spec for spec, one in asked if recommended and one == recommended.learner), None),
        "one_column": {"column": comparison.one_column_name, **_baseline_scores(comparison.one_column)},
        "verdict": str(verdict_of(comparison)),
        "models": [{"model": spec, **_scores(scores[one])} for spec, one in asked if one in scores],
    }


def _scores(scored: Scored) -> dict[str, object]:
    """A mark's fine bands are no concern of the user's, so it gets no scores of classes."""
    found = _baseline_scores(scored)
    if not scored.is_mark:
        found.update(interval=scored.interval, brier=scored.brier, confusion=scored.confusion)
    if scored.on_scale:
        found.update(coverage=scored.on_scale.coverage)
    return found


def _baseline_scores(scored: Scored) -> dict[str, object]:
    """Those that need neither chances nor ranges."""
    found: dict[str, object] = {}
    if not scored.is_mark:
        found.update(accuracy=scored.accuracy)
    if scored.on_scale:
        closeness = scored.on_scale
        found.update(mae=closeness.mae, rmse=closeness.rmse, r2=closeness.r2)
    if scored.on_scale and not scored.is_mark:
        found.update(within_one=scored.within_one.value)
    return found
