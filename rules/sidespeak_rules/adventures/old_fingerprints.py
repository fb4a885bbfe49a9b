"""The fingerprints that version 2.0.0 saved with an adventure's NPCs and scenes.

They were checksums of the `repr` of its classes. This module spells out that text, so today's classes can be renamed
and extended. Never change a quoted name here, and never add a field.
"""

import zlib

from sidespeak_rules.adventures.parts import NpcEntry
from sidespeak_rules.state.character import Character, Consequence, Wounds
from sidespeak_rules.state.effects import Clause, Effect, Effects, Limit, Price
from sidespeak_rules.state.preparation import Part
from sidespeak_rules.state.sheet import Frame, Gear, Sheet, Stunt, Waiver
from sidespeak_rules.text import fold

_SHEET_FIELDS = (
    "name people homeland talents aspects wild_talents skills gear languages stunts raised_to exceptions "
    "background grit powers frame"
)
# Each class, with the name and the fields that it had then.
_CLASSES = {
    Sheet: ("Sheet", _SHEET_FIELDS),
    Frame: ("Frame", "boxes speed quality steering"),
    Waiver: ("Waiver", "rule excess text"),
    Gear: ("Gear", "name dice skill range armor toy gift effects"),
    Stunt: ("Stunt", "name text effects skill"),
    Effects: ("Effects", "clauses price limit requires"),
    Clause: ("Clause", "effects with_ against against_minions against_words when when_words price limit"),
    Effect: ("Effect", "does number skill skills words track share"),
    Price: ("Price", "points spin action"),
    Limit: ("Limit", "times per"),
    Wounds: ("Wounds", "marks consequences taken_out group_stress treated"),
    Consequence: ("Consequence", "severity name track"),
    Part: ("Part", "character zone"),
}


class _Repr(str):
    """A text that is its own `repr`."""

    __repr__ = str.__str__


def as_it_was(value: object) -> object:
    """Return a stand-in for a value, with the `repr` that the value had in 2.0.0."""
    if isinstance(value, list | tuple):
        return type(value)(map(as_it_was, value))
    if type(value) not in _CLASSES:
        return value
    name, fields = _CLASSES[type(value)]
    return _Repr(f"{name}({', '.join(f'{each}={as_it_was(getattr(value, each))!r}' for each in fields.split())})")


def _of(*values: object) -> int:
    """Return the checksum that 2.0.0 gave to these values."""
    return zlib.crc32(repr(as_it_was(values)).encode())


def of_sheet(sheet: Sheet) -> int:
    """Return the fingerprint that 2.0.0 gave to a sheet."""
    return _of(sheet)


def of_state(one: Character, wounds: Wounds, *, unmet: bool) -> int:
    """Return the fingerprint that 2.0.0 gave to an NPC's quality, count, fate points, wounds, side and secrecy."""
    return _of(one.quality, one.count, one.fate_points, wounds, one.side, unmet)


def of_ties(npc: NpcEntry) -> int:
    """Return the fingerprint that 2.0.0 gave to an NPC's leader, helm, crew and companions."""
    companions = [(one.sheet, one.quality, one.scope, one.companion_advances) for one in npc.companions]
    return _of(fold(npc.leader or ""), fold(npc.helm or ""), sorted(map(fold, npc.crew)), companions)
