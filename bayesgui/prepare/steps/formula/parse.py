"""The text of a formula becomes a tree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from bayesgui.basics.problem import Problem

MOST_CHARACTERS = 2000
MOST_DEPTH = 64

_TOKEN = re.compile(
    r"""\s*(?: (?P<number> (?:[0-9]+\.?[0-9]*|\.[0-9]+) (?:[eE][-+]?[0-9]+)? %? )
             | \[ (?P<column> (?:[^\]]|\]\])* ) \]
             | ["“”] (?P<text> (?:[^"“”]|"")* ) ["“”]
             | (?P<word> [^\W\d][\w.]* )
             | (?P<mark> <=|>=|<>|!=|==|\S ) )""",
    re.VERBOSE,
)
_SAME_AS = {"!=": "<>", "==": "=", "×": "*", "÷": "/", "−": "-", "–": "-", "≤": "<=", "≥": ">=", "≠": "<>", ";": ","}
_BINDING = dict.fromkeys(("=", "<>", "<", "<=", ">", ">="), 1) | {"&": 2, "+": 3, "-": 3, "*": 4, "/": 4, "^": 5}
_SIGN_BINDING = 5
"""As in Excel, a sign binds tighter than a power: -2^2 is 4."""


@dataclass(frozen=True)
class Number:
    value: float
    percent: bool = False


@dataclass(frozen=True)
class TextLiteral:
    value: str


@dataclass(frozen=True)
class Reference:
    column: str


@dataclass(frozen=True)
class Call:
    """A function, or an operator by its sign."""

    name: str
    arguments: tuple["Node", ...]


@dataclass(frozen=True)
class Chain:
    """`a + b - c`, kept flat so that a long sum is not a deep tree."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


Node: TypeAlias = Number | TextLiteral | Reference | Call | Chain


@lru_cache(maxsize=256)
def parse(text: str) -> Node:
    if len(text) > MOST_CHARACTERS:
        raise Problem(f"The formula is longer than {MOST_CHARACTERS:,} characters.", "Split it over several steps.")
    body = text.strip().removeprefix("=")
    if not body.strip():
        raise Problem("The formula is empty.", "Type one such as [Students] / [Classes].")
    return _FormulaParser(body).whole()


def columns_in(node: Node) -> Iterator[str]:
    if isinstance(node, Reference):
        yield node.column
    elif isinstance(node, Call | Chain):
        for part in node.arguments if isinstance(node, Call) else (node.first, *(part for _, part in node.rest)):
            yield from columns_in(part)


def reference(column: str) -> str:
    """A column's name as a formula writes it."""
    return f"[{column.replace(']', ']]')}]"


class _FormulaParser:
    def __init__(self, text: str) -> None:
        found = [(match.lastgroup or "", match[match.lastgroup or 0]) for match in _TOKEN.finditer(text)]
        tokens = [(kind, _SAME_AS.get(word, word) if kind == "mark" else word) for kind, word in found]
        self._ahead = [("end", ""), *reversed(tokens)]

    def whole(self) -> Node:
        node = self._expression(0, 0)
        if self._ahead[-1][0] != "end":
            raise self._unexpected("a sign such as + or *")
        return node

    def _expression(self, outer_binding: int, depth: int) -> Node:
        if depth > MOST_DEPTH:
            raise Problem("The formula has too many brackets inside one another.", "Split it over several steps.")
        first, rest = self._operand(depth + 1), list[tuple[str, Node]]()
        while self._ahead[-1][0] == "mark" and _BINDING.get(self._ahead[-1][1], 0) > outer_binding:
            sign = self._ahead.pop()[1]
            rest.append((sign, self._expression(_BINDING[sign], depth + 1)))
        if sum(_BINDING[sign] == 1 for sign, _ in rest) > 1:
            raise Problem("The formula compares three things at once.", "Write AND([Mark] > 40, [Mark] < 60).")
        return Chain(first, tuple(rest)) if rest else first

    def _operand(self, depth: int) -> Node:
        if self._accept("("):
            inside = self._expression(0, depth)
            self._expect(")")
            return inside
        for sign in "-+":
            if self._accept(sign):
                return Call(f"sign {sign}", (self._expression(_SIGN_BINDING, depth),))
        if self._ahead[-1][0] in ("mark", "end"):
            raise self._unexpected("a number, a [column] or a function")
        kind, word = self._ahead.pop()
        if kind == "number":
            return Number(float(word.rstrip("%")), word.endswith("%"))
        if kind == "word":
            return self._call(word, depth)
        return TextLiteral(word.replace('""', '"')) if kind == "text" else Reference(word.replace("]]", "]").strip())

    def _call(self, word: str, depth: int) -> Node:
        if not self._accept("("):
            if word.upper() in ("TRUE", "FALSE"):
                return Call(word.upper(), ())
            raise Problem(
                f"The formula has '{word}' on its own.",
                f'Put a column in square brackets, [{word}], or text in quotation marks, "{word}".',
            )
        arguments = [] if self._ahead[-1] == ("mark", ")") else [self._expression(0, depth)]
        while self._accept(","):
            arguments.append(self._expression(0, depth))
        self._expect(")")
        return Call(word.upper(), tuple(arguments))

    def _accept(self, mark: str) -> bool:
        return self._ahead[-1] == ("mark", mark) and bool(self._ahead.pop())

    def _expect(self, mark: str) -> None:
        if not self._accept(mark):
            raise self._unexpected(f"'{mark}'")

    def _unexpected(self, wanted: str) -> Problem:
        kind, word = self._ahead[-1]
        if kind == "end":
            return Problem("The formula stops too soon.", f"It needs {wanted} at the end.")
        if kind == "mark" and word in '["“”':
            return Problem(f"The formula has a {word} that is never closed.", 'Write [Column] or "text".')
        return Problem(f"The formula has '{word}' in the wrong place.", f"It needs {wanted} there.")
