"""The /status command."""

from sidespeak.delivery.parse_and_play import Share
from sidespeak.features.status import taps as status_taps
from sidespeak.features.status import views as status_views
from sidespeak.handlers.tap_handlers import on_tap
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import slash
from sidespeak.ui.panel import Panel
from sidespeak.ui.taps import OpenStatus


@slash("status")
def status(lookup: Lookup, share: bool = False) -> Panel | Share:
    """See what is waiting for you, and what you missed."""
    return Share([status_views.for_the_table(lookup.table)]) if share else status_views.status(lookup.table)


@on_tap
def _open_status(lookup: Lookup, _tap: OpenStatus) -> Panel:
    return status_views.status(lookup.table)


@on_tap
def _open_card(lookup: Lookup, tap: status_taps.OpenCard) -> Panel:
    return status_views.card_or_status(lookup.table, tap.card)
