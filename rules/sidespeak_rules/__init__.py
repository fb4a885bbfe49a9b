"""The rules of Spirit of the Islands: standard library only, with no I/O, clock, randomness or words for a screen.

A `Game` holds a campaign. `Game.play` applies an action from `moves` or `characters`, or raises `Refused`.
"""

from sidespeak_rules.facts import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.maths.dice import Dice

__all__ = ["Dice", "Game", "Refused"]
