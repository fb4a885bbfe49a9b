"""The words and help for each strategy that says what a change to a finished character costs."""

from collections.abc import Iterator

from sidespeak.english import count
from sidespeak.features.shared.help_page import to_try
from sidespeak.features.shared.strategies import STRATEGY_WORDS, AdvancementWords
from sidespeak.ui.panel import Row, line
from sidespeak_rules.fate3.advancement_strategies import ByAdvances, ByApproval
from sidespeak_rules.state.ruleset import Ruleset


def _approval_help(_rules: Ruleset) -> Iterator[Row]:
    yield line("There are no Advances: the GM approves each change. A later aspect adds 1 to refresh.")
    yield to_try("/character edit", "sends the GM a before-and-after.")


def _advances_help(rules: Ruleset) -> Iterator[Row]:
    keeps = ", and must keep the columns" if rules.creation.shape == "columns" else ""
    yield line(f"The GM awards Advances. A skill's next step costs its new rank{keeps}.")
    price = rules.creation.aspect_price
    yield line(
        f"A new aspect costs {price} and adds 1 to refresh. Rewording aspects and trading skills' ranks is free."
    )
    yield to_try("/advance", "shows what you can afford. Advances are spent when the GM approves.")


STRATEGY_WORDS[ByApproval] = AdvancementWords(
    help=_approval_help,
    with_price=lambda change, _cost: change,
    later_aspects="gained in play",
    arrives_with="from after creation",
)
STRATEGY_WORDS[ByAdvances] = AdvancementWords(
    help=_advances_help,
    with_price=lambda change, cost: f"{change}: {count(cost, 'Advance') if cost else 'no cost'}",
    later_aspects="bought with Advances",
    arrives_with="already bought",
)
