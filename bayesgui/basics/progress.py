"""Progress and cancelling, without passing a callback through every function.

Whoever starts a job wraps it in `watched`. Long loops go through `each` or call `tick`. The watcher cancels by raising.
"""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_BATCH = 10_000
_MOST_THREADS = 4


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


class _Running(threading.local):
    """Not a ContextVar: the collector may close an abandoned loop while one is being set, which crashes Python 3.11."""

    span = _Span()


_running = _Running()


@contextmanager
def _within(span: _Span) -> Iterator[None]:
    outer = _running.span
    _running.span = span
    try:
        tick()
        yield
    finally:
        # A loop abandoned by an error is closed late, perhaps during another job.
        if _running.span.watcher is span.watcher:
            _running.span = outer


@contextmanager
def watched(watcher: Callable[[float, str], None]) -> Iterator[None]:
    """Call `watcher(share done, label)` as the work inside goes on."""
    with _within(_Span(watcher)):
        yield


def tick() -> None:
    """Give the watcher a chance to cancel."""
    span = _running.span
    span.watcher(span.start, span.label)


def batches(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """Very many small items, some thousands at a time, with a chance to cancel in between."""
    for start in range(0, len(items), _BATCH):
        tick()
        yield items[start : start + _BATCH]


def ticking(items: Sequence[Item]) -> Iterator[Item]:
    """The same, one at a time."""
    return chain.from_iterable(batches(items))


def each(items: Sequence[Item], label: str = "") -> Iterator[Item]:
    """Yield the items, giving each an equal part of the current span."""
    span = _running.span
    for index, item in enumerate(items):
        with _within(span.part(index, len(items), label)):
            yield item


def aside(call: Callable[[], Result]) -> Future[Result]:
    """Start a library's long call on another thread. If the job is cancelled, it finishes unheeded."""
    pool = ThreadPoolExecutor(1)
    future = pool.submit(call)
    pool.shutdown(wait=False)
    return future


def waiting_for(future: Future[Result]) -> Result:
    """Cancel is heard meanwhile."""
    while wait([future], timeout=0.05).not_done:
        tick()
    return future.result()


def side_by_side(
    work: Callable[[Item], Result], items: Sequence[Item], label: str = "", threads: int = _MOST_THREADS
) -> list[Result]:
    """Map over the items on several threads. It pays only where the work is large numpy calls."""
    span = _running.span

    def run(index: int) -> Result:
        with _within(span.part(index, len(items), label)):
            return work(items[index])

    with ThreadPoolExecutor(min(os.cpu_count() or 1, threads, _MOST_THREADS)) as pool:
        futures = [pool.submit(run, index) for index in range(len(items))]
        try:
            return [future.result() for future in futures]
        finally:
            pool.shutdown(cancel_futures=True)
