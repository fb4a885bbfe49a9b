"""The flow with which a player leaves standing orders."""

from sidespeak.features.attacks import commands
from sidespeak.features.player_screen.player_flows import offer
from sidespeak.handlers.flows import Pick, flow, offering
from sidespeak.slash.autocomplete import skills
from sidespeak.ui.panel import Option

_ON_A_HIT = offering(Option("Ask me", "ask"), Option("Mark the stress for me", "stress"))

offer(
    None,
    150,
    flow(
        "orders",
        "Leave standing orders",
        commands.orders,
        Pick(
            "defence",
            "Which skill do you defend with, when it fits?",
            lambda lookup, given: [Option("Whichever is best", "best"), *skills(lookup, given)],
            skip="No change",
        ),
        Pick("absorb", "What should happen when you take a small hit?", _ON_A_HIT),
        when=lambda _table, actor: bool(actor and actor.kind.in_the_party),
    ),
    "Say how you defend, so that nobody waits while you are away.",
)
