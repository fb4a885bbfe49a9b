"""What /help says about play by post."""

from collections.abc import Iterator

from sidespeak.features.shared.help_page import Page, to_try
from sidespeak.features.shared.strategies import words_for
from sidespeak.ui.panel import Row, line
from sidespeak_rules import systems
from sidespeak_rules.state.ruleset import Ruleset


def _by_post_help(rules: Ruleset) -> Iterator[Row]:
    yield from words_for(systems.for_rules(rules, by_post=True)).turn_order.help(rules)
    yield line("At the deadline there is one reminder. Half as long again, and the GM is offered the decision.")
    yield to_try(
        "/orders", "lets hits that fit on your track settle while you sleep. You can take them back to invoke."
    )


PLAY_BY_POST = Page(_by_post_help, "deadlines, async, pbp")
