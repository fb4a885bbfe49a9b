"""The record of what an action has done so far, which becomes its journal entry."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

from sidespeak_rules.facts import Fact
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.journal import Entry, Event, Nature, Tally


@dataclass(frozen=True)
class Call:
    """A notification to the users that the game is waiting for.

    It is sent, but not stored.
    """

    users: Sequence[int]
    fact: Fact
    text: str
    card: int | None = None
    private: bool = False
    scene: int = MAIN_SCENE
    venue: int | None = None  # the private thread that it belongs in


@dataclass
class Record:
    """What one action has done, besides changing documents. Every scene's view of the action shares it."""

    told: list[tuple[Event, bool]] = field(default_factory=list)  # each with whether it is for the action's audience
    calls: list[Call] = field(default_factory=list)
    posted: list[int] = field(default_factory=list)  # the cards that it made
    tallies: list[Tally] = field(default_factory=list)
    nature: Nature = "plain"
    undoes: int | None = None
    withdrawn: list[Entry] = field(default_factory=list)  # entries that told what this undo makes secret again
    new_ids: Iterator[int] = field(default_factory=lambda: count(1))  # numbers the documents that it makes
