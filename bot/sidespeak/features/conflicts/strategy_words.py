"""The words and help for each strategy that says whose turn it is."""

from sidespeak.features.shared.help_page import to_try
from sidespeak.features.shared.strategies import STRATEGY_WORDS, TurnOrderWords
from sidespeak.ui.panel import line
from sidespeak_rules.moves.live_or_by_post_turns import AnyOrder, ByInitiative

STRATEGY_WORDS[ByInitiative] = TurnOrderWords(
    help=lambda _rules: [
        line("On your turn the board calls you, with a button for each action. Settling it passes your turn.")
    ],
    summary="turns go in order",
)
STRATEGY_WORDS[AnyOrder] = TurnOrderWords(
    help=lambda _rules: [to_try("/campaign pace", "sets a deadline. People then act in any order within an exchange.")],
    summary="turns go in any order",
)
