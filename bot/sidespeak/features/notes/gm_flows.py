"""The flows with which the GM writes notes and hands them out."""

from sidespeak.features.notes import commands
from sidespeak.features.notes import taps as note_taps
from sidespeak.features.notes import views as note_views
from sidespeak.handlers.flows import Pick, flow
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.autocomplete import unshared_note_titles
from sidespeak.slash.declaring import Declared
from sidespeak.ui.panel import Form


def _blank_note(_lookup: Lookup) -> Form:
    return note_views.form(note_taps.SaveNote(), "")


HAND_OUT = flow(
    "hand-out",
    "Hand out a note",
    commands.reveal,
    Pick("title", "Which note?", unshared_note_titles),
    Pick("to", "Who gets it?", skip="Everyone here"),
    gm=True,
)
WRITE = flow("write-note", "Write a note or handout", Declared("note add", _blank_note), gm=True)
LIST = flow("list-notes", "Read your notes", commands.list_, gm=True)
