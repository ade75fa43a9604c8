"""The tree as one SQLite query that gives the model's own predictions.

Nothing nests with the tree's depth, since databases limit nesting. Users' text appears only inside quotes.
"""

import math
from functools import cache

import numpy as np

from bayesgui.basics.progress import each
from bayesgui.prepare.examples import Attribute
from bayesgui.present.tree.conditions import Among, Between, Condition
from bayesgui.present.tree.sql_values import among_sql, name_sql, number_sql, text_sql, value_sql
from bayesgui.present.tree.story import Story
from bayesgui.workflow.model import Model

_QUERY = """\
-- Written for SQLite 3.25 or later. Put your table's name in place of my_table, on the last line.
-- It must hold numbers as numbers (85 for 85%), dates as 2026-09-01, codes such as abs as text, and blanks as NULL.
SELECT t.*,
  (SELECT CASE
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
  END
  -- Each cell as the model reads it: its own value, else what its lack counts as, else an estimate from another column.
  FROM (SELECT
{values}) AS v) AS "{heading}"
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
        heading = "Expected"
        leaf_columns = "node, mark"
        answer = _AVERAGE
    else:
        answers = [text_sql(story.classes[code]) for code in story.predicted]
        heading = "Prediction"
        leaf_columns = "node, place, outcome, caught, chance"
        answer = _LIKELIEST
    if story.tree.nodes == 1:
        return f'SELECT t.*, {answers[0]} AS "{heading}" FROM my_table AS t;'
    test = cache(_test)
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
        values=_values_read(model),
        heading=heading,
        leaf_columns=leaf_columns,
        answer=answer,
    )


def _values_read(model: Model) -> str:
    codings = model.preparation.codings
    needed = set(model.needed)
    lines = []
    for coding in codings:
        if coding.name in needed:
            ways = value_sql(coding, codings)
            first_that_applies = "COALESCE(" + ",\n      ".join(ways) + ")" if len(ways) > 1 else ways[0]
            lines.append(f"    {first_that_applies} AS {name_sql(coding.name)}")
    return ",\n".join(lines)


def _test(condition: Condition) -> str:
    """It is never true of an unknown value."""
    attribute = condition.attribute
    if isinstance(condition, Between):
        return _range(attribute, (">", condition.low), ("<=", condition.high))
    if attribute.bands:
        return _in_bands(condition)
    return among_sql(_column(attribute), (attribute.values[code] for code in condition.codes))


def _in_bands(condition: Among) -> str:
    """An absence is in no band, although the number that it counts as lies in one."""
    attribute = condition.attribute
    assert attribute.bands
    band_count = len(attribute.bands.names)
    column = _column(attribute)
    absent = [number_sql(attribute, absence.counts_as) for absence in attribute.absences]
    ways = [f"{column} = {absent[code - band_count]}" for code in condition.codes if code >= band_count]
    bands = tuple(code for code in condition.codes if code < band_count)
    if bands:
        low, high = Among(attribute, bands).limits
        above, below = (">=", "<") if attribute.bands.equal_goes_up else (">", "<=")
        tests = [_range(attribute, (above, low), (below, high)), *(f"{column} <> {number}" for number in absent)]
        ways.insert(0, " AND ".join(filter(None, tests)))
    return ways[0] if len(ways) == 1 else f"({' OR '.join(ways)})"


def _range(attribute: Attribute, *limits: tuple[str, float]) -> str:
    tests = (f"{_column(attribute)} {sign} {number_sql(attribute, at)}" for sign, at in limits if math.isfinite(at))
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
    chances = story.tree.node_chances
    names = list(map(text_sql, story.classes))
    pairs = np.argwhere((story.shape.child_count == 0)[:, None] & (chances > 0)).tolist()
    return _values([(node, place, names[place], caught[place], float(chances[node, place])) for node, place in pairs])


def _values(lines: list[tuple[object, ...]]) -> str:
    texts = [f"({', '.join(map(str, line))})" for line in lines]
    return ",\n".join(" " * 10 + ", ".join(texts[start : start + 3]) for start in range(0, len(texts), 3))


def _column(attribute: Attribute) -> str:
    return f"v.{name_sql(attribute.name)}"
