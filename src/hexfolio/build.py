"""The way of the data: files, editions, wiki and press, output."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from hexfolio import output
from hexfolio.cache import Cache, digest
from hexfolio.campaign.editions import Editions
from hexfolio.campaign.finding import source_folders
from hexfolio.campaign.model import EDITIONS, Campaign, Edition
from hexfolio.campaign.reveals import newly_seen, seen_by
from hexfolio.campaign.sources import Sources
from hexfolio.output import Artifact, Record
from hexfolio.problems import Faults, Place, Problem, error, stop_on_errors
from hexfolio.wiki.plan import Download
from hexfolio.wiki.site import site
from hexfolio.workers import forked

T = TypeVar("T")
Progress = Callable[[str, int, int], None]


class Built(Struct, frozen=True):
    problems: list[Problem]
    #: The number of pages and of PDFs in each edition.
    counts: dict[Edition, tuple[int, int]]
    withheld: int
    #: What players can newly see; None if this is the first build for them.
    revealed: list[str] | None


def build(
    root: Path,
    out: Path,
    wanted: Sequence[Edition] = EDITIONS,
    pdfs: bool = True,
    strict: bool = False,
    progress: Progress = lambda label, done, total: None,
) -> Built:
    """Raises Faults, and leaves the output as it was, on any error; if `strict`, on any warning."""
    output.check_folder(out, source_folders(root))
    cache = Cache.of(root)
    sources = Sources(root, cache)
    editions = Editions(sources)
    campaigns = [editions.campaign(edition) for edition in wanted]
    problems = [*sources.problems, *(p for campaign in campaigns for p in campaign.problems)]
    stop_on_errors(problems)

    files: dict[str, Artifact] = {}
    counts = {}
    for campaign in campaigns:
        printed, downloads = _printed(campaign, progress, problems) if pdfs else ({}, [])
        pages, faults = site(campaign, downloads)
        problems += faults
        files |= {f"{campaign.edition}/{url}": file for url, file in (pages | printed).items()}
        counts[campaign.edition] = (
            len(campaign.of_kind("page")),
            sum(".pdf" in url for url in printed),
        )
    stop_on_errors(problems)
    if strict and any(problem.severity == "warning" for problem in problems):
        raise Faults(
            *problems,
            error(Place(), "strict", "--strict allows no warning, so nothing was written"),
        )

    before = output.read_manifest(out).memo
    seen = seen_by(editions) if "players" in wanted else {}
    record_key = cache.key("written", os.fsencode(out))
    record = cache.get(record_key, Record) or {}
    changed = output.write(out, files, seen, record, partial(_on_all_cores, cache))
    cache.put(record_key, record)
    # A page that was not made again has not asked for its entries, so only a change may sweep.
    if changed and pdfs and len(campaigns) == len(EDITIONS):
        cache.sweep()
    revealed = newly_seen(before, seen, sources) if before and seen else None
    return Built(problems, counts, len(editions.withheld()), revealed)


def _on_all_cores(cache: Cache, work: Callable[[range], T], batches: list[range]) -> Iterator[T]:
    """Each worker says which cache entries it used, so that they are not swept."""

    def watched(batch: range) -> tuple[T, set[str]]:
        before, cache.used = cache.used, set()
        try:
            return work(batch), cache.used
        finally:
            cache.used = before

    for result, used in (forked if len(batches) > 2 else map)(watched, batches):
        cache.used |= used
        yield result


def _printed(
    campaign: Campaign, progress: Progress, problems: list[Problem]
) -> tuple[dict[str, Artifact], list[Download]]:
    from hexfolio.press.publish import publish

    printed, faults = publish(campaign, campaign.cache, progress)
    problems += faults
    files = {one.path: Artifact(digest(one.data), partial(bytes, one.data)) for one in printed}
    return files, [Download(one.path, one.title, one.source, one.kind) for one in printed]
