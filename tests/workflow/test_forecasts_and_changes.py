from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import poisson_binom

from bayesgui.basics.problem import Problem
from bayesgui.present.predict.export import Export
from bayesgui.present.predict.list_changes import changed_cells, move_cell
from bayesgui.tables.source import Source
from bayesgui.workflow.files.project_file import recipe_for
from bayesgui.workflow.predicting.changes import ListChange, changes_since
from bayesgui.workflow.predicting.forecast import count_forecast
from bayesgui.workflow.predicting.issued import IssuedNotice, match_rows, read_issued
from bayesgui.workflow.predicting.listing import ListOptions, listing_of
from bayesgui.workflow.predicting.roster import Roster
from bayesgui.workflow.predicting.support import Places
from bayesgui.workflow.predicting.training_rows import rows_learned_from
from bayesgui.workflow.studying.study import study_of
from tests.predicting import model_of, next_term, predicted, table_from

TEN = ListOptions(Places(10))


def issued(frame, path, model=None, options=TEN, renamed=None):
    predictions = predicted(frame, model)
    Export(Roster((listing_of(predictions, options),)), renamed or {}).write(path, [])
    return read_issued(Source(str(path)), predictions.model.outcome, renamed)


def test_a_forecast_adds_up_the_chances_and_holds_their_own_range():
    predictions = replace(predicted(next_term()), chances=np.tile([0.4, 0.6], (60, 1)))
    forecast = count_forecast(predictions, np.array([True, False]))
    low, high = poisson_binom([0.4] * 60).interval(0.9)
    assert predictions.counts[0] == 0 and forecast.expected == pytest.approx(24)
    assert low - 2 <= forecast.low <= low and high <= forecast.high <= high + 2


@pytest.mark.parametrize("suffix", [".xlsx", ".csv"])
def test_an_unchanged_file_has_no_changes(tmp_path, suffix):
    earlier = issued(next_term(), tmp_path / f"list{suffix}", renamed={"Chance of Fail": "Risk"})
    predictions = predicted(next_term()[::-1])
    changes = changes_since(predictions, earlier)
    assert not changes.moves.any() and not changed_cells(changes, np.arange(60)).any()
    listing = listing_of(predictions, ListOptions(changes.earlier_places), changes)
    assert np.bincount(listing.list_changes + 1).tolist() == [50, 0, 10]


def test_a_listed_pupil_who_is_gone_or_cannot_be_judged_has_not_come_off(tmp_path):
    frame = next_term()
    earlier = issued(frame, tmp_path / "list.csv")
    gone, unknown = np.flatnonzero(earlier.listed)[:2]
    frame.loc[unknown, list(model_of().needed)] = ""
    predictions = predicted(frame.drop(gone))
    listing = listing_of(predictions, TEN, changes_since(predictions, earlier))
    assert listing.list_changes[predictions.too_little].tolist() == [ListChange.STILL_ON]
    (notice,) = listing.changes.notices
    assert notice.kind is IssuedNotice.ROWS_GONE and frame["Name"][gone] in notice.text


def test_a_move_in_an_expected_mark_is_given_in_marks(tmp_path):
    rng = np.random.default_rng(0)
    mocks = rng.integers(20, 90, 150)
    past = pd.DataFrame({"Mock": mocks, "Final mark": mocks + rng.integers(-9, 10, 150)})
    past.to_csv(tmp_path / "past.csv", index=False)
    model = model_of("points", tmp_path / "past.csv")
    frame = pd.DataFrame({"Pupil ID": ["A1", "A2", "A3"], "Mock": [40, 60, 70]})
    earlier = issued(frame, tmp_path / "list.xlsx", model, ListOptions())
    changes = changes_since(predicted(frame.assign(Mock=[40, 40, 70]), model), earlier)
    assert changes.moves.tolist() == [0, pytest.approx(-20, abs=4), 0]
    assert move_cell(changes, 1).text == f"Down {-changes.moves[1]:.0f} marks"


NAMES = [f"{first} {last}" for first in ("Ann", "Bo", "Cy", "Di") for last in ("Lee", "Roy", "Fox")]
IDS = [f"00{at + 101}" for at in range(12)]


def matches(one, other):
    return match_rows(table_from(pd.DataFrame(one)), table_from(pd.DataFrame(other)))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"Pupil ID": IDS}, {"Pupil ID": [text.lstrip("0") for text in IDS[::-1]]}),
        ({"Pupil ID": IDS}, {"Student number": IDS[::-1]}),
        ({"Name": NAMES}, {"Name": [name.upper() for name in NAMES[::-1]]}),
        ({"ID": range(1, 13), "Name": NAMES}, {"ID": range(1, 13), "Name": NAMES[::-1]}),
        (
            {"Pupil ID": np.repeat(IDS[:6], 2), "Subject": ["Art", "PE"] * 6},
            {"Pupil ID": np.repeat(IDS[5::-1], 2), "Subject": ["PE", "Art"] * 6},
        ),
    ],
)
def test_rows_are_matched_to_the_same_pupil(one, other):
    assert matches(one, other).rows.tolist() == list(range(11, -1, -1))


def test_rows_that_share_an_id_are_matched_to_none():
    match = matches({"Pupil ID": IDS}, {"Pupil ID": [*IDS, IDS[0]]})
    assert match.rows.tolist() == [-1, *range(1, 12)] and match.notices[0].rows == (2,)
    with pytest.raises(Problem, match="could be matched"):
        matches({"Pupil ID": IDS}, {"Mark": range(40, 64, 2)})


def test_rows_that_are_alike_by_luck_are_not_taken_for_training_rows(tmp_path):
    def coarse(seed):
        rng = np.random.default_rng(seed)
        return pd.DataFrame({"Set": rng.choice(list("ABC"), 90), "Result": rng.choice(["Pass", "Fail"], 90)})

    coarse(0).to_csv(tmp_path / "past.csv", index=False)
    study = study_of(recipe_for(tmp_path / "past.csv"))
    assert not rows_learned_from(study, Source("new.csv"), table_from(coarse(1))).any()
