"""The edits that a user can make to a column's categories."""

from collections.abc import Sequence

from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed
from bayesgui.prepare.choices import Group, Grouping
from bayesgui.tables.kinds import value_key


def merged(grouping: Grouping, chosen: Sequence[int]) -> Grouping:
    """The merged category takes the place of the first."""
    groups = grouping.groups
    members = tuple(member for at in chosen for member in groups[at].members)
    joined = Group(listed((groups[at].name for at in chosen), "or", most=4), members)
    kept = (joined if at == chosen[0] else group for at, group in enumerate(groups) if at not in chosen[1:])
    return _checked(tuple(kept), grouping.ordered)


def split(grouping: Grouping, chosen: Sequence[int]) -> Grouping:
    """Back to the sheet's own values."""
    groups: list[Group] = []
    for at, group in enumerate(grouping.groups):
        groups += [Group(member, (member,)) for member in group.members] if at in chosen else [group]
    return _checked(tuple(groups), grouping.ordered)


def renamed(grouping: Grouping, chosen: int, name: str) -> Grouping:
    groups = (Group(name or old.name, old.members) if at == chosen else old for at, old in enumerate(grouping.groups))
    return _checked(tuple(groups), grouping.ordered)


def moved(grouping: Grouping, chosen: int, to: int) -> Grouping:
    groups = list(grouping.groups)
    groups.insert(to, groups.pop(chosen))
    return Grouping(tuple(groups), grouping.ordered)


def _checked(groups: tuple[Group, ...], ordered: bool) -> Grouping:
    renamed_keys = [value_key(group.name) for group in groups if group.members != (group.name,)]
    keys = [value_key(group.name) for group in groups]
    if any(keys.count(key) > 1 for key in renamed_keys):
        raise Problem("Two categories would have the same name.", "Choose another name, or merge the two.")
    return Grouping(groups, ordered)
