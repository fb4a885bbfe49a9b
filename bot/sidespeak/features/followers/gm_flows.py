"""The flows with which the GM makes and arranges minions."""

from sidespeak.features.followers import commands
from sidespeak.features.npcs.gm_flows import HIDDEN
from sidespeak.handlers.flows import Pick, Tick, Write, flow
from sidespeak.slash.autocomplete import here_who

MINIONS = flow(
    "make-minions",
    "Make minions",
    commands.minions,
    Write("name", "The group's name", "Dock Thugs"),
    Write("count", "How many are there?", default="3"),
    Tick("quality", "How good are they?", default="Average"),
    Write("gear", "What do they carry? (optional)"),
    HIDDEN,
    gm=True,
)
SPLIT = flow(
    "split-minions",
    "Split a group of minions",
    commands.split,
    Pick("name", "Which group?", here_who(lambda one: one.kind.has_one_rank and one.standing > 1)),
    Write("count", "How many leave the group?", default="1"),
    Write("new_name", "The new group's name (optional)"),
    gm=True,
)
ATTACH = flow(
    "attach-npc",
    "Attach followers to a leader",
    commands.attach,
    Pick("name", "Who follows?", here_who(lambda one: one.kind.has_quality and not one.attached)),
    Pick("leader", "Who leads them?", here_who(lambda one: one.kind.acts and not one.kind.has_quality)),
    gm=True,
)
DETACH = flow(
    "detach-npc",
    "Let followers act alone",
    commands.detach,
    Pick("name", "Who leaves their leader's side?", here_who(lambda one: one.attached)),
    gm=True,
)
