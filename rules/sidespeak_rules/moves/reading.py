"""Reading the log and the state of play, privately or for the whole table."""

from dataclasses import replace

from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import people
from sidespeak_rules.panel import Panel
from sidespeak_rules.views import chronicle
from sidespeak_rules.views import status as status_view

NOBODY = 0  # a reader who is neither the GM nor in on any secret


def status(game: Game, *, share: bool = False) -> Panel | None:
    return game.show(status_view.for_the_table(game) if share else status_view.status(game), share=share)


def log(game: Game, character: str | None = None, session: int | None = None, *, share: bool = False) -> Panel | None:
    reader = replace(game, user=NOBODY) if share else game
    about = people.find(reader, character, retired=True) if character is not None else None
    return game.show(chronicle.log(reader, session, about), share=share)


def whole_log(game: Game, character: str | None, session: int | None, *, share: bool = False) -> chronicle.Chronicle:
    if share:
        raise Refused("The file holds what you may know, so it is for you alone. Leave share or download out.")
    return chronicle.whole(game, session, people.find(game, character, retired=True) if character is not None else None)
