"""Splits long lists and menus into pages.

A view puts everything in its menus, and never cuts one. In a private message, a long menu gets items that turn its
pages. A public message is the same for everyone, so there the menu's last item opens the whole menu in private.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil
from typing import TypeVar

from sidespeak.errors import Explained
from sidespeak.ui import taps
from sidespeak.ui.panel import Button, Menu, MenuItem, Panel, line, with_rows
from sidespeak.ui.taps import Press
from sidespeak_rules.text import tidy

T = TypeVar("T")
LINES_PER_PAGE = 10  # of the GM's lists
_MAX_NAMES = 12
MENU_ITEMS = 25  # the most that Discord shows in one menu
_ITEMS_PER_PAGE = MENU_ITEMS - 2  # which leaves room for Previous and Next
_MAX_TICKS = 20  # so that a page has room for other lines
_MAX_BUTTONS = 10  # above the menus, and again below them
_SEARCH_BYTES = 30  # as much of a search as fits in a button's id


def page_of(
    things: Sequence[T], page: int, size: int, to_page: Callable[[int], Press]
) -> tuple[Sequence[T], list[Button]]:
    """Return one page of a list, with its Previous and Next buttons. `to_page` makes the press for each."""
    last = max(0, (len(things) - 1) // size)
    page, buttons = min(max(page, 0), last), []
    if page:
        buttons.append(Button("Previous", to_page(page - 1)))
    if page < last:
        buttons.append(Button(f"Next ({page + 2} of {last + 1})", to_page(page + 1)))
    return things[page * size : (page + 1) * size], buttons


def with_room_for_buttons(panel: Panel) -> Panel:
    """Move the buttons that do not fit into a menu."""
    extra = [
        MenuItem(button.label, button.press) for button in (*panel.choices[_MAX_BUTTONS:], *panel.tools[_MAX_BUTTONS:])
    ]
    if not extra:
        return panel
    menus = [*panel.menus, Menu("More…", extra)]
    return replace(panel, choices=panel.choices[:_MAX_BUTTONS], menus=menus, tools=panel.tools[:_MAX_BUTTONS])


def has_a_long_menu(panel: Panel) -> bool:
    return any(len(menu.items) > MENU_ITEMS for menu in panel.menus)


def in_private(panel: Panel, key: int) -> Panel:
    """Return a panel with only one page of each menu.

    The caller must remember the whole panel under `key`, so that the pages can be turned.
    """
    if any(item.ticked for menu in panel.menus for item in menu.items):
        panel = with_rows(panel, line("Nothing has changed yet. Open the menu again to tick more, or pick Done."))
    return replace(panel, menus=[_one_page(menu, taps.TurnPage(key, at)) for at, menu in enumerate(panel.menus)])


def _one_page(menu: Menu, tap: taps.TurnPage) -> Menu:
    """Return a menu's current page: the ticked items, then the page's own, then Previous and Next."""
    if len(menu.items) <= MENU_ITEMS:
        return menu
    top, rest = [item for item in menu.items if item.ticked], [item for item in menu.items if not item.ticked]
    if top:
        top.append(MenuItem("Done", taps.FinishTicking(), "Go on with what you have ticked"))
    size = _ITEMS_PER_PAGE - len(top)
    pages = ceil(len(rest) / size)
    shown, buttons = page_of(rest, menu.page, size, lambda page: replace(tap, page=page))
    hint = "Shows another page, and keeps your ticks" if menu.several else "Shows another page of this list"
    lines = [MenuItem(button.label, button.press, hint) for button in buttons]
    label = f"{menu.label} (page {min(menu.page + 1, pages)} of {pages})"
    return replace(menu, label=label, items=[*top, *shown, *lines])


def turned(panel: Panel, tap: taps.TurnPage, ticked: Sequence[Press]) -> Panel:
    """Open one of a panel's menus at another page. The lines that were ticked stay at its top."""
    menus, menu = list(panel.menus), panel.menus[tap.menu]
    items = [replace(item, ticked=item.press in ticked) for item in menu.items]
    if sum(item.ticked for item in items) > _MAX_TICKS:
        raise Explained(
            f"I can keep only {_MAX_TICKS} ticks when you turn the page. Untick some, or stay on this page."
        )
    menus[tap.menu] = replace(menu, items=items, page=tap.page)
    return replace(panel, menus=menus)


def in_public(menu: Menu, whole: Press) -> Menu:
    """Cut a menu to the length that Discord can show, with a last item that opens all of it by pressing `whole`."""
    if len(menu.items) <= MENU_ITEMS:
        return menu
    shown, rest = menu.items[: MENU_ITEMS - 1], menu.items[MENU_ITEMS - 1 :]
    return replace(menu, items=[*shown, MenuItem(f"{len(rest)} more…", whole, "Opens a list that only you see")])


def short_search(search: str) -> str:
    """Shorten a search so that it fits in a button's id."""
    return tidy(search).encode()[:_SEARCH_BYTES].decode(errors="ignore")


def first_few_names(names: Sequence[str]) -> str:
    """Join the first few names of a list, and say how many more there are."""
    return ", ".join(names[:_MAX_NAMES]) + (f" and {len(names) - _MAX_NAMES} more" if len(names) > _MAX_NAMES else "")
