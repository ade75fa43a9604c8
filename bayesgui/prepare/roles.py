"""Which column is the outcome, and which are attributes, labels or ignored."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, filterfalse, islice

from bayesgui.basics.notice import Notice, NoticeKind, Overrule
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed, spelling_key
from bayesgui.prepare.choices import ColumnChoices, Role
from bayesgui.prepare.vocabulary import is_background, is_headed_as_the_result, is_protected_trait, may_be_a_result
from bayesgui.tables.column import Column
from bayesgui.tables.formats.book import FormatNoticeKind
from bayesgui.tables.table import Table

MOST_CLASSES = 50


class Unused(NoticeKind):
    """Why a column is not an attribute: a short tag, and a sentence."""

    GIVEAWAY = ("gives the answer away", "A column that gives the answer away is seldom known beforehand.")
    PROTECTED = ("protected trait", "Protected traits are kept only for checking that errors are fair.")
    CALCULATED = ("part of the outcome", "The outcome cannot be predicted from its own arithmetic.")
    IDENTITY = ("names the row", "It seems to say who each row is, so a model would only learn it by heart.")
    SPARSE = ("only rare values", "A value that so few rows share teaches little, and may name a pupil.")
    DATE = ("date", "Next term's dates will all be new.")
    CONSTANT = ("one value", "A column with only one value tells nothing.")
    EMPTY = ("empty", "An empty column tells nothing.")
    STACKED = ("names the file", "It only says which file a row came from.")
    LATE = ("comes with the result", "Results that come in the same file as the outcome will not be known in time.")
    SIBLING = ("another subject's result", "Other subjects' results will not be known in time.")
    TARGET = ("target", "Predictions are set against targets, so they should rest on the marks alone.")
    NOT_YET = ("not there yet", "The models were trained for a data drop that comes before then.")
    FOLDS = ("divides the test", "It divides the rows for testing.")

    @property
    def tag(self) -> str:
        return self.value[0]

    @property
    def can_be_overruled(self) -> bool:
        final = (Unused.CALCULATED, Unused.CONSTANT, Unused.EMPTY, Unused.STACKED, Unused.NOT_YET, Unused.FOLDS)
        return self not in final


@dataclass(frozen=True)
class Roles:
    role_of: Mapping[str, Role]
    unused: Mapping[str, Unused]

    def names(self, role: Role) -> tuple[str, ...]:
        return tuple(name for name, its_role in self.role_of.items() if its_role == role)

    def without(self, names: Mapping[str, Unused]) -> "Roles":
        return Roles({**self.role_of, **dict.fromkeys(names, "ignored")}, {**self.unused, **names})

    def notices(self, choices: ColumnChoices) -> list[Notice]:
        by_reason = defaultdict(list)
        for name, reason in self.unused.items():
            by_reason[reason].append(name)
        # A step made such a column for its own use, so nobody misses it.
        by_reason.pop(Unused.STACKED, None)
        return [_notice(reason, by_reason[reason], choices) for reason in Unused if reason in by_reason]


def can_be_outcome(column: Column) -> bool:
    return (
        column.distinct > 1 and (column.kind == "number" or column.distinct <= MOST_CLASSES) and column.kind != "date"
    )


def outcome_names(table: Table, choices: ColumnChoices) -> tuple[str, ...]:
    """The user's choice; else the likeliest column; else none."""
    if choices.outcomes:
        return tuple(dict.fromkeys(table[name].name for name in choices.outcomes))
    free = [
        column
        for column in reversed(table.columns)
        if not (column.identifies or column.kind == "text" or choices.of(column.name).role)
        and not is_protected_trait(column)
    ]
    candidates = chain(_marked_as_outcomes(table, free), _likeliest_outcomes(free))
    return tuple(column.name for column in islice(candidates, 1))


def _marked_as_outcomes(table: Table, columns: list[Column]) -> list[Column]:
    """Orange's files say which it is."""
    marked = {
        name for notice in table.notices if notice.kind is FormatNoticeKind.ORANGE_ROWS for name in notice.columns
    }
    return [column for column in columns if column.name in marked and can_be_outcome(column)]


def _likeliest_outcomes(last_first: list[Column]) -> Iterator[Column]:
    """The last column that can be one, unless another is plainly headed as the result, or it is plainly not."""
    possible = list(filter(can_be_outcome, last_first))
    yield from (column for column in possible if spelling_key(column.name) == "outcome")
    filled = [column for column in possible if column.blank.mean() <= 0.5]
    yield from filter(may_be_a_result, filled[:1])
    yield from filter(is_headed_as_the_result, possible)
    # Where everyone passed, a refusal that says so is better than a model of some other column.
    yield from (column for column in last_first if column.distinct == 1 and is_headed_as_the_result(column))
    yield from filterfalse(is_background, filled[:1])
    yield from filter(may_be_a_result, filled)
    yield from filled or possible


def assign_roles(
    table: Table, choices: ColumnChoices, outcomes: tuple[str, ...], barred: Mapping[str, Unused]
) -> Roles:
    """`barred` columns are never attributes, whatever the user said."""
    role_of: dict[str, Role] = {}
    unused: dict[str, Unused] = {}
    for column in table.columns:
        chosen = choices.of(column.name).role
        if column.name in outcomes:
            role_of[column.name] = "outcome"
            continue
        role_of[column.name] = chosen or _guessed_role(column, choices)
        if role_of[column.name] != "attribute":
            continue
        reason = barred.get(column.name)
        if reason is None and chosen is None:
            reason = _doubt(column)
        if reason:
            unused[column.name] = reason
    return Roles(role_of, {}).without(unused)


def _guessed_role(column: Column, choices: ColumnChoices) -> Role:
    if column.identifies or column.kind == "text":
        return "label"
    return "ignored" if choices.only_named else "attribute"


def require_attributes(roles: Roles) -> None:
    if roles.names("attribute"):
        return
    advice = ["Make at least one column an attribute."]
    if roles.unused:
        reasons = listed(f"{name} ({reason.tag})" for name, reason in roles.unused.items())
        advice.append(f"These were set aside: {reasons}.")
    raise Problem("There is no column to predict from.", " ".join(advice))


def _doubt(column: Column) -> Unused | None:
    if column.distinct < 2 and column.pool and not is_protected_trait(column):
        return Unused.SPARSE
    if column.distinct < 2:
        return Unused.CONSTANT if column.distinct else Unused.EMPTY
    if column.kind == "date":
        return Unused.DATE
    return Unused.PROTECTED if is_protected_trait(column) else None


def _notice(reason: Unused, names: list[str], choices: ColumnChoices) -> Notice:
    if len(names) > 1:
        fact = f"{listed(names)} are not used."
        label = "Use them anyway"
    else:
        fact = f"{names[0]} is not used."
        label = "Use it anyway"
    using = choices.changed(names, role="attribute")
    if reason is Unused.SPARSE:
        using = using.changed(names, keep_rare=True)
    overrules = (Overrule(label, using),) if reason.can_be_overruled else ()
    text = f"{fact} {reason.value[1]}"
    return Notice(text, overrules, urgent=reason is Unused.GIVEAWAY, kind=reason, columns=tuple(names))
