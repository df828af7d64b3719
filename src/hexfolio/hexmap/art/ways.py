"""Rivers, roads and borders."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import dist

from msgspec import Struct

from hexfolio.drawing.lines import Box, Point, curved, ribbon, rounded, straight
from hexfolio.drawing.svg import Shape, group, path
from hexfolio.hexmap.art.canvas import Canvas
from hexfolio.hexmap.art.palette import Palette, penned
from hexfolio.hexmap.grid import At
from hexfolio.hexmap.model import Path

RIVERS = ("river", "stream")
# Where each kind passes a hex's centre, so that a river and a road can share a valley, and
# neither runs under the houses.
_LANES = {"river": (13, 13), "stream": (13, 13), "road": (-2, 7), "trail": (-2, 7)}
_WANDER = {"river": 8, "stream": 8, "road": 2.5, "trail": 5, "route": 0, "wall": 0}


class Way(Struct, frozen=True):
    """A path as it is drawn."""

    path: Path
    points: list[Point]


def lay_ways(canvas: Canvas) -> list[Way]:
    paths = [part for each in canvas.hexmap.paths for part in _on_land(canvas, each)]
    # A path that ends where another passes by has to end on that one's curve.
    junctions: dict[tuple[object, At], Point] = {}
    for each in paths:
        stops = [_stop(canvas, each.kind, at) for at in each.hexes]
        for at, (a, b), (x, y), (c, d) in zip(
            each.hexes[1:], stops, stops[1:], stops[2:], strict=False
        ):
            passing = (a + 6 * x + c) / 8, (b + 6 * y + d) / 8
            junctions.setdefault((_LANES.get(each.kind, each.kind), at), passing)
    explored = set(canvas.hexmap.explored or ()) if canvas.hexmap.fogged else None
    ways = []
    for each in paths:
        stops = [_stop(canvas, each.kind, at) for at in each.hexes]
        ends = {}
        for end, inner in ((0, 1), (-1, -2)):
            at = each.hexes[end]
            ends[end] = junctions.get((_LANES.get(each.kind, each.kind), at), stops[end])
            if explored is not None and at in canvas.sheet and at not in explored:
                ends[end] = _between(canvas.grid.centre(each.hexes[inner]), stops[end], 0.6)
            elif each.kind in RIVERS and at in canvas.water:
                ends[end] = _between(
                    canvas.grid.centre(each.hexes[inner]), canvas.grid.centre(at), 0.85
                )
        points = (
            rounded([ends[0], *stops[1:-1], ends[-1]])
            if len(stops) > 2
            else [ends[0], _between(ends[0], ends[-1], 0.5), ends[-1]]
        )
        points = _wandering(canvas, points, _WANDER.get(each.kind, 4))
        ways.append(Way(each, points))
        if not canvas.vast or each.name:
            clear = 5 if each.kind == "river" else 3
            canvas.crowd.add(
                (Box(x - clear, y - clear, x + clear, y + clear) for x, y in points), 0.5
            )
    return ways


def _on_land(canvas: Canvas, way: Path) -> Iterator[Path]:
    """A river is not drawn across a lake: it flows in, and out again."""
    if way.kind not in RIVERS:
        yield way
        return
    hexes = way.hexes
    if hexes[0] in canvas.water and hexes[-1] not in canvas.water and hexes[-1] in canvas.sheet:
        hexes = hexes[::-1]
    for is_wet, run in groupby(range(len(hexes)), lambda step: hexes[step] in canvas.water):
        if not is_wet:
            steps = list(run)
            yield Path(way.kind, hexes[max(steps[0] - 1, 0) : steps[-1] + 2], way.name)


def _stop(canvas: Canvas, kind: str, at: At) -> Point:
    (x, y), (across, down) = canvas.grid.centre(at), _LANES.get(kind, (0, 0))
    return canvas.nudged((x + across, y + down), _WANDER.get(kind, 4) * 0.6)


def _between(start: Point, end: Point, part: float) -> Point:
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part


def _wandering(canvas: Canvas, points: list[Point], by: float) -> list[Point]:
    # The shift is across each stretch's middle only, so that junctions stay where they are.
    bent = [points[0]]
    for step, (start, end) in enumerate(pairwise(points)):
        bent += [canvas.nudged(_between(start, end, 0.5), by * (step % 2 == 0)), end]
    return rounded(bent)


def _banks(way: Way, more: float, mouth: bool, source: bool) -> str:
    """A river widens as it goes, and flares where it meets the sea."""
    full = 6.4 if way.path.kind == "river" else 2.8
    widths = [full * (min(1, 0.12 + step / 40) if source else 1) for step in range(len(way.points))]
    if mouth:
        for back in range(1, min(8, len(widths))):
            widths[-back] *= 1 + (8 - back) ** 2 / 36
    return ribbon(way.points, [width + more for width in widths])


def rivers(canvas: Canvas, ways: Sequence[Way], banks: bool) -> Shape:
    """The banks go under the sea, and the water over it, which opens the coast at a mouth."""
    shapes = []
    for way in ways:
        if way.path.kind in RIVERS:
            first, last = way.path.hexes[0], way.path.hexes[-1]
            source = first in canvas.sheet and first in canvas.ground and first not in canvas.water
            shapes.append(path(_banks(way, 1.9 if banks else -0.2, last in canvas.water, source)))
    return group(
        shapes, fill=canvas.palette.water_ink if banks else canvas.palette.wash("shallows")
    )


def roads(canvas: Canvas, ways: Sequence[Way]) -> Iterator[Shape]:
    for kind in ("cliff", "border", "route", "trail", "road", "wall"):
        if lines := [way.points for way in ways if way.path.kind == kind]:
            yield from drawn_as(kind, lines, canvas.palette)


def drawn_as(kind: str, lines: list[list[Point]], palette: Palette) -> Iterator[Shape]:
    """Lines in the manner of that kind of path. All casings come first, so that junctions merge."""
    manners: dict[str, list[tuple[str, float, str | None]]] = {
        "river": [(palette.water_ink, 7, None), (palette.wash("shallows"), 5, None)],
        "stream": [(palette.water_ink, 3.8, None), (palette.wash("shallows"), 2, None)],
        "road": [(palette.road, 4.8, None), (palette.paint("fallow"), 2.6, None)],
        "trail": [(palette.road, 1.7, "4.5 4")],
        "route": [(palette.water_ink, 2, "0.1 5.5")],
        "border": [(palette.red, 1.9, "9 4.5 0.1 4.5")],
        "wall": [(palette.ink, 2.4, None), (palette.ink, 6.5, "4 6")],
        "cliff": [(palette.ink, 1.6, None)],
    }
    data = [curved(line) for line in lines]
    if kind == "border" and palette.coloured:
        yield penned(map(path, data), palette.red, 8, stroke_opacity=0.16)
    for ink, width, dashes in manners[kind]:
        cap = "butt" if kind in ("wall", *RIVERS) else "round"
        yield penned(map(path, data), ink, width, stroke_dasharray=dashes, stroke_linecap=cap)
    if kind == "cliff":
        yield penned((path("".join(_hachures(line))) for line in lines), palette.ink, 0.9)


def _hachures(line: list[Point]) -> Iterator[str]:
    count = 0
    for start, end in pairwise(line):
        length = dist(start, end)
        for step in range(ticks := round(length / 3.6)):
            x, y = _between(start, end, step / ticks)
            drop = (8, 4.5, 6.5, 4)[(count := count + 1) % 4] / length
            yield straight(
                [(x, y), (x - (end[1] - start[1]) * drop, y + (end[0] - start[0]) * drop)]
            )


def region_borders(canvas: Canvas) -> Iterator[Shape]:
    loops = [
        rounded([canvas.nudged(corner, 2) for corner in loop], closed=True)
        for region in canvas.hexmap.regions
        if region.border
        for loop in canvas.grid.outlines(region.hexes)
    ]
    if loops:
        yield from drawn_as("border", [[*loop, loop[0]] for loop in loops], canvas.palette)
