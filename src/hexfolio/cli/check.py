"""hexfolio check"""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hexfolio.cli import terminal
from hexfolio.cli.build import FOLDER
from hexfolio.problems import Faults, Place, Problem

if TYPE_CHECKING:
    from hexfolio.campaign.editions import Withheld


@click.command()
@click.argument("folder", metavar="[DIR]", type=FOLDER, default=".")
@click.option("--json", "as_json", is_flag=True, help="For programs.")
@click.option("--all", "everything", is_flag=True, help="List every warning, however many.")
def command(folder: Path, as_json: bool, everything: bool) -> None:
    """List problems, what is withheld from players and what they get. Writes nothing."""
    try:
        problems, withheld, brought = _check(folder)
    except Faults as faults:
        problems, withheld, brought = sorted(set(faults.problems)), [], {}
    if as_json:
        report = {
            "problems": [
                {
                    "severity": p.severity,
                    "code": p.code,
                    **_at(p.place),
                    "message": p.message,
                    "hint": p.hint,
                }
                for p in problems
            ],
            "withheld": [{**_at(item.place), "reason": item.reason} for item in withheld],
            "included": [
                {"file": file, "linked_from": _at(place)} for file, place in brought.items()
            ],
        }
        click.echo(json.dumps(report, indent=1))
    else:
        terminal.listing("Withheld from players", [f"{w.place}: {w.reason}" for w in withheld])
        lines = [f"{file}: linked from {place}" for file, place in brought.items()]
        terminal.listing("Besides pages, players get", lines)
        terminal.report(problems, everything)
        counts = [sum(p.severity == kind for p in problems) for kind in ("error", "warning")]
        terminal.say(
            f"{terminal.count(counts[0], 'error')}, {terminal.count(counts[1], 'warning')}."
        )
    if any(problem.severity == "error" for problem in problems):
        raise SystemExit(1)


def _check(folder: Path) -> tuple[list[Problem], list["Withheld"], dict[str, Place]]:
    from hexfolio.cache import Cache
    from hexfolio.campaign.editions import Editions
    from hexfolio.campaign.model import EDITIONS
    from hexfolio.campaign.sources import Sources

    sources = Sources(folder, Cache())
    editions = Editions(sources)
    found = (problem for edition in EDITIONS for problem in editions.campaign(edition).problems)
    return (
        sorted({*sources.problems, *found}),
        editions.withheld(),
        dict(sorted(editions.brought.items())),
    )


def _at(place: Place) -> dict[str, object]:
    return {"file": place.file, "line": place.line}
