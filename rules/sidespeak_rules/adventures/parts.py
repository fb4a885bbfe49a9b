"""What an adventure file holds, and what became of each entry when it was imported."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from sidespeak_rules.state.character import Character
from sidespeak_rules.state.preparation import Note, PreparedHazard, PreparedScene
from sidespeak_rules.state.sheet import Stunt

NAMELESS = "The adventure"
Kind = Literal["npc", "hero", "scene", "note", "stunt"]
ImportOutcome = Literal["added", "updated", "unchanged", "kept"]  # kept: the file differs, but its change was not taken


@dataclass(frozen=True)
class NpcEntry:
    """An NPC, a group of minions, a vehicle or a hero on offer, as an adventure file holds it.

    If the character is `hidden`, it stays hidden when it enters a scene.
    """

    character: Character
    companions: tuple[Character, ...] = ()
    leader: str | None = None
    helm: str | None = None
    crew: tuple[str, ...] = ()


@dataclass(frozen=True)
class SceneEntry:
    """A scene as an adventure file holds it.

    The plan lacks whatever needs an id: its cast, hazards, handouts and next scenes. Those are beside it, with names.
    """

    plan: PreparedScene
    cast: tuple[tuple[str, str | None], ...] = ()  # each with any starting zone
    hazards: tuple[tuple[PreparedHazard, tuple[str, ...]], ...] = ()  # each with its victims
    handouts: tuple[str, ...] = ()
    next: tuple[str, ...] = ()


@dataclass(frozen=True)
class Adventure:
    """The contents of one adventure file."""

    name: str  # NAMELESS if the file gives none
    npcs: tuple[NpcEntry, ...] = ()
    scenes: tuple[SceneEntry, ...] = ()
    notes: tuple[Note, ...] = ()
    stunts: tuple[Stunt, ...] = ()
    exported: bool = False  # a campaign wrote it, and it has that campaign's name
    subjects: Mapping[str, str] = field(default_factory=dict)  # by a note's title, the name of whom it is about
    heroes: tuple[NpcEntry, ...] = ()  # ready-made player characters, who arrive on offer


@dataclass(frozen=True)
class Imported:
    """One line of an import's report: what happened to one entry of the file."""

    kind: Kind
    name: str  # in the campaign
    outcome: ImportOutcome
    parts_kept: tuple[str, ...] = ()  # the parts of an NPC that have changed both in the file and in play
    numbered_from: str = ""  # its name in the file, if it was added with a number because that name was taken
    name_clash: bool = False  # it was kept because its name belongs to something that the file did not bring
