"""The flows with which a player sees counters and adds them."""

from sidespeak.features.counters import commands, views
from sidespeak.features.counters.gm_flows import LASTS, NAME, TICK, VALUE
from sidespeak.handlers.flows import Pick, Write, flow

COUNTERS = flow("my-counters", "Counters", commands.list_)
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
