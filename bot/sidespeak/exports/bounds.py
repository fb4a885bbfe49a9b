"""Checking an export's records against the limits before it is restored.

A field's limit is marked on the field itself, in the rules' `state/`. No limit may be lower than what play can reach,
or a real campaign's export would be refused.
"""

import collections
from dataclasses import is_dataclass
from functools import cache
from typing import Any, get_args, get_type_hints

from pydantic_core import to_json

from sidespeak.storage import codec
from sidespeak.storage.undo_patches import Patch
from sidespeak_rules import limits
from sidespeak_rules.state.approval_request import ApprovalRequest, Draft
from sidespeak_rules.state.character import SEVERITIES, Character
from sidespeak_rules.state.counter import Counter
from sidespeak_rules.state.effects import Effects
from sidespeak_rules.state.offer import Offer
from sidespeak_rules.state.passage import Passage
from sidespeak_rules.state.preparation import Note, PreparedScene
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_call import RollCall
from sidespeak_rules.state.scene import Scene
from sidespeak_rules.state.sheet import Sheet

Mark = limits.Items | limits.Length | limits.Between | limits.OneOf
_TYPES = {name: kind for kind, name in codec.KINDS.items()}
_LONGEST_TEXT = 16_000  # well over what a form's field holds
_LONGEST_LIST = 15_000  # a scene's end can close every card of every character
_MOST_VALUES = 60_000  # in one record

# How many documents of each kind there may be. Of any other kind there is at most one.
_DOCUMENTS: dict[type, int] = {
    Character: limits.CHARACTERS,
    Roll: limits.CHARACTERS * limits.OPEN_CARDS,
    Offer: limits.WAITING_OFFERS * limits.LEEWAY,
    ApprovalRequest: limits.WAITING_OFFERS * limits.LEEWAY,
    Scene: (limits.SCENES + 1) * limits.LEEWAY,
    PreparedScene: limits.PREPARED * limits.LEEWAY,
    Note: limits.NOTES * limits.LEEWAY,
    Counter: (limits.COUNTERS + limits.SCENE_COUNTERS * (limits.SCENES + 1)) * limits.LEEWAY,
    RollCall: (limits.CALLS + limits.SCENES) * limits.LEEWAY,
    Passage: 0,  # they have a list of their own
    Draft: limits.DRAFTS * 10,  # in 1.0.0, a sheet that was sent back became a draft however many there were
}


def count_values(record: object, *, texts: bool = True) -> int:
    """Count the values in a record's plain JSON, and refuse a record that is too large to decode safely."""
    values, waiting = 0, [record]
    while waiting:
        value = waiting.pop()
        values += 1
        if isinstance(value, str):
            if texts and (len(value) > _LONGEST_TEXT or "\0" in value):
                raise ValueError("it holds text that is too long or can't be stored")
        elif isinstance(value, int):
            if abs(value) >= 2**63:
                raise ValueError("it holds a number that is too large")
        elif isinstance(value, list | dict):
            if len(value) > _LONGEST_LIST or values + len(waiting) > _MOST_VALUES:
                raise ValueError("one of its records is far too large")
            waiting += [*value, *value.values()] if isinstance(value, dict) else value
    return values


def check_document_counts(kinds: collections.Counter[type]) -> None:
    """Refuse an export that has too many documents of one kind."""
    for kind, held in kinds.items():
        _require(held, _DOCUMENTS.get(kind, 1), f"{kind.__name__.lower()} records")


def check_passage_count(held: int) -> None:
    _require(held, limits.PASSAGES * limits.LEEWAY, "passages of the story")


def check(record: Any) -> None:
    """Refuse a decoded dataclass if it, or anything inside it, is beyond a limit."""
    for name, value in vars(record).items():
        _check_field(type(record), name, value)
    if isinstance(record, Sheet):
        _require(sum(map(len, record.aspects.values())), limits.ASPECTS, "aspects on a sheet")
    if isinstance(record, Effects):
        _require(
            max(len(record.clauses), *(len(each.effects) for each in record.clauses), 0),
            limits.CLAUSES,
            "effects on one stunt or item",
        )
        if not set(record.severities) <= set(SEVERITIES):
            raise ValueError("it holds an unknown word for a consequence")


def check_patch(patch: Patch) -> None:
    """Check whatever an undo patch would put back against the same limits as a document."""
    kind, before = _TYPES[patch.kind], patch.before or {}
    if before.get("id", patch.id) != patch.id:
        raise ValueError("undoing one of its actions would replace the wrong record")
    if patch.dropped:
        check(codec.decode(patch.kind, to_json(before).decode()))
        return
    for name, value in before.items():
        _check_field(kind, name, codec.field_adapter(kind, name).validate_json(to_json(value)))
    for name, splice in patch.spliced.items():
        if min(splice.start, splice.length) < 0:
            raise ValueError("undoing one of its actions would make an impossible list")
        items = codec.field_adapter(kind, name).validate_json(to_json([*splice.head, *splice.tail]))
        _check_field(kind, name, items, besides=splice.length)


def _check_field(owner: type, name: str, value: Any, *, besides: int = 0) -> None:
    """Refuse one field's value if it is beyond a limit.

    An undo patch may hold only part of a list. `besides` is then the number of items that it leaves in place.
    """
    if value is None:
        return
    parts = _flatten(value)
    for mark in _marks(owner).get(name, ()):
        match mark:
            case limits.Items(most):
                _require(len(value) + besides, most, f"items in a list of {_worded(name)}")
            case limits.Length(most):
                _require(max(map(len, parts), default=0), most, f"characters in one {_worded(name)}")
            case limits.Between(least, most) if wrong := [each for each in parts if not least <= each <= most]:
                raise ValueError(f"it holds an impossible number, {wrong[0]}, for {_worded(name)}")
            case limits.OneOf(words) if value not in words:
                raise ValueError(f"it holds an unknown word, {value}, for {_worded(name)}")
    if name == "spells" and isinstance(value, list):  # spent ones stay until the scene ends
        _require(sum(spell.rolls_left != 0 for spell in value), limits.SPELLS * limits.LEEWAY, "spells in one place")
    for part in filter(is_dataclass, parts):
        check(part)


@cache
def _marks(owner: type) -> dict[str, list[Mark]]:
    """Return the limits that each field of a dataclass is marked with, wherever in its type they are."""

    def within(hint: object) -> list[Mark]:
        return [hint] if isinstance(hint, Mark) else [mark for part in get_args(hint) for mark in within(part)]

    return {name: within(hint) for name, hint in get_type_hints(owner, include_extras=True).items()}


def _flatten(value: object) -> list[Any]:
    """Flatten nested lists, tuples and dicts into the values that they hold."""
    if isinstance(value, dict):
        value = list(value.values())
    return [part for each in value for part in _flatten(each)] if isinstance(value, list | tuple) else [value]


def _worded(name: str) -> str:
    return name.replace("_", " ")


def _require(held: int, limit: int, things: str) -> None:
    if held > limit:
        raise ValueError(f"it holds {held} {things}, and the limit is {limit}")
