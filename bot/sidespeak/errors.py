"""A refusal that the bot makes itself. Those of the rules have no words until `cards.words` gives them some."""

from collections.abc import Sequence

from sidespeak.english import quote
from sidespeak_rules import Refused
from sidespeak_rules.limits import NoRoom, OutOfRange
from sidespeak_rules.text import Blank, TooLong


class Explained(Refused):
    """Nothing changed. The text gives the player the cause and a way forward."""

    text: str
    details: Sequence[str] = ()

    def __str__(self) -> str:
        return self.text


def in_words(refused: Refused) -> str:
    """Word a refusal that needs no game to explain it, as any from reading text is."""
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
