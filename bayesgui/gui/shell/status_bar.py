"""What is open, passing news, and progress and Cancel for work that lasts long enough to notice."""

import time
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox, QProgressBar, QStatusBar

from bayesgui.basics.wording import counted
from bayesgui.gui.jobs import Jobs
from bayesgui.gui.widgets.controls import OneLine, button, named, restyle
from bayesgui.gui.widgets.layout import STRETCH, framed, row
from bayesgui.gui.widgets.specialist import specialist_tick_box

_UNNOTICED_SECONDS = 0.3
_NEWS_MILLISECONDS = 20_000
_FOR_OTHER_PROGRAMS = (".xlsx", ".csv", ".pdf", ".html", ".png", ".svg")


class StatusBar(QStatusBar):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__(sizeGripEnabled=False)
        self._jobs = jobs
        self._message = OneLine(kind="muted")
        self._doing = OneLine(kind="muted")
        self._bar = named(QProgressBar(textVisible=False), "Progress")
        self._bar.setFixedWidth(180)
        self._busy = framed(row(self._doing, self._bar, button("Cancel", jobs.cancel, "link")))
        self._busy.hide()
        self.setContentsMargins(12, 0, 8, 0)
        self.setMinimumHeight(self._busy.sizeHint().height() + 6)
        self._file = Path()
        self._open = button("Open it", lambda: hand_over(self._file), "link")
        self._folder = button("Show the folder", lambda: hand_over(self._file.parent), "link")
        self.addWidget(framed(row(self._message, self._open, self._folder, STRETCH)), 1)
        self.addPermanentWidget(self._busy)
        self.addPermanentWidget(_switch_for_the_mouse())
        self._clock = QTimer(self, interval=80)
        self._clock.timeout.connect(self._show_progress)
        self._standing = ""
        self._expiry = QTimer(self, singleShot=True, interval=_NEWS_MILLISECONDS)
        self._expiry.timeout.connect(self._drop_news)
        jobs.failed.connect(self._drop_news)
        jobs.announced.connect(self._say)
        jobs.saved.connect(self._say_saved)
        jobs.started.connect(self._start_clock)
        self._drop_news()

    def describe(self, text: str) -> None:
        """What it says when there is no news."""
        self._standing = text
        self._drop_news()

    def _say(self, text: str) -> None:
        self._drop_news()
        self._message.setText(text)
        restyle(self._message, "")
        self._expiry.start()

    def _say_saved(self, paths: list[Path]) -> None:
        self._file = paths[0]
        is_one = len(paths) == 1
        self._say(f"Saved {self._file.name if is_one else counted(len(paths), 'file')} in {self._file.parent}")
        self._open.setVisible(is_one and self._file.suffix.lower() in _FOR_OTHER_PROGRAMS)
        self._folder.show()

    def _drop_news(self) -> None:
        self._message.setText(self._standing)
        restyle(self._message, "muted")
        self._open.hide()
        self._folder.hide()

    def _start_clock(self) -> None:
        if not self._clock.isActive():
            self._clock.start()

    def _show_progress(self) -> None:
        running = self._jobs.running
        noticed = [
            job for job in running if job.lane != "drawing" and time.monotonic() - job.started > _UNNOTICED_SECONDS
        ]
        self._busy.setVisible(bool(noticed))
        if noticed:
            job = noticed[-1]
            self._doing.setText(f"{job.stage or job.task.label}…")
            self._bar.setMaximum(100 if job.done else 0)
            self._bar.setValue(round(100 * job.done))
        if not running:
            self._clock.stop()


def _switch_for_the_mouse() -> QCheckBox:
    """The keyboard has it in the View menu, so the focus can stay on the page."""
    box = specialist_tick_box()
    box.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return box


def hand_over(path: Path) -> None:
    """To the program that this computer opens such a file or folder with."""
    QDesktopServices.openUrl(QUrl.fromLocalFile(path))
