"""The diagram on screen: fitted to its room, zoomed and dragged, and worked by mouse or keyboard."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QMenu, QToolTip

from bayesgui.basics.wording import percent
from bayesgui.gui.jobs import Jobs, Task
from bayesgui.gui.relationships.picture import MARGIN, Beliefs, NetworkPicture
from bayesgui.gui.theme import look
from bayesgui.gui.widgets.chart_view import copy_picture, save_picture
from bayesgui.gui.widgets.controls import literal, tip
from bayesgui.networks.network import Link, Network

_LARGEST_FIT, _ZOOM_STEP = 1.25, 1.25
_SMALLEST_LEGIBLE = 0.75
"""A diagram that would have to be smaller starts at this scale, and scrolls."""
_ARRANGING = Task("Arranging the diagram")
_HEADINGS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}


class NetworkDiagram(QGraphicsView):
    node_chosen = Signal(int)
    evidence_wanted = Signal(int, object)
    """A node and its value, or None to take the evidence back."""

    def __init__(self) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self.setAccessibleName("Network diagram")
        self.setStyleSheet("QGraphicsView:!focus { border-color: transparent; }")
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.picture: NetworkPicture | None = None
        self.beliefs = Beliefs()
        self.chosen: int | None = None
        self._shown: tuple[Network, Sequence[Link], Sequence[int]] | None = None
        self._arranged_for = QSize()
        self._least_scale = _SMALLEST_LEGIBLE
        self._faded = False
        self._resized = QTimer(self, singleShot=True, interval=0)
        self._resized.timeout.connect(self._arrange)

    def show_network(self, network: Network | None, links: Sequence[Link] = (), nodes: Sequence[int] = ()) -> None:
        self._shown = (network, links, nodes) if network else None
        self.beliefs = Beliefs()
        self._faded = False
        self._arranged_for = QSize()
        old = self.picture
        if old and network and _outline(old.network) == _outline(network) and old.shown == list(nodes):
            # The same boxes stay where they are until the new places are known, which avoids a flicker.
            self.picture = NetworkPicture(network, old.layout, old.compact)
        else:
            self.picture = None
            self._least_scale = _SMALLEST_LEGIBLE
        Jobs.of(self).drop(self, _ARRANGING)
        self._resized.start(0)
        self.viewport().update()

    def show_beliefs(self, beliefs: Beliefs, chosen: int | None) -> None:
        self.beliefs, self.chosen = beliefs, chosen
        self.setAccessibleDescription("" if chosen is None else self._in_words(chosen))
        self.viewport().update()

    def fade(self) -> None:
        """Until the next network is shown."""
        self._faded = True
        self.viewport().update()

    def zoom(self, steps: float) -> None:
        """No steps fits the whole diagram."""
        self._least_scale = min(self.transform().m11() * _ZOOM_STEP**steps, 4) if steps else 0
        self._fit()

    def save(self) -> None:
        if self.picture:
            save_picture(self, "Network", partial(self.picture.file_content, beliefs=self.beliefs))

    def copy(self) -> None:
        if self.picture:
            copy_picture(self, partial(self.picture.file_content, beliefs=self.beliefs))

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, look().paper)
        if self.picture:
            painter.setOpacity(0.35 if self._faded else 1)
            self.picture.paint(painter, look(), self.beliefs, self.chosen, QRectF(rect))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
        if not self._resized.isActive():
            self._resized.start(120)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
        elif event.angleDelta().y():
            self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorUnderMouse)
            self.zoom(event.angleDelta().y() / 120)
            self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = self._node_at(event.position().toPoint())
        if self.picture is None or at is None or event.button() != Qt.MouseButton.LeftButton:
            return super().mousePressEvent(event)
        point = self.mapToScene(event.position().toPoint())
        code = next((code for code, bar in enumerate(self.picture.bars(at)) if bar.contains(point)), None)
        if code is not None:
            self.evidence_wanted.emit(at, None if self.beliefs.evidence.get(at) == code else code)
        return self.node_chosen.emit(at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, at = Qt.Key(event.key()), self.chosen
        if self.picture and key in _HEADINGS:
            self._step(self.picture, _HEADINGS[key])
        elif self.picture and at is not None and key in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            following = self.beliefs.evidence.get(at, -1) + 1
            self.evidence_wanted.emit(at, following if following < len(self.picture.network.nodes[at].values) else None)
        elif event.text() in ("+", "=", "-", "0"):
            self.zoom({"-": -1, "0": 0}.get(event.text(), 1))
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.picture is None:
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        at = self._node_at(event.pos()) if event.reason() == QContextMenuEvent.Reason.Mouse else self.chosen
        if at is not None:
            node = self.picture.network.nodes[at]
            for code, value in (*enumerate(node.values), (None, "not known")):
                menu.addAction(literal(f"{node.name} is {value}"), partial(self.evidence_wanted.emit, at, code))
            menu.addSeparator()
        menu.addAction("&Save as PNG or SVG…", self.save)
        menu.addAction("&Copy", self.copy)
        menu.popup(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            at = self._node_at(event.pos())
            QToolTip.showText(event.globalPos(), "" if at is None else tip(self._in_words(at)), self)
            return True
        return super().viewportEvent(event)

    def _node_at(self, point: QPoint) -> int | None:
        return self.picture.node_at(self.mapToScene(point)) if self.picture and not self._faded else None

    def _in_words(self, at: int) -> str:
        if not (self._shown and self.beliefs.chances):
            return ""
        node = self._shown[0].nodes[at]
        chances = self.beliefs.chances[at].tolist()
        return "\n".join(
            [node.name, *(f"{value}: {percent(chance, 1)}" for value, chance in zip(node.values, chances, strict=True))]
        )

    def _step(self, picture: NetworkPicture, heading: tuple[int, int]) -> None:
        """To the nearest box that way, preferring one straight ahead."""
        at = picture.shown[0]
        if self.chosen in picture.shown:
            offsets = picture.layout.centres - picture.layout.centres[self.chosen]
            ahead = offsets @ heading
            aside = abs(offsets @ heading[::-1])
            at = int(np.where(ahead > 1, ahead + 3 * aside, np.inf).argmin()) if (ahead > 1).any() else self.chosen
        self.ensureVisible(picture.box(at))
        self.node_chosen.emit(at)

    def _arrange(self) -> None:
        """Only for a new network or quite another size: boxes that jump about are hard to follow."""
        size = self.size()
        before = self._arranged_for
        change = max(
            abs(size.width() - before.width()) / max(size.width(), 1),
            abs(size.height() - before.height()) / max(size.height(), 1),
        )
        if self._shown and change > 0.15:
            self._arranged_for = size
            room = (max(size.width(), 300) - 2 * MARGIN - 4, max(size.height(), 200) - 2 * MARGIN - 4)
            Jobs.of(self).run(self, _ARRANGING, partial(NetworkPicture.of, *self._shown, room), self._arranged)

    def _arranged(self, picture: NetworkPicture) -> None:
        is_new = self.picture is None
        self.picture = picture
        self.setSceneRect(picture.bounds)
        self._fit()
        if is_new:
            self.centerOn(
                *picture.layout.centres[np.nanargmin(picture.layout.centres[:, int(picture.layout.downward)])]
            )
        self.viewport().update()

    def _fit(self) -> None:
        if self.picture:
            room = self.maximumViewportSize()
            bounds = self.picture.bounds
            scale = min((room.width() - 2) / bounds.width(), (room.height() - 2) / bounds.height(), _LARGEST_FIT)
            scale = max(scale, self._least_scale)
            self.setTransform(QTransform.fromScale(scale, scale))


def _outline(network: Network) -> list[tuple[str, tuple[str, ...]]]:
    return [(node.name, node.values) for node in network.nodes]
