"""The bundled templates' bytecode, kept where Python keeps the engine's own.

Compiling them takes a fifth of a rebuild. Code does not belong in the campaign's cache, and a
campaign's own templates are never kept.
"""

import sys
from contextlib import suppress
from pathlib import Path

from jinja2 import FileSystemBytecodeCache, __version__
from jinja2.bccache import Bucket

from hexfolio.cache import digest


class Compiled(FileSystemBytecodeCache):
    def __init__(self) -> None:
        # Jinja notices another source or Python, but not other options, which theme.py sets.
        here = Path(__file__).parent
        options = digest(__version__, sys.version, (here / "theme.py").read_bytes())[:8]
        super().__init__(str(here / "__pycache__"), f"%s-{options}.jinja")

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        if not sys.dont_write_bytecode:
            with suppress(OSError):
                super().dump_bytecode(bucket)
