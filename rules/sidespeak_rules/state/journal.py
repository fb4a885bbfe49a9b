"""What happened: one entry for each action, with its events."""

from dataclasses import dataclass, field
from typing import Any, Literal

from sidespeak_rules.facts import Story
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.campaign import MAIN_SCENE


@dataclass(frozen=True)
class Event:
    code: str
    text: str  # the words that it was given when it happened
    audience: tuple[int, ...] | None = None
    about: tuple[int, ...] = ()  # the characters that it concerns
    unseen: tuple[int, ...] = ()  # those of them that its audience could not see, which only the GM can look it up by
    befell: tuple[int, ...] = ()  # those of them that it changed, whose players must not miss it
    card: int | None = None
    big: bool = False  # worth a line in the recap
    scene: int = MAIN_SCENE  # where it is told
    story: Story | None = None  # its heading in the recap
    gist: str = ""  # and its words there
    fact: Any = field(default=None, compare=False)  # the typed fact, which is not saved

    def concerns(self, character: int, viewer: Viewer) -> bool:
        return character in self.about and (viewer.gm or character not in self.unseen)


@dataclass(frozen=True)
class Tally:
    """A number for the recap."""

    what: Literal["fate points", "advances", "dice"]
    character: int
    amount: int
    opening: bool = False  # a starting balance or a correction: not earned, and not spent
    reverses: bool = False  # it takes back what was earned, or gives back what was spent


# final: it rolled dice or bought a story effect. removal: a character left the campaign.
Nature = Literal["plain", "final", "removal", "draft", "bookkeeping"]


@dataclass(frozen=True)
class Entry:
    number: int
    user: int
    at: int
    nature: Nature
    events: list[Event]
    tallies: list[Tally] = field(default_factory=list)
    changed: list[int] = field(default_factory=list)
    used: list[int] = field(default_factory=list)
    audience: list[int] | None = None  # set for a secret roll, and for play in a private thread
    venue: int | None = None  # that thread
    scene: int = MAIN_SCENE  # that it took place in
    place: int = MAIN_SCENE  # the scene of the thread or channel where it was typed
    undone: bool = False
    withdrawn: bool = False  # it told something that an undo has made secret again, so only the GM may read it

    def told(self, viewer: Viewer) -> list[Event]:
        """Return what one viewer may know of it."""
        if self.withdrawn and not viewer.gm:
            return []
        return [event for event in self.events if viewer.knows(event.audience)]
