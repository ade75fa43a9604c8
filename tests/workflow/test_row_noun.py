"""When rows are called pupils or students. They are made up."""

import pytest

from bayesgui.present.columns import study_sentence
from bayesgui.present.compare.verdict import verdict_of
from bayesgui.present.models import origin
from bayesgui.workflow.files.model_file import open_model, save_models
from bayesgui.workflow.studying.study import study_of
from tests.comparisons import compared, pupils, recipe_of, saved

PUPILS = pupils(80)
UNNAMED = PUPILS.drop(columns="Pupil ID")


@pytest.mark.parametrize(
    ("frame", "noun"),
    [
        (PUPILS, "pupils"),
        (PUPILS.rename(columns={"Pupil ID": "UPN"}), "pupils"),
        (PUPILS.rename(columns={"Pupil ID": "id_student"}), "students"),
        (PUPILS.rename(columns={"Pupil ID": "Record ID"}), "rows"),
        (PUPILS.assign(**{"Pupil ID": list(PUPILS["Pupil ID"][:40]) * 2}), "rows"),
        (UNNAMED.rename(columns={"Mark": "Pupils on roll"}), "rows"),
    ],
)
def test_rows_are_pupils_only_where_each_is_one(tmp_path, frame, noun):
    study = study_of(recipe_of(saved(frame, tmp_path / "t.csv")))
    assert f"80 {noun} and" in study_sentence(study)


def test_the_noun_reaches_the_verdict_and_the_saved_model(tmp_path):
    comparison = compared(saved(PUPILS, tmp_path / "t.csv"))
    assert "of 80 pupils it had not seen" in str(verdict_of(comparison))
    save_models([comparison.best.trained.model], tmp_path / "m.bayesmodel")
    assert origin(open_model(tmp_path / "m.bayesmodel")).startswith("Trained on 80 pupils")
