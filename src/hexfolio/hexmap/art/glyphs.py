"""The marks that terrain is drawn with. Each stands on (0, 0), lit from the left, and comes out a
little different for every `Chance`."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import cos, dist, pi, sin

from msgspec import Struct

from hexfolio.chance import Chance
from hexfolio.drawing.lines import Point, curved, number, ribbon, straight
from hexfolio.hexmap.art.palette import Strokes

FIELD_TURN = -0.24


def brush(points: Sequence[Point], width: float) -> str:
    """A stroke that starts and ends fine."""
    last = len(points) - 1
    return ribbon(points, [0.25 + width * sin(pi * step / last) for step in range(last + 1)])


def scalloped(points: Sequence[Point]) -> str:
    """Clockwise through the points in leafy bulges."""
    data = straight(points[:1])
    for start, (x, y) in pairwise(points):
        radius = number(dist(start, (x, y)) * 0.6)
        data += f"A{radius} {radius} 0 0 1 {number(x)} {number(y)}"
    return data


def _ticks(*lines: Sequence[Point]) -> str:
    return "".join(map(straight, lines))


def _dots(chance: Chance, count: int, across: float, down: float) -> str:
    spots = [(chance.between(-across, across), chance.between(-down, down)) for _ in range(count)]
    return _ticks(*([(x, y), (x + 0.3, y)] for x, y in spots))


def tree(chance: Chance) -> Strokes:
    size, lobes, turn = chance.between(5.6, 7.2), 7 + chance.below(2), chance.between(-0.2, 0.2)
    angles = [turn + 2 * pi * (lobe + chance.between(-0.2, 0.2)) / lobes for lobe in range(lobes)]
    crown = [(size * sin(a), -size - 3 - size * 0.92 * cos(a)) for a in angles]
    under = (
        scalloped(crown[1:6]) + f"Q{number(size * 0.6)} {number(-size)} " + straight(crown[1:2])[1:]
    )
    leaves = f"M{number(size * 0.1)} {number(-size - 0.6)}q1.6 .8 2.6-.9m-6.4-2q.3-1.7 2-1.7"
    return [
        ("solid", "M-1.5 .6q.9-2 .7-5h1.7q-.2 3 .9 5z"),
        ("leaf", scalloped([*crown, crown[0]])),
        ("shade", under),
        ("thin", leaves + "M2.5 .6h3.5"),
    ]


def pine(chance: Chance) -> Strokes:
    tall, wide, lean = chance.between(16, 21), chance.between(5, 6.2), chance.between(-0.7, 0.7)
    tiers = ((0.5, 0.66), (0.22, 0.68), (0.78, 0.38), (0.38, 0.41), (1, 0.12))
    right, left = (
        [(side * wide * x + lean * y, -tall * y + chance.between(-0.5, 0.5)) for x, y in tiers]
        for side in (1, -1)
    )
    top = (lean, -tall)
    return [
        ("line", "M0 .6v-4"),
        ("needle", straight([top, *right, (0, -3), *left[::-1]], closed=True)),
        ("shade", straight([top, *right, (0.4, -3)], closed=True)),
    ]


def palm(chance: Chance) -> Strokes:
    x, y = chance.between(-3, 3), -chance.between(12, 15)
    fronds = ""
    for reach, droop in ((-9, 4), (9, 4), (-8, -2.5), (8, -2.5), (chance.between(-3, 3), -6.5)):
        u, v = reach + chance.between(-1, 1), droop + chance.between(-1, 1)
        out, back = (u * 0.6 + (3 if abs(u) < 5 else 0), v / 2 - 5.5), (-u * 0.6, -v / 2 - 0.5)
        fronds += f"M{number(x)} {number(y)}q" + " ".join(map(number, (*out, u, v, *back, -u, -v)))
    trunk = ribbon([(0, 0.5), (-x * 0.2, y / 2), (x, y)], [2.2, 1.5, 1])
    return [("solid", trunk), ("frond", fronds)]


def snag(chance: Chance) -> Strokes:
    tall, side = chance.between(14, 18), chance.pick((-1, 1))
    spine = [(0, 0.5), (side * 0.9, -tall * 0.4), (-side, -tall * 0.7), (side * 0.6, -tall)]
    twigs = ""
    for height in (0.34, 0.5, 0.66):
        reach, y, side = chance.between(6, 8) * (1.15 - height) * side, -tall * height, -side
        twigs += _ticks(
            [(0, y), (reach * 0.7, y - 2), (reach, y - 6)],
            [(reach * 0.7, y - 2), (reach * 1.3, y - 2.5)],
        )
    return [("solid", ribbon(spine, [2.8, 1.8, 1.2, 0.4])), ("line", twigs), ("thin", "M-4 .7h9")]


def bush(chance: Chance) -> Strokes:
    size = chance.between(3.6, 5)
    top = [(-size * cos(a), -size * 0.85 * sin(a)) for a in (0, 0.8, 1.6, 2.4, pi)]
    return [("leaf", scalloped(top)), ("thin", f"M{number(-size - 2)} .3h{number(2 * size + 5)}")]


def hill(chance: Chance) -> Strokes:
    wide, tall, lean = chance.between(14, 19), chance.between(10, 14), chance.between(-3, 2)
    shape = ((-1, 0), (-0.72, 0.26), (-0.4, 0.88), (0, 1.06), (0.4, 0.84), (0.7, 0.3), (1, 0.02))
    crest = [(x * wide + lean * y, -y * tall) for x, y in shape]
    flank = [
        (x * wide + lean * y, -y * tall)
        for x, y in ((0.2, 0.8), (0.38, 0.66), (0.53, 0.44), (0.68, 0.22))
    ]
    hatch = "".join(
        f"M{number(x)} {number(y)}q0 {number(-y * 0.3)}-1.8 {number(-y * 0.55)}" for x, y in flank
    )
    shadow = [(lean, -tall), *crest[4:], crest[-1], (wide * 0.1, 0.5), (wide * 0.22, -tall * 0.5)]
    return [
        ("turf-fill", curved(crest)),
        ("shade", curved(shadow, closed=True)),
        ("solid", brush(crest, 1.35)),
        ("thin", hatch),
    ]


def mountain(chance: Chance, height: float = 1, snowy: bool = False) -> Strokes:
    wide, tall = chance.between(19, 24), chance.between(25, 33) * height
    lean = chance.between(-3, 3)

    def rough(*shape: Point) -> list[Point]:
        return [(x * wide + lean * y + chance.between(-1, 1), -y * tall) for x, y in shape]

    top, spur = (lean, -tall), chance.between(0.38, 0.6)
    left = rough(
        (-1, 0),
        (-0.74, spur * 0.5),
        (0.08 - spur * 0.3 - 0.42, spur + 0.06),
        (-0.37, spur),
        (-0.17, 0.82),
    )
    right = rough((0.2, 0.8), (0.32, 0.58), (0.5, 0.5), (0.72, 0.2), (1, 0))
    ridge = rough((-0.04, 0.76), (0.1, 0.58), (-0.04, 0.38), (0.16, 0.18), (0.1, -0.03))
    crest = [*left, top, *right]
    hatch = [
        [
            (x + (u - x) * part - 1, y + (v - y) * part + 1.5),
            (x + (u - x) * part - 3.2, min(y + (v - y) * part + 8, 0)),
        ]
        for (x, y), (u, v) in pairwise(right)
        for part in (0.1, 0.6)
    ]
    cap = [
        top,
        right[0],
        right[1],
        *rough((0.12, 0.66), (-0.02, 0.55), (-0.12, 0.68)),
        left[3],
        left[4],
    ]
    return [
        ("rock-fill", straight([*crest, ridge[-1]])),
        ("wall-fill", straight(cap) if snowy else ""),
        ("shade", straight([top, *right, *ridge[::-1]])),
        ("solid", brush([point for point in crest for _ in range(1 + (point == top))], 1.5)),
        (
            "thin",
            _ticks(
                [top, *ridge], *hatch[:-1], cap[2:7] if snowy else rough((-0.42, 0.3), (-0.5, 0.14))
            ),
        ),
    ]


def peak(chance: Chance) -> Strokes:
    return mountain(chance, 1.25, snowy=True)


def mesa(chance: Chance) -> Strokes:
    wide, tall = chance.between(5, 10), chance.between(10, 15)
    side = [(wide, -tall), (wide + 1.2, -tall * 0.45), (wide + 8, 0)]
    crest = [*((-x, y + chance.between(-0.8, 0.8)) for x, y in side[::-1]), *side]
    cracks = [
        [(wide * x, 1.5 - tall), (wide * x * 1.15, -tall * chance.between(0.3, 0.55))]
        for x in (-0.5, 0.1, 0.45, 0.75)
    ]
    return [
        ("clay", straight(crest)),
        ("shade", straight([(wide * 0.3, -tall), *side, (wide * 0.6, 0)])),
        ("thin", _ticks(*cracks)),
    ]


def dune(chance: Chance) -> Strokes:
    wide, tall = chance.between(12, 17), chance.between(5, 7)
    crest = [
        (-wide, 0),
        (-wide / 2, -tall * 0.3),
        (2, -tall),
        (2, -tall),
        (wide / 2, -2),
        (wide, -1),
    ]
    lee = [(2, -tall), (4, -tall / 2), (-2, 0), (1, 2)]
    return [
        ("shade", curved([*lee, (wide, -1), (wide, -1), (wide / 2, -2), (2, -tall)])),
        ("solid", brush(crest, 0.9)),
        ("thin", curved(lee)),
    ]


def tuft(chance: Chance) -> Strokes:
    blades = ""
    for blade in range(-1, 2 + chance.below(2)):
        tall = chance.between(4, 6) - abs(blade)
        blades += (
            f"M{number(blade * 1.5)} 0q0 {number(-tall / 2)} {number(blade * 1.4)} {number(-tall)}"
        )
    return [("thin", blades + f"M{number(chance.pick((-7, 6)))} .4h1.4")]


def reeds(chance: Chance) -> Strokes:
    stalks, heads = "", ""
    for stalk in range(-2, 3):
        x, tall = stalk * 1.4, chance.between(7, 10) - 1.8 * abs(stalk)
        stalks += curved([(x, 0), (x * 1.1, -tall / 2), (x * 1.9, -tall)])
        if stalk in (0, chance.pick((-1, 1))):
            heads += brush([(x * 1.8, 1 - tall), (x * 1.95, -1 - tall), (x * 2.1, -3 - tall)], 2)
    water = f"M-8 .3h16m{number(chance.between(-14, -10))} 2.4h9m-6 2.2h3.5"
    return [("thin", stalks + water), ("solid", heads)]


def pool(chance: Chance) -> Strokes:
    rim = [
        (cos(a) * chance.between(8, 13), sin(a) * chance.between(2.5, 5.5) - 2)
        for a in (pi * n / 4 for n in range(8))
    ]
    return [
        ("pool", curved(rim, closed=True)),
        ("thin", "M-4-2.4h5m-2 1.6h4M-9-3l-1.5-4m2.6 3.4v-5.5m1.3 5l1.2-3.6"),
    ]


def willow(chance: Chance) -> Strokes:
    size = chance.between(6.5, 8)
    top = [(-size * cos(a), -9 - size * 0.7 * sin(a)) for a in (0, 0.75, 1.55, 2.35, pi)]
    moss = [
        [(size * x, -9), (size * x, -9 + chance.between(2.5, 5.5))]
        for x in (-0.95, -0.68, -0.4, 0.4, 0.68, 0.95)
    ]
    return [
        ("solid", "M-3.4 .5q2.6-2 2.5-10h1.8q-.1 8 2.5 10l-3.4-1.2z"),
        ("needle", scalloped(top) + "z"),
        ("thin", _ticks(*moss) + "M-7 .8h14m-10 2.2h7"),
    ]


def field(chance: Chance) -> Strokes:
    wide, deep = chance.between(9.2, 10), chance.between(6.2, 6.8)
    turn = FIELD_TURN + chance.between(-0.05, 0.05)

    def laid(x: float, y: float) -> Point:
        u, v = x * wide + chance.between(-0.4, 0.4), y * deep + chance.between(-0.3, 0.3)
        return u * cos(turn) - v * sin(turn), u * sin(turn) + v * cos(turn) - 6

    if chance.below(2):
        furrows = [[laid(-0.9, y), laid(0.9, y)] for y in (-0.78, -0.26, 0.26, 0.78)]
    else:
        furrows = [[laid(x, -0.85), laid(x, 0.85)] for x in (-0.85, -0.51, -0.17, 0.17, 0.51, 0.85)]
    plot = straight([laid(-1, -1), laid(1, -1), laid(1, 1), laid(-1, 1)])
    return [
        (chance.pick(("crop-fill", "pasture-fill", "crop-fill", "fallow-fill")), plot),
        ("thin", _ticks(*furrows)),
    ]


def boulder(chance: Chance) -> Strokes:
    size = chance.between(3.2, 5)
    shape = ((-1, 0), (-0.8, -0.7), (-0.1, -1.1), (0.7, -0.8), (1, 0))
    edge = [(x * size + chance.between(-0.5, 0.5), y * size) for x, y in shape]
    return [
        ("rock", straight(edge)),
        ("shade", straight([*edge[2:], (size * 0.2, 0)])),
        ("thin", f"M{number(-size - 2)} .3h{number(2 * size + 4)}m2 0h1.5"),
    ]


def crack(chance: Chance) -> Strokes:
    line = [(x + chance.between(-1.5, 1.5), chance.between(-5, 0)) for x in (-10, -5, 0, 5, 10)]
    forks = [
        [(x, y), (x + 2, y + side * 3), (x + 5, y + side * 4)]
        for (x, y), side in ((line[1], 1), (line[2], -1))
    ]
    return [("thin", _ticks(line, *forks))]


def heather(chance: Chance) -> Strokes:
    return [
        ("thin", "M-9 0q9-5 18 0M-2-2.6l-1-3m3 2.8v-3.6m2 3.8l1-3"),
        ("line", _dots(chance, 3, 7, 1.5)),
    ]


def stipple(chance: Chance) -> Strokes:
    return [("line", _dots(chance, 6, 8, 5))]


def frost(chance: Chance) -> Strokes:
    gap = number(chance.between(-9, -5))
    return [("thin", f"M-7 0h5m2 0h7m{gap} 2.6h5M-1-1.6l-1-2.4m2.6 2.4l.8-2.6")]


def wave(chance: Chance) -> Strokes:
    crests, x = 2 + chance.below(2), -8.0
    line: list[Point] = [(x - 2, -0.5)]
    for _ in range(crests):
        line += [(x + 1, 0), (x + 3.5, -3), (x + 3.5, -3), (x + 5, 0)]
        x += chance.between(6, 7)
    return [("solid", brush([*line, (x + 2, -0.5)], 0.7))]


class Mark(Struct, frozen=True):
    draw: Callable[[Chance], Strokes]
    #: The room that it needs: half its width, and its height.
    reach: float
    height: float


MARKS = {
    mark.draw.__name__: mark
    for mark in (
        *(Mark(tree, 6, 16), Mark(pine, 5, 17), Mark(palm, 7, 18), Mark(snag, 6, 15)),
        *(Mark(bush, 5, 5), Mark(hill, 13, 10), Mark(mountain, 12, 20), Mark(peak, 12, 24)),
        *(Mark(mesa, 12, 12), Mark(dune, 12, 6), Mark(tuft, 4, 5), Mark(reeds, 6, 10)),
        *(Mark(pool, 10, 6), Mark(willow, 7, 14), Mark(field, 8, 11), Mark(boulder, 5, 5)),
        *(Mark(crack, 9, 5), Mark(heather, 8, 5), Mark(stipple, 7, 4), Mark(frost, 7, 4)),
        Mark(wave, 11, 4),
    )
}

#: The marks in one hex of each terrain.
COVER = {
    "plains": ("tuft",) * 3,
    "farmland": ("field",),
    "scrub": ("bush", "bush", "tuft", "bush", "stipple"),
    "moor": ("heather", "heather", "boulder", "heather"),
    "forest": ("tree",) * 13,
    "pines": ("pine",) * 14,
    "jungle": ("palm", "tree", "palm", "bush", "palm") * 2,
    "deadwood": ("snag",) * 7,
    "hills": ("hill",) * 4,
    "wooded-hills": ("hill", "tree", "hill", "tree", "tree", "hill", "tree"),
    "mountains": ("mountain",) * 4,
    "peaks": ("peak",) * 3,
    "badlands": ("mesa", "mesa", "boulder", "mesa"),
    "desert": ("dune", "dune", "stipple", "dune"),
    "beach": ("stipple",) * 7,
    "wasteland": ("crack", "boulder", "crack", "stipple", "crack"),
    "swamp": ("willow", "reeds", "pool", "reeds", "willow", "reeds"),
    "marsh": ("reeds", "reeds", "tuft", "reeds", "reeds"),
    "tundra": ("frost",) * 4,
    "ice": ("crack", "crack"),
    "lake": (),
    "shallows": ("stipple",) * 2,
    "sea": ("wave",),
    "ocean": ("wave",) * 2,
}
