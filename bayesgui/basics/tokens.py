"""Words and punctuation of a C-like text format, read one at a time, with complaints that name their line."""

import math
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from bayesgui.basics.problem import Problem

Item = TypeVar("Item")


class _Token(NamedTuple):
    text: str
    line: int
    kind: str
    """`word`, `quoted`, `mark` or `end`."""


class Tokens:
    """Each character of `marks` stands alone. A name is any other run of characters, or anything in double quotes."""

    def __init__(self, text: str, file_name: str, marks: str) -> None:
        self._file_name = file_name
        self._rest = self._scan(text, re.escape(marks))
        self._next = next(self._rest)

    @property
    def line(self) -> int:
        """Where the next token stands."""
        return self._next.line

    @property
    def at_end(self) -> bool:
        return self._next.kind == "end"

    def at(self, text: str) -> bool:
        """Whether this mark or keyword comes next. Nothing in quotes is either."""
        return self._next.text == text and self._next.kind in ("word", "mark")

    def accept(self, text: str) -> bool:
        """Take this mark or keyword if it comes next."""
        found = self.at(text)
        if found:
            self._take()
        return found

    def expect(self, *texts: str) -> None:
        for text in texts:
            if not self.accept(text):
                raise self.expected(f"'{text}'")

    def name(self, what: str = "a name") -> str:
        if self._next.kind not in ("word", "quoted"):
            raise self.expected(what)
        return self._take()

    def number(self, what: str = "a number", least: float = -math.inf) -> float:
        """A finite number of at least `least`."""
        try:
            value = float(self._next.text)
        except ValueError:
            raise self.expected(what) from None
        if not (math.isfinite(value) and value >= least):
            raise self.expected(what)
        self._take()
        return value

    def items(self, read: Callable[[], Item], closer: str) -> list[Item]:
        """One or more items, with or without commas between them, up to and including `closer`."""
        found = [read()]
        while not self.accept(closer):
            if not self.accept(",") and self._next.kind in ("mark", "end"):
                raise self.expected(f"',' or '{closer}'")
            found.append(read())
        return found

    def skip_past(self, mark: str) -> None:
        while not self.accept(mark):
            if self.at_end:
                raise self.expected(f"'{mark}'")
            self._take()

    def expected(self, what: str) -> Problem:
        shown = "".join(letter if letter.isprintable() else "?" for letter in self._next.text[:30])
        found = "the file ends" if self.at_end else f"found '{shown}'"
        return self.problem(f"expected {what}, but {found}")

    def problem(self, complaint: str, line: int | None = None) -> Problem:
        """The complaint continues a sentence, and is about the next token unless a line is given."""
        headline = f"{self._file_name}, line {line or self.line}: {complaint}."
        return Problem(headline, "Correct that line in a text editor, or get a fresh copy of the file.")

    def _take(self) -> str:
        taken = self._next
        self._next = next(self._rest)
        return taken.text

    def _scan(self, text: str, marks: str) -> Iterator[_Token]:
        pattern = (
            r'(?P<gap>\s+|//[^\n]*|/\*.*?\*/)|"(?P<quoted>(?:[^"\\\n]|\\[^\n])*+)"|(?P<unclosed>/\*|")'
            rf'|(?P<mark>[{marks}])|(?P<word>(?:[^\s"/{marks}]|/(?![/*]))++)'
        )
        line = last_line = 1
        for match in re.finditer(pattern, re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")), re.DOTALL):
            kind = match.lastgroup or "gap"
            if kind == "unclosed" and match[0] == "/*":
                raise self.problem("a comment is never closed", line)
            if kind == "unclosed":
                raise self.problem("a quotation mark is never closed", line)
            if kind == "gap":
                line += match[0].count("\n")
            else:
                last_line = line
                yield _Token(re.sub(r"\\(.)", r"\1", match[kind]) if kind == "quoted" else match[0], line, kind)
        yield _Token("", last_line, "end")


def quoted(name: str) -> str:
    """A name as `Tokens` reads it back: bare where that is safe in any format, else in quotes."""
    if re.fullmatch(r"\w[\w.+-]*", name, re.ASCII):
        return name
    return '"' + re.sub(r'(["\\])', r"\\\1", re.sub(r"[\r\n]+", " ", name)) + '"'
