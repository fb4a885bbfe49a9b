"""What a character can do now, as buttons: for the board, and as a private panel with the odds."""

from collections.abc import Container, Sequence
from dataclasses import replace

from sidespeak import features
from sidespeak.english import count, dotted, quote
from sidespeak.features.characters import summaries
from sidespeak.features.conflicts import attack_buttons, button_registry
from sidespeak.features.conflicts import taps as conflict_taps
from sidespeak.features.conflicts.acting import Acting
from sidespeak.features.conflicts.taps import OpenActions
from sidespeak.features.shared import taps as shared_taps
from sidespeak.features.shared.voice import Voice
from sidespeak.ui.panel import Button, Menu, MenuItem, Panel, Row, Section, Tone, aside, line
from sidespeak_rules.engine import fate_points, people, turns
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.character import ConflictKind

features.load("turn_choices")  # these add their buttons as they are imported

_USUAL_KINDS: tuple[ConflictKind, ...] = ("physical", "social")


def page(acting: Acting, tap: OpenActions) -> Panel:
    """Show the page that a tap asks for, or else the character's main panel of actions."""
    if tap.page not in button_registry.PAGES:
        return panel(acting, tap.using)
    kind, draw = button_registry.PAGES[tap.page]
    acting.table.require(kind)
    return replace(draw(acting, tap), tools=[Button("Other actions", OpenActions(tap.scene, acting.actor.id))])


def panel(acting: Acting, using: int = 0) -> Panel:
    """Show everything that a character can do, including what only their player or the GM may know."""
    table, actor, viewer = acting.table, acting.actor, acting.viewer
    rows = [*summaries.stress_in_brief(table, actor, viewer), *summaries.effects(table, actor, viewer)]
    if actor.secret_sheet:
        best = [
            f"{skill} {actor.rank(skill):+}" for skill in table.rules.best_first(actor)[:6] if actor.rank(skill) > 0
        ]
        rows += [line(dotted(*map(quote, actor.sheet.all_aspects))), aside(dotted(*best))]
    attacks = attack_buttons.with_any_arms(acting, using)
    gms = conflict_buttons(table) if table.is_gm and table.action_scene == table.user_scene else []
    return Panel(
        actor.name,
        [Section("", [*rows, *_out_of_turn_rows(acting), *attacks.rows])],
        Tone.SECRET if actor.secret_sheet else Tone.OFFER,
        dotted(
            people.zone(table, actor),
            count(fate_points.points(table, actor), "fate point") if actor.kind.has_fate_points else "",
        ),
        attacks.buttons,
        [*attacks.menus, Menu("Act as someone else…", _other_actors(acting))],
        [*buttons(acting), *gms, Button("Sheet and skills", shared_taps.OpenSheet(actor.id))],
    )


def buttons(acting: Acting) -> list[Button]:
    """Return a button for each kind of action that the rules offer a character, besides attacks."""
    shown = (each for each in button_registry.BUTTONS if each.on_board or not acting.public)
    return [Button(each.label, each.press(acting)) for each in shown if each.kind in acting.offered]


def buttons_for_anyone(table: Table, only: Container[type[Action]] | None = None) -> list[Button]:
    """Return the buttons that work for whoever has the turn: all that the game has, or only those for some actions."""
    scene, system = table.scene, table.system
    return [
        Button(each.label, each.for_anyone(scene))
        for each in button_registry.BUTTONS
        if scene.conflict and each.for_anyone and system.has(each.kind) and (only is None or each.kind in only)
    ]


def _out_of_turn_rows(acting: Acting) -> Sequence[Row]:
    """Return a warning if the actor would be acting out of turn."""
    table, fight = acting.table, acting.table.scene.conflict
    remark = turns.out_of_turn(table, fight, acting.actor) if fight else None
    return [line(Voice(table, acting.viewer).say(remark))] if remark else []


def _other_actors(acting: Acting) -> list[MenuItem]:
    """Return a menu item for each other character that the user could act as."""
    table = acting.table
    theirs = [one for one in (*people.own(table), *people.cast(table)) if people.controls(table, one)]
    able = {one.id: one for one in theirs if one is not acting.actor and turns.takes_turns(table, one)}
    first = sorted(able.values(), key=lambda one: (not people.plays(table, one), turns.has_acted(table, one)))
    return [MenuItem(one.name, OpenActions(table.action_scene, one.id)) for one in first]


def conflict_buttons(table: Table) -> list[Button]:
    """Return the GM's buttons to start a conflict, or to end the one under way."""
    scene = table.scene
    if scene.conflict:
        return [Button("End conflict", conflict_taps.OnConflict(scene.id, exchange=scene.conflict.exchange))]
    return [Button(f"Start a {kind} conflict", conflict_taps.OnConflict(scene.id, kind)) for kind in _USUAL_KINDS]
