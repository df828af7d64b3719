"""A page's front matter, read leniently: vaults are messy, and must still build."""

import re
from collections.abc import Iterator
from typing import Any

from hexfolio.campaign.dates import read_date
from hexfolio.campaign.model import Event
from hexfolio.campaign.secrecy import HIDING, SHOWING, STRAY, is_secret_tag, judge
from hexfolio.markup.marks import is_secret_name
from hexfolio.markup.parse import text_for
from hexfolio.markup.syntax.tags import TAG
from hexfolio.markup.targets import WIKILINK, name_in, split_target
from hexfolio.problems import Faults, Place, Problem, did_you_mean, warning
from hexfolio.prose import Prose
from hexfolio.source.document import Items, Node, Pairs, Scalar, fold_key, load
from hexfolio.source.text import uncommented

_FENCED = re.compile(
    r"\s*(?:[-–—]{3,}|\+\+\+)[ \t]*\n(?P<inside>.*?)^(?:-{3,}|\.\.\.|\+\+\+)[ \t]*$\n?", re.S | re.M
)
_UNCLOSED = re.compile(r"\s*-{3,}[ \t]*\n\s*[\w-]+ ?:")
_PRINTS = ("zine", "handout", "screen", "cards", "onesheet")
_OWN_KEYS = frozenset(
    (
        *HIDING,
        *SHOWING,
        *("title", "blurb", "aliases", "alias", "tags", "tag", "date", "lang"),
        *("translation_of", "print", "infobox", "events", "revealed", "order", "nav_order"),
        *("weight", "permalink", "redirect_from", "layout", "cssclass", "cssclasses"),
    )
)
UNREADABLE = "its front matter cannot be read"


def plain(node: Node) -> Any:
    """As ordinary strings, lists and dicts, without comments."""
    if isinstance(node, Pairs):
        return {fold_key(key): plain(value) for key, value in node.items()}
    return list(map(plain, node)) if isinstance(node, Items) else uncommented(node)


def _node(value: Any, place: Place) -> Node:
    if isinstance(value, list):
        return Items(_node(item, place) for item in value)
    if isinstance(value, dict):
        return Pairs((Scalar(key, place), _node(item, place)) for key, item in value.items())
    return Scalar(value, place)


class FrontMatter:
    def __init__(self, text: str, file: str, defaults: dict[str, Any], players: bool) -> None:
        self.place, self.players = Place(file, 1), players
        self.problems: list[Problem] = []
        #: The line and kind of each secret in it.
        self.withheld: list[tuple[int, str]] = []
        self.unreadable = False
        self.pairs: list[tuple[str, Node]] = []
        fenced = _FENCED.match(text)
        self.source = fenced["inside"] if fenced else ""
        self.body = text[fenced.end() :] if fenced else text
        self.body_line = text.count("\n", 0, len(text) - len(self.body)) + 1
        if fenced:
            self._load(text.count("\n", 0, fenced.start("inside")) + 1)
        elif _UNCLOSED.match(text):
            self._cannot_read(self.place, "it has no closing line of ---")
        own = dict(self.pairs)
        self.pairs += [(k, _node(v, self.place)) for k, v in defaults.items() if k not in own]
        self.values = dict(self.pairs)

    def _load(self, first_line: int) -> None:
        try:
            document = load(self.source, self.place.file, first_line)
            faults = [problem for problem in document.problems if problem.code == "repeated-key"]
        except Faults as caught:
            faults = list(caught.problems)
        if faults:
            self._cannot_read(faults[0].place, faults[0].message, faults[0].hint)
        elif not isinstance(document.root, Pairs):
            hint = "Write each as key: value, with a space after the colon."
            self._cannot_read(document.root.place, "it is not a list of keys", hint)
        else:
            self.pairs = [(fold_key(key), value) for key, value in document.root.items()]

    def strays(self) -> list[int]:
        """The lines of marks such as `secret:true` that YAML has made part of something else."""

        def search(node: Node) -> Iterator[int]:
            if isinstance(node, Pairs):
                for key, value in node.items():
                    if STRAY.search(f"{key}: {value}"[:40] if isinstance(value, str) else key):
                        yield key.place.line
                    yield from search(value)
            elif isinstance(node, Items):
                yield from (line for item in node for line in search(item))
            elif STRAY.search(node):
                yield node.place.line

        return [line for key, value in self.pairs if key != "events" for line in search(value)]

    def _cannot_read(self, place: Place, cause: str, hint: str = "") -> None:
        self.unreadable = True
        message = f"the front matter cannot be read, so the page is kept from players: {cause}"
        self.problems.append(warning(place, "front-matter", message, hint))

    def warn(self, key: str, message: str, hint: str = "") -> None:
        place = self.values[key].place if key in self.values else self.place
        self.problems.append(warning(place, "front-matter", message, hint))

    def text(self, *keys: str) -> str:
        """The first of these keys that has plain words, with any link as its words."""
        found = (self.values.get(key) for key in keys)
        words = next((value for value in found if value and isinstance(value, str)), "")
        words = text_for(words, 1, players=True)[0].text
        return " ".join(WIKILINK.sub(_words_of_link, words).split())

    def items(self, *keys: str, separator: str = ",") -> list[str]:
        """A list, whether written as one or as a line of words."""
        found = []
        for key, value in self.pairs:
            if key in keys:
                listed = (
                    value
                    if isinstance(value, Items)
                    else re.split(separator, uncommented(_flat(value)))
                )
                found += [uncommented(_flat(item)) for item in listed]
        return list(dict.fromkeys(item for item in found if item not in ("", "null", "~")))

    def tags(self) -> list[str]:
        typed = self.items("tags", "tag", separator=r"[,;\s]+")
        # YAML takes the rest of `tags: lore #secret` for a comment. Its author did not.
        words = [*TAG.findall(self.source), *re.split(r"[,;\s]+", " ".join(typed))]
        typed += [word for word in words if is_secret_tag(word.strip("[]")) and len(word) < 100]
        return [tag.strip("#[] ") for tag in typed if tag.strip("#[] ")]

    def prose(self, node: Node | None) -> Prose:
        if not node:
            return Prose()
        lines, cut = text_for(_flat(node), node.place.line, self.players)
        self.withheld += cut
        return Prose(lines.text.strip(), self.place.at(node.place.line))

    def link(self, key: str) -> Prose:
        prose = self.prose(self.values.get(key))
        name = prose.text.removeprefix("!").removeprefix("[[").removesuffix("]]")
        return Prose(f"[[{name}]]", prose.place) if name else Prose()

    def date(self, from_name: str) -> str:
        for typed in filter(None, (self.text("date"), from_name)):
            try:
                return read_date(typed)
            except ValueError as fault:
                hint = "Write it as 2022-01-30. A year of the campaign's own belongs under events."
                self.warn("date", str(fault), hint)
        return ""

    def order(self) -> float | None:
        typed = self.text("order", "nav_order", "weight")
        return float(typed) if re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]+)?", typed) else None

    def language(self) -> str:
        code = self.text("lang").replace("_", "-")
        if code and not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*", code):
            self.warn("lang", f"{code} is not a language code", "Write one such as en or pl.")
            return ""
        return code[:2].lower() + code[2:]

    def print(self) -> str:
        kind = re.sub(r"[ _-]", "", self.text("print").lower())
        if kind and kind not in _PRINTS:
            hint = did_you_mean(kind, _PRINTS) or f"It can be {', '.join(_PRINTS)}."
            self.warn("print", f"there is no print: {kind}", hint)
            return ""
        return kind

    def infobox(self) -> tuple[tuple[str, Prose], ...]:
        box = self.values.get("infobox")
        if box and not isinstance(box, Pairs):
            self.warn(
                "infobox",
                "an infobox is a list of labels with values",
                "Under infobox:, write indented lines such as  Ruler: Ivar",
            )
        rows = []
        for label, value in box.items() if isinstance(box, Pairs) else ():
            inner = list(value) if isinstance(value, Pairs) else []
            if self.players and any(map(is_secret_name, (label, *inner))):
                self.withheld.append((label.place.line, "a secret line of an infobox"))
            elif prose := self.prose(value):
                rows.append((uncommented(label), prose))
        return tuple(rows)

    def properties(self) -> tuple[tuple[str, Prose], ...]:
        pairs = ((key, value) for key, value in self.values.items() if key not in _OWN_KEYS)
        return tuple(
            (
                key.replace("_", " ").capitalize(),
                Prose(uncommented(_flat(value)), self.place.at(value.place.line)),
            )
            for key, value in pairs
            if value
        )

    def events(self) -> tuple[Event, ...]:
        listed, events = self.values.get("events") or Items(), []
        for item in listed if isinstance(listed, Items) else [listed]:
            pairs = [(fold_key(k), v) for k, v in item.items()] if isinstance(item, Pairs) else []
            keys = dict(pairs)
            # A mistyped `secret` must not pass as public, so any other key withholds the event.
            strange = [key for key in keys if key not in ("year", "text", "secret")]
            secrecy = judge(pairs, (), "")
            if strange or secrecy.doubtful or not (keys.get("year") and keys.get("text")):
                hint = (
                    "An event has year, text and perhaps secret. Put text with a comma in quotes."
                )
                message = "this event cannot be read, so players do not get it"
                self.problems.append(warning(item.place, "front-matter", message, hint))
            secret = bool(strange or secrecy.reason)
            if secret and self.players:
                self.withheld.append((item.place.line, "a secret event"))
            elif keys.get("year") and (text := self.prose(keys.get("text"))):
                events.append(Event(uncommented(_flat(keys["year"])), text, secret))
        return tuple(events)


def _flat(node: Node | str) -> str:
    if isinstance(node, Pairs):
        return node.typed or ", ".join(f"{key}: {_flat(value)}" for key, value in node.items())
    return ", ".join(map(_flat, node)) if isinstance(node, Items) else f"{node}".strip()


def _words_of_link(link: re.Match[str]) -> str:
    target, anchor, options = split_target(link[0])
    return options[-1] if options else name_in(target) or anchor
