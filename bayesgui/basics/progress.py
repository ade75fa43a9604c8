"""Progress and cancelling, without passing a callback through every function.

Whoever starts a job wraps it in `watched`. Long loops go through `each` or call `tick`. The watcher cancels by raising.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, replace
from itertools import chain
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_BETWEEN_TICKS = 10_000


class Cancelled(BaseException):
    """Not an Exception, so that code which survives a failure does not also survive Cancel."""


@dataclass(frozen=True)
class _Span:
    """The stretch of the whole job that the running code fills."""

    watcher: Callable[[float, str], None] = lambda _done, _label: None
    start: float = 0.0
    width: float = 1.0
    label: str = ""

    def part(self, index: int, count: int, label: str) -> "_Span":
        width = self.width / count
        return replace(self, start=self.start + index * width, width=width, label=label or self.label)


_span = ContextVar("span", default=_Span())  # noqa: B039 - the default is frozen


@contextmanager
def _within(span: _Span) -> Iterator[None]:
    outer = _span.get()
    _span.set(span)
    try:
        tick()
        yield
    finally:
        # A loop abandoned by an error is closed late, perhaps during another job.
        if _span.get().watcher is span.watcher:
            _span.set(outer)


@contextmanager
def watched(watcher: Callable[[float, str], None]) -> Iterator[None]:
    """Call `watcher(share done, label)` as the work inside goes on."""
    with _within(_Span(watcher)):
        yield


def tick() -> None:
    """Give the watcher a chance to cancel."""
    span = _span.get()
    span.watcher(span.start, span.label)


def ticking(items: Sequence[Item]) -> Iterator[Item]:
    """Very many small items, with a chance to cancel every so often."""

    def block(start: int) -> Sequence[Item]:
        tick()
        return items[start : start + _BETWEEN_TICKS]

    return chain.from_iterable(map(block, range(0, len(items), _BETWEEN_TICKS)))


def each(items: Sequence[Item], label: str = "") -> Iterator[Item]:
    """Yield the items, giving each an equal part of the current span."""
    span = _span.get()
    for index, item in enumerate(items):
        with _within(span.part(index, len(items), label)):
            yield item


def waiting_for(call: Callable[[], Result]) -> Result:
    """Make a library's long call on another thread, so that Cancel is heard meanwhile. It then finishes unheeded."""
    pool = ThreadPoolExecutor(1)
    future = pool.submit(call)
    pool.shutdown(wait=False)
    while wait([future], timeout=0.05).not_done:
        tick()
    return future.result()


def side_by_side(work: Callable[[Item], Result], items: Sequence[Item], label: str = "") -> list[Result]:
    """Map over the items on several threads. It pays only where the work is large numpy calls."""
    span = _span.get()

    def run(index: int) -> Result:
        with _within(span.part(index, len(items), label)):
            return work(items[index])

    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        futures = [pool.submit(copy_context().run, run, index) for index in range(len(items))]
        try:
            return [future.result() for future in futures]
        finally:
            pool.shutdown(cancel_futures=True)
