"""The flows with which the GM undoes an action, and reads what has happened."""

from sidespeak.features.journal import commands
from sidespeak.handlers.flows import Pick, flow

UNDO = flow(
    "undo",
    "Undo",
    commands.undo,
    Pick("entry", "What do you want to undo? The latest is first.", confirms=True),
    gm=True,
)
LOG = flow("log", "Read the log", commands.log, gm=True)
RECAP = flow(
    "recap",
    "Show the players a recap",
    commands.show_recap,
    given={"share": True},
    gm=True,
    when=lambda table, _: bool(table.campaign.sessions),
)
