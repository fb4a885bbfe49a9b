"""The flows with which the GM starts, steers and ends a conflict."""

from functools import partial

from sidespeak.features.conflicts import commands
from sidespeak.handlers.flows import Pick, flow
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.autocomplete import Given, Suggestions, here_who, names_of
from sidespeak.ui.panel import Option
from sidespeak_rules.engine import people, turns

_in_a_conflict = partial(flow, gm=True, when=lambda table, _: bool(table.peek_scene.conflict))
_FIGHTERS = names_of(lambda table: turns.taking_turns(table, turns.conflict(table)))


def _other_zones(lookup: Lookup, given: Given) -> Suggestions:
    now = people.zone(lookup.table, lookup.character(given["as"]))
    return [zone.name for zone in lookup.table.scene.zones if zone.name != now]


START = flow(
    "start-conflict",
    "Start a conflict",
    commands.start,
    Pick(
        "kind",
        "What kind of conflict is it? Everyone in the scene joins.",
        lambda lookup, _given: [Option(kind.capitalize(), kind) for kind in lookup.table.rules.conflicts],
    ),
    gm=True,
    when=lambda table, _: not table.peek_scene.conflict and bool(people.cast(table)),
)
END = _in_a_conflict("end-conflict", "End the conflict", commands.end)
PASS = _in_a_conflict(
    "pass-turn",
    "End someone's turn",
    commands.next_turn,
    Pick("as_", "Whose turn ends?", names_of(turns.awaited), confirms=True),
)
END_EXCHANGE = _in_a_conflict("end-exchange", "Skip to the next exchange", commands.next_turn, given={"everyone": True})
SURPRISE = _in_a_conflict(
    "surprise", "Someone is surprised", commands.surprise, Pick("character", "Who is surprised?", _FIGHTERS)
)
JOIN = _in_a_conflict(
    "join-conflict",
    "Add someone to the conflict",
    commands.add,
    Pick(
        "character",
        "Who joins the conflict?",
        names_of(lambda table: (one for one in people.cast(table) if one.id not in turns.conflict(table).order)),
        confirms=True,
    ),
)
LEAVE = _in_a_conflict(
    "leave-conflict", "Let someone leave the conflict", commands.remove, Pick("character", "Who leaves?", _FIGHTERS)
)
PLACE = flow(
    "place",
    "Put someone in another zone",
    commands.move,
    Pick("as_", "Who moves? This does not use their turn.", here_who(lambda _one: True)),
    Pick("zone", "Where to?", _other_zones),
    given={"free": True},
    gm=True,
    when=lambda table, _: bool(table.peek_scene.zones[1:]),
)
