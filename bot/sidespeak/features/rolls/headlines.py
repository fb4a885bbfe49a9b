"""The title and the headline of each kind of roll: what was attempted, and what the result is so far."""

from collections.abc import Callable
from typing import Any

from sidespeak.english import count, dotted, possessive, quote
from sidespeak.features.chases import words as chase_words
from sidespeak.features.gear import words as gear_words
from sidespeak.features.hazards import words as hazard_words
from sidespeak.features.recovery.words import time_name
from sidespeak.features.shared.strategies import words_for
from sidespeak.features.shared.voice import Voice
from sidespeak.features.stunts.words import cleared
from sidespeak.features.vehicles import words as vehicle_words
from sidespeak_rules.characters.buying import PurchaseResolver
from sidespeak_rules.characters.inventing import InventionResolver
from sidespeak_rules.engine.cards import resolvers
from sidespeak_rules.engine.cards.resolvers import Resolver
from sidespeak_rules.extras import alarms
from sidespeak_rules.extras.alarms import AlarmResolver, SneakResolver
from sidespeak_rules.extras.chase_hits import ChaseResolver
from sidespeak_rules.extras.falls import FallResolver
from sidespeak_rules.extras.magic import SpellResolver
from sidespeak_rules.extras.repairs import RepairResolver
from sidespeak_rules.fate3.assessing import AssessmentResolver
from sidespeak_rules.fate3.blocking import BlockResolver
from sidespeak_rules.fate3.first_aid import FirstAidResolver
from sidespeak_rules.fate3.maneuvers import DeclarationResolver, ManeuverResolver
from sidespeak_rules.fate3.movement import SprintResolver
from sidespeak_rules.fate3.treatment import TreatmentResolver
from sidespeak_rules.maths import falls, ladder
from sidespeak_rules.moves.attacking import AttackResolver
from sidespeak_rules.moves.rolls import timed_tasks
from sidespeak_rules.moves.rolls.rolling import PlainRollResolver
from sidespeak_rules.moves.stunts.healing_effects import ClearingResolver
from sidespeak_rules.state.character import UNSEEN, Character
from sidespeak_rules.state.roll import Roll, Side
from sidespeak_rules.state.roll_data import (
    Alarm,
    AttackData,
    BlockData,
    ChaseData,
    ClearingData,
    FallData,
    InventionData,
    ManeuverData,
    PlainRollData,
    SneakData,
    SpellData,
    SprintData,
)


def title(resolver: Resolver[Any]) -> str:
    """Say what a roll attempts, such as "Attack: Fists"."""
    roll = resolver.roll
    if roll.defence and roll.actor.character is None:
        return "Hazard"
    if roll.is_dealt:
        return "Stress from a stunt" if isinstance(roll.stake, AttackData) else "Maneuver in a chase"
    return _TITLES.get(type(roll.stake), _default_title)(roll, roll.stake)


def _default_title(roll: Roll, _data: object) -> str:
    return f"{roll.stake.kind.capitalize()}: {roll.actor.skill}"


def _attack_title(roll: Roll, attack: AttackData) -> str:
    kind = "Command" if attack.commanded is not None else "Counterattack" if attack.counter else "Attack"
    return f"{kind}: {f'{attack.weapon}, ' if attack.weapon else ''}{roll.actor.skill}"


def _maneuver_title(roll: Roll, maneuver: ManeuverData) -> str:
    return _default_title(roll, maneuver) if maneuver.weapon is None else f"Disarming: {roll.actor.skill}"


def _plain_roll_title(roll: Roll, data: PlainRollData) -> str:
    versus = "" if roll.difficulty is None else f" vs {ladder.rung(roll.difficulty)}"
    return dotted(data.reading + versus, data.comment and quote(data.comment))


def _block_title(roll: Roll, block: BlockData) -> str:
    return dotted(f"Block: {roll.actor.skill}", quote(block.action) if block.ward and block.action else "")


def _sneak_title(roll: Roll, sneak: SneakData) -> str:
    return f"Sneaking past {quote(sneak.alarm.name)}" if sneak.alarm.seen_by(roll.room) else "Sneaking"


# Each function takes the roll and its data.
_TITLES: dict[type, Callable[[Roll, Any], str]] = {
    AttackData: _attack_title,
    ManeuverData: _maneuver_title,
    PlainRollData: _plain_roll_title,
    BlockData: _block_title,
    SneakData: _sneak_title,
    ClearingData: lambda roll, data: f"{data.name or 'A stunt'}: {roll.actor.skill}",
    SpellData: lambda roll, data: f"Spell to {'hinder' if data.hinder else 'boost'}: {roll.actor.skill}",
    SprintData: lambda _roll_headline, data: f"Sprint: {data.start} to {data.goal}",
    Alarm: lambda _roll_headline, data: f"Alarm: {'tells its tinkerer' if data.silent else 'rings aloud'}",
    FallData: lambda roll, data: dotted(f"{falls.HEIGHTS[data.height - 1].capitalize()} fall", roll.actor.skill),
    ChaseData: lambda _roll_headline, data: f"Chase: exchange {data.exchange}",
    InventionData: lambda roll, data: f"Inventing: {roll.actor.skill}, {count(data.improvements, 'improvement')}",
}


def headline(resolver: Resolver[Any]) -> str:
    """Return a roll's headline: its result so far, in words that the roll's own audience may read."""
    roll = resolver.roll
    voice = Voice(resolver.table, roll.room, unseen=[side.character for side in roll.sides if side.name == UNSEEN])
    return HEADLINES[type(resolver)](resolver, voice, roll.actor.name)


def margin(roll: Roll) -> str:
    """Say how far a roll fell short."""
    return f"by {abs(roll.shifts)}" if roll.shifts else "on a tie"


def effort(side: Side) -> str:
    """Write a side's total, with its word on the ladder if it has one."""
    return ladder.rung(side.total) if side.ladder else str(side.total)


def _roll_headline(resolver: PlainRollResolver, voice: Voice, who: str) -> str:
    roll = resolver.roll
    if resolver.data.took_longer and (time := timed_tasks.timing_of(resolver.table, roll)) and time.longer is not None:
        return f"{f'{who} succeeds' if who else 'Success'} by taking {time_name(time.longer)}"
    if resolver.result == "roll":
        return f"{who} rolls {effort(roll.actor)}" if who else effort(roll.actor)
    return words_for(resolver.table.system).outcomes.headline(resolver, voice, who)


def _attack_headline(resolver: AttackResolver, voice: Voice, who: str) -> str:
    if not resolver.rolled_enough and isinstance(resolver.by, str):
        for_good = any(resolver.roll.id in each.shaken_off.values() for each in resolver.table.peek_scene.hazards)
        how = f" for good, with {voice.terms.spin}" if for_good else ""
        return f"{voice.does(resolver.target, 'escapes', 'escape')} {who}{how}"
    if not resolver.rolled_enough:
        return f"{voice.does(resolver.actor, 'misses', 'miss')} {voice.name(resolver.target)} {margin(resolver.roll)}"
    if not resolver.waits:
        return f"{voice.does(resolver.target, 'is', 'are')} already out"
    return hits(voice, resolver.by, resolver.struck, resolver.hit.in_all)


def hits(voice: Voice, by: Character | str, struck: Character, amount: int) -> str:
    """Say who or what hits a character, and for how much."""
    if isinstance(by, str):
        return f"{voice.does(struck, 'takes', 'take')} {amount}" + (by and f" from {by}")
    return f"{voice.does(by, 'hits', 'hit')} {voice.name(struck)} for {amount}"


def _maneuver_headline(resolver: ManeuverResolver, voice: Voice, who: str) -> str:
    verb, how = ("remove", "from") if resolver.data.remove else ("place", "on")
    what = f"{quote(resolver.data.aspect)} {how} {voice.place(resolver.table.bearer(resolver.data.bearer))}"
    return f"{who} {verb}s {what}" if resolver.rolled_enough else f"{who} fails to {verb} {what}"


def _declaration_headline(resolver: DeclarationResolver, voice: Voice, who: str) -> str:
    what = quote(resolver.data.aspect) + (f" about {voice.name(resolver.victim)}" if resolver.victim else "")
    if resolver.undecided:
        return f"{who} would declare {what}. GM: how hard is it?"
    return f"{who} declares {what}" if resolver.rolled_enough else f"{who} fails to declare {what}"


def _assessment_headline(resolver: AssessmentResolver, voice: Voice, who: str) -> str:
    return f"{who} {'sizes up' if resolver.rolled_enough else 'learns nothing about'} {voice.place(resolver.subject)}"


def spell(resolver: SpellResolver, voice: Voice, who: str, verb: str = "would give") -> str:
    """Say what a spell gives its target, and for how long."""
    target = quote(resolver.data.place) if resolver.data.place else voice.name(resolver.defender)
    if resolver.data.item:
        target = f"{possessive(target)} {resolver.data.item}"
    if not resolver.waits:
        return f"{possessive(who)} spell on {target} comes to nothing"
    effect = f"{resolver.size(resolver.rolls):+}" + (f" to {resolver.data.skill}" if resolver.data.skill else "")
    lasting = "until it is dispelled" if resolver.data.place else f"for {count(resolver.rolls, 'roll')}"
    return f"{possessive(who)} spell {verb} {target} {effect} {lasting}"


def _block_headline(resolver: BlockResolver, voice: Voice, who: str) -> str:
    what = blocks_what(voice, resolver.data.ward, resolver.data.action)
    return f"{who} {what} at {ladder.rung(resolver.roll.actor.total)}"


def blocks_what(voice: Voice, ward: int | None, action: str) -> str:
    """Say what a block does: it stops an action, or protects a character."""
    return f"blocks {quote(action)}" if ward is None else f"protects {voice.name(voice.table.character(ward))}"


def _sprint_headline(resolver: SprintResolver, _voice: Voice, who: str) -> str:
    if resolver.reached == resolver.data.goal:
        return f"{who} reaches {resolver.reached}"
    return (
        f"{who} gets as far as {resolver.reached}"
        if resolver.reached
        else f"{who} can't get out of {resolver.data.start}"
    )


def _first_aid_headline(resolver: FirstAidResolver, voice: Voice, who: str) -> str:
    if resolver.waits:
        return f"{who} can clear {possessive(voice.name(resolver.patient))} {cleared(resolver.cleared, voice)}"
    return f"{possessive(who)} first aid is not enough for {voice.name(resolver.patient)}"


def _treatment_headline(resolver: TreatmentResolver, voice: Voice, who: str) -> str:
    return (
        voice.say(resolver.tended)
        if resolver.waits
        else f"{possessive(who)} treatment does nothing for {voice.name(resolver.patient)}"
    )


def _clearing_headline(resolver: ClearingResolver, voice: Voice, who: str) -> str:
    return voice.say(resolver.cleared) if resolver.waits else f"{who} does not roll enough to clear anything"


def _alarm_headline(resolver: AlarmResolver, _voice: Voice, who: str) -> str:
    verb = "sets" if resolver.waits else "fails to set"
    return f"{who} {verb} the alarm {quote(resolver.data.name)} at {ladder.rung(resolver.roll.actor.total)}"


def _sneak_headline(resolver: SneakResolver, voice: Voice, who: str) -> str:
    if resolver.hides_difficulty:
        return f"{who} sneaks at {ladder.rung(resolver.roll.actor.total)}"
    return voice.say(alarms.SneakedPast(resolver.actor, heard=not resolver.rolled_enough))


# Each function takes the roll's resolver, a voice and the actor's name.
HEADLINES: dict[type, Callable[[Any, Voice, str], str]] = {
    PlainRollResolver: _roll_headline,
    AttackResolver: _attack_headline,
    FallResolver: hazard_words.fall_headline,
    ChaseResolver: chase_words.run_headline,
    RepairResolver: vehicle_words.repair_headline,
    ManeuverResolver: _maneuver_headline,
    DeclarationResolver: _declaration_headline,
    AssessmentResolver: _assessment_headline,
    SpellResolver: spell,
    BlockResolver: _block_headline,
    SprintResolver: _sprint_headline,
    FirstAidResolver: _first_aid_headline,
    TreatmentResolver: _treatment_headline,
    PurchaseResolver: gear_words.purchase_headline,
    InventionResolver: gear_words.invention_headline,
    ClearingResolver: _clearing_headline,
    AlarmResolver: _alarm_headline,
    SneakResolver: _sneak_headline,
}


def headline_of(roll: Roll, voice: Voice) -> str:
    """Return a roll's headline, as `headline` does, for a caller that has no resolver."""
    return headline(resolvers.for_roll(voice.table, roll))
