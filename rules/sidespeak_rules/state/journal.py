"""The journal, which has one entry for each action, with its events."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from sidespeak_rules.facts import Story
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.picture import Picture


@dataclass(frozen=True)
class Event:
    """One thing that happened in an action, with who may know of it."""

    code: str
    text: str  # the words that it was given when it happened
    audience: tuple[int, ...] | None = None
    about: tuple[int, ...] = ()  # the characters that it concerns
    unseen: tuple[int, ...] = ()  # those that its audience could not see; only the GM can search by them
    befell: tuple[int, ...] = ()  # those that it changed, whose players must not miss it
    card: int | None = None
    big: bool = False  # notable, which is all that the story has to go on in an event from 1.0.0
    scene: int = MAIN_SCENE  # where it is told
    story: Story | None = None  # its heading in the recap
    gist: str = ""  # its text in the recap
    # The names that its words use, by character, so that the story can follow a rename. 2.0.0 did not keep them.
    names: tuple[tuple[int, str], ...] | None = None
    note: int | None = None  # the note that it showed
    opening: str = ""  # the text that a scene began with
    picture: Picture | None = None  # the picture that a scene began with, which the campaign may no longer hold
    fact: Any = field(default=None, compare=False)  # the typed fact, which is not saved

    def concerns(self, character: int, viewer: Viewer) -> bool:
        """Say whether the event is about a character, as far as a viewer may know."""
        return character in self.about and (viewer.gm or character not in self.unseen)


@dataclass(frozen=True)
class Tally:
    """A change in fate points or Advances, or the total of some dice, counted for the recap."""

    what: Literal["fate points", "advances", "dice"]
    character: int
    amount: int
    opening: bool = False  # a starting balance or a correction: not earned, and not spent
    reverses: bool = False  # it takes back what was earned, or gives back what was spent


def earned_and_spent(tallies: Sequence[Tally]) -> tuple[int, int]:
    """Add up the points that were earned and those that were spent, less any that were taken or given back."""
    earned = sum(each.amount for each in tallies if (each.amount > 0) != each.reverses)
    spent = -sum(each.amount for each in tallies if (each.amount < 0) != each.reverses)
    return max(0, earned), max(0, spent)


# How undo treats an entry. "final": it rolled dice or bought a story effect. "removal": a character left the
# campaign. "draft": it only changed a draft. "bookkeeping": it cannot be undone, as an undo itself cannot.
# "words": it only changed a passage, so it is never in the way of another undo.
Nature = Literal["plain", "final", "removal", "draft", "bookkeeping", "words"]


@dataclass(frozen=True)
class Entry:
    """The journal's record of one action."""

    number: int
    user: int
    at: int  # a Unix time
    nature: Nature
    events: list[Event]
    tallies: list[Tally] = field(default_factory=list)
    changed: list[int] = field(default_factory=list)  # the ids of the documents that it changed
    used: list[int] = field(default_factory=list)  # the ids of other documents that it depended on
    audience: list[int] | None = None  # set for a secret roll, and for play in a private thread
    venue: int | None = None  # the private thread that it belongs to, if any
    scene: int = MAIN_SCENE  # the scene that it took place in
    place: int = MAIN_SCENE  # the scene of the thread or channel where it was typed
    undone: bool = False
    withdrawn: bool = False  # it told something that an undo has made secret again, so only the GM may read it

    def told(self, viewer: Viewer) -> list[Event]:
        """Return the events that a viewer may know of."""
        if self.withdrawn and not viewer.gm:
            return []
        return [event for event in self.events if viewer.knows(event.audience)]

    def logged(self, viewer: Viewer) -> list[Event]:
        """Return the events that a viewer may read in the log.

        2.0.0 undid entries that revealed something without marking them as withdrawn, so those are left out too.
        """
        events = self.told(viewer)
        revealed = any(event.story in ("began", "met", "learned") for event in events)
        return [] if self.undone and revealed and not viewer.gm else events
