"""The flow with which a player writes a note."""

from sidespeak.features.player_screen.player_flows import offer
from sidespeak.handlers.flows import Tick, Write, flow
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import Declared
from sidespeak_rules.moves.campaign.notes import AddNote


def _write(_lookup: Lookup, title: str, text: str, secret: bool | None = None, shared: bool = False) -> AddNote:
    return AddNote(title, text, secret=secret, shared=shared)


offer(
    None,
    142,
    flow(
        "own-note",
        "Write a note",
        Declared("note add", _write),
        Write("title", "What is it called?", required=True),
        Write("text", "What does it say?", required=True, long=True),
        Tick("secret", "Keep it between you and the GM?", default="no"),
        Tick("shared", "Let everyone who can read it edit it?", default="no"),
        when=lambda table, _actor: not table.is_gm,
    ),
)
