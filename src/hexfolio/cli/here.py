"""The campaign in the current folder, for commands that take the name of one thing in it."""

from pathlib import Path

from hexfolio.cache import Cache
from hexfolio.campaign.editions import Editions
from hexfolio.campaign.model import Campaign, Edition, Entry, Kind
from hexfolio.campaign.sources import Sources
from hexfolio.markup.model import Link
from hexfolio.markup.targets import split_target
from hexfolio.problems import Faults, Place, did_you_mean, error, stop_on_errors


def open_here(edition: Edition, wanted: str = "") -> Campaign:
    """Asking for `wanted` by name brings it to players as a link would. A secret is refused."""
    root = Path.cwd()
    editions = Editions(Sources(root, Cache.of(root)), _link(wanted) if wanted else None)
    campaign = editions.campaign(edition)
    if wanted and edition == "players":
        whole = editions.campaign("referee")
        entry, fragment = whole.names.follow(_link(wanted))
        mine = entry and campaign.entries.get(entry.path)
        cut = (
            entry
            and mine
            and fragment
            and whole.anchor(entry, fragment)
            and not campaign.anchor(mine, fragment)
        )
        if entry and (cut or not mine):
            message = f"{wanted} is secret: {entry.secret or 'it stands in a secret part'}"
            hint = "Add --edition referee for the referee's version."
            raise Faults(error(Place(entry.path), "secret", message, hint))
    stop_on_errors(problem for problem in campaign.problems if problem.severity == "error")
    return campaign


def named(campaign: Campaign, name: str, *kinds: Kind) -> Entry:
    """Given `kinds`, only a thing of one of them."""
    for kind in kinds or [None]:
        if entry := campaign.names.follow(_link(name), kind)[0]:
            return entry
    names = [entry.name for entry in campaign.entries.values() if not kinds or entry.kind in kinds]
    what = f"no {' or '.join(kinds)}" if kinds else "nothing"
    raise Faults(error(Place(), "not-found", f"{what} is named {name}", did_you_mean(name, names)))


def _link(name: str) -> Link:
    target, fragment, _ = split_target(name)
    return Link(target.removeprefix("./").removeprefix("content/"), fragment)
