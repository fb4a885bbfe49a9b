"""The words and help for each strategy that says what a change to a finished character costs."""

from collections.abc import Iterator

from sidespeak.english import count
from sidespeak.features.shared.help_page import to_try
from sidespeak.features.shared.strategies import STRATEGY_WORDS, AdvancementWords
from sidespeak.ui.panel import Row, line
from sidespeak_rules.fate3.advancement_strategies import ByAdvances, ByApproval
from sidespeak_rules.state.ruleset import Ruleset


def _approval_help(_rules: Ruleset) -> Iterator[Row]:
    yield line("Characters grow with the story. You suggest a change to your sheet, and the GM approves it.")
    yield line("Each new aspect also adds 1 to your refresh, the number of fate points you start a session with.")
    yield to_try("/character edit", "lets you make your changes and send them to the GM.")


def _advances_help(rules: Ruleset) -> Iterator[Row]:
    yield line("Advances are points that the GM gives you as a reward. You spend them to improve your character.")
    yield line("Raising a skill by one rank costs the new rank. From Fair (+2) to Good (+3) costs 3.")
    if rules.creation.shape == "columns":
        yield line("You can never have more skills at one rank than at the rank below it.")
    yield line(
        f"A new aspect costs {rules.creation.aspect_price}. "
        "It also adds 1 to your refresh, the number of fate points you start a session with."
    )
    yield line("It is free to reword an aspect, or to swap the ranks of two skills.")
    yield to_try("/advance", "shows what you can afford. You pay when the GM approves.")
    yield to_try("/award-advance", "is how the GM gives them out.")


STRATEGY_WORDS[ByApproval] = AdvancementWords(
    help=_approval_help,
    with_price=lambda change, _cost: change,
    later_aspects="gained in play",
    arrives_with="gained after the character was made",
)
STRATEGY_WORDS[ByAdvances] = AdvancementWords(
    help=_advances_help,
    with_price=lambda change, cost: f"{change}: {count(cost, 'Advance') if cost else 'no cost'}",
    later_aspects="bought with Advances",
    arrives_with="already bought",
)
