"""Everything in the campaign's folder, read and checked. Editions are made from this."""

from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from hexfolio.cache import Cache, digest
from hexfolio.campaign.addresses import HOMES
from hexfolio.campaign.finding import Found, find, is_campaign, walk
from hexfolio.campaign.model import Body, Edition, Settings
from hexfolio.campaign.reading import PageFile, Reading
from hexfolio.campaign.settings import read_setup
from hexfolio.campaign.things import Thing, read_thing
from hexfolio.markup.model import Anchor
from hexfolio.problems import Faults, Place, Problem, error, left_out, note, stop_on_errors, warning
from hexfolio.source.text import read_bytes
from hexfolio.workers import in_parallel

_PAGES_WORTH_WORKERS = 60


class Sources:
    """Raises Faults, with every problem, if any file of hexfolio's own formats has an error."""

    def __init__(self, root: Path, cache: Cache) -> None:
        self.root, self.cache = root.resolve(), cache
        self.problems: list[Problem] = []
        self.settings = Settings()
        self.content = "content/" if is_campaign(self.root) else ""
        self.found: dict[str, Found] = {}
        self.pages: dict[str, PageFile] = {}
        self.things: dict[str, Thing] = {}
        self.stamps: dict[str, str] = {}
        self._readings: dict[Edition, dict[str, Reading]] = {}
        self._read_files()
        own = walk(self.root, "templates/", self.problems) if self.content else ()
        self.templates = {p.partition("/")[2]: read_bytes(self.root / p, p) for p in own}
        for reading in self.readings("players").values():
            self.problems += reading.problems
        self._count_what_cannot_run()
        if not (self.pages or self.things or self.problems):
            message = f"there is no page, table or map in {self.root.name}"
            self.problems.append(
                error(Place(), "empty", message, "hexfolio new DIR starts a campaign.")
            )
        stop_on_errors(self.problems)
        self._guess_what_is_published()
        self.settings = replace(self.settings, title=self.settings.title or self._guess_the_title())

    def _read_files(self) -> None:
        setup = read_setup(self.root, self.cache)
        self.settings = setup.settings
        for found in find(self.root, self.settings.exclude, self.problems):
            try:
                if found.kind == "page":
                    data = read_bytes(self.root / found.path, found.path)
                    defaults = setup.blog.defaults_for(found.path)
                    breaks = self.settings.line_breaks
                    file = PageFile(found.path, found.name, found.folder, data, defaults, breaks)
                    self.pages[found.path], self.stamps[found.path] = file, digest(file)
                elif found.kind != "attachment":
                    data = read_bytes(self.root / found.path, found.path)
                    self.things[found.path] = read_thing(found, data)
                    self.stamps[found.path] = digest(found, data)
                self.found[found.path] = found
            except Faults as faults:
                self.problems += left_out(faults) if found.kind == "page" else faults.problems

    def _count_what_cannot_run(self) -> None:
        readings = self.readings("players").items()
        unrun = [(name, Place(path, line)) for path, r in readings for name, line in r.unrun]
        if unrun:
            counts = Counter(name for name, _ in unrun).most_common()
            listed = ", ".join(f"{count} of {name}" for name, count in counts)
            message = f"cannot run these blocks, here and elsewhere: {listed}"
            hint = "They are left out for players, and marked in the referee's wiki."
            self.problems.append(warning(unrun[0][1], "cannot-run", message, hint))

    def _guess_what_is_published(self) -> None:
        if self.settings.publish:
            return
        readings = self.readings("players").items()
        marked = next((path for path, r in readings if r.secrecy.marked is not None), None)
        self.settings = replace(self.settings, publish="marked" if marked else "all")
        if marked:
            message = "this page has a publish key, so players get only pages marked publish: true"
            hint = "To settle it, write publish: marked or publish: all in campaign.yaml."
            self.problems.append(note(Place(marked), "publish-marked", message, hint))

    def _guess_the_title(self) -> str:
        """Only a vault is named by its folder. Any other build must not depend on its path."""
        if (self.root / ".obsidian").is_dir():
            return self.root.name
        for path, reading in self.readings("players").items():
            found, secrecy = self.found[path], reading.secrecy
            public = not secrecy.reason and (secrecy.marked or self.settings.publish == "all")
            is_home = not found.folder and found.name.lower() in HOMES
            if public and is_home and reading.page.title != found.name:
                return reading.page.title
        return "Campaign"

    def stamp(self, path: str) -> str:
        """An attachment may be large, so its size and times stand in for its bytes."""
        if path not in self.stamps and path in self.found:
            stat = (self.root / path).stat()
            self.stamps[path] = digest(path, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
        return self.stamps.get(path, "")

    def readings(self, edition: Edition) -> dict[str, Reading]:
        """A page with nothing to cut is read once for both editions."""
        if edition not in self._readings:
            players = edition == "players"
            readings = {} if players else dict(self.readings("players"))
            paths = list(self.pages) if players else [p for p, r in readings.items() if r.withheld]
            jobs = []
            for path in paths:
                keys = self._keys(path, players)
                if reading := self.cache.get(keys[0], Reading):
                    readings[path] = reading
                else:
                    jobs.append((self.pages[path], players, self.cache.folder, *keys))
            if jobs:
                # Imported before any worker is forked, so that none has to.
                import hexfolio.campaign.pages  # noqa: F401
            fresh = in_parallel(_read_and_remember, jobs, _PAGES_WORTH_WORKERS, batch=16)
            readings.update(zip((job[0].path for job in jobs), fresh, strict=True))
            self._readings[edition] = {path: readings[path] for path in self.pages}
        return self._readings[edition]

    def body(self, path: str, edition: Edition, part: Anchor | None) -> Body:
        players = edition == "players" or not self.readings("players")[path].withheld

        def read() -> Body:
            from hexfolio.campaign.pages import read_page, read_part

            file = self.pages[path]
            return read_part(file, players, part) if part else read_page(file, players)[1]

        inputs = (self.stamps[path], players, *([part] if part else []))
        return self.cache.remember("body", inputs, Body, read)

    def _keys(self, path: str, players: bool) -> tuple[str, str]:
        inputs = self.stamps[path], players
        return self.cache.key("page", inputs), self.cache.key("body", inputs)


def _read_and_remember(job: tuple[PageFile, bool, Path | None, str, str]) -> Reading:
    """The body goes straight into the cache, so that no process holds every page's HTML."""
    from hexfolio.campaign.pages import read_page

    file, players, folder, reading_key, body_key = job
    reading, body = read_page(file, players)
    cache = Cache(folder)
    cache.put(body_key, body)
    cache.put(reading_key, reading)
    return reading
