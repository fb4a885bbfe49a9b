"""The flows with which the GM sees counters and adds them."""

from sidespeak.features.counters import commands, views
from sidespeak.handlers.flows import Pick, Tick, Write, flow, offering
from sidespeak.ui.panel import Option

NAME = Write("name", "What does it count?", "For example, Money or Arrows")
VALUE = Write("value", "What number does it start at?", "Leave this empty for 0")
TICK = Tick(
    "tick",
    "Does it go up by 1 by itself?",
    offering(
        Option("After each exchange", "exchange", "An exchange is one round of turns in a conflict"),
        Option("After each scene", "scene"),
        Option("After each session", "session"),
    ),
    skip="No, only when someone changes it",
)
LASTS = Tick(
    "lasts",
    "How long does it stay?",
    offering(
        Option("Until it is removed", "campaign"), Option("This session", "session"), Option("This scene", "scene")
    ),
    default="campaign",
)
SECRET = Tick("secret", "Hide it from the players?", default="no")

COUNTERS = flow("counters", "Counters and clocks", commands.list_, gm=True)
NEW_CLOCK = flow(
    views.NEW_CLOCK,
    "New clock",
    commands.add,
    Write("name", "What happens when it is full?", "For example, The Watch Arrives"),
    Write("boxes", "How many boxes does it have?", required=True, default="4"),
    TICK,
    LASTS,
    SECRET,
    gm=True,
)
NEW_NUMBER = flow(
    views.NEW_NUMBER,
    "New counter",
    commands.add,
    Pick("owner", "Who else can change it?", skip="Only me"),
    NAME,
    VALUE,
    TICK,
    LASTS,
    SECRET,
    gm=True,
)
