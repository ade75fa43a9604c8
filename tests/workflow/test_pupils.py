import numpy as np
import pandas as pd
import pytest

from bayesgui.learners.knn import Knn
from bayesgui.tables.source import Source
from bayesgui.workflow import recipe
from bayesgui.workflow.comparing.compare import compare
from bayesgui.workflow.comparing.validation import validation_for
from bayesgui.workflow.studying.study import study_of
from tests.support import CASES, shared

RNG = np.random.default_rng(0)
PUPILS = np.tile(np.arange(200), 3)
NOISE = pd.DataFrame(RNG.integers(0, 100, (200, 4)), columns=list("abcd")).assign(Result=["Pass", "Fail"] * 100)
COPIES = NOISE.iloc[PUPILS].reset_index(drop=True)
TERMS = COPIES.assign(a=COPIES["a"] + RNG.random(600).round(2))
CROSS_VALIDATION = recipe.Testing()


def study_from(frame, path):
    frame.to_csv(path, index=False)
    return study_of(recipe.Recipe(Source(str(path))))


def remembered(study, testing=CROSS_VALIDATION):
    """The outcome is noise, so anything well over a half is memory."""
    return compare(study, [Knn(textbook=True, k=1)], testing).results[0].scored.accuracy


@pytest.mark.parametrize(
    ("labels", "shared_by_rows"),
    [
        ({"Record ID": np.arange(600), "Pupil ID": PUPILS}, "Pupil ID"),
        ({"ID": np.arange(600), "Reference": PUPILS}, "Reference"),
        ({"UPN": [f"{pupil:0{1 + row // 200 * 3}}" for row, pupil in enumerate(PUPILS)]}, "UPN"),
        ({"Name": [f"{'SAM' if row < 200 else 'Sam'} {pupil}" for row, pupil in enumerate(PUPILS)]}, "Name"),
        ({"Forename": PUPILS % 20, "Surname": PUPILS // 20}, "Forename and Surname"),
        ({"Email": [f"p{pupil}@example.org" for pupil in PUPILS]}, "Email"),
        ({"Uczeń": [f"Ola {chr(65 + pupil % 20)}{chr(97 + pupil // 20)}ska" for pupil in PUPILS]}, "Uczeń"),
    ],
)
def test_a_pupil_is_never_met_again_in_the_test(tmp_path, labels, shared_by_rows):
    study = study_from(pd.DataFrame(labels).join(TERMS), tmp_path / "terms.csv")
    assert study.ready().id_name == shared_by_rows
    assert study.roles.names("attribute") == tuple("abcd")
    assert remembered(study) < 0.62


def test_rows_pasted_twice_stay_together_with_no_label_at_all(tmp_path):
    assert remembered(study_from(COPIES, tmp_path / "copies.csv")) < 0.62


def test_names_keep_pupils_apart_across_files(tmp_path):
    named = TERMS.assign(Name=[f"Pupil {pupil}" for pupil in PUPILS])
    named[200:280].to_csv(other := tmp_path / "spring.csv", index=False)
    study = study_from(named[:200], tmp_path / "autumn.csv")
    assert remembered(study, recipe.Testing("file", file=Source(str(other)))) < 0.7


def test_two_files_numbered_from_one_share_no_pupils(tmp_path):
    numbered = NOISE.assign(ID=np.arange(200))
    numbered[:80].assign(a=1 + numbered["a"], Result=["Fail", "Pass"] * 40).to_csv(
        other := tmp_path / "b.csv", index=False
    )
    validation = validation_for(
        study_from(numbered, tmp_path / "a.csv"), recipe.Testing("file", file=Source(str(other)))
    )
    assert validation.learns_from(0).all()


@pytest.mark.parametrize(
    "frame",
    [
        NOISE.assign(Name=[f"Sam {code}" for code in RNG.integers(0, 40, 200)]),
        NOISE.assign(Feeder=[f"St {chr(65 + code % 20) * (1 + code // 20)}" for code in RNG.integers(0, 50, 200)]),
        NOISE.assign(**{"Pupil ID": np.arange(200), "URN": np.arange(200) // 10}),
        NOISE.assign(**{name: NOISE[name] % 3 for name in "abcd"}),
        COPIES.assign(Result=RNG.choice(["Pass", "Fail"], 600)),
    ],
    ids=["namesakes", "many small categories", "one school", "alike by luck", "alike but for the outcome"],
)
def test_different_pupils_are_not_taken_for_one(tmp_path, frame):
    assert study_from(frame, tmp_path / "year.csv").ready().examples.groups is None


@pytest.mark.parametrize("name", ["nursery.csv", "xAPI-Edu-Data.csv", "dropout.csv"])
def test_real_tables_without_copies_have_no_groups(name):
    assert study_of(recipe.Recipe(Source(str(shared(f"data/education/{name}"))))).ready().examples.groups is None


def test_namesakes_in_a_gradebook_are_two_pupils():
    assert study_of(recipe.Recipe(Source(str(CASES / "gradebook-points-row.csv")))).ready().examples.groups is None
