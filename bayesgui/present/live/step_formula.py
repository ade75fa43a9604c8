"""A formula step in Excel's own terms, as far as the two surely agree: arithmetic and comparisons on plain numbers.

A blank is an error here, since it spreads through a sum as the step's blanks do.
"""

from collections.abc import Callable

from bayesgui.prepare.scales.notation import PER_CENT
from bayesgui.prepare.steps.formula.parse import Call, Chain, Node, Number, Reference, TextLiteral, columns_in
from bayesgui.present.live.formulas import figure, quoted
from bayesgui.tables.column import AS_TEXT, Column
from bayesgui.tables.yes_or_no import NO, YES

_COMPARISONS = ("=", "<>", "<", "<=", ">", ">=")
_SCALING = ("*", "/", "^")
_SAME_IN_EXCEL = ("INT", "MOD", "ABS", "SQRT", "LN", "LOG10", "EXP", "POWER")
_ROUNDING = ("ROUND", "ROUNDUP", "ROUNDDOWN")
_IN_PLACE_OF_BLANK = {"SUM": "0", "AVERAGE": "0", "MIN": "1E300", "MAX": "-1E300"}
_DEEPEST = 12
"""Each level takes up to four of the 64 that Excel allows."""


class Untranslatable(Exception):
    """Its text is a sentence that says why."""


def number_in(column: Column, cell: str) -> str:
    if column.kind != "number" or column.number_format == AS_TEXT:
        raise Untranslatable(f"{column.name} does not hold plain numbers.")
    number = f"{cell}*{PER_CENT}" if column.unit == "%" else cell
    return f"IF(ISNUMBER({cell}),{number},NA())"


def translated(formula: Node, number_of: Callable[[str], str], is_percentage: Callable[[str], bool]) -> str:
    """The two functions are asked about columns, by name."""
    return _Translator(number_of, is_percentage).result(formula, depth=0)


class _Translator:
    def __init__(self, number_of: Callable[[str], str], is_percentage: Callable[[str], bool]) -> None:
        self._number_of = number_of
        self._is_percentage = is_percentage

    def result(self, node: Node, depth: int) -> str:
        """What may end up in the cell, which need not be a number."""
        match node:
            case TextLiteral(text):
                return quoted(text)
            case Chain(_, (*_, (sign, _))) if sign in _COMPARISONS:
                return f"IF({self._test(node, depth)},{quoted(YES)},{quoted(NO)})"
            case Call("IF", (test, *results)):
                return self._choice(test, [self.result(one, _deeper(depth)) for one in results], depth)
        return self._number(node, depth)

    def _choice(self, test: Node, results: list[str], depth: int) -> str:
        if_true, if_false, *_ = *results, "NA()"
        return f"IF({self._test(test, depth)},{if_true},{if_false})"

    def _test(self, node: Node, depth: int) -> str:
        match node:
            case Chain(first, (*earlier, (sign, second))) if sign in _COMPARISONS:
                if earlier:
                    first = Chain(first, tuple(earlier))
                return self._beside(first, second, depth) + sign + self._beside(second, first, depth)
        raise Untranslatable("It has a test that is not one comparison of numbers.")

    def _beside(self, node: Node, other: Node, depth: int) -> str:
        """A typed 85% is 85 beside a column of percentages."""
        if isinstance(node, Number) and node.percent and isinstance(other, Reference):
            return figure(node.value if self._is_percentage(other.column) else node.value / PER_CENT)
        return self._number(node, _deeper(depth))

    def _number(self, node: Node, depth: int) -> str:
        match node:
            case Number(value, False):
                return figure(value)
            case Reference(column):
                return self._number_of(column)
            case Chain(first, rest) if all(sign not in (*_COMPARISONS, "&") for sign, _ in rest):
                return self._arithmetic(first, rest, _deeper(depth))
            case Call("IF", (test, *results)):
                return self._choice(test, [self._number(one, _deeper(depth)) for one in results], depth)
            case Call(name, arguments):
                return _call(name, [self._number(one, _deeper(depth)) for one in arguments])
        raise Untranslatable("It works on words, or on percentages in a way that Excel does not.")

    def _arithmetic(self, first: Node, rest: tuple[tuple[str, Node], ...], depth: int) -> str:
        """A chain is worked from left to right."""
        first_sign, second = rest[0]
        formula = self._operand(first, first_sign, second, depth)
        for place, (sign, node) in enumerate(rest):
            formula = f"({formula}{sign}{self._operand(node, sign, Chain(first, rest[:place]), depth)})"
        return formula

    def _operand(self, node: Node, sign: str, other: Node, depth: int) -> str:
        """A typed 40% that weights a column is 0.4."""
        if isinstance(node, Number) and node.percent and sign in _SCALING and any(columns_in(other)):
            return figure(node.value / PER_CENT)
        return self._number(node, depth)


def _call(name: str, arguments: list[str]) -> str:
    together = ",".join(arguments)
    if name in _SAME_IN_EXCEL or name in ("COUNT", "IFERROR"):
        return f"{name}({together})"
    if name in _ROUNDING:
        number, decimals, *_ = *arguments, "0"
        return f"{name}({number},{decimals})"
    if name in ("sign -", "sign +"):
        return f"({name[-1]}{together})"
    if name not in _IN_PLACE_OF_BLANK:
        raise Untranslatable(f"It uses {name}, which treats blanks or words differently there.")
    filled = ",".join(f"IFERROR({argument},{_IN_PLACE_OF_BLANK[name]})" for argument in arguments)
    if name == "AVERAGE":
        return f"(SUM({filled})/COUNT({together}))"
    return f"IF(COUNT({together})=0,NA(),{name}({filled}))"


def _deeper(depth: int) -> int:
    if depth >= _DEEPEST:
        raise Untranslatable("It is nested more deeply than Excel allows.")
    return depth + 1
