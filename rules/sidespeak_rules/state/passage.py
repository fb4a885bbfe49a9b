"""Passages: the story in the table's own words."""

from dataclasses import dataclass
from typing import Literal

from sidespeak_rules import limits
from sidespeak_rules.state.card import IDS_PER_ENTRY, Card

# "speech" is a character's, and "narration" is the GM's own. "message" was an ordinary message in Discord.
# "description" tells what a roll looked like, and "scene" and "session" are summaries.
PassageKind = Literal["speech", "narration", "message", "description", "scene", "session"]

# A summary or a description can be written late, so its id comes from the journal entry that it is about. Passages
# then sort in the order of the story, and there can be only one for each thing.
_FIRST_DESCRIPTION, _FIRST_SCENE, _SESSION = 500, 970, 999


@dataclass(kw_only=True)
class Passage(Card):
    """Some words of the story, kept apart from the journal so that they can be changed and deleted.

    A campaign may have very many, so read them with `DocumentStore.passages`, and never with `ids` or `every`.
    """

    kind: PassageKind
    text: limits.LongText
    author: int | None  # the user whose words these are
    speaker: int | None = None  # the character, who may since have been renamed or removed
    name: limits.Phrase = ""  # the speaker's name at the time, which need not be that of any character
    unseen: bool = False  # its audience did not know of the speaker, so only the GM may be told who it was
    message: int | None = None  # the Discord message that it was copied from


def description_id(roll: int) -> int:
    """Return the id of the passage that describes a roll."""
    return roll + _FIRST_DESCRIPTION


def scene_summary_id(entry: int, position: int = 0) -> int:
    """Return the id of a scene's summary, given the entry that ended it and its position among the scenes that did."""
    return entry * IDS_PER_ENTRY + _FIRST_SCENE + position


def session_summary_id(entry: int) -> int:
    """Return the id of a game session's summary, given the entry that ended it."""
    return entry * IDS_PER_ENTRY + _SESSION
