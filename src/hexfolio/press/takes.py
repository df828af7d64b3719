"""A long chapter is set in takes. That bounds a worker's memory, and what a typo costs."""

import re

# In characters of HTML.
_SHORT = 3_000  # Past this, a take ends before a heading that no box encloses.
_LONG = 30_000  # Past this, before any block or table row, even inside a box.

_BLOCK = re.compile(
    r"<(/?)(div|section|figure|table|thead|tbody|tr|ul|ol|li|dl|blockquote|pre|p|h[1-6])\b[^>]*>"
)
_REOPENS = re.compile(r"<(div|section|blockquote|ul|table|tbody)\b")


def takes_of(html: str) -> list[str]:
    """Each opens again the boxes that the one before it left open; the parser closes those."""
    takes, opening, start = [], "", 0
    around: list[str] = []
    head, head_start, under_a_heading = "", 0, False
    for tag in _BLOCK.finditer(html):
        closing, name = tag[1], tag[2]
        size, left = tag.start() - start, len(html) - tag.start()
        if not closing and not under_a_heading and left > _SHORT / 2:
            at_a_heading = size > _SHORT and name in ("h2", "h3") and not around
            may_cut = name not in ("thead", "tbody") and all(map(_REOPENS.match, around))
            if at_a_heading or (size > _LONG and may_cut):
                takes.append(opening + html[start : tag.start()])
                opening = "".join(head * box.startswith("<tbody") + box for box in around)
                start = tag.start()
        if name == "table":
            head = ""
        elif name == "thead" and closing:
            head = html[head_start : tag.end()]
        elif name == "thead":
            head_start = tag.start()
        if closing:
            del around[-1:]
        else:
            around.append(re.sub(r' id="[^"]*"', "", tag[0])[:-1] + " data-continued>")
        under_a_heading = name[0] == "h"
    return [*takes, opening + html[start:]]
