"""What /help says about play by post."""

from collections.abc import Iterator

from sidespeak.features.shared.help_page import Page, to_try
from sidespeak.ui.panel import Row, line
from sidespeak_rules.state.ruleset import Ruleset


def _by_post(_rules: Ruleset) -> Iterator[Row]:
    yield to_try("/campaign pace", "sets a deadline. People then act in any order within an exchange.")
    yield line("At the deadline there is one reminder. Half as long again, and the GM is offered the decision.")
    yield to_try(
        "/orders", "lets hits that fit on your track settle while you sleep. You can take them back to invoke."
    )


PLAY_BY_POST = Page(_by_post, "deadlines, async, pbp")
