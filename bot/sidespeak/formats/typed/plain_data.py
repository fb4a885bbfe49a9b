"""Reading loosely typed data (text, lists and mappings) while collecting every error."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

from sidespeak.english import quote, series
from sidespeak.errors import Explained, in_words
from sidespeak.formats.typed import lists
from sidespeak.formats.typed.lists import DASHES
from sidespeak.formats.typed.names import candidates, match
from sidespeak_rules import Refused
from sidespeak_rules.limits import within
from sidespeak_rules.text import among, clean, fold, tidy

T = TypeVar("T")
Word = TypeVar("Word", bound=str)
_SPELLINGS = {
    "armour": "armor",
    "earlytraining": "training",
    "any": "other",
    "later": "bought",
    "defense": "defence",
    "defenses": "defences",
}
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
            self.errors.append(f"{where}: {in_words(refusal)}" if where else in_words(refusal))

    def keys(self, data: object, known: Sequence[str], where: str = "") -> dict[str, object]:
        found: dict[str, object] = {}
        with self.at(where):
            for typed, value in mapping(data).items():
                with self.at(where):
                    key = match(
                        typed if among(typed, known) else spelled(typed),
                        known,
                        "key",
                        hint=f"Keys: {', '.join(known)}.",
                    )
                    if key in found:
                        raise Explained(f"The key {quote(key)} is given twice. Keep one.")
                    found[key] = value
        return {key: value for key, value in found.items() if value != ""}

    def entries(self, data: object, where: str, limit: int, *, at_least_one: bool = False) -> list[tuple[str, object]]:
        """List a mapping whose keys are names of the writer's own. It may be written as a list of its entries."""
        with self.at(where):
            parts = data if isinstance(data, list) else [] if is_nothing(data) else [data]
            found = [entry for part in parts for entry in mapping(part).items()]
            if len(found) > limit:
                raise Explained(f"There are {len(found)} here, and the limit is {limit}.")
            if at_least_one and not found:
                raise Explained("A game has at least one.")
            self.once_each(where, [name for name, _ in found])
            return found
        return []

    def once_each(self, where: str, names: Sequence[str]) -> None:
        times = Counter(map(fold, names))
        twice = {fold(name): name for name in names if times[fold(name)] > 1}
        self.errors += [f"{where}: {quote(name)} is there twice." for name in twice.values()]

    def has_faulted(self, where: str) -> bool:
        return any(error.startswith(where) for error in self.errors)

    def each(self, data: object, where: str, read: Callable[[object], T], limit: int, on: str = ",;") -> list[T]:
        """Read a list, or one line that holds a list."""
        found = []
        with self.at(where):
            listed = items(data, on)
            if len(listed) > limit:
                raise Explained(f"There are {len(listed)} here, and the limit is {limit}.")
            for item in listed:
                with self.at(where):
                    found.append(read(item))
        return found

    def texts(self, data: object, where: str, length: int, limit: int, on: str = ",;") -> list[str]:
        return self.each(data, where, lambda item: clean(text(item), "text", length), limit, on)

    def worded(self, data: object, where: str, thing: str) -> Sequence[object]:
        """List a file's aspects or stunts. A lone line is one, unless it looks like several."""
        listed = items(data, "")
        if isinstance(data, str) and data.splitlines() == [data] and listed and lists.could_be_several(data):
            self.errors.append(
                f"{where}: {quote(data)} could be one {thing} or several. "
                'Write [One, Two] for several, or ["One, as it stands"] for one.'
            )
            return []
        return listed

    def option(self, typed: str, thing: str, on: str = ";", known: Iterable[str] = ()) -> list[str]:
        """List an option's aspects or stunts."""
        with self.at(f"{thing}s"):
            return lists.worded(typed, thing, on, known)
        return []

    def finish(self, problem: str) -> None:
        if self.errors:
            raise Explained(problem, self.errors)


def spelled(key: str) -> str:
    return _SPELLINGS.get(fold(key), key)


def unknown_keys(data: Mapping[str, object], known: Sequence[str]) -> list[str]:
    return [key for key in data if not candidates(spelled(key), known)]


def refuse_other_format(data: Mapping[str, object], known: Sequence[str], way_on: str) -> None:
    """A file whose keys are mostly unknown gets one refusal, rather than an error for each."""
    unknown = unknown_keys(data, known)
    if len(unknown) > max(2, len(data) // 2):
        keys = series(map(quote, unknown[:3]))
        raise Explained(f"That file is in another format: I don't know keys like {keys}. {way_on}")


def mapping(data: object) -> Mapping[str, object]:
    if isinstance(data, Mapping):
        return data
    if data in ("", None, []):
        return {}
    raise Explained("This should be lines of key: value.")


def items(data: object, on: str = ",;", known: Iterable[str] = ()) -> Sequence[object]:
    if isinstance(data, list):
        return [item for item in data if item != ""]
    if isinstance(data, Mapping) and data:
        return [data]
    return lists.entries(text(data or ""), on, known)


def text(data: object) -> str:
    if isinstance(data, Mapping):
        key = quote(f"{next(iter(data), '')}: …")
        raise Explained(f"{key} has a colon, which makes it a key. Put the whole text in quotes.")
    if isinstance(data, list):
        raise Explained("This should be text, not a list. Put it in quotes.")
    return str(data)


def number(data: object, low: int, high: int) -> int:
    found = re.fullmatch(r"([+-]?\d{1,9})(?:\.0+)?", tidy(text(data)).translate(DASHES))
    if not found:
        raise Explained(f"{quote(text(data))} is not a whole number.")
    return within(int(found[1]), "number", low, high)


def is_nothing(data: object) -> bool:
    return isinstance(data, str) and among(data, (*lists.NOTHING, "false", "no"))


def one_of(data: object, choices: Sequence[Word]) -> Word:
    return match(text(data), choices, "choice", hint=f"Choose {series(choices, 'or')}.")


def truth(data: object) -> bool:
    if (answer := _TRUTH.get(fold(text(data)))) is None:
        raise Explained(f"{quote(text(data))} should be true or false.")
    return answer
