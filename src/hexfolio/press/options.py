"""What a page's front matter asks of its PDF. A value that makes no sense is a warning."""

import re
from collections.abc import Sequence

from hexfolio.campaign.model import Campaign, Entry
from hexfolio.press.galley import MM
from hexfolio.press.paper import SIZES
from hexfolio.problems import Place, Problem, did_you_mean, warning
from hexfolio.prose import Prose
from hexfolio.render.images import is_picture
from hexfolio.source.text import decode

_MILLIMETRES = {"": 1, "mm": 1, "cm": 10, "in": 25.4, '"': 25.4, "pt": 25.4 / 72}
_MOST_BLEED = 10


class Options:
    def __init__(self, campaign: Campaign, page: Entry | None, problems: list[Problem]) -> None:
        self._campaign, self._problems = campaign, problems
        self._page = page if page and page.kind == "page" else None
        self._front = self._page.thing.front if self._page else {}

    def lines(self, key: str) -> list[str]:
        """One value or a list. YAML reads `Art: Ines` as a mapping, but it was meant as words."""
        return _lines(self._front.get(key, ""))

    def text(self, key: str) -> str:
        return ", ".join(self.lines(key))

    def size(self, usual: str) -> str:
        return self._choice("size", list(SIZES), usual)

    def columns(self, usual: int) -> int:
        return int(self._choice("columns", ("1", "2"), str(usual)))

    def max_pages(self) -> int:
        typed = self.text("max_pages")
        if typed and not re.fullmatch("[1-9][0-9]{0,5}", typed):
            self.warn(
                "max_pages", f"max_pages is {typed}, which is no number of pages", "max_pages: 48"
            )
            typed = ""
        return int(typed or 64)

    def bleed(self) -> float:
        """In pixels."""
        typed = self.text("bleed").lower()
        length = re.fullmatch(r'([0-9]{0,3}[.,]?[0-9]{1,4}) ?(mm|cm|in|"|pt|)', typed)
        millimetres = float(length[1].replace(",", ".")) * _MILLIMETRES[length[2]] if length else 0
        if typed and not (length and millimetres <= _MOST_BLEED):
            hint = "Most shops want  bleed: 3mm  or  bleed: 0.125in"
            self.warn("bleed", f"bleed is {typed}, which is no length up to {_MOST_BLEED} mm", hint)
            return 0
        return millimetres * MM

    def picture(self, key: str) -> Entry | None:
        """The picture or map that a key names."""
        name = self.text(key).strip("![]")
        if not self._page or name.lower() in ("", "none"):
            return None
        entry = self._campaign.follow(Prose(f"[[{name}]]", Place(self._page.path)))
        if entry and entry.kind == "page":
            kinds = (
                Prose(f"[[{name}.{kind}]]", Place(self._page.path))
                for kind in ("hexmap", "dungeon")
            )
            entry = next(filter(None, map(self._campaign.follow, kinds)), entry)
        if not entry or entry.unprintable:
            return None
        if entry.kind in ("hexmap", "dungeon") or is_picture(entry):
            return entry
        self.warn(key, f"{name} is not a picture, a hex map or a dungeon", "Name one that is.")
        return None

    def warn(self, key: str, message: str, hint: str, code: str = "print-option") -> None:
        self._problems.append(warning(self._place(key), code, message, hint))

    def _choice(self, key: str, choices: Sequence[str], usual: str) -> str:
        typed = re.sub(r"[\s_]+", "-", self.text(key).lower()).replace("halfl", "half-l")
        if typed and typed not in choices:
            hint = did_you_mean(typed, choices) or f"It can be {', '.join(choices)}."
            self.warn(key, f"there is no {key}: {typed}, so {usual} is used", hint)
        return typed if typed in choices else usual

    def _place(self, key: str) -> Place:
        if not self._page:
            return Place()
        text = decode(self._campaign.read(self._page), self._page.path, errors="replace")
        found = re.search(rf"^{key.replace('_', '[ _-]?')}\s*:", text, re.IGNORECASE | re.MULTILINE)
        return Place(self._page.path, text.count("\n", 0, found.start()) + 1 if found else 1)


def _lines(value: object) -> list[str]:
    if isinstance(value, dict):
        pairs = ((key.replace("_", " ").capitalize(), _lines(part)) for key, part in value.items())
        return [f"{key}: {', '.join(parts)}" for key, parts in pairs]
    if isinstance(value, list):
        return [line for part in value for line in _lines(part)]
    return [line.strip() for line in f"{value}".splitlines() if line.strip()]
