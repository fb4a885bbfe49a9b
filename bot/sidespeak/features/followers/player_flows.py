"""The flows with which a leader attaches, detaches and summons their followers."""

from sidespeak.features.followers import commands
from sidespeak.features.player_screen.player_flows import for_the_actor, offer
from sidespeak.handlers.flows import Pick, flow
from sidespeak_rules.engine.action import Action
from sidespeak_rules.moves.followers import Attach, Detach, Summon, regroupings


def _who(kind: type[Action]) -> Pick:
    return Pick(
        "name",
        "Which follower?",
        for_the_actor(lambda acting: regroupings(acting).get(kind, [])),
        confirms=kind is Summon,
    )


offer(
    Attach, 125, flow("attach", "Attach a follower", commands.attach, _who(Attach)), "They stay at your side and help."
)
offer(Detach, 126, flow("detach", "Detach a follower", commands.detach, _who(Detach)), "They act by themselves.")
offer(Summon, 127, flow("summon", "Summon a companion", commands.summon, _who(Summon)), "It costs a fate point.")
