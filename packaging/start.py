"""Where the frozen program begins."""

import os
import sys
from pathlib import Path

from bayesgui.__main__ import main

# A Windows program without a console has nowhere to print.
sys.stdout = sys.stdout or Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
sys.stderr = sys.stderr or sys.stdout

if sys.platform == "linux":
    # The browser or spreadsheet program that we start must load its own libraries, not ours.
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")

sys.exit(main())
