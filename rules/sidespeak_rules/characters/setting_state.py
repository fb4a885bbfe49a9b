"""Setting a character's condition, such as wounds and fate points, from a file or from the GM's correction."""

from copy import deepcopy
from dataclasses import replace

from sidespeak_rules.characters import advance_history
from sidespeak_rules.engine import attaching_followers, character_changes, fate_points, sightings
from sidespeak_rules.engine.table import Table
from sidespeak_rules.facts import Fact
from sidespeak_rules.rulesets import leftovers
from sidespeak_rules.state.character import Character

_CONDITION = ("fate_points", "advances", "ledger", "wounds", "pieces", "prepared", "stunts_used")
BUILD = ("quality", "count", "scope", "companion_advances")  # what minions or a companion have beside a sheet


class SetByTheGM(Fact):
    """The reason given for a line that is added to make the Advance history add up."""


def is_alike(table: Table, one: Character, other: Character) -> bool:
    """Say whether two characters have the same condition and build, leaving their sheets aside."""
    parts = [part for part in (*_CONDITION, *BUILD, "hidden") if part != "prepared"]
    left = [table.rules.preparations_left(replace(each, sheet=one.sheet)) for each in (one, other)]
    return left[0] == left[1] and all(getattr(one, part) == getattr(other, part) for part in parts)


def still_wanted(state: Character, found: Character | None, current: Character) -> Character:
    """Return the condition to set when a request is approved.

    Play may go on while a request waits. So each part that the request left as it was `found` keeps its current value.
    """
    untouched = [part for part in _CONDITION if found and getattr(state, part) == getattr(found, part)]
    return replace(state, **{part: deepcopy(getattr(current, part)) for part in untouched})


def balance_ledger(table: Table, character: Character) -> None:
    """Add a line to the Advance history, if one is needed to make it add up to the Advances held."""
    if gap := character.advances - sum(each.amount for each in character.ledger):
        advance_history.record(table, character, gap, table.news.word(SetByTheGM()).text)


def copy_condition(table: Table, character: Character, state: Character) -> None:
    """Copy the condition and build of `state` to a character."""
    rules = leftovers.widened(table.rules, character)
    fate_points.give(table, character, state.fate_points - character.fate_points, opening=True)
    # A file does not say who may read each reason, so a line that is already here stays as it is.
    held = {(each.amount, each.reason): each for each in character.ledger}
    character.ledger = [held.get((each.amount, each.reason), each) for each in state.ledger] or character.ledger
    advance_history.set_advances(table, character, state.advances)
    balance_ledger(table, character)
    for healed in [each for each in character.wounds.consequences if each not in state.wounds.consequences]:
        character.clear(healed)
    character.wounds, character.pieces, character.stunts_used = deepcopy(
        (state.wounds, state.pieces, state.stunts_used)
    )
    character.prepared, character.quality, character.count = state.prepared, state.quality, state.count
    if character.is_a_group and character.kind.belongs_to_leader:
        character.wounds.marks = {}
    character.scope, character.companion_advances = state.scope, list(state.companion_advances)
    if character.kind.in_the_gms_cast and character.hidden != state.hidden:
        _hide_or_show(table, character, hidden=state.hidden)
    character.wounds.group_stress = min(character.wounds.group_stress, character.count * character.quality)
    if character.is_a_group and not character.standing:
        character.wounds.taken_out = False  # it follows from the number standing
    rules.fit_marks(character)


def _hide_or_show(table: Table, character: Character, *, hidden: bool) -> None:
    """Hide a character and their companions from the players, or reveal them."""
    if hidden:
        sightings.record(table, character)
        character.hidden, character.unmet = True, False
        attaching_followers.share_with_followers(table, character)
    else:
        character_changes.reveal(table, character)
