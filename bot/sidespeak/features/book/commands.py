"""The command for the campaign book."""

from functools import partial
from typing import Annotated

from sidespeak.delivery.admin import book as book_delivery
from sidespeak.delivery.parse_and_play import SlowWork
from sidespeak.english import count
from sidespeak.errors import Explained
from sidespeak.features.book.contents import Book
from sidespeak.features.campaigns.commands import campaign
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import slash
from sidespeak.ui.panel import line, notice

_ON_ITS_WAY = notice("Campaign book", line("Your book will arrive in a new message. A long one can take a minute."))


@slash("book", campaign)
def book(
    lookup: Lookup,
    session: Annotated[int | None, "Include only the game session with this number"] = None,
    players_copy: Annotated[bool, "Leave out all secrets, even your own, so that you can share it"] = False,
) -> SlowWork:
    """Download the story so far as a book, to read or print."""
    held = len(lookup.table.campaign.sessions)
    if session is not None and session > held:
        so_far = f"This campaign has had {count(held, 'session')}" if held else "No session has started yet"
        raise Explained(f"There is no session {session}. {so_far}. Leave out the session to get the whole book.")
    return SlowWork(partial(book_delivery.send, Book(lookup.table, session, to_share=players_copy)), _ON_ITS_WAY)
