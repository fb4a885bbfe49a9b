"""Prepared scenes, adventures and notes."""

from sidespeak.cards.words.voice import Voice, fixed, word
from sidespeak.english import count, quote, series
from sidespeak_rules import limits
from sidespeak_rules.characters import adventure_npcs, adventure_stunts, adventures
from sidespeak_rules.engine import pictures
from sidespeak_rules.moves import notes, preparing

_NAMED = 12


def _megabytes(size: int) -> str:
    return f"{size / 2**20:.1f} MB"


def _revealed(fact: notes.NoteRevealed, voice: Voice) -> str:
    return f"{quote(fact.note.title)} is handed to {series(map(voice.name, fact.to)) or 'everyone here'}"


def _nothing_new(refused: adventures.NothingNew, _voice: Voice) -> str:
    if any(each.outcome == "kept" for each in refused.items):
        return (
            "Nothing was changed. To change these yourself, use /character set, /npc set, /scene prepare, /note edit "
            "or /campaign ruleset."
        )
    return "That file has nothing new, so nothing was changed."


def _stunts_handled(fact: adventure_stunts.StuntsHandled, _voice: Voice) -> str:
    names = series(fact.names) if len(fact.names) <= _NAMED else count(len(fact.names), "stunt")
    if fact.handling == "share":
        return f"The players can now find {names} in /library"
    if fact.handling == "hide":
        return f"Only the GM can now find {names} in /library. No sheet is changed"
    return f"The library no longer has {names}. No sheet is changed"


def _cannot_be_shared(refused: adventure_stunts.StuntCannotBeShared, voice: Voice) -> str:
    name, game = refused.stunt.name, voice.table.rules.name
    if refused.name_taken:
        return f"{game} has another stunt called {name}. Rename one of them in its file, and send that again."
    return f"{name} names a skill, a track or a consequence that {game} does not have. Correct it in the adventure."


word(adventure_stunts.StuntsHandled, _stunts_handled)
word(adventure_stunts.StuntCannotBeShared, _cannot_be_shared)
word(
    adventure_stunts.StuntsAreSoAlready,
    lambda r, _: f"That is {'shared' if r.handling == 'share' else 'hidden'} already, so nothing was changed.",
)
word(preparing.ScenePrepared, lambda f, _: f"The scene {quote(f.plan.name)} is {'prepared' if f.new else 'changed'}")
word(preparing.PlanRemoved, lambda f, _: f"The prepared scene {quote(f.name)} is removed")
word(
    preparing.NoSuchZone,
    lambda r, _: f"{r.scene} has no zone {quote(r.zone)} for {r.character.name}. Give its cast again.",
)
word(preparing.PlanIsUnchanged, lambda r, _: f"{r.plan.name} is prepared just so already. /scene list shows it.")
word(adventures.AdventureImported, lambda f, _: f"{f.name} is imported, off stage")
word(adventures.NothingNew, _nothing_new)
word(
    adventure_npcs.NotInTheCast,
    lambda r, _: f"{r.where} names {quote(r.name)}, who is not in the file or the campaign.",
)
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
word(preparing.LeftTheCast, lambda f, _: f"{f.name} is no longer in the cast of {series(f.scenes)}")
