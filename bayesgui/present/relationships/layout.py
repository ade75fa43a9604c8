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

_BOX_GAP = 16.0
_LANE_GAP = 9.0
_WIDEST_LAYER_GAP = 90
_LARGEST_SCALE = 1.1
_COST_OF_STRETCH = 0.1
"""The scale that is worth giving up to make the average arrow one layer shorter."""
_SWEEPS = 12
_MOST_STARTS = 8
_ITEMS_OVER_ALL_STARTS = 1500
_ARRIVAL_SHARE = 0.7
"""Of a box's edge, the part on which arrows arrive."""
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
    parents = _ends(len(sizes), links)
    children = _ends(len(sizes), (link[::-1] for link in links))
    depths = _depths(parents, children)
    widths = sorted({math.ceil(len(sizes) / layers) for layers in range(1, len(sizes) + 1)}, reverse=True)
    layerings = [_capped(depths, parents, children, most) for most in widths]

    def merit(option: tuple[bool, list[int]]) -> float:
        downward, layer_of = option
        scale = (room / _least_extent(sizes, links, layer_of, downward)).min()
        stretch = sum(layer_of[child] - layer_of[parent] for parent, child in links) / max(len(links), 1)
        return float(min(scale, _LARGEST_SCALE) - _COST_OF_STRETCH * stretch)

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
    layer_of = list(depths)
    filled = Counter[int]()
    for at in sorted(range(len(depths)), key=lambda at: (depths[at], not children[at])):
        layer = max([depths[at], *(layer_of[parent] + 1 for parent in parents[at])])
        while filled[layer] >= most:
            layer += 1
        layer_of[at] = layer
        filled[layer] += 1
    return list(map(sorted(filled).index, layer_of))


def _turned(points: Floats, downward: bool) -> Floats:
    """From (x, y) to (across the layers, along them), or back again."""
    if downward:
        return points
    return points[..., ::-1]


def _direction_of(sweep: int) -> int:
    """Sweeps go forward and back in turn."""
    return -1 if sweep % 2 else 1


def _evenly(count: int) -> Floats:
    return (np.arange(count) + 0.5) / count


def _least_extent(sizes: Floats, links: Sequence[Link], layer_of: Sequence[int], downward: bool) -> Floats:
    across, along = _turned(sizes, downward).T
    widths, depths = np.zeros((2, max(layer_of) + 1))
    np.add.at(widths, layer_of, across + _BOX_GAP)
    np.maximum.at(depths, layer_of, along + _LAYER_GAP[downward])
    for parent, child in links:
        widths[layer_of[parent] + 1 : layer_of[child]] += _LANE_GAP
    return _turned(np.array([widths.max(), depths.sum() - _LAYER_GAP[downward]]), downward)


class _Layers:
    """Boxes, followed by a lane of no width for each layer that an arrow passes through."""

    def __init__(self, sizes: Floats, links: Sequence[Link], layer_of: Sequence[int], downward: bool) -> None:
        self._sizes = sizes
        self._downward = downward
        self._layer_of = list(layer_of)
        self._chains = {link: self._chain(*link) for link in links}
        steps = [step for chain in self._chains.values() for step in pairwise(chain)]
        self._steps = np.array(steps, int).reshape(-1, 2)
        lanes = np.zeros((len(self._layer_of) - len(sizes), 2))
        self._across, self._along = np.vstack([_turned(sizes, downward), lanes]).T
        self._layers = [np.flatnonzero(np.equal(self._layer_of, layer)) for layer in range(max(layer_of) + 1)]

    def layout(self, room: tuple[float, float]) -> NetworkLayout:
        boxes = len(self._sizes)
        downward = self._downward
        least = _least_extent(self._sizes, list(self._chains), self._layer_of[:boxes], downward)
        scale = min((room / least).min(), _LARGEST_SCALE)
        width, length = _turned(np.maximum(least, np.array(room) / scale), downward)

        self._untangle()
        across = self._straightened(width)
        first_edge = (across - self._across / 2).min()

        depths = np.array([self._along[layer].max() for layer in self._layers])
        spare_length = length - _turned(least, downward)[1]
        gap = min(_LAYER_GAP[downward] + spare_length / len(depths), _WIDEST_LAYER_GAP)
        layer_middles = np.cumsum(depths + gap) - gap - depths / 2

        points = np.column_stack([across - first_edge, layer_middles[self._layer_of]])
        routes = {link: _turned(self._route(link, points, depths), downward) for link in self._chains}
        centres = _turned(points[:boxes], downward)
        extent = np.vstack([centres + self._sizes / 2, *routes.values()]).max(axis=0)
        return NetworkLayout(centres, self._sizes, routes, downward, extent)

    def _chain(self, parent: int, child: int) -> list[int]:
        first = len(self._layer_of)
        self._layer_of += range(self._layer_of[parent] + 1, self._layer_of[child])
        return [parent, *range(first, len(self._layer_of)), child]

    def _pull(self, places: Floats, steps: Ints) -> Floats:
        """For each item, the mean place of those that these steps reach it from; its own if there are none."""
        counts = np.bincount(steps[:, 1], minlength=len(places))
        totals = np.bincount(steps[:, 1], places[steps[:, 0]], len(places))
        return np.where(counts, totals / counts.clip(1), places)

    def _untangle(self) -> None:
        """Sort each layer by where its neighbours stand, back and forth, and keep the order with fewest crossings."""
        random = np.random.default_rng(0)
        starts = np.clip(_ITEMS_OVER_ALL_STARTS // len(self._layer_of), 1, _MOST_STARTS)
        tried = []
        for _ in range(starts):
            places = self._ranks()
            for sweep in range(_SWEEPS // 2):
                tick()
                way = _direction_of(sweep)
                for layer in self._layers[::way]:
                    wishes = self._pull(places, self._steps[:, ::way])
                    layer[:] = layer[np.argsort(wishes[layer], kind="stable")]
                    places[layer] = _evenly(len(layer))
                tried.append((self._crossings(places), [layer.copy() for layer in self._layers]))
            self._layers = [random.permutation(layer) for layer in self._layers]
        self._layers = min(tried, key=lambda attempt: attempt[0])[1]

    def _ranks(self) -> Floats:
        places = np.zeros(len(self._layer_of))
        for layer in self._layers:
            places[layer] = _evenly(len(layer))
        return places

    def _crossings(self, places: Floats) -> int:
        from_layer = np.take(self._layer_of, self._steps[:, 0])
        ends = (places[self._steps[from_layer == layer]].T for layer in range(len(self._layers)))
        return sum(int(((start[:, None] < start) & (end[:, None] > end)).sum()) for start, end in ends)

    def _straightened(self, width: float) -> Floats:
        """Each item as near its neighbours as its order, the gaps and the width allow."""
        places = self._ranks() * width
        both_ways = np.vstack([self._steps, self._steps[:, ::-1]])
        lanes = [chain[1:-1] for chain in self._chains.values() if len(chain) > 3]
        for sweep in range(_SWEEPS):
            # In the later sweeps all of a long arrow's lanes aim for one line, so that it does not come down in steps.
            lines = {}
            if sweep > _SWEEPS // 2:
                lines = {at: np.median(places[own]) for own in lanes for at in own}
            for layer in self._layers[:: _direction_of(sweep)]:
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
        child = link[1]
        arriving = [other for other in self._chains.values() if other[-1] == child]
        arriving.sort(key=lambda other: points[other[-2], 0])
        from_middle = _evenly(len(arriving))[arriving.index(chain)] - 0.5
        route[-2:, 0] += self._across[child] * _ARRIVAL_SHARE * from_middle
        return route
