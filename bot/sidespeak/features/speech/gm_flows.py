"""The flow with which the GM narrates, or speaks as anyone."""

from sidespeak.features.speech import commands, views
from sidespeak.handlers.flows import Write, flow

NARRATE = flow(
    "narrate",
    "Narrate",
    commands.say,
    Write("text", "Your words", views.HINT, required=True, long=True),
    Write("as_", views.WHO, views.WHO_HINT),
    gm=True,
)
