"""The flows with which a player reads the recap or the log, or undoes their last action."""

from sidespeak.features.journal import commands
from sidespeak.features.player_screen.player_flows import offer
from sidespeak.handlers.flows import Pick, flow
from sidespeak.slash.autocomplete import entries

_LATEST = Pick(
    "entry",
    "Tap it to undo it.",
    lambda lookup, given: entries(lookup, given)[:1],
    if_none="You have nothing to undo.",
    confirms=True,
)

_RECAP = flow("own-recap", "Read the recap", commands.show_recap, when=lambda table, _: bool(table.campaign.sessions))

offer(None, 159, _RECAP, "The story of the latest game session.")
offer(None, 160, flow("own-log", "Read what has happened", commands.log))
offer(None, 161, flow("own-undo", "Undo", commands.undo, _LATEST), "Take back your last action, if it rolled no dice.")
