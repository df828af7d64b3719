"""From the sources to a campaign: whole for the referee, without its secrets for players."""

from collections.abc import Iterator
from functools import cache, cached_property

from msgspec import Struct
from msgspec.structs import replace

from hexfolio.campaign import things
from hexfolio.campaign.addresses import with_urls
from hexfolio.campaign.checks import check_links, check_tables, work_out_worksheets
from hexfolio.campaign.finding import Found
from hexfolio.campaign.folders import arranged
from hexfolio.campaign.model import Campaign, Edition, Entry
from hexfolio.campaign.names import Names
from hexfolio.campaign.secrecy import Secrecy, judge, public_folder
from hexfolio.campaign.sources import Sources
from hexfolio.chance import Chance
from hexfolio.markup.model import Embed, Link
from hexfolio.markup.targets import split_target
from hexfolio.problems import Faults, Place, did_you_mean, error
from hexfolio.prose import Prose

UNLINKED = "nothing that players can see links or embeds it"


class Withheld(Struct, frozen=True, order=True):
    place: Place
    reason: str


class Editions:
    def __init__(self, sources: Sources, wanted: Link | None = None) -> None:
        """`wanted` counts as one more link that players can see."""
        self.sources = sources
        self._cut: dict[str, list[tuple[int, str]]] = {}
        self._entry = cache(self._make_entry)
        public = [
            self._entry(found, "players")
            for found in sources.found.values()
            if not self._reason(found)
        ]
        #: Each thing other than a page that players get, and the link that brought it.
        self.brought = _reach(
            public,
            sources.content,
            [
                *(e for e in public if e.kind == "page"),
                Entry("", "page", "", "", links=(wanted,) if wanted else ()),
            ],
        )
        self._public = [e for e in public if e.kind == "page" or e.path in self.brought]

    def campaign(self, edition: Edition) -> Campaign:
        """Look at its `problems` before using it."""
        return self._players if edition == "players" else self._referee

    @cached_property
    def _players(self) -> Campaign:
        return self._checked("players", self._public)

    @cached_property
    def _referee(self) -> Campaign:
        found = self.sources.found.values()
        entries = [replace(self._entry(f, "referee"), secret=self.why_withheld(f)) for f in found]
        linked = _reach(
            entries, self.sources.content, [e for e in entries if e.kind != "attachment"]
        )
        return self._checked(
            "referee", [e for e in entries if e.kind != "attachment" or e.path in linked]
        )

    def why_withheld(self, found: Found) -> str:
        if found.kind == "page" or found.path in self.brought:
            return self._reason(found)
        return self._reason(found) or UNLINKED

    def withheld(self) -> list[Withheld]:
        listed = []
        for path, found in self.sources.found.items():
            if reason := self.why_withheld(found):
                listed.append(Withheld(Place(path), reason))
            else:
                listed += [
                    Withheld(Place(path, line), what) for line, what in self._cut.get(path, ())
                ]
        return sorted(listed)

    def _secrecy(self, found: Found) -> Secrecy:
        if found.kind == "page":
            return self.sources.readings("players")[found.path].secrecy
        if found.kind == "attachment":
            return judge((), (), found.folder, found.name)
        return self.sources.things[found.path].secrecy

    def _reason(self, found: Found) -> str:
        secrecy = self._secrecy(found)
        if (
            found.kind == "page"
            and self.sources.settings.publish == "marked"
            and not secrecy.marked
        ):
            return secrecy.reason or "it is not marked publish: true"
        return secrecy.reason or self._translates_a_secret(found)

    def _translates_a_secret(self, found: Found) -> str:
        readings, seen = self.sources.readings("players"), {found.path}
        while found.kind == "page" and (link := readings[found.path].page.translation_of):
            original = self._every_name.follow(Link(split_target(link.text)[0], "", link.place))[0]
            if not original or original.path in seen:
                break
            seen.add(original.path)
            if self._secrecy(found := self.sources.found[original.path]).reason:
                return f"it is a translation of {found.name}, which is secret"
        return ""

    def _make_entry(self, found: Found, edition: Edition) -> Entry:
        secrecy = self._secrecy(found)
        folder = found.folder if secrecy.reason else public_folder(found.folder)
        entry = Entry(found.path, found.kind, found.name, found.name, None, folder)
        if found.kind == "attachment":
            return replace(entry, unprintable=secrecy.unprintable)
        if found.kind == "page":
            reading = self.sources.readings(edition)[found.path]
            model, cut = reading.page, list(reading.withheld)
            if edition == "players" and model.properties:
                model = replace(model, properties=(), property_links=())
            aliases, tags, links = model.aliases, model.tags, model.links + model.property_links
        else:
            thing = self.sources.things[found.path]
            model, cut = things.for_edition(found.kind, thing.model, edition == "players")
            aliases, tags, links = thing.aliases, thing.tags, things.links_of(model)
        self._cut.setdefault(found.path, cut)
        return replace(
            entry,
            title=model.title or found.name,
            thing=model,
            unprintable=secrecy.unprintable,
            aliases=aliases,
            tags=tags,
            links=links,
        )

    def _checked(self, edition: Edition, entries: list[Entry]) -> Campaign:
        entries = [replace(entry, stamp=self.sources.stamp(entry.path)) for entry in entries]
        entries = arranged(entries, self.sources.content, self.sources.settings.title)
        entries = with_urls(entries, self.sources.root)
        campaign = Campaign(self.sources, edition, entries)
        readings = self.sources.readings(edition).values()
        campaign.problems += [problem for reading in readings for problem in reading.problems]
        campaign.problems += check_tables(campaign)
        if not any(problem.severity == "error" for problem in campaign.problems):
            campaign = _stocked(campaign, self.sources) if edition == "referee" else campaign
            campaign.problems += work_out_worksheets(campaign)
        campaign.problems += check_links(campaign, lambda: self._every_name)
        return campaign

    @cached_property
    def _every_name(self) -> Names:
        """Secrets too: to tell a link to one from a link to nothing."""
        entries = [self._entry(found, "players") for found in self.sources.found.values()]
        return Names(arranged(entries, self.sources.content, ""), self.sources.content)


def _reach(entries: list[Entry], content: str, waiting: list[Entry]) -> dict[str, Place]:
    """What those `waiting` lead to, however indirectly, with the first link that does."""
    brought: dict[str, Place] = {}
    if all(entry.kind == "page" for entry in entries):
        return brought
    names = Names(entries, content)
    seen = {entry.path for entry in waiting}
    for entry in waiting:
        for link, kind in _links(entry):
            target = names.follow(link, "table" if kind else None)[0]
            if target and target.path not in seen:
                seen.add(target.path)
                brought[target.path] = link.place
                waiting.append(target)
    return brought


def _links(entry: Entry) -> Iterator[tuple[Link | Embed, bool]]:
    """Each link, and whether only a table can be meant."""
    yield from ((link, False) for link in entry.links)
    for table in entry.thing.tables if entry.kind == "worksheet" else ():
        yield Link(*split_target(table.text)[:2], table.place), True


def _stocked(campaign: Campaign, sources: Sources) -> Campaign:
    """With the keys of maps and dungeons rolled from the campaign's tables."""
    if not (maps := campaign.of_kind(*things.MAPS)):
        return campaign
    from hexfolio.tables.roll import roll_text

    def roll(link: Prose, chance: Chance) -> Prose:
        if not campaign.table(link):
            name = split_target(link.text)[0]
            hint = did_you_mean(name, (table.name for table in campaign.of_kind("table")))
            raise Faults(error(link.place, "no-table", f"no table is named {name}", hint))
        return roll_text(link, chance, campaign.table)

    entries = dict(campaign.entries)
    for entry in maps:
        try:
            model = things.stocked(entry.kind, entry.thing, roll)
            entries[entry.path] = replace(entry, thing=model, links=things.links_of(model))
        except Faults as faults:
            campaign.problems += faults.problems
    stocked = Campaign(sources, campaign.edition, list(entries.values()))
    stocked.problems += campaign.problems
    return stocked
