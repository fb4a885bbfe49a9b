"""The flow with which the GM gets the campaign book."""

from sidespeak.features.book import commands
from sidespeak.features.book.player_flows import SESSION
from sidespeak.handlers.flows import Pick, flow, offering
from sidespeak.ui.panel import Option

_COPY = Pick(
    "players_copy",
    "Which copy do you want? The players' copy is safe to share. Your own copy holds secrets.",
    offering(Option("The players' copy", "yes"), Option("My own copy", "no")),
)
BOOK = flow("book", "Get the campaign book", commands.book, _COPY, SESSION, gm=True)
