"""What is prepared outside play: future scenes, notes, handouts and the stunts of adventures."""

from dataclasses import dataclass, field
from typing import Annotated

from sidespeak_rules import limits
from sidespeak_rules.state.campaign import ADVENTURE_STUNTS
from sidespeak_rules.state.picture import Picture
from sidespeak_rules.state.sheet import Stunt


@dataclass(frozen=True)
class AdventureEntry:
    """The entry of an adventure file that something came from.

    It stays the same when the thing is renamed.
    """

    adventure: limits.Phrase
    name: limits.Phrase


@dataclass(frozen=True)
class Filed:
    """Fingerprints of an NPC as an adventure file last left them, to tell the file's changes from those of play."""

    # Version 2.0.0 kept these three. They are turned into `parts` when the file is sent again.
    sheet: int = 0
    state: int = 0
    ties: int = 0
    parts: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Part:
    """A character in the cast of a prepared scene, with the zone that they start in."""

    character: int
    zone: str | None = None


@dataclass(kw_only=True)
class PreparedScene:
    """A scene that the GM has written in advance.

    Only the GM knows of it. Starting it opens a copy.
    """

    id: int = 0  # until it is saved
    name: limits.Phrase
    text: limits.LongText = ""
    picture: Picture | None = None
    aspects: Annotated[list[limits.Phrase], limits.Items(limits.PLACED_ASPECTS)] = field(default_factory=list)
    # Its hidden aspects.
    hidden: Annotated[list[limits.Phrase], limits.Items(limits.PLACED_ASPECTS)] = field(default_factory=list)
    zones: list[tuple[str, int]] = field(default_factory=list)  # in a line, each with its border to the one before
    cast: Annotated[list[Part], limits.Items(limits.CHARACTERS)] = field(default_factory=list)
    filed: int | None = None  # a fingerprint of it as an adventure file last left it
    origin: AdventureEntry | None = None


@dataclass(kw_only=True)
class Note:
    id: int = 0  # until it is saved
    title: limits.Phrase
    author: int
    known_to: list[int] | None
    text: limits.LongText = ""
    picture: Picture | None = None
    filed: int | None = None  # a fingerprint of it as an adventure file last left it
    origin: AdventureEntry | None = None
    by_gm: bool = False  # its author was the GM at the time


@dataclass
class AdventureStunt:
    stunt: Stunt
    origin: AdventureEntry
    shared: bool = False  # the GM has put it in the library that the players see


@dataclass
class AdventureStunts:
    """The stunts that were imported from adventures.

    They are kept apart from the ruleset, which every player can read.
    """

    id: int = ADVENTURE_STUNTS
    entries: Annotated[list[AdventureStunt], limits.Items(limits.LIBRARY)] = field(default_factory=list)
