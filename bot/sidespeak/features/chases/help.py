"""What /help says about chases."""

from collections.abc import Iterator

from sidespeak.features.shared.help_page import Page, to_try
from sidespeak.ui.panel import Row, line
from sidespeak_rules.extras.chases import Chases
from sidespeak_rules.state.ruleset import Ruleset


def _chases_help(_rules: Ruleset) -> Iterator[Row]:
    yield line("In a chase, one side flees and the other follows, on foot or in vehicles. The GM starts one from /gm.")
    yield to_try("/concede", "gets you out of a fight with no chase. You lose, but you suggest how.")
    yield line(
        "In each exchange, the one who flees picks a difficulty, with a button or /chase run. "
        "Both sides roll against it."
    )
    yield line("If you fail by 2, you take 2 stress. If the pursuer succeeds by 2, the one who flees takes 2 stress.")
    yield line("One passenger can roll too, and the better roll counts. Nobody can help twice in a row.")
    yield line("The chase ends when one side is taken out or gives up.")


CHASES = Page(_chases_help, "pursuit, pursue, flee, run away, escape", topics=[Chases], see=["/concede", "Vehicles"])
