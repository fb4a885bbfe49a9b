"""What each kind of contest was an attempt at, and how it stands."""

from collections.abc import Callable
from typing import Any

from sidespeak.english import count, dotted, possessive, quote
from sidespeak.features.chases import words as chase_words
from sidespeak.features.gear import words as gear_words
from sidespeak.features.hazards import words as hazard_words
from sidespeak.features.recovery.words import span
from sidespeak.features.stunts.words import cleared
from sidespeak.features.vehicles import words as vehicle_words
from sidespeak.ui.voice import Voice
from sidespeak_rules.characters.buying import PurchaseResolver
from sidespeak_rules.characters.inventing import InventionResolver
from sidespeak_rules.engine import resolvers
from sidespeak_rules.engine.resolvers import Resolver
from sidespeak_rules.extras import alarms
from sidespeak_rules.extras.alarms import AlarmResolver, SneakResolver
from sidespeak_rules.extras.chase_hits import ChaseResolver
from sidespeak_rules.extras.falls import FallResolver
from sidespeak_rules.extras.magic import SpellResolver
from sidespeak_rules.extras.repairs import RepairResolver
from sidespeak_rules.fate3.assessing import AssessmentResolver
from sidespeak_rules.fate3.blocking import BlockResolver
from sidespeak_rules.fate3.maneuvers import DeclarationResolver, ManeuverResolver
from sidespeak_rules.maths import falls, ladder
from sidespeak_rules.moves import timed_tasks
from sidespeak_rules.moves.attacking import AttackResolver
from sidespeak_rules.moves.healing_effects import ClearingResolver
from sidespeak_rules.moves.movement import SprintResolver
from sidespeak_rules.moves.recovery import FirstAidResolver
from sidespeak_rules.moves.rolling import PlainRollResolver
from sidespeak_rules.moves.treatment import TreatmentResolver
from sidespeak_rules.state.character import UNSEEN, Character
from sidespeak_rules.state.roll import Roll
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


def title(now: Resolver[Any]) -> str:
    """Say what was tried."""
    roll, skill = now.roll, now.roll.actor.skill
    if roll.defence and roll.actor.character is None:
        return "Hazard"
    if roll.is_dealt:
        return "Stress from a stunt" if isinstance(roll.stake, AttackData) else "Maneuver in a chase"
    match roll.stake:
        case ClearingData(name=name):
            return f"{name or 'A stunt'}: {skill}"
        case AttackData(commanded=int(), weapon=weapon):
            return f"Command: {f'{weapon}, ' if weapon else ''}{skill}"
        case ManeuverData(weapon=str()):
            return f"Disarming: {skill}"
        case AttackData(counter=counter, weapon=weapon):
            return f"{'Counterattack' if counter else 'Attack'}: {f'{weapon}, ' if weapon else ''}{skill}"
        case PlainRollData(reading=reading, comment=comment):
            versus = "" if roll.difficulty is None else f" vs {ladder.rung(roll.difficulty)}"
            return dotted(reading + versus, comment and quote(comment))
        case SpellData(hinder=hinder):
            return f"Spell to {'hinder' if hinder else 'boost'}: {skill}"
        case BlockData(ward=ward, action=action):
            return dotted(f"Block: {skill}", quote(action) if ward and action else "")
        case SprintData(start=start, goal=goal):
            return f"Sprint: {start} to {goal}"
        case Alarm(silent=silent):
            return f"Alarm: {'tells its tinkerer' if silent else 'rings aloud'}"
        case SneakData(alarm=alarm):
            return f"Sneaking past {quote(alarm.name)}" if alarm.seen_by(roll.room) else "Sneaking"
    return _plain_title(roll)


def _plain_title(roll: Roll) -> str:
    skill = roll.actor.skill
    match roll.stake:
        case FallData(height=height):
            return dotted(f"{falls.HEIGHTS[height - 1].capitalize()} fall", skill)
        case ChaseData(exchange=exchange):
            return f"Chase: exchange {exchange}"
        case InventionData(improvements=improvements):
            return f"Inventing: {skill}, {count(improvements, 'improvement')}"
    return f"{roll.stake.kind.capitalize()}: {skill}"


def standing(now: Resolver[Any]) -> str:
    """Say how a contest stands, to its own audience."""
    roll = now.roll
    voice = Voice(now.table, roll.room, unseen=[side.character for side in roll.sides if side.name == UNSEEN])
    return HEADLINES[type(now)](now, voice, roll.actor.name)


def _by(roll: Roll) -> str:
    return f"by {abs(roll.shifts)}" if roll.shifts else "on a tie"


def _roll(now: PlainRollResolver, _voice: Voice, who: str) -> str:
    roll, side = now.roll, now.roll.actor
    effort, margin = ladder.rung(side.total) if side.ladder else str(side.total), abs(roll.shifts)
    if now.stake.took_longer and (time := timed_tasks.timing_of(now.table, roll)) and time.longer is not None:
        return f"{f'{who} succeeds' if who else 'Success'} by taking {span(time.longer)}"
    if roll.defence and now.contested:
        if not margin:
            return f"{who} and {roll.defence.name} draw"
        winner, loser = (side, roll.defence) if roll.succeeds else (roll.defence, side)
        return f"{winner.name} beats {loser.name} by {margin}{', with spin' if margin >= ladder.SPIN else ''}"
    if now.result == "roll":
        return f"{who} rolls {effort}" if who else effort
    if roll.succeeds:
        return f"{f'{who} succeeds' if who else 'Success'} with {count(margin, 'shift')}: {effort}"
    return f"{f'{who} fails' if who else 'Failure'} {_by(roll)}: {effort}"


def _attack(now: AttackResolver, voice: Voice, who: str) -> str:
    if not now.roll.succeeds and isinstance(now.by, str):
        for_good = any(now.roll.id in each.shaken_off.values() for each in now.table.peek_scene.hazards)
        return f"{voice.does(now.target, 'escapes', 'escape')} {who}{' for good, with spin' if for_good else ''}"
    if not now.roll.succeeds:
        return f"{voice.does(now.actor, 'misses', 'miss')} {voice.name(now.target)} {_by(now.roll)}"
    if not now.waits:
        return f"{voice.does(now.target, 'is', 'are')} already out"
    return hits(voice, now.by, now.struck, now.hit.in_all)


def hits(voice: Voice, by: Character | str, struck: Character, amount: int) -> str:
    if isinstance(by, str):
        return f"{voice.does(struck, 'takes', 'take')} {amount}" + (by and f" from {by}")
    return f"{voice.does(by, 'hits', 'hit')} {voice.name(struck)} for {amount}"


def _maneuver(now: ManeuverResolver, voice: Voice, who: str) -> str:
    verb, how = ("remove", "from") if now.stake.remove else ("place", "on")
    what = f"{quote(now.stake.aspect)} {how} {voice.place(now.table.bearer(now.stake.bearer))}"
    return f"{who} {verb}s {what}" if now.roll.succeeds else f"{who} fails to {verb} {what}"


def _declaration(now: DeclarationResolver, voice: Voice, who: str) -> str:
    what = quote(now.stake.aspect) + (f" about {voice.name(now.victim)}" if now.victim else "")
    if now.undecided:
        return f"{who} would declare {what}. GM: how hard is it?"
    return f"{who} declares {what}" if now.roll.succeeds else f"{who} fails to declare {what}"


def _assessment(now: AssessmentResolver, voice: Voice, who: str) -> str:
    return f"{who} {'sizes up' if now.roll.succeeds else 'learns nothing about'} {voice.place(now.subject)}"


def spell(now: SpellResolver, voice: Voice, who: str, verb: str = "would give") -> str:
    target = quote(now.stake.place) if now.stake.place else voice.name(now.defender)
    if now.stake.item:
        target = f"{possessive(target)} {now.stake.item}"
    if not now.waits:
        return f"{possessive(who)} spell on {target} comes to nothing"
    effect = f"{now.size(now.rolls):+}" + (f" to {now.stake.skill}" if now.stake.skill else "")
    lasting = "until it is dispelled" if now.stake.place else f"for {count(now.rolls, 'roll')}"
    return f"{possessive(who)} spell {verb} {target} {effect} {lasting}"


def _block(now: BlockResolver, voice: Voice, who: str) -> str:
    return f"{who} {blocks_what(voice, now.stake.ward, now.stake.action)} at {ladder.rung(now.roll.actor.total)}"


def blocks_what(voice: Voice, ward: int | None, action: str) -> str:
    return f"blocks {quote(action)}" if ward is None else f"protects {voice.name(voice.table.character(ward))}"


def _sprint(now: SprintResolver, _voice: Voice, who: str) -> str:
    if now.reached == now.stake.goal:
        return f"{who} reaches {now.reached}"
    return f"{who} gets as far as {now.reached}" if now.reached else f"{who} can't get out of {now.stake.start}"


def _first_aid(now: FirstAidResolver, voice: Voice, who: str) -> str:
    if now.waits:
        return f"{who} can clear {possessive(voice.name(now.patient))} {cleared(now.cleared, voice)}"
    return f"{possessive(who)} first aid is not enough for {voice.name(now.patient)}"


def _treatment(now: TreatmentResolver, voice: Voice, who: str) -> str:
    return (
        voice.say(now.tended)
        if now.waits
        else f"{possessive(who)} treatment does nothing for {voice.name(now.patient)}"
    )


def _clearing(now: ClearingResolver, voice: Voice, who: str) -> str:
    return voice.say(now.cleared) if now.waits else f"{who} does not roll enough to clear anything"


def _alarm(now: AlarmResolver, _voice: Voice, who: str) -> str:
    verb = "sets" if now.waits else "fails to set"
    return f"{who} {verb} the alarm {quote(now.stake.name)} at {ladder.rung(now.roll.actor.total)}"


def _sneak(now: SneakResolver, voice: Voice, who: str) -> str:
    if now.veiled:
        return f"{who} sneaks at {ladder.rung(now.roll.actor.total)}"
    return voice.say(alarms.SneakedPast(now.actor, heard=not now.roll.succeeds))


HEADLINES: dict[type, Callable[[Any, Voice, str], str]] = {
    PlainRollResolver: _roll,
    AttackResolver: _attack,
    FallResolver: hazard_words.fall,
    ChaseResolver: chase_words.run,
    RepairResolver: vehicle_words.repair,
    ManeuverResolver: _maneuver,
    DeclarationResolver: _declaration,
    AssessmentResolver: _assessment,
    SpellResolver: spell,
    BlockResolver: _block,
    SprintResolver: _sprint,
    FirstAidResolver: _first_aid,
    TreatmentResolver: _treatment,
    PurchaseResolver: gear_words.purchase,
    InventionResolver: gear_words.invention,
    ClearingResolver: _clearing,
    AlarmResolver: _alarm,
    SneakResolver: _sneak,
}


def stands(roll: Roll, voice: Voice) -> str:
    return standing(resolvers.for_roll(voice.table, roll))
