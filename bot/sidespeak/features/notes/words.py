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


def _not_yours(refusal: notes.NotYourNote, _voice: Voice) -> str:
    what = "remove it or stop sharing it. You can still edit it" if refusal.note.shared else "change it"
    return f"Only the GM and the person who wrote {quote(refusal.note.title)} can {what}."


word(
    pictures.NoRoomForPictures,
    lambda r, _: (
        f"A campaign can keep {_megabytes(limits.PICTURE_BYTES)} of pictures, and this would make it "
        f"{_megabytes(r.held)}. First remove a portrait, or a note or prepared scene that has a picture."
    ),
)
word(notes.NoteWritten, lambda f, _: f"New note: {quote(f.note.title)}")
word(notes.NoteChanged, lambda f, _: f"The note {quote(f.note.title)} is changed")
word(
    notes.EditsMerged,
    lambda f, _: (
        f"Two people edited the note {quote(f.note.title)} at the same time, so I kept the lines of both. "
        "Please read it and remove any that you don't need."
    ),
)
word(notes.TitleReplaced, lambda f, _: f"Someone else had just renamed that note to {quote(f.earlier)}")
word(notes.NoteRemoved, lambda f, _: f"The note {quote(f.note.title)} is removed")
word(notes.NoteRevealed, _revealed)
word(notes.HandedToYou, lambda f, _: f"{quote(f.note.title)} is handed to you. Read it again with /note show.")
word(
    notes.TitleTaken,
    lambda r, _: f"There is already a note called {quote(r.note.title)}. Choose another title, or use /note edit.",
)
word(notes.NotYourNote, _not_yours)
word(notes.NoteIsUnchanged, lambda r, _: f"That changes nothing in {quote(r.note.title)}.")
word(
    notes.AlreadyKnown,
    lambda r, _: f"They can already read {quote(r.note.title)}. To post it again, use /note show share:true.",
)
fixed(notes.TooManyNotes, f"You have written {limits.NOTES_EACH} notes, which is the limit. Remove one first.")
word(notes.NobodyToHandTo, lambda r, _: f"No player plays {r.character.name}. Choose a player's character instead.")
