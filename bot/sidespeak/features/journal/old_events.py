"""What the story can make of the events that 1.0.0 and 2.0.0 saved, which hold less than today's."""

import re
from dataclasses import replace

from sidespeak.english import quote
from sidespeak_rules.engine.cards import rolls
from sidespeak_rules.engine.table import Table
from sidespeak_rules.moves.campaign import notes
from sidespeak_rules.state.journal import Event
from sidespeak_rules.state.preparation import Note

HANDOUTS = (notes.NoteWritten.code, notes.NoteRevealed.code)
_WORTH_TELLING = ("chase-began", "boarded", "repaired", "item-taken", "alarm-went-off")
_MISS = re.compile(r"\b(miss|misses|fail|fails)\b")


def updated(event: Event) -> Event:
    """Return an old event with a heading and a whole sentence, if it is worth telling. A newer one is unchanged."""
    if event.names is not None or event.story in ("began", "ended", "met"):
        return event
    notable = event.big and event.code != rolls.Rolled.code and not _MISS.search(event.text)
    if event.story or notable or event.code in _WORTH_TELLING:
        return replace(event, story=event.story or "happened", gist=event.text)
    return event


def notes_named_in(table: Table, event: Event) -> list[Note]:
    """List the notes that an old event may have shown, which it knew only by title."""
    return [note for note in table.docs.every(Note) if quote(note.title) in event.text]
