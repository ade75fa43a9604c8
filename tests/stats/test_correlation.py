import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesgui.stats.correlation import moments


@given(st.integers(0, 1000), st.integers(1, 40), st.sampled_from([0, 0.1, 0.6]), st.sampled_from([0, 1e8]))
def test_agrees_with_pandas(seed, rows, blanks, offset):
    random = np.random.default_rng(seed)
    numbers = random.normal(size=(4, 4)) @ random.normal(size=(4, rows)) + offset
    numbers[random.random(numbers.shape) < blanks] = np.nan
    ours, frame = moments(list(numbers)), pd.DataFrame(numbers.T - offset)
    assert ours.means - offset == pytest.approx(frame.mean().to_numpy(), nan_ok=True, abs=1e-6)
    assert ours.deviations == pytest.approx(frame.std().to_numpy(), nan_ok=True, abs=1e-6)
    assert ours.correlation == pytest.approx(frame.corr().to_numpy(), nan_ok=True, abs=1e-6)
    if rows > 1:
        assert ours.covariance == pytest.approx(frame.cov().to_numpy(), nan_ok=True, abs=1e-6)


def test_a_number_that_does_not_vary_beside_another_has_no_correlation():
    found = moments([np.array([0.1, 0.1, 0.1, 7, 8, 9, 9]), np.array([1, 2, 4, *[np.nan] * 4])])
    assert np.isnan(found.correlation[0, 1])
    assert (found.rows[0, 1], found.covariance[0, 1]) == (3, pytest.approx(0))
