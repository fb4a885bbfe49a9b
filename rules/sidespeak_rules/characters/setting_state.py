"""Setting what play has done to a character, from a file or by the GM's hand."""

from copy import deepcopy
from dataclasses import replace

from sidespeak_rules.engine import fate, people
from sidespeak_rules.engine.table import Table
from sidespeak_rules.facts import Fact
from sidespeak_rules.rulesets import leftovers
from sidespeak_rules.state.character import Character

_PLAYED = ("fate_points", "advances", "ledger", "wounds", "pieces", "prepared", "stunts_used")
_OF_ITS_KIND = ("quality", "count", "scope", "companion_advances", "hidden")


class SetByTheGM(Fact):
    """The reason for a line of Advance history that makes it add up."""


def is_alike(table: Table, one: Character, other: Character) -> bool:
    parts = [part for part in (*_PLAYED, *_OF_ITS_KIND) if part != "prepared"]
    left = [table.rules.preparations_left(replace(each, sheet=one.sheet)) for each in (one, other)]
    return left[0] == left[1] and all(getattr(one, part) == getattr(other, part) for part in parts)


def still_wanted(state: Character, found: Character | None, now: Character) -> Character:
    """A request may wait while play goes on, so it sets only the parts that it changed."""
    untouched = [part for part in _PLAYED if found and getattr(state, part) == getattr(found, part)]
    return replace(state, **{part: deepcopy(getattr(now, part)) for part in untouched})


def balance_ledger(table: Table, character: Character) -> None:
    """The Advance history always adds up to the Advances held."""
    if gap := character.advances - sum(each.amount for each in character.ledger):
        fate.record(table, character, gap, table.word(SetByTheGM()).text)


def take(table: Table, character: Character, state: Character) -> None:
    """Give a character the condition of a copy of them."""
    rules = leftovers.widened(table.rules, character)
    fate.give(table, character, state.fate_points - character.fate_points, opening=True)
    # A file does not say who may read each reason, so a line that is already here stays as it is.
    held = {(each.amount, each.reason): each for each in character.ledger}
    character.ledger = [held.get((each.amount, each.reason), each) for each in state.ledger] or character.ledger
    fate.set_advances(table, character, state.advances)
    balance_ledger(table, character)
    for healed in [each for each in character.wounds.consequences if each not in state.wounds.consequences]:
        character.clear(healed)
    character.wounds, character.pieces, character.stunts_used = deepcopy(
        (state.wounds, state.pieces, state.stunts_used)
    )
    character.prepared, character.quality, character.count = state.prepared, state.quality, state.count
    if character.is_a_group and character.role == "companion":
        character.wounds.marks = {}
    character.scope, character.companion_advances = state.scope, list(state.companion_advances)
    if character.role in ("npc", "minions", "vehicle") and character.hidden != state.hidden:
        _hide_or_show(table, character, hidden=state.hidden)
    character.wounds.group_stress = min(character.wounds.group_stress, character.count * character.quality)
    if character.is_a_group and not character.standing:
        character.wounds.taken_out = False  # it follows from the number standing
    rules.fit_marks(character)


def _hide_or_show(table: Table, character: Character, *, hidden: bool) -> None:
    if hidden:
        character.hidden, character.unmet = True, False
        people.share_with_followers(table, character)
    else:
        people.reveal(table, character)
