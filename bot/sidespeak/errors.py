"""Refusals that the bot makes itself, and the words for those that need no game to explain them.

The rules' other refusals get their words from each feature's words.py.
"""

from collections.abc import Sequence

from sidespeak.english import quote
from sidespeak_rules import Refused
from sidespeak_rules.limits import NoRoom, OutOfRange
from sidespeak_rules.text import Blank, TooLong


class Explained(Refused):
    """A refusal that carries its own text, which gives the player the cause and a way forward.

    As with any refusal, nothing has changed.
    """

    text: str
    details: Sequence[str] = ()

    def __str__(self) -> str:
        return self.text


def in_words(refused: Refused) -> str:
    """Return the text of a refusal that needs no game to explain it, such as any from reading typed text."""
    match refused:
        case Blank(what):
            return f"The {what} is empty. Write a few words for it."
        case TooLong(what, text, limit):
            return f"The {what} {quote(text)} has {len(text)} characters. Shorten it to {limit}."
        case OutOfRange(what, number, low, high):
            return f"The {what} must be from {low} to {high}, not {number}."
        case NoRoom(things, limit):
            return f"The limit is {limit} {things}. Clear one away first."
    return str(refused)
