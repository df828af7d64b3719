"""A campaign as one edition sees it."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from hexfolio import limits
from hexfolio.markup.model import Anchor, Embed, Link, Parsed
from hexfolio.markup.targets import anchor_key, split_target
from hexfolio.problems import Problem
from hexfolio.prose import Prose
from hexfolio.source.text import read_bytes
from hexfolio.tables.model import Table

if TYPE_CHECKING:
    from hexfolio.campaign.names import Names
    from hexfolio.campaign.sources import Sources
    from hexfolio.worksheets.model import Answers

Edition = Literal["players", "referee"]
EDITIONS: tuple[Edition, ...] = ("players", "referee")
Kind = Literal["page", "table", "hexmap", "dungeon", "worksheet", "attachment", "folder"]


class Settings(Struct, frozen=True):
    title: str = ""
    description: str = ""
    language: str = "en"
    #: Where the players' wiki is published, with a slash at the end; or empty.
    url: str = ""
    paper: str = "a4"
    #: "all", "marked", or empty for a guess.
    publish: str = ""
    exclude: tuple[str, ...] = ()
    accent: str = "#8c2f1b"
    #: The era of a year that names none.
    calendar: str = ""
    line_breaks: bool = True


class Event(Struct, frozen=True, array_like=True):
    year: str
    text: Prose
    secret: bool = False


class PageTable(Struct, frozen=True, array_like=True):
    """A die table that stands in a page's Markdown."""

    id: str
    title: str
    die: str
    line: int
    #: Whether it can be checked only together with the campaign's other tables.
    needs_context: bool


class Page(Struct, frozen=True, omit_defaults=True):
    """All of a page that other pages need. Its HTML is in its `Body`."""

    title: str
    summary: str = ""
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    #: ISO, with or without a time. A page that has one is a blog post.
    date: str = ""
    lang: str = ""
    translation_of: Prose = Prose()
    print: str = ""
    order: float | None = None
    infobox: tuple[tuple[str, Prose], ...] = ()
    events: tuple[Event, ...] = ()
    #: Addresses that the page had before, or on another site.
    permalinks: tuple[str, ...] = ()
    #: The keys of the front matter that mean nothing here, and their links: for the referee only.
    properties: tuple[tuple[str, Prose], ...] = ()
    property_links: tuple[Link | Embed, ...] = ()
    #: The front matter of a page with `print`, for the press. Keys are folded.
    front: dict[str, Any] = {}
    links: tuple[Link | Embed, ...] = ()
    anchors: tuple[Anchor, ...] = ()
    tables: tuple[PageTable, ...] = ()
    #: Roughly, in characters; 0 if the page is empty.
    size: int = 0


class Body(Struct, frozen=True):
    parsed: Parsed
    #: The die tables in a grid, each with its id, by the number of the grid's hole.
    tables: dict[int, tuple[tuple[str, Table], ...]] = {}


class Entry(Struct, frozen=True):
    """Anything that has a name."""

    #: Of its file, from the campaign's root. A folder's ends in a slash.
    path: str
    kind: Kind
    #: What `[[name]]` calls it.
    name: str
    title: str
    #: A Page, Table, Hexmap, Dungeon or Worksheet; None for the other kinds.
    thing: Any = None
    #: Where the wiki files it: "Lore/Sites", or "" at the top.
    folder: str = ""
    #: From the edition's top, with no character that needs quoting.
    url: str = ""
    #: Why players do not get it. Always empty in their edition.
    secret: str = ""
    #: A draft or a private page, which no PDF may hold.
    unprintable: bool = False
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    links: tuple[Link | Embed, ...] = ()
    #: Changes whenever its file does. Never written into the output.
    stamp: str = ""

    @property
    def location(self) -> str:
        """Its folder and name. For a folder, this is the `folder` of what it holds."""
        return f"{self.folder}/{self.name}".lstrip("/")


class Campaign:
    """The players' campaign does not hold the secrets, so nothing made from it can show one."""

    def __init__(self, sources: "Sources", edition: Edition, entries: list[Entry]) -> None:
        self._sources = sources
        self.settings = sources.settings
        self.root, self.cache = sources.root, sources.cache
        self.edition = edition
        #: In the order of navigation.
        self.entries = {entry.path: entry for entry in entries}
        self.answers: dict[str, Answers] = {}
        self.problems: list[Problem] = []
        self._bodies: dict[tuple[str, str], Body] = {}

    def of_kind(self, *kinds: Kind) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.kind in kinds]

    @cached_property
    def names(self) -> "Names":
        from hexfolio.campaign.names import Names

        return Names(self.entries.values(), self._sources.content)

    def target(self, link: Link | Embed) -> tuple[Entry | None, str]:
        """What a link or an embed names, and the id of the place in it; "" is its top."""
        entry, fragment = self.names.follow(link)
        return entry, (entry and fragment and self.anchor(entry, fragment)) or ""

    def follow(self, link: Prose) -> Entry | None:
        """What a field that holds `[[name]]` names."""
        return self.names.follow(_as_link(link))[0] if link else None

    def anchor(self, entry: Entry, fragment: str) -> str | None:
        if entry.kind == "page":
            found = self.section(entry, fragment)
            return found.id if found else None
        if entry.kind in ("hexmap", "dungeon"):
            anchor: str | None = entry.thing.anchor(fragment)
            return anchor
        return None

    def section(self, entry: Entry, fragment: str) -> Anchor | None:
        anchors: tuple[Anchor, ...] = entry.thing.anchors
        if exact := next((anchor for anchor in anchors if anchor.id == fragment), None):
            return exact
        # In `Parent#Child`, the child is looked for after its parent.
        for steps in ([fragment.replace("#", " ")], fragment.split("#")):
            rest = iter(anchors)
            for key in map(anchor_key, steps):
                found = next(
                    (a for a in rest if key in (anchor_key(a.text), anchor_key(a.id))), None
                )
            if found:
                return found
        return None

    def body(self, entry: Entry, anchor: str = "") -> Body:
        """A page's body, or just the section or block that has this id."""
        if (entry.path, anchor) not in self._bodies:
            if len(self._bodies) > 200:
                self._bodies.clear()
            part = self.section(entry, anchor) if anchor else None
            body = self._sources.body(
                entry.path, self.edition, part if part and part.first else None
            )
            self._bodies[entry.path, anchor] = body
        return self._bodies[entry.path, anchor]

    def tables_in(self, entry: Entry) -> Iterator[tuple[str, Table]]:
        """The die tables typed in a page, each with its id."""
        if entry.thing.tables:
            for tables in self.body(entry).tables.values():
                yield from tables

    def table(self, link: Prose) -> Table | None:
        """The table that `[[name]]` or `[[Page#Heading]]` names."""
        entry, fragment = self.names.follow(_as_link(link))
        if entry and entry.kind == "page" and (fragment or len(entry.thing.tables) == 1):
            part = self.section(entry, fragment) if fragment else None
            tables = [table for _, table in self.tables_in(entry)]
            named = (t for t in tables if anchor_key(t.title) == anchor_key(fragment))
            under = (t for t in tables if part and part.first <= t.place.line <= part.last)
            return next(named, None) or next(under, None) if fragment else tables[0]
        if not entry or entry.kind != "table":
            entry = self.names.follow(_as_link(link), "table")[0]
        return entry.thing if entry else None

    @cached_property
    def contents(self) -> dict[str, list[Entry]]:
        """What stands directly in each folder of the wiki, attachments aside."""
        found: dict[str, list[Entry]] = {"": []}
        for entry in self.entries.values():
            if entry.kind != "attachment":
                found.setdefault(entry.folder, []).append(entry)
        return found

    def within(self, folder: Entry) -> list[Entry]:
        """What `![[Folder/]]` takes: its pages at any depth; if it has none, its other things."""
        top = f"{folder.location}/"
        inside = [entry for entry in self.entries.values() if f"{entry.folder}/".startswith(top)]
        pages = [entry for entry in inside if entry.kind == "page"]
        if not pages:
            return [entry for entry in inside if entry.kind not in ("folder", "attachment")]
        return [page for page in pages if page.thing.print in ("", "handout")]

    def has_lost_parts(self, entry: Entry) -> bool:
        """For problems only: nothing that is rendered may depend on it."""
        return entry.kind == "page" and bool(
            self._sources.readings(self.edition)[entry.path].withheld
        )

    def language_of(self, entry: Entry) -> str:
        return (entry.kind == "page" and entry.thing.lang) or self.settings.language

    def read(self, entry: Entry) -> bytes:
        """An attachment's bytes."""
        # Looked up again, since a template could pass something that only looks like an entry.
        path = self.entries[entry.path].path
        return read_bytes(self.root / path, path, limits.ATTACHMENT_BYTES)

    @property
    def templates(self) -> dict[str, bytes]:
        """The campaign's own theme files, by their paths inside `templates/`."""
        return self._sources.templates


def _as_link(link: Prose) -> Link:
    target, fragment, _ = split_target(link.text)
    return Link(target, fragment, link.place)
