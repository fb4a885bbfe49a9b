"""The rules of Fate as a library: standard library only, with no I/O, clock, randomness or text for a screen.

A `Game` holds a campaign. `Game.play` applies an action, or raises `Refused`. The actions are in `moves`, `fate3`,
`extras`, `characters`, `adventures` and `changing_rules`.
"""

from sidespeak_rules.facts import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.maths.dice import Dice

__all__ = ["Dice", "Game", "Refused"]
