"""The flags that several commands share, and the Recipe that they build."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path

import msgspec
from msgspec.structs import replace

from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed, spelling_key
from bayesgui.cli.row_flags import add_row_flags, with_row_choices
from bayesgui.prepare.bands import parse_band_rule
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.prepare.outcomes.outcome import NeedsBands
from bayesgui.prepare.outcomes.pass_marks import pass_marks
from bayesgui.tables.source import Reading, Source
from bayesgui.workflow.files.project_file import recipe_for
from bayesgui.workflow.recipe import Recipe, Testing
from bayesgui.workflow.studying.study import Study, studies_of

_COLUMN_FLAGS = (
    ("--outcome", "COLUMN", "the column to predict; two or more make a joint outcome"),
    ("--each", "COLUMN", "give each of these outcomes a model of its own"),
    ("--catch", "VALUE", "the result to catch"),
    ("--use", "COLUMN", "use exactly these columns, whatever was guessed"),
    ("--ignore", "COLUMN", "do not use this column"),
    ("--number", "COLUMN", "read this column as numbers"),
    ("--category", "COLUMN", "read this column as categories"),
    ("--bands", "'COLUMN=RULE'", "cut a number into bands: 20,30,40; fail,10,pass; width:4; count:4; quartiles; auto"),
)
_TEST_NUMBERS = {"cv": "folds", "split": "percent", "first": "first_rows"}
_TEST_METHODS = "cv:10, split:80, first:80, folds:COLUMN, years, years:COLUMN, loo, file:PATH or training"


def add_table(
    parser: ArgumentParser, metavar: str = "TABLE", meaning: str = "a spreadsheet or a .bayesproject"
) -> None:
    parser.add_argument("table", metavar=metavar, type=Path, help=meaning)
    group = parser.add_argument_group("reading the table")
    group.add_argument("--sheet", metavar="NAME", help="the sheet or Access table to read")
    group.add_argument("--heading-row", metavar="N", type=int, help="the row of the headings; 0 for none")
    add_row_flags(parser)


def add_columns(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("columns (repeat a flag for each column)")
    for flag, metavar, meaning in _COLUMN_FLAGS:
        group.add_argument(flag, metavar=metavar, action="append", default=[], help=meaning)
    group.add_argument(
        "--catch-codes",
        action=BooleanOptionalAction,
        help="count abs and the like as the result to catch, or leave them out",
    )


def add_testing(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("testing")
    group.add_argument("--test", metavar="HOW", help=f"{_TEST_METHODS}; cv:10 if not given")
    group.add_argument("--test-sheet", metavar="NAME", help="test on this sheet, of file:PATH or else of TABLE")
    group.add_argument("--seed", metavar="N", type=int, help="decides how rows are shuffled")


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON in place of text")


def recipe_from(args: Namespace) -> Recipe:
    """The project's choices, if it is one, overruled by whichever of these flags the command has."""
    recipe = recipe_for(args.table)
    recipe = recipe.applying(_reading(recipe.source.reading, args))
    recipe = recipe.applying(with_row_choices(recipe.source, args))
    if "outcome" in args:
        recipe = recipe.applying(_choices(recipe.columns, args))
    if "test" in args:
        recipe = recipe.applying(_testing(recipe, args))
    return recipe


def study_from(args: Namespace, recipe: Recipe) -> Study:
    return studies_from(args, recipe)[0]


def studies_from(args: Namespace, recipe: Recipe) -> tuple[Study, ...]:
    """Refuses a flag that names no column, where a project would only let the choice lapse."""
    studies = studies_of(recipe)
    table = studies[0].prepared_table()
    if "outcome" in args:
        for name in (*args.outcome, *args.each, *args.use, *args.ignore, *args.number, *args.category):
            table[name]
        for name, _ in map(_column_and_rule, args.bands):
            table[name]
        _check_catch(studies, args.catch)
    return studies


def ready_studies(args: Namespace, recipe: Recipe) -> tuple[Study, ...]:
    studies = studies_from(args, recipe)
    for study in studies:
        _require_ready(study)
    return studies


def _require_ready(study: Study) -> None:
    if isinstance(study.problem, NeedsBands):
        column = next(study.table[name] for name in study.outcomes if study.table[name].is_measured)
        rule = next((f"fail,{mark:g},pass" for mark in pass_marks(column)), "quartiles")
        example = f"--bands '{column.name}={rule}'"
        raise Problem(study.problem.headline, f"Give them, as in {example}, or choose another --outcome.")
    study.ready()


def _reading(reading: Reading, args: Namespace) -> Reading:
    if args.sheet is not None:
        reading = replace(reading, sheet=args.sheet)
    if args.heading_row is not None:
        if args.heading_row < 0:
            raise Problem(
                f"There is no row {args.heading_row}.", "Rows count from 1; 0 says that there are no headings."
            )
        reading = replace(reading, heading_row=args.heading_row)
    if "number" in args:
        kinds = dict(reading.kinds) | dict.fromkeys(args.number, "number") | dict.fromkeys(args.category, "category")
        reading = replace(reading, kinds=tuple(kinds.items()))
    return reading


def _choices(choices: ColumnChoices, args: Namespace) -> ColumnChoices:
    if args.outcome:
        choices = choices.predicting(*args.outcome)
    if args.each and args.outcome:
        raise Problem("--each and --outcome cannot be used together.", "Give --each for every subject.")
    if args.each:
        choices = choices.predicting(*args.each, each=True)
    if args.use:
        before = [choice.name for choice in choices.columns if choice.role == "attribute"]
        choices = replace(choices.changed(before, role=None).changed(args.use, role="attribute"), only_named=True)
    choices = choices.changed(args.ignore, role="ignored")
    for name, rule in map(_column_and_rule, args.bands):
        choices = choices.changed([name], bands=parse_band_rule(rule), grouping=None)
    if args.catch_codes is not None:
        choices = replace(choices, catch_codes=args.catch_codes)
    return replace(choices, catch=tuple(args.catch) or choices.catch)


def _column_and_rule(text: str) -> tuple[str, str]:
    name, equals, rule = text.rpartition("=")
    if not equals:
        raise Problem(f"--bands '{text}' names no column.", "Write it as --bands 'Mark=fail,40,pass'.")
    return name, rule


def _testing(recipe: Recipe, args: Namespace) -> Testing:
    testing = recipe.testing
    how = args.test or (args.test_sheet and f"file:{recipe.source.path}")
    if args.test_sheet and not how.startswith("file:"):
        raise Problem(f"--test-sheet has no use with --test {how}.", "Leave one of them out.")
    changes: dict[str, object] = {} if args.seed is None else {"seed": args.seed}
    if how:
        method, _, detail = how.partition(":")
        changes["method"] = method
        if method == "file" and detail:
            testing = replace(testing, file=Source(str(Path(detail).absolute()), Reading(sheet=args.test_sheet)))
        elif method == "years" and not detail and testing.method != "years":
            changes["column"] = ""
        elif detail:
            changes["column" if method in ("folds", "years") else _TEST_NUMBERS.get(method, "method")] = detail
    try:
        checked = msgspec.convert(changes, Testing, strict=False)
    except msgspec.ValidationError:
        if args.seed is not None and args.seed < 0:
            raise Problem(f"--seed {args.seed} is below zero.", "Give a whole number from 0.") from None
        raise Problem(f"'{args.test}' is not a way to test.", f"Use one like {_TEST_METHODS}.") from None
    return replace(testing, **{field: getattr(checked, field) for field in changes})


def _check_catch(studies: tuple[Study, ...], wanted: list[str]) -> None:
    outcomes = [study.training.outcome for study in studies if study.training]
    if wanted and outcomes and all(outcome.predicts_mark for outcome in outcomes):
        name = outcomes[0].name
        raise Problem(
            f"{name} is predicted as a number, so it has no result to catch.",
            f"Give it a pass mark, as in --bands '{name}=fail,40,pass', or leave out --catch.",
        )
    classes = list(dict.fromkeys(name for one in outcomes if not one.predicts_mark for name in one.classes))
    for value in wanted if classes else ():
        if spelling_key(value) not in map(spelling_key, classes):
            raise Problem(f"The outcome has no result called '{value}'.", f"Choose {listed(classes, 'or', most=12)}.")
    if classes and len(set(map(spelling_key, wanted))) == len(classes):
        raise Problem("--catch names every result.", "Leave at least one out.")
