"""`bayesgui review`: results day. Set an exported list against the real results."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from bayesgui.basics.arrays import Flags
from bayesgui.basics.problem import Problem
from bayesgui.cli import flags
from bayesgui.cli.group_flag import column_of_groups
from bayesgui.cli.named_values import one_of, pairs
from bayesgui.cli.output import outcome_facts, print_each_as_json, print_notices
from bayesgui.cli.paper_flag import add_paper, paper_from
from bayesgui.present.blocks import Block, Heading, Paragraph
from bayesgui.present.report import check_form, save_report
from bayesgui.present.report.document import Beside, Report
from bayesgui.present.review.findings import PROVES_NOTHING
from bayesgui.present.review.report import review_report
from bayesgui.present.terminal import as_text
from bayesgui.tables.column import Column
from bayesgui.tables.source import Reading, Source
from bayesgui.workflow.files.model_file import open_models
from bayesgui.workflow.files.outputs import refuse_overwriting
from bayesgui.workflow.model import Model
from bayesgui.workflow.predicting.forecast import groups_of
from bayesgui.workflow.predicting.match_choices import Answer
from bayesgui.workflow.reviewing.against_expected import against_expected, was_helped
from bayesgui.workflow.reviewing.outcome_review import OutcomeReview
from bayesgui.workflow.reviewing.results import ResultsInDoubt, ResultsNotFound, calculated_from
from bayesgui.workflow.reviewing.review import Review, ReviewRequest, review_of

_REPEATED = (
    ("--match", "'OUTCOME=COLUMN'", "the column of RESULTS that holds an outcome"),
    ("--accept", "OUTCOME", "use its results as they are, however odd they look"),
    ("--name", "'ADDED COLUMN=NAME'", "the name that an added column was exported under"),
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", type=Path, help="the .bayesmodel that made the list")
    parser.add_argument("export", metavar="EXPORT", type=Path, help="the list as it was issued")
    parser.add_argument("results", metavar="RESULTS", type=Path, help="the real results, with the same IDs")
    parser.add_argument("--sheet", metavar="NAME", help="the sheet of RESULTS to read")
    for flag, metavar, meaning in _REPEATED:
        parser.add_argument(flag, metavar=metavar, action="append", default=[], help=meaning)
    parser.add_argument("--by", metavar="COLUMN", help="give the findings for each value of this column too")
    parser.add_argument("--helped", metavar="COLUMN", help="the column of either file that says who was helped")
    parser.add_argument("-o", "--output", metavar="OUT", type=Path, help="also save it as .pdf, .html or .xlsx")
    add_paper(parser)
    flags.add_json(parser)


def run(args: Namespace) -> None:
    if args.output:
        check_form(args.output)
        refuse_overwriting(args.output, [args.model, args.export, args.results])
    models = open_models(args.model)
    review = _review(models, _request(args, models))
    groups = column_of_groups(review.table, args.by) if args.by else None
    helped = review.table[args.helped] if args.helped else None
    report = review_report(review, groups, helped)
    if args.output:
        save_report(report, args.output, paper_from(args))
    if args.json:
        results = [(_facts(one, groups, helped), review.notices) for one in review.outcomes]
        print_each_as_json(results, as_list=len(models) > 1)
    else:
        print_notices(notice for notice in review.notices if not notice.urgent)  # The report opens with the others.
        print(_as_text(report))


def _request(args: Namespace, models: Sequence[Model]) -> ReviewRequest:
    names = [part.name for model in models for part in model.outcome.parts]
    names += [name for model in models for name in calculated_from(model.preparation)]
    answers = {name: Answer(column) for name, column in pairs("--match", args.match, names)}
    for word in args.accept:
        name = one_of("--accept", word, names)
        answers[name] = replace(answers.get(name, Answer()), accepted=True)
    renamed = {heading: name for heading, _, name in (word.rpartition("=") for word in args.name)}
    results = Source(str(args.results.absolute()), Reading(sheet=args.sheet))
    return ReviewRequest(Source(str(args.export.absolute())), results, answers, renamed)


def _review(models: Sequence[Model], request: ReviewRequest) -> Review:
    try:
        return review_of(models, request)
    except ResultsNotFound as problem:
        raise Problem(problem.headline, f"Add --match '{problem.name}=COLUMN'. {problem.advice}") from None
    except ResultsInDoubt as problem:
        raise Problem(problem.headline, f"Correct the file, or add --accept '{problem.name}'.") from None


def _as_text(report: Report) -> str:
    blocks: list[Block] = [Paragraph(" ".join((report.verdict.headline, *report.verdict.paragraphs)))]
    for section in report.sections:
        if section.title:
            blocks.append(Heading(section.title))
        blocks += [part for part in section.parts if not isinstance(part, Beside)]
    return as_text(blocks)


def _facts(review: OutcomeReview, groups: Column | None, helped: Column | None) -> dict[str, object]:
    everyone = np.ones(len(review.actual), dtype=bool)
    facts = outcome_facts(review.outcome) | _figures(review, everyone)
    numbers = review.issued.table.row_numbers
    surprises = review.surprises
    facts["missed_rows"] = numbers[review.missed]
    facts["much_worse_rows"] = numbers[surprises[review.surprise[surprises] < 0]]
    facts["much_better_rows"] = numbers[surprises[review.surprise[surprises] > 0]]
    if groups is not None:
        members = {group.name: np.isin(np.arange(len(numbers)), group.rows) for group in groups_of(groups)}
        facts["groups"] = [{"group": name} | _figures(review, rows) for name, rows in members.items()]
    if helped is not None:
        facts["helped"] = _figures(review, was_helped(helped)) | {"caution": PROVES_NOTHING}
        facts["not_helped"] = _figures(review, ~was_helped(helped))
    return facts


def _figures(review: OutcomeReview, among: Flags) -> dict[str, object]:
    against = against_expected(review, np.flatnonzero(among))
    judged = among & review.is_judged
    figures: dict[str, object] = {
        "rows": int(np.count_nonzero(among & review.has_result)),
        "unmatched": int(np.count_nonzero(among & review.lacks_result)),
        "caught": int(np.count_nonzero(among & review.caught)),
        "missed": int(np.count_nonzero(among & review.missed)),
        "false_alarms": int(np.count_nonzero(among & review.false_alarms)),
        "expected": against.expected,
        "real": against.real,
        "difference_range": [against.low, against.high],
    }
    if judged.any() and not review.outcome.predicts_mark:
        figures["accuracy"] = float(review.is_right[judged].mean())
    if judged.any() and review.goes_by_places:
        figures["mae"] = float(np.abs(review.errors[judged]).mean())
        if review.in_range is not None:
            figures["coverage"] = float(review.in_range[judged].mean())
    return figures
