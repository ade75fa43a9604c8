"""Where a diagram's boxes and arrows go: in layers, with every arrow leading to a later layer (Sugiyama's method)."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from bayesgui.basics.arrays import Floats, Ints
from bayesgui.basics.progress import tick
from bayesgui.networks.network import Link

_BOX_GAP, _LANE_GAP, _SWEEPS = 16.0, 9.0, 12
_LAYER_GAP = {True: 22.0, False: 44.0}
"""By whether the layers run downward."""


@dataclass(frozen=True, eq=False)
class NetworkLayout:
    """Points are (x, y), with y growing downward."""

    centres: Floats
    sizes: Floats
    routes: dict[Link, Floats]
    """Points from the edge of the parent to the edge of the child. At each, the arrow runs the way the layers do."""
    downward: bool
    extent: Floats

    def curve(self, link: Link) -> Floats:
        """The route as cubic Bézier curves: a start, and then two handles and an end for each."""
        route = self.routes[link]
        half = np.diff(route, axis=0) * ([0, 0.5] if self.downward else [0.5, 0])
        return np.vstack([route[0], np.hstack([route[:-1] + half, route[1:] - half, route[1:]]).reshape(-1, 2)])

    def scale_in(self, room: tuple[float, float]) -> float:
        return float((room / self.extent).min())


def lay_out(sizes: Floats, links: Sequence[Link], room: tuple[float, float]) -> NetworkLayout:
    """The arrangement that fills the room at the largest scale. Every link leads to a later box."""
    parents, children = _ends(len(sizes), links), _ends(len(sizes), (link[::-1] for link in links))
    depths = _depths(parents, children)
    widths = sorted({math.ceil(len(sizes) / layers) for layers in range(1, len(sizes) + 1)}, reverse=True)
    layerings = [_capped(depths, parents, children, most) for most in widths]

    def merit(option: tuple[bool, list[int]]) -> float:
        downward, layer_of = option
        scale = (room / _least_extent(sizes, links, layer_of, downward)).min()
        stretch = sum(layer_of[child] - layer_of[parent] for parent, child in links) / max(len(links), 1)
        return float(min(scale, 1.1) - 0.1 * stretch)

    downward, layer_of = max(product((False, True), layerings), key=merit)
    return _Layers(sizes, links, layer_of, downward).layout(room)


def lay_out_some(
    sizes: Floats, links: Sequence[Link], room: tuple[float, float], shown: Sequence[int]
) -> NetworkLayout:
    """Of these boxes alone, given in rising order. The others' centres are NaN."""
    place_of = {box: place for place, box in enumerate(shown)}
    among = [(place_of[start], place_of[end]) for start, end in links if start in place_of and end in place_of]
    part = lay_out(sizes[list(shown)], among, room)
    centres = np.full(sizes.shape, np.nan)
    centres[list(shown)] = part.centres
    routes = {(shown[start], shown[end]): route for (start, end), route in part.routes.items()}
    return NetworkLayout(centres, sizes, routes, part.downward, part.extent)


def _ends(count: int, links: Iterable[Sequence[int]]) -> list[list[int]]:
    """For each box, where the arrows into it start."""
    found: list[list[int]] = [[] for _ in range(count)]
    for start, end in links:
        found[end].append(start)
    return found


def _depths(parents: list[list[int]], children: list[list[int]]) -> list[int]:
    """Each box's layer, with arrows kept short. Boxes with no arrow go last, out of the way."""
    depths: list[int] = []
    for own in parents:
        depths.append(max((depths[parent] + 1 for parent in own), default=0))
    for at in reversed(range(len(depths))):
        if children[at] and len(children[at]) >= len(parents[at]):
            depths[at] = min(depths[child] for child in children[at]) - 1
    last = max(depths) + 1
    return [depth if parents[at] or children[at] else last for at, depth in enumerate(depths)]


def _capped(depths: Sequence[int], parents: list[list[int]], children: list[list[int]], most: int) -> list[int]:
    """The layers again, with at most so many boxes in each. Boxes that lead nowhere give way first."""
    tick()
    layer_of, filled = list(depths), Counter[int]()
    for at in sorted(range(len(depths)), key=lambda at: (depths[at], not children[at])):
        layer = max([depths[at], *(layer_of[parent] + 1 for parent in parents[at])])
        while filled[layer] >= most:
            layer += 1
        layer_of[at] = layer
        filled[layer] += 1
    return list(map(sorted(filled).index, layer_of))


def _least_extent(sizes: Floats, links: Sequence[Link], layer_of: Sequence[int], downward: bool) -> Floats:
    across, along = sizes.T if downward else sizes.T[::-1]
    widths, depths = np.zeros((2, max(layer_of) + 1))
    np.add.at(widths, layer_of, across + _BOX_GAP)
    np.maximum.at(depths, layer_of, along + _LAYER_GAP[downward])
    for parent, child in links:
        widths[layer_of[parent] + 1 : layer_of[child]] += _LANE_GAP
    return np.array([widths.max(), depths.sum() - _LAYER_GAP[downward]])[:: 1 if downward else -1]


class _Layers:
    """Boxes, followed by a lane of no width for each layer that an arrow passes through."""

    def __init__(self, sizes: Floats, links: Sequence[Link], layer_of: Sequence[int], downward: bool) -> None:
        self._sizes, self._downward, self._layer_of = sizes, downward, list(layer_of)
        self._chains = {link: self._chain(*link) for link in links}
        self._steps = np.array([step for chain in self._chains.values() for step in pairwise(chain)], int).reshape(
            -1, 2
        )
        self._across, self._along = np.pad(
            sizes.T if downward else sizes.T[::-1], [(0, 0), (0, len(self._layer_of) - len(sizes))]
        )
        self._layers = [np.flatnonzero(np.equal(self._layer_of, layer)) for layer in range(max(layer_of) + 1)]

    def layout(self, room: tuple[float, float]) -> NetworkLayout:
        least = _least_extent(self._sizes, list(self._chains), self._layer_of[: len(self._sizes)], self._downward)
        flip = slice(None, None, 1 if self._downward else -1)
        width, length = np.maximum(least, np.array(room) / min((room / least).min(), 1.1))[flip]
        self._untangle()
        across = self._straightened(width)
        depths = np.array([self._along[layer].max() for layer in self._layers])
        gap = min(_LAYER_GAP[self._downward] + (length - least[flip][1]) / len(depths), 90)
        along = (np.cumsum(depths + gap) - gap - depths / 2)[self._layer_of]
        points = np.c_[across - (across - self._across / 2).min(), along]
        routes = {link: self._route(link, points, depths)[:, flip] for link in self._chains}
        centres = points[: len(self._sizes), flip]
        extent = np.vstack([centres + self._sizes / 2, *routes.values()]).max(axis=0)
        return NetworkLayout(centres, self._sizes, routes, self._downward, extent)

    def _chain(self, parent: int, child: int) -> list[int]:
        first = len(self._layer_of)
        self._layer_of += range(self._layer_of[parent] + 1, self._layer_of[child])
        return [parent, *range(first, len(self._layer_of)), child]

    def _pull(self, places: Floats, steps: Ints) -> Floats:
        """For each item, the mean place of those that these steps reach it from; its own if there are none."""
        counts = np.bincount(steps[:, 1], minlength=len(places))
        return np.where(counts, np.bincount(steps[:, 1], places[steps[:, 0]], len(places)) / counts.clip(1), places)

    def _untangle(self) -> None:
        """Sort each layer by where its neighbours stand, back and forth, and keep the order with fewest crossings."""
        random, tried = np.random.default_rng(0), []
        for _ in range(max(1, min(8, 1500 // len(self._layer_of)))):
            places = self._ranks()
            for sweep in range(_SWEEPS // 2):
                tick()
                way = -1 if sweep % 2 else 1
                for layer in self._layers[::way]:
                    layer[:] = layer[np.argsort(self._pull(places, self._steps[:, ::way])[layer], kind="stable")]
                    places[layer] = (np.arange(len(layer)) + 0.5) / len(layer)
                tried.append((self._crossings(places), [layer.copy() for layer in self._layers]))
            self._layers = [random.permutation(layer) for layer in self._layers]
        self._layers = min(tried, key=lambda attempt: attempt[0])[1]

    def _ranks(self) -> Floats:
        places = np.zeros(len(self._layer_of))
        for layer in self._layers:
            places[layer] = (np.arange(len(layer)) + 0.5) / len(layer)
        return places

    def _crossings(self, places: Floats) -> int:
        from_layer = np.take(self._layer_of, self._steps[:, 0])
        ends = (places[self._steps[from_layer == layer]].T for layer in range(len(self._layers)))
        return sum(int(((start[:, None] < start) & (end[:, None] > end)).sum()) for start, end in ends)

    def _straightened(self, width: float) -> Floats:
        """Each item as near its neighbours as its order, the gaps and the width allow."""
        places, both_ways = self._ranks() * width, np.r_[self._steps, self._steps[:, ::-1]]
        lanes = [chain[1:-1] for chain in self._chains.values() if len(chain) > 3]
        for sweep in range(_SWEEPS):
            # In the later sweeps all of a long arrow's lanes aim for one line, so that it does not come down in steps.
            lines = {at: np.median(places[own]) for own in lanes for at in own} if sweep > _SWEEPS // 2 else {}
            for layer in self._layers[:: -1 if sweep % 2 else 1]:
                wishes = self._pull(places, both_ways)
                wishes[list(lines)] = list(lines.values())
                needs = self._across[layer] + np.where(layer < len(self._sizes), _BOX_GAP, _LANE_GAP)
                packed = np.cumsum(needs) - needs / 2
                slack = wishes[layer] - packed
                rising = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
                places[layer] = packed + rising.clip(0, max(0, width - needs.sum()))
        return places

    def _route(self, link: Link, points: Floats, depths: Floats) -> Floats:
        """Straight through each layer, so that an arrow bends only in the gaps and never crosses a box."""
        chain = self._chains[link]
        route: Floats = points[np.repeat(chain, 2)]
        route[:, 1] += np.outer(depths[np.take(self._layer_of, chain)], [-0.5, 0.5]).ravel()
        route[0, 1], route[-1, 1] = points[link, 1] + self._along[list(link)] * [0.5, -0.5]
        # Arrows into one box arrive side by side, in the order in which they come.
        rivals = sorted(
            (other for other in self._chains.values() if other[-1] == link[1]), key=lambda other: points[other[-2], 0]
        )
        route[-2:, 0] += self._across[link[1]] * 0.7 * ((rivals.index(chain) + 0.5) / len(rivals) - 0.5)
        return route
