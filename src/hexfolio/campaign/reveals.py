"""What players can see now that they could not at the last build."""

from collections import Counter
from typing import Any

from hexfolio.campaign.editions import Editions
from hexfolio.campaign.sources import Sources
from hexfolio.campaign.things import shown_on


def seen_by(editions: Editions) -> dict[str, Any]:
    """For the manifest. Of what is withheld it holds only checksums and counts."""
    shown, hidden = [], {}
    for path, entry in editions.campaign("players").entries.items():
        if entry.kind == "page":
            shown += [path, *(f"{path}: the event of {event.year}" for event in entry.thing.events)]
            if lines := editions.sources.readings("players")[path].hidden:
                hidden[path] = list(lines)
        elif entry.kind != "folder":
            shown += [path, *(f"{path}: {name}" for name in shown_on(entry.kind, entry.thing))]
    parts = (item for item in editions.withheld() if item.reason.startswith("a secret "))
    return {"shown": shown, "hidden": hidden, "parts": Counter(item.place.file for item in parts)}


def newly_seen(before: dict[str, Any], now: dict[str, Any], sources: Sources) -> list[str]:
    new = list(Counter(now["shown"]) - Counter(before.get("shown", ())))
    files, still_shown = set(new) & sources.found.keys(), set(now["shown"])
    # A new file stands for all that is in it.
    listed = [item for item in new if item in files or item.partition(": ")[0] not in files]
    for path, lines in before.get("hidden", {}).items():
        if path in still_shown and (gone := set(lines) - set(now["hidden"].get(path, ()))):
            from hexfolio.campaign.pages import revealed_lines

            numbers = set(revealed_lines(sources.pages[path], gone))
            starts = sorted(n for n in numbers if numbers.isdisjoint((n - 1, n - 2)))
            listed += [f"{path}:{number}: a passage that was secret" for number in starts]
    # A secret that was reworded as it was revealed cannot be told from one that was deleted.
    for path in Counter(before.get("parts", {})) - now["parts"]:
        if path in still_shown and not any(item.startswith(f"{path}:") for item in listed):
            listed.append(f"{path}: a part that was secret, unless you deleted it")
    return listed
