"""A page's file, and what comes of reading it. `pages` does the work, and is slow to import."""

import re
import zlib
from typing import Any

from msgspec import Struct

from hexfolio.campaign.model import Page
from hexfolio.campaign.secrecy import Secrecy
from hexfolio.problems import Problem


class PageFile(Struct, frozen=True):
    """All that reading a page depends on."""

    path: str
    name: str
    folder: str
    data: bytes
    defaults: dict[str, Any]
    line_breaks: bool


class Reading(Struct, frozen=True, omit_defaults=True):
    page: Page
    secrecy: Secrecy = Secrecy()
    #: The line and kind of each secret that was cut.
    withheld: tuple[tuple[int, str], ...] = ()
    #: A `fingerprint` of each line that was cut, by which a later build sees it revealed.
    hidden: tuple[int, ...] = ()
    #: The plugin and line of each thing that cannot be run.
    unrun: tuple[tuple[str, int], ...] = ()
    problems: tuple[Problem, ...] = ()


def fingerprint(line: str) -> int:
    """Of a line's words, whether it is marked secret or not. 0 if it has none."""
    words = re.findall(
        r"[^\W_]+", re.sub(r"\[![^\]]{0,200}\]|\{\W{0,3}secret\W?\}|<[^<>!]*>", "", line)
    )
    return zlib.crc32(" ".join(words).encode())
