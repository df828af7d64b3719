"""What the whole wiki has, worked out once before any page is rendered."""

from collections.abc import Sequence

from msgspec import Struct

from hexfolio.cache import digest
from hexfolio.campaign.addresses import Addresses
from hexfolio.campaign.model import Campaign, Entry
from hexfolio.markup.model import Embed, is_remote
from hexfolio.render.theme import Theme
from hexfolio.wiki.attachments import attachments
from hexfolio.wiki.listings import Listings
from hexfolio.wiki.navigation import Navigation
from hexfolio.wiki.neighbours import Neighbours


class Download(Struct, frozen=True):
    """Something from the press."""

    url: str
    title: str
    #: The path of the page that it was made from, if any.
    source: str
    kind: str


class Plan:
    def __init__(self, campaign: Campaign, downloads: Sequence[Download]) -> None:
        self.campaign, self.downloads = campaign, list(downloads)
        self.theme = Theme(campaign.templates)
        addresses = Addresses("index.html", "404.html", *(e.url for e in campaign.entries.values()))
        self.navigation = Navigation(campaign)
        self.neighbours = Neighbours(campaign)
        self.listings = Listings(campaign, self.theme, self.navigation, addresses)
        self.attachments = attachments(campaign)
        pages = campaign.of_kind("page")
        self.timeline = addresses.claim("timeline") if any(p.thing.events for p in pages) else ""
        self.print_index = addresses.claim("print/index") if downloads else ""
        self.translations = _translations(campaign, pages)
        public = campaign.edition == "players" and campaign.settings.url
        #: The URL of each language's feed. A feed needs whole addresses, and so `url`.
        self.feeds = {
            language: url.rpartition("archive")[0] + "feed.xml"
            for language, url in self.listings.blogs.items()
            if public
        }
        #: A hash of what any page may show of the others: who they are, and where.
        self.structure = digest(
            *(campaign.settings, campaign.edition, self.theme.stamp, self.downloads),
            *(self.timeline, self.listings.table_index, self.attachments.sizes),
            [_outline(entry) for entry in campaign.entries.values()],
        )
        #: A hash of everything.
        self.whole = digest(self.structure, [entry.stamp for entry in campaign.entries.values()])

    def key_of(self, entry: Entry) -> str:
        """A hash of all that an entry's page depends on. Where in doubt, that is everything."""
        entries, links = self.campaign.entries, self.neighbours
        near = [entries[path] for path in (*links.targets[entry.path], *links.sources[entry.path])]
        if entry.kind != "page" or any(other.kind not in ("page", "attachment") for other in near):
            return self.whole
        for link in entry.links:
            if isinstance(link, Embed) and not is_remote(link.target):
                target = self.campaign.names.follow(link)[0]
                if target and target.kind != "attachment":
                    return self.whole
        listing = self.listings.pages.get(entry.url)
        return digest(self.structure, entry.stamp, [other.stamp for other in near], listing)


def _outline(entry: Entry) -> tuple[object, ...]:
    page = entry.thing if entry.kind == "page" else None
    more = page and (page.date, page.lang, page.translation_of.text, page.permalinks, not page.size)
    return (
        entry.path,
        entry.url,
        entry.title,
        entry.folder,
        entry.secret,
        entry.aliases,
        entry.tags,
        more,
    )


def _translations(campaign: Campaign, pages: list[Entry]) -> dict[str, list[Entry]]:
    """For each page that has versions in other languages, all of them."""
    groups: dict[str, list[Entry]] = {}
    for page in pages:
        original = campaign.follow(page.thing.translation_of)
        if original and original.kind == "page":
            joined = (*groups.get(original.path, [original]), *groups.get(page.path, [page]))
            group = list({entry.path: entry for entry in joined}.values())
            groups |= {entry.path: group for entry in group}
    return groups
