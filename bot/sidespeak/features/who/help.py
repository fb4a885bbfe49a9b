"""What /help says about who's who."""

from collections.abc import Iterator

from sidespeak.features.shared.help_page import Page, to_try
from sidespeak.ui.panel import Row, line
from sidespeak_rules.state.ruleset import Ruleset


def _who_help(_rules: Ruleset) -> Iterator[Row]:
    yield to_try("/who", "lists the people that you have met. Those that you saw most recently come first.")
    yield line("Pick someone to see what they look like, what you know about them, and where you last saw them.")
    yield line("Tap Add a note to write down what you have learned about them.")
    yield line("Anyone who can read a shared note can edit it. Only its writer and the GM can remove it.")
    yield to_try("/npc set", "lets the GM describe an NPC.")


WHOS_WHO = Page(_who_help, "who met, people met, last seen, shared note, note about, remember name")
