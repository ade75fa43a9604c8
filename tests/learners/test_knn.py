"""Nearest neighbours against plain arithmetic and scikit-learn."""

import json
from dataclasses import replace

import msgspec
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler

from bayesgui.basics.plain_data import from_json, to_json
from bayesgui.basics.progress import Cancelled, watched
from bayesgui.learners.knn import Knn, KnnFit, screen
from bayesgui.learners.knn.leave_out import scores_by_k
from bayesgui.prepare.bands import Bands
from bayesgui.stats.folds import stratified_folds
from bayesgui.stats.scores import likeliest, squared_errors
from tests.support import examples_of, shared


def made_up(rows, numbers=3, categories=(2, 4), blanks=0.05, classes=3, decimals=1, seed=0):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame({f"n{at}": random.normal(50, 2, rows).round(decimals) for at in range(numbers)})
    for at, count in enumerate(categories):
        frame[f"c{at}"] = random.integers(count, size=rows).astype(str)
    return frame.mask(random.random(frame.shape) < blanks).assign(y=random.integers(classes, size=rows))


def split(frame, training_rows):
    examples = examples_of(frame, "y")
    is_training = np.arange(len(frame)) < training_rows
    return examples.take(is_training), examples.take(~is_training)


def plain_squares(training, new):
    """Attribute by new row by training row, straight from the textbook's definition."""
    squares = np.zeros((len(training.attributes), len(new), len(training)))
    for at, attribute in enumerate(training.attributes):
        if not attribute.is_number:
            ours, theirs = new.ranks[at][:, None], training.ranks[at]
            unknown = (theirs < 0) | (ours < 0) | ~np.isin(ours, theirs)
            squares[at] = np.where(unknown, 0.5, ours != theirs) * (theirs >= 0).any()
        elif len(set(known := training.numbers(at)[training.ranks[at] >= 0])) > 1:
            ours, theirs = (
                (np.nan_to_num(side.numbers(at), nan=known.mean()) - known.min()) / np.ptp(known)
                for side in (new, training)
            )
            squares[at] = (ours[:, None] - theirs) ** 2
    return squares


def plain_voters(distances, k):
    return distances <= np.sort(distances, axis=1)[:, [min(k, distances.shape[1]) - 1]] + 1e-9


def plain_chances(training, new, k):
    voters = plain_voters(np.sqrt(plain_squares(training, new).sum(axis=0)), k)
    votes = voters @ np.eye(len(training.classes))[training.outcome]
    return votes / votes.sum(axis=1, keepdims=True)


def assert_exact(training, new, k=5):
    got = Knn(textbook=True, k=k).fit(training).chances(new)
    np.testing.assert_allclose(got, plain_chances(training, new, k), atol=1e-12)


def held_out(learner, examples, folds=None):
    folds = stratified_folds(examples.outcome, 5, 0, examples.groups) if folds is None else folds
    chances = np.empty((len(examples), len(examples.classes)))
    for fold in np.unique(folds):
        chances[folds == fold] = learner.fit(examples.take(folds != fold)).chances(examples.take(folds == fold))
    return (likeliest(chances) == examples.outcome).mean(), squared_errors(chances, examples.outcome).mean()


def test_numbers_are_scaled_and_every_tied_row_votes():
    frame = pd.DataFrame({"a": [0, 10, 4, 6, 4, 5], "b": [0, 900, 300, 300, 300, 300], "y": list("pqpqpp")})
    training, new = split(frame, 5)
    np.testing.assert_allclose(Knn(textbook=True, k=1).fit(training).chances(new), [[2 / 3, 1 / 3]])


@pytest.mark.parametrize("weighted", [False, True])
def test_agrees_with_scikit_learn(weighted):
    frame = made_up(1500, numbers=6, categories=(), blanks=0, decimals=9)
    frame.iloc[-1] = frame.iloc[0]
    training, new = split(frame, 1200)
    numbers = frame.drop(columns="y").to_numpy()
    scaled = MinMaxScaler().fit(numbers[:1200]).transform(numbers)
    peer = KNeighborsClassifier(weights="distance" if weighted else "uniform").fit(scaled[:1200], training.outcome)
    got = Knn(textbook=True, weighted=weighted).fit(training).chances(new)
    np.testing.assert_allclose(got, peer.predict_proba(scaled[1200:]), atol=1e-6)


@given(
    rows=st.integers(1, 300),
    numbers=st.integers(0, 4),
    categories=st.lists(st.sampled_from([1, 2, 3, 9, 60]), min_size=1, max_size=4),
    blanks=st.sampled_from([0, 0.1, 0.6]),
    decimals=st.sampled_from([0, 3]),
    k=st.integers(1, 40),
)
def test_any_table_gives_the_plain_answer(rows, numbers, categories, blanks, decimals, k):
    assert_exact(*split(made_up(rows + 30, numbers, categories, blanks, decimals=decimals), rows), k)


@pytest.mark.parametrize(
    "shape",
    [
        {"rows": 9000},
        {"rows": 9000, "numbers": 1, "categories": (), "decimals": 9},
        {"rows": 6000, "numbers": 0, "categories": (3,) * 9},
        {"rows": 6000, "numbers": 0, "categories": (2, 2)},
        {"rows": 6000, "numbers": 1, "categories": (2000, 2000)},
        {"rows": 400, "numbers": 250, "categories": (3,) * 250, "classes": 30},
    ],
)
def test_awkward_shapes_stay_exact(shape):
    assert_exact(*split(made_up(**shape), shape["rows"] - 270))


def test_a_common_value_among_many_rare_ones_stays_exact():
    frame = made_up(1200, numbers=1, categories=(300, 300))
    frame.loc[::2, "c0"], frame.loc[::3, "c1"], frame.loc[1::7, "c1"] = "English", "None", "Other"
    assert_exact(*split(frame, 1000))


def test_more_ties_than_fit_in_memory_at_once(monkeypatch):
    monkeypatch.setattr(screen, "MOST_PAIRS", 500)
    assert_exact(*split(made_up(1100, numbers=0, categories=(900, 900)), 1000))


@pytest.mark.parametrize("row", [0, -1], ids=["stored", "new"])
@pytest.mark.parametrize("wild", [1e3, -1e5, 1e7])
def test_wild_values_stay_exact(row, wild):
    frame = made_up(2000, categories=(), decimals=3)
    frame.iloc[row, :3] = wild
    assert_exact(*split(frame, 1900))


@pytest.mark.parametrize("textbook", [True, False])
@pytest.mark.parametrize("row", [0, -1], ids=["stored", "new"])
def test_absurd_values_do_not_overflow(textbook, row):
    frame = made_up(300)
    frame.iloc[row, :2] = 1e300, -1e300
    training, new = split(frame, 250)
    np.testing.assert_allclose(Knn(textbook=textbook).fit(training).chances(new).sum(axis=1), 1)


@pytest.mark.parametrize("textbook", [True, False])
def test_the_saved_fit_is_the_same_in_any_row_order(textbook):
    examples = examples_of(made_up(1500, decimals=0), "y")
    shuffled = examples.take(np.random.default_rng(1).permutation(len(examples)))
    assert to_json(Knn(textbook=textbook).fit(examples)) == to_json(Knn(textbook=textbook).fit(shuffled))


def test_stored_rows_are_not_sorted_by_any_column():
    fit = Knn(textbook=True).fit(examples_of(pd.DataFrame({"a": range(500), "y": np.arange(500) // 250}), "y"))
    assert abs(np.corrcoef(fit.values[0], np.arange(500))[0, 1]) < 0.2


def test_a_banded_attribute_is_measured_by_its_number():
    training, new = split(made_up(200), 150)
    attributes = (
        msgspec.structs.replace(training.attributes[0], bands=Bands((50.0,), ("low", "high"))),
        *training.attributes[1:],
    )
    banded = Knn().fit(replace(training, attributes=attributes)).chances(replace(new, attributes=attributes))
    np.testing.assert_array_equal(banded, Knn().fit(training).chances(new))


def test_pushes_split_the_gap_between_the_nearest_and_all_rows_of_each_side():
    training, new = split(made_up(500), 450)
    toward = np.eye(3, dtype=bool)[new.outcome]
    squares = plain_squares(training, new)

    def mean_parts(side):
        voters = plain_voters(np.where(side, np.sqrt(squares.sum(axis=0)), np.inf), 5)
        return sum((squares * rows).sum(axis=2) / rows.sum(axis=1) for rows in (voters, side)).T / 2

    own = toward[:, training.outcome]
    got = Knn(textbook=True).fit(training).contributions(new, toward)
    np.testing.assert_allclose(got, mean_parts(~own) - mean_parts(own), atol=1e-12)


def one_telling_column(rows=400):
    frame = made_up(rows, numbers=8, blanks=0, decimals=3)
    return frame.assign(y=frame.n2 > 50)


def test_automatic_finds_the_telling_column_and_gives_it_as_the_reason():
    examples = examples_of(one_telling_column(), "y")
    fit = Knn().fit(examples)
    assert "n2 counts" in fit.summary(examples.attributes)
    assert len(fit.values) == np.count_nonzero(fit.importance()) < len(examples.attributes)
    assert (fit.contributions(examples, np.eye(2, dtype=bool)[examples.outcome]).argmax(axis=1) == 2).mean() > 0.9
    assert held_out(Knn(), examples)[0] > 0.96 > 0.85 > held_out(Knn(textbook=True), examples)[0]


def test_the_weightiest_attribute_is_a_reason_though_the_nearest_rows_of_both_sides_share_it():
    frame = made_up(500, numbers=3, categories=(2, 3, 3), blanks=0)
    fails = (frame.c0 == "1") ^ (np.random.default_rng(1).random(500) < 0.2)
    examples = examples_of(frame.assign(y=fails), "y")
    fit = Knn().fit(examples)
    toward = np.eye(2, dtype=bool)[likeliest(fit.chances(examples))]
    assert (fit.contributions(examples, toward).argmax(axis=1) == 3).mean() > 0.9


def test_automatic_is_not_blinded_by_one_mistyped_value():
    frame = one_telling_column()
    frame.loc[0, "n2"] = 50_000
    assert held_out(Knn(), examples_of(frame, "y"))[0] > 0.95


def test_automatic_finds_columns_that_only_tell_together():
    frame = made_up(600, numbers=5, categories=(), blanks=0, decimals=3)
    assert held_out(Knn(), examples_of(frame.assign(y=(frame.n0 > 50) ^ (frame.n3 > 50)), "y"))[0] > 0.85


def test_automatic_measures_ordered_categories_by_rank():
    training, new = split(pd.DataFrame({"grade": list("AAAAEEEED"), "y": list("ppppffffp")}), 8)
    ordered = (msgspec.structs.replace(training.attributes[0], ordered=True, categories=tuple("ABCDE")),)
    training, new = (
        replace(side, attributes=ordered, ranks=np.array([0, 3, 4])[side.ranks]) for side in (training, new)
    )
    assert Knn(k=3).fit(training).chances(new)[0, 0] > 0.9
    assert Knn(k=3, textbook=True).fit(training).chances(new)[0, 0] == 0.5


def test_noise_scores_as_noise():
    tables = [made_up(80, numbers=200, categories=(), classes=2, seed=seed) for seed in range(3)]
    assert np.mean([held_out(Knn(), examples_of(table, "y"))[0] for table in tables]) < 0.6


def test_a_class_list_of_noise_gives_chances_close_to_guessing():
    def brier(seed):
        training, new = split(made_up(330, numbers=10, categories=(5,) * 10, classes=2, seed=seed), 30)
        return squared_errors(Knn().fit(training).chances(new), new.outcome).mean()

    assert np.mean([brier(seed) for seed in range(10)]) < 0.56


def test_a_pupils_other_rows_do_not_tune_k():
    examples = examples_of(pd.concat([made_up(200, blanks=0)] * 3), "y")
    assert Knn().fit(examples).k < 10
    assert Knn().fit(replace(examples, groups=np.tile(np.arange(200), 3))).k >= 30


@pytest.mark.parametrize("pupils", [150, 40, 2])
def test_scores_by_k_are_those_of_leaving_each_pupil_out(pupils):
    examples = examples_of(made_up(150, numbers=0, categories=(2, 3, 4)), "y")
    fit = Knn(textbook=True).fit(examples)
    stored = replace(examples, ranks=np.nan_to_num(fit.values, nan=-1).astype(int), outcome=fit.outcome)
    groups = np.arange(150) % pupils
    distances = np.where(groups[:, None] == groups, np.inf, np.sqrt(plain_squares(stored, stored).sum(axis=0)))
    scores = scores_by_k(fit, groups, (1, 7, 30))
    for k, brier in zip(scores.ks, scores.brier, strict=True):
        votes = plain_voters(distances, k) @ np.eye(3)[stored.outcome]
        assert brier == pytest.approx(squared_errors(votes / votes.sum(axis=1, keepdims=True), stored.outcome).mean())


@pytest.mark.parametrize(("task", "accuracy", "brier"), [("mat-pass", 0.90, 0.13), ("xapi", 0.77, 0.33)])
def test_automatic_on_real_pupils(task, accuracy, brier):
    frame = pd.read_csv(shared(f"reference/tasks/{task}.csv"))
    got = held_out(Knn(), examples_of(frame.drop(columns="fold"), "outcome"), frame.fold.to_numpy())
    assert got[0] >= accuracy and got[1] <= brier


def test_the_forecast_counts_equal_rows_once():
    varied, alike = (examples_of(made_up(5000, numbers=numbers), "y") for numbers in (3, 0))
    assert Knn().seconds_to_predict(varied, 5000) > 100 * Knn().seconds_to_predict(alike, 5000) > 0


def test_a_search_can_be_cancelled_half_way():
    training, new = split(made_up(6000), 1000)
    fit = Knn(textbook=True).fit(training)

    def watcher(done, _label):
        if done > 0.3:
            raise Cancelled

    with pytest.raises(Cancelled), watched(watcher):
        fit.chances(new)


@pytest.mark.parametrize(
    "damage",
    [
        lambda plain: plain.update(k=0),
        lambda plain: plain.update(class_count=1),
        lambda plain: plain["axes"].pop(),
        lambda plain: plain["axes"][0].update(at=99),
        lambda plain: plain["axes"][0].pop("scale") and plain["values"]["values"].__setitem__(0, -4),
    ],
)
def test_a_damaged_fit_is_refused(damage):
    plain = json.loads(to_json(Knn(textbook=True).fit(examples_of(made_up(30), "y"))))
    damage(plain)
    with pytest.raises(msgspec.DecodeError):
        from_json(json.dumps(plain).encode(), KnnFit)
