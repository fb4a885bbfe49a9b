"""The commands and buttons that introduce a campaign: what it is about, and the example adventure."""

from importlib.resources import files
from typing import Annotated

from sidespeak.errors import Explained
from sidespeak.features.adventures.commands import adventure
from sidespeak.features.campaigns import about as about_views
from sidespeak.features.campaigns import taps as campaign_taps
from sidespeak.features.campaigns import views
from sidespeak.features.campaigns.commands import campaign
from sidespeak.features.campaigns.examples import EXAMPLES
from sidespeak.formats.adventures import file as adventure_file
from sidespeak.formats.adventures import reader as adventure_reader
from sidespeak.handlers.tap_handlers import Typed, on_tap
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import slash
from sidespeak.ui.panel import Form, Panel
from sidespeak_rules.engine import people
from sidespeak_rules.getting_started import PlayHasBegun, ProposeAspect, SetPitch, StartAdventure, has_begun


@slash("about", campaign)
def about(
    lookup: Lookup,
    text: Annotated[str | None, "GM: a few sentences on what the campaign is about, which new players read"] = None,
    propose: Annotated[str | None, "An aspect for the whole campaign. The GM accepts or declines it"] = None,
) -> SetPitch | ProposeAspect | Panel:
    """See what the campaign is about, who is playing, and its lasting aspects."""
    if text is not None and propose is not None:
        raise Explained("Please do one thing at a time: write the pitch with text, or propose an aspect.")
    if propose is not None:
        return ProposeAspect(propose)
    return about_views.panel(lookup.table) if text is None else SetPitch(text)


def _example(lookup: Lookup) -> StartAdventure:
    """Return the action that starts this game's example adventure."""
    table = lookup.table
    table.require_gm(StartAdventure.__name__)
    if has_begun(table):
        raise PlayHasBegun
    if not (found := EXAMPLES.get(table.rules.based_on)):
        raise Explained(f"{table.rules.name} has no example adventure. You can load your own with /adventure import.")
    data = adventure_file.parse((files("sidespeak.demo") / found.file).read_bytes())
    lookup.then = lambda _table: views.ADVENTURE_BEGUN
    return StartAdventure(adventure_reader.read(data, table.rules, people.present(table)), found.pitch)


@slash("example", adventure)
def example(lookup: Lookup) -> StartAdventure:
    """GM: start a new campaign with the example adventure, which has ready-made heroes."""
    return _example(lookup)


@on_tap
def _play_example(lookup: Lookup, _tap: campaign_taps.PlayExample) -> StartAdventure:
    return _example(lookup)


@on_tap
def _open_about(lookup: Lookup, _tap: campaign_taps.OpenAbout) -> Panel:
    return about_views.panel(lookup.table)


@on_tap
def _open_settings(lookup: Lookup, _tap: campaign_taps.OpenSettings) -> Panel:
    return views.settings(lookup.table)


@on_tap
def _write_pitch(lookup: Lookup, _tap: campaign_taps.WritePitch) -> Form:
    lookup.table.require_gm(SetPitch.__name__)
    return about_views.pitch_form(lookup.table)


@on_tap
def _save_pitch(lookup: Lookup, _tap: campaign_taps.SavePitch, typed: Typed) -> SetPitch:
    lookup.then = about_views.panel
    return SetPitch(typed.get("text", ""))


@on_tap
def _write_proposal(_lookup: Lookup, _tap: campaign_taps.WriteProposal) -> Form:
    return about_views.PROPOSAL_FORM


@on_tap
def _send_proposal(_lookup: Lookup, _tap: campaign_taps.SendProposal, typed: Typed) -> ProposeAspect:
    return ProposeAspect(typed.get("name", ""))
