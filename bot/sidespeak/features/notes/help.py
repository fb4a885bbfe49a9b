"""What /help says about notes and the recap."""

from collections.abc import Iterator

from sidespeak.features.shared.help_page import Page, to_try
from sidespeak.ui.panel import Row, line
from sidespeak_rules.state.ruleset import Ruleset


def _notes_help(_rules: Ruleset) -> Iterator[Row]:
    yield line("A note holds words or a picture, like a clue, a letter or a map.")
    yield to_try("/note add", "saves one. The GM's notes start secret, and everyone can read a player's.")
    yield line("A note can be about a character, and can be shared so that others can edit it.")
    yield to_try("/note reveal", "shows one to everyone, or only to the characters you choose.")
    yield to_try("/note list", "finds the notes that you can read.")
    yield to_try("/campaign book", "gives you the story so far as a file, to read or print.")
    yield to_try("/session recap", "tells you what happened, scene by scene.")


NOTES_AND_THE_RECAP = Page(
    _notes_help,
    "note, recap, handout, picture, image, map, clue, journal, story, summary, what happened, last session, "
    "book, print",
)
