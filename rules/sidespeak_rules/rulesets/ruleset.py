"""A game's skills, tracks, gear and creation rules, and what follows from them for a sheet."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from sidespeak_rules.maths import magic
from sidespeak_rules.maths.stress import Slot, Track
from sidespeak_rules.state.campaign import Settings
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.sheet import BOUGHT, Gear, Sheet
from sidespeak_rules.text import fold


@dataclass(frozen=True)
class TrackRule:
    boxes: int
    skill: str
    more_at: tuple[int, ...]  # a box more at each of these ranks of the skill
    defence: str  # against an attack that has no defence of its own


@dataclass(frozen=True)
class AttackRule:
    track: str
    defences: tuple[str, ...]
    range: int | None = None
    needs_gear: bool = False  # nobody who carries something else is assumed to use it


@dataclass(frozen=True)
class ConflictRule:
    track: str
    initiative: str


@dataclass(frozen=True)
class Uses:
    """The skills that particular rules call for. Of several, the best is used."""

    sprint: str
    first_aid: str
    tiebreak: str
    brawling: tuple[str, ...]  # what someone attacks with when nothing says otherwise
    assess_person: str
    assess_place: str
    resist_assessment: tuple[str, ...]
    declare: tuple[str, ...]
    knowledge: tuple[str, ...]
    casting: tuple[str, ...]
    preparing: str
    resist_magic: str
    alarm: str
    sneak: str
    languages: str
    toys: tuple[str, ...]  # the lowest of these


@dataclass(frozen=True)
class Creation:
    points: int
    cap: int
    refresh: int
    magus_refresh: int
    aspects: Mapping[str, int]  # how many for each phase
    aspect_price: int


@dataclass(frozen=True)
class Ruleset:
    name: str
    skills: tuple[str, ...]
    tracks: Mapping[str, TrackRule]
    consequences: Mapping[str, int]  # what each absorbs, the least first
    attacks: Mapping[str, AttackRule]
    met_by: Mapping[str, str]  # in a contest a skill meets itself, except for these
    conflicts: Mapping[str, ConflictRule]
    uses: Uses
    creation: Creation
    gear: tuple[Gear, ...]
    grenade: str  # the item that doubles against minions, and is never drawn unasked
    alarm: str  # the item that an alarm is made of
    common_tongue: str
    usual_people: str
    usual_tongue: str
    settings: Settings

    @property
    def phases(self) -> list[str]:
        return [*self.creation.aspects, BOUGHT]

    @property
    def bodily_track(self) -> str:
        """The track that armor and first aid are for, and the only one that a companion has."""
        return self.conflicts["physical"].track

    @property
    def least_severity(self) -> str:
        return next(iter(self.consequences))

    def slot(self, severity: str) -> Slot:
        return Slot(self.consequences[severity], severity)

    def slots(self, sheet: Sheet) -> list[Slot]:
        return sorted(map(self.slot, [*self.consequences, *(stunt.slot for stunt in sheet.stunts if stunt.slot)]))

    def empty_slots(self, character: Character) -> list[Slot]:
        if character.role in ("minions", "companion"):
            return []
        empty = self.slots(character.sheet)
        for slot in (self.slot(each.severity) for each in character.wounds.consequences):
            if slot in empty:
                empty.remove(slot)
        return empty

    def boxes(self, sheet: Sheet, track: str) -> int:
        rule = self.tracks[track]
        earned = sum(1 for rank in rule.more_at if sheet.rank(rule.skill) >= rank)
        return rule.boxes + earned + sum(stunt.boxes.get(track, 0) for stunt in sheet.stunts)

    def tracks_of(self, character: Character) -> list[str]:
        if character.role == "minions":
            return []
        return [self.bodily_track] if character.role == "companion" else list(self.tracks)

    def track_hit(self, character: Character, track: str) -> str:
        return self.bodily_track if character.role == "companion" else track

    def track(self, character: Character, track: str) -> Track:
        size = character.quality + 1 if character.role == "companion" else self.boxes(character.sheet, track)
        return Track(size, tuple(character.marks(self.track_hit(character, track))))

    def fit_marks(self, character: Character) -> None:
        """A track that has shrunk loses the marks past its end, with no other harm."""
        for name in self.tracks_of(character):
            track = self.track(character, name)
            character.wounds.set_marks(name, [box for box in track.marked if box <= track.size])

    def track_for(self, skill: str) -> str:
        return self.attacks[skill].track if skill in self.attacks else self.bodily_track

    def defences(self, skill: str, track: str, weapon: Gear | None = None) -> tuple[str, ...]:
        """Return the skills that fit as a defence. A thrown weapon can only be dodged."""
        usual = self.attacks.get(skill)
        if not usual or usual.track != track or (weapon and weapon.range and not usual.range):
            return (self.tracks[track].defence,)
        return usual.defences

    def best_weapon(self, sheet: Sheet, skill: str) -> Gear | None:
        fitting = (item for item in sheet.gear if item.skill == skill and item.name != self.grenade)
        return max(fitting, key=lambda item: item.dice, default=None)

    def item(self, name: str) -> Gear | None:
        return next((item for item in self.gear if fold(item.name) == fold(name)), None)

    def is_standard(self, item: Gear) -> bool:
        return self.item(item.name) == replace(item, gift=False)

    def refresh(self, sheet: Sheet) -> int:
        refresh = self.creation.refresh + len(sheet.bought)
        if sheet.magus:
            refresh -= self.creation.magus_refresh
        if "tinkerer" in sheet.talents:
            refresh -= self.settings.tinkerer_refresh
        return refresh

    def casting_penalty(self, sheet: Sheet) -> int:
        return magic.casting_penalty([sheet.rank(skill) for skill in self.uses.casting])

    def free_pieces(self, sheet: Sheet) -> int:
        if not sheet.magus:
            return 0
        round_up = self.settings.half_lore == "up"
        return magic.free_pieces(sheet.rank(self.uses.preparing), somatic=sheet.somatic, round_up=round_up)

    def preparations_left(self, character: Character) -> int:
        return max(0, self.free_pieces(character.sheet) - character.prepared)

    def free_languages(self, sheet: Sheet) -> list[str]:
        """Everyone has the common tongue and their people's, whatever is noted beside that people's name."""
        people = re.split(r"[(\[,;:/]| [-–—] ", sheet.people, maxsplit=1)[0].strip() or sheet.people
        usual = not people or any(fold(word).removesuffix("s") == fold(self.usual_people) for word in people.split())
        return [self.common_tongue, self.usual_tongue if usual else people]

    def by_rank(self, sheet: Sheet) -> dict[int, list[str]]:
        ranks = sorted(set(sheet.skills.values()), reverse=True)
        return {rank: [skill for skill in self.skills if sheet.skills.get(skill) == rank] for rank in ranks}
