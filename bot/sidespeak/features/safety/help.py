"""What /help says about the safety tools."""

from collections.abc import Iterator

from sidespeak.features.shared.help_page import Page, to_try
from sidespeak.ui.panel import Row, line
from sidespeak_rules.state.ruleset import Ruleset


def _safety_help(_rules: Ruleset) -> Iterator[Row]:
    yield line("Anyone can pause the game or name a topic to avoid. Nobody is told who did, not even the GM.")
    yield to_try("/safety pause", "asks everyone to stop, and puts all deadlines on hold. You need no reason.")
    yield to_try("/safety resume", "lets the GM go on with the game.")
    yield to_try("/safety add topic:Spiders", "adds a line, which is a topic that never comes up.")
    yield to_try("/safety add topic:Torture kind:veil", "adds a veil, which can happen but is not described.")
    yield to_try("/safety list", "shows the topics. Only the GM can remove one.")


SAFETY = Page(_safety_help, "safety, pause, uncomfortable, upset, anonymous, lines veils, veil, x-card, avoid topic")
