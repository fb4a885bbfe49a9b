"""Checksums of what an adventure file held when it was last imported.

The next import uses them to tell changes in the file from changes made in play.
"""

import zlib
from dataclasses import MISSING, fields, is_dataclass, replace
from itertools import product

from sidespeak_rules.adventures import old_fingerprints
from sidespeak_rules.characters.setting_state import BUILD
from sidespeak_rules.state.character import Character, Wounds
from sidespeak_rules.state.preparation import Filed, Note, PreparedScene

CONDITION = ("fate_points", "advances", "wounds", "pieces", "prepared", "stunts_used")


def of_npc(one: Character) -> dict[str, int]:
    """Return a fingerprint for each part of a character that a file can set."""
    placing = ("attached",) if one.kind.belongs_to_leader else ("side", "hidden")
    parts = {part: getattr(one, part) for part in ("name", *BUILD, *CONDITION, *placing)}
    parts["sheet"] = replace(one.sheet, name="")
    return {part: of_fields(value) for part, value in parts.items()}


def of_scene(plan: PreparedScene) -> int:
    """Return a fingerprint of all that a file can set in a prepared scene.

    A scene that has only the parts that 2.0.0 knew gets the fingerprint that 2.0.0 gave it.
    """
    newer = [plan.gm_notes, plan.beats, plan.counters]
    old = plan.text, plan.aspects, plan.hidden, plan.zones, old_fingerprints.as_it_was(plan.cast)
    return of_values(*old, _plain(newer)) if any(newer) else of_values(*old)


def of_note(note: Note) -> int:
    """Return a fingerprint of all that a file can set in a note. With only a text, it is the one that 2.0.0 gave."""
    return of_values(note.text, note.about, note.shared) if note.about or note.shared else of_values(note.text)


def of_fields(value: object) -> int:
    """Return a checksum of a value that stays the same when its class is renamed or gains a field."""
    return of_values(_plain(value))


def of_values(*values: object) -> int:
    """Return a checksum of the values' `repr`."""
    return zlib.crc32(repr(values).encode())


def _plain(value: object) -> object:
    """Convert a value to plain lists, ready to be fingerprinted.

    Class names and fields at their defaults are left out, so that adding a field changes no fingerprint.
    """
    if is_dataclass(value):
        defaults = {
            each.name: each.default if each.default_factory is MISSING else each.default_factory()
            for each in fields(value)
        }
        return _plain({name: getattr(value, name) for name in defaults if getattr(value, name) != defaults[name]})
    if isinstance(value, dict):
        return sorted((key, _plain(each)) for key, each in value.items())
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return value


def from_version_2(filed: Filed, in_file: Character, in_campaign: Character) -> dict[str, int]:
    """Convert the fingerprints that 2.0.0 saved into one for each part of a character.

    A part gets one only if the file's version or the campaign's version still matches the old fingerprint.
    """
    parts = _of_parts(in_file, "scope", "companion_advances", "advances", "pieces", "prepared", "stunts_used")
    for one in (in_file, in_campaign):
        if filed.sheet == old_fingerprints.of_sheet(one.sheet):
            parts |= _of_parts(one, "name", "sheet")
        for wounds, unmet in product((one.wounds, Wounds()), (True, False)):
            if filed.state == old_fingerprints.of_state(one, wounds, unmet=unmet):
                as_imported = replace(one, wounds=wounds, hidden=not unmet)
                parts |= _of_parts(as_imported, "quality", "count", "fate_points", "wounds", "side", "hidden")
    return parts


def _of_parts(one: Character, *parts: str) -> dict[str, int]:
    """Return the fingerprints of only these parts of a character."""
    return {part: fingerprint for part, fingerprint in of_npc(one).items() if part in parts}
