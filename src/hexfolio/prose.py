"""Markdown that stands inside another thing: a table's cell, a hex's note, a room's text."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import astuple

from hexfolio.problems import Place

T = TypeVar("T")


class Prose(Struct, frozen=True, array_like=True):
    """Markdown as typed, and where. A field that names another thing holds `[[its name]]`.

    A model keeps all its Markdown in this type. That is how the campaign finds the links in
    it, and cuts secrets from it, without knowing the model.
    """

    text: str = ""
    place: Place = Place()

    def __bool__(self) -> bool:
        return bool(self.text)


def prose_in(model: object) -> Iterator[Prose]:
    """Each piece of prose in a tree of structs, tuples and dicts."""
    if isinstance(model, Prose):
        if model:
            yield model
    elif isinstance(model, Struct):
        yield from prose_in(astuple(model))
    elif isinstance(model, tuple | dict):
        for part in model.values() if isinstance(model, dict) else model:
            if not isinstance(part, int | float | str):
                yield from prose_in(part)


def rewritten(model: T, rewrite: Callable[[Prose], Prose]) -> T:
    """The same tree with each piece of prose passed through `rewrite`."""

    def walk(part: Any) -> Any:
        if isinstance(part, Prose):
            return rewrite(part)
        if isinstance(part, Struct):
            return type(part)(*map(walk, astuple(part)))
        if isinstance(part, dict):
            return {key: walk(value) for key, value in part.items()}
        return tuple(map(walk, part)) if type(part) is tuple else part

    return cast(T, walk(model))
