"""The message that holds the board: who is pinged, the picture, and the buttons of whoever has the turn."""

from dataclasses import dataclass, replace

from sidespeak.english import series
from sidespeak.features.board import picture_data_builder, text_board
from sidespeak.features.board import taps as board_taps
from sidespeak.features.board.picture_data import Chart
from sidespeak.features.chases import views as chase_views
from sidespeak.features.conflicts import attack_buttons, turn_panel
from sidespeak.features.conflicts import taps as conflict_taps
from sidespeak.features.conflicts.acting import Acting
from sidespeak.features.shared.voice import Voice
from sidespeak.ui.panel import Button, Panel, Row, Section, aside, line, mentions, row
from sidespeak_rules.engine import people, turns
from sidespeak_rules.engine.record import Call
from sidespeak_rules.engine.table import Table
from sidespeak_rules.extras import chases
from sidespeak_rules.moves import conflicts
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.character import Character

_MAX_NAMED = 12
_MAX_TOOLS = 13  # with the two that are always added, these fill three rows


@dataclass(frozen=True)
class Board:
    """The board's message, and the data for its picture."""

    panel: Panel
    chart: Chart | None  # without one, the panel has the board as text


def delivers_call(call: Call) -> bool:
    """Say whether the board delivers this call itself, so that the call needs no message of its own."""
    fact = call.fact
    return isinstance(fact, turns.YourTurn | turns.ExchangeOpen) or (isinstance(fact, chases.YourRun) and not fact.late)


def _table_for_player_of(table: Table, one: Character) -> Table:
    """Return the table as a character's player would see it from the board's channel or thread."""
    scene = table.scene
    thread = None if scene.secret or scene.id == MAIN_SCENE else scene.id
    theirs = replace(table, user=people.answerer(table, one), private_thread=scene.venue, open_thread=thread)
    return theirs.seen_from(scene.id)


def build(table: Table, *, pictured: bool) -> Board:
    """Build the board of the table's scene, with a picture or as text."""
    awaited, running = [one for one in turns.up(table) if not turns.has_rolled_openly(table, one)], table.scene.running
    prompt = _prompt_by_post(table, awaited) if table.campaign.by_post else _live_prompt(table, awaited)
    rows, choices, calls = list(prompt.sections[0].rows), list(prompt.choices), list(prompt.calls)
    if running and running.called:
        fleeing = table.character(running.fleeing)
        rows.append(_ping_line(table, [running.called], chases.YourRun(fleeing)))
        choices += chase_views.difficulty_buttons(_table_for_player_of(table, fleeing))
        calls.append(running.called)
    if table.scene.conflict and conflicts.a_side_is_beaten(table):
        prompt = replace(
            prompt,
            tools=[*(replace(button, weight="main") for button in turn_panel.conflict_buttons(table)), *prompt.tools],
        )
    chart = picture_data_builder.build(table) if pictured else None
    if chart:
        sections = [Section("", [*rows, *text_board.deadline(table), aside(chart.key)])]
    else:
        text = text_board.without_buttons(table, table.scene.room)
        sections = [Section("", rows), Section("", [row(text.title, text.subtitle and f"· {text.subtitle}")])]
        sections += text.sections
    tools = [
        *prompt.tools,
        *text_board.chase_and_vehicle_buttons(table, table.scene.room, _MAX_TOOLS - len(prompt.tools)),
    ]
    tools += [text_board.MY_STATUS, Button("Text board", board_taps.OpenBoard(table.action_scene))]
    return Board(Panel("", sections, choices=choices, menus=prompt.menus, tools=tools, calls=calls), chart)


def _ping_line(table: Table, users: list[int], fact: turns.YourTurn | turns.ExchangeOpen | chases.YourRun) -> Row:
    """Return the line that mentions these users and tells them that it is their turn."""
    return line(*mentions(users), Voice(table, table.scene.room).say(fact))


def _prompt_for_anyone(table: Table, rows: list[Row], users: list[int]) -> Panel:
    """Return a turn prompt whose buttons work for whoever presses them."""
    act = Button("Act", conflict_taps.OpenActions(table.action_scene), "main")
    return Panel(
        "",
        [Section("", rows)],
        tools=[act, *text_board.turn_buttons(table, None if users else [conflicts.PassTurn])],
        calls=users,
    )


def _prompt_by_post(table: Table, awaited: list[Character]) -> Panel:
    """Return the turn prompt for play by post, which calls everyone who has yet to act."""
    fight, users = table.scene.conflict, list(dict.fromkeys(people.answerer(table, one) for one in awaited))
    if not fight or not awaited:
        return _prompt_for_anyone(table, [], [])
    more = [f"{len(awaited) - _MAX_NAMED} more"] if len(awaited) > _MAX_NAMED else []
    names = series([*(one.name_for(table.scene.room) for one in awaited[:_MAX_NAMED]), *more])
    rows = [_ping_line(table, users, turns.ExchangeOpen(fight.exchange)), aside(f"Yet to act: {names}")]
    return _prompt_for_anyone(table, rows, users)


def _live_prompt(table: Table, awaited: list[Character]) -> Panel:
    """Return the turn prompt for live play, which calls whoever has the turn and offers their actions."""
    if not awaited:
        rolled = [
            aside(f"{Voice(table, table.scene.room).does(one, 'has', 'have')} rolled.") for one in turns.up(table)
        ]
        return _prompt_for_anyone(table, rolled, [])
    actor, user = awaited[0], people.answerer(table, awaited[0])
    acting = Acting(_table_for_player_of(table, actor), actor, public=True)
    rows, seen = [_ping_line(table, [user], turns.YourTurn(actor))], actor.seen_by(acting.viewer)
    attacks = attack_buttons.with_usual_arms(acting) if seen else attack_buttons.Controls()
    more = [Button("GM's options" if actor.secret_sheet else "More", conflict_taps.OpenActions(table.action_scene))]
    if turns.conflict(table).holding:
        more.append(Button("Use a held turn", conflict_taps.OpenActions(table.action_scene, held=True)))
    return Panel(
        "",
        [Section("", [*rows, *attacks.rows])],
        choices=attacks.buttons,
        menus=attacks.menus,
        tools=[*(turn_panel.buttons(acting) if seen else ()), *text_board.turn_buttons(table, acting.offered), *more],
        calls=[user],
    )
