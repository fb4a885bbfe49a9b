"""What /help says about fixing mistakes."""

from collections.abc import Iterator

from sidespeak.features.shared.help_page import Page, to_try
from sidespeak.ui.panel import Row
from sidespeak_rules.state.ruleset import Ruleset


def _mistakes_help(_rules: Ruleset) -> Iterator[Row]:
    yield to_try("/undo", "takes back your last action, if it rolled no dice. The GM can undo anyone's, dice or not.")
    yield to_try("/take-back", "reopens a finished roll, so that you can still spend a fate point on it.")
    yield to_try("/adjust", "lets the GM correct a roll and keep the same dice.")
    yield to_try("/character set", "lets the GM correct anything on a character sheet.")
    yield to_try("/log", "shows what has happened.")


FIXING_A_MISTAKE = Page(_mistakes_help, "undo, mistake, oops, wrong, take back, cancel, accident, typo, undo roll")
