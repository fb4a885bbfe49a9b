"""The flows with which a player boards, leaves and repairs a vehicle."""

from sidespeak.features.player_screen.player_flows import for_the_actor, offer
from sidespeak.features.vehicles import commands
from sidespeak.handlers.flows import Pick, flow, offering
from sidespeak.ui.panel import Option
from sidespeak_rules.extras import repairs
from sidespeak_rules.extras.vehicles import Board, GoAshore

_HERE = for_the_actor(lambda acting: [one for one in acting.company if one.kind.has_crew])
_PLACES = offering(Option("I steer", "yes"), Option("I ride along", "no"))

offer(
    Board,
    120,
    flow(
        "go-aboard",
        "Board or steer a vehicle",
        commands.board,
        Pick("name", "Which vehicle?", _HERE),
        Pick("helm", "Do you steer it?", _PLACES),
    ),
)
offer(GoAshore, 121, flow("go-ashore", "Leave the vehicle", commands.leave))
offer(
    repairs.Repair,
    122,
    flow(
        "repair",
        "Repair a vehicle",
        commands.repair,
        Pick("name", "Which vehicle?", for_the_actor(repairs.damaged)),
        Pick("consequence", "What do you repair?", skip="The lightest damage"),
    ),
    likely="outside a conflict",
)
