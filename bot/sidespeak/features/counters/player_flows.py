"""The flows with which a player sees counters and adds them."""

from sidespeak.features.counters import commands, views
from sidespeak.features.counters.gm_flows import LASTS, NAME, TICK, VALUE
from sidespeak.features.player_screen.player_flows import offer
from sidespeak.handlers.flows import Pick, Write, flow

offer(None, 155, flow("my-counters", "Counters", commands.list_), "See and change numbers such as money or arrows")
NEW_COUNTER = flow(
    views.NEW_FOR_A_PLAYER,
    "New counter",
    commands.add,
    Pick("owner", "Whose counter is it?"),
    NAME,
    VALUE,
    Write("boxes", "To make it a clock, how many boxes?", "Leave this empty for a plain number"),
    TICK,
    LASTS,
)
