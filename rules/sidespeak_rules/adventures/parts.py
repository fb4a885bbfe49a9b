"""What an adventure file holds, and what became of each entry when it was imported."""

from dataclasses import dataclass
from typing import Literal

from sidespeak_rules.state.character import Character
from sidespeak_rules.state.preparation import Note, PreparedScene
from sidespeak_rules.state.sheet import Stunt

NAMELESS = "The adventure"
Kind = Literal["npc", "scene", "note", "stunt"]
Arrival = Literal["added", "updated", "unchanged", "kept"]  # kept: the file differs, but its change was not taken


@dataclass(frozen=True)
class FiledNpc:
    """An NPC, a group of minions or a vehicle, as an adventure has them. One who is `hidden` enters unseen."""

    character: Character
    companions: tuple[Character, ...] = ()
    leader: str | None = None
    helm: str | None = None
    crew: tuple[str, ...] = ()


@dataclass(frozen=True)
class FiledScene:
    """A scene, with its cast by name, each with any zone."""

    plan: PreparedScene
    cast: tuple[tuple[str, str | None], ...] = ()


@dataclass(frozen=True)
class Adventure:
    name: str  # NAMELESS if the file gives none
    npcs: tuple[FiledNpc, ...] = ()
    scenes: tuple[FiledScene, ...] = ()
    notes: tuple[Note, ...] = ()
    stunts: tuple[Stunt, ...] = ()
    exported: bool = False  # a campaign wrote it, and it has that campaign's name


@dataclass(frozen=True)
class Imported:
    kind: Kind
    name: str  # in the campaign
    outcome: Arrival
    parts_kept: tuple[str, ...] = ()  # of an NPC: where the file has changed, and so has play or a command
    numbered_from: str = ""  # its name in the file, if it was added with a number because that name was taken
    name_clash: bool = False  # it was kept because its name belongs to something that the file did not bring
