"""The commands and buttons that write a summary, or describe a roll."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from sidespeak.errors import Explained
from sidespeak.features.summaries import taps as summary_taps
from sidespeak.features.summaries import views
from sidespeak.formats.typed.names import match
from sidespeak.handlers.tap_handlers import on_tap
from sidespeak.lookup import which_card
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.autocomplete import Given, Suggestions
from sidespeak.slash.declaring import slash
from sidespeak.slash.options import Autocompleted, CardNumber
from sidespeak.ui.panel import Form, Menu, MenuItem, Panel, line, notice
from sidespeak_rules import limits
from sidespeak_rules.engine import people
from sidespeak_rules.engine.table import Table
from sidespeak_rules.moves.story import descriptions, summaries
from sidespeak_rules.moves.story.descriptions import Describe
from sidespeak_rules.moves.story.summaries import Summarise
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.passage import Passage
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_call import RollCall


def _endings(table: Table, session: int | None) -> tuple[int, list[Passage]]:
    """Return a game session's number and its summaries, for the GM. A session that has just begun gives the last."""
    table.require_gm(Summarise.__name__)
    latest = max(1, len(table.campaign.sessions))
    number = limits.within(session or latest, "session", 1, latest)
    found = summaries.of_session(table, number)
    return (number, found) if found or session or latest == 1 else _endings(table, latest - 1)


def _ended_scenes(lookup: Lookup, given: Given) -> Suggestions:
    session = str(given.get("session", ""))
    found = _endings(lookup.table, int(session) if session.isdecimal() else None)[1] if lookup.table.is_gm else []
    return list(dict.fromkeys(each.name for each in found if each.kind == "scene" and each.name))


@slash("summary")
def summary(
    lookup: Lookup,
    text: Annotated[str | None, "What happened. Leave this out to get a form, where you can also delete it"] = None,
    scene: Annotated[str | None, Autocompleted(_ended_scenes), "A scene that has ended"] = None,
    session: Annotated[int | None, "A session's number. Without a scene, the summary is for the whole session"] = None,
) -> Summarise | Panel | Form:
    """GM: write or change the summary of a scene or a session that has ended."""
    table, lookup.named_a_secret = lookup.table, True
    number, found = _endings(table, session)
    if scene is not None:
        scenes = {each.name: each for each in reversed(found) if each.kind == "scene" and each.name}
        found = [scenes[match(scene, list(scenes), "scene that has ended")]]
    elif text is None:
        return views.listing(table, number, found)
    elif session:
        found = [each for each in found if each.kind == "session"]
    else:  # what ended last, among the scenes that were played where this is typed
        found = [each for each in found if each.venue == table.private_thread]
    if not found:
        raise Explained(f"{f'Session {session} has not' if session else 'Nothing here has'} ended yet. Try /summary.")
    return views.summary_form(found[0]) if text is None else Summarise(found[0].id, text)


@on_tap
def _choose_summary(lookup: Lookup, tap: summary_taps.ChooseSummary) -> Panel:
    return views.listing(lookup.table, *_endings(lookup.table, tap.session or None))


@on_tap
def _write_summary(lookup: Lookup, tap: summary_taps.WriteSummary) -> Form:
    return views.summary_form(summaries.writable(lookup.table, tap.card))


@on_tap
def _save_summary(_lookup: Lookup, tap: summary_taps.SaveSummary, typed: Mapping[str, str]) -> Summarise:
    return Summarise(tap.card, typed.get("text", ""))


def _made_by_user(table: Table, rolls: list[Roll]) -> list[Roll]:
    """Return those of some rolls that were made by a character whom the user plays."""
    return [
        roll
        for roll in filter(table.secrecy.sees, rolls)
        if (actor := table.docs.peek_as(Character, roll.actor.character)) and people.plays(table, actor)
    ]


@slash("describe")
def describe(
    lookup: Lookup,
    text: Annotated[
        str | None, "What it looks like. Leave this out to get a form, where you can also remove it"
    ] = None,
    card: CardNumber | None = None,
) -> Describe | Form:
    """Add a line of description to your latest roll. It goes on the card, and in the recap."""
    table, lookup.named_a_secret = lookup.table, True
    if card is not None:
        found = [which_card.numbered(lookup, card)]
    else:
        own = _made_by_user(table, table.docs.every(Roll))
        found = [*sorted(own, key=lambda roll: (roll.scene == table.user_scene, roll.id))]
    if not found or not isinstance(found[-1], Roll):
        raise Explained("There is no roll of yours to describe. Make a roll first, or use /say to tell the story.")
    roll = descriptions.describable(table, found[-1].id)
    return views.description_form(table, roll, roll.id) if text is None else Describe(roll.id, text)


@on_tap
def _write_description(lookup: Lookup, tap: summary_taps.WriteDescription) -> Form | Panel:
    """Open the form for a roll's description. On a call for rolls, first ask which roll if the user has several."""
    table, key = lookup.table, tap.card
    if call := table.docs.peek_as(RollCall, key):
        rolls = table.docs.peek_all(Roll, (answer.card for answer in call.answers.values()))
        own = _made_by_user(table, rolls) or (rolls if table.is_gm else [])
        if not own:
            raise Explained("You have no roll on this card that can still be described. You can use /say.")
        if own[1:]:
            items = [MenuItem(each.actor.name, summary_taps.WriteDescription(each.id)) for each in own]
            return replace(notice("", line("Whose roll do you want to describe?")), menus=[Menu("Choose one…", items)])
        key = own[0].id
    return views.description_form(table, descriptions.describable(table, key), tap.card)


@on_tap
def _save_description(_lookup: Lookup, tap: summary_taps.SaveDescription, typed: Mapping[str, str]) -> Describe:
    return Describe(tap.roll, typed.get("text", ""))
