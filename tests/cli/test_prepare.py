import io
import shutil

import pandas as pd

from tests.gui.stepping import EXAMPLES

PROJECT = EXAMPLES / "resource-grades.bayesproject"


def test_prepare_prints_the_table_and_tells_what_the_steps_did(bayesgui):
    result = bayesgui("prepare", PROJECT)
    assert result.status == 0
    assert pd.read_csv(io.StringIO(result.out)).Grade.count() == 120
    assert "Matched 120 of 120 rows" in result.err


def test_prepare_writes_a_workbook_but_never_over_a_source(bayesgui, tmp_path):
    project, workbook = (shutil.copy(file, tmp_path) for file in (PROJECT, EXAMPLES / "distance-learning.xlsx"))
    assert bayesgui("prepare", project, "-o", workbook).status == 2
    assert bayesgui("prepare", project, "-o", tmp_path / "out.xlsx").status == 0
    steps = pd.read_excel(tmp_path / "out.xlsx", "Steps", engine="openpyxl")
    assert steps.Step.tolist() == ["Look up in Feedback", "Score Grade"]


def test_a_step_that_cannot_run_is_named(bayesgui):
    result = bayesgui("prepare", PROJECT, "--sheet", "Learners")
    assert (result.status, result.out) == (2, "")
    assert "Step 1 (Look up in Feedback) cannot run" in result.err and "Resource ID" in result.err
