"""The one route for background work. Results come back on the window's thread, and superseded ones never do."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop, QObject, Qt, Signal, Slot
from shiboken6 import isValid

from bayesgui.basics import progress
from bayesgui.basics.problem import Problem, as_problem

Value = TypeVar("Value")
Lane = Literal["preview", "work", "training", "saving", "drawing"]
"""Each lane has its own thread, so a preview never queues behind training."""


@dataclass(frozen=True, eq=False)
class Task:
    """A kind of work. Two tasks are never equal, whatever their labels, so each save makes one of its own."""

    label: str
    """For the status bar."""


@dataclass(eq=False)
class Job:
    owner: QObject
    task: Task
    lane: Lane
    on_value: Callable[[Any], object]
    on_problem: Callable[[Problem], object] | None
    gives_one_value: bool
    """It ends with that value, so a Cancel just afterwards finds nothing to stop."""
    started: float = field(default_factory=time.monotonic)
    done: float = 0.0
    stage: str = ""
    dropped: bool = False
    has_failed: bool = False

    def watch(self, done: float, stage: str) -> None:
        if self.dropped:
            raise progress.Cancelled
        self.done = max(self.done, done)
        self.stage = stage


class Stopped(Problem):
    """The user pressed Cancel. Only a job's own `failed` hears of it."""


class Jobs(QObject):
    started = Signal()
    failed = Signal(object)
    announced = Signal(str)
    """A line for the status bar."""
    saved = Signal(list)
    """The paths of files just written to one folder."""
    _arrived = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._threads: dict[Lane, ThreadPoolExecutor] = {}
        self._running: dict[tuple[int, Task], Job] = {}
        self._closed = False
        self._arrived.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @staticmethod
    def of(widget: QObject) -> "Jobs":
        """Those of the window that the widget is in."""
        while (parent := widget.parent()) is not None:
            widget = parent
        jobs = widget.findChild(Jobs, options=Qt.FindChildOption.FindDirectChildrenOnly)
        assert jobs is not None
        return jobs

    @property
    def running(self) -> list[Job]:
        return list(self._running.values())

    def run(
        self,
        owner: QObject,
        task: Task,
        work: Callable[[], Value],
        done: Callable[[Value], object],
        failed: Callable[[Problem], object] | None = None,
        lane: Lane = "work",
    ) -> None:
        """Do `work` in the background; it must touch no widget. It supersedes the owner's job for the same task.

        Without `failed`, a Problem is shown in a dialog.
        """
        self._start(Job(owner, task, lane, done, failed, gives_one_value=True), lambda: [work()])

    def stream(
        self,
        owner: QObject,
        task: Task,
        work: Callable[[], Iterable[Value]],
        got: Callable[[Value], object],
        failed: Callable[[Problem], object] | None = None,
        lane: Lane = "work",
    ) -> None:
        """As `run`, for work that gives several results in turn."""
        self._start(Job(owner, task, lane, got, failed, gives_one_value=False), work)

    def report(self, problem: Problem) -> None:
        """Show the user: in passing, if it is only that they cancelled."""
        if isinstance(problem, Stopped):
            self.announced.emit(problem.headline)
        else:
            self.failed.emit(problem)

    def drop(self, owner: QObject, task: Task) -> None:
        job = self._running.pop((id(owner), task), None)
        if job:
            job.dropped = True

    def cancel(self) -> None:
        """Stop all that the user can be waiting for."""
        for job in self.running:
            if job.lane != "drawing":
                self._deliver(job, Stopped(f"{job.task.label} was cancelled."))

    def finish_saving(self) -> bool:
        """Wait for the files that are being saved, showing progress. False if one of them could not be."""
        saves = [job for job in self.running if job.lane == "saving"]
        flag = QEventLoop.ProcessEventsFlag
        while not all(job.dropped for job in saves):
            QCoreApplication.processEvents(flag.ExcludeUserInputEvents | flag.WaitForMoreEvents)
        return not any(job.has_failed for job in saves)

    def close(self) -> None:
        self._closed = True
        for job in self.running:
            job.dropped = True
        self._running.clear()
        for thread in self._threads.values():
            thread.shutdown()

    def _start(self, job: Job, work: Callable[[], Iterable[object]]) -> None:
        if self._closed:
            return
        self.drop(job.owner, job.task)
        self._running[id(job.owner), job.task] = job
        if job.lane not in self._threads:
            self._threads[job.lane] = ThreadPoolExecutor(1, f"bayesgui-{job.lane}")
        self._threads[job.lane].submit(self._perform, job, work)
        self.started.emit()

    def _perform(self, job: Job, work: Callable[[], Iterable[object]]) -> None:
        try:
            with progress.watched(job.watch):
                for value in work():
                    self._arrived.emit(job, (value,))
            self._arrived.emit(job, None)
        except progress.Cancelled:
            return
        except Exception as error:
            self._arrived.emit(job, as_problem(error))

    @Slot(object, object)
    def _deliver(self, job: Job, news: tuple[object] | Problem | None) -> None:
        """News is a value in a tuple, a Problem, or None for the end."""
        if job.dropped or self._closed:
            return
        if job.gives_one_value or not isinstance(news, tuple):
            job.dropped, job.has_failed = True, isinstance(news, Problem)
            self._running = {key: other for key, other in self._running.items() if other is not job}
        if news is None or not isValid(job.owner):
            return
        if isinstance(news, tuple):
            job.on_value(news[0])
        else:
            (job.on_problem or self.report)(news)
