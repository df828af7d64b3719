"""What players can see now that they could not at the last build."""

from collections import Counter
from typing import Any

from hexfolio.campaign.model import Campaign
from hexfolio.campaign.sources import Sources
from hexfolio.campaign.things import shown_on


def seen_by(players: Campaign, sources: Sources) -> dict[str, Any]:
    """For the manifest. Of what is withheld it holds checksums only."""
    shown, hidden = [], {}
    for path, entry in players.entries.items():
        if entry.kind == "page":
            shown += [path, *(f"{path}: the event of {event.year}" for event in entry.thing.events)]
            if lines := sources.readings("players")[path].hidden:
                hidden[path] = list(lines)
        elif entry.kind != "folder":
            shown += [path, *(f"{path}: {name}" for name in shown_on(entry.kind, entry.thing))]
    return {"shown": shown, "hidden": hidden}


def newly_seen(before: dict[str, Any], now: dict[str, Any], sources: Sources) -> list[str]:
    old = Counter(before.get("shown", ()))
    new = list(Counter(now["shown"]) - old)
    files = set(new) & sources.found.keys()
    # A new file stands for all that is in it.
    listed = [item for item in new if item in files or item.partition(": ")[0] not in files]
    still_shown = set(now["shown"])
    for path, lines in before.get("hidden", {}).items():
        if path in still_shown and (gone := set(lines) - set(now["hidden"].get(path, ()))):
            from hexfolio.campaign.pages import revealed_lines

            numbers = revealed_lines(sources.pages[path], gone)
            starts = [number for number in numbers if not {number - 1, number - 2} & set(numbers)]
            listed += [f"{path}:{number}: a passage that was secret" for number in starts]
    return listed
