"""Bytes become text."""

import codecs
import locale
from dataclasses import dataclass

import chardet
from msgspec.structs import replace

from bayesgui.basics.notice import Notice, Overrule
from bayesgui.basics.problem import Problem
from bayesgui.tables.formats.book import FormatNoticeKind
from bayesgui.tables.formats.text_choices import ENCODINGS
from bayesgui.tables.source import Reading

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_OTHER_SCRIPTS = ("cp1251", "cp1253", "cp1255", "cp1256", "cp874", "gb18030", "big5", "cp932", "cp949")
_WESTERN = "cp1252"
_USUAL_NAMES = {"ascii": "utf-8", "utf-8-sig": "utf-8", "big5hkscs": "big5"}
_END_OF_FILE = (b"\n\x1a", b"\r\x1a")
"""Older systems put this mark after the last line."""
_UNREADABLE = "\ufffd"


@dataclass(frozen=True)
class Decoded:
    text: str
    """Its lines end in a line feed alone."""
    encoding: str
    notices: tuple[Notice, ...]


def decode(name: str, content: bytes, reading: Reading) -> Decoded:
    if content.endswith(_END_OF_FILE):
        content = content[:-1]
    encoding = reading.encoding or _detected(content)
    if encoding is None:
        raise Problem(f"{name} is damaged, or is not a spreadsheet.", "Open an Excel, CSV, text or Access file.")
    try:
        encoding = codecs.lookup(encoding).name
        text = content.decode(encoding, errors="replace")
    except (LookupError, UnicodeError):
        raise Problem(f"{name} cannot be read as {encoding}.", "Choose another encoding.") from None
    text = text.removeprefix("\ufeff").replace("\0", "")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    encoding = _USUAL_NAMES.get(encoding, encoding)
    return Decoded(text, encoding, _notices(text, encoding, reading))


def _detected(content: bytes) -> str | None:
    """A few accented names fit every Latin code page, so only the Western one and the computer's own are offered."""
    own_code_page = {locale.getencoding()} & ENCODINGS.keys()
    offered = {*_UNICODE, *_OTHER_SCRIPTS, _WESTERN, *own_code_page}
    return chardet.detect(content, max_bytes=len(content), include_encodings=offered, compat_names=False)["encoding"]


def _notices(text: str, encoding: str, reading: Reading) -> tuple[Notice, ...]:
    script = ENCODINGS.get(encoding, encoding)
    overrules = tuple(
        Overrule(label, replace(reading, encoding=other)) for other, label in ENCODINGS.items() if other != encoding
    )
    if _UNREADABLE in text:
        sentence = f"The text was read as {script}, but some letters could not be read and show as {_UNREADABLE}."
        return (Notice(sentence, overrules, urgent=True, kind=FormatNoticeKind.UNREADABLE_LETTERS),)
    if text.isascii() or encoding.startswith("utf"):
        return ()
    sentence = f"The text was read as {script}. Check any accented letters."
    return (Notice(sentence, overrules, kind=FormatNoticeKind.ENCODING),)
