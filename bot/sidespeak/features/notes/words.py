"""The words for notes, handouts and pictures."""

from sidespeak.english import quote, series
from sidespeak.features.shared.voice import Voice, fixed, word
from sidespeak_rules import limits
from sidespeak_rules.engine.documents import pictures
from sidespeak_rules.moves.campaign import notes


def _megabytes(size: int) -> str:
    return f"{size / 2**20:.1f} MB"


def _revealed(fact: notes.NoteRevealed, voice: Voice) -> str:
    return f"{quote(fact.note.title)} is handed to {series(map(voice.name, fact.to)) or 'everyone here'}"


word(
    pictures.NoRoomForPictures,
    lambda r, _: (
        f"That would make {_megabytes(r.held)} of pictures, and a campaign holds {_megabytes(limits.PICTURE_BYTES)}. "
        "Remove a note, a prepared scene or a portrait first."
    ),
)
word(notes.NoteWritten, lambda f, _: f"A note is written: {quote(f.note.title)}")
word(notes.NoteChanged, lambda f, _: f"The note {quote(f.note.title)} is changed")
word(notes.NoteRemoved, lambda f, _: f"The note {quote(f.note.title)} is removed")
word(notes.NoteRevealed, _revealed)
word(notes.HandedToYou, lambda f, _: f"{quote(f.note.title)} is handed to you. /note show has it whenever you like.")
word(
    notes.TitleTaken,
    lambda r, _: f"There is a note called {quote(r.note.title)}. Choose another title, or use /note edit.",
)
word(notes.NotYourNote, lambda r, _: f"{quote(r.note.title)} is for its writer or the GM to change.")
word(notes.NoteIsUnchanged, lambda r, _: f"That leaves {quote(r.note.title)} as it is.")
word(notes.AlreadyKnown, lambda r, _: f"They have {quote(r.note.title)} already. /note show share:true shows it again.")
fixed(notes.TooManyNotes, f"You have written {limits.NOTES_EACH} notes, which is the limit. Remove one first.")
word(notes.NobodyToHandTo, lambda r, _: f"{r.character.name} has no player to hand it to.")
