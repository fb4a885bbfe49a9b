"""A note, a list of them, and the form that writes one."""

from dataclasses import replace

from sidespeak.english import count, dotted, quote, series, shorten
from sidespeak.features.notes import taps as note_taps
from sidespeak.ui import paging
from sidespeak.ui.panel import Button, Field, Form, Menu, MenuItem, Panel, Section, Tone, line, lines_of, notice, row
from sidespeak_rules import limits
from sidespeak_rules.engine import people
from sidespeak_rules.engine.table import Table
from sidespeak_rules.moves.campaign import notes
from sidespeak_rules.state.preparation import Note
from sidespeak_rules.text import tidy

_NOTES_PER_PAGE = 20


def paragraphs(text: str) -> list[Section]:
    return [Section("", lines_of(text))]


def _who_knows(table: Table, note: Note) -> str:
    """Say which characters know a note: "known to …", "secret", or "" if it is open to all."""
    if note.known_to is None:
        return ""
    readers = [one.name for one in people.listed(table) if one.kind.in_the_party and one.player in note.known_to]
    return f"known to {series(readers)}" if readers else "secret"


def handout(note: Note, subtitle: str = "") -> Panel:
    """Show a note's text and picture, with no buttons."""
    return Panel(note.title, paragraphs(note.text), Tone.OFFER, subtitle, picture=note.picture)


def note(table: Table, shown: Note) -> Panel:
    """Show a note in private, with what its writer or the GM can do with it."""
    tools = []
    if notes.may_change(table, shown):
        tools += [
            Button("Edit", note_taps.OpenNoteForm(shown.id)),
            Button("Remove", notes.RemoveNote(shown.id), "grave"),
        ]
    if not table.secrecy.room.knows(shown.known_to):
        tools.append(Button("Hand it to everyone here", notes.RevealNote(shown.id)))
    tone = Tone.OFFER if shown.known_to is None else Tone.SECRET
    return replace(handout(shown, _who_knows(table, shown)), tone=tone, tools=tools)


def listing(table: Table, search: str = "", page: int = 0) -> Panel:
    """Show one page of the notes that the user knows of and that match a search, newest first."""
    wanted = tidy(search).casefold()
    found = [each for each in reversed(notes.known(table)) if wanted in f"{each.title}\n{each.text}".casefold()]
    if not found:
        return notice(
            f"No note mentions {quote(search)}" if wanted else "There are no notes yet",
            line("You can write one with /note add."),
        )
    shown, tools = paging.page_of(
        found, page, _NOTES_PER_PAGE, lambda at: note_taps.ListNotes(at, paging.short_search(search))
    )
    rows = [
        row(each.title, dotted(_who_knows(table, each), shorten(tidy(each.text), 60) or "a picture")) for each in shown
    ]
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
