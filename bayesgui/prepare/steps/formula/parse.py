"""The text of a formula becomes a tree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from bayesgui.basics.problem import Problem
from bayesgui.prepare.steps.definitions import Formula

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
_QUOTED = re.compile(r"""\[(?:[^\]]|\]\])*\]|["“”][^"“”]*["“”]""")
_COMMA_IN_DIGITS = re.compile(r"(?<=[0-9]),(?=[0-9])")
_CALL = re.compile(r"\w\s*\(")
_TIMES_NOUGHT = re.compile(r"[*/×÷]\s*0,[0-9]")
"""Nobody multiplies by 0 and then gives another argument."""
_THOUSANDS = re.compile(r"(?<![0-9])[1-9][0-9]{0,2},[0-9]{3}(?![0-9])")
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


def tree_of(step: Formula) -> Node:
    return parse(step.text, decimal_commas=not step.release_1_rules)


@lru_cache(maxsize=256)
def parse(text: str, *, decimal_commas: bool = True) -> Node:
    if len(text) > MOST_CHARACTERS:
        raise Problem(f"The formula is longer than {MOST_CHARACTERS:,} characters.", "Split it over several steps.")
    body = text.strip().removeprefix("=")
    if not body.strip():
        raise Problem("The formula is empty.", "Type one such as [Students] / [Classes].")
    return _FormulaParser(_with_decimal_points(body) if decimal_commas else body).whole()


def _with_decimal_points(text: str) -> str:
    """A comma between digits is a decimal mark where semicolons part the arguments, or there are no arguments."""
    bare = _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), text)
    commas = [comma.start() for comma in _COMMA_IN_DIGITS.finditer(bare)]
    if not commas:
        return text
    if ";" not in bare and _CALL.search(bare):
        if _TIMES_NOUGHT.search(bare):
            raise _unclear_comma()
        return text
    if bare.count(",") > len(commas) or _THOUSANDS.search(bare):
        raise _unclear_comma()
    return "".join("." if at in commas else letter for at, letter in enumerate(text))


def _unclear_comma() -> Problem:
    return Problem(
        "A comma between digits could mean two things here.",
        "Write SUM([A] * 0.5, [B]) or SUM([A] * 0,5; [B]), with no thousands marks.",
    )


def columns_in(node: Node) -> Iterator[str]:
    if isinstance(node, Reference):
        yield node.column
    for part in _parts_of(node):
        yield from columns_in(part)


def is_typed_percentage(node: Node) -> bool:
    """Whether it is worked out from typed numbers alone, a percentage among them: `80% + 5%`."""
    return not any(columns_in(node)) and _has_percent_sign(node)


def _has_percent_sign(node: Node) -> bool:
    if isinstance(node, Number):
        return node.percent
    return any(map(_has_percent_sign, _parts_of(node)))


def _parts_of(node: Node) -> tuple[Node, ...]:
    if isinstance(node, Call):
        return node.arguments
    if isinstance(node, Chain):
        return (node.first, *(part for _, part in node.rest))
    return ()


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
        first = self._operand(depth + 1)
        rest = list[tuple[str, Node]]()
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
