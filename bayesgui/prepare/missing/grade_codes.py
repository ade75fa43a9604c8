"""Codes such as `Abs` among grades. The reader orders them before the lowest grade, but they are no grades."""

from dataclasses import replace
from itertools import takewhile

import msgspec
import numpy as np

from bayesgui.basics.arrays import BLANK
from bayesgui.prepare.examples import Attribute, Examples
from bayesgui.prepare.missing.gaps import EMPTY, Gaps, gap_key, is_gap
from bayesgui.tables.cells.blanks import is_code


def without_codes(attribute: Attribute) -> Attribute:
    """Its categories are then only grades."""
    if not attribute.ordered or attribute.codes_removed:
        return attribute
    codes = len(list(takewhile(is_code, attribute.categories)))
    if codes in (0, len(attribute.categories)):
        return attribute
    return msgspec.structs.replace(attribute, categories=attribute.categories[codes:], codes_removed=codes)


def with_codes_as_gaps(examples: Examples, attributes: tuple[Attribute, ...]) -> Examples:
    """The examples under these attributes, some of which may have lost their codes."""
    pairs = enumerate(zip(examples.attributes, attributes, strict=True))
    changed = [at for at, (old, new) in pairs if new.codes_removed and not old.codes_removed]
    if not changed:
        return replace(examples, attributes=attributes)
    ranks = examples.ranks.copy()
    gaps = dict(examples.gaps)
    for at in changed:
        removed = attributes[at].codes_removed
        gaps[attributes[at].name] = _gaps_with_codes(examples, at, removed)
        ranks[at] = np.maximum(ranks[at] - removed, BLANK)
    return replace(examples, attributes=attributes, ranks=ranks, gaps=gaps)


def _gaps_with_codes(examples: Examples, at: int, codes: int) -> Gaps:
    attribute = examples.attributes[at]
    earlier = examples.gaps.get(attribute.name, Gaps((), np.full(len(examples), BLANK)))
    texts = list(earlier.texts)
    of_row = earlier.of_row.copy()
    for rank, code in enumerate(attribute.categories[:codes]):
        if not is_gap(code):
            continue
        text = EMPTY if gap_key(code) == EMPTY else code
        if text not in texts:
            texts.append(text)
        of_row[examples.ranks[at] == rank] = texts.index(text)
    return Gaps(tuple(texts), of_row)
