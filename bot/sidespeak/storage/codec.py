"""Converting the rules' dataclasses to and from JSON.

Decoding is strict: an unknown field is an error, and is never silently dropped.
"""

from dataclasses import is_dataclass
from functools import cache, lru_cache
from typing import Any, get_args, get_type_hints

from pydantic import ConfigDict, TypeAdapter

from sidespeak_rules.state.approval_request import ApprovalRequest
from sidespeak_rules.state.documents import Document
from sidespeak_rules.state.journal import Entry
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.ruleset import HouseRules

STRICT = ConfigDict(extra="forbid", strict=True)
# The name that each kind of document is stored under. It is part of the stored format, whatever the class is called.
_OLD_NAMES = {Roll: "contest", ApprovalRequest: "request"}
KINDS: dict[Any, str] = {kind: _OLD_NAMES.get(kind, kind.__name__.lower()) for kind in get_args(Document)}
# An adapter takes a config for anything but a bare dataclass, hence the union with None.
_ADAPTERS: dict[str, TypeAdapter[Any]] = {name: TypeAdapter(kind | None, config=STRICT) for kind, name in KINDS.items()}
_ENTRY: TypeAdapter[Any] = TypeAdapter(Entry | None, config=STRICT)
_UNSAVED: dict[str, Any] = {"undone": True, "events": {"__all__": {"fact"}}}


@cache
def names_of(kind: type) -> list[str]:
    """Return the stored names of a document class and of its subclasses."""
    return [name for each, name in KINDS.items() if issubclass(each, kind)]


def encode(document: Document) -> str:
    return _ADAPTERS[KINDS[type(document)]].dump_json(document).decode()


def decode(kind: str, body: str) -> Document:
    document: Document = _decode_house_rules(body) if kind == KINDS[HouseRules] else _ADAPTERS[kind].validate_json(body)
    return document


# House rules never change, and every action reads them, so each set is decoded once and then shared.
_decode_house_rules = lru_cache(maxsize=128)(_ADAPTERS[KINDS[HouseRules]].validate_json)


@cache
def field_adapter(kind: type, name: str) -> TypeAdapter[Any]:
    """Return the adapter that decodes a single field of a document, as an undo patch holds it."""
    hint = get_type_hints(kind)[name]
    return TypeAdapter(hint | None if is_dataclass(hint) else hint, config=STRICT)


def encode_entry(entry: Entry) -> str:
    return _ENTRY.dump_json(entry, exclude=_UNSAVED, exclude_defaults=True).decode()


def decode_entry(text: str | bytes) -> Entry:
    entry: Entry = _ENTRY.validate_json(text)
    return entry
