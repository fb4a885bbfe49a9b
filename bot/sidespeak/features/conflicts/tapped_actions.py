"""Turns a tap on a turn's button into an action, and holds the ready-made words that save typing."""

from sidespeak.features.conflicts.taps import Act
from sidespeak_rules.engine import aspects, people
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.cards import weapon_choice
from sidespeak_rules.engine.table import Table
from sidespeak_rules.extras.magic import Cast, Prepare
from sidespeak_rules.fate3.blocking import Block
from sidespeak_rules.fate3.maneuvers import Maneuver
from sidespeak_rules.moves import attacking
from sidespeak_rules.moves.attacking import Attack
from sidespeak_rules.moves.conflicts import Hold, PassTurn
from sidespeak_rules.moves.full_defence import FullDefence
from sidespeak_rules.state.character import Character
from sidespeak_rules.text import key, keyed

OWN_WORDS = -1  # as a tap's choice
PREVENTED = ("getting away", "getting past")  # the ready-made actions for a block to prevent


def moment(table: Table, actor: Character) -> int:
    """Return a key for the present moment of play, by which an out-of-date tap is recognised.

    It covers the scene and its exchange, or outside a conflict the scene and the actor's latest card.
    """
    scene, fight = table.scene, table.scene.conflict
    when = f"{fight.kind} {fight.exchange}" if fight else max(actor.cards, default=0)
    return key(f"{scene.id} {scene.name} {when}")


def ready_aspects(table: Table, actor: Character, target: Character | None) -> tuple[str, ...]:
    """Return the ready-made aspects to offer for a maneuver on a target, or on the scene."""
    bodily = weapon_choice.is_bodily(table)
    if target is None:
        return ("Good Cover", "Treacherous Footing") if bodily else ("All Eyes on Us", "An Awkward Silence")
    if target.kind.has_crew:
        return ("Running Sweetly",) if target.side == actor.side else ("Outmaneuvered", "In Our Sights")
    if target.side == actor.side:
        return ("In Position", "Taking Aim") if bodily else ("Sure of the Facts", "Unruffled")
    return ("Off Balance", "Cornered") if bodily else ("Flustered", "On the Defensive")


def action(table: Table, tap: Act, words: str = "") -> Action:
    """Return the action that a tap stands for. `words` is what the player typed, if a form asked them."""
    actor, target = people.mine(table, tap.actor), tap.target or None
    match tap.what:
        case "attack":
            return _attack(table, actor, tap)
        case "command":
            return Attack(actor.id, tap.target, command=True)
        case "maneuver":
            ready = ready_aspects(table, actor, people.known_if_any(table, target))
            return Maneuver(actor.id, _skill(table, tap), _chosen_words(ready, tap, words), target)
        case "disarm":
            return Maneuver(actor.id, _skill(table, tap), "Disarmed", target, disarm=True)
        case "clear":
            return Maneuver(actor.id, _skill(table, tap), removing=aspects.keyed_id(tap.target, tap.choice))
        case "block":
            return Block(actor.id, _skill(table, tap), target, "" if target else _chosen_words(PREVENTED, tap, words))
        case "help" | "hinder" if target:
            return Cast(actor.id, target, _skill(table, tap), hinder=tap.what == "hinder")
        case "help" | "hinder":
            return Cast(actor.id, place=words, hinder=tap.what == "hinder")
        case "prepare":
            return Prepare(actor.id, words)
        case "guard":
            return FullDefence(actor.id)
    return Hold(actor.id) if tap.what == "hold" else PassTurn(actor.id)


def _chosen_words(ready: tuple[str, ...], tap: Act, words: str) -> str:
    """Return the ready-made words that the tap chose, or else the player's own."""
    return words if tap.choice == OWN_WORDS else keyed(tap.choice, ready, str)


def _skill(table: Table, tap: Act) -> str:
    return keyed(tap.using, table.rules.skills, str)


def _attack(table: Table, actor: Character, tap: Act) -> Attack:
    if any(key(item.name) == tap.using for item in attacking.weapons(table, actor)):
        return Attack(actor.id, tap.target, weapon=tap.using)
    return Attack(actor.id, tap.target, _skill(table, tap) if tap.using else None)
