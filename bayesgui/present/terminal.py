"""Blocks as plain text."""

import unicodedata
from collections.abc import Iterable

from bayesgui.present.blocks import Block, Cell, Chart, Code, Grid, Heading, Paragraph


def as_text(blocks: Iterable[Block]) -> str:
    return "\n\n".join(_text(block) for block in blocks if not isinstance(block, Chart))


def _text(block: Heading | Paragraph | Code | Grid) -> str:
    match block:
        case Heading():
            return f"{block.text}\n{'=' * _width(block.text)}"
        case Paragraph() | Code():
            return block.text
        case Grid():
            return "\n".join(filter(None, [block.title, *_lines(block)]))


def _lines(grid: Grid) -> list[str]:
    columns = (
        _column(heading, [grid.cell(row, at) for row in range(len(grid))]) for at, heading in enumerate(grid.headings)
    )
    return ["  ".join(line).rstrip() for line in zip(*columns, strict=True)]


def _column(heading: str, cells: list[Cell]) -> list[str]:
    """The heading, a rule and the cells, all of one width. Numbers go to the right."""
    texts = [" ".join(text.split()) for text in (heading, *(cell.text for cell in cells))]
    widths = list(map(_width, texts))
    widest = max(widths)
    pad = str.rjust if any(cell.value is not None for cell in cells) else str.ljust
    first, *rest = (pad(text, widest + len(text) - width) for text, width in zip(texts, widths, strict=True))
    return [first, "-" * widest, *rest]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(letter) else 1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text
    )
