"""The /status command."""

from sidespeak.delivery.playing import Share
from sidespeak.features.status import views as status_views
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import slash
from sidespeak.ui.panel import Panel


@slash("status")
def status(lookup: Lookup, share: bool = False) -> Panel | Share:
    """See what waits on you, and what you missed."""
    return Share([status_views.for_the_table(lookup.table)]) if share else status_views.status(lookup.table)
