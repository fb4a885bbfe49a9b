"""The commands for the board."""

from typing import Annotated

from sidespeak.delivery.parse_and_play import Share
from sidespeak.features.board import taps as board_taps
from sidespeak.features.board import text_board
from sidespeak.handlers.tap_handlers import in_scene, on_tap
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import slash
from sidespeak.ui.panel import Panel
from sidespeak_rules.engine import people


@slash("board")
def board(
    lookup: Lookup, private: Annotated[bool, "Show it only to you. If you are the GM, it includes the secrets"] = False
) -> Panel | Share:
    """Show the board, which says who is in this scene and where they are."""
    table = lookup.table
    onlooker = not table.is_gm and not people.own(table)
    # The shared board stays where its scene is played, so any other private thread gets a private copy.
    if private or onlooker or table.private_thread not in (None, table.user_scene):
        return text_board.board(table, table.viewer)
    return Share(boards=[table.user_scene])


@on_tap
def _open_board(lookup: Lookup, tap: board_taps.OpenBoard) -> Panel:
    return text_board.board(in_scene(lookup.table, tap.scene), lookup.table.viewer)


@on_tap
def _open_vehicles(lookup: Lookup, tap: board_taps.OpenVehicles) -> Panel:
    return text_board.vehicles(in_scene(lookup.table, tap.scene), lookup.table.viewer)
