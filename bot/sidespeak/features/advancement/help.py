"""What /help says about advancement."""

from collections.abc import Iterator

from sidespeak.features.shared.help_page import Page, to_try
from sidespeak.ui.panel import Row, line
from sidespeak_rules.state.ruleset import Ruleset


def _advancement(rules: Ruleset) -> Iterator[Row]:
    if not rules.has("advances"):
        yield line("There are no Advances: the GM approves each change. A later aspect adds 1 to refresh.")
        yield to_try("/character edit", "sends the GM a before-and-after.")
        return
    keeps = ", and must keep the columns" if rules.creation.shape == "columns" else ""
    yield line(f"The GM awards Advances. A skill's next step costs its new rank{keeps}.")
    price = rules.creation.aspect_price
    yield line(
        f"A new aspect costs {price} and adds 1 to refresh. Rewording aspects and trading skills' ranks is free."
    )
    yield to_try("/advance", "shows what you can afford. Advances are spent when the GM approves.")


ADVANCEMENT = Page(_advancement, "advances, experience, xp, level")
