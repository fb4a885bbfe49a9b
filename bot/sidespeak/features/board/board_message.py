"""The board's one message: who is called, the picture, and the buttons of whoever is up."""

from dataclasses import dataclass, replace

from sidespeak.english import series
from sidespeak.features.board import chart_builder, text_board
from sidespeak.features.board.chart import Chart
from sidespeak.features.chases import views as chase_views
from sidespeak.features.conflicts import turn_panel
from sidespeak.features.conflicts.turn_panel import Acting
from sidespeak.ui import taps
from sidespeak.ui.panel import Menu, Panel, Row, Section, Step, aside, line, mentions, row
from sidespeak.ui.voice import Voice
from sidespeak_rules.engine import people, turns
from sidespeak_rules.engine.table import Call, Table
from sidespeak_rules.extras import chases
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.character import Character

_NAMED = 12
_TOOLS = 13  # with the last two, three full rows


@dataclass(frozen=True)
class Board:
    panel: Panel
    chart: Chart | None  # without one, the panel has the board as text


def makes(call: Call) -> bool:
    """Say whether the board makes a call, in place of a message of its own."""
    fact = call.fact
    return isinstance(fact, turns.YourTurn | turns.ExchangeOpen) or (isinstance(fact, chases.YourRun) and not fact.late)


def _as_played(table: Table, one: Character) -> Table:
    """Return the table as someone's player finds it, beside the board."""
    scene = table.scene
    thread = None if scene.secret or scene.id == MAIN_SCENE else scene.id
    theirs = replace(table, user=people.answerer(table, one), private_thread=scene.venue, open_thread=thread)
    return theirs.seen_from(scene.id)


def build(table: Table, *, pictured: bool) -> Board:
    awaited, running = [one for one in turns.up(table) if not turns.has_rolled_openly(table, one)], table.scene.running
    call = _by_post(table, awaited) if table.campaign.by_post else _live(table, awaited)
    rows, choices, calls = list(call.sections[0].rows), list(call.choices), list(call.calls)
    if running and running.called:
        fleeing = table.character(running.fleeing)
        rows.append(_calling(table, [running.called], chases.YourRun(fleeing)))
        choices += chase_views.steps(_as_played(table, fleeing))
        calls.append(running.called)
    if table.scene.conflict and _one_side_is_left(table):
        call = replace(
            call, tools=[*(replace(step, weight="main") for step in turn_panel.for_the_gm(table)), *call.tools]
        )
    chart = chart_builder.build(table) if pictured else None
    if chart:
        sections = [Section("", [*rows, *text_board.deadline(table), aside(chart.key)])]
    else:
        text = text_board.board(table)
        sections = [Section("", rows), Section("", [row(text.title, text.subtitle and f"· {text.subtitle}")])]
        sections += text.sections
    tools = [*call.tools, *text_board.under_way(table, table.scene.room, _TOOLS - len(call.tools))]
    tools += [text_board.MY_STATUS, Step("Text board", taps.OpenBoard(table.action_scene))]
    return Board(Panel("", sections, choices=choices, menus=call.menus, tools=tools, calls=calls), chart)


def _one_side_is_left(table: Table) -> bool:
    seen = [one for one in people.cast(table) if one.seen_by(table.scene.room) and one.role != "vehicle"]
    return len({one.side for one in seen if not one.out}) < len({one.side for one in seen})


def _calling(table: Table, users: list[int], fact: turns.YourTurn | turns.ExchangeOpen | chases.YourRun) -> Row:
    return line(*mentions(users), Voice(table, table.scene.room).say(fact))


def _anyone_acts(table: Table, rows: list[Row], users: list[int]) -> Panel:
    act = Step("Act", taps.OpenActions(table.action_scene), "main")
    return Panel("", [Section("", rows)], tools=[act, *text_board.on_my_turn(table, can_wait=bool(users))], calls=users)


def _by_post(table: Table, awaited: list[Character]) -> Panel:
    fight, users = table.scene.conflict, list(dict.fromkeys(people.answerer(table, one) for one in awaited))
    if not fight or not awaited:
        return _anyone_acts(table, [], [])
    more = [f"{len(awaited) - _NAMED} more"] if len(awaited) > _NAMED else []
    names = series([*(one.name_for(table.scene.room) for one in awaited[:_NAMED]), *more])
    rows = [_calling(table, users, turns.ExchangeOpen(fight.exchange)), aside(f"Yet to act: {names}")]
    return _anyone_acts(table, rows, users)


def _live(table: Table, awaited: list[Character]) -> Panel:
    if not awaited:
        rolled = [
            aside(f"{Voice(table, table.scene.room).does(one, 'has', 'have')} rolled.") for one in turns.up(table)
        ]
        return _anyone_acts(table, rolled, [])
    actor, user = awaited[0], people.answerer(table, awaited[0])
    acting = Acting(_as_played(table, actor), actor, public=True)
    rows, seen = [_calling(table, [user], turns.YourTurn(actor))], actor.seen_by(acting.viewer)
    attacks, targets = turn_panel.attacks(acting) if seen else ([], Menu("", []))
    more = [Step("GM's options" if actor.secret_sheet else "More", taps.OpenActions(table.action_scene))]
    if turns.conflict(table).holding:
        more.append(Step("Use a held turn", taps.OpenActions(table.action_scene, held=True)))
    return Panel(
        "",
        [Section("", [*rows, *turn_panel.armed_with(acting, acting.usual())])],
        choices=attacks,
        menus=[targets],
        tools=[
            *(turn_panel.pages(acting) if seen else ()),
            *text_board.on_my_turn(table, can_wait=turn_panel.can_wait(acting)),
            *more,
        ],
        calls=[user],
    )
