"""What /help says about counters and clocks."""

from collections.abc import Iterator

from sidespeak.features.shared.help_page import Page, to_try
from sidespeak.ui.panel import Row, line
from sidespeak_rules.state.ruleset import Ruleset


def _counters_help(_rules: Ruleset) -> Iterator[Row]:
    yield line("A counter keeps a number, such as money. A clock has boxes, and says when they are all filled.")
    yield line("Both are shown on the board. Players can add and change their own and the party's.")
    yield to_try("/counter list", "shows them all, with buttons to add and change them.")
    yield to_try("/counter add name:Money value:400 owner:the party", "keeps the party's money.")
    yield to_try("/counter set name:Money by:-25", "spends 25 of it.")
    yield to_try("/counter add name:Tide boxes:4 tick:scene", "makes a clock that fills one box after each scene.")
    yield to_try("/counter reveal", "shows the players one that the GM made secret.")


COUNTERS_AND_CLOCKS = Page(_counters_help, "counter, clock, countdown, timer, money, coins, ammunition, supplies")
