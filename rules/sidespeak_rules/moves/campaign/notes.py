"""Notes and handouts: written in secret or in the open, and handed to the table or to some of it."""

from collections.abc import Iterator
from dataclasses import replace

from sidespeak_rules import limits
from sidespeak_rules.engine import people
from sidespeak_rules.engine.action import Action, CharacterId, Words
from sidespeak_rules.engine.documents import pictures
from sidespeak_rules.engine.people import NotAPlayer
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.picture import Picture
from sidespeak_rules.state.preparation import Note
from sidespeak_rules.text import Blank, NotThere, clean, clean_lines, fold, meant


class TitleTaken(Refused):
    note: Note


class NotYourNote(Refused):
    note: Note


class NoteIsUnchanged(Refused):
    note: Note


class AlreadyKnown(Refused):
    note: Note


class TooManyNotes(Refused):
    pass


class NobodyToHandTo(Refused):
    character: Character


class NoteFact(Fact):
    note: Note


class NoteWritten(NoteFact, story="learned"):
    pass


class NoteChanged(NoteFact):
    pass


class NoteRemoved(NoteFact):
    pass


class NoteRevealed(NoteFact, story="learned"):
    to: tuple[Character, ...] = ()


class HandedToYou(NoteFact):
    pass


def known(table: Table) -> list[Note]:
    """List the notes that the user may read."""
    viewer = table.viewer
    return [note for note in table.docs.every(Note) if viewer.knows(note.known_to)]


def readable(table: Table, key: int) -> Note:
    """Return a note, or refuse as if it did not exist if the user may not read it."""
    note = table.docs.get(Note, key)
    if not table.viewer.knows(note.known_to):
        raise NotThere
    return note


def may_change(table: Table, note: Note) -> bool:
    """Say whether the user is the note's author or the GM."""
    return table.is_gm or note.author == table.user


def changeable(table: Table, key: int) -> Note:
    """Return a note, or refuse if the user may not change it."""
    note = readable(table, key)
    if not may_change(table, note):
        raise NotYourNote(note)
    return note


def checked(note: Note) -> Note:
    """Return a note with its title and text tidied, or refuse if it is empty or too long."""
    title, text = clean(note.title, "title", limits.ASPECT), clean_lines(note.text, "note", limits.TEXT)
    if not text and not note.picture:
        raise Blank("note")
    return replace(note, title=title, text=text)


def store(table: Table, note: Note) -> Note:
    """Store a note, giving it an id if it is new."""
    if not note.id:
        limits.room_for(len(table.docs.ids(Note)), "notes in a campaign", limits.NOTES)
        note.id = table.new_id()
    return table.docs.add(note)


def _save(table: Table, note: Note) -> Note:
    """Check a note and store it, refusing a title that is taken.

    Only the notes that its writer knows of are compared, so that a refusal gives no secret away.
    """
    note = checked(note)
    namesakes = [each for each in known(table) if fold(each.title) == fold(note.title)]
    if namesakes and all(each.id != note.id for each in namesakes):
        raise TitleTaken(namesakes[0])
    if not note.id and (twin := meant(note.title, known(table), lambda each: each.title)):
        raise TitleTaken(twin)
    store(table, note)
    if note.picture:
        pictures.require_room(table)
    return note


class AddNote(Action):
    """Write a new note.

    A secret note is known only to its writer and the GM. Any other is known to everyone where it is written.
    """

    title: Words = ""
    text: Words = ""
    picture: Picture | None = None
    secret: bool | None = None  # by default the GM's are, and a player's are not

    def apply(self, table: Table) -> None:
        if not table.is_gm:
            if not people.own(table):
                raise NotAPlayer
            if sum(1 for each in table.docs.every(Note) if each.author == table.user) >= limits.NOTES_EACH:
                raise TooManyNotes
        secret = table.is_gm if self.secret is None else self.secret
        known_to = ([] if table.is_gm else [table.user]) if secret else table.secrecy.audience
        note = Note(title=self.title, text=self.text, picture=self.picture, author=table.user, known_to=known_to)
        note.by_gm = table.is_gm
        table.news.tell_those(known_to, NoteWritten(_save(table, note)))


class EditNote(Action):
    """Change a note's title, text or picture.

    Whatever is left as None stays as it is.
    """

    note: int
    title: str | None = None
    text: str | None = None
    picture: Picture | None = None
    without_picture: bool = False

    def apply(self, table: Table) -> None:
        was = changeable(table, self.note)
        title, text = was.title if self.title is None else self.title, was.text if self.text is None else self.text
        picture = None if self.without_picture else self.picture or was.picture
        note = _save(table, replace(was, title=title, text=text, picture=picture))
        if note == was:
            raise NoteIsUnchanged(note)
        table.news.tell_those(note.known_to, NoteChanged(note))


class RevealNote(Action):
    """Show a note to everyone where this is typed, or to the players of some characters.

    Anyone who can read the note may do this.
    """

    where_typed = True
    note: int
    to: tuple[CharacterId, ...] = ()

    def apply(self, table: Table) -> None:
        note, readers = readable(table, self.note), tuple(people.known(table, each) for each in self.to)
        for one in readers:
            if not one.players:
                raise NobodyToHandTo(one)
        users = list(dict.fromkeys(user for one in readers for user in one.players))
        if note.known_to is None or (
            set(users) <= set(note.known_to) if readers else table.secrecy.room.knows(note.known_to)
        ):
            raise AlreadyKnown(note)
        if not readers:
            note.known_to = table.secrecy.audience and sorted({*note.known_to, *table.secrecy.audience})
            table.news.tell(NoteRevealed(note))
            return
        told = [user for user in users if user not in (*note.known_to, table.user)]
        note.known_to = sorted({*note.known_to, *users})
        table.news.whisper(NoteRevealed(note, readers), to={*users, table.user}, befell=self.to)
        table.news.call(told, HandedToYou(note), private=True)


class RemoveNote(Action):
    """Delete a note. Only its writer or the GM may."""

    note: int

    def apply(self, table: Table) -> None:
        note = changeable(table, self.note)
        table.docs.drop(note)
        table.news.tell_those(note.known_to, NoteRemoved(note))


class Notes(Topic):
    """Writing, revealing and removing the campaign's notes."""

    actions = (AddNote, EditNote, RevealNote, RemoveNote)

    def options(self, table: Table) -> Iterator[Action]:
        """Propose adding a secret or an open note, and revealing or removing each one that the user may read."""
        yield from (AddNote(secret=True), AddNote(secret=False))
        for note in known(table):
            yield from (RevealNote(note.id), RemoveNote(note.id))
