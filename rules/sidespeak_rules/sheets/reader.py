"""Reading loosely typed data (text, lists and mappings) while collecting every error."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

from sidespeak_rules.errors import Refused
from sidespeak_rules.names import among, match
from sidespeak_rules.text import DASHES, clean, fold, quote, split, tidy, within

T = TypeVar("T")
NOTHING = ("none", "nothing", "n/a", "-")
_BULLET = re.compile(r"^ *(?:[•·▪]|[-–—*](?= *[^\W\d])) *", re.MULTILINE)
_SPELLINGS = {"armour": "armor", "earlytraining": "training", "any": "other", "defense": "defence"}
_TRUTH = {"true": True, "yes": True, "y": True, "on": True, "false": False, "no": False, "n": False, "off": False}


class Reader:
    def __init__(self) -> None:
        self.errors: list[str] = []

    @contextmanager
    def at(self, where: str) -> Iterator[None]:
        """Note a refusal under the key that caused it, and read on."""
        try:
            yield
        except Refused as refusal:
            self.errors.append(f"{where}: {refusal}" if where else str(refusal))

    def keys(self, data: object, known: Sequence[str], where: str = "") -> dict[str, object]:
        found: dict[str, object] = {}
        with self.at(where):
            for typed, value in mapping(data).items():
                with self.at(where):
                    key = match(_SPELLINGS.get(fold(typed), typed), known, "key", hint=f"Keys: {', '.join(known)}.")
                    if key in found:
                        raise Refused(f"The key {quote(key)} is given twice. Keep one.")
                    found[key] = value
        return {key: value for key, value in found.items() if value != ""}

    def each(self, data: object, where: str, read: Callable[[object], T], limit: int, on: str = ",;") -> list[T]:
        """Read a list, or one line that holds a list."""
        found = []
        with self.at(where):
            listed = items(data, on)
            if len(listed) > limit:
                raise Refused(f"There are {len(listed)} here, and the limit is {limit}.")
            for item in listed:
                with self.at(where):
                    found.append(read(item))
        return found

    def texts(self, data: object, where: str, length: int, limit: int, on: str = ",;") -> list[str]:
        return self.each(data, where, lambda item: clean(text(item), "text", length), limit, on)

    def finish(self, problem: str) -> None:
        if self.errors:
            raise Refused(problem, details=self.errors)


def mapping(data: object) -> Mapping[str, object]:
    if isinstance(data, Mapping):
        return data
    if data in ("", None, []):
        return {}
    raise Refused("This should be lines of key: value.")


def items(data: object, on: str = ",;") -> Sequence[object]:
    if isinstance(data, list):
        return [item for item in data if item != ""]
    if isinstance(data, Mapping) and data:
        return [data]
    typed = _BULLET.sub("", text(data or ""))
    return [] if among(typed, NOTHING) else split(typed, on)


def text(data: object) -> str:
    if isinstance(data, Mapping):
        key = quote(f"{next(iter(data), '')}: …")
        raise Refused(f"{key} has a colon, which makes it a key. Put the whole text in quotes.")
    if isinstance(data, list):
        raise Refused("This should be text, not a list. Put it in quotes.")
    return str(data)


def number(data: object, low: int, high: int) -> int:
    found = re.fullmatch(r"([+-]?\d{1,9})(?:\.0+)?", tidy(text(data)).translate(DASHES))
    if not found:
        raise Refused(f"{quote(text(data))} is not a whole number.")
    return within(int(found[1]), "number", low, high)


def truth(data: object) -> bool:
    if (answer := _TRUTH.get(fold(text(data)))) is None:
        raise Refused(f"{quote(text(data))} should be true or false.")
    return answer
