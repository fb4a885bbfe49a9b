"""The flow with which a player gets the campaign book."""

from sidespeak.features.book import commands
from sidespeak.features.player_screen.player_flows import offer
from sidespeak.handlers.flows import Pick, flow
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.autocomplete import Given
from sidespeak.ui.panel import Option


def _sessions(lookup: Lookup, _given: Given) -> list[Option]:
    return [Option(f"Session {each}", str(each)) for each in range(len(lookup.table.campaign.sessions), 0, -1)]


SESSION = Pick("session", "Do you want the whole story, or only one session?", _sessions, skip="The whole story")

offer(
    None, 162, flow("own-book", "Get the campaign book", commands.book, SESSION), "The story so far, to read or print."
)
