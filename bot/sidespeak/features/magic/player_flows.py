"""The flows with which a player ends a spell, or deals with an alarm."""

from sidespeak.features.magic import commands
from sidespeak.features.player_screen.player_flows import for_the_actor, offer
from sidespeak.handlers.flows import Pick, Tick, Write, flow
from sidespeak_rules.extras import magic
from sidespeak_rules.extras.alarms import RemoveAlarm, SetAlarm, Sneak

offer(
    magic.Dispel,
    115,
    flow(
        "dispel",
        "End a spell",
        commands.dispel,
        Pick("on", "Who or what is it on?", for_the_actor(magic.spells_of), confirms=True),
    ),
    "Stop a spell that you cast.",
)
offer(
    SetAlarm,
    130,
    flow(
        "set-alarm",
        "Set an alarm",
        commands.set_alarm,
        Write("name", "What does it guard?", "The cabin door", required=True),
        Tick("silent", "Should it warn only you?", default="no"),
    ),
    "An intruder must beat your roll to get past it.",
)
offer(Sneak, 131, flow("sneak", "Sneak past an alarm", commands.sneak, Pick("name", "Which alarm?", confirms=True)))
offer(RemoveAlarm, 132, flow("remove-alarm", "Take down an alarm", commands.remove_alarm, Pick("name", "Which alarm?")))
