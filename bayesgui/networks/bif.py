"""Networks in the Bayesian Interchange Format (BIF), read and written."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from graphlib import CycleError
from pathlib import Path
from urllib.parse import quote, unquote

import numpy as np

from bayesgui.basics.arrays import Floats
from bayesgui.basics.files import read_text
from bayesgui.basics.progress import tick
from bayesgui.basics.tokens import Tokens
from bayesgui.networks.network import MOST_TABLE_CELLS, Network, Node, parents_first

_ROUNDING_ALLOWED = 0.02
_MOST_PARENTS = 24


@dataclass
class _Declared:
    name: str
    line: int
    values: list[str]
    labels: list[str]
    """Our own exports keep here what the name and the values were before they were made safe."""
    parents: Sequence[str] = ()
    table: Floats | None = None
    table_line: int = 0


def read_bif(path: Path) -> Network:
    return parse_bif(read_text(path), path.name)


def parse_bif(text: str, file_name: str) -> Network:
    return _BifReader(Tokens(text, file_name, "{}()[],;|")).network()


class _BifReader:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._variables: dict[str, _Declared] = {}

    def network(self) -> Network:
        tokens = self._tokens
        if tokens.accept("network"):
            tokens.skip_past("{")
            tokens.skip_past("}")
        while not (tokens.at_end and self._variables):
            tick()
            if tokens.accept("variable"):
                self._variable()
            elif tokens.accept("probability"):
                self._probability()
            else:
                raise tokens.expected("'variable' or 'probability'")
        order = self._order()
        places = {name: at for at, name in enumerate(order)}
        return Network(tuple(self._node(self._variables[name], places) for name in order))

    def _variable(self) -> None:
        tokens = self._tokens
        variable = _Declared(line=tokens.line, name=tokens.name("a variable's name"), values=[], labels=[])
        if self._variables.setdefault(variable.name, variable) is not variable:
            raise tokens.problem(f"{variable.name} is declared twice", variable.line)
        tokens.expect("{")
        while not (variable.values and tokens.accept("}")):
            if not tokens.accept("property"):
                variable.values = self._values()
            elif tokens.accept("labels"):
                variable.labels = [unquote(label) for label in tokens.items(tokens.name, ";")[-1].split("/")]
            else:
                tokens.skip_past(";")

    def _values(self) -> list[str]:
        tokens = self._tokens
        line = self._tokens.line
        tokens.expect("type", "discrete", "[")
        count = tokens.number("the number of values", least=1)
        tokens.expect("]", "{")
        values = tokens.items(lambda: tokens.name("a value"), "}")
        tokens.expect(";")
        if not len(set(values)) == len(values) == count:
            raise tokens.problem(f"expected {count:g} different values in the list", line)
        return values

    def _probability(self) -> None:
        tokens = self._tokens
        line = self._tokens.line
        tokens.expect("(")
        child = self._declared()
        _ = tokens.accept("|") or tokens.accept(",")
        parents = [] if tokens.accept(")") else tokens.items(self._declared, ")")
        child.parents = [parent.name for parent in parents]
        shape = [len(member.values) for member in (*parents, child)]
        if child.table is not None:
            raise tokens.problem(f"{child.name} has a second table", line)
        if len({child.name, *child.parents}) < len(shape):
            raise tokens.problem(f"the table of {child.name} names a variable twice", line)
        if math.prod(shape) > MOST_TABLE_CELLS or len(parents) > _MOST_PARENTS:
            raise tokens.problem(f"the table of {child.name} is too large", line)
        child.table, child.table_line = self._table(parents, shape), line
        if len(missing := np.argwhere(np.isnan(child.table))):
            row = ", ".join(parent.values[code] for parent, code in zip(parents, missing[0], strict=False))
            raise tokens.problem(f"the table of {child.name} has no chances{f' for ({row})' if row else ''}", line)

    def _declared(self) -> _Declared:
        line = self._tokens.line
        name = self._tokens.name("a variable's name")
        if name not in self._variables:
            raise self._tokens.problem(f"{name} has not been declared as a variable", line)
        return self._variables[name]

    def _table(self, parents: Sequence[_Declared], shape: Sequence[int]) -> Floats:
        """NaN where the file gives no chances."""
        tokens = self._tokens
        table: Floats = np.full(shape, np.nan)
        default: Floats = np.array(np.nan)
        tokens.expect("{")
        while not tokens.accept("}"):
            tick()
            if tokens.accept("property"):
                tokens.skip_past(";")
            elif tokens.accept("default"):
                default = self._chances(shape[-1:])
            elif tokens.accept("table"):
                table = self._chances(shape)
            else:
                line, row = tokens.line, self._row(parents)
                if not np.isnan(table[row]).all():
                    raise tokens.problem("this row of the table is given twice", line)
                table[row] = self._chances(shape[-1:])
        return np.where(np.isnan(table), default, table)

    def _row(self, parents: Sequence[_Declared]) -> tuple[int, ...]:
        tokens = self._tokens
        line = self._tokens.line
        if not tokens.accept("("):
            raise tokens.expected("a row of the table or '}'")
        values = tokens.items(lambda: tokens.name("a value"), ")")
        if len(values) != len(parents):
            raise tokens.problem(f"expected one value for each parent ({len(parents)}), but found {len(values)}", line)
        for parent, value in zip(parents, values, strict=True):
            if value not in parent.values:
                raise tokens.problem(f"{parent.name} has no value '{value}'", line)
        return tuple(parent.values.index(value) for parent, value in zip(parents, values, strict=True))

    def _chances(self, shape: Sequence[int]) -> Floats:
        """In a whole table, the variable's own value changes slowest and its last parent's fastest."""
        tokens = self._tokens
        line = self._tokens.line
        numbers = tokens.items(lambda: tokens.number("a chance", least=0), ";")
        if len(numbers) != math.prod(shape):
            raise tokens.problem(f"expected {math.prod(shape)} chances, but found {len(numbers)}", line)
        chances = np.moveaxis(np.minimum(numbers, 2).reshape(shape[-1], *shape[:-1]), 0, -1)
        totals = chances.sum(axis=-1, keepdims=True)
        if (abs(totals - 1) > _ROUNDING_ALLOWED).any():
            raise tokens.problem("the chances do not add up to 1", line)
        result: Floats = chances / totals
        return result

    def _order(self) -> list[str]:
        names = list(self._variables)
        places = {name: at for at, name in enumerate(names)}
        links = [(places[parent], places[name]) for name in names for parent in self._variables[name].parents]
        try:
            return [names[at] for at in parents_first(len(names), links)]
        except CycleError as error:
            circle = [names[at] for at in error.args[1]]
            line = self._variables[circle[0]].table_line
            raise self._tokens.problem(f"the links go round in a circle ({' > '.join(circle)})", line) from None

    def _node(self, variable: _Declared, places: dict[str, int]) -> Node:
        if variable.table is None:
            raise self._tokens.problem(f"{variable.name} has no table of chances", variable.line)
        name, *values = self._labels(variable)
        parents = tuple(places[parent] for parent in variable.parents)
        return Node(name=name, values=tuple(values), parents=parents, table=variable.table)

    def _labels(self, variable: _Declared) -> list[str]:
        """Labels count only while they still fit the variable and keep names apart."""
        labels = variable.labels
        fit = len(set(labels[1:])) == len(labels[1:]) == len(variable.values)
        if fit and all(
            other is variable or labels[0] not in (other.name, *other.labels[:1]) for other in self._variables.values()
        ):
            return labels
        return [variable.name, *variable.values]


def bif_text(network: Network) -> str:
    """Other programs take only plain identifiers, so each name is made one, and the real names go in a property."""
    names = _identifiers(network.names)
    values = [_identifiers(node.values) for node in network.nodes]
    lines = ["network unknown {", "}"]
    for node, name, own in zip(network.nodes, names, values, strict=True):
        lines += [f"variable {name} {{", f"  type discrete [ {len(own)} ] {{ {', '.join(own)} }};"]
        labels = [node.name, *node.values]
        if labels != [name, *own]:
            escaped = "/".join(quote(label, safe=" ") for label in labels)
            lines.append(f'  property labels = "{escaped}";')
        lines.append("}")
    for node, name in zip(network.nodes, names, strict=True):
        given = f" | {', '.join(names[parent] for parent in node.parents)}" if node.parents else ""
        lines += [f"probability ( {name}{given} ) {{", *_table_lines(node, values), "}"]
    return "\n".join(lines) + "\n"


def _table_lines(node: Node, values: Sequence[Sequence[str]]) -> Iterator[str]:
    for row in np.ndindex(node.table.shape[:-1]):
        situation = ", ".join(values[parent][code] for parent, code in zip(node.parents, row, strict=True))
        chances = ", ".join(np.format_float_positional(chance, trim="0") for chance in node.table[row])
        yield f"  {f'({situation})' if row else 'table'} {chances};"


_KEYWORDS = {"network", "variable", "probability", "property", "type", "discrete", "table", "default"}


def _identifiers(names: Sequence[str]) -> list[str]:
    """Distinct words of ASCII letters, digits and underscores. Names that are already such words stay as they are."""
    identifiers: list[str] = []
    for name in names:
        letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
        word = re.sub(r"\W+", "_", letters)
        word = word if word[:1].isalpha() and word not in _KEYWORDS else f"x_{word}"
        while word in identifiers or (word != name and word in names):
            word += "_"
        identifiers.append(word)
    return identifiers
