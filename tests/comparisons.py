"""Made-up pupils, and comparisons of models on them."""

import numpy as np
import pandas as pd

from bayesgui.learners.settings import parse_spec
from bayesgui.tables.source import Source
from bayesgui.workflow import recipe
from bayesgui.workflow.comparing.compare import compare
from bayesgui.workflow.studying.study import study_of


def pupils(rows=300, seed=0, fail_below=-0.7, noise=0.8):
    """Attendance and Mark say who fails, through this much noise."""
    rng = np.random.default_rng(seed)
    attendance, mark = rng.normal(size=(2, rows))
    return pd.DataFrame(
        {
            "Pupil ID": [f"{seed}{row:05d}".zfill(8) for row in range(rows)],
            "Gender": rng.choice(["F", "M"], rows),
            "Attendance": (85 + 4 * attendance).round(1),
            "Mark": (50 + 12 * mark).round(),
            "Outcome": np.where(attendance + mark + rng.normal(0, noise, rows) < fail_below, "Fail", "Pass"),
        }
    )


def saved(frame, path):
    frame.to_csv(path, index=False)
    return path


def recipe_of(path, specs=("nb:textbook",), test=None, **choices):
    learners = tuple(map(parse_spec, specs))
    return recipe.Recipe(Source(str(path)), learners=learners, testing=recipe.Testing(**test or {}), **choices)


def compared(path, specs=("nb:textbook",), test=None, **choices):
    chosen = recipe_of(path, specs, test, **choices)
    return compare(study_of(chosen), chosen.learners, chosen.testing)
