"""The /act command, and the taps that open the same screen."""

from typing import Annotated

from sidespeak.features.conflicts import turn_panel
from sidespeak.features.conflicts.acting import Acting
from sidespeak.features.conflicts.taps import OpenActions
from sidespeak.features.player_screen import views
from sidespeak.features.safety.views import with_pause
from sidespeak.features.shared.taps import OpenPlayerScreen
from sidespeak.handlers.tap_handlers import in_scene, on_tap
from sidespeak.lookup import character_ranking, which_character
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import slash
from sidespeak.slash.options import As
from sidespeak.ui.panel import Panel
from sidespeak_rules.engine import people


@slash("act")
def act(lookup: Lookup, as_: Annotated[As | None, "Which character to play, if not your usual one"] = None) -> Panel:
    """See what your character can do now, and do it by tapping."""
    named = which_character.named(lookup, as_)
    return with_pause(lookup.table, _screen(lookup, OpenActions(actor=named.id if named else 0)))


@on_tap
def _open_actions(lookup: Lookup, tap: OpenActions) -> Panel:
    in_scene(lookup.table, tap.scene)
    return with_pause(lookup.table, _screen(lookup, tap))


@on_tap
def _open_player_screen(lookup: Lookup, tap: OpenPlayerScreen) -> Panel:
    return with_pause(lookup.table, _screen(lookup, OpenActions(actor=tap.actor, page=tap.page)))


def _screen(lookup: Lookup, tap: OpenActions) -> Panel:
    """Show a character's screen or one of its pages, or the welcome to someone who has no character to play."""
    table = lookup.table
    if tap.actor:
        actor = people.mine(table, tap.actor)
    elif character_ranking.candidates(table):
        actor = which_character.acts(lookup, None, "held panel" if tap.held else "panel")
    else:
        return views.welcome(table)
    acting = Acting.in_own_scene(table, actor)
    if tap.page == views.MORE or (tap.using and not tap.page and not table.scene.conflict):
        return views.more(acting, tap.using)
    return turn_panel.page(acting, tap) or views.screen(acting, tap.using)
