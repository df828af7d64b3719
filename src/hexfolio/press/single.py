"""One thing as a PDF, for `export`."""

from hexfolio.cache import Cache
from hexfolio.campaign.model import Campaign, Entry
from hexfolio.press.compositor import Compositor
from hexfolio.press.handouts import handout
from hexfolio.press.pango import NoPango
from hexfolio.press.printable import why_barred
from hexfolio.press.publish import JOBS, run
from hexfolio.press.shop import Shop
from hexfolio.problems import Faults, Place, Problem, error


def pdf_of(
    campaign: Campaign, entry: Entry, cache: Cache, problems: list[Problem] | None = None
) -> bytes:
    """As the build prints it, or else as a handout. Warnings are added to `problems`."""
    shop = Shop(campaign, Compositor(cache))
    place, for_print = Place(entry.path), shop.campaign.entries[entry.path]
    # A table typed in a page comes with that page's path.
    entry = for_print if for_print.kind == entry.kind else entry
    if entry.unprintable:
        message = f"{why_barred(entry)}, and those are in no PDF"
        raise Faults(error(place, "print-draft", message, "Mark it secret instead."))
    if entry.kind in ("folder", "attachment"):
        hint = "Embed it in a page, and export that."
        raise Faults(error(place, "print-kind", f"{entry.name} is no page, table or map", hint))
    job = JOBS.get(entry.thing.print if entry.kind == "page" else "", handout)
    try:
        with shop.theme.blamed():
            printed, found = run([job(shop, entry)], shop)
    except NoPango as missing:
        raise Faults(
            error(place, "no-pango", missing.problem.message, missing.problem.hint)
        ) from None
    if not printed:
        raise Faults(*found, error(place, "print-empty", f"{entry.name} has nothing to print"))
    if problems is not None:
        problems += found
    return printed[0].data
