"""Remembers the private panels whose menus have several pages, so that a page can be turned."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from cachetools import LRUCache

from sidespeak.errors import Explained
from sidespeak.ui import paging, taps
from sidespeak.ui.layout import Layout
from sidespeak.ui.panel import Panel

_PANELS_KEPT = 200


class Remembered(NamedTuple):
    """A private panel with all the pages of its menus."""

    panel: Panel
    layout: Layout  # with the stamps of that moment, so that a later page goes stale as the first one does
    campaign: int


class LongMenus:
    def __init__(self) -> None:
        self._panels: LRUCache[int, Remembered] = LRUCache(_PANELS_KEPT)

    def paged(self, panel: Panel, layout: Layout, campaign: int) -> Panel:
        """Return a private panel with one page of each menu, and remember the rest."""
        panel = paging.with_room_for_buttons(panel)
        if not paging.has_a_long_menu(panel):
            return panel
        key = secrets.randbits(48)  # a count would start again after a restart, and name someone else's panel
        self._panels[key] = Remembered(panel, layout, campaign)
        return paging.in_private(panel, key)

    def forget(self, campaign: int) -> None:
        """Forget a campaign's panels, so that no more of their pages can be opened."""
        for key in [key for key, each in self._panels.items() if each.campaign == campaign]:
            del self._panels[key]

    def turned(self, tap: taps.TurnPage, ticked: Sequence[taps.Press]) -> Remembered:
        """Return the whole panel again, with one of its menus open at another page."""
        found = self._panels.get(tap.panel)
        if not found:
            raise Explained("That list has expired. Open it again to see the rest.")
        return found._replace(panel=paging.turned(found.panel, tap, ticked))
