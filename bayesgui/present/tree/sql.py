"""The tree as one SQL query that gives the model's own predictions.

Nothing nests with the tree's depth, since databases limit nesting. Users' text appears only inside quotes.
"""

import math
import string
from collections.abc import Iterable
from functools import cache

import numpy as np

from bayesgui.basics.languages import entries_of
from bayesgui.basics.progress import each
from bayesgui.prepare.coding import Coding
from bayesgui.prepare.examples import Attribute
from bayesgui.present.tree.conditions import Among, Between, Condition
from bayesgui.present.tree.story import Story
from bayesgui.tables.yes_or_no import NO, YES
from bayesgui.workflow.model import Model

_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)

_QUERY = """\
-- Put your table's name in place of my_table, on the last line.
-- It must hold numbers as numbers (85 for 85%), dates as 2026-09-01, and blanks and codes such as abs as NULL.
SELECT t.*,
  CASE
{rules}
    -- A blank or an unknown value on the way: follow every branch there, in shares, and add up the chances.
    ELSE (
      WITH RECURSIVE
        branches(parent, node, portion) AS (VALUES
{branches}),
        leaves({leaf_columns}) AS (VALUES
{leaves}),
        route(node, weight, answer) AS (
          SELECT -1, 1.0, 0
          UNION ALL
          SELECT b.node, r.weight * CASE WHEN r.answer IS NULL THEN b.portion ELSE 1 END,
            CASE b.node
{questions}
            END
          FROM route AS r JOIN branches AS b ON b.parent = r.node AND b.node = COALESCE(r.answer, b.node))
      {answer})
  END AS "{heading}"
FROM my_table AS t;"""
_LIKELIEST = """\
SELECT l.outcome FROM route AS r JOIN leaves AS l ON l.node = r.node
      GROUP BY l.place, l.outcome, l.caught
      ORDER BY ROUND(SUM(SUM(r.weight * l.chance)) OVER (PARTITION BY l.caught), 9) DESC,
        ROUND(SUM(r.weight * l.chance), 9) DESC, l.place LIMIT 1"""
_AVERAGE = "SELECT SUM(r.weight * l.mark) FROM route AS r JOIN leaves AS l ON l.node = r.node"


def sql_text(model: Model) -> str:
    story = Story(model)
    if story.is_mark:
        answers = list(map(repr, story.readings.tolist()))
        heading, leaf_columns, answer = "Expected", "node, mark", _AVERAGE
    else:
        answers = [_text(story.classes[code]) for code in story.predicted]
        heading, leaf_columns, answer = "Prediction", "node, place, outcome, caught, chance", _LIKELIEST
    if story.tree.nodes == 1:
        return f'SELECT t.*, {answers[0]} AS "{heading}" FROM my_table AS t;'
    test = cache(_Tests(model.preparation.codings).of)
    rules = (f"    WHEN {' AND '.join(map(test, rule))} THEN {answers[leaf]}" for leaf, rule in story.rules())
    questions = []
    for node in each(np.flatnonzero(story.shape.child_count).tolist()):
        choices = " ".join(f"WHEN {test(story.condition(child))} THEN {child}" for child in story.children(node))
        questions.append(f"              WHEN {node} THEN CASE {choices} END")
    return _QUERY.format(
        rules="\n".join(rules),
        branches=_branches(story),
        leaves=_leaves(story),
        questions="\n".join(questions),
        heading=heading,
        leaf_columns=leaf_columns,
        answer=answer,
    )


class _Tests:
    """Conditions as SQL that is never true of a blank."""

    def __init__(self, codings: Iterable[Coding]) -> None:
        self._codings = {coding.name: coding for coding in codings}
        self._spellings = cache(lambda name: _spellings(self._codings[name]))

    def of(self, condition: Condition) -> str:
        attribute = condition.attribute
        if isinstance(condition, Between):
            return _range(attribute, (">", condition.low), ("<=", condition.high))
        if attribute.bands:
            (low, high), up = condition.limits, attribute.bands.equal_goes_up
            return _range(attribute, (">=" if up else ">", low), ("<" if up else "<=", high))
        return self._among(condition)

    def _among(self, condition: Among) -> str:
        subject, spellings = self._spellings(condition.attribute.name)
        texts = [_text(spelling) for code in condition.codes for spelling in spellings[code]]
        pool = self._codings[condition.attribute.name].pool
        if pool and pool.code in condition.codes:
            # The model lacks the rare words, so it knows them as none of the others.
            others = [one for code, some in enumerate(spellings) if code not in condition.codes for one in some]
            return f"{subject} NOT IN ({', '.join(map(_text, ['', *others]))})"
        return f"{subject} = {texts[0]}" if len(texts) == 1 else f"{subject} IN ({', '.join(texts)})"


def _spellings(coding: Coding) -> tuple[str, list[list[str]]]:
    """What to compare, and each category's spellings. Case is ignored unless it is what tells two categories apart."""
    code_of = {name: code for code, name in enumerate(coding.attribute.categories)} | dict(coding.members)
    if coding.blank_is_no:
        for answer, word_list in ((NO, "no"), (YES, "yes")):
            if answer in code_of:
                code_of |= dict.fromkeys(entries_of(word_list), code_of[answer])
    # Some databases lower every letter, and some only A to Z.
    lowered = {
        (spelling.strip(" "), code)
        for name, code in code_of.items()
        for spelling in (name.lower(), name.translate(_ASCII_LOWER))
    }
    ignores_case = len(dict(lowered)) == len(lowered)
    spellings: list[list[str]] = [[] for _ in coding.attribute.categories]
    for spelling, code in sorted(lowered if ignores_case else code_of.items()):
        spellings[code].append(spelling)
    column = _column(coding.attribute)
    if coding.blank_is_no:
        column = f"COALESCE(NULLIF(TRIM({column}), ''), {_text(NO)})"
    return f"LOWER(TRIM({column}))" if ignores_case else column, spellings


def _range(attribute: Attribute, *limits: tuple[str, float]) -> str:
    tests = (f"{_column(attribute)} {sign} {_number(attribute, at)}" for sign, at in limits if math.isfinite(at))
    return " AND ".join(tests)


def _branches(story: Story) -> str:
    tree = story.tree
    reached = np.flatnonzero((tree.weights[tree.parents] > 0) & (np.arange(tree.nodes) > 0))
    portions = tree.weights[reached] / tree.weights[tree.parents[reached]]
    lines = zip(tree.parents[reached].tolist(), reached.tolist(), portions.tolist(), strict=True)
    return _values([(-1, 0, 1.0), *lines])


def _leaves(story: Story) -> str:
    if story.is_mark:
        leaves = np.flatnonzero(story.shape.child_count == 0).tolist()
        return _values([(node, float(story.readings[node])) for node in leaves])
    caught = story.model.outcome.is_caught.astype(int).tolist()
    chances, names = story.tree.node_chances, list(map(_text, story.classes))
    pairs = np.argwhere((story.shape.child_count == 0)[:, None] & (chances > 0)).tolist()
    return _values([(node, place, names[place], caught[place], float(chances[node, place])) for node, place in pairs])


def _values(lines: list[tuple[object, ...]]) -> str:
    texts = [f"({', '.join(map(str, line))})" for line in lines]
    return ",\n".join(" " * 10 + ", ".join(texts[start : start + 3]) for start in range(0, len(texts), 3))


def _number(attribute: Attribute, value: float) -> str:
    if attribute.is_date:
        return _text(str(np.datetime64(round(value * 86400), "s")).replace("T", " ").removesuffix(" 00:00:00"))
    return repr(float(value)).removesuffix(".0")


def _column(attribute: Attribute) -> str:
    return 't."' + attribute.name.replace('"', '""') + '"'


def _text(value: str) -> str:
    return "'" + value.replace("'", "''") + "'"
