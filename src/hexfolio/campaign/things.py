"""Reading a table, a hex map, a dungeon or a worksheet, and giving an edition its version."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import Any

from msgspec import Struct

from hexfolio.campaign.finding import Found
from hexfolio.campaign.model import Kind
from hexfolio.campaign.secrecy import Secrecy, judge
from hexfolio.chance import Chance
from hexfolio.markup.model import Embed, Link
from hexfolio.prose import Prose, prose_in, rewritten
from hexfolio.source.text import decode

# Imported by name, and only if the campaign has such a file: start-up is most of a rebuild.
_PACKAGES = {"table": "tables", "hexmap": "hexmap", "dungeon": "dungeon", "worksheet": "worksheets"}
MAPS: tuple[Kind, ...] = ("hexmap", "dungeon")


class Thing(Struct, frozen=True):
    model: Any
    secrecy: Secrecy
    aliases: tuple[str, ...]
    tags: tuple[str, ...]


def read_thing(found: Found, data: bytes) -> Thing:
    """Raises Faults with every error in the file."""
    from hexfolio.campaign.frontmatter import plain
    from hexfolio.source.document import load

    document = load(decode(data, found.path), found.path)
    model = import_module(f"hexfolio.{_PACKAGES[found.kind]}.read").read(document, found.name)
    top = plain(document.root)
    top = top if isinstance(top, dict) else {}

    def listed(key: str, separator: str) -> tuple[str, ...]:
        value = top.get(key, [])
        items = value if isinstance(value, list) else [value]
        words = (word.strip("# ") for item in items for word in re.split(separator, str(item)))
        return tuple(filter(None, words))

    tags = listed("tags", r"[,;\s]")
    return Thing(model, judge(top.items(), tags, found.folder), listed("aliases", ","), tags)


def for_edition(kind: Kind, model: Any, players: bool) -> tuple[Any, list[tuple[int, str]]]:
    """The model without comments, and for players without secrets; and what they lose."""
    from hexfolio.markup.parse import text_for

    withheld: list[tuple[int, str]] = []

    def cut(prose: Prose) -> Prose:
        if not re.search(r"[%<{#!\n]", prose.text):
            return prose
        lines, lost = text_for(prose.text, prose.place.line, players)
        withheld.extend(lost)
        return Prose(lines.text.strip(), prose.place)

    if players and kind in MAPS:
        module = import_module(f"hexfolio.{kind}.players")
        withheld += module.withheld(model)
        model = module.for_players(model)
    return rewritten(model, cut), withheld


def stocked(kind: Kind, model: Any, roll: Callable[[Prose, Chance], Prose]) -> Any:
    return import_module(f"hexfolio.{kind}.stock").stocked(model, roll)


def shown_on(kind: Kind, model: Any) -> list[str]:
    """A short name for each thing that players see on a map."""
    return import_module(f"hexfolio.{kind}.players").shown(model) if kind in MAPS else []


def links_of(model: Any) -> tuple[Link | Embed, ...]:
    from hexfolio.markup.parse import links_in

    return tuple(link for prose in dict.fromkeys(prose_in(model)) for link in links_in(prose))
