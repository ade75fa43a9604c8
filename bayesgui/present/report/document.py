"""What anything printed is made of: a title, a verdict, and sections of blocks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import TypeAlias

from bayesgui.basics.wording import counted
from bayesgui.present.blocks import Block, Cell, Code, Grid, Paragraph
from bayesgui.present.compare.verdict import Verdict

MOST_LINES = 60
MOST_PARTS = 25


@dataclass(frozen=True)
class Beside:
    """Tables that stand side by side where there is room."""

    grids: tuple[Grid, ...]


Part: TypeAlias = Block | Beside


@dataclass(frozen=True)
class Section:
    title: str
    """Empty for parts that need no heading."""
    parts: tuple[Part, ...]


@dataclass(frozen=True)
class PageDesign:
    type_scales: tuple[float, ...] = (1.0,)
    """Sizes of type against the usual, largest first. The first that keeps to `most_pages` is used, or the last."""
    most_pages: int = 1
    is_landscape: bool = False
    has_wide_tables: bool = False
    """They fill the line, however little they hold."""
    footer: str = ""
    """By default, the title."""


@dataclass(frozen=True)
class Report:
    title: str
    subtitle: str
    verdict: Verdict
    sections: tuple[Section, ...]
    design: PageDesign = PageDesign()
    has_workbook: bool = True
    """Its long tables can be read there, so a page need only begin them."""

    def abridged(self) -> "Report":
        """For reading."""
        if not self.has_workbook:
            return self
        return replace(self, sections=tuple(map(_abridged, self.sections)))


def sections_of(parts_by_title: dict[str, list[Part]]) -> tuple[Section, ...]:
    """Those that have anything to say."""
    return tuple(Section(title, tuple(parts)) for title, parts in parts_by_title.items() if parts)


def grid_of(lines: Sequence[Mapping[str, Cell]], leading: Sequence[str] = ()) -> Grid:
    """From lines that give their cells by heading. After the `leading` ones, headings come as they are first met."""
    headings = list(dict.fromkeys([*leading, *(heading for line in lines for heading in line)]))
    return Grid("", headings, [[line.get(heading, "") for heading in headings] for line in lines])


def dated(*topics: str) -> str:
    """A subtitle that ends with today's date."""
    today = date.today()
    return "  ·  ".join((*filter(None, topics), f"{today.day} {today:%B %Y}"))


def aside(text: str) -> Paragraph:
    return Paragraph(text, aside=True)


def is_numeric(grid: Grid, column: int) -> bool:
    return any(grid.cell(row, column).value is not None for row in range(len(grid)))


def _abridged(section: Section) -> Section:
    parts: list[Part] = []
    for part in section.parts[:MOST_PARTS]:
        if isinstance(part, Code) and part.text.count("\n") >= MOST_LINES:
            parts.append(aside("The report's workbook has the outline of the tree, which is too long to print here."))
        elif isinstance(part, Grid) and len(part) > MOST_LINES:
            parts.append(_first_lines(part))
            parts.append(aside(f"The report's workbook has the other {counted(len(part) - MOST_LINES, 'line')}."))
        else:
            parts.append(part)
    if len(section.parts) > MOST_PARTS:
        parts.append(aside("The report's workbook has the rest."))
    return Section(section.title, tuple(parts))


def _first_lines(grid: Grid) -> Grid:
    columns = range(len(grid.headings))
    return Grid(grid.title, grid.headings, [[grid.cell(row, at) for at in columns] for row in range(MOST_LINES)])
