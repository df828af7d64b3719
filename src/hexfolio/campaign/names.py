"""What a name means, as Obsidian resolves it, after folding case, spaces and Unicode form."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from hexfolio.campaign.addresses import slug
from hexfolio.campaign.model import Entry, Kind
from hexfolio.markup.model import Embed, Link, is_remote

_RANKS = {"page": 0, "hexmap": 1, "dungeon": 1, "table": 2, "worksheet": 2, "attachment": 3}
_EMPTY_PAGE, _FOLDER = 4, 5


@lru_cache(maxsize=100_000)
def fold(name: str) -> str:
    if not name.isascii():
        name = unicodedata.normalize("NFKC", name).replace("’", "'").replace("\u200b", "")
    return re.sub(" ?/ ?", "/", " ".join(name.replace("\\", "/").split())).casefold()


class Names:
    def __init__(self, entries: Iterable[Entry], content: str) -> None:
        self._content = content
        self._entries = {entry.path: entry for entry in entries}
        self._by_last_part: dict[str, list[tuple[str, Entry]]] = {}
        self._known: dict[tuple[str, str, bool, Kind | None], Entry | None] = {}
        for entry in self._entries.values():
            for spelling in self._spellings(entry):
                last = spelling.rpartition("/")[2]
                self._by_last_part.setdefault(last, []).append((spelling, entry))
        #: Most links give a name that one thing alone has, and so need no search.
        self._only = {
            entry.name: entry
            for entry in self._entries.values()
            if len(self._by_last_part.get(fold(entry.name), ())) == 1
        }

    def _spellings(self, entry: Entry) -> Iterator[str]:
        """Whole paths from the top of the content, each with a slash in front."""
        file = fold("/" + entry.path.removeprefix(self._content)).rstrip("/")
        if entry.kind != "page":
            yield file
        if entry.kind not in ("attachment", "folder"):
            name = f"{file.rpartition('/')[0]}/{fold(entry.name)}"
            yield name
            if entry.kind != "page":
                yield f"{name}.{entry.kind}"

    def follow(self, link: Link | Embed, kind: Kind | None = None) -> tuple[Entry | None, str]:
        """The entry, and what is left of the link to name a place in it."""
        if (only := self._only.get(link.target)) and kind in (None, only.kind):
            return only, link.anchor
        if not link.target:
            return self._entries.get(link.place.file), link.anchor
        if link.by_address and is_remote(link.target):
            return None, ""
        here = link.place.file.removeprefix(self._content).rpartition("/")[0]
        entry = self._find(link.target, here, link.by_address, kind)
        if link.anchor and not entry:
            # The # or ^ may be part of a file's name.
            for joint in (" ", "") if link.anchor[0] == "^" else ("#", " #", "# ", " # "):
                if entry := self._find(
                    link.target + joint + link.anchor, here, link.by_address, kind
                ):
                    return entry, ""
        return entry, link.anchor

    def _find(self, target: str, here: str, by_address: bool, kind: Kind | None) -> Entry | None:
        key = target, here, by_address, kind
        if key not in self._known:
            found = self._candidates(fold(target), fold(f"/{here}").rstrip("/"), by_address)
            self._known[key] = next((e for e in found if kind in (None, e.kind)), None)
        return self._known[key]

    def _candidates(self, name: str, here: str, by_address: bool) -> Iterator[Entry]:
        """Best first."""
        if name.endswith("/") and not by_address:
            yield from (e for e in self._matches(name[:-1], here, False) if e.kind == "folder")
            return
        name = name.rstrip("/") or "/index"
        yield from self._matches(name, here, by_address)
        stem = re.sub(r"\.(md|markdown|html?)$", "", name)
        if stem != name:
            yield from (e for e in self._matches(stem, here, by_address) if e.kind == "page")
        yield from self._other_names.get(stem, ())
        if by_address:
            # An address may start with the site's sub-path, or be that of a published page.
            steps = posixpath.normpath(f"{here}/{stem}" if stem[:1] != "/" else stem).split("/")[1:]
            for start in range(min(len(steps), 4)):
                rest = "/".join(steps[start:])
                yield from self._matches(f"/{rest}", here, False)
                yield from self._addresses.get(_address_key(rest), ())

    def _matches(self, name: str, here: str, by_address: bool) -> list[Entry]:
        relative = name.startswith(("./", "../")) or name in (".", "..")
        beside = posixpath.normpath(f"{here}/{name}").replace("//", "/")
        if relative and posixpath.normpath(f"top{here}/{name}").partition("/")[0] != "top":
            return []
        exact = beside if relative else "/" + name.lstrip("/")
        found = []
        for spelling, entry in self._by_last_part.get(exact.rpartition("/")[2], ()):
            if spelling == exact or (not (relative or name[0] == "/") and spelling.endswith(exact)):
                rank = _RANKS.get(entry.kind, _FOLDER)
                rank = _EMPTY_PAGE if entry.kind == "page" and not entry.thing.size else rank
                near = by_address and spelling == beside
                away = not spelling.startswith(f"{here}/")
                order = rank, not near, spelling != exact, spelling != beside, away
                found.append((*order, spelling.count("/"), entry.path))
        return [self._entries[match[-1]] for match in sorted(found)]

    @cached_property
    def _other_names(self) -> dict[str, list[Entry]]:
        names: dict[str, list[Entry]] = {}
        entries = [e for e in self._entries.values() if e.kind not in ("attachment", "folder")]
        for entry in entries:
            for alias in entry.aliases:
                names.setdefault(fold(alias), []).append(entry)
        for entry in entries:
            names.setdefault(fold(entry.title), []).append(entry)
        return names

    @cached_property
    def _addresses(self) -> dict[str, list[Entry]]:
        addresses: dict[str, list[Entry]] = {}
        for entry in self._entries.values():
            if entry.kind == "page":
                post = [entry.name] if entry.thing.date else []
                for address in (*entry.thing.permalinks, entry.location, *post):
                    addresses.setdefault(_address_key(address), []).append(entry)
        return addresses

    def all(self) -> list[str]:
        return [entry.name for entry in self._entries.values()]


def _address_key(address: str) -> str:
    steps = re.sub(r"\.html?$", "", address).split("/")
    return "/".join(slug(step) for step in steps if step not in ("", "index"))
