"""Secret spans of a page: cut out for players, and marked for the referee.

They are found in the text, not in the parsed tree. To a parser a marker after `<div>` is part of
an HTML block, a list under a callout is outside it, and a footnote outlives its block.
"""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from hexfolio.markup.lines import Lines, continued, margin

MARKER = re.compile(r"\[!\s*(?:secrets?|gm|dm|referee)(?![^\W\d_])[^\]\n]{0,200}\]", re.I)
_CLASS = re.compile(
    r"""<([a-z][a-z0-9]*)\s[^<>]{0,500}?\bclass\s*=\s*(?:["'](?:[^"'<>]{0,200}\s)?)?"""
    r"""(?:secret|secret-mark|gm|dm|gm-only|dm-only|referee)["'\s>]""",
    re.I,
)
FLAG = re.compile(r"\{\s*:?\s*\.?secret\s*\}", re.I)
_WORDS = ("secret", "private", "drafts", "referee")
_INITIALS = re.compile(r"m(?:(?<=[gd]m)|(?<=[gd]\.m))(?![a-z]{2})")
_ATX = re.compile(r"(#{1,6})(?:[ \t\xa0]+(.*)|$)")
_RAW_HEADING = re.compile(r"<h([1-6])(?:\s[^<>]*)?>(.{0,500}?)</h", re.I | re.S)
_PASSES = 5


class Secret(Struct, frozen=True):
    kind: Literal["callout", "section", "element"]
    start: int
    end: int


class _Heading(Struct, frozen=True):
    start: int
    rank: int
    text: str
    depth: int = 0
    raw: bool = False


def is_secret_name(name: str) -> bool:
    """Of a folder or a heading: `Secrets`, `_drafts`, `2 - GM Notes`, `DM's notes`."""
    plain = re.sub(r"(?<![a-z])([gd])\.m(?![a-z])", r"\1m", name.casefold())
    words = re.findall(r"[^\W\d_]+", plain)
    if len(words) == 1 and words[0] in ("secret", "secrets", "private", "drafts"):
        return True
    return bool(words) and words[0] in ("gm", "dm", "referee", "gms", "dms", "referees")


def cut_secrets(lines: Lines) -> tuple[Lines, list[tuple[int, str]]]:
    """The players' text, and the line and kind of each thing cut from it."""
    withheld = []
    # What is code can change once a secret is gone, so look again until nothing is found.
    for _ in range(_PASSES):
        if not (found := find_secrets(lines)):
            break
        withheld += [(lines.number_at(s.start), f"a secret {s.kind}") for s in found]
        lines = lines.without((secret.start, secret.end) for secret in found)
    else:
        lines = lines.without((secret.start, len(lines.text)) for secret in find_secrets(lines))
    return lines, withheld


def find_secrets(lines: Lines) -> list[Secret]:
    """In order, and with none inside another."""
    text = lines.text.lower()
    if not (any(word in text for word in _WORDS) or _INITIALS.search(text)):
        return []
    callouts = list(_callouts(lines))
    found: list[Secret] = []
    for secret in sorted(
        [*callouts, *_sections(lines, callouts), *_elements(lines)], key=lambda s: (s.start, -s.end)
    ):
        if not found or secret.start >= found[-1].end:
            found.append(secret)
        elif secret.end > found[-1].end:
            found[-1] = Secret("section", found[-1].start, secret.end)
    return found


def _blank_after(lines: Lines, row: int) -> int:
    while row < len(lines.rows) and (lines.rows[row].strip(" \t") or lines.is_fenced(row)):
        row += 1
    return lines.starts[row] - 1


def _callouts(lines: Lines) -> Iterator[Secret]:
    end = 0
    for marker in MARKER.finditer(lines.text):
        row = lines.row_at(marker.start())
        if marker.start() < end or lines.is_code(marker.start()):
            continue
        before = lines.text[lines.starts[row] : marker.start()]
        if before == margin(before):
            kept = ""
        else:
            kept = before.rstrip("> \t")
            if kept.rfind("<") > kept.rfind(">") and ">" in before[len(kept) :]:
                kept = before[: before.index(">", len(kept)) + 1]
        end = _blank_after(lines, row)
        yield Secret("callout", lines.starts[row] + len(kept), end)


def _headings(lines: Lines) -> Iterator[_Heading]:
    for row, line in enumerate(lines.rows):
        if "#" in line and not lines.is_fenced(row):
            lead = margin(line)
            if atx := _ATX.match(line, len(lead)):
                # One that is indented or in a list cannot end a section that began outside.
                depth = lead.count(">") + (len(lead.replace("> ", "").expandtabs(4)) > 1)
                yield _Heading(lines.starts[row], len(atx[1]), atx[2] or "", depth)
    for token, inline in zip(lines.blocks, lines.blocks[1:], strict=False):
        if token.type == "heading_open" and token.markup in ("=", "-") and token.map:
            text = inline.content.rpartition("\n")[2]
            # A sentence with a rule typed too close under it does not end a secret.
            slip = token.markup == "-" and ("\n" in inline.content or text[-1:] in (".", "!", "?"))
            if not slip or _is_secret_heading(text):
                start = lines.starts[token.map[1] - 2]
                yield _Heading(start, int(token.tag[1]), text, token.level)
    for match in _RAW_HEADING.finditer(lines.text):
        if not lines.is_code(match.start()):
            yield _Heading(match.start(), int(match[1]), match[2], raw=True)


def _is_secret_heading(text: str) -> bool:
    words = re.sub(r"<[^<>]*>|\{[#:.][^{}]*\}|\]\([^()]*\)|\s\^[\w-]+$|&\w+;", " ", text)
    return bool(FLAG.search(text)) or is_secret_name(words)


def _sections(lines: Lines, callouts: list[Secret]) -> Iterator[Secret]:
    headings = sorted(_headings(lines), key=lambda heading: heading.start)
    in_callout = {
        row for c in callouts for row in range(lines.row_at(c.start), lines.row_at(c.end) + 1)
    }
    end = 0
    for index, heading in enumerate(headings):
        if heading.start < end or not _is_secret_heading(heading.text):
            continue
        row = lines.row_at(heading.start)
        quoted = ">" in margin(lines.rows[row])
        end = _blank_after(lines, row) if quoted else len(lines.text)
        for later in (headings[after] for after in range(index + 1, len(headings))):
            if later.start >= end:
                break
            if (
                later.rank <= heading.rank
                and later.depth <= heading.depth
                and (heading.raw or not later.raw)
                and lines.row_at(later.start) not in in_callout
            ):
                end = later.start - (lines.text[later.start - 1] == "\n")
                break
        yield Secret("section", heading.start, end)


def _elements(lines: Lines) -> Iterator[Secret]:
    """Raw HTML of class `secret`, as Foundry writes it. It would look withheld, so it is."""
    end = 0
    for opener in _CLASS.finditer(lines.text):
        if opener.start() < end or lines.is_code(opener.start()):
            continue
        depth, end = 0, len(lines.text)
        tags = re.compile(rf"<(/?){opener[1]}(?:\s[^<>]*)?/?>", re.I)
        for tag in tags.finditer(lines.text, opener.start()):
            depth += -1 if tag[1] or opener[1].lower() in ("img", "br", "hr") else 1
            if depth <= 0:
                end = tag.end()
                break
        yield Secret("element", opener.start(), end)


def mark_secrets(lines: Lines, found: list[Secret]) -> Lines:
    """The referee's text, in which each mark covers just what players lose."""
    edits = []
    for secret in found:
        row = lines.row_at(secret.start)
        text = lines.text[secret.start : secret.end]
        apart = "\n\n" if secret.start > lines.starts[row] else ""
        if secret.kind == "callout":
            above = lines.rows[row - 1] if row and not apart else ""
            apart = apart or ("\n" if lines.is_raw(row) else "")
            edits += [(secret.start, secret.start, apart), *_quoted(secret.start, text, above)]
        elif secret.kind == "section":
            lead = continued(margin(text.partition("\n")[0])) if not apart else ""
            opening = f'{apart}{lead}\n{lead}<div class="secret">\n{lead}\n'
            closing = f"\n{lead}\n{lead}</div>\n{lead}"
            edits += [(secret.start, secret.start, opening), (secret.end, secret.end, closing)]
    return lines.replaced(edits) if edits else lines


def _quoted(start: int, text: str, above: str) -> Iterator[tuple[int, int, str]]:
    """Edits that make all of a callout's span one quote of its own."""
    first, *rest = text.split("\n")
    lead = margin(first)
    depth = lead.count(">")
    running = margin(above).count(">") >= depth and lead == continued(lead)
    own = f"{lead}> " if running or not depth else lead
    yield start, start + len(lead), own
    start += len(first) + 1
    indent = len(continued(lead).partition(">")[0]) if depth else len(lead)
    old = re.compile(rf"(?:[ \t]*> ?){{1,{depth or 1}}}|[ \t]{{0,{indent}}}")
    for line in rest:
        found = old.match(line)
        yield start, start + (found.end() if found else 0), continued(own).rstrip() + " "
        start += len(line) + 1
