"""The flows with which the GM starts and ends a game session."""

from sidespeak.features.campaigns import commands
from sidespeak.handlers.flows import flow

START_SESSION = flow(
    "start-session",
    "Start the session",
    commands.start_session,
    gm=True,
    when=lambda table, _: not table.campaign.in_session,
)
END_SESSION = flow(
    "end-session", "End the session", commands.end_session, gm=True, when=lambda table, _: table.campaign.in_session
)
