"""The commands for notes and handouts."""

from collections.abc import Mapping
from typing import Annotated

import discord

from sidespeak.delivery import uploads
from sidespeak.delivery.client import Interaction
from sidespeak.delivery.parse_and_play import Share
from sidespeak.english import quote
from sidespeak.errors import Explained
from sidespeak.features.notes import taps as note_taps
from sidespeak.features.notes import views as note_views
from sidespeak.handlers.tap_handlers import on_tap
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import group, slash
from sidespeak.slash.options import Hero, NoteTitle, OwnNoteTitle
from sidespeak.ui.panel import Form, Panel
from sidespeak_rules import limits
from sidespeak_rules.moves.campaign import notes
from sidespeak_rules.moves.campaign.notes import AddNote, EditNote, RemoveNote, RevealNote
from sidespeak_rules.state.picture import Picture
from sidespeak_rules.text import clean

note = group("note", "Write, read and hand out notes, such as clues, letters and maps")
_PICTURE = "A picture to go with it: a PNG, JPEG, WebP or GIF"


@slash("add", note)
async def add(
    interaction: Interaction,
    title: Annotated[str, "What it is called"],
    text: Annotated[str | None, "What it says. Leave out both this and the picture to write it in a form"] = None,
    picture: Annotated[discord.Attachment | None, _PICTURE] = None,
    secret: Annotated[
        bool | None, "Choose True so only you and the GM can read it. The GM's notes start secret"
    ] = None,
) -> None:
    """Write a note, or keep a handout for later."""

    def make_action(_ask: Lookup, shrunk: Picture | None) -> AddNote | Form:
        """Make the action that adds the note, or open its form if it has no text and no picture."""
        if text is None and not shrunk:
            return note_views.form(note_taps.SaveNote(secret=secret), clean(title, "title", limits.ASPECT))
        return AddNote(title, text or "", shrunk, secret)

    await uploads.run_with(interaction, picture, make_action)


@slash("show", note)
def show(lookup: Lookup, title: Annotated[NoteTitle, "Which note"], share: bool = False) -> Panel | Share:
    """Read a note."""
    found = lookup.note(title)
    if not share:
        return note_views.note(lookup.table, found)
    if not lookup.room.knows(found.known_to):
        raise Explained(f"{quote(found.title)} is a secret from some people here. To show it, use /note reveal.")
    return Share([note_views.handout(found)])


@slash("reveal", note)
def reveal(
    lookup: Lookup,
    title: Annotated[NoteTitle, "Which note"],
    to: Annotated[
        Hero | None, "Which characters get it, with ; between names. Leave this out for everyone here"
    ] = None,
) -> RevealNote:
    """Show a note to everyone here, or only to the characters you choose."""
    return RevealNote(lookup.note(title).id, lookup.several(to))


@slash("edit", note)
async def edit(
    interaction: Interaction,
    title: Annotated[OwnNoteTitle, "Which note"],
    text: Annotated[str | None, "Its new text. Give only the title to edit it in a form"] = None,
    picture: Annotated[discord.Attachment | None, "Its new picture"] = None,
    new_title: Annotated[str | None, "Its new title"] = None,
    remove_picture: Annotated[bool, "Choose True to remove its picture"] = False,
) -> None:
    """Change one of your notes."""

    def make_action(lookup: Lookup, shrunk: Picture | None) -> EditNote | Form:
        """Make the action that changes the note, or open its form if no change was given."""
        found = notes.changeable(lookup.table, lookup.note(title).id)
        if shrunk and remove_picture:
            raise Explained("You can't both add a picture and remove it. A new picture replaces the old one.")
        if text is None and new_title is None and not shrunk and not remove_picture:
            return note_views.form(note_taps.SaveNote(found.id), found.title, found.text)
        return EditNote(found.id, new_title, text, shrunk, remove_picture)

    await uploads.run_with(interaction, picture, make_action)


@slash("remove", note)
def remove(lookup: Lookup, title: Annotated[OwnNoteTitle, "Which note"]) -> RemoveNote:
    """Remove one of your notes. /undo brings it back."""
    return RemoveNote(lookup.note(title, whole_words=True).id)


@slash("list", note)
def list_(
    lookup: Lookup, search: Annotated[str | None, "Show only the notes with these words in their title or text"] = None
) -> Panel:
    """See all the notes that you can read."""
    return note_views.listing(lookup.table, search or "")


@on_tap
def _list_notes(lookup: Lookup, tap: note_taps.ListNotes) -> Panel:
    return note_views.listing(lookup.table, tap.search, tap.page)


@on_tap
def _open_note(lookup: Lookup, tap: note_taps.OpenNote) -> Panel:
    return note_views.note(lookup.table, notes.readable(lookup.table, tap.note))


@on_tap
def _open_note_form(lookup: Lookup, tap: note_taps.OpenNoteForm) -> Form:
    written = notes.changeable(lookup.table, tap.note)
    return note_views.form(note_taps.SaveNote(tap.note), written.title, written.text)


@on_tap
def _save_note(_lookup: Lookup, tap: note_taps.SaveNote, typed: Mapping[str, str]) -> AddNote | EditNote:
    title, text = typed.get("title", ""), typed.get("text", "")
    return EditNote(tap.note, title, text) if tap.note else AddNote(title, text, secret=tap.secret)
