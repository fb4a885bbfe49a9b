"""The pages of the GM's screen, and which flows each of them offers."""

from collections.abc import Sequence
from dataclasses import replace

from sidespeak.features.advancement import gm_flows as advancement
from sidespeak.features.aspects import gm_flows as aspects
from sidespeak.features.board import gm_flows as board
from sidespeak.features.calls import gm_flows as calls
from sidespeak.features.campaigns import gm_flows as campaigns
from sidespeak.features.characters import gm_flows as characters
from sidespeak.features.chases import gm_flows as chases
from sidespeak.features.conflicts import gm_flows as conflicts
from sidespeak.features.conflicts.taps import OpenActions
from sidespeak.features.counters import gm_flows as counters
from sidespeak.features.counters.taps import FillABox
from sidespeak.features.followers import gm_flows as followers
from sidespeak.features.gear import gm_flows as gear
from sidespeak.features.gm_screen import views
from sidespeak.features.hazards import gm_flows as hazards
from sidespeak.features.journal import gm_flows as journal
from sidespeak.features.notes import gm_flows as notes
from sidespeak.features.npcs import gm_flows as npcs
from sidespeak.features.recovery import gm_flows as recovery
from sidespeak.features.rolls import gm_flows as rolls
from sidespeak.features.scenes import gm_flows as scenes
from sidespeak.features.scenes.beats import notes_and_beats
from sidespeak.features.scenes.taps import OpenBeats
from sidespeak.features.shared.short_names import shortened
from sidespeak.features.shared.taps import OnFlow, OpenGmScreen
from sidespeak.features.vehicles import gm_flows as vehicles
from sidespeak.handlers.flows import Flow
from sidespeak.handlers.tap_handlers import on_tap
from sidespeak.lookup.by_name import Lookup
from sidespeak.ui.panel import Button, Menu, MenuItem, Panel, Section, Tone
from sidespeak.ui.taps import OpenStatus
from sidespeak_rules.engine import people
from sidespeak_rules.text import key

Offered = Sequence[Flow | Button]
_BACK, _NPCS = Button("Back", OpenGmScreen()), Button("NPCs", OpenGmScreen("npcs"))
_MOST_BEATS = 3  # as buttons, so that the screen fits a phone

# The first page's menu, and the menus under More.
_COMMON: Offered = (
    *(scenes.ADD_ASPECT, notes.HAND_OUT, counters.COUNTERS),
    *(hazards.HAZARD, hazards.HAZARD_ATTACK, chases.START),
    *(aspects.FATE_POINTS, recovery.REST, advancement.AWARD, scenes.END_SCENE, campaigns.END_SESSION),
)
_MORE: dict[str, Offered] = {
    "Scenes and aspects…": (
        *(scenes.NEXT_SCENE, scenes.PREPARED_SCENES, scenes.ADD_ASPECT, scenes.REVEAL_ASPECT, scenes.REMOVE_ASPECT),
        *(counters.COUNTERS, scenes.ADD_ZONE, conflicts.PLACE, board.SHOW, scenes.END_SCENE),
    ),
    "Fights, chases, hazards…": (
        *(conflicts.START, conflicts.PASS, conflicts.END_EXCHANGE, conflicts.SURPRISE, conflicts.JOIN, conflicts.LEAVE),
        *(conflicts.END, chases.START, chases.END, hazards.HAZARD, hazards.HAZARD_ATTACK, hazards.FALL, hazards.END),
    ),
    "Sheets, items, healing…": (
        *(
            characters.SHEET,
            aspects.FATE_POINTS,
            gear.GIVE,
            gear.TAKE,
            recovery.REST,
            recovery.CLEAR,
            advancement.AWARD,
        ),
    ),
    "Notes, log, session…": (
        *(
            notes.HAND_OUT,
            notes.WRITE,
            notes.LIST,
            rolls.SECRET_ROLL,
            Button("See what everyone must do", OpenStatus()),
        ),
        *(journal.LOG, journal.RECAP, campaigns.START_SESSION, campaigns.END_SESSION),
    ),
}
_MORE_FOR_NPCS: Offered = (
    *(npcs.LIST, npcs.PASTE, npcs.COPY, aspects.COMPEL_NPC, followers.SPLIT, followers.ATTACH, followers.DETACH),
    *(vehicles.MAKE, vehicles.BOARD, scenes.TAKE_OFF, npcs.REMOVE),
)


def page(lookup: Lookup, name: str = "") -> Panel:
    """Show a page of the GM's screen, to the GM only."""
    lookup.table.require_gm("open the GM's screen")
    return {"party": _party, "npcs": _npcs, "more": _more}.get(name, _first_page)(lookup)


@on_tap
def _open_page(lookup: Lookup, tap: OpenGmScreen) -> Panel:
    return page(lookup, tap.page)


def _buttons(lookup: Lookup, *offered: Flow | Button) -> list[Button]:
    """Return a button for each flow that is of use now, keeping any plain buttons among them."""
    return [
        each if isinstance(each, Button) else each.button()
        for each in offered
        if isinstance(each, Button) or each.can_start(lookup)
    ]


def _menu(lookup: Lookup, label: str, offered: Offered) -> Menu:
    return Menu(label, [MenuItem(each.label, each.press) for each in _buttons(lookup, *offered)])


def _first_page(lookup: Lookup) -> Panel:
    """Show the scene's notes and beats, what is waiting, the party, and what the GM is likely to do next."""
    table, scene = lookup.table, lookup.table.peek_scene
    (gm_notes, beats), (waits, answers) = notes_and_beats(table), views.waiting_for_the_gm(table)
    start = [replace(each, weight="main") for each in _buttons(lookup, campaigns.START_SESSION)]
    compel = [Button("Compel", OpenGmScreen("party"))] if people.party(table) else []
    # Beats and fights say for themselves what comes next, so then these move into the menu.
    onward: Offered = (conflicts.START, scenes.NEXT_SCENE)
    as_buttons, in_the_menu = ((), onward) if beats or scene.conflict or scene.running else (onward, ())
    likely = _buttons(lookup, calls.CALL, *compel, _NPCS, hazards.END, conflicts.END, chases.END, *as_buttons)
    ticks = [
        Button(f"{each.name} +1", FillABox(each.id))
        for each in views.clocks(table)
        if not each.is_full and each.tick != "exchange"  # one that fills by itself leaves its place to a beat
    ]
    read_on = [each for each in beats if isinstance(each.press, OpenBeats)]
    unplayed = [each for each in beats if each.weight == "main"][
        : max(1, _MOST_BEATS - len([*start, *answers, *ticks]))
    ]
    other_beats = [each for each in beats if each not in (*unplayed, *read_on)]
    buttons = [*start, *unplayed, *answers, *ticks, *likely]
    return Panel(
        scene.name or "GM screen",
        [Section("", [*gm_notes, *views.clock_rows(table)]), waits, views.party_in_brief(table)],
        Tone.SECRET,
        views.subtitle(table),
        buttons,
        [_menu(lookup, "Other common actions…", [*other_beats, *in_the_menu, *_COMMON])],
        [*read_on, *_buttons(lookup, journal.UNDO, Button("More", OpenGmScreen("more")))],
    )


def _party(lookup: Lookup) -> Panel:
    """Show every player character's aspects, with a button that starts a compel."""
    heroes = views.party(lookup.table)
    short = {one.name: shortened(one.name, [each.name for each in heroes], familiar=True)[-1] for one in heroes}
    return Panel(
        "The party's aspects",
        [views.party_aspects(heroes)],
        Tone.SECRET,
        choices=[
            Button(f"Compel {short[one.name]}", OnFlow(aspects.COMPEL.name, picked=(key(one.name),))) for one in heroes
        ],
        tools=[_BACK],
    )


def _npcs(lookup: Lookup) -> Panel:
    """Offer to play an NPC who is in the scene, or to make one or bring one on."""
    here = [one for one in people.cast(lookup.table) if one.kind.acts and not one.player and not one.out]
    play = [MenuItem(one.name, OpenActions(one.scene, one.id), "Hidden" if one.hidden else "") for one in here]
    return Panel(
        "NPCs",
        [views.npcs_here(here)],
        Tone.SECRET,
        choices=_buttons(lookup, npcs.MAKE, followers.MINIONS, scenes.BRING_ON, npcs.REVEAL),
        menus=[Menu("Play an NPC…", play), _menu(lookup, "More for NPCs, vehicles…", _MORE_FOR_NPCS)],
        tools=[_BACK],
    )


def _more(lookup: Lookup) -> Panel:
    menus = [_menu(lookup, label, offered) for label, offered in _MORE.items()]
    return Panel("More for the GM", tone=Tone.SECRET, menus=menus, tools=[_BACK])
