"""Fingerprints of what an adventure file last gave, which tell the file's changes from those made in play."""

import zlib
from dataclasses import MISSING, fields, is_dataclass, replace
from itertools import product

from sidespeak_rules.adventures import old_fingerprints
from sidespeak_rules.state.character import Character, Wounds
from sidespeak_rules.state.preparation import Filed, PreparedScene

BUILD = ("quality", "count", "scope", "companion_advances")
CONDITION = ("fate_points", "advances", "wounds", "pieces", "prepared", "stunts_used")


def of_npc(one: Character) -> dict[str, int]:
    """Return a fingerprint for each part of someone that a file can give."""
    placing = ("attached",) if one.role == "companion" else ("side", "hidden")
    parts = {part: getattr(one, part) for part in ("name", *BUILD, *CONDITION, *placing)}
    parts["sheet"] = replace(one.sheet, name="")
    return {part: of_values(_plain(value)) for part, value in parts.items()}


def of_scene(plan: PreparedScene) -> int:
    return of_values(plan.text, plan.aspects, plan.hidden, plan.zones, old_fingerprints.cast(plan.cast))


def of_values(*values: object) -> int:
    return zlib.crc32(repr(values).encode())


def _plain(value: object) -> object:
    """Leave out the names of classes, and fields at their defaults, so that a new field changes no fingerprint."""
    if is_dataclass(value):
        usual = {
            each.name: each.default if each.default_factory is MISSING else each.default_factory()
            for each in fields(value)
        }
        return _plain({name: getattr(value, name) for name in usual if getattr(value, name) != usual[name]})
    if isinstance(value, dict):
        return sorted((key, _plain(each)) for key, each in value.items())
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return value


def from_version_2(filed: Filed, in_file: Character, in_campaign: Character) -> dict[str, int]:
    """Turn 2.0.0's fingerprints into one for each part, as far as the file or the campaign still fits them."""
    parts = _only(in_file, "scope", "companion_advances", "advances", "pieces", "prepared", "stunts_used")
    for one in (in_file, in_campaign):
        if filed.sheet == old_fingerprints.of_sheet(one.sheet):
            parts |= _only(one, "name", "sheet")
        for wounds, unmet in product((one.wounds, Wounds()), (True, False)):
            if filed.state == old_fingerprints.of_state(one, wounds, unmet=unmet):
                then = replace(one, wounds=wounds, hidden=not unmet)
                parts |= _only(then, "quality", "count", "fate_points", "wounds", "side", "hidden")
    return parts


def _only(one: Character, *parts: str) -> dict[str, int]:
    return {part: fingerprint for part, fingerprint in of_npc(one).items() if part in parts}
