"""What a person may do: one file for each activity.

A move takes the game first. It checks who is asking, then changes the game or raises `Refused`, after which the game
must be thrown away. It may return a view, which is for the asker's eyes only.
"""

from collections.abc import Callable
from typing import TypeVar

from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import clock, secrecy, turns

T = TypeVar("T")


def perform(game: Game, move: Callable[[Game], T]) -> T:
    """Make a move, then let the turn and the deadlines follow from it."""
    reply = move(game)
    if game.events:
        secrecy.note_acting(game)
        turns.keep_time(game)
        clock.wind(game)
    return reply
