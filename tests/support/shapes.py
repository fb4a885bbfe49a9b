"""Whether a value is what its annotations say, so that every test also checks each fact and document that it makes."""

import dataclasses
from collections.abc import Mapping
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints


@cache
def _fields(kind):
    hints = get_type_hints(kind)
    return [(field.name, _test_of(hints[field.name])) for field in dataclasses.fields(kind)]


@cache
def _test_of(hint):
    kind, parts = get_origin(hint), get_args(hint)
    if hint is Any:
        return lambda value: True
    if kind is Literal:
        return parts.__contains__
    if kind is type:
        return lambda value: isinstance(value, type) and issubclass(value, parts[0])
    if kind is None:
        while hasattr(hint, "__supertype__"):
            hint = hint.__supertype__
        return lambda value: isinstance(value, hint) and (not dataclasses.is_dataclass(value) or _is_whole(value))
    tests = [_test_of(part) for part in parts if part is not ...]
    if kind in (Union, UnionType):
        return lambda value: any(test(value) for test in tests)
    if issubclass(kind, Mapping):
        return lambda value: (
            isinstance(value, kind) and all(map(tests[0], value)) and all(map(tests[1], value.values()))
        )
    if kind is tuple and ... not in parts:
        return lambda value: isinstance(value, tuple) and all(test(at) for test, at in zip(tests, value, strict=True))
    return lambda value: isinstance(value, kind) and all(map(tests[0], value))


def _is_whole(value):
    for name, test in _fields(type(value)):
        assert test(getattr(value, name)), f"{type(value).__name__}.{name} is {getattr(value, name)!r}"
    return True


def require_whole(*values):
    assert all(map(_is_whole, values))
