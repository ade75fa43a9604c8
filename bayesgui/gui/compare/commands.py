"""The menu commands that belong to comparing."""

from functools import partial

from bayesgui.gui.actions import Actions
from bayesgui.gui.compare.reporting import Reporter
from bayesgui.gui.compare.settings import edit_settings
from bayesgui.gui.shell.commands import Command


def compare_commands(do: Actions) -> list[Command]:
    reporter = Reporter(do)
    return [
        Command("Model", 0, "Settin&gs…", partial(edit_settings, do), "Ctrl+,", lambda: do.state.study is not None),
        Command("File", 2, "Save r&eport…", reporter.save, "Ctrl+R", reporter.is_ready),
        Command("File", 2, "Pr&int report…", reporter.print, "Ctrl+P", reporter.is_ready),
    ]
