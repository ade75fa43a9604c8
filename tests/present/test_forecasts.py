"""The forecast by group, for made-up pupils."""

import numpy as np
import pandas as pd
import pytest

from bayesgui.present.predict.forecasts import group_forecast_grid
from bayesgui.workflow.predicting.listing import ListOptions, listing_of
from tests.predicting import model_of, predicted


def test_an_x_is_not_counted_among_the_passes(tmp_path):
    random = np.random.default_rng(0)
    steps = random.integers(10, size=400)
    grades = np.array(list("U123456789"))[steps]
    grades[::5] = "X"
    marks = 10 * steps + random.integers(15, size=400)
    pd.DataFrame({"Mock": marks, "GCSE grade": grades}).to_csv(tmp_path / "past.csv", index=False)
    model = model_of("nb", tmp_path / "past.csv")
    predictions = predicted(pd.DataFrame({"Class": "11A", "Mock": marks[:100]}), model)
    chances = pd.DataFrame(predictions.chances, columns=model.outcome.classes)
    assert chances["X"].sum() > 5

    grid = group_forecast_grid(listing_of(predictions, ListOptions()), predictions.matched.table.find("Class"))
    assert grid.headings[-1].endswith("4 to 9")
    passes = grid.cell(0, len(grid.headings) - 1)
    assert passes.value == pytest.approx(chances[list("456789")].sum(axis=1).mean())
