"""Orange's tables, whose second and third rows give each column's type and role."""

import re

from bayesgui.basics.notice import Notice
from bayesgui.basics.wording import listed
from bayesgui.tables.formats.book import FormatNoticeKind

_TYPES = {"continuous", "discrete", "string", "time"}
_SHORT_TYPES = {"c", "d", "s", "t"}
_ROLES = re.compile(r"(?:(?:class|meta|ignore|weight|[cmiw]|\S+?=\S*)(?: +|$))*+")
_THREE_ROWS = re.compile(r"(.*)\n(.*)\n(.*)\n")


def without_orange_rows(name: str, text: str, separator: str) -> tuple[str, tuple[Notice, ...]]:
    """The two rows are left blank, so that the others keep their numbers."""
    top = _THREE_ROWS.match(text)
    if top is None:
        return text, ()
    headings, types, roles = ([cell.strip() for cell in row.split(separator)] for row in top.groups())
    if not _are_types(name, types) or not all(map(_ROLES.fullmatch, roles)):
        return text, ()
    classes = tuple(heading for heading, role in zip(headings, roles, strict=False) if {"class", "c"} & {*role.split()})
    sentences = ["Rows 2 and 3 hold Orange's column types and roles, and were left out."]
    if classes:
        sentences.append(f"They mark {listed(classes)} as the outcome.")
    notice = Notice(" ".join(sentences), kind=FormatNoticeKind.ORANGE_ROWS, columns=classes, rows=(2, 3))
    return f"{top[1]}\n\n\n{text[top.end() :]}", (notice,)


def _are_types(name: str, cells: list[str]) -> bool:
    """Single letters could be grades, so they count only in Orange's own kind of file."""
    telling = _TYPES | _SHORT_TYPES if name.lower().endswith(".tab") else _TYPES
    # A category's type may be given as its values, with spaces between them.
    single_words = {cell for cell in cells if cell and " " not in cell}
    return bool(single_words & telling) and single_words <= _TYPES | _SHORT_TYPES
