"""The flows with which the GM starts and stops hazards."""

from sidespeak.features.hazards import commands
from sidespeak.handlers.flows import Pick, Tick, Write, flow, offering
from sidespeak.ui.panel import Option

_NAME = Write("name", "What is the danger?", "Fire")
_ON = Tick("on", "Who is in danger?", several=True)
_TRACK = Tick("track", "Which stress track does it harm?", skip="The usual one for physical harm")
_REPEAT = Tick("repeat", "Does it strike again in every exchange?", default="no")

HAZARD = flow(
    "hazard",
    "Hazard with no roll",
    commands.strike,
    _NAME,
    _ON,
    Write("stress", "How much stress does it deal?", required=True, default="2"),
    _TRACK,
    _REPEAT,
    gm=True,
)
HAZARD_ATTACK = flow(
    "hazard-attack",
    "Hazard that attacks",
    commands.strike,
    Pick("attack", "How dangerous is it?"),
    Pick("defence", "What do they roll to avoid it?", skip="Their usual defence"),
    _NAME,
    _ON,
    _TRACK,
    _REPEAT,
    gm=True,
)
FALL = flow(
    "fall",
    "Someone falls",
    commands.fall,
    Pick(
        "height",
        "How far do they fall?",
        offering(
            Option("Not far", "short", "They take a mild consequence"),
            Option("Quite far", "medium", "They take a moderate consequence"),
            Option("Very far", "long", "They take a severe consequence"),
            Option("From a deadly height", "extreme", "They are taken out"),
        ),
    ),
    Tick("on", "Who falls?", several=True),
    gm=True,
)
END = flow("end-hazard", "Stop a hazard", commands.end, Pick("name", "Which hazard stops?"), gm=True)
