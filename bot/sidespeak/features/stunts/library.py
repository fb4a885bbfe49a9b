"""The campaign's library of stunts, to browse and to pick from."""

from sidespeak.english import count, dotted, quote
from sidespeak.features.shared import taps as shared_taps
from sidespeak.features.stunts import taps as stunt_taps
from sidespeak.features.stunts import views as stunt_views
from sidespeak.ui import paging
from sidespeak.ui.panel import Button, Menu, MenuItem, Panel, Section, line, notice
from sidespeak_rules.characters import creation
from sidespeak_rules.effect_notation import writing
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import Sheet, Stunt
from sidespeak_rules.text import among, key, tidy

_STUNTS_PER_PAGE = 6


def _heading(stunt: Stunt) -> str:
    """Return the skill under which a stunt is listed."""
    return stunt.skill or next(iter(stunt.effects.skills), "")


def _item(stunt: Stunt, draft: int) -> MenuItem:
    """Make the menu item that takes a stunt from the library."""
    label = f"{stunt.name} ({_heading(stunt)})" if _heading(stunt) else stunt.name
    return MenuItem(
        label, stunt_taps.TakeStunt(key(stunt.name), draft), "; ".join(writing.phrases(stunt.effects)) or stunt.text
    )


def listing(rules: Ruleset, tap: stunt_taps.ListStunts) -> Panel:
    """Show one page of the library, filtered by the tap's skill and search."""
    skill = next((each for each in rules.skills if key(each) == tap.skill), None)
    wanted = tidy(tap.search).casefold()
    found = [
        stunt
        for stunt in rules.stunts
        if skill in (None, stunt.skill, *stunt.effects.skills)
        and wanted in "\n".join([stunt.name, stunt.text, _heading(stunt), *writing.phrases(stunt.effects)]).casefold()
    ]
    back = [Button("Back to my draft", shared_taps.OpenDraft(tap.draft))] if tap.draft else []
    if not found:
        title = "No stunt in the library matches that" if rules.stunts else "The library is empty"
        return notice(title, line("To write your own, see /help topic:Writing a stunt."), choices=back)
    found.sort(key=lambda stunt: (_heading(stunt) != skill, _heading(stunt)))
    search = paging.short_search(tap.search)
    shown, page_buttons = paging.page_of(
        found, tap.page, _STUNTS_PER_PAGE, lambda at: stunt_taps.ListStunts(at, tap.skill, search, tap.draft)
    )
    sections = [
        Section(
            heading, [row for each in shown if _heading(each) == heading for row in stunt_views.stunt_rows(rules, each)]
        )
        for heading in dict.fromkeys(map(_heading, shown))
    ]
    menu = Menu("Put one on my sheet", [_item(stunt, tap.draft) for stunt in shown])
    subtitle = dotted(skill, wanted and quote(tap.search))
    return Panel(count(len(found), "stunt"), sections, subtitle=subtitle, menus=[menu], tools=[*page_buttons, *back])


def for_a_draft(rules: Ruleset, sheet: Sheet, draft: int) -> Menu:
    """Return a menu of the stunts whose prerequisites a sheet meets, starting with those of its best skills."""
    held = [stunt.name for stunt in sheet.stunts]
    open_to_them = [
        stunt for stunt in rules.stunts if not among(stunt.name, held) and not creation.lacking_for(stunt, held)
    ]
    open_to_them.sort(key=lambda stunt: -sheet.rank(_heading(stunt)))
    return Menu("Add a stunt from the library", [_item(stunt, draft) for stunt in open_to_them])
