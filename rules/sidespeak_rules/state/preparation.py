"""What is prepared outside play: future scenes, notes, handouts and the stunts of adventures."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from sidespeak_rules import limits
from sidespeak_rules.state.campaign import ADVENTURE_STUNTS
from sidespeak_rules.state.counter import PreparedCounter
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


@dataclass(frozen=True)
class Handout:
    note: int
    kind: Literal["handout"] = "handout"


@dataclass(frozen=True)
class PreparedCall:
    """A roll to ask of every player character in the scene."""

    skill: limits.Name
    difficulty: Annotated[int | None, limits.Between(-limits.NUMBER, limits.NUMBER)] = None
    secret: bool = False
    kind: Literal["call"] = "call"


@dataclass(frozen=True)
class PreparedHazard:
    """A hazard that waits to strike its `victims`, anyone in its `zones`, the party or everyone."""

    name: limits.Name
    size: limits.Rank  # its stress, or its rating
    rolled: bool = False  # it rolls an attack, instead of dealing fixed stress
    defence: limits.Name | None = None
    track: limits.Name | None = None
    repeat: bool = False
    victims: Annotated[tuple[int, ...], limits.Items(limits.CHARACTERS)] = ()
    zones: Annotated[tuple[limits.Name, ...], limits.Items(limits.ZONES)] = ()
    party: bool = False
    everyone: bool = False
    kind: Literal["hazard"] = "hazard"


@dataclass(frozen=True)
class PreparedConflict:
    conflict: Literal["physical", "social", "mental"]
    kind: Literal["conflict"] = "conflict"


@dataclass(frozen=True)
class NextScene:
    plan: int
    kind: Literal["next"] = "next"


# Something that the GM has prepared for a scene, and plays with one button. A scene lists them in this order.
# A beat may name a note, a scene or a character that has since been removed, and that an undo may bring back.
Beat = Handout | PreparedCall | PreparedHazard | PreparedConflict | NextScene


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
    gm_notes: limits.LongText = ""
    beats: Annotated[list[Beat], limits.Items(limits.BEATS)] = field(default_factory=list)
    counters: Annotated[list[PreparedCounter], limits.Items(limits.SCENE_COUNTERS)] = field(default_factory=list)
    played: bool = False  # it has been started at least once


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
    # The character that it is about, who may be hidden from its readers, or removed until an undo brings them back.
    about: int | None = None
    shared: bool = False  # anyone who can read it can edit it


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
