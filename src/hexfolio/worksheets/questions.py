"""A worksheet's inputs, once the tables that they name are known."""

import re
from collections.abc import Iterator, Mapping, Sequence

from hexfolio import limits
from hexfolio.problems import did_you_mean, error, stop_on_errors
from hexfolio.source.text import truth
from hexfolio.tables.model import Table
from hexfolio.worksheets import values
from hexfolio.worksheets.model import Input, Option, Question, Worksheet
from hexfolio.worksheets.values import Mistake

_PRINTED_UNLESS_TOLD = 24


def questions_of(sheet: Worksheet, tables: Mapping[str, Table]) -> dict[str, Question]:
    questions, problems = {}, []
    for field in sheet.inputs:
        try:
            questions[field.name] = _question(field, tables)
        except Mistake as mistake:
            problems.append(error(field.place, "bad-value", str(mistake), mistake.hint))
    stop_on_errors(problems)
    return questions


def position_of(typed: str, field: Input, options: Sequence[Option]) -> int:
    """Which option a person means, by its label or its value. Raises Mistake."""
    if field.kind == "checkbox" and (flag := truth(typed)) is not None:
        return int(flag)
    wanted = _folded(typed)
    for texts in ((o.label for o in options), (o.value for o in options)):
        for position, text in enumerate(texts):
            if _folded(text) == wanted:
                return position
    labels = [option.label for option in options]
    hint = "" if field.kind == "range" else did_you_mean(typed, labels[:200])
    listed = ", ".join(labels if len(labels) <= 12 else [*labels[:3], "…", labels[-1]])
    raise Mistake(f"{field.name} has no value {typed}", hint or f"Its values are {listed}.")


def _folded(text: str) -> values.Plain:
    return values.typed(text.strip().casefold().replace("–", "-"))


def _question(field: Input, tables: Mapping[str, Table]) -> Question:
    options = field.options or tuple(_row_options(tables[field.table.text]))
    default = position_of(field.default, field, options) if field.default else 0
    if len(field.printed) * len(options) > limits.FORMULA_STEPS // 10:
        raise Mistake(f"{field.name} has too many values under print", "List fewer.")
    printed = [position_of(text, field, options) for text in field.printed]
    evenly = range(0, len(options), -(-len(options) // _PRINTED_UNLESS_TOLD))
    return Question(options, default, tuple(dict.fromkeys(printed or evenly)))


def _row_options(table: Table) -> Iterator[Option]:
    """A row of a die table goes by its first cell; one of a reference table by its key."""
    for row in table.rows:
        label = row.cells[0].text if table.dice and row.cells[0] else row.key.text
        yield Option(re.sub(r"!?\[\[([^\[\]|]*\|)?|\]\]|[*`]", "", label), row.key.text)
