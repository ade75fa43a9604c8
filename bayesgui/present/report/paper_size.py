"""The sizes of paper, and which of them this computer's country uses."""

import locale
import os
import re
import sys
from enum import Enum

_LETTER_COUNTRIES = frozenset(("US", "CA", "MX", "PH", "PR", "CL", "CO", "VE", "CR", "GT", "SV", "NI", "PA", "BZ"))


class Paper(Enum):
    """Its width and height in points."""

    A4 = (595.3, 841.9)
    Letter = (612.0, 792.0)


def usual_paper() -> Paper:
    country = re.search(r"_([A-Z]{2})", _locale_name())
    if country and country[1] in _LETTER_COUNTRIES:
        return Paper.Letter
    return Paper.A4


def _locale_name() -> str:
    """Such as `en_US`."""
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultLCID(), "")
    return os.environ.get("LC_ALL") or os.environ.get("LC_PAPER") or os.environ.get("LANG", "")
