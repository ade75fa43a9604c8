"""Parse the words, run one command, and turn a Problem into a message and exit status 2."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from bayesgui import __version__
from bayesgui.basics import progress
from bayesgui.basics.problem import Problem
from bayesgui.cli.commands import COMMANDS
from bayesgui.cli.output import ProgressLine


def run(words: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    args = _parser(words[0]).parse_args(words)
    try:
        with progress.watched(ProgressLine()):
            args.run(args)
        sys.stdout.flush()
    except Problem as problem:
        print(problem, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Trouble with any other file is a Problem by now. Windows reports a closed pipe as EINVAL.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python complains again on its way out.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            print(f"The output could not be written. {error.strerror}.", file=sys.stderr)
            return 2
    return 0


def _parser(command: str) -> argparse.ArgumentParser:
    """Only the command being run is imported, which keeps each one quick to start."""
    parser = _CommandParser(
        "bayesgui",
        usage="%(prog)s [FILE]\n       %(prog)s COMMAND ...",
        description="With no command, or with just a file, the window opens.",
        epilog="'bayesgui COMMAND --help' lists a command's flags. A problem with the input gives exit status 2.",
    )
    parser.add_argument("--version", action="version", version=f"bayesgui {__version__}")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND", prog="bayesgui")
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name == command:
            module = import_module(f"bayesgui.cli.{name}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    return parser


class _CommandParser(argparse.ArgumentParser):
    def __init__(self, prog: str, **settings: Any) -> None:
        super().__init__(prog, allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        """One line, as for any other problem, and not the whole usage."""
        self.exit(2, f"{self.prog}: {message}. See '{self.prog} --help'.\n")
