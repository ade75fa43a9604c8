"""Which models to try when many outcomes each get one."""

from msgspec.structs import replace

from bayesgui.learners.registry import USUAL, short_name
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.workflow.comparing.compare import STEADIEST_FIRST
from bayesgui.workflow.recipe import Recipe

STEADIEST = tuple(learner for learner in USUAL if short_name(learner) in STEADIEST_FIRST[:2])
_MANY_OUTCOMES = 4


def with_outcomes(recipe: Recipe, choices: ColumnChoices) -> Recipe:
    """Many subjects start with the two steadiest models, since the others seldom win and would double the wait.

    Models that the user has chosen are left as they are.
    """
    had_many = _has_many(recipe.columns)
    has_many = _has_many(choices)
    learners = recipe.learners
    if has_many and not had_many and learners == USUAL:
        learners = STEADIEST
    if had_many and not has_many and learners == STEADIEST:
        learners = USUAL
    return replace(recipe, columns=choices, learners=learners)


def _has_many(choices: ColumnChoices) -> bool:
    return choices.each and len(choices.outcomes) >= _MANY_OUTCOMES
