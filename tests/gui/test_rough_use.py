import os
import shutil

import numpy as np
import pytest

from bayesgui.workflow.comparing.compare import compare
from bayesgui.workflow.studying.study import study_of
from tests.gui.rough_user import RoughUser
from tests.gui.stepping import EXAMPLES
from tests.support import CASES, TEXTBOOK

FILES = [
    *(CASES / name for name in ("mixed-spelling.csv", "next-term.xlsx", "school-values.csv", "zero-bytes.csv")),
    *(TEXTBOOK / name for name in ("learners.csv", "drug.tab", "drug.nbc")),
    *(EXAMPLES / name for name in ("school-performance.bayesproject", "schools.xlsx")),
]
# For a longer search, list more seeds in ROUGH_SEEDS.
SEEDS = map(int, os.environ.get("ROUGH_SEEDS", "1 2").split())


@pytest.mark.parametrize("seed", list(SEEDS))
def test_random_actions_never_crash_go_stale_or_touch_the_spreadsheets(app, tmp_path, seed):
    files = [shutil.copy(file, tmp_path) for file in FILES]
    app.open(tmp_path / ("mixed-spelling.csv" if seed % 2 else "school-performance.bayesproject"))
    user = RoughUser(app, seed, files, tmp_path)
    for _ in range(200):
        user.act()
        if app.state.comparison and app.window.workspace.do.has_current_model() and not app.state.saved_model:
            assert app.state.comparison.study.inputs.choices == app.state.recipe.columns, user.done[-10:]
    user.leave()
    if app.state.comparison and not app.state.is_stale:
        recipe = app.state.recipe
        afresh = compare(study_of(recipe), recipe.learners, recipe.testing)
        for shown, expected in zip(app.state.comparison.results, afresh.results, strict=False):
            assert np.allclose(shown.scored.chances, expected.scored.chances)
    changed = {file.name for file in FILES if file.read_bytes() != (tmp_path / file.name).read_bytes()}
    assert changed <= {"school-performance.bayesproject"}


def test_fifty_changes_undo_and_redo(app):
    app.open(CASES / "mixed-spelling.csv")
    app.tab("Columns")
    first = app.state.recipe
    for cut in range(50):
        app.type("Cut points", str(40 + cut))
    last = app.state.recipe
    for command, expected in (("Undo", first), ("Redo", last)):
        for _ in range(50):
            app.menu(command, wait=False)
        app.settle()
        assert (app.state.recipe, app.state.study.inputs.choices) == (expected, expected.columns)
        assert not app.window.menus.action(command).isEnabled()
