"""Which of several subjects the tabs show. It is hidden where there is only one."""

from collections.abc import Sequence

from bayesgui.gui.state import State
from bayesgui.gui.widgets.controls import Chooser
from bayesgui.present.subject_names import ALL_SUBJECTS


class SubjectChooser(Chooser):
    def __init__(self, state: State) -> None:
        super().__init__("Subject", state.look_at, letters=14)
        self._state = state
        self.setMinimumWidth(140)

    def show_subjects(self, names: Sequence[str], *, offers_all: bool = False) -> None:
        """A page that cannot show them all at once shows the first."""
        options: list[tuple[str, str | None]] = [(ALL_SUBJECTS, None)] if offers_all else []
        options += zip(names, names, strict=True)
        subject = self._state.subject
        self.offer(options, subject if subject in names else options[0][1])
        self.setVisible(len(names) > 1)
