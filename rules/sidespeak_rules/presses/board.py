"""Presses that run the scene and the conflict."""

from sidespeak_rules.character import Character
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import turns, waiting
from sidespeak_rules.mechanics.sides import Extras
from sidespeak_rules.moves import (
    campaigns,
    conflicts,
    defending,
    errands,
    leaving,
    scenes,
)
from sidespeak_rules.presses.verbs import Press, moved_on, subject_of, verb


@verb("next", "plays", fresh=True)
def _next(game: Game, _pressed: Press) -> None:
    conflicts.next_turn(game)


@verb("next-exchange", "plays")
def _next_exchange(game: Game, pressed: Press) -> None:
    if str(turns.conflict(game).exchange) != pressed.detail:
        raise moved_on(game, pressed.subject)
    conflicts.next_turn(game, everyone=True)


@verb("hold", "plays", fresh=True)
def _hold(game: Game, _pressed: Press) -> None:
    conflicts.hold(game)


@verb("guard", "plays", fresh=True)
def _guard(game: Game, _pressed: Press) -> None:
    defending.full_defence(game, waiting.taking_action(game, None))


@verb("end-scene", "plays", fresh=True)
def _end_scene(game: Game, pressed: Press) -> None:
    keeps, _, asked_at = pressed.detail.partition(" ")
    if game.number != int(asked_at):  # something has happened since the question was put
        raise moved_on(game, pressed.subject)
    scenes.end(game, keep_stress="s" in keeps, keep_mild="m" in keeps, sure=True)


@verb("remove", "plays", fresh=True)
def _remove(game: Game, pressed: Press) -> None:
    game.require_gm("remove NPCs")
    leaving.remove(game, subject_of(game, pressed, Character).name, sure=True)


@verb("move", "plays", fresh=True)
def _move(game: Game, pressed: Press) -> None:
    character, zone, card = map(int, pressed.detail.split())
    past = next((block.action for block in game.scene.blocks if block.card == card), "none")
    errands.move(game, game.scene.zones[zone].name, extras=Extras(past=past), as_=game.character(character).name)


@verb("next-session", "plays", fresh=True)
def _next_session(game: Game, pressed: Press) -> None:
    campaigns.end_session(game)
    campaigns.start_session(game, refresh=bool(pressed.detail))
