"""The flow with which a GM sees who runs the game."""

from sidespeak.features.assistants import views
from sidespeak.handlers.flows import flow
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import Declared
from sidespeak.ui.panel import Panel


def _list_gms(lookup: Lookup) -> Panel:
    return views.gms(lookup.table)


GMS = flow("see-gms", "Assistant GMs", Declared("campaign gm", _list_gms), gm=True)
