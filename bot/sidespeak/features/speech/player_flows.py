"""The flow with which a character speaks."""

from sidespeak.features.player_screen.player_flows import offer
from sidespeak.features.speech import commands, views
from sidespeak.handlers.flows import Write, flow

_WORDS = Write("text", "What do you say or do?", views.HINT, required=True, long=True)

offer(None, 2, flow("speak", "Speak", commands.say, _WORDS), likely="always")
