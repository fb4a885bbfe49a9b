"""What /help says about speaking and narrating."""

from collections.abc import Iterator

from sidespeak.features.shared.help_page import Page, to_try
from sidespeak.ui.panel import Row, line
from sidespeak_rules.state.ruleset import Ruleset


def _speech_help(_rules: Ruleset) -> Iterator[Row]:
    yield to_try("/say", "posts your words with your character's name and portrait. It never uses your turn.")
    yield line("Send it with no text to write more in a form. You can use *italics* and **bold**.")
    yield line("The GM narrates with it, or chooses an NPC or any new name to speak as.")
    yield line("Tap Edit or Delete under your words to change them. The GM can delete anyone's.")
    yield to_try("/describe", "adds a line of your own words to your latest roll.")
    yield line("To keep an ordinary message too, hold or right-click it. Choose Apps, and then Add to the story.")


SPEAKING = Page(
    _speech_help, "say, speak, speech, talk, narrate, narration, in character, dialogue, roleplay, add to the story"
)
