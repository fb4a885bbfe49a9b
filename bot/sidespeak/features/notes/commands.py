"""The commands for notes and handouts."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated

import discord

from sidespeak.delivery import uploads
from sidespeak.delivery.client import Interaction
from sidespeak.delivery.parse_and_play import Share
from sidespeak.english import quote, shorten
from sidespeak.errors import Explained
from sidespeak.features.notes import taps as note_taps
from sidespeak.features.notes import views as note_views
from sidespeak.features.who import views as who_views
from sidespeak.formats.typed.plain_data import is_nothing
from sidespeak.handlers.tap_handlers import on_tap
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import group, slash
from sidespeak.slash.options import Anyone, EditableNoteTitle, Hero, NoteTitle, OwnNoteTitle
from sidespeak.ui.panel import Form, Panel, aside
from sidespeak_rules import limits
from sidespeak_rules.engine import people
from sidespeak_rules.engine.table import Table
from sidespeak_rules.moves.campaign import notes
from sidespeak_rules.moves.campaign.notes import AddNote, EditNote, RemoveNote, RevealNote
from sidespeak_rules.state.picture import Picture
from sidespeak_rules.text import NotThere, clean, tidy

note = group("note", "Write, read and hand out notes, such as clues, letters and maps")
_PICTURE = "A picture to go with it: a PNG, JPEG, WebP or GIF"
_TO_KEEP = "To keep both, use /undo and then tap Edit on the note."
_SHARED = "Choose True so that anyone who can read it can also edit it"


def _subject(lookup: Lookup, name: str | None) -> int | None:
    """Find whom a note is about: a character's id, `NOBODY` for a word like "none", or None if no name was given."""
    if name is None:
        return None
    if is_nothing(name) and not people.named(lookup.table, name):
        return notes.NOBODY
    return lookup.character(name, retired=True).id


def _note_again(key: int, table: Table) -> Panel:
    return note_views.note(table, notes.readable(table, key))


@slash("add", note)
async def add(
    interaction: Interaction,
    title: Annotated[str, "What it is called"],
    text: Annotated[str | None, "What it says. Leave out both this and the picture to write it in a form"] = None,
    picture: Annotated[discord.Attachment | None, _PICTURE] = None,
    secret: Annotated[
        bool | None, "Choose True so only you and the GM can read it. The GM's notes start secret"
    ] = None,
    about: Annotated[Anyone | None, "The character that it is about. /who shows it with them"] = None,
    shared: Annotated[bool, _SHARED] = False,
) -> None:
    """Write a note, or keep a handout for later."""

    def make_action(lookup: Lookup, shrunk: Picture | None) -> AddNote | Form:
        """Make the action that adds the note, or open its form if it has no text and no picture."""
        subject = _subject(lookup, about) or None
        if text is None and not shrunk:
            save = note_taps.SaveNote(secret=secret, about=subject, shared=shared)
            return note_views.form(save, clean(title, "title", limits.ASPECT))
        return AddNote(title, text or "", shrunk, secret, subject, shared)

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
    title: Annotated[EditableNoteTitle, "Which note"],
    text: Annotated[str | None, "Its new text. Give only the title to edit it in a form"] = None,
    picture: Annotated[discord.Attachment | None, "Its new picture"] = None,
    new_title: Annotated[str | None, "Its new title"] = None,
    remove_picture: Annotated[bool, "Choose True to remove its picture"] = False,
    about: Annotated[Anyone | None, "The character that it is about. Type none for nobody"] = None,
    shared: Annotated[bool | None, _SHARED] = None,
) -> None:
    """Change one of your notes, or a shared one."""

    def make_action(lookup: Lookup, shrunk: Picture | None) -> EditNote | Form:
        """Make the action that changes the note, or open its form if no change was given."""
        found = notes.editable(lookup.table, lookup.note(title).id)
        if shrunk and remove_picture:
            raise Explained("You can't both add a picture and remove it. A new picture replaces the old one.")
        action = EditNote(found.id, new_title, text, shrunk, remove_picture, _subject(lookup, about), shared)
        if text is not None and found.shared and tidy(found.text) not in tidy(text):
            lookup.remarks.append(aside(f"Your text replaced {quote(shorten(tidy(found.text), 300))}. {_TO_KEEP}"))
            lookup.then = partial(_note_again, found.id)
        return note_views.edit_form(found) if action == EditNote(found.id) else action

    await uploads.run_with(interaction, picture, make_action)


@slash("remove", note)
def remove(lookup: Lookup, title: Annotated[OwnNoteTitle, "Which note"]) -> RemoveNote:
    """Remove one of your notes. /undo brings it back."""
    return RemoveNote(lookup.note(title, whole_words=True).id)


@slash("list", note)
def list_(
    lookup: Lookup,
    search: Annotated[
        str | None, "Show only the notes with these words in their title or text, or about this person"
    ] = None,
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
    return note_views.edit_form(notes.editable(lookup.table, tap.note))


@on_tap
def _write_about(lookup: Lookup, tap: note_taps.WriteAbout) -> Form:
    table = lookup.table
    notes.require_may_write(table)
    if not (subject := notes.subject(table, tap.character, table.viewer)):
        raise NotThere
    return note_views.form_about(table, subject)


@on_tap
def _share_note(lookup: Lookup, tap: note_taps.ShareNote) -> EditNote:
    lookup.then = partial(_note_again, tap.note)
    return EditNote(tap.note, shared=tap.shared)


@on_tap
def _save_note(lookup: Lookup, tap: note_taps.SaveNote, typed: Mapping[str, str]) -> AddNote | EditNote:
    title, text, readers = typed.get("title", ""), typed.get("text", ""), typed.get("readers")
    if tap.note:
        return EditNote(tap.note, title, text, opened=tap.opened)
    if readers and tap.about:
        lookup.then = partial(who_views.entry, key=tap.about)
    secret, shared = (readers == "secret", readers == "shared") if readers else (tap.secret, tap.shared)
    return AddNote(title, text, secret=secret, about=tap.about, shared=shared)
