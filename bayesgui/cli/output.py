"""Results go to standard output; notices and progress go to standard error."""

import sys
import time
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from bayesgui.basics.notice import Notice, NoticeKind, by_cause
from bayesgui.tables.decisions.causes import ReaderNotice

if TYPE_CHECKING:
    from bayesgui.prepare.outcomes.outcome import Outcome

_QUIET_SECONDS = 0.4
_HOW_TO_ANSWER: dict[NoticeKind, str] = {
    ReaderNotice.ROWS_DOUBTED: "Settle that with --leave-out ROW or --keep-row ROW.",
    ReaderNotice.ROWS_HIDDEN: "Settle that with --hidden-rows use or --hidden-rows skip.",
    ReaderNotice.MAY_FILL_DOWN: "To fill them in, add --fill-down COLUMN.",
}


def print_notices(notices: Iterable[Notice]) -> None:
    for notice in by_cause(notices):
        print(notice.full_text, file=sys.stderr)
        if notice.urgent and not notice.sources and notice.kind in _HOW_TO_ANSWER:
            print(_HOW_TO_ANSWER[notice.kind], file=sys.stderr)


def print_json(result: dict[str, object], notices: Iterable[Notice]) -> None:
    print_each_as_json([(result, notices)])


def print_each_as_json(results: Sequence[tuple[dict[str, object], Iterable[Notice]]], *, as_list: bool = False) -> None:
    """A result for each outcome; several are listed under `each`. NaN is written as null."""
    import msgspec

    each = [result | {"notices": [notice.full_text for notice in by_cause(notices)]} for result, notices in results]
    content = each[0] if len(each) == 1 and not as_list else {"each": each}
    print(msgspec.json.format(msgspec.json.encode(content, enc_hook=lambda array: array.tolist())).decode())


def outcome_facts(outcome: "Outcome") -> dict[str, object]:
    classes = () if outcome.predicts_mark else outcome.classes
    return {"outcome": outcome.name, "classes": classes, "catch": [classes[code] for code in outcome.catch]}


class ProgressLine:
    """Shown on a terminal only, and wiped by whatever is printed next."""

    def __init__(self) -> None:
        self._due = time.monotonic() + _QUIET_SECONDS if sys.stderr.isatty() else float("inf")

    def __call__(self, done: float, label: str) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + _QUIET_SECONDS / 4
            print(f"{done:4.0%} {label[:40]:40}", end="\r", file=sys.stderr, flush=True)
