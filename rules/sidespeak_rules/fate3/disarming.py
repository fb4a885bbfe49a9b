"""Being disarmed: a maneuver's aspect that keeps a weapon out of its owner's hands until they pick it up."""

from sidespeak_rules.engine import people, turns
from sidespeak_rules.engine.action import Action, CharacterId
from sidespeak_rules.engine.cards import rolls, weapon_choice
from sidespeak_rules.engine.table import Table
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.sheet import Gear
from sidespeak_rules.text import NotThere


class NothingInHand(Refused):
    character: Character


class NoActionToPickUp(Refused):
    character: Character


class PickedUp(Fact):
    character: Character


def is_worth_trying(table: Table, actor: Character, target: Character) -> bool:
    """Say whether the user knows that an opponent holds a weapon which could be knocked away here."""
    seen = [
        item
        for item in _weapons_at_hand(table, target)
        if table.is_gm or not target.secret_sheet or item.name in target.shown.gear
    ]
    return bool(seen) and target.side != actor.side and target.kind.acts and weapon_choice.is_bodily(table)


def _weapons_at_hand(table: Table, character: Character) -> list[Gear]:
    return [item for item in weapon_choice.at_hand(table, character).gear if item.skill in table.rules.attacks]


def in_hand(table: Table, character: Character) -> Gear:
    """Return the weapon that someone last used, or else their best."""
    held = _weapons_at_hand(table, character)
    if not held:
        raise NothingInHand(character)
    return max(held, key=lambda item: (item.name == character.last_weapon, not item.is_held_back, item.dice))


class PickUp(Action):
    """Pick up a dropped weapon, which takes an action but no roll."""

    actor: CharacterId
    aspect: str

    def needs_everyone_in_scene(self) -> bool:
        return True

    def apply(self, table: Table) -> None:
        actor = people.actor(table, self.actor)
        placed = actor.aspects.find(self.aspect)
        if not placed or not placed.dropped:
            raise NotThere
        if turns.has_acted(table, actor):
            raise NoActionToPickUp(actor)
        rolls.end_what_lasts_until_acting(table, actor, None)
        actor.aspects.remove(placed.name)
        table.news.tell_of(actor, PickedUp(actor))
        turns.pass_turn(table, actor.id)
