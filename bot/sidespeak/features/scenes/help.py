"""What /help says about scenes and preparation."""

from collections.abc import Iterator

from sidespeak.features.shared.help_page import Page, to_try
from sidespeak.ui.panel import Command, Row, line
from sidespeak_rules.state.ruleset import Ruleset


def _scenes_help(_rules: Ruleset) -> Iterator[Row]:
    yield to_try("/scene prepare", "saves a scene in secret, and /adventure import a whole file of them.")
    yield to_try("/npc paste", "reads a stat block. With offstage, players know nothing of it until it enters.")
    yield line(Command("/scene list"), " and ", Command("/npc list"), " open scenes and bring NPCs on, by button.")
    yield to_try("/scene start with:", "in a thread splits the party. In a private thread the scene is a secret.")
    yield to_try("/scene aspect lasts:", "keeps an aspect for the game session or the campaign.")
    yield to_try("/call", "asks everyone in the scene for a roll.")


SCENES_AND_PREPARATION = Page(_scenes_help, "prep, adventures, split party, threads, off stage, stat block, gm")
