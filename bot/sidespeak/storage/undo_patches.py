"""What it takes to undo one action on one document. Its size follows the change, and not the document's age."""

from dataclasses import dataclass, field
from itertools import product
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from sidespeak.storage.codec import STRICT

Fields = dict[str, Any]
_WORTH_SPLICING = 4  # items that stayed
_LOOK_AHEAD = 4  # a full Advance history changes at its start as well as at its end


@dataclass(frozen=True)
class Splice:
    """A list as it was: `head`, then a run of items that it still has, then `tail`."""

    head: list[Any]
    start: int
    length: int
    tail: list[Any]

    @classmethod
    def between(cls, old: list[Any], new: list[Any]) -> "Splice":
        runs = {(was, now): _run(old[was:], new[now:]) for was, now in product(range(_LOOK_AHEAD), repeat=2)}
        (was, now), length = max(runs.items(), key=lambda run: run[1])
        return cls(old[:was], now, length, old[was + length :])

    def reverted(self, new: list[Any]) -> list[Any]:
        return [*self.head, *new[self.start : self.start + self.length], *self.tail]


def _run(old: list[Any], new: list[Any]) -> int:
    differing = (at for at, (was, now) in enumerate(zip(old, new, strict=False)) if was != now)
    return next(differing, min(len(old), len(new)))


@dataclass(frozen=True)
class Patch:
    id: int
    kind: str
    before: Fields | None  # the fields that changed; None if the action made the document
    dropped: bool = False  # the action removed the document, so `before` is all of it
    spliced: dict[str, Splice] = field(default_factory=dict)  # lists that changed only in part
    added: list[str] = field(default_factory=list)  # fields new in a later version, which go back to their defaults

    @classmethod
    def between(cls, key: int, kind: str, old: Fields | None, new: Fields | None) -> "Patch":
        if old is None or new is None:
            return cls(key, kind, old, dropped=old is not None)
        before, spliced = {}, {}
        for name, was in old.items():
            if was == new.get(name, was):
                continue
            long = isinstance(was, list) and isinstance(new[name], list) and len(was) >= _WORTH_SPLICING
            splice = Splice.between(was, new[name]) if long else None
            if splice and splice.length >= _WORTH_SPLICING:
                spliced[name] = splice
            else:
                before[name] = was
        return cls(key, kind, before, spliced=spliced, added=[name for name in new if name not in old])

    def reverted(self, body: str | None) -> str | None:
        if self.before is None:
            return None
        now = from_json(body) if body and not self.dropped else {}
        kept = {name: value for name, value in now.items() if name not in self.added}
        lists = {name: splice.reverted(now[name]) for name, splice in self.spliced.items()}
        return to_json(kept | self.before | lists).decode()


_IMAGES = TypeAdapter(list[Patch], config=STRICT)


def encode(images: list[Patch]) -> str:
    return _IMAGES.dump_json(images, exclude_defaults=True).decode()


def decode(text: str | bytes) -> list[Patch]:
    return _IMAGES.validate_json(text)
