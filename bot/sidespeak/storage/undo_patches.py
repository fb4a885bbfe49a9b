"""Undo patches: what it takes to undo one action on one document.

A patch's size depends on the size of the change, and not on the document's age. The journal's column `images` holds
them.
"""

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
    """The old value of a list, stored as `head`, then a run of items that the new list still has, then `tail`."""

    head: list[Any]
    start: int
    length: int
    tail: list[Any]

    @classmethod
    def between(cls, old: list[Any], new: list[Any]) -> "Splice":
        """Return the splice that turns `new` back into `old`, reusing as many items as it can find."""
        runs = {
            (old_start, new_start): _common_length(old[old_start:], new[new_start:])
            for old_start, new_start in product(range(_LOOK_AHEAD), repeat=2)
        }
        (old_start, new_start), length = max(runs.items(), key=lambda run: run[1])
        return cls(old[:old_start], new_start, length, old[old_start + length :])

    def reverted(self, new: list[Any]) -> list[Any]:
        return [*self.head, *new[self.start : self.start + self.length], *self.tail]


def _common_length(old: list[Any], new: list[Any]) -> int:
    """Count the items at the start of two lists that are the same."""
    differing = (at for at, (old_item, new_item) in enumerate(zip(old, new, strict=False)) if old_item != new_item)
    return next(differing, min(len(old), len(new)))


@dataclass(frozen=True)
class Patch:
    """What one document was before an action, as far as the action changed it."""

    id: int
    kind: str
    before: Fields | None  # the fields that changed; None if the action made the document
    dropped: bool = False  # the action removed the document, so `before` is all of it
    spliced: dict[str, Splice] = field(default_factory=dict)  # lists that changed only in part
    added: list[str] = field(default_factory=list)  # fields new in a later version, which go back to their defaults

    @classmethod
    def between(cls, key: int, kind: str, old: Fields | None, new: Fields | None) -> "Patch":
        """Return the patch that turns `new` back into `old`. None stands for a document that does not exist."""
        if old is None or new is None:
            return cls(key, kind, old, dropped=old is not None)
        before, spliced = {}, {}
        for name, old_value in old.items():
            if old_value == new.get(name, old_value):
                continue
            is_long_list = (
                isinstance(old_value, list) and isinstance(new[name], list) and len(old_value) >= _WORTH_SPLICING
            )
            splice = Splice.between(old_value, new[name]) if is_long_list else None
            if splice and splice.length >= _WORTH_SPLICING:
                spliced[name] = splice
            else:
                before[name] = old_value
        return cls(key, kind, before, spliced=spliced, added=[name for name in new if name not in old])

    def reverted(self, body: str | None) -> str | None:
        """Return the document's JSON as it was before the action, or None if the action created it."""
        if self.before is None:
            return None
        current = from_json(body) if body and not self.dropped else {}
        kept = {name: value for name, value in current.items() if name not in self.added}
        lists = {name: splice.reverted(current[name]) for name, splice in self.spliced.items()}
        return to_json(kept | self.before | lists).decode()


_PATCHES = TypeAdapter(list[Patch], config=STRICT)


def encode(patches: list[Patch]) -> str:
    return _PATCHES.dump_json(patches, exclude_defaults=True).decode()


def decode(text: str | bytes) -> list[Patch]:
    return _PATCHES.validate_json(text)
