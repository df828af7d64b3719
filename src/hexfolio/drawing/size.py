"""The size of a finished picture, without the cost of importing what draws one."""

import re


def size_of(svg: str) -> tuple[float, float]:
    """The width and the height of a picture from `svg.document`, in its own units."""
    box = re.search(r'viewBox="\S+ \S+ (\S+) (\S+)"', svg)
    assert box
    return float(box[1]), float(box[2])
