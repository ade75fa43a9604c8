"""Which columns a step makes and from which others, and so which would give an outcome away."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bayesgui.basics.wording import spelling_key
from bayesgui.prepare.steps.definitions import (
    RFM_FIGURES,
    RFM_RANKS,
    Filter,
    Formula,
    GroupingStep,
    LookUp,
    Rfm,
    Scorecard,
    Spread,
    Stack,
    Step,
    Summarise,
    Summary,
    Years,
)
from bayesgui.prepare.steps.formula.parse import columns_in, tree_of


@dataclass(frozen=True)
class Origin:
    """How one column was made."""

    inputs: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()
    """They chose the row that it was looked up in."""
    restates: tuple[str, ...] = ()
    """It is these columns in another form: a band of a mark, a rating of points."""


def origins(step: Step) -> dict[str, Origin]:
    """The columns that the step adds, in order. Two of one name come out as one; `new_names` has both."""
    return dict(_origins(step))


def new_names(step: Step) -> list[str]:
    return [name for name, _ in _origins(step)]


def origin_columns(steps: Sequence[Step]) -> list[str]:
    """The columns that say which file or year a row came from, also where a look-up has brought one in."""
    names: list[str] = []
    for step in steps:
        if isinstance(step, Stack | Years):
            names += new_names(step)
        elif isinstance(step, LookUp):
            inner = set(map(spelling_key, origin_columns(step.steps)))
            names += [new_name for name, new_name in step.columns if spelling_key(name) in inner]
    return names


def columns_read(step: Step) -> tuple[str, ...]:
    """The columns of the incoming table that the step cannot run without."""
    if isinstance(step, Filter):
        return tuple(condition.column for condition in step.conditions)
    if isinstance(step, Spread):
        return (*step.keys, *step.across, *step.values)
    used = [name for origin in origins(step).values() for name in (*origin.keys, *origin.inputs)]
    own = {spelling_key(name) for name in origins(step)}
    keys = step.keys if isinstance(step, GroupingStep) else ()
    return tuple(dict.fromkeys([*keys, *(name for name in used if spelling_key(name) not in own)]))


def _origins(step: Step) -> list[tuple[str, Origin]]:
    match step:
        case LookUp():
            return [(name, Origin(keys=tuple(key for key, _ in step.keys))) for _, name in step.columns]
        case Stack():
            return [(step.origin, Origin())] if step.origin else []
        case Years():
            return [(step.column, Origin())]
        case Spread():
            return [(name, Origin((*step.across, *step.values))) for name in step.columns]
        case Summarise():
            return [(summary.name, Origin(_summary_inputs(summary))) for summary in step.summaries]
        case Filter():
            return []
        case Formula():
            inputs = tuple({spelling_key(name): name for name in columns_in(tree_of(step))}.values())
            return [(step.name, Origin(inputs, restates=inputs if len(inputs) == 1 else ()))]
        case Scorecard():
            points = tuple(indicator.points_name for indicator in step.indicators)
            return [
                *((each.points_name, Origin((each.column,))) for each in step.indicators),
                (step.total_name, Origin(points, restates=points)),
                (step.name, Origin((step.total_name,), restates=(step.total_name,))),
            ]
        case Rfm():
            figures = zip(RFM_FIGURES, [(step.date,), (), (step.amount,)], strict=True)
            return [
                *((name, Origin(inputs)) for name, inputs in figures),
                *((rank, Origin((of,), restates=(of,))) for rank, of in zip(RFM_RANKS, RFM_FIGURES, strict=True)),
                (step.name, Origin(RFM_RANKS)),
            ]


def _summary_inputs(summary: Summary) -> tuple[str, ...]:
    return tuple(filter(None, (summary.column, summary.order, *(condition.column for condition in summary.where))))


class Lineage:
    """Columns are known by their spelling keys; those that a look-up left behind, by a name that no column has."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self._inputs: dict[str, set[str]] = {}
        self._keys: dict[str, set[str]] = {}
        self._restates: dict[str, set[str]] = {}
        self._add(steps, {}, "")

    def made_from(self, column: str) -> set[str]:
        return _reach({spelling_key(column)}, self._inputs) - {spelling_key(column)}

    def gives_away(self, outcome: str) -> set[str]:
        """The outcome's other forms, and all that was made from it or from them."""
        users: dict[str, set[str]] = {}
        for derived in self._inputs:
            for used in self._inputs[derived] | self._keys[derived]:
                users.setdefault(used, set()).add(derived)
        forms = _reach({spelling_key(outcome)}, self._restates)
        return _reach(forms, users) - {spelling_key(outcome)}

    def _add(self, steps: Sequence[Step], brought: dict[str, str], place: str) -> None:
        def known_as(name: str) -> str:
            return brought.get(spelling_key(name), place + spelling_key(name))

        for at, step in enumerate(steps):
            for name, origin in origins(step).items():
                column = known_as(name)
                self._inputs.setdefault(column, set()).update(map(known_as, origin.inputs))
                self._keys.setdefault(column, set()).update(map(known_as, origin.keys))
                self._restates.setdefault(column, set()).update(map(known_as, origin.restates))
            if isinstance(step, LookUp):
                inner = {spelling_key(name): known_as(new_name) for name, new_name in step.columns}
                self._add(step.steps, inner, f"{place}{at}\n")


def _reach(start: Iterable[str], links: dict[str, set[str]]) -> set[str]:
    found, pending = set(start), list(start)
    while pending:
        new = links.get(pending.pop(), set()) - found
        found |= new
        pending += new
    return found
