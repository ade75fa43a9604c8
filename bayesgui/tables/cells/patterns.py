"""Regular expressions that hold words of the language files."""

import re
from functools import cache

from bayesgui.basics.languages import entries_of

_LIST_NAME = re.compile(r"(?<!\?P)<([a-z ]+)>")


@cache
def worded_pattern(template: str) -> re.Pattern[str]:
    """`<unit>` in the template stands for any entry of that list. Compiling waits for the first need."""
    return re.compile(_LIST_NAME.sub(_any_entry, template), re.IGNORECASE)


def _any_entry(list_name: re.Match[str]) -> str:
    longest_first = sorted(dict.fromkeys(entries_of(list_name[1])), key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, longest_first))})"
