"""The /gm command."""

from sidespeak.features.gm_screen import handlers
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import slash
from sidespeak.ui.panel import Panel


@slash("gm")
def gm(lookup: Lookup) -> Panel:
    """GM: open your private screen, where you can run the game by tapping."""
    return handlers.page(lookup)
