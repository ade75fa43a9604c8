"""What cannot be written as formulas, and why. It is light, so that the window can ask before it offers the choice."""

from pathlib import Path

from bayesgui.basics.problem import Problem
from bayesgui.learners.c45 import Tree
from bayesgui.learners.naive_bayes import NaiveBayesFit
from bayesgui.learners.points import PointsFit
from bayesgui.workflow.model import Model
from bayesgui.workflow.predicting.roster import Roster

LONGEST_FORMULA = 8192
MOST_FORMULAS = 1_000_000
MOST_LEAVES = 2000
_MOST_COLUMNS = 16_384
_OTHER_MODELS = "Use naive Bayes, points or a decision tree, or export without formulas."
_SIMPLER_MODEL = "Use points or naive Bayes, or a smaller tree, or export without formulas."


def why_not_live(roster: Roster) -> Problem | None:
    problems = (_about_model(listing.predictions.model) for listing in roster.listings)
    return next(filter(None, problems), None)


def _about_model(model: Model) -> Problem | None:
    fitted = model.fitted
    if model.learner.stores_rows:
        headline = f"{model.title} cannot run in Excel, because the workbook would have to hold every training row."
        return Problem(headline, _OTHER_MODELS)
    if not isinstance(fitted, NaiveBayesFit | PointsFit | Tree):
        headline = f"{model.title} cannot run in Excel, because it sums over combinations of values for each blank."
        return Problem(headline, _OTHER_MODELS)
    if isinstance(fitted, Tree) and fitted.leaves > MOST_LEAVES:
        headline = f"This tree has {fitted.leaves:,} leaves, and the limit for a live workbook is {MOST_LEAVES:,}."
        return Problem(headline, _SIMPLER_MODEL)
    return None


def check_roster(roster: Roster) -> None:
    problem = why_not_live(roster)
    if problem:
        raise problem


def check_path(path: Path) -> None:
    if path.suffix.lower() != ".xlsx":
        raise Problem(f"{path.name} cannot hold formulas.", "End its name with .xlsx.")


def check_formula(formula: str) -> None:
    if len(formula) > LONGEST_FORMULA:
        headline = f"This model needs a formula of {len(formula):,} characters, and Excel allows {LONGEST_FORMULA:,}."
        raise Problem(headline, _SIMPLER_MODEL)


def check_width(columns: int) -> None:
    if columns >= _MOST_COLUMNS:
        headline = f"The formulas need more than the {_MOST_COLUMNS:,} columns that Excel has."
        raise Problem(headline, "Train on fewer columns, or export without formulas.")


def check_size(rows: int, formulas_in_a_row: int) -> None:
    if rows * formulas_in_a_row > MOST_FORMULAS:
        raise Problem(
            f"These rows need {rows * formulas_in_a_row:,} formulas, and the limit is {MOST_FORMULAS:,}.",
            f"Export at most {MOST_FORMULAS // formulas_in_a_row:,} rows to a file, or export without formulas.",
        )
