"""A decision tree as a table of its leaves. Nested IFs are limited, and cannot send a blank down every branch."""

from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats, Ints, ratio
from bayesgui.learners.c45 import Tree
from bayesgui.prepare.examples import Attribute
from bayesgui.present.live.calculation import Calculation, LearnerFormulas
from bayesgui.present.live.formulas import Area
from bayesgui.present.live.model_sheet import SHARE, Entry, headings_of
from bayesgui.present.live.values import UNKNOWN, number_cell
from bayesgui.present.tree.story import Story
from bayesgui.tables.writing.sheet_to_write import FreeCell

_NO_LIMIT = 1e300
_PART = "0%;;"
_NOTES = (
    "A row gets the chances of the rule that it fits. With an unknown value it fits several, and gets a blend.",
    "The tables after the rules say how much of a row each rule takes, going by each column. These shares multiply.",
)


@dataclass
class _Fit:
    """How the rows that have each value of one attribute fit one leaf."""

    shares: Floats
    """For an unknown value, and then for each named one."""
    above: float = -_NO_LIMIT
    up_to: float = _NO_LIMIT


def tree_formulas(tree: Tree, calculation: Calculation) -> LearnerFormulas:
    model = calculation.model
    sheet = calculation.sheet
    story = Story(model)
    rules = dict(story.rules())
    sheet.add_title(calculation.title, *_NOTES)
    lines = [
        [f"{number}. {'; '.join(map(str, rule)) or 'Every row'}", *tree.node_chances[leaf]]
        for number, (leaf, rule) in enumerate(rules.items(), 1)
    ]
    table = sheet.add_table(["Rule", *model.outcome.classes], lines, SHARE)
    paths = [story.path(leaf) for leaf in rules]
    factors = [_factor(tree, at, paths, calculation) for at in np.flatnonzero(tree.importance()).tolist()]
    chances = [table.column(1 + place) for place in range(len(model.outcome.classes))]
    return LearnerFormulas([f"SUMPRODUCT({'*'.join([str(column), *factors])})" for column in chances])


def _factor(tree: Tree, at: int, paths: list[list[int]], calculation: Calculation) -> str:
    """An array with a share for each leaf."""
    attribute = calculation.model.attributes[at]
    fits = [_fit(tree, at, attribute, path) for path in paths]
    names = [UNKNOWN, *(attribute.values if attribute.is_discrete else attribute.absence_names)]
    lines: list[list[Entry]] = [[f"Rule {number}", *fit.shares] for number, fit in enumerate(fits, 1)]
    headings = [attribute.name, *names]
    if not attribute.is_discrete:
        headings += ["Above", "Up to"]
        for line, fit in zip(lines, fits, strict=True):
            line += [_limit(attribute, fit.above), _limit(attribute, fit.up_to)]
    table = calculation.sheet.add_table(headings, lines, _PART)
    value = calculation.inputs.band_of(attribute, attribute.bands)
    shares = table.columns(1, 1 + len(names))
    by_name = _column_for(value, shares, attribute, calculation)
    if attribute.is_discrete:
        return by_name
    above = table.column(1 + len(names))
    up_to = table.column(2 + len(names))
    return f"(ISNUMBER({value})*({value}>{above})*({value}<={up_to})+ISTEXT({value})*{by_name})"


def _column_for(value: str, shares: Area, attribute: Attribute, calculation: Calculation) -> str:
    """The column headed by the row's value, or else the first, which is for an unknown one."""
    if shares.left == shares.right:
        return str(shares)
    names = headings_of(shares)
    formula = f"1+SUMPRODUCT(EXACT({names},{value})*(COLUMN({names})-COLUMN({names.column(0)})))"
    place = calculation.working.add(f"{attribute.name}, column of the table", formula)
    return f"INDEX({shares},0,{place})"


def _limit(attribute: Attribute, limit: float) -> FreeCell:
    if abs(limit) == _NO_LIMIT:
        return FreeCell(limit, ";;")
    return number_cell(attribute, limit)


def _fit(tree: Tree, at: int, attribute: Attribute, path: list[int]) -> _Fit:
    shape = tree.shape
    named = np.array([absence.counts_as for absence in attribute.absences])
    if attribute.is_discrete:
        named = np.arange(len(attribute.values), dtype=np.float64)
    fit = _Fit(np.ones(1 + len(named)))
    for node in path[1:]:
        parent = int(tree.parents[node])
        if shape.attribute[parent] != at:
            continue
        branch = node - shape.first_child[parent]
        branches = np.append(BLANK, _branches(tree, parent, named))
        fit.shares *= np.where(branches == BLANK, _share_of_parent(tree, node), branches == branch)
        if attribute.is_discrete:
            continue
        if branch == 0:
            fit.up_to = min(fit.up_to, float(shape.threshold[parent]))
        else:
            fit.above = max(fit.above, float(shape.threshold[parent]))
    return fit


def _branches(tree: Tree, node: int, values: Floats) -> Ints:
    """The branch that each value takes at a node. BLANK goes down all of them."""
    shape = tree.shape
    threshold = float(shape.threshold[node])
    if not np.isnan(threshold):
        return (values > threshold).astype(np.intp)
    if shape.side_count[node]:
        return shape.sides[int(shape.first_side[node]) + values.astype(np.intp)]
    return values.astype(np.intp)


def _share_of_parent(tree: Tree, node: int) -> float:
    siblings = tree.shape.children(tree.parents[[node]])
    return float(ratio(tree.weights[node], tree.weights[siblings].sum(), 1 / len(siblings)))
