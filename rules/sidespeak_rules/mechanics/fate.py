"""Every change to fate points and Advances, so that the journal always adds up to the sheets."""

from collections import Counter
from collections.abc import Sequence

from sidespeak_rules import limits
from sidespeak_rules.audience import Viewer
from sidespeak_rules.character import Character, LedgerLine
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.journal import Tally
from sidespeak_rules.text import count, tidy, within


def purse(game: Game, character: Character) -> Character:
    """A companion spends its leader's fate points."""
    return game.character(character.leader) if character.role == "companion" and character.leader else character


def spend(game: Game, character: Character, amount: int, on: str) -> None:
    payer = purse(game, character)
    if payer.role == "minions":
        raise Refused(f"Minions have no fate points, so {payer.name} can't pay for {on}.")
    if payer.fate_points < amount:
        raise Refused(
            f"{payer.name} has {count(payer.fate_points, 'fate point')}, and {on} costs {amount}. "
            "Accepting a compel earns one, and free tags cost none."
        )
    give(game, payer, -amount)


def give(game: Game, character: Character, amount: int, *, opening: bool = False, reverses: bool = False) -> None:
    holder = purse(game, character)
    amount = min(amount, limits.POINTS - holder.fate_points)
    if amount and holder.role != "minions":
        holder.fate_points += amount
        game.events.append(Tally("fate points", holder.id, amount, opening, reverses))


def refund(game: Game, character: Character, amount: int) -> None:
    """Give back what was paid, so that it counts as neither spent nor earned."""
    give(game, character, amount, reverses=True)


def take_back(game: Game, key: int) -> None:
    """Take back a point that was handed to someone for being tagged."""
    if tagged := game.docs.find(Character, key):
        if not purse(game, tagged).fate_points:
            raise Refused(f"{tagged} has spent the fate point that this gave them, so it stands. The GM can /undo.")
        give(game, tagged, -1, reverses=True)


def balance(game: Game, character: Character) -> str:
    """Say what is left, where that is no secret."""
    holder = purse(game, character)
    return "" if holder.secret_sheet else f" ({holder.fate_points} left)"


def advance(game: Game, character: Character, amount: int, reason: str) -> None:
    character.advances = within(character.advances + amount, f"Advances of {character.name}", 0, limits.POINTS)
    game.events.append(Tally("advances", character.id, amount))
    record(game, character, amount, reason)


def set_advances(game: Game, character: Character, number: int) -> None:
    if number != character.advances:
        game.events.append(Tally("advances", character.id, number - character.advances, opening=True))
        character.advances = number


def record(game: Game, character: Character, amount: int, reason: str) -> None:
    """Write a line of Advance history."""
    character.ledger.append(LedgerLine(amount, tidy(reason), None if game.audience is None else tuple(game.audience)))
    if len(character.ledger) > limits.LEDGER:
        character.ledger[:2] = [LedgerLine(sum(line.amount for line in character.ledger[:2]), "Earlier, in all")]


def hand_over(game: Game, owed: Sequence[int], viewer: Viewer) -> list[str]:
    """Pass on the points that were paid to tag opponents, and return the news of it."""
    news = []
    for key, points in Counter(owed).items():
        if tagged := game.docs.find(Character, key):
            give(game, tagged, points)
            news.append(f"{tagged.name_for(viewer)} receives {count(points, 'fate point')} for being tagged")
    return news
