"""Pick a face, the window or the command line, before importing either."""

import gc
import sys

from bayesgui.cli.commands import COMMANDS


def main() -> int:
    words = sys.argv[1:]
    if len(words) > 1 or (words and (words[0] in COMMANDS or words[0].startswith("-"))):
        return _run_command(words)
    from bayesgui.gui.app import open_window

    return open_window(words[0] if words else None)


def _run_command(words: list[str]) -> int:
    """A command is short and leaves little garbage, so searching for it, above all at exit, is wasted time."""
    gc.set_threshold(250_000)
    from bayesgui.cli.main import run

    status = run(words)
    gc.freeze()
    return status


if __name__ == "__main__":
    sys.exit(main())
