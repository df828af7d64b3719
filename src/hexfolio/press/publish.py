"""Every PDF of an edition."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from hexfolio.cache import Cache
from hexfolio.campaign.model import Campaign, Entry
from hexfolio.press import handouts
from hexfolio.press.chapters import printable_pages
from hexfolio.press.compositor import Compositor, Progress
from hexfolio.press.onesheet import onesheet
from hexfolio.press.pango import NoPango
from hexfolio.press.printed import Printed
from hexfolio.press.shop import Job, Shop
from hexfolio.press.zine import zine
from hexfolio.problems import Place, Problem, note
from hexfolio.source.text import decode

_MOST_PAGES_UNASKED = 100
JOBS: dict[str, Callable[[Shop, Entry], Job]] = {
    "zine": zine,
    "onesheet": onesheet,
    "handout": handouts.handout,
    "screen": handouts.screen,
    "cards": handouts.cards,
}


def publish(
    campaign: Campaign, cache: Cache, progress: Progress | None = None
) -> tuple[tuple[Printed, ...], list[Problem]]:
    shop = Shop(campaign, Compositor(cache, progress))
    try:
        with shop.theme.blamed():
            return run(_jobs(shop), shop)
    except NoPango as missing:
        return (), [missing.problem]


def run(jobs: Sequence[Job], shop: Shop) -> tuple[tuple[Printed, ...], list[Problem]]:
    galleys = iter(shop.compositor.set([copy for job in jobs for copy in job.copies]))
    printed = [file for job in jobs for file in job.finish([next(galleys) for _ in job.copies])]
    problems = shop.problems + [_at_its_line(p, shop.campaign) for p in shop.compositor.problems]
    return tuple(printed), list(dict.fromkeys(problems))


def _jobs(shop: Shop) -> list[Job]:
    asking = [e for e in shop.campaign.of_kind("page") if e.thing.print and not e.unprintable]
    jobs = [handouts.tables(shop)]
    if not any(page.thing.print == "zine" for page in asking):
        if (count := len(printable_pages(shop))) > _MOST_PAGES_UNASKED:
            message = f"no zine of all {count} pages: embed some in a page that has print: zine"
            shop.problems.append(note(Place(), "print-choose", message))
        elif count:
            jobs.append(zine(shop, None))
    # What players get is named first, so that a secret page never takes a name from it.
    return jobs + [
        JOBS[p.thing.print](shop, p) for p in sorted(asking, key=lambda p: bool(p.secret))
    ]


def _at_its_line(problem: Problem, campaign: Campaign) -> Problem:
    """The typesetter knows only which file or table a character or a passage is in."""
    entry = campaign.entries.get(problem.place.file)
    if not entry or entry.kind == "folder" or not (sought := _sought(problem)):
        return problem
    near = [entry, *filter(None, (campaign.target(link)[0] for link in entry.links))]
    for source in (e for e in near if e.kind not in ("folder", "attachment")):
        lines = decode(campaign.read(source), source.path, errors="replace").split("\n")
        first = problem.place.line if source is entry else 0
        for number, line in enumerate(lines, 1):
            if number >= first and sought in line:
                return replace(problem, place=Place(source.path, number))
    return problem


def _sought(problem: Problem) -> str:
    if problem.code == "print-character":
        return chr(int(problem.message.rpartition("U+")[2].rstrip(")"), 16))
    quoted = re.search(r'"(.+)"', f"{problem.message} {problem.hint}")
    return quoted[1] if quoted and not problem.place.line else ""
