"""The /gm command."""

from sidespeak.features.shared.taps import OpenGmScreen
from sidespeak.handlers.flows import FLOWS
from sidespeak.handlers.tap_handlers import on_tap
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import slash
from sidespeak.ui.panel import Panel


@slash("gm")
def gm(lookup: Lookup) -> Panel:
    """GM: open your private screen, where you can run the game by tapping."""
    return _screen(lookup)


@on_tap
def _open_screen(lookup: Lookup, _tap: OpenGmScreen) -> Panel:
    return _screen(lookup)


def _screen(lookup: Lookup) -> Panel:
    lookup.table.require_gm("open the GM's screen")
    offered = [each.button() for each in FLOWS.values() if each.gm and each.is_offered(lookup.table)]
    return Panel("GM screen", choices=offered)
