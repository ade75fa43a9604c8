"""Parse the words, run one command, and turn a Problem into a message and exit status 2."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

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
    except BrokenPipeError:
        # The reader, `head` perhaps, has had enough. Python would otherwise complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _parser(command: str) -> argparse.ArgumentParser:
    """Only the command being run is imported, which keeps each one quick to start."""
    parser = argparse.ArgumentParser("bayesgui", description="With no command, or with just a file, the window opens.")
    parser.add_argument("--version", action="version", version=f"bayesgui {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name == command:
            module = import_module(f"bayesgui.cli.{name}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    return parser
