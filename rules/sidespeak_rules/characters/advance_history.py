"""Changing a character's Advances.

Every change goes through here, so that the journal always adds up to the sheets.
"""

from sidespeak_rules import limits
from sidespeak_rules.engine.table import Table
from sidespeak_rules.facts import Fact
from sidespeak_rules.state.character import Character, LedgerLine
from sidespeak_rules.state.journal import Tally
from sidespeak_rules.text import tidy


class EarlierAdvances(Fact):
    """The reason given on the line that sums up the oldest part of a long Advance history."""


def give_or_spend(table: Table, character: Character, amount: int, reason: str) -> None:
    """Give or spend Advances, and write the reason in the character's history."""
    character.advances = limits.within(character.advances + amount, "number of Advances", 0, limits.POINTS)
    table.record.tallies.append(Tally("advances", character.id, amount))
    record(table, character, amount, reason)


def set_advances(table: Table, character: Character, number: int) -> None:
    """Set a character's Advances as a correction, which counts as neither earned nor spent."""
    if number != character.advances:
        table.record.tallies.append(Tally("advances", character.id, number - character.advances, opening=True))
        character.advances = number


def record(table: Table, character: Character, amount: int, reason: str) -> None:
    """Write a line of Advance history."""
    audience, ledger = table.secrecy.audience, character.ledger
    ledger.append(LedgerLine(amount, tidy(reason), None if audience is None else tuple(audience)))
    if len(ledger) > limits.LEDGER:
        ledger[:2] = [LedgerLine(ledger[0].amount + ledger[1].amount, table.news.word(EarlierAdvances()).text)]
