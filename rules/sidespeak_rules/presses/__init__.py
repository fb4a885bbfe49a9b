"""What each button, menu and form does. Every one leads to the same move as a slash command."""

from sidespeak_rules.game import Game
from sidespeak_rules.presses import board, changing, reading, settling, sheets
from sidespeak_rules.presses.verbs import VERBS, Press, Reply, moved_on

__all__ = ["VERBS", "Press", "board", "changing", "press", "reading", "settling", "sheets"]


def press(game: Game, pressed: Press) -> Reply:
    verb = VERBS[pressed.verb]
    if verb.fresh and pressed.stamp != game.docs.stamp(pressed.subject):
        raise moved_on(game, pressed.subject)
    return verb.act(game, pressed)
