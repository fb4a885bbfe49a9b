"""Scenes: starting and ending them, their aspects and zones, and rests."""

import re
from typing import Literal

from sidespeak_rules import limits, lists
from sidespeak_rules.character import UNTOLD, Character
from sidespeak_rules.contest import Contest
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import aspects, cards, offers, people, sides, waiting
from sidespeak_rules.mechanics.aspects import Aspect
from sidespeak_rules.moves import casting, conflicts, errands
from sidespeak_rules.names import among
from sidespeak_rules.offer import Offer
from sidespeak_rules.panel import Panel, Step
from sidespeak_rules.request import Request
from sidespeak_rules.scene import SCENE, Scene
from sidespeak_rules.stress import Severity
from sidespeak_rules.tags import Placed
from sidespeak_rules.text import clean, count, quote, room_for, series, split, within
from sidespeak_rules.views import board as board_view
from sidespeak_rules.zones import Zone

Rest = Literal["breather", "night", "days"]
_HEALS: dict[Rest, Severity] = {"breather": Severity.MILD, "night": Severity.MODERATE, "days": Severity.SEVERE}
_ZONE = re.compile(r"(.+?)(?: ?\((?:border )?(\d{1,4})\))?", re.IGNORECASE | re.ASCII)


def start(
    game: Game,
    name: str | None = None,
    *,
    open_aspects: str | None = None,
    hidden: str | None = None,
    zones: str | None = None,
) -> None:
    """Starting a scene ends a named one; play that had no name simply gains one."""
    game.require_gm("start a scene")
    game.in_the_open("The scene")
    if game.scene.name:
        if open_cards := _open_cards(game):
            step = Step("End this scene anyway", "end-scene", SCENE, f" {game.number}", "grave")
            raise Refused(f"{open_cards} Settle what is open, or end this scene first.", step)
        end(game)
    scene = game.scene
    scene.name = clean(name, "scene's name", limits.ASPECT) if name is not None else "A new scene"
    previous = None
    for typed in split(zones or "", ";" if ";" in (zones or "") else ","):
        found = _ZONE.fullmatch(typed)
        assert found
        previous = _lay_out(game, found[1], previous, int(found[2] or 0)).name
    for typed in lists.worded(open_aspects or "", "aspect"):
        aspects.place(game, scene, Placed(clean(typed, "aspect", limits.ASPECT)))
    listed = series(quote(placed.name) for placed in scene.aspects.placed if not placed.hidden)
    game.tell(f"The scene is {scene.name}" + f", with {listed}" * bool(listed))
    for typed in lists.worded(hidden or "", "aspect"):
        place(game, typed, hidden=True)
    game.posts.append(SCENE)


def _open_cards(game: Game) -> str:
    numbers = [f"card {wait.card.number}" for wait in waiting.waits(game) if not isinstance(wait.card, Request)]
    return f"Still open: {series(numbers[:10])}{' and more' * bool(numbers[10:])}." if numbers else ""


def end(game: Game, *, keep_stress: bool = False, keep_mild: bool = False, sure: bool = False) -> None:
    game.require_gm("end a scene")
    game.in_the_open()
    if not sure and (open_cards := _open_cards(game)):
        step = Step("End it anyway", "end-scene", SCENE, f"{'s' * keep_stress}{'m' * keep_mild} {game.number}", "grave")
        raise Refused(f"{open_cards} If the scene ends now, what is open is dropped. End it anyway?", step)
    for contest in game.docs.every(Contest):
        cards.close(game, contest)
    for offer in game.docs.every(Offer):
        offers.lapse(game, offer)
    old = game.scene
    game.tell(f"{old.name or 'The scene'} ends")
    if old.conflict:
        conflicts.end(game)
    for character in game.docs.every(Character):
        cleared = _wind_down(game, character, keep_stress=keep_stress, keep_mild=keep_mild)
        if cleared:
            game.tell_of(
                character,
                f"{character.does('clears', 'clear')} {series(cleared)}",
                private=not character.wounds_known,
                named=False,
            )
    gone = list(map(quote, old.aspects.end_scene()))
    gone += [f"the spell on {quote(spell.place)}" for spell in old.spells if spell.place and spell.known_to is None]
    if gone:
        game.tell(f"Gone from the scene: {series(gone)}")
    game.retires.add(SCENE)
    game.docs.add(Scene(aspects=old.aspects, alarms=old.alarms))


def _wind_down(game: Game, character: Character, *, keep_stress: bool, keep_mild: bool) -> list[str]:
    wounds, held = character.wounds, character.aspects
    cleared = ["being taken out"] * wounds.taken_out
    wounds.taken_out = character.paid_to_act = False
    cleared += _heal(game, character, None if keep_mild else Severity.MILD, stress=not keep_stress)
    cleared += map(quote, held.end_scene())
    character.spells = [spell for spell in character.spells if spell.rolls_left]
    sides.renew_stunts(character, "scene")
    if character.stage == "engaged":
        character.stage = "offstage" if character.player is None else "ready"
    return cleared


def _heal(game: Game, character: Character, up_to: Severity | None, *, stress: bool = True) -> list[str]:
    wounds, cleared = character.wounds, []
    if stress and (wounds.health or wounds.composure or wounds.group_stress):
        wounds.health, wounds.composure, wounds.group_stress = [], [], 0
        cleared.append(f"their losses: all {character.count} stand again" if character.role == "minions" else "stress")
    for consequence in [each for each in wounds.consequences if up_to and each.severity <= up_to]:
        character.clear(consequence)
        cleared.append(quote(consequence.name if character.shows(consequence.name, game.room) else UNTOLD))
    return cleared


def rest(game: Game, length: Rest = "night", character: str | None = None) -> None:
    game.require_gm("call a rest")
    if game.scene.conflict:
        raise Refused("Nobody rests during a conflict. Use /conflict end first.")
    if character is None:
        game.in_the_open()
    resting = people.find_several(game, character) if character is not None else people.party(game)
    game.tell(
        {"breather": "There is time for a breather", "night": "Six hours' rest go by", "days": "Days of rest go by"}[
            length
        ]
    )
    for one in [each for leader in resting for each in (leader, *people.followers(game, leader, "companion"))]:
        if cleared := _heal(game, one, _HEALS[length]):
            game.tell_of(one, f"{one.does('clears', 'clear')} {series(cleared)}", private=not one.wounds_known)
        if length != "breather" and one.sheet.magus:
            casting.renew(one)
            game.tell_of(
                one, f"{one} has {count(one.preparations_left(game.settings), 'free preparation')}", private=True
            )
        cards.refresh(game, one)


def place(
    game: Game,
    name: str,
    *,
    hidden: bool = False,
    zone: str | None = None,
    character: str | None = None,
    fragile: bool | None = None,
) -> None:
    """Put an aspect on the scene, a zone or a character, or make one that is there fragile or sticky."""
    game.require_gm("place an aspect without a roll", "Try /maneuver or /declare.")
    bearer = aspects.bearer_named(game, character)
    wording = clean(name, "aspect", limits.ASPECT)
    if zone is not None and character is not None:
        raise Refused("An aspect goes on a zone or on a character, not both.")
    placed, verb = bearer.aspects.find(wording), "is now"
    if not placed:
        if any(among(one.name, [wording]) for one in aspects.on(bearer)):
            raise Refused(f"That is already an aspect of {aspects.place_name(bearer, game.viewer)}.")
        aspects.place(game, bearer, placed := Placed(wording, hidden=hidden))
        verb = "is"
    elif placed.known_to and not hidden and fragile is None:  # made in a private thread, and now made here too
        aspects.place(game, bearer, Placed(wording, fragile=placed.fragile))
    placed.fragile = placed.fragile if fragile is None else fragile
    placed.zone = errands.zone_named(game, zone) if zone is not None else placed.zone
    found = aspects.noted(game, next(one for one in aspects.on(bearer) if one.placed is placed))
    kind = ("" if game.room.knows(found.known_to) else "hidden ") + ("fragile" if placed.fragile else "sticky")
    _tell_of_aspect(game, found, f"{quote(placed.name)} {verb} a {kind} aspect of {found.whose}")


def _tell_of_aspect(game: Game, aspect: Aspect, news: str) -> None:
    if aspect.seen_by(game.room):
        game.tell(news)
    else:
        game.whisper(news)


def reveal(game: Game, name: str) -> None:
    game.require_gm("reveal an aspect", "Try /assess or /guess.")
    found = aspects.find(game, name, aspects.revealable(game))
    aspects.uncover(game, found)
    game.tell(f"{quote(found.name)} comes to light on {found.whose}")


def remove(game: Game, name: str) -> None:
    game.require_gm("remove an aspect without a roll", "Try /maneuver remove:true.")
    found = aspects.find(game, name, [one for one in aspects.within_reach(game, []) if one.placed], whole_words=True)
    found.bearer.aspects.remove(found.name)
    _tell_of_aspect(game, found, f"{quote(found.name)} is gone from {found.whose}")


def zone(game: Game, name: str, *, joins: str | None = None, border: int = 0, aspect: str | None = None) -> None:
    game.require_gm("lay out zones")
    zones = game.scene.zones
    neighbour = errands.zone_named(game, joins) if joins is not None else None
    known = among(name, (each.name for each in zones))
    if known and neighbour is None and (border or aspect is None):
        raise Refused(
            f"There is a zone called {quote(name)}. To set one of its borders, name the other zone with joins."
        )
    if not known and neighbour is None and zones:
        neighbour = zones[-1].name
    if neighbour or not known:
        game.in_the_open("The map of zones")
    laid = _lay_out(game, name, neighbour, border)
    if neighbour or not known:
        game.tell(
            f"The zone {laid.name}"
            + (f" joins {neighbour}, with a border of {border}" if neighbour else " is laid out")
        )
    if aspect is not None:
        place(game, aspect, zone=laid.name)


def _lay_out(game: Game, name: str, neighbour: str | None, border: int) -> Zone:
    zones, name = game.scene.zones, clean(name, "zone's name", limits.NAME)
    laid = next((each for each in zones if among(name, [each.name])), None)
    if not laid:
        room_for(len(zones), "zones in a scene", limits.ZONES)
        zones.append(laid := Zone(name))
    if laid.name == neighbour or (border and not neighbour):
        raise Refused(
            f"A border lies between two zones, and {laid.name} has no other before it. Write: Deck; Rigging (2)."
        )
    for other in (each for each in zones if each.name == neighbour):
        laid.borders[other.name] = other.borders[laid.name] = within(border, "border", 0, limits.RANK)
    return laid


def board(game: Game, *, private: bool = False) -> Panel | None:
    """Post the board again. A private copy has the secrets that its reader knows."""
    if private or game.private_thread:  # the table's one board stays where the table can see it
        return board_view.board(game, game.viewer)
    game.posts.append(SCENE)
    return None
