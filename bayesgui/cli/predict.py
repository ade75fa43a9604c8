"""`bayesgui predict`: use a saved model on a table."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import counted, listed, number
from bayesgui.cli import flags
from bayesgui.cli.group_flag import column_of_groups
from bayesgui.cli.hand_out_flags import (
    add_hand_out_flags,
    check_hand_out_flags,
    files_not_named,
    hand_out_from,
    shown_columns,
)
from bayesgui.cli.named_values import one_of, pairs
from bayesgui.cli.output import print_notices
from bayesgui.cli.paper_flag import paper_from
from bayesgui.cli.source_flag import ask_for_sources, sources_from
from bayesgui.cli.target_flags import add_target_flags, targets_from
from bayesgui.prepare.coding import Coding
from bayesgui.prepare.steps import inputs_needed, steps_for
from bayesgui.prepare.steps.periods import FewerPeriods
from bayesgui.present.blocks import Paragraph
from bayesgui.present.models import how_it_tested
from bayesgui.present.predict.columns import added_headings
from bayesgui.present.predict.export import Export
from bayesgui.present.predict.forecasts import ABOUT_FORECASTS, group_forecast_grid, headline
from bayesgui.present.predict.list_changes import changes_sentence, overall_changes_sentence
from bayesgui.present.predict.predictions import about_roster_support, about_support, score_sentence
from bayesgui.present.predict.roster import roster_headline
from bayesgui.present.predict.targets import targets_sentence
from bayesgui.present.terminal import as_text
from bayesgui.tables.cells.numbers import number_of
from bayesgui.tables.source import Source
from bayesgui.tables.table import Table
from bayesgui.tables.writing.write import csv_blocks
from bayesgui.workflow.files.model_file import open_models
from bayesgui.workflow.model import Model, Trained
from bayesgui.workflow.outcome_notices import across_outcomes
from bayesgui.workflow.predicting.cautions import PredictionNotice
from bayesgui.workflow.predicting.column_match import ColumnMatch, Status
from bayesgui.workflow.predicting.listing import Listing, ListOptions
from bayesgui.workflow.predicting.match_choices import MatchChoices
from bayesgui.workflow.predicting.matched import Matched
from bayesgui.workflow.predicting.rescaling import Totals, learned_total
from bayesgui.workflow.predicting.roster import Roster, roster_of
from bayesgui.workflow.predicting.run import PredictionRequest, PredictionRun, run_prediction
from bayesgui.workflow.predicting.support import Borderline, Places, SupportRule, Threshold
from bayesgui.workflow.predicting.targets import Target
from bayesgui.workflow.studying.table_cache import table_at

_RETRAIN = "For a model of just the columns that this file has, train again with --for TABLE."
_REPEATED = (
    ("--match", "'MODEL COLUMN=TABLE COLUMN'", "read one of the model's columns from a column of another name"),
    ("--without", "COLUMN", "go without one of the model's columns"),
    ("--times-100", "COLUMN", "the table has 0.91 where the model learned 91"),
    ("--over-100", "COLUMN", "the table has 91 where the model learned 0.91"),
    ("--out-of", "'COLUMN=TOTAL'", "its marks are out of this total; 'COLUMN=50,80' if the model's were out of 80"),
    ("--not-yet", "COLUMN", "its blanks are not marked yet, and tell nothing"),
    ("--accept", "COLUMN", "use a column as it is, however odd its values look; its blanks are missed work"),
    ("--source", "'NAME=PATH'", "where a table that the model's steps read is now"),
    ("--name", "'ADDED COLUMN=NAME'", "give an added column another name"),
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", type=Path, help="a .bayesmodel or .nbc file")
    flags.add_table(parser)
    for flag, metavar, meaning in _REPEATED:
        parser.add_argument(flag, metavar=metavar, action="append", default=[], help=meaning)
    parser.add_argument("--without-missing", action="store_true", help="go without every column that the table lacks")
    add_target_flags(parser)
    support = parser.add_mutually_exclusive_group()
    support.add_argument(
        "--support",
        metavar="N",
        type=int,
        help="mark the N rows likeliest to have the result to catch, or to miss a target",
    )
    support.add_argument("--support-from", metavar="CHANCE", type=float, help="mark rows from this chance, 0 to 1")
    support.add_argument("--support-between", metavar="LOW,HIGH", help="mark the borderline rows, as in 0.3,0.7")
    parser.add_argument("--since", metavar="EXPORT", type=Path, help="add what has changed since this earlier export")
    parser.add_argument("--forecast-by", metavar="COLUMN", help="also give a forecast for each value of this column")
    parser.add_argument("--split-by", metavar="COLUMN", help="write one file for each value of this column")
    parser.add_argument("--replace", action="store_true", help="let --split-by and --hand-out replace files that exist")
    parser.add_argument("--live", action="store_true", help="write formulas, so that the model runs in Excel")
    parser.add_argument("-o", "--output", metavar="OUT", type=Path, help="an .xlsx or .csv file; else CSV is printed")
    add_hand_out_flags(parser)


def run(args: Namespace) -> None:
    models = open_models(args.model)
    recipe = flags.recipe_from(args)
    rule = _support_rule(args)
    check_hand_out_flags(args)
    if args.split_by and not args.output:
        raise Problem("--split-by makes several files.", "Give -o a name for them to start with.")
    if args.live and (args.hand_out or not args.output):
        raise Problem("--live makes a workbook.", "Give -o a name that ends with .xlsx, and no --hand-out.")
    steps = [step for model in models for step in model.preparation.steps]
    choices = _answers(args, models, table_at(recipe.source)).reading(sources_from(args.source, steps))
    earlier, renamed = _earlier(args)
    request = PredictionRequest(recipe.source, choices, recipe.steps, args.without_missing, earlier, renamed)
    prediction_run = run_prediction([Trained(model) for model in models], request)
    _require_ready(prediction_run)
    roster = _roster(prediction_run, rule, targets_from(args, prediction_run))
    by_group = _group_forecast(roster, args.forecast_by) if args.forecast_by else ""
    inputs = [args.model, args.table, *recipe.paths, *(one.path for one in prediction_run.choices.sources.values())]
    if request.earlier:
        inputs.append(request.earlier.path)
    if args.hand_out:
        _hand_out(args, roster, inputs)
    else:
        _export(args, roster, inputs)
    print_notices([*prediction_run.sheet.notices, *prediction_run.notices, *roster.notices, *_findings(roster)])
    if by_group:
        print(by_group, file=sys.stderr)


def _export(args: Namespace, roster: Roster, inputs: list[str | Path]) -> None:
    headings = dict(pairs("--name", args.name, added_headings(roster)))
    export = Export(roster, headings, args.split_by, live=args.live, kept=shown_columns(args, roster))
    if args.output is None:
        sys.stdout.writelines(csv_blocks(export.table()))
        return
    if args.split_by:
        _refuse_replacing(args, export.files(args.output))
    export.write(args.output, inputs)


def _hand_out(args: Namespace, roster: Roster, inputs: list[str | Path]) -> None:
    hand_out = hand_out_from(args, roster)
    files = files_not_named(args, hand_out)
    _refuse_replacing(args, files)
    hand_out.write(args.output, paper_from(args), inputs, in_one=args.one_file)
    if files:
        print(f"Saved {counted(len(files), 'file')}: {listed((file.name for file in files), most=3)}.", file=sys.stderr)


def _earlier(args: Namespace) -> tuple[Source | None, dict[str, str]]:
    """With the names that its added columns may have."""
    if args.since is None:
        return None, {}
    pairs = (word.rpartition("=") for word in args.name)
    return Source(str(args.since.absolute())), {heading: name for heading, _, name in pairs}


def _roster(prediction_run: PredictionRun, rule: SupportRule | None, targets: dict[str, Target]) -> Roster:
    for outcome_run in prediction_run.outcomes:
        if outcome_run.earlier_problem:
            raise outcome_run.earlier_problem
    changes = prediction_run.first.changes
    if changes and rule is None:
        rule = changes.earlier_places
    return roster_of(prediction_run, ListOptions(rule, targets))


def _group_forecast(roster: Roster, name: str) -> str:
    column = column_of_groups(roster.table, name)
    grids = [group_forecast_grid(one, column.take(one.predictions.matched.rows)) for one in roster.listings]
    return as_text([*grids, Paragraph(ABOUT_FORECASTS)])


def _findings(roster: Roster) -> list[Notice]:
    findings = across_outcomes({one.outcome.name: _as_notices(_findings_of(one)) for one in roster.listings})
    if not roster.is_several:
        return list(findings)
    overall = [roster_headline(roster), about_roster_support(roster), overall_changes_sentence(roster)]
    return [*findings, *_as_notices(overall)]


def _as_notices(sentences: list[str]) -> list[Notice]:
    return [Notice(sentence, kind=PredictionNotice.FINDING) for sentence in sentences if sentence]


def _findings_of(listing: Listing) -> list[str]:
    predictions = listing.predictions
    model = listing.predictions.model
    sentences = [headline(predictions), score_sentence(predictions)]
    if model.record and not model.record.beats_guessing:
        sentences.insert(0, how_it_tested(model))
    if listing.targets:
        sentences.append(targets_sentence(listing.targets))
    sentences.append(about_support(listing))
    if listing.changes:
        sentences.append(changes_sentence(listing))
    return [sentence for sentence in sentences if sentence]


def _answers(args: Namespace, models: Sequence[Model], table: Table) -> MatchChoices:
    names = []
    for model in models:
        own_names = [coding.name for coding in (*model.preparation.codings, *model.outcome.parts)]
        names += [*own_names, *inputs_needed(table, model.preparation.steps, own_names)]
    choices = MatchChoices(takes_likeliest_file=False)
    for name, column in pairs("--match", args.match, names):
        choices = choices.answering(name, replace(choices.of(name), column=table[column].name))
    for flag, words, change in (
        ("--without", args.without, {"without": True}),
        ("--times-100", args.times_100, {"factor": 100.0}),
        ("--over-100", args.over_100, {"factor": 0.01}),
        ("--not-yet", args.not_yet, {"not_yet": True}),
        ("--accept", args.accept, {"accepted": True}),
    ):
        for name in (one_of(flag, word, names) for word in words):
            choices = choices.answering(name, replace(choices.of(name), **change))
    codings = [one for model in models for one in (*model.preparation.step_inputs, *model.preparation.codings)]
    marks = {coding.name: coding for coding in codings if coding.kind == "number" and coding.spread}
    for name, text in pairs("--out-of", args.out_of, list(marks)):
        choices = choices.answering(name, replace(choices.of(name), totals=_totals(text, marks[name])))
    return choices


def _totals(text: str, coding: Coding) -> Totals:
    totals = [number_of(part.strip()) for part in text.split(",")]
    if len(totals) > 2 or not all(total > 0 for total in totals):
        raise Problem(f"--out-of: '{text}' is not a total.", f"Write it as --out-of '{coding.name}=50'.")
    if len(totals) == 1:
        totals.append(learned_total(coding))
    return Totals(*totals)


def _support_rule(args: Namespace) -> SupportRule | None:
    if args.support is not None:
        if args.support < 0:
            raise Problem(f"--support {args.support} is below zero.", "Say how many rows you can help.")
        return Places(args.support)
    if args.support_between is not None:
        chances = [number_of(part.strip()) for part in args.support_between.split(",")]
        if len(chances) != 2 or not 0 <= chances[0] <= chances[1] <= 1:
            raise Problem(
                f"--support-between {args.support_between} is not two chances.",
                "Give the lower and then the higher, each from 0 to 1, such as 0.3,0.7.",
            )
        return Borderline(*chances)
    if args.support_from is not None and not 0 <= args.support_from <= 1:
        raise Problem(f"--support-from {args.support_from:g} is not a chance.", "Give one from 0 to 1, such as 0.4.")
    return None if args.support_from is None else Threshold(args.support_from)


def _require_ready(prediction_run: PredictionRun) -> None:
    """As the match report would stop, but with the flags that get past it."""
    matched = prediction_run.first_unready.matched
    stops = matched.stops
    if stops and stops[0].status is Status.MANY_BLANKS:
        name = stops[0].name
        advice = f"Add --not-yet '{name}' if it is not marked yet, or --accept '{name}' if it was missed."
        raise Problem(matched.why_stopped, advice)
    if stops:
        ways = _ways_on(stops[0], matched)
        causes = [notice.text for notice in matched.table.notices if notice.urgent]
        advice = f"Correct the file, or use {listed(ways, 'or')}."
        if stops[0].status in (Status.MISSING, Status.EMPTY):
            advice += f" {_RETRAIN}"
        raise Problem(" ".join([matched.why_stopped, *causes]), advice)
    lacking = prediction_run.lacking_sources
    if lacking:
        model = prediction_run.first_unready.model
        raise ask_for_sources(lacking, steps_for(model.preparation.steps, model.needed), prediction_run.source.path)
    if isinstance(matched.step_problem, FewerPeriods):
        raise Problem(matched.step_problem.headline, f"A figure over less of the year means something else. {_RETRAIN}")
    matched.require_ready()


def _ways_on(stop: ColumnMatch, matched: Matched) -> list[str]:
    name = stop.name
    spare = set(matched.table.names) - {column.found for column in matched.columns}
    (near,) = get_close_matches(name, spare, n=1, cutoff=0.75) or ["ITS COLUMN"]
    ways = []
    if stop.conversion:
        ways.append(f"--times-100 '{name}'" if stop.conversion > 1 else f"--over-100 '{name}'")
    if stop.totals:
        ways.append(f"--out-of '{name}={number(stop.totals.here)}'")
    ways += [f"--match '{name}={near}'", f"--without '{name}'"]
    if stop.status is not Status.MISSING:
        ways.append(f"--accept '{name}'")
    return ways


def _refuse_replacing(args: Namespace, files: Iterable[Path]) -> None:
    """The user named -o, but not the files that a split makes of it."""
    there = [path.name for path in files if path.exists()]
    if there and not args.replace:
        headline = f"Splitting would replace {counted(len(there), 'file')}: {listed(there, most=3)}."
        raise Problem(headline, "Choose another -o, or add --replace.")
