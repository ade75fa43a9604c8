"""Menu commands that belong to single features. Rarely needed ones go under Tools."""

from bayesgui.gui.actions import Actions
from bayesgui.gui.bayes_tools import bayes_tools
from bayesgui.gui.compare.commands import compare_commands
from bayesgui.gui.predict.start import predict_tools
from bayesgui.gui.shell.commands import Command


def tools(do: Actions) -> list[Command]:
    return [
        *bayes_tools(do),
        *predict_tools(do),
        *compare_commands(do),
    ]
