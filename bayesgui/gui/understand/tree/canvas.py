"""The tree's diagram on screen: choose, fold, zoom and pan, by mouse or by keyboard."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QMenu, QToolTip, QWidget

from bayesgui.gui.theme import look
from bayesgui.gui.understand.tree.painting import paint_marks, paint_overview, picture_bytes
from bayesgui.gui.widgets.chart_view import copy_picture, save_picture
from bayesgui.gui.widgets.controls import tip
from bayesgui.present.tree.diagram import CARD_HEIGHT, HANDLE, ROW, TreeDiagram
from bayesgui.present.tree.story import Story

LEGIBLE = 0.8
ZOOM_STEP = 1.25
_WORDLESS = 0.4
_COMFORTABLE = 0.88
_LARGEST_FIT = 1.2
_LARGEST = 3.0
_MARGIN, _FEWEST_SHOWN = 12, 7
_ARROWS = {Qt.Key.Key_Left: (1, 0), Qt.Key.Key_Right: (-1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}


class TreeCanvas(QWidget):
    node_chosen = Signal(int)
    view_changed = Signal()

    diagram: TreeDiagram

    def __init__(self) -> None:
        super().__init__()
        self.chosen, self.zoom = 0, 1.0
        self._origin = QPointF()
        self._pressed_at: QPointF | None = None
        self._is_dragging = False
        self._on_resize: Callable[[], None] = lambda: None
        """The view follows the window's size until the user takes it over."""
        self.setAccessibleName("Decision tree diagram")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(260, 160)

    @property
    def is_far_out(self) -> bool:
        return self.zoom < _WORDLESS

    def show_story(self, story: Story) -> None:
        self.diagram = TreeDiagram(story, np.zeros(story.tree.nodes, dtype=bool))
        self.chosen = 0
        self.fold_to_fit()
        self.choose(0)

    def fold_to_fit(self) -> None:
        """Unfold as much as can be read without scrolling."""
        squeezed = self._as_much_as_fits(LEGIBLE)
        roomy = self._as_much_as_fits(_COMFORTABLE)
        self._refold(squeezed if squeezed.is_whole or len(roomy.shown) < _FEWEST_SHOWN else roomy)
        self._place(max(LEGIBLE, self._fitting_zoom()), QPointF())
        self._reveal(self.chosen)
        self._on_resize = self.fold_to_fit

    def unfold_all(self) -> None:
        self._refold(TreeDiagram(self.diagram.story, np.ones_like(self.diagram.is_open)))
        self.fit()

    def fit(self) -> None:
        self._place(self._fitting_zoom(), QPointF())
        self._on_resize = self.fit

    def zoom_by(self, factor: float, around: QPointF | None = None) -> None:
        """Around a point, or else the chosen node."""
        around = self.card(self.chosen).center() if around is None else around
        if not QRectF(self.rect()).contains(around):
            around = self._room().center()
        spot = self._view().inverted()[0].map(around)
        self.zoom = min(_LARGEST, max(self.zoom * factor, min(self._fitting_zoom(), LEGIBLE)))
        self._pan(around - self._view().map(spot))

    def choose(self, node: int) -> None:
        self.chosen = node
        self.setAccessibleDescription(self._words(node))
        self._reveal(node)
        self.node_chosen.emit(node)

    def unfold_to(self, node: int) -> None:
        is_open = self.diagram.is_open.copy()
        is_open[self.diagram.story.path(node)[:-1]] = True
        self._refold(TreeDiagram(self.diagram.story, is_open))
        self.choose(node)
        self._on_resize = lambda: self._reveal(self.chosen)

    def toggle(self, node: int) -> None:
        """Fold or unfold a node, which stays where it is unless its branches need the room."""
        children = self.diagram.story.children(node)
        if children:
            before = self.card(node).topLeft()
            opening = not self.diagram.is_open[node]
            self._refold(self.diagram.with_node(node, is_open=opening))
            self._pan(before - self.card(node).topLeft())
            for each in (children[-1], children[0], node) if opening else ():
                self._reveal(each)

    def card(self, node: int) -> QRectF:
        """Where a node is in the widget."""
        diagram = self.diagram
        return self._view().mapRect(QRectF(diagram.x[node], diagram.y[node], diagram.card_width, CARD_HEIGHT))

    def save(self) -> None:
        save_picture(self, "Decision tree", partial(picture_bytes, self.diagram))

    def copy(self) -> None:
        copy_picture(self, partial(picture_bytes, self.diagram))

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self._view()
        seen = view.inverted()[0].mapRect(QRectF(self.rect()))
        nodes = self.diagram.within(seen.left(), seen.top(), seen.right(), seen.bottom())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), look().paper)
            if self.hasFocus():
                painter.setPen(look().wash)
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            if self.is_far_out:
                paint_overview(painter, self.diagram, nodes, view, look(), self.chosen)
            else:
                painter.setTransform(view)
                paint_marks(painter, self.diagram.marks(nodes, look(), self.chosen))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._on_resize()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at = event.position()
            self._is_dragging = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is not None:
            moved = event.position() - self._pressed_at
            if self._is_dragging or moved.manhattanLength() >= QApplication.startDragDistance():
                self._pressed_at = event.position()
                self._is_dragging = True
                self.setCursor(Qt.CursorShape.ClosedHandCursor)
                self._pan(moved)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_click = self._pressed_at is not None and not self._is_dragging
        self._pressed_at = None
        self.unsetCursor()
        spot = self._spot(event.position())
        if was_click and (node := self.diagram.node_at(*spot)) is not None:
            if self.diagram.is_on_handle(node, *spot):
                self.toggle(node)
            else:
                self.choose(node)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        spot = self._spot(event.position())
        if self.is_far_out:
            self.zoom_by(1 / self.zoom, event.position())
        elif (node := self.diagram.node_at(*spot)) is not None and not self.diagram.is_on_handle(node, *spot):
            self.toggle(node)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(ZOOM_STEP ** (turn.y() / 120), event.position())
        else:
            self._pan(QPointF(turn.transposed() if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else turn))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _ARROWS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._pan(QPointF(*_ARROWS[key]) * 2 * ROW)
        elif key in _ARROWS:
            self._step(key)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.toggle(self.chosen)
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom_by(1 / ZOOM_STEP if key == Qt.Key.Key_Minus else ZOOM_STEP)
        elif key == Qt.Key.Key_0:
            self.fit()
        elif key == Qt.Key.Key_Home:
            self.choose(0)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("&Save as PNG or SVG…", self.save)
        menu.addAction("&Copy", self.copy)
        menu.popup(event.globalPos())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            node = self.diagram.node_at(*self._spot(QPointF(event.pos())))
            QToolTip.showText(event.globalPos(), "" if node is None else tip(self._words(node)), self)
            return True
        return super().event(event)

    def _words(self, node: int) -> str:
        return f"{self.diagram.story.label(node)}\n{self.diagram.story.make_up(node)}"

    def _step(self, key: Qt.Key) -> None:
        story = self.diagram.story
        node = self.chosen
        if key == Qt.Key.Key_Left:
            self.choose(int(story.tree.parents[node]))
        elif key != Qt.Key.Key_Right:
            self.choose(self.diagram.neighbour(node, -_ARROWS[key][1]))
        elif children := story.children(node):
            if not self.diagram.is_open[node]:
                self.toggle(node)
            self.choose(children[0])

    def _as_much_as_fits(self, zoom: float) -> TreeDiagram:
        return TreeDiagram.fitting(self.diagram.story, self._room().width() / zoom, self._room().height() / zoom)

    def _refold(self, diagram: TreeDiagram) -> None:
        self.diagram = diagram
        nearest_shown = [node for node in diagram.story.path(self.chosen) if not np.isnan(diagram.x[node])][-1]
        if nearest_shown != self.chosen:
            self.choose(nearest_shown)

    def _room(self) -> QRectF:
        return QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)

    def _fitting_zoom(self) -> float:
        room = self._room()
        return min(room.width() / self.diagram.width, room.height() / self.diagram.height, _LARGEST_FIT)

    def _view(self) -> QTransform:
        """Far out, only the height shrinks further: a large tree is many times taller than it is wide."""
        across = max(self.zoom, min(_WORDLESS, self._room().width() / self.diagram.width))
        return QTransform(across, 0, 0, self.zoom, self._origin.x(), self._origin.y())

    def _spot(self, point: QPointF) -> tuple[float, float]:
        spot = self._view().inverted()[0].map(point)
        return spot.x(), spot.y()

    def _reveal(self, node: int) -> None:
        card = self.card(node).adjusted(0, 0, HANDLE * self.zoom, 0)
        room = self._room()
        across = max(room.left() - card.left(), min(0, room.right() - card.right()))
        down = max(room.top() - card.top(), min(0, room.bottom() - card.bottom()))
        self._place(self.zoom, self._origin + QPointF(across, down))

    def _pan(self, by: QPointF) -> None:
        self._place(self.zoom, self._origin + by)
        self._on_resize = lambda: self._place(self.zoom, self._origin)

    def _place(self, zoom: float, origin: QPointF) -> None:
        """The tree cannot be lost off an edge, and is centred where it has room to spare."""
        self.zoom, room = zoom, self._room()
        spare_x = room.width() - self.diagram.width * self._view().m11()
        spare_y = room.height() - self.diagram.height * zoom
        x, y = (
            _MARGIN + (spare / 2 if spare >= 0 else min(0, max(spare, wanted - _MARGIN)))
            for spare, wanted in ((spare_x, origin.x()), (spare_y, origin.y()))
        )
        self._origin = QPointF(x, y)
        self.view_changed.emit()
        self.update()
