"""Files and examples that tests share."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from bayesgui.prepare.examples import Attribute, Examples

FILES = Path(__file__).parent / "files"
CASES, TEXTBOOK = FILES / "cases", FILES / "textbook"
SHARED = Path(__file__).resolve().parents[2] / "shared"


def shared(name):
    """A public data file kept outside the project; the test is skipped without it."""
    if not (SHARED / name).exists():
        pytest.skip(f"{name} is not beside the project")
    return SHARED / name


def examples_of(frame, outcome):
    """Examples straight from a data frame: numeric columns are numbers, and categories are sorted."""
    attributes, ranks, levels = [], [], []
    for name, series in frame.drop(columns=outcome).items():
        codes, distinct = pd.factorize(series, sort=True)
        is_number = series.dtype.kind in "iuf"
        categories = () if is_number else tuple(map(str, distinct))
        attributes.append(Attribute(name=name, is_number=is_number, categories=categories))
        levels.append(np.asarray(distinct, dtype=float) if is_number else np.empty(0))
        ranks.append(codes)
    codes, classes = pd.factorize(frame[outcome], sort=True)
    ranks = np.array(ranks, dtype=np.int32).reshape(len(attributes), len(frame))
    return Examples(tuple(attributes), ranks, tuple(levels), tuple(map(str, classes)), codes)
