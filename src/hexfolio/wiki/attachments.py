"""The files that pages link or embed. Pictures are resized, and lose their metadata."""

from functools import partial
from pathlib import Path

from msgspec import Struct

from hexfolio import limits
from hexfolio.cache import Cache
from hexfolio.campaign.model import Campaign, Entry
from hexfolio.output import Artifact
from hexfolio.problems import Faults, Problem, left_out
from hexfolio.render.images import Picture, fitted, is_picture, suffix_of
from hexfolio.source.text import read_bytes
from hexfolio.workers import in_parallel

# Twice the width of the page's column, for dense screens, and for maps opened by themselves.
_WIDTH, _HEIGHT = 1800, 3600


class _Checked(Struct, frozen=True):
    size: tuple[int, int] = (0, 0)
    problems: tuple[Problem, ...] = ()


class Attachments(Struct, frozen=True):
    files: dict[str, Artifact]
    #: Of each one that could be read, by its path; 0 by 0 if it is no picture.
    sizes: dict[str, tuple[int, int]]
    problems: list[Problem]


def attachments(campaign: Campaign) -> Attachments:
    cache, entries = campaign.cache, campaign.of_kind("attachment")
    keys = {e.path: (cache.key("size", e.stamp), cache.key("picture", e.stamp)) for e in entries}
    checked = {e.path: cache.get(keys[e.path][0], _Checked) for e in entries}
    new = [entry for entry in entries if not checked[entry.path]]
    jobs = [(entry, campaign.root, cache.folder, *keys[entry.path]) for entry in new]
    checked.update(zip((e.path for e in new), in_parallel(_check, jobs, worth_it=4), strict=True))

    def make(entry: Entry) -> bytes:
        if not is_picture(entry):
            return campaign.read(entry)
        return cache.get(keys[entry.path][1], bytes) or _fitted(entry, campaign.read(entry)).data

    found = Attachments({}, {}, [])
    for entry in entries:
        result = checked[entry.path]
        assert result
        found.problems.extend(result.problems)
        if not result.problems:
            found.sizes[entry.path] = result.size
            found.files[entry.url] = Artifact(entry.stamp, partial(make, entry))
    return found


def _fitted(entry: Entry, data: bytes) -> Picture:
    return fitted(data, entry.path, suffix_of(entry), _WIDTH, _HEIGHT)


def _check(job: tuple[Entry, Path, Path | None, str, str]) -> _Checked:
    entry, root, folder, size_key, picture_key = job
    cache, result = Cache(folder), _Checked()
    try:
        data = read_bytes(root / entry.path, entry.path, limits.ATTACHMENT_BYTES)
        if is_picture(entry):
            picture = _fitted(entry, data)
            cache.put(picture_key, picture.data)
            result = _Checked((picture.width, picture.height))
    except Faults as faults:
        result = _Checked(problems=left_out(faults))
    cache.put(size_key, result)
    return result
