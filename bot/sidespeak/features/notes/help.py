"""What /help says about notes and the recap."""

from collections.abc import Iterator

from sidespeak.features.shared.help_page import Page, to_try
from sidespeak.ui.panel import Row
from sidespeak_rules.state.ruleset import Ruleset


def _notes_help(_rules: Ruleset) -> Iterator[Row]:
    yield to_try("/note add", "keeps words or a picture. The GM's start secret, and a player's start open.")
    yield to_try("/note reveal", "hands one to the table, or to some characters.")
    yield to_try("/note list", "searches those that you know of.")
    yield to_try("/session recap", "tells what happened, scene by scene.")


NOTES_AND_THE_RECAP = Page(_notes_help, "handouts, pictures, maps, journal, story, summary")
