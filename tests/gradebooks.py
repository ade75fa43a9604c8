"""Made-up gradebooks in which some pupils miss the Mock."""

import numpy as np
import pandas as pd


def gradebook(seed, cell, share=0.12, harm=3.0, rows=400):
    """Those who missed it have `cell` in its place, and do worse by `harm` standard deviations."""
    random = np.random.default_rng(seed)
    skill, missed = random.normal(size=rows), random.random(rows) < share
    marks = {name: 55 + 12 * skill + random.normal(0, 7, rows) for name in ("Mock", "Essay", "Quiz")}
    frame = pd.DataFrame(marks).clip(1, 95).round().astype(int).astype(str)
    fails = skill + random.normal(0, 0.5, rows) - harm * missed < -0.8
    return frame.assign(Mock=frame.Mock.mask(missed, cell), Result=np.where(fails, "Fail", "Pass"))
