"""How wide each table should be set, judged from its words before anything is laid out.

A wrong guess costs looks only: what turns out too wide is scaled to fit afterwards.
"""

from collections.abc import Iterator
from math import ceil
from xml.etree.ElementTree import Element

from hexfolio.press.galley import Frame

_LETTER = 4.75  # The mean width of a character in a table,
_ROW = 14.0  # and the height of a row of one line.
_PADDING = 2  # Between cells, in characters.
_LONGEST_WORD = 24
_SHORT_LEAD_IN = 330
_BOXES = {"blockquote", "aside", "details", "ul", "ol", "dl"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}


def choose_widths(page: Element, frame: Frame) -> None:
    """Marks elements `.wide`, or with the `data-columns` that they are to run in."""
    parents = {child: parent for parent in page.iter() for child in parent}
    for number, table in enumerate(page.iter("table")):
        _let_long_words_break(table)
        columns = _columns_for(table, frame, "kept-whole" in _classes(page))
        if any("wide" in _classes(around) for around in _ancestors(table, parents)):
            continue
        if columns == 1 and frame.columns > 1:
            _widen(table)
        elif columns and columns > 1 and not _box_around(table, parents):
            table.attrib |= {"data-columns": str(columns), "data-band": f"table-{number}"}
    for element in [e for e in page.iter() if "wide" in _classes(e) or e.get("data-band")]:
        # What stands in a box cannot be wider than the box.
        for box in _box_around(element, parents):
            element.set("class", " ".join(name for name in _classes(element) if name != "wide"))
            _widen(element := box)
        _widen_lead_in(element, parents)


def _columns_for(table: Element, frame: Frame, kept_whole: bool) -> int | None:
    """1 for the full width, more for a band of its own, None to flow with the text."""
    rows = [["".join(cell.itertext()).strip() for cell in row] for row in table.iter("tr")]
    cells = [
        [row[n] for row in rows if n < len(row)] for n in range(max(map(len, rows), default=0))
    ]
    words = [max((len(w) for text in column for w in text.split()), default=1) for column in cells]
    lengths = [sorted(map(len, column)) for column in cells]
    usual = [
        max(word, sizes[len(sizes) * 7 // 8]) for word, sizes in zip(words, lengths, strict=True)
    ]
    unbroken = sum(size + _PADDING for size in usual) * _LETTER
    least = zip(words, usual, strict=True)
    readable = sum(max(min(word, _LONGEST_WORD), min(size, 22)) + _PADDING for word, size in least)
    column = frame.measure(frame.columns)
    if readable * _LETTER > column or unbroken > column * (3 if len(cells) > 2 else 3.5):
        return 1
    most = max((n for n in range(1, 7) if frame.measure(n) >= max(unbroken, 100)), default=1)
    if most > frame.columns and len(rows) > 12 * frame.columns:
        return min(most, len(rows) // 6)
    tall = len(rows) * _ROW * ceil(unbroken / column) > frame.height * 0.6
    return max(most, frame.columns) if kept_whole and tall else None


def _let_long_words_break(table: Element) -> None:
    for cell in (cell for row in table.iter("tr") for cell in row):
        if any(len(word) > _LONGEST_WORD for text in cell.itertext() for word in text.split()):
            cell.set("class", f"{cell.get('class', '')} long-words")


def _widen_lead_in(element: Element, parents: dict[Element, Element]) -> None:
    """A heading and a sentence or two above something wide would look lost in two columns."""
    lead_in: list[Element] = []
    for before in _before(element, parents):
        if "wide" in _classes(before) or before.find(".//*[@data-band]") is not None:
            break
        words = before.tag in (*_HEADINGS, "p") or "table-note" in _classes(before)
        if not words or before.find(".//img") is not None:
            break
        lead_in.append(before)
    else:
        before = element
    length, settled = 0, 0
    for count, part in enumerate(lead_in, 1):
        length += len("".join(part.itertext()))
        if length > _SHORT_LEAD_IN:
            break
        after_wide = count == len(lead_in) and "wide" in _classes(before)
        heads = part.tag in _HEADINGS or {"table-title", "origin"} & set(_classes(part))
        settled = count if heads or after_wide else settled
    for part in lead_in[:settled]:
        _widen(part)


def _before(element: Element, parents: dict[Element, Element]) -> Iterator[Element]:
    """The blocks above it, nearest first, also those above the boxes that it begins."""
    for inner in (element, *_ancestors(element, parents)):
        if inner.tag == "body":
            return
        siblings = list(parents[inner])
        yield from reversed(siblings[: siblings.index(inner)])


def _box_around(element: Element, parents: dict[Element, Element]) -> list[Element]:
    return [
        around
        for around in _ancestors(element, parents)
        if around.tag in _BOXES
        or around.tag == "table"
        or {"callout", "secret"} & set(_classes(around))
    ]


def _ancestors(element: Element, parents: dict[Element, Element]) -> Iterator[Element]:
    while element in parents:
        yield (element := parents[element])


def _classes(element: Element) -> list[str]:
    return element.get("class", "").split()


def _widen(element: Element) -> None:
    element.set("class", f"{element.get('class', '')} wide")
