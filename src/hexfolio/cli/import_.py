"""hexfolio import"""

import os
from importlib import import_module
from pathlib import Path

import click

from hexfolio import limits
from hexfolio.cli import terminal
from hexfolio.exchange.imported import Imported
from hexfolio.problems import Faults, Place, error
from hexfolio.source.text import decode, read_bytes

_IMPORTERS = {
    ".csv": "spreadsheet",
    ".tsv": "spreadsheet",
    ".tab": "spreadsheet",
    ".json": "foundry_in",
    ".yml": "foundry_in",
    ".yaml": "foundry_in",
    ".wxx": "worldographer",
    ".hxm": "hexographer",
}
_TO_CSV = "Save the sheet as CSV, and import that."
_TO_TEXT = "Copy the table, paste it into a .txt file, and import that."
_UNREAD = dict.fromkeys((".xlsx", ".xls", ".ods", ".numbers"), _TO_CSV) | dict.fromkeys(
    (".pdf", ".docx", ".doc", ".odt", ".rtf", ".html", ".htm"), _TO_TEXT
)


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Bring in another program's table or hex map, as a new file.

    Tables: CSV, TSV, Foundry's JSON, or text pasted from a blog or a PDF.
    Maps: Text Mapper, Worldographer or Hexographer.
    """
    imported = _convert(file)
    path = _destination(file.stem.strip(". "), imported.suffix)
    path.parent.mkdir(exist_ok=True)
    try:
        with path.open("xb") as new:
            new.write(imported.text.encode())
    except FileExistsError:
        hint = f"Rename {file.name}, or move the old file away."
        raise Faults(error(Place(path.as_posix()), "exists", "this file exists", hint)) from None
    terminal.report(imported.problems)
    click.echo(path.as_posix())


def _convert(file: Path) -> Imported:
    name, suffix = file.as_posix(), file.suffix.lower()
    if hint := _UNREAD.get(suffix):
        raise Faults(error(Place(name), "import", f"cannot read {suffix} files", hint))
    importer = _IMPORTERS.get(suffix)
    is_text = importer in (None, "spreadsheet")
    data = read_bytes(file, name, limits.TEXT_BYTES if is_text else limits.UNPACKED_BYTES)
    if not importer:
        from hexfolio.exchange.textmapper import recognise

        importer = "textmapper" if recognise(decode(data, name)) else "pasted"
    imported: Imported = import_module(f"hexfolio.exchange.{importer}").convert(
        data, file.stem, name
    )
    return imported


def _destination(name: str, suffix: str) -> Path:
    """A folder without content/, in that exact case, is a vault: all its files stand together."""
    if not any(entry.name == "content" and entry.is_dir() for entry in os.scandir()):
        return Path(name + suffix)
    return (
        Path("tables", f"{name}.yaml")
        if suffix == ".table.yaml"
        else Path("content", name + suffix)
    )
