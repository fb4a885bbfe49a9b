"""What /help says about scenes and preparation."""

from collections.abc import Iterator

from sidespeak.features.shared.help_page import Page, to_try
from sidespeak.ui.panel import Row, line
from sidespeak_rules.state.ruleset import Ruleset


def _scenes_help(_rules: Ruleset) -> Iterator[Row]:
    yield line("A scene is one piece of the story, in one place. The board is a message that shows who is there.")
    yield to_try("/scene start", "begins one now.")
    yield to_try("/scene prepare", "saves one for later, in secret. When it starts, its notes and buttons are on /gm.")
    yield to_try("/scene list", "shows your scenes, with buttons to start them.")
    yield to_try("/scene aspect", "adds a detail that anyone can use, like “Thick Fog”.")
    yield to_try("/summary", "tells what happened in a scene that has ended.")
    yield to_try("/campaign channel", "adds another channel, which works like a thread.")
    yield line("To split the party, start a scene in a thread and say who is in it. A private thread keeps it secret.")


SCENES_AND_PREPARATION = Page(
    _scenes_help,
    "scene, prep, prepare, preparation, adventure, split party, thread, board, secret, beats, gm notes, scene aspect",
    see=["NPCs", "Asking for rolls"],
)
