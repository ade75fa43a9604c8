from xml.etree import ElementTree

import pandas as pd
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from bayesgui.gui.understand.tree.canvas import LEGIBLE, TreeCanvas
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.learners.c45 import C45
from bayesgui.present.tree.sql import sql_text
from bayesgui.workflow.files.model_file import save_model
from tests.support import TEXTBOOK
from tests.trees import made_up_frame

Key, LEFT_BUTTON = Qt.Key, Qt.MouseButton.LeftButton
UNPRUNED = C45(textbook=True, prune=False)


def show_tree(app, path, learner):
    app.show_specialist_parts()
    app.open(path)
    app.state.change("choosing models", replace(app.state.recipe, learners=(learner,)))
    app.settle()
    app.click("Train and compare")
    app.tab("Understand")
    return app.find("Decision tree diagram", TreeCanvas)


@pytest.fixture
def small(app):
    return show_tree(app, TEXTBOOK / "buys-computer.csv", C45(textbook=True))


@pytest.fixture
def large(app, tmp_path):
    made_up_frame(0, 1500, 0.03).to_csv(tmp_path / "large.csv", index=False)
    return show_tree(app, tmp_path / "large.csv", UNPRUNED)


def all_in_view(canvas):
    return all(QRectF(canvas.rect()).contains(canvas.card(node)) for node in canvas.diagram.shown)


def press(app, canvas, *keys):
    for key in keys:
        QTest.keyClick(canvas, key)
    app.settle()


def test_a_small_tree_is_shown_whole_with_the_published_gains(app, small):
    assert small.diagram.is_whole
    assert all_in_view(small)
    gains = [line[1] for line in app.find("Candidate questions", GridView).grid.texts()[1:]]
    assert gains == ["0.247", "0.152", "0.048", "0.029"]
    assert "0.940 bits" in app.words()


def test_clicking_a_node_lists_its_rows(app, small):
    story = small.diagram.story
    leaf = next(node for node in story.children(0) if not story.children(node))
    QTest.mouseClick(small, LEFT_BUTTON, pos=small.card(leaf).center().toPoint())
    app.settle()
    rows = app.find("Rows in this branch", GridView).grid.texts()[1:]
    assert [row[0] for row in rows] == ["Yes"] * 4
    assert len({row[1] for row in rows}) == 1
    assert "4 rows: 4 Yes. It predicts Yes, with a chance of 100%." in app.words()
    app.click("Open larger")
    assert len(app.front.findChild(GridView).grid) == 4


def test_folding_by_mouse(app, small):
    small.choose(7)
    QTest.mouseClick(small, LEFT_BUTTON, pos=QPointF(small.card(0).right(), small.card(0).center().y()).toPoint())
    assert (small.diagram.shown.tolist(), small.chosen) == ([0], 0)
    QTest.mouseDClick(small, LEFT_BUTTON, pos=small.card(0).center().toPoint())
    assert small.diagram.is_whole


def test_the_keyboard_reaches_the_deepest_nodes(app, large):
    assert not large.diagram.is_whole
    press(app, large, *[Key.Key_Right] * 30)
    assert not large.diagram.story.children(large.chosen)
    assert QRectF(large.rect()).contains(large.card(large.chosen))
    assert large.diagram.story.label(large.chosen) in large.accessibleDescription()
    press(app, large, Key.Key_Home, Key.Key_Right, Key.Key_Down)
    assert large.chosen == 2
    press(app, large, Key.Key_Up, Key.Key_Left, Key.Key_Return)
    assert large.diagram.shown.tolist() == [0]


def test_a_large_tree_opens_legibly_and_can_be_zoomed_and_panned(app, large):
    assert large.zoom >= LEGIBLE
    assert all_in_view(large)
    app.click("Unfold all")
    assert large.diagram.is_whole
    assert all_in_view(large)
    assert "Double-click to zoom in" in app.words()
    node = large.diagram.story.tree.nodes // 2
    spot = large.card(node).center()
    QTest.mouseDClick(large, LEFT_BUTTON, pos=spot.toPoint())
    assert large.zoom == pytest.approx(1)

    before, start = large.card(node).center(), QPoint(300, 300)
    QTest.mousePress(large, LEFT_BUTTON, pos=start)
    QTest.mouseMove(large, start + QPoint(0, -60))
    QTest.mouseRelease(large, LEFT_BUTTON, pos=start + QPoint(0, -60))
    assert (large.card(node).center().y(), large.chosen) == (pytest.approx(before.y() - 60), 0)

    held = Qt.MouseButton.NoButton, Qt.KeyboardModifier.ControlModifier, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(large, QWheelEvent(spot, spot, QPoint(), QPoint(0, 120), *held))
    assert large.zoom == pytest.approx(1.25)
    app.click("Fold to fit")
    assert large.zoom >= LEGIBLE
    assert all_in_view(large)


def test_the_picture_saves_with_users_text_as_text(app, tmp_path):
    frame = pd.DataFrame({"<b>R&D</b>": ["a<b", "c>d"] * 10, "Result": ["Pass"] * 2 + ["Pass", "Fail"] * 9})
    frame.to_csv(tmp_path / "odd.csv", index=False)
    show_tree(app, tmp_path / "odd.csv", C45(textbook=True))
    for name in ("tree.svg", "tree.png"):
        app.will_choose(tmp_path / name)
        app.click("Save picture…")
    assert "<b>R&D</b>: a<b" in "".join(ElementTree.parse(tmp_path / "tree.svg").getroot().itertext())
    assert QImage(str(tmp_path / "tree.png")).width() > 800


def test_rules_and_sql_are_shown_whole_and_can_be_taken_away(app, large, tmp_path):
    model = app.state.model.model
    app.tab("Rules")
    rules = app.find("Rules", GridView).grid
    assert len(rules) == model.fitted.leaves
    risks = [rules.cell(line, 0).value for line in range(len(rules)) if rules.story.tree.weights[rules.leaves[line]]]
    assert risks == sorted(risks, reverse=True) and risks[0] > risks[-1]
    app.will_choose(tmp_path / "rules.txt")
    app.click("Save…")
    assert (tmp_path / "rules.txt").read_text(encoding="utf-8").count("THEN") == model.fitted.leaves
    app.click("Show in the diagram")
    assert large.chosen == rules.leaves[0] and QRectF(large.rect()).contains(large.card(large.chosen))
    app.tab("SQL")
    app.wait_until(lambda: app.find("SQL", QPlainTextEdit).toPlainText() == sql_text(model), seconds=20)
    app.click("Copy")
    assert QApplication.clipboard().text() == sql_text(model)
    app.will_choose(tmp_path / "tree.sql")
    app.click("Save…")
    assert (tmp_path / "tree.sql").read_text(encoding="utf-8") == sql_text(model) + "\n"


def test_a_saved_model_shows_counts_but_no_rows(app, small, new_window, tmp_path):
    save_model(app.state.model.model, tmp_path / "tree.bayesmodel")
    other = new_window()
    other.open(tmp_path / "tree.bayesmodel")
    other.tab("Understand")
    assert "A saved model holds no rows" in other.words()
    assert sorted(line[1] for line in other.find("Results here", GridView).grid.texts()[1:]) == ["5", "9"]


def test_a_tree_with_no_questions_says_so(app):
    show_tree(app, TEXTBOOK / "buys-computer.csv", C45(textbook=True, min_rows=20))
    assert "every row gets the same answer" in app.words()


def test_an_out_of_date_tree_cannot_be_taken_away_as_sql(app, small):
    app.tab("SQL")
    assert app.find("Save…").isEnabled()
    app.state.apply("testing", replace(app.state.recipe.testing, seed=7))
    app.settle()
    assert not (app.find("Save…").isEnabled() or app.find("Copy").isEnabled())
