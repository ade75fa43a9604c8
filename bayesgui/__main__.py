"""Pick a face, the window or the command line, before importing either."""

import sys

from bayesgui.cli.commands import COMMANDS


def main() -> int:
    words = sys.argv[1:]
    if len(words) > 1 or (words and (words[0] in COMMANDS or words[0].startswith("-"))):
        from bayesgui.cli.main import run

        return run(words)
    from bayesgui.gui.app import open_window

    return open_window(words[0] if words else None)


if __name__ == "__main__":
    sys.exit(main())
