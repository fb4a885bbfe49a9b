"""The rules' dataclasses as JSON, strictly: an unknown field is an error, never a silent reset."""

from dataclasses import dataclass
from typing import Any, get_args

from pydantic import ConfigDict, TypeAdapter
from pydantic_core import from_json, to_json

from sidespeak_rules.documents import Document
from sidespeak_rules.journal import Entry

STRICT = ConfigDict(extra="forbid", strict=True)
KINDS: dict[Any, str] = {kind: kind.__name__.lower() for kind in get_args(Document)}
# An adapter takes a config for anything but a bare dataclass, hence the union with None.
_ADAPTERS: dict[str, TypeAdapter[Any]] = {name: TypeAdapter(kind | None, config=STRICT) for kind, name in KINDS.items()}
_ENTRY: TypeAdapter[Any] = TypeAdapter(Entry | None, config=STRICT)
Fields = dict[str, Any]


@dataclass(frozen=True)
class Image:
    """What one action did to one document: only the fields that changed, or all of one that came or went."""

    id: int
    kind: str
    before: Fields | None
    after: Fields | None

    @classmethod
    def between(cls, key: int, kind: str, old: str | None, new: str | None) -> "Image":
        before, after = (from_json(body) if body else None for body in (old, new))
        if before is None or after is None:
            return cls(key, kind, before, after)
        changed = [field for field in after if before.get(field) != after[field]]
        return cls(
            key,
            kind,
            {field: before[field] for field in changed if field in before},
            {field: after[field] for field in changed},
        )

    def reverted(self, body: str | None) -> str | None:
        if self.before is None:
            return None
        # A field that was not there before is one that a later version added: it goes back to its default.
        kept = {field: value for field, value in from_json(body or "{}").items() if field not in (self.after or ())}
        return to_json(kept | self.before).decode()


IMAGES = TypeAdapter(list[Image], config=STRICT)


def encode(document: Document) -> str:
    return _ADAPTERS[KINDS[type(document)]].dump_json(document).decode()


def decode(kind: str, body: str) -> Document:
    document: Document = _ADAPTERS[kind].validate_json(body)
    return document


def encode_entry(entry: Entry) -> str:
    return _ENTRY.dump_json(entry, exclude={"undone"}).decode()


def decode_entry(text: str) -> Entry:
    entry: Entry = _ENTRY.validate_json(text)
    return entry
