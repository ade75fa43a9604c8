"""The notices of several outcomes, as one list."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from bayesgui.basics.notice import Notice


def across_outcomes(notices: Mapping[str, Iterable[Notice]]) -> tuple[Notice, ...]:
    """Each notice once. One that holds for only some outcomes names them, unless its columns tell it apart."""
    first_met: dict[str, Notice] = {}
    outcomes_of = defaultdict(list)
    for outcome, own_notices in notices.items():
        for text, notice in {notice.full_text: notice for notice in own_notices}.items():
            first_met.setdefault(text, notice)
            outcomes_of[text].append(outcome)
    wordings = Counter((notice.kind, notice.columns) for notice in first_met.values())
    merged = []
    for text, notice in first_met.items():
        is_told_apart = bool(notice.columns) and wordings[notice.kind, notice.columns] == 1
        if len(outcomes_of[text]) == len(notices) or notice.sources or is_told_apart:
            merged.append(notice)
        else:
            merged.append(replace(notice, sources=tuple(outcomes_of[text])))
    return tuple(merged)
