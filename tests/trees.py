"""Made-up rows that give trees of every kind of question."""

import dataclasses

import numpy as np
import pandas as pd
from msgspec.structs import replace

from bayesgui.learners.c45 import C45
from tests.support import examples_of

SETTINGS = [
    C45(),
    C45(prune=False, min_rows=1),
    C45(confidence=0.25),
    C45(textbook=True),
    C45(textbook=True, criterion="gain", prune=False),
    C45(textbook=True, raising=False, smoothing=5.0),
]


def made_up_frame(seed, rows, blanks):
    random = np.random.default_rng(seed)
    mark, club, effort = random.normal(size=rows), random.integers(0, 5, rows), random.integers(0, 3, rows)
    frame = pd.DataFrame(
        {
            "Mark": (60 + 15 * mark).round(1),
            "Club": np.array(["Art", "Chess", "Drama", "Music", "Tennis"])[club],
            "Effort": np.array(["1 low", "2 fair", "3 high"])[effort],
            "Lates": random.integers(0, 9, rows),
            "Bus": random.choice(["no", "yes"], rows),
        }
    )
    merit = mark + 1.5 * (club % 2) + 0.7 * effort + random.normal(scale=0.7, size=rows)
    result = np.array(["Fail", "Pass", "Merit"])[np.digitize(merit, [0.7, 2.2])]
    return frame.mask(random.random(frame.shape) < blanks).assign(Result=result)


def made_up_rows(seed, rows, blanks):
    return changed(examples_of(made_up_frame(seed, rows, blanks), "Result"), 2, ordered=True)


def changed(examples, at, **facts):
    attributes = list(examples.attributes)
    attributes[at] = replace(attributes[at], **facts)
    return dataclasses.replace(examples, attributes=tuple(attributes))
