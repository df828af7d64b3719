"""Clean HTML in, HTML with holes out, and the page's plain words on the way.

This reads only what markdown-it or nh3 wrote, so every tag is well formed and balanced. Links,
pictures and dice are therefore found alike in Markdown and in raw HTML.
"""

import re
from html import unescape
from urllib.parse import unquote

from msgspec.structs import replace

from hexfolio.markup.dice import with_dice
from hexfolio.markup.lines import Lines
from hexfolio.markup.model import CLOSE, ID, OPEN, Embed, Grid, Hole, Link, Tag, is_remote
from hexfolio.problems import Place

_TAG = re.compile(r'<(/?)([a-z][a-z0-9]*)((?: [^\s=>]+="[^"]*")*)>')
_ATTRIBUTE = re.compile(r'([^\s=]+)="([^"]*)"')
_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//")
_WEB = re.compile(r"(?:https?|mailto|tel):|//", re.I)
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s")
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_INLINE_ONLY = _HEADINGS | {"td", "th", "summary", "a"}
_NO_DICE = _HEADINGS | {"a", "code", "summary"}
_ENDS_A_LINE = _HEADINGS | {"p", "li", "ul", "ol", "div", "tr", "pre", "summary", "dt", "dd"}
_VOID = frozenset({"br", "hr", "img", "wbr", "col"})
_WATCHED = frozenset({"a", "img", "wbr", "table", "td", "th", "h1"})
_OPENINGS = (["p"], ["blockquote", "p"], ["ul", "li"], ["ul", "li", "p"])
_CONTEXT = 110
_LEAD = 220


class Punch:
    def __init__(self, left: list[Hole], file: str, lines: Lines, inline: bool) -> None:
        """`left` are the holes that plugins left, by their `data-hole` numbers."""
        self.left = dict(enumerate(left))
        self.file, self.lines, self.inline = file, lines, inline
        self.holes: list[Hole] = []
        self.ids: list[str] = []
        self.text: list[str] = []
        self.lead = ""
        self._out: list[str] = []
        self._open: list[tuple[str, int, Hole | None, bool]] = []
        self._tags: list[str] = []
        self._no_dice = self._secret = 0
        self._line = ""
        self._links: list[tuple[int, int]] = []
        self._cells: list[str] = []
        self._searched = 0

    def run(self, html: str) -> str:
        pieces = _TAG.split(html)
        self._words(pieces[0])
        for at in range(1, len(pieces), 4):
            closing, tag, attributes, words = pieces[at : at + 4]
            if tag in _ENDS_A_LINE and self._line:
                self._end_line()
            if not closing:
                self._start(tag, attributes)
            elif self._open:
                self._end()
            if words:
                self._words(words)
        self._end_line()
        return "".join(self._out)

    def _words(self, html: str) -> None:
        if html == "\n":
            self._out.append(html)
            return
        self._line += unescape(html) if "&" in html else html
        self._out.append(html if self._no_dice else with_dice(html))

    def _start(self, tag: str, attributes: str) -> None:
        hole, html = None, f"<{tag}{attributes}>"
        if attributes or tag in _WATCHED:
            hole, html = self._element(tag, dict(_ATTRIBUTE.findall(attributes)))
        if tag in _VOID:
            self._line += " " if tag == "br" else ""
            self._out.append(self._punched(hole) if hole else html)
            return
        secret = 'class="secret' in attributes
        self._secret += secret
        self._no_dice += tag in _NO_DICE
        self._out.append(html)
        self._open.append((tag, len(self._out), hole, secret))
        self._tags.append(tag)

    def _end(self) -> None:
        tag, start, hole, secret = self._open.pop()
        self._tags.pop()
        self._secret -= secret
        self._no_dice -= tag in _NO_DICE
        if tag in ("td", "th"):
            self._cells.append("".join(self._out[start:]))
            self._line += " "
        if isinstance(hole, Link):
            self._links.append((len(self.holes), len(self._line)))
            self._out[start - 1 :] = [self._punched(replace(hole, html="".join(self._out[start:])))]
        elif isinstance(hole, Grid):
            typed = [cell.text for row in (hole.head, *hole.rows) for cell in row]
            pairs = zip(typed, self._cells, strict=False) if len(typed) == len(self._cells) else ()
            cells = {text: html for text, html in pairs if html != text}
            html = "".join(self._out[start - 1 :]) + "</table>"
            self._out[start - 1 :] = [self._punched(replace(hole, html=html, cells=cells))]
        else:
            self._out.append("</h2>" if tag == "h1" else f"</{tag}>")

    def _element(self, tag: str, attributes: dict[str, str]) -> tuple[Hole | None, str]:
        number = attributes.pop("data-hole", "")
        hole = self.left.pop(int(number), None) if re.fullmatch("[0-9]{1,9}", number) else None
        if tag == "table":
            self._cells = []
            if not hole and "table" not in self._tags:
                hole = Grid(self._place("<table"), "", (), ())
        if hole and tag == (
            "a" if isinstance(hole, Link) else "table" if isinstance(hole, Grid) else "wbr"
        ):
            return hole, f"<{tag}>"
        if tag == "img":
            return self._picture(attributes), ""
        if name := attributes.pop("id", "") or attributes.pop("name", ""):
            self.ids.append(unescape(name))
            attributes["id"] = ID + name
        if "href" in attributes:
            address = unescape(attributes["href"])
            if address.startswith("#fn") and ("id" in attributes or "class" in attributes):
                attributes["href"] = f"#{ID}{attributes['href'][1:]}"
            elif not _SCHEME.match(address):
                target, anchor = _split(address)
                return Link(target, anchor, self._place(address), by_address=True), ""
            elif not _WEB.match(address):
                del attributes["href"]
        written = "".join(f' {key}="{value}"' for key, value in attributes.items())
        return None, f"<{'h2' if tag == 'h1' else tag}{written}>"

    def _picture(self, attributes: dict[str, str]) -> Embed | None:
        address = unescape(attributes.get("src", ""))
        if not address:
            return None
        options = [part.strip() for part in unescape(attributes.get("alt", "")).split("|")]
        options += [attributes.get("width", "").removesuffix("px"), attributes.get("align", "")]
        target, anchor = (address, "") if is_remote(address) else _split(address)
        kept = tuple(option for option in options if option and not option.endswith("%"))
        return Embed(target, anchor, self._place(address), kept, by_address=True)

    def _place(self, address: str) -> Place:
        """markdown-it keeps no line for a link, so its address is looked for in the source."""
        for spelling in (address, unquote(address)):
            if (found := self.lines.text.find(spelling, self._searched)) >= 0:
                self._searched = found + 1
                break
        return Place(self.file, self.lines.number_at(self._searched - (self._searched > 0)))

    def _punched(self, hole: Hole) -> str:
        if isinstance(hole, Embed):
            inline = self.inline or not _INLINE_ONLY.isdisjoint(self._tags)
            in_paragraph, in_secret = self._tags[-1:] == ["p"], bool(self._secret)
            hole = replace(hole, inline=inline, in_paragraph=in_paragraph, in_secret=in_secret)
        elif isinstance(hole, Tag):
            self._line += f"#{hole.name}"
        self.holes.append(hole)
        return f"{OPEN}{len(self.holes) - 1}{CLOSE}"

    def _end_line(self) -> None:
        for index, at in self._links:
            self.holes[index] = replace(self.holes[index], sentence=_sentence(self._line, at))
        if line := " ".join(self._line.split()):
            self.text.append(line)
            opens = self._tags in _OPENINGS and not self._secret
            if not self.lead and opens and not line.startswith("#"):
                self.lead = shortened(line, _LEAD)
        self._line, self._links = "", []


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length].rsplit(" ", 1)[0].rstrip(",;:") + "…"


def _sentence(line: str, at: int) -> str:
    before = _SENTENCE_END.split(line[max(0, at - _CONTEXT - 1) : at])[-1]
    after = _SENTENCE_END.split(line[at : at + _CONTEXT + 1], maxsplit=1)[0]
    if len(before) > _CONTEXT:
        before = "…" + before.partition(" ")[2]
    return " ".join((before + shortened(after, _CONTEXT)).split())


def _split(address: str) -> tuple[str, str]:
    path, _, anchor = address.partition("#")
    return unquote(path.partition("?")[0]), unquote(anchor)
