"""The /who command."""

from typing import Annotated

from sidespeak.features.shared.taps import OpenPerson
from sidespeak.features.who import views
from sidespeak.features.who.taps import ListPeople
from sidespeak.handlers.tap_handlers import on_tap
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import slash
from sidespeak.slash.options import Anyone
from sidespeak.ui.panel import Panel


@slash("who")
def who(
    lookup: Lookup, name: Annotated[Anyone | None, "Who to read about. Leave this out to see everyone"] = None
) -> Panel:
    """See the people that you have met, and what you know about them."""
    if name is None:
        return views.listing(lookup.table)
    return views.entry(lookup.table, lookup.character(name, retired=True).id)


@on_tap
def _list_people(lookup: Lookup, tap: ListPeople) -> Panel:
    return views.listing(lookup.table, tap.page)


@on_tap
def _open_person(lookup: Lookup, tap: OpenPerson) -> Panel:
    return views.entry(lookup.table, tap.character, tap.page)
