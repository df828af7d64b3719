"""The problems that only show once things are put together."""

from collections.abc import Callable, Iterator

from hexfolio.campaign.model import Campaign, Entry
from hexfolio.campaign.names import Names, fold
from hexfolio.campaign.nesting import Nesting
from hexfolio.markup.model import Embed, Link, is_remote
from hexfolio.markup.targets import name_in
from hexfolio.problems import Faults, Problem, did_you_mean, note, warning
from hexfolio.prose import Prose

# Looking for a near name is slow, and past this many dead links nobody reads the hints.
_HINTS = 20
_BROUGHT_BY_LINKS = ("table", "hexmap", "dungeon", "worksheet", "attachment")
_MAP_OPTIONS = {
    "hexmap": ("map", "key", "players", "ink", "colour", "color", "player"),
    "dungeon": ("map", "key", "players", "rolls", "plain", "hatched", "player"),
}


def check_tables(campaign: Campaign) -> Iterator[Problem]:
    tables = [entry.thing for entry in campaign.of_kind("table")]
    for page in campaign.of_kind("page"):
        if any(table.needs_context for table in page.thing.tables):
            tables += [table for _, table in campaign.tables_in(page)]
    if tables:
        from hexfolio.tables.check import check_nesting

        yield from check_nesting(tables, campaign.table)


def work_out_worksheets(campaign: Campaign) -> Iterator[Problem]:
    for entry in campaign.of_kind("worksheet"):
        from hexfolio.worksheets.answers import work_out
        from hexfolio.worksheets.model import Answers

        sheet = entry.thing
        inputs = sheet, [campaign.table(link) for link in sheet.tables]
        try:
            campaign.answers[entry.path] = campaign.cache.remember(
                "worksheet",
                inputs,
                Answers,
                lambda: work_out(sheet, campaign.table),  # noqa: B023
            )
        except Faults as faults:
            yield from faults.problems


def check_links(campaign: Campaign, every_name: Callable[[], Names]) -> Iterator[Problem]:
    hints: dict[str, str] = {}
    for entry in campaign.entries.values():
        for link in entry.links:
            target, fragment = campaign.names.follow(link)
            if target:
                if fragment or isinstance(link, Embed):
                    yield from _check_within(campaign, entry, link, target, fragment)
                if campaign.edition == "players" and target.kind in _BROUGHT_BY_LINKS:
                    meant = every_name().follow(link)[0]
                    if meant and meant.path not in campaign.entries:
                        message = f"{meant.path} is secret, so here players get {target.path}"
                        hint = "Rename one of the two, or make this one secret too."
                        yield warning(link.place, "secret-namesake", message, hint)
            elif is_remote(link.target):
                continue
            elif campaign.edition == "players" and (secret := every_name().follow(link)[0]):
                if isinstance(link, Link) and fold(name_in(link.target)) in fold(link.sentence):
                    message = f"players read the name of {secret.name}, which is secret"
                    hint = f"To hide the name, give the link other words: [[{link.target}|words]]"
                    yield note(link.place, "secret-name", message, hint)
            else:
                if link.target not in hints and len(hints) < _HINTS:
                    hints[link.target] = did_you_mean(link.target, every_name().all())
                hint = hints.get(link.target, "")
                yield warning(link.place, "dead-link", f"nothing is named {link.target}", hint)
        original = entry.kind == "page" and entry.thing.translation_of
        if original and campaign.edition == "referee" and not campaign.follow(original):
            yield warning(original.place, "dead-link", f"nothing is named {original.text[2:-2]}")
    yield from _check_embeds(campaign)


def _check_within(
    campaign: Campaign, entry: Entry, link: Link | Embed, target: Entry, fragment: str
) -> Iterator[Problem]:
    # For players a missing place may be a secret one, which is no fault.
    sure = campaign.edition == "referee"
    if fragment and target.kind in ("page", "hexmap", "dungeon") and sure:
        named = Prose(f"[[{link.target}#{fragment}]]", link.place)
        if campaign.anchor(target, fragment) is None and not campaign.table(named):
            places = [a.text for a in target.thing.anchors] if target.kind == "page" else []
            message = f"{target.name} has no heading or block {fragment}"
            yield warning(link.place, "dead-anchor", message, did_you_mean(fragment, places))
    spelled_out = isinstance(link, Link) and fragment.split("#")[-1] in link.sentence
    maybe_cut = fragment and not sure and campaign.has_lost_parts(target)
    if spelled_out and maybe_cut and campaign.anchor(target, fragment) is None:
        message = f"players read {fragment}, which may name a secret part of {target.name}"
        yield note(link.place, "secret-name", message, "Give the link other words, after a |.")
    if isinstance(link, Embed) and target.kind in _MAP_OPTIONS:
        known = _MAP_OPTIONS[target.kind]
        for word in " ".join(link.options).lower().split():
            if word.isalpha() and word not in known:
                hint = did_you_mean(word, known) or f"It can be {', '.join(known)}."
                yield warning(link.place, "embed-option", f"a map has no option {word}", hint)
    if isinstance(link, Embed) and link.options and entry.kind == "page" and not link.inline:
        table = campaign.table(Prose(f"[[{link.target}#{fragment}]]", link.place))
        if table and (target.kind == "table" or link.options[0].lower().startswith("roll")):
            from hexfolio.tables.check import check_embed

            yield from check_embed(table, "|".join(link.options), link.place)


def _check_embeds(campaign: Campaign) -> Iterator[Problem]:
    """Rendering shows a link in place of an embed past the limits. This says so."""

    def walk(entry: Entry, anchor: str, nesting: Nesting) -> Iterator[Problem]:
        part = campaign.section(entry, anchor) if anchor else None
        for link in entry.links:
            inside = not part or part.first <= link.place.line <= part.last
            if not (isinstance(link, Embed) and inside) or link.inline or nesting.full:
                continue
            target, within = campaign.target(link)
            if not target or (link.anchor and not within) or "timeline" in link.options:
                continue
            for page in campaign.within(target) if target.kind == "folder" else [target]:
                if page.kind != "page" or (target.kind == "folder" and page is entry):
                    continue
                if cause := nesting.refusal(page, within):
                    yield warning(link.place, "limit", f"{cause}, so a link stands here instead")
                    break
                with nesting.inside(page, within):
                    yield from walk(page, within, nesting)

    for page in campaign.of_kind("page"):
        if page.thing.print != "zine" and any(isinstance(link, Embed) for link in page.links):
            with (nesting := Nesting()).inside(page, ""):
                yield from walk(page, "", nesting)
