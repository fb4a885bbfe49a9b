"""Helpers for converting an object that may have only some of its fields, as in an undo patch."""

from collections.abc import Callable
from typing import Any

Fields = dict[str, Any]
Converter = Callable[[Any], Any]


def converted(old: Fields, **converters: Converter) -> Fields:
    """Convert the named fields where they are there and not null, and keep the rest."""
    return {
        name: converters[name](value) if name in converters and value is not None else value
        for name, value in old.items()
    }


def each(converter: Converter) -> Converter:
    """Return a converter for a list, given the converter for one item."""
    return lambda items: [converter(item) for item in items]


def without(old: Fields, *names: str) -> Fields:
    return {name: value for name, value in old.items() if name not in names}
