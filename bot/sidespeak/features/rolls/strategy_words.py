"""The words and help for each strategy that says what a roll's totals mean."""

from sidespeak.english import count
from sidespeak.features.shared.headlines import effort, margin
from sidespeak.features.shared.strategies import STRATEGY_WORDS, OutcomeWords
from sidespeak.features.shared.voice import Voice
from sidespeak.ui.panel import line
from sidespeak_rules.fate3.outcomes import ShiftsAndSpin
from sidespeak_rules.moves.rolls.rolling import PlainRollResolver


def _shifts_and_spin(resolver: PlainRollResolver, voice: Voice, who: str) -> str:
    """Write a plain roll's headline in shifts, with spin for a contest that is won well."""
    roll, side, shifts = resolver.roll, resolver.roll.actor, abs(resolver.roll.shifts)
    if roll.defence and resolver.contested:
        if not shifts:
            return f"{who} and {roll.defence.name} draw"
        spin = f", with {voice.terms.spin}" if resolver.table.system.outcomes.is_outstanding(shifts) else ""
        winner, loser = (side, roll.defence) if resolver.rolled_enough else (roll.defence, side)
        return f"{winner.name} beats {loser.name} by {shifts}{spin}"
    if resolver.rolled_enough and not shifts:
        return f"{f'{who} just succeeds' if who else 'Just a success'}: {effort(side)}"
    if resolver.rolled_enough:
        return f"{f'{who} succeeds' if who else 'Success'} with {count(shifts, 'shift')}: {effort(side)}"
    return f"{f'{who} fails' if who else 'Failure'} {margin(roll)}: {effort(side)}"


STRATEGY_WORDS[ShiftsAndSpin] = OutcomeWords(
    help=lambda _rules: [
        line(
            "You succeed if you reach the difficulty, a number that the GM sets. Each point above it is called a shift."
        ),
        line("Against another character, the higher total wins, and a tie is a draw."),
    ],
    headline=_shifts_and_spin,
)
