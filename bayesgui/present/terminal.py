"""Blocks as plain text."""

import unicodedata
from collections.abc import Iterable

from bayesgui.present.blocks import Block, Chart, Code, Grid, Heading, Paragraph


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
    rows = [[" ".join(text.split()) for text in row] for row in grid.texts()]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    numeric = [any(grid.cell(row, at).value is not None for row in range(len(grid))) for at in range(len(widths))]
    rows.insert(1, ["-" * width for width in widths])
    return ["  ".join(map(_padded, row, widths, numeric)).rstrip() for row in rows]


def _padded(text: str, width: int, right: bool) -> str:
    padding = " " * (width - _width(text))
    return padding + text if right else text + padding


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(letter) else 1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text
    )
