"""What a model learned, without the figures that rest on only a few pupils."""

import math
from collections.abc import Iterable, Iterator

from bayesgui.basics.arrays import Flags
from bayesgui.learners.c45 import Tree
from bayesgui.present.blocks import Block, Cell, Chart, Grid, Paragraph
from bayesgui.present.models import describe
from bayesgui.present.tree import text as tree_text
from bayesgui.workflow import privacy
from bayesgui.workflow.model import Model

HIDDEN = "hidden"
_WHY = "Counts under five are hidden, and so are figures from which they could be worked out. The window shows them."


def workings_to_publish(model: Model) -> list[Block]:
    if privacy.shows_its_arithmetic(model):
        return describe(model)
    if isinstance(model.fitted, Tree):
        return tree_text.describe(model, hides_small_counts=True)
    blocks = describe(model)
    shown = list(without_small_counts(blocks))
    if shown != blocks:
        shown.append(Paragraph(_WHY, aside=True))
    return shown


def without_small_counts(blocks: Iterable[Block]) -> Iterator[Block]:
    """A sentence or a chart goes whole. A grid loses the figures on some lines, or goes if none would be left."""
    for block in blocks:
        if isinstance(block, Paragraph | Chart) and privacy.is_small(block.fewest_rows):
            continue
        if not isinstance(block, Grid) or block.line_counts is None:
            yield block
            continue
        hidden = privacy.lines_to_hide(block.line_counts)
        if not hidden.any():
            yield block
        elif not hidden.all():
            yield _PartlyHiddenGrid(block, hidden)


class _PartlyHiddenGrid(Grid):
    def __init__(self, whole: Grid, hidden: Flags) -> None:
        super().__init__(whole.title, whole.headings)
        self._whole = whole
        self._hidden = hidden

    def __len__(self) -> int:
        return len(self._whole)

    def cell(self, row: int, column: int) -> Cell:
        cell = self._whole.cell(row, column)
        if not self._hidden[row] or cell.value is None:
            return cell
        is_last = column == len(self.headings) - 1
        return Cell(HIDDEN if is_last else "", math.nan)
