"""All that the rules can see of one side of a roll, which is what a clause's conditions are held against."""

from collections.abc import Iterable
from dataclasses import dataclass

from sidespeak_rules.engine import people, uses
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.effects import Clause, Seen
from sidespeak_rules.state.roll import Roll, Side
from sidespeak_rules.state.roll_data import AttackData, ChaseData, PlainRollData, SpellData
from sidespeak_rules.state.sheet import Gear, Stunt

_DOING: dict[str, Seen] = {
    "attack": "attacking",
    "assessment": "assessing",
    "maneuver": "maneuvering",
    "sprint": "sprinting",
    "first aid": "giving first aid",
    "blocking": "blocking",
}


@dataclass(frozen=True)
class Situation:
    character: Character
    seen: frozenset[Seen]
    skills: tuple[str, ...] = ()  # the one called for, and then any that is rolled in its place
    opponent: Character | None = None
    their_skill: str | None = None
    in_use: Gear | None = None  # the weapon, or the armor
    roll: Roll | None = None  # None while a skill is being chosen, and away from any roll
    side: Side | None = None
    vehicle: Character | None = None  # that they steer or fire from
    fittings: tuple[Gear, ...] = ()  # its gear
    companion: Character | None = None  # who could take the hit instead

    @property
    def sources(self) -> list[Stunt | Gear]:
        return [*self.fittings, *self.character.sheet.sources, *self.companions_sources]

    @property
    def companions_sources(self) -> list[Stunt | Gear]:
        """The stunts and items that could give the companion a box for this hit."""
        if not self.companion:
            return []
        taken = {source.name for source in (*self.fittings, *self.character.sheet.sources)}
        return [each for each in self.companion.sheet.sources if each.effects.every("boxes") and each.name not in taken]

    def holder(self, name: str) -> Character:
        """Return whose sheet a stunt or an item is on."""
        if self.companion and any(source.name == name for source in self.companions_sources):
            return self.companion
        return self.vehicle if self.vehicle and any(item.name == name for item in self.fittings) else self.character

    def user_of(self, name: str) -> Character:
        """Return who uses a stunt or an item. A vehicle's gear is used by whoever rolls."""
        holder = self.holder(name)
        return holder if holder is self.companion else self.character

    def meets(self, clause: Clause, *, minions: bool = False) -> bool:
        """`minions` says that some are in the way, although the opponent is not one."""
        return (
            all(self.seen.intersection(either) for either in clause.when)
            and (not clause.against or self.their_skill in clause.against)
            and (not clause.against_minions or minions or (self.opponent is not None and self.opponent.is_a_group))
        )

    def rolls(self, skills: Iterable[str]) -> bool:
        """Say whether the roll is of one of these skills. With none named, any is."""
        named = set(skills)
        return not named or bool(named.intersection(self.skills))


def at_rest(table: Table, character: Character, *doing: Seen) -> Situation:
    scene, seen = table.peek_scene, set(doing)
    if character.id in scene.full_defence:
        seen.add("on full defence")
    if scene.running:
        seen.add("in a chase")
    if fight := scene.conflict:
        seen.add("in a physical conflict" if fight.kind == "physical" else "in a social conflict")
        if character.id in fight.surprised:
            seen.add("surprised")
    return Situation(character, frozenset(seen))


def for_side(table: Table, roll: Roll, side: Side, character: Character) -> Situation:
    stake, other = roll.stake, roll.other_side(side)
    doing: Seen | None = _DOING.get(stake.kind)
    if side is not roll.actor:
        willing = isinstance(stake, PlainRollData | ChaseData) or (isinstance(stake, SpellData) and not stake.hinder)
        doing = None if willing else "defending"
    facing = other and other.character
    if isinstance(stake, AttackData) and stake.vehicle and side is roll.actor:
        facing = stake.vehicle
    faced = table.docs.peek(facing) if facing else None
    opponent = faced if isinstance(faced, Character) else None
    vehicle = table.docs.find(Character, side.vehicle) if side.vehicle else None
    fittings = people.fittings(table, vehicle, character) if vehicle else []
    blow = roll.blow_on(side)
    return Situation(
        character,
        at_rest(table, character, *filter(None, [doing])).seen,
        tuple(filter(None, [side.skill])),
        opponent,
        other.skill if other else None,
        _in_use(table, roll, side, vehicle or character, opponent),
        roll,
        side,
        vehicle,
        tuple(fittings),
        people.attached(table, character, "companion") if blow and not blow.vehicle else None,
    )


def weapon_of(character: Character, attack: AttackData, skill: str | None) -> Gear | None:
    """Return the weapon that an attack names. A sheet may list several of one name, and then it is the best."""
    named = [item for item in character.sheet.gear if item.name == attack.weapon and not item.armor]
    return max(named, key=lambda item: (item.skill == skill, item.dice), default=None)


def _armor(table: Table, character: Character, side: Side, opponent: Character | None) -> Gear | None:
    """Return the best armor. One that has run out of uses is not in use, but for the roll that took its last."""
    drawn_on = [each.source for each in side.pressed]
    worn = [item for item in character.sheet.gear if item.armor]
    whole = [item for item in worn if item.name in drawn_on or not uses.is_spent(table, character, item, opponent)]
    return max(whole, key=lambda item: item.dice, default=None)


def _in_use(table: Table, roll: Roll, side: Side, character: Character, opponent: Character | None) -> Gear | None:
    attack = roll.stake
    if not isinstance(attack, AttackData) or attack.dealt or (attack.commanded and side is roll.actor):
        return None
    if roll.actor.character is None:  # armor is no help against a hazard
        return None
    if side is roll.actor:
        return weapon_of(character, attack, side.skill)
    return _armor(table, character, side, opponent) if attack.track == table.rules.bodily_track else None


def faces_minions(table: Table, at: Situation) -> bool:
    return at.opponent is not None and people.attached(table, at.opponent, "minions") is not None
