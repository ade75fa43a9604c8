"""Bytes become text."""

import codecs
import locale
import re
from dataclasses import dataclass

import chardet
from msgspec.structs import replace

from bayesgui.basics.notice import Notice, Overrule
from bayesgui.basics.problem import Problem
from bayesgui.tables.formats.text_choices import ENCODINGS
from bayesgui.tables.source import Reading

_IN_USE = (*ENCODINGS, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32")
_ODDS = {locale.getencoding().replace("cp936", "gb18030"): 2.0, "cp1252": 1.2}
"""A few accented names fit many encodings, so the computer's own and the commonest are given better odds."""
_USUAL_NAMES = {"ascii": "utf-8", "utf-8-sig": "utf-8"}
_SAMPLE = 32_000


@dataclass(frozen=True)
class Decoded:
    text: str
    """Its lines end in a line feed alone."""
    encoding: str
    notices: tuple[Notice, ...]


def decode(name: str, content: bytes, reading: Reading) -> Decoded:
    # Older systems end a file with this mark.
    content = content[:-1] if content.endswith((b"\n\x1a", b"\r\x1a")) else content
    encoding = reading.encoding or _likeliest(_sample(content))
    if encoding is None:
        raise Problem(f"{name} is damaged, or is not a spreadsheet.", "Open an Excel, CSV, text or Access file.")
    try:
        encoding = codecs.lookup(encoding).name
        text = content.decode(encoding, errors="replace").removeprefix("\ufeff").replace("\0", "")
    except (LookupError, UnicodeError):
        raise Problem(f"{name} cannot be read as {encoding}.", "Choose another encoding.") from None
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text, _USUAL_NAMES.get(encoding, encoding), _notices(text, encoding, reading))


def _likeliest(sample: bytes) -> str | None:
    guesses = chardet.detect_all(sample, ignore_threshold=True, include_encodings=_IN_USE, compat_names=False)
    return max(guesses, key=lambda guess: guess["confidence"] * _ODDS.get(guess["encoding"] or "", 1))["encoding"]


def _sample(content: bytes) -> bytes:
    """From just before the first byte that tells encodings apart, which can be far into a file."""
    telling = None if content.isascii() else re.search(rb"[\x80-\xff]", content)
    start = max(0, telling.start() - 1000) // 4 * 4 if telling else 0
    return content[start : start + _SAMPLE]


def _notices(text: str, encoding: str, reading: Reading) -> tuple[Notice, ...]:
    broken = "\ufffd" in text
    if not broken and (text.isascii() or encoding.startswith("utf")):
        return ()
    overrules = tuple(
        Overrule(label, replace(reading, encoding=other)) for other, label in ENCODINGS.items() if other != encoding
    )
    said = f"The text was read as {ENCODINGS.get(encoding, encoding)}"
    ending = ", but some letters could not be read and show as \ufffd." if broken else ". Check any accented letters."
    return (Notice(said + ending, overrules, urgent=broken),)
