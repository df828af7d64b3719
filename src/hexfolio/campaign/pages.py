"""Reading one page: a pure function of its file and the edition."""

import re
from collections.abc import Iterator
from textwrap import dedent

from msgspec.structs import replace

from hexfolio.campaign import jekyll
from hexfolio.campaign.frontmatter import UNREADABLE, FrontMatter, plain
from hexfolio.campaign.model import Body, Page, PageTable
from hexfolio.campaign.reading import PageFile, Reading, fingerprint
from hexfolio.campaign.secrecy import STRAY, Secrecy, is_secret_tag, judge
from hexfolio.markup.comments import UNCLOSED
from hexfolio.markup.lines import Lines, margin
from hexfolio.markup.marks import is_secret_name, may_hold_a_secret
from hexfolio.markup.model import Anchor, Embed, Grid, Link, Parsed, Tag, Unrun
from hexfolio.markup.parse import links_in, parse, text_for
from hexfolio.markup.syntax.tags import TAG
from hexfolio.markup.targets import id_for, split_target
from hexfolio.problems import Faults, Place, Problem, warning
from hexfolio.source.document import fold_key
from hexfolio.source.text import decode
from hexfolio.tables.check import needs_context
from hexfolio.tables.markdown import recognise
from hexfolio.tables.model import Table
from hexfolio.tables.split import rejoined

_DEFINITION = re.compile(r" {0,3}\[[^\]]+\]:")
_MARKS_ALONE = re.compile(
    r"%%\s*+((?:tags?::? *)?(?:#[\w/-]++[\s,]*+)++|[\w-]+::? *\w+)\s*%%", re.I
)
_MISPLACED_TAGS = re.compile(
    r"^\W?[-–—]{1,3}\w*\s*\n(?:\w[^\n]*\n){0,20}?tags?:(.*(?:\n *- .*)*)", re.M
)


def read_page(file: PageFile, players: bool) -> tuple[Reading, Body]:
    front, lines, withheld, problems = _opened(file, players)
    title = front.text("title")
    parsed = parse(lines, file.path, file.line_breaks, title)
    body, doubts = _body(parsed, problems), list(_warnings(file, parsed, withheld))
    typed = [*front.tags(), *(hole.name for hole in parsed.holes if isinstance(hole, Tag))]
    tags = tuple({tag.casefold(): tag for tag in reversed(typed)}.values())[::-1]

    post = jekyll.POST_NAME.fullmatch(file.name)
    post = post if "_posts" in file.folder.split("/") else None
    name = post[2].replace("-", " ").capitalize() if post else file.name
    date = front.date(post[1] if post else "")
    infobox, events, kind = front.infobox(), front.events(), front.print()
    links = [
        replace(h, html="") if isinstance(h, Link) else h
        for h in parsed.holes
        if isinstance(h, Link | Embed)
    ]
    for prose in (*(value for _, value in infobox), *(event.text for event in events)):
        links += links_in(prose)
    for key in ("cover", "back_cover") if kind else ():
        if cover := front.link(key):
            links.append(Embed(*split_target(cover.text)[:2], cover.place))
    page = Page(
        title=title or parsed.title or name,
        summary=front.text("blurb"),
        aliases=tuple(alias.strip("[]") for alias in front.items("aliases", "alias")),
        tags=tags,
        date=date,
        lang=front.language(),
        translation_of=front.link("translation_of"),
        print=kind,
        order=front.order(),
        infobox=infobox,
        events=events,
        properties=front.properties(),
        permalinks=_permalinks(front, file, date),
        front={key: plain(value) for key, value in front.values.items() if kind},
        links=tuple(links),
        property_links=tuple(link for _, value in front.properties() for link in links_in(value)),
        anchors=parsed.anchors,
        tables=tuple(
            PageTable(name, table.title, table.die_label, table.place.line, needs_context(table))
            for tables in body.tables.values()
            for name, table in tables
        ),
        size=len(lines.text) + len(infobox) if parsed.html.strip() or infobox else 0,
    )
    secrecy = _secrecy(front, file, lines, tags)
    for key in secrecy.doubtful:
        message = f"{key} is neither true nor false, so the page is kept from players"
        front.warn(fold_key(key), message, f"Write {key}: true or {key}: false.")
    kept = set(lines.rows)
    cut = {fingerprint(row) for row in front.body.split("\n") if row not in kept}
    reading = Reading(
        replace(page, summary=page.summary or parsed.lead),
        secrecy,
        (*front.withheld, *withheld),
        tuple(sorted(cut and cut - set(map(fingerprint, kept)) - {0})),
        tuple((hole.plugin, hole.place.line) for hole in parsed.holes if isinstance(hole, Unrun)),
        (
            *front.problems,
            *problems,
            *parsed.problems,
            *(doubts if players and not secrecy.reason else ()),
        ),
    )
    return reading, body


def read_part(file: PageFile, players: bool, part: Anchor) -> Body:
    """One section or block, with the footnotes and link definitions that it may use."""
    _, lines, _, _ = _opened(file, players)
    rows = [(n, row) for n, row in lines.numbered if part.first <= n <= part.last]
    if rows and (depth := margin(rows[0][1]).count(">")) and "[!" not in rows[0][1]:
        rows = [(n, re.sub(rf"^(?:\s*> ?){{1,{depth}}}", "", row)) for n, row in rows]
    texts = dedent("\n".join(row for _, row in rows)).split("\n")
    rows = [(n, text) for (n, _), text in zip(rows, texts, strict=False)]
    defining = False
    for number, row in lines.numbered:
        if not part.first <= number <= part.last:
            starts = bool(_DEFINITION.match(row))
            if defining := starts or (defining and row.startswith(("  ", "\t"))):
                rows += [(number, "")] * starts + [(number, row)]
    return _body(parse(Lines(rows or [(1, "")]), file.path, file.line_breaks), [])


def revealed_lines(file: PageFile, fingerprints: set[int]) -> list[int]:
    """The lines that players get and that have one of these fingerprints."""
    lines = _opened(file, players=True)[1]
    return [number for number, row in lines.numbered if fingerprint(row) in fingerprints]


def _opened(
    file: PageFile, players: bool
) -> tuple[FrontMatter, Lines, list[tuple[int, str]], list[Problem]]:
    problems = []
    try:
        text = decode(file.data, file.path)
    except Faults as faults:
        text = decode(file.data, file.path, errors="replace")
        problems = [warning(p.place, p.code, p.message, p.hint) for p in faults.problems]
    front = FrontMatter(text, file.path, file.defaults, players)
    return front, *text_for(front.body, front.body_line, players), problems


def _body(parsed: Parsed, problems: list[Problem]) -> Body:
    """Grids that are die tables become tables. Neither kind keeps what only the other needs."""
    parsed = rejoined(parsed)
    holes, tables = list(parsed.holes), dict[int, tuple[tuple[str, Table], ...]]()
    taken = {anchor.id for anchor in parsed.anchors}
    for number, hole in enumerate(holes):
        if isinstance(hole, Grid) and hole.head:
            found, faults = recognise(hole)
            problems += faults
            html, cells = ("", hole.cells) if found else (hole.html, {})
            holes[number] = replace(hole, head=(), rows=(), above="", html=html, cells=cells)
            if found:
                tables[number] = tuple((_table_id(table, taken), table) for table in found)
    return Body(replace(parsed, holes=tuple(holes)), tables)


def _table_id(table: Table, taken: set[str]) -> str:
    name = f"table-{id_for(table.title)}"
    name = f"{name}-{len(taken)}" if name in taken else name
    taken.add(name)
    return name


def _secrecy(front: FrontMatter, file: PageFile, lines: Lines, tags: tuple[str, ...]) -> Secrecy:
    # Obsidian users hide a page's tags and fields in a comment of their own.
    aside = "\n".join(_MARKS_ALONE.findall(front.body))
    misplaced = " ".join(_MISPLACED_TAGS.findall(lines.text[:2000]))
    hidden = filter(is_secret_tag, [*TAG.findall(aside), *re.findall(r"[\w/-]+", misplaced)])
    secrecy = judge(front.pairs, (*tags, *hidden), file.folder, file.name)
    if front.unreadable:
        said = front.source.lower()
        unprintable = secrecy.unprintable or "draft" in said or "private" in said
        # Its key still shows that this vault marks what it publishes.
        marked = False if re.search(r"publish\W*:", said) else None
        return Secrecy(UNREADABLE, unprintable, marked)
    if secrecy.reason:
        return secrecy
    in_text = (
        STRAY.finditer(lines.text)
        if may_hold_a_secret(lines.text) or "ublish" in lines.text
        else ()
    )
    strays = [
        lines.number_at(stray.start()) for stray in in_text if not lines.is_code(stray.start())
    ]
    if strays := [*front.strays(), *strays, *[1] * bool(STRAY.search(aside))]:
        message = "this mark is out of place, but the page is kept from players"
        hint = "Put it on a line of its own between two lines of --- at the very top: secret: true"
        front.problems.append(warning(front.place.at(strays[0]), "front-matter", message, hint))
        return replace(secrecy, reason=f"it is marked secret on line {strays[0]}")
    if (
        not lines.text.strip()
        and front.body.lstrip().startswith("# ")
        and may_hold_a_secret(front.body)
    ):
        return replace(secrecy, reason="its title is a secret heading")
    return secrecy


def _warnings(file: PageFile, parsed: Parsed, withheld: list[tuple[int, str]]) -> Iterator[Problem]:
    """Of what may not be as secret, or as public, as its author thinks."""
    for line, kind in withheld:
        if kind == UNCLOSED:
            message = "this comment is never closed, so the rest of the page is left out"
            hint = "If a mark above is the stray one, what you meant as a comment is public."
            yield warning(Place(file.path, line), "comment", message, hint)
    for grid in (hole for hole in parsed.holes if isinstance(hole, Grid)):
        for head in (cell.text for cell in grid.head):
            # "DM" alone may be a dice modifier, and "Secret" a column of a generator of people.
            if re.search(r"(?i)notes?|only|info", head) and is_secret_name(head):
                hint = "A column cannot be secret. Put a second table in a secret callout."
                yield warning(grid.place, "looks-secret", f"players get the column {head}", hint)


def _permalinks(front: FrontMatter, file: PageFile, date: str) -> tuple[str, ...]:
    patterns = front.items("permalink", "redirect_from", "dg_permalink")
    if not patterns:
        return ()
    categories = front.items("categories", "category", separator=r"[,\s]+")
    path = f"{file.folder}/{file.name}.md".lstrip("/")
    slug = front.text("slug")
    found = (jekyll.permalink(pattern, path, date, slug, categories) for pattern in patterns)
    return tuple(filter(None, found))
