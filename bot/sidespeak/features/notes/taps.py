"""The taps and actions that are carried by the buttons and forms for notes."""

from sidespeak.ui.taps import Tap, allow
from sidespeak_rules.moves.campaign import notes


class ListNotes(Tap):
    page: int
    search: str


class OpenNote(Tap):
    note: int


class OpenNoteForm(Tap):
    note: int


class WriteAbout(Tap):
    """Open the form for a new note about someone."""

    character: int


class ShareNote(Tap):
    note: int
    shared: bool


class SaveNote(Tap):
    note: int = 0  # 0 for a new note
    secret: bool | None = None
    about: int | None = None
    shared: bool = False
    opened: tuple[int, int] | None = None  # as in `EditNote`


allow(notes.RevealNote, notes.RemoveNote)
