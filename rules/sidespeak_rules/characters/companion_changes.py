"""Comparing the companions in a file or a request with those that their leader has."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

from sidespeak_rules.characters import advance_costs, companions, setting_state
from sidespeak_rules.engine import people
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.character import Character
from sidespeak_rules.text import among


def fresh(table: Table, companion: Character) -> Character:
    """Return a copy of a companion with only its build, and none of what has happened to it in play."""
    built = Character(0, replace(deepcopy(companion.sheet), exceptions=[]), "companion", quality=companion.quality)
    built.scope, built.companion_advances = companion.scope, list(companion.companion_advances)
    built.count = companions.group_size(table.rules, built)
    return built


def has_already(table: Table, leader: int | None, wanted: Character) -> bool:
    """Say whether a leader has a companion who is built exactly like this one."""
    known = advance_costs.companion_named(table, leader, wanted.name)
    return known is not None and known.name == wanted.name and _are_built_alike(table, known, wanted)


def is_unchanged(table: Table, leader: int | None, in_file: Character) -> bool:
    """Say whether a companion in the GM's file is the same as in the campaign, including its condition."""
    known = advance_costs.companion_named(table, leader, in_file.name)
    if not known or not has_already(table, leader, in_file):
        return False
    return known.attached == in_file.attached and setting_state.is_alike(table, in_file, known)


def _are_built_alike(table: Table, one: Character, other: Character) -> bool:
    """Say whether two companions differ in nothing but their names and what play has done to them."""
    one, other = fresh(table, one), fresh(table, other)
    same_sheet = advance_costs.are_alike(replace(one.sheet, name=other.name), other.sheet)
    return same_sheet and replace(one, sheet=other.sheet) == other


def renamed(table: Table, leader: Character, in_file: Sequence[Character]) -> dict[str, Character]:
    """Find the companions whom a file has renamed, and return them by their new names."""
    names = [one.name for one in in_file]
    left_out = [one for one in people.followers(table, leader, "companion") if not among(one.name, names)]
    found = {}
    for new in (one for one in in_file if not advance_costs.companion_named(table, leader.id, one.name)):
        if known := next((one for one in left_out if _are_built_alike(table, one, new)), None):
            left_out.remove(known)
            found[new.name] = known
    return found


def identified(table: Table, leader: int | None, wanted: Character) -> Character:
    """Return a requested companion with the id of the one that it changes, or 0 if it is new.

    The id is needed because that companion may be renamed while the request waits.
    """
    known = advance_costs.companion_changed_by(table, leader, wanted)
    return replace(wanted, id=known.id if known else 0)
