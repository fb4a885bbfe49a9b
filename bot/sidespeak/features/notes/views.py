"""A note, a list of them, and the form that writes one."""

from dataclasses import replace

from sidespeak.english import count, dotted, quote, series, shorten
from sidespeak.features.notes import taps as note_taps
from sidespeak.features.shared.taps import OpenPerson
from sidespeak.ui import paging
from sidespeak.ui.panel import (
    Button,
    Field,
    Form,
    Menu,
    MenuItem,
    Option,
    Panel,
    Prose,
    Row,
    Section,
    Tone,
    line,
    lines_of,
    notice,
    row,
)
from sidespeak.ui.prose import plain
from sidespeak_rules import limits
from sidespeak_rules.engine import people
from sidespeak_rules.engine.table import Table
from sidespeak_rules.moves.campaign import notes
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.preparation import Note
from sidespeak_rules.text import among, numbered, tidy

_NOTES_PER_PAGE = 20


def paragraphs(text: str) -> list[Section]:
    return [Section("", lines_of(text))]


def _who_knows(table: Table, note: Note) -> str:
    """Say which characters know a note: "known to …", "secret", or "" if it is open to all."""
    if note.known_to is None:
        return ""
    readers = [one.name for one in people.listed(table) if one.kind.in_the_party and one.player in note.known_to]
    return f"known to {series(readers)}" if readers else "secret"


def preview(table: Table, note: Note, letters: int) -> Row:
    """Return a note's line in a list: its title, who knows it, and its first words."""
    return row(note.title, dotted(_who_knows(table, note), shorten(tidy(plain(note.text)), letters) or "a picture"))


def handout(note: Note, subtitle: str = "") -> Panel:
    """Show a note's text and picture, with no buttons."""
    return Panel(
        note.title,
        [Section("", [line(Prose(note.text))] if note.text else [])],
        Tone.OFFER,
        subtitle,
        picture=note.picture,
    )


def note(table: Table, shown: Note) -> Panel:
    """Show a note in private, with whom it is about and what the user can do with it."""
    tools = [Button("Edit", note_taps.OpenNoteForm(shown.id))] if notes.may_edit(table, shown) else []
    if notes.may_change(table, shown):
        sharing = "Stop others editing" if shown.shared else "Let others edit"
        tools += [
            Button("Remove", notes.RemoveNote(shown.id), "grave"),
            Button(sharing, note_taps.ShareNote(shown.id, not shown.shared)),
        ]
    if not table.secrecy.room.knows(shown.known_to):
        tools.append(Button("Hand it to everyone here", notes.RevealNote(shown.id)))
    if subject := notes.subject(table, shown.about, table.viewer):
        tools.append(Button(f"About {shorten(subject.name, 24)}", OpenPerson(subject.id)))
    editors = "anyone who can read it can edit it" if shown.shared else ""
    subtitle = dotted(f"about {subject.name}" if subject else "", _who_knows(table, shown), editors)
    tone = Tone.OFFER if shown.known_to is None else Tone.SECRET
    return replace(handout(shown, subtitle), tone=tone, tools=tools)


def listing(table: Table, search: str = "", page: int = 0) -> Panel:
    """Show one page of the notes that the user knows of and that match a search, newest first."""
    wanted = tidy(search).casefold()
    names = {one.id: one.name for one in people.listed(table, retired=True)} if wanted else {}
    found = [
        each
        for each in reversed(notes.known(table))
        if wanted in f"{each.title}\n{each.text}\n{names.get(each.about or 0, '')}".casefold()
    ]
    if not found:
        return notice(
            f"No note mentions {quote(search)}" if wanted else "There are no notes yet",
            line("You can write one with /note add."),
        )
    shown, tools = paging.page_of(
        found, page, _NOTES_PER_PAGE, lambda at: note_taps.ListNotes(at, paging.short_search(search))
    )
    rows = [preview(table, each, 60) for each in shown]
    menu = Menu("Read one", [MenuItem(each.title, note_taps.OpenNote(each.id)) for each in shown])
    return Panel(
        count(len(found), "note"), [Section("", rows)], subtitle=wanted and quote(search), menus=[menu], tools=tools
    )


def form(press: note_taps.SaveNote, title: str, text: str = "") -> Form:
    """Return the form that writes a new note or edits one."""
    fields = [
        Field("title", "Title", value=title, limit=limits.ASPECT, required=True),
        Field("text", "Text", value=text, limit=limits.TEXT, long=True, required=not press.note),
    ]
    return Form("Edit the note" if press.note else "A new note", press, fields)


def edit_form(written: Note) -> Form:
    """Return the form that edits a note, which remembers what the note said when it was opened."""
    opened = notes.checksum(written.title), notes.checksum(written.text)
    return form(note_taps.SaveNote(written.id, opened=opened), written.title, written.text)


def form_about(table: Table, subject: Character) -> Form:
    """Return the form for a new note about someone, which also asks who may read it.

    For someone who is a secret here, it starts secret, and their name is not put in its title.
    """
    is_known = subject.seen_by(table.secrecy.room)
    title, taken = f"About {subject.name}", [each.title for each in notes.known(table)]
    title = numbered(title, taken, limits.ASPECT) if among(title, taken) else title
    blank = form(note_taps.SaveNote(about=subject.id), title if is_known else "")
    choices = [
        Option("Everyone here can read and edit it", "shared"),
        Option("Everyone here can read it", "open"),
        Option("Only me" if table.is_gm else "Only me and the GM", "secret"),
    ]
    usual = "shared" if is_known and not table.is_gm else "secret"
    readers = Field("readers", "Who is it for?", value=usual, options=choices, only_one=True)
    return replace(blank, title=f"A note about {subject.name}", fields=[*blank.fields, readers])
