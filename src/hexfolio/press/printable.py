"""A campaign as the press sees it: nothing of a draft or a private page gets in by a side door.

Those things keep their names, so that an embed of one can be reported. Their tables are never
rolled, whether by another table, a map's key or a worksheet, and their titles are not known.
"""

from msgspec.structs import replace

from hexfolio.campaign import things
from hexfolio.campaign.model import Campaign, Entry
from hexfolio.chance import Chance
from hexfolio.prose import Prose
from hexfolio.tables.model import Table
from hexfolio.tables.roll import roll_text


def printable(campaign: Campaign) -> Campaign:
    barred = {entry.path for entry in campaign.entries.values() if entry.unprintable}
    return _Printable(campaign, barred) if barred else campaign


def why_barred(entry: Entry) -> str:
    verb = "is, or reads a table that is," if entry.kind == "worksheet" else "is"
    return f"{entry.name} {verb} a draft or private"


class _Printable(Campaign):
    def __init__(self, whole: Campaign, barred: set[str]) -> None:
        self._whole, self._barred = whole, barred
        entries = [self._for_print(entry) for entry in whole.entries.values()]
        super().__init__(whole._sources, whole.edition, entries)
        self.answers = whole.answers

    def table(self, link: Prose) -> Table | None:
        table = self._whole.table(link)
        return table if table and table.place.file not in self._barred else None

    def _for_print(self, entry: Entry) -> Entry:
        if entry.unprintable or (entry.kind == "folder" and entry.thing in self._barred):
            return replace(entry, title=entry.name)
        if entry.kind == "worksheet" and not all(map(self.table, entry.thing.tables)):
            return replace(entry, unprintable=True)
        if entry.kind in things.MAPS and self._whole.edition == "referee":
            typed = self._whole._sources.things[entry.path].model
            bare, _ = things.for_edition(entry.kind, typed, players=False)
            return replace(entry, thing=things.stocked(entry.kind, bare, self._roll))
        return entry

    def _roll(self, link: Prose, chance: Chance) -> Prose:
        if self.table(link):
            return roll_text(link, chance, self.table)
        # As an embed it prints nothing, and is reported if its key is printed.
        return Prose(f"!{link.text}", link.place)
