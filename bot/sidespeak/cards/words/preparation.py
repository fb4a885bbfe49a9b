"""Prepared scenes, adventures, notes and calls for rolls."""

from sidespeak.cards.words.voice import Voice, fixed, word
from sidespeak.english import quote, series
from sidespeak_rules import limits
from sidespeak_rules.characters import adventures
from sidespeak_rules.engine import pictures
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves import calls, notes, preparing


def _megabytes(size: int) -> str:
    return f"{size / 2**20:.1f} MB"


def _revealed(fact: notes.NoteRevealed, voice: Voice) -> str:
    return f"{quote(fact.note.title)} is handed to {series(map(voice.name, fact.to)) or 'everyone here'}"


def _nothing_new(refused: adventures.NothingNew, _voice: Voice) -> str:
    if any(each.outcome == "kept" for each in refused.items):
        return "Nothing was changed. What differs is changed with /character set, /scene prepare or /note edit."
    return "That file has nothing new, so nothing was changed."


def _called(fact: calls.RollsCalled, _voice: Voice) -> str:
    call = fact.call
    versus = "" if call.veiled or call.difficulty is None else f" against {ladder.rung(call.difficulty)}"
    return f"The GM calls for {call.skill}{versus} from {series(call.asked.values())}"


word(preparing.ScenePrepared, lambda f, _: f"The scene {quote(f.plan.name)} is {'prepared' if f.new else 'changed'}")
word(preparing.PlanRemoved, lambda f, _: f"The prepared scene {quote(f.name)} is removed")
word(
    preparing.NoSuchZone,
    lambda r, _: f"{r.scene} has no zone {quote(r.zone)} for {r.character.name}. Give its cast again.",
)
word(preparing.PlanIsUnchanged, lambda r, _: f"{r.plan.name} is prepared just so already. /scene list shows it.")
word(adventures.AdventureImported, lambda f, _: f"{f.name} is imported, off stage")
word(adventures.NothingNew, _nothing_new)
word(adventures.NotInTheCast, lambda r, _: f"{r.where} names {quote(r.name)}, who is not in the file or the campaign.")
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

word(calls.RollsCalled, _called)
word(calls.CallClosed, lambda f, _: f"The call for {f.call.skill} is closed")
word(calls.AllHaveRolled, lambda f, _: f"Everyone has rolled {f.call.skill}.")
word(calls.AlreadyCalled, lambda r, _: f"Card {r.call.label} asks for that roll already. /status has it.")
fixed(
    calls.NobodyToCall, "No player character here can roll. Type it in their scene's thread, or add the option “who”."
)
word(calls.AlreadyAnswered, lambda r, _: f"{r.character.name} has rolled for card {r.call.number}, or was not asked.")
word(preparing.LeftTheCast, lambda f, _: f"{f.name} is no longer in the cast of {series(f.scenes)}")
