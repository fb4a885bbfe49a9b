"""The flow with which the GM calls for a roll."""

from sidespeak.features.calls import commands
from sidespeak.handlers.flows import Pick, Tick, flow
from sidespeak.slash.autocomplete import characters_who

_HEROES_HERE = characters_who(lambda table, one: one.kind.in_the_party and one.scene == table.user_scene)

CALL = flow(
    "call",
    "Call for a roll",
    commands.call,
    Pick("skill", "Which skill do they roll?"),
    Pick("vs", "How hard is it?", skip="No difficulty"),
    Tick("who_", "Who rolls? Tick nobody for everyone.", _HEROES_HERE, several=True),
    Tick("secret", "Keep the difficulty and results secret?", default="no"),
    gm=True,
)
