import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayesgui.prepare.choices import ColumnChoices
from bayesgui.stats.intervals import Share
from bayesgui.workflow.comparing.groups import GroupErrors, errors_by_group, fit_to_publish, group_columns, standing_out
from tests.comparisons import compared, pupils, saved


def share(hits, misses):
    return Share(hits, hits + misses, hits + misses)


@pytest.fixture(scope="module")
def frame():
    frame = pupils()[["Pupil ID", "Attendance", "Mark", "Gender", "Outcome"]]
    frame.insert(1, "Born", pd.date_range("2010-09-01", periods=300).strftime("%Y-%m-%d"))
    frame.insert(1, "Lates", np.arange(300) % 3)
    frame.loc[:9, "Mark"] = np.nan
    return frame


@pytest.fixture(scope="module")
def comparison(frame, tmp_path_factory):
    return compared(saved(frame, tmp_path_factory.mktemp("groups") / "t.csv"), columns=ColumnChoices())


def grouped(comparison, name):
    return errors_by_group(comparison, comparison.best.scored, comparison.validation.table[name])


def test_protected_traits_are_offered_first_and_labels_last(comparison):
    names = [column.name for column in group_columns(comparison)]
    assert names == ["Gender", "Lates", "Born", "Attendance", "Mark", "Pupil ID"]


def test_counts_agree_with_pandas(frame, comparison):
    table = pd.crosstab(frame.Gender, [frame.Outcome, comparison.best.scored.predicted])
    ours = {
        one.name: [one.caught.hits, one.caught.misses, one.false_alarms.hits, one.false_alarms.misses]
        for one in grouped(comparison, "Gender")
    }
    assert ours == {name: list(counts) for name, counts in table.iterrows()}


@pytest.mark.parametrize(
    ("name", "count", "first", "last"),
    [
        ("Mark", 5, "under", "(blank)"),
        ("Lates", 3, "0", "2"),
        ("Born", 4, "before 2010-11", "from 2011-04"),
        ("Pupil ID", 60, "0", "(241 smaller"),
    ],
)
def test_any_column_makes_groups_that_lose_no_row(comparison, name, count, first, last):
    groups = grouped(comparison, name)
    assert len(groups) == count
    assert groups[0].name.startswith(first)
    assert groups[-1].name.startswith(last)
    assert sum(one.caught.rows + one.false_alarms.rows for one in groups) == 300


def test_only_a_gap_beyond_luck_stands_out():
    assert standing_out([share(30, 20), share(35, 15), share(0, 9)]) == []
    assert [at for at, *_ in standing_out([share(5, 15), share(400, 100), share(390, 110)])] == [0]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.integers(0, 14), min_size=4, max_size=4), min_size=1, max_size=6))
def test_no_small_count_is_shown_or_left_over_from_the_totals(counts):
    groups = [GroupErrors(str(at), share(*row[:2]), share(*row[2:])) for at, row in enumerate(counts)]
    published = fit_to_publish(groups)
    assert all(sum(counts[int(one.name)]) >= 5 for one in published)
    for side, total in zip(("caught", "false_alarms"), np.sum(counts, axis=0).reshape(2, 2), strict=True):
        shown = np.array([(each.hits, each.misses) for one in published if (each := getattr(one, side))])
        if len(shown):
            assert shown.min() >= 5
            assert len(shown) == len(groups) or (len(shown) < len(groups) - 1 and min(total - shown.sum(axis=0)) >= 5)


def test_large_groups_are_published_as_they_are():
    groups = [GroupErrors(name, share(20, 5), share(6, 90)) for name in "ab"]
    assert fit_to_publish(groups) == groups
