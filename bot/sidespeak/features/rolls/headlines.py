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
from sidespeak_rules.characters.buying import PurchaseStakes
from sidespeak_rules.characters.inventing import InventionStakes
from sidespeak_rules.engine import resolvers
from sidespeak_rules.engine.resolvers import Stakes
from sidespeak_rules.extras import alarms
from sidespeak_rules.extras.alarms import AlarmStakes, SneakStakes
from sidespeak_rules.extras.chase_hits import ChaseStakes
from sidespeak_rules.extras.falls import FallStakes
from sidespeak_rules.extras.magic import SpellStakes
from sidespeak_rules.extras.repairs import RepairStakes
from sidespeak_rules.fate3.assessing import AssessmentStakes
from sidespeak_rules.fate3.blocking import BlockStakes
from sidespeak_rules.fate3.maneuvers import DeclarationStakes, ManeuverStakes
from sidespeak_rules.maths import falls, ladder
from sidespeak_rules.moves import timed_tasks
from sidespeak_rules.moves.attacking import AttackStakes
from sidespeak_rules.moves.healing_effects import ClearingStakes
from sidespeak_rules.moves.movement import SprintStakes
from sidespeak_rules.moves.recovery import FirstAidStakes
from sidespeak_rules.moves.rolling import RollStakes
from sidespeak_rules.moves.treatment import TreatmentStakes
from sidespeak_rules.state.character import UNSEEN, Character
from sidespeak_rules.state.contest import Contest
from sidespeak_rules.state.roll_data import (
    Alarm,
    AttackStake,
    BlockStake,
    ChaseStake,
    ClearingStake,
    FallStake,
    InventionStake,
    ManeuverStake,
    RollStake,
    SneakStake,
    SpellStake,
    SprintStake,
)


def title(now: Stakes[Any]) -> str:
    """Say what was tried."""
    contest, skill = now.contest, now.contest.actor.skill
    if contest.defence and contest.actor.character is None:
        return "Hazard"
    if contest.is_dealt:
        return "Stress from a stunt" if isinstance(contest.stake, AttackStake) else "Maneuver in a chase"
    match contest.stake:
        case ClearingStake(name=name):
            return f"{name or 'A stunt'}: {skill}"
        case AttackStake(commanded=int(), weapon=weapon):
            return f"Command: {f'{weapon}, ' if weapon else ''}{skill}"
        case ManeuverStake(weapon=str()):
            return f"Disarming: {skill}"
        case AttackStake(counter=counter, weapon=weapon):
            return f"{'Counterattack' if counter else 'Attack'}: {f'{weapon}, ' if weapon else ''}{skill}"
        case RollStake(reading=reading, comment=comment):
            versus = "" if contest.difficulty is None else f" vs {ladder.rung(contest.difficulty)}"
            return dotted(reading + versus, comment and quote(comment))
        case SpellStake(hinder=hinder):
            return f"Spell to {'hinder' if hinder else 'boost'}: {skill}"
        case BlockStake(ward=ward, action=action):
            return dotted(f"Block: {skill}", quote(action) if ward and action else "")
        case SprintStake(start=start, goal=goal):
            return f"Sprint: {start} to {goal}"
        case Alarm(silent=silent):
            return f"Alarm: {'tells its tinkerer' if silent else 'rings aloud'}"
        case SneakStake(alarm=alarm):
            return f"Sneaking past {quote(alarm.name)}" if alarm.seen_by(contest.room) else "Sneaking"
    return _plain_title(contest)


def _plain_title(contest: Contest) -> str:
    skill = contest.actor.skill
    match contest.stake:
        case FallStake(height=height):
            return dotted(f"{falls.HEIGHTS[height - 1].capitalize()} fall", skill)
        case ChaseStake(exchange=exchange):
            return f"Chase: exchange {exchange}"
        case InventionStake(improvements=improvements):
            return f"Inventing: {skill}, {count(improvements, 'improvement')}"
    return f"{contest.stake.kind.capitalize()}: {skill}"


def standing(now: Stakes[Any]) -> str:
    """Say how a contest stands, to its own audience."""
    contest = now.contest
    voice = Voice(now.table, contest.room, unseen=[side.character for side in contest.sides if side.name == UNSEEN])
    return HEADLINES[type(now)](now, voice, contest.actor.name)


def _by(contest: Contest) -> str:
    return f"by {abs(contest.shifts)}" if contest.shifts else "on a tie"


def _roll(now: RollStakes, _voice: Voice, who: str) -> str:
    contest, side = now.contest, now.contest.actor
    effort, margin = ladder.rung(side.total) if side.ladder else str(side.total), abs(contest.shifts)
    if now.stake.took_longer and (time := timed_tasks.of(now.table, contest)) and time.longer is not None:
        return f"{f'{who} succeeds' if who else 'Success'} by taking {span(time.longer)}"
    if contest.defence and now.contested:
        if not margin:
            return f"{who} and {contest.defence.name} draw"
        winner, loser = (side, contest.defence) if contest.succeeds else (contest.defence, side)
        return f"{winner.name} beats {loser.name} by {margin}{', with spin' if margin >= ladder.SPIN else ''}"
    if now.result == "roll":
        return f"{who} rolls {effort}" if who else effort
    if contest.succeeds:
        return f"{f'{who} succeeds' if who else 'Success'} with {count(margin, 'shift')}: {effort}"
    return f"{f'{who} fails' if who else 'Failure'} {_by(contest)}: {effort}"


def _attack(now: AttackStakes, voice: Voice, who: str) -> str:
    if not now.contest.succeeds and isinstance(now.by, str):
        for_good = any(now.contest.id in each.shaken_off.values() for each in now.table.setting.hazards)
        return f"{voice.does(now.target, 'escapes', 'escape')} {who}{' for good, with spin' if for_good else ''}"
    if not now.contest.succeeds:
        return f"{voice.does(now.actor, 'misses', 'miss')} {voice.name(now.target)} {_by(now.contest)}"
    if not now.waits:
        return f"{voice.does(now.target, 'is', 'are')} already out"
    return hits(voice, now.by, now.struck, now.hit.in_all)


def hits(voice: Voice, by: Character | str, struck: Character, amount: int) -> str:
    if isinstance(by, str):
        return f"{voice.does(struck, 'takes', 'take')} {amount}" + (by and f" from {by}")
    return f"{voice.does(by, 'hits', 'hit')} {voice.name(struck)} for {amount}"


def _maneuver(now: ManeuverStakes, voice: Voice, who: str) -> str:
    verb, how = ("remove", "from") if now.stake.remove else ("place", "on")
    what = f"{quote(now.stake.aspect)} {how} {voice.place(now.table.bearer(now.stake.bearer))}"
    return f"{who} {verb}s {what}" if now.contest.succeeds else f"{who} fails to {verb} {what}"


def _declaration(now: DeclarationStakes, voice: Voice, who: str) -> str:
    what = quote(now.stake.aspect) + (f" about {voice.name(now.victim)}" if now.victim else "")
    if now.undecided:
        return f"{who} would declare {what}. GM: how hard is it?"
    return f"{who} declares {what}" if now.contest.succeeds else f"{who} fails to declare {what}"


def _assessment(now: AssessmentStakes, voice: Voice, who: str) -> str:
    return f"{who} {'sizes up' if now.contest.succeeds else 'learns nothing about'} {voice.place(now.subject)}"


def spell(now: SpellStakes, voice: Voice, who: str, verb: str = "would give") -> str:
    target = quote(now.stake.place) if now.stake.place else voice.name(now.defender)
    if now.stake.item:
        target = f"{possessive(target)} {now.stake.item}"
    if not now.waits:
        return f"{possessive(who)} spell on {target} comes to nothing"
    effect = f"{now.size(now.rolls):+}" + (f" to {now.stake.skill}" if now.stake.skill else "")
    lasting = "until it is dispelled" if now.stake.place else f"for {count(now.rolls, 'roll')}"
    return f"{possessive(who)} spell {verb} {target} {effect} {lasting}"


def _block(now: BlockStakes, voice: Voice, who: str) -> str:
    return f"{who} {blocks_what(voice, now.stake.ward, now.stake.action)} at {ladder.rung(now.contest.actor.total)}"


def blocks_what(voice: Voice, ward: int | None, action: str) -> str:
    return f"blocks {quote(action)}" if ward is None else f"protects {voice.name(voice.table.character(ward))}"


def _sprint(now: SprintStakes, _voice: Voice, who: str) -> str:
    if now.reached == now.stake.goal:
        return f"{who} reaches {now.reached}"
    return f"{who} gets as far as {now.reached}" if now.reached else f"{who} can't get out of {now.stake.start}"


def _first_aid(now: FirstAidStakes, voice: Voice, who: str) -> str:
    if now.waits:
        return f"{who} can clear {possessive(voice.name(now.patient))} {cleared(now.cleared, voice)}"
    return f"{possessive(who)} first aid is not enough for {voice.name(now.patient)}"


def _treatment(now: TreatmentStakes, voice: Voice, who: str) -> str:
    return (
        voice.say(now.tended)
        if now.waits
        else f"{possessive(who)} treatment does nothing for {voice.name(now.patient)}"
    )


def _clearing(now: ClearingStakes, voice: Voice, who: str) -> str:
    return voice.say(now.cleared) if now.waits else f"{who} does not roll enough to clear anything"


def _alarm(now: AlarmStakes, _voice: Voice, who: str) -> str:
    verb = "sets" if now.waits else "fails to set"
    return f"{who} {verb} the alarm {quote(now.stake.name)} at {ladder.rung(now.contest.actor.total)}"


def _sneak(now: SneakStakes, voice: Voice, who: str) -> str:
    if now.veiled:
        return f"{who} sneaks at {ladder.rung(now.contest.actor.total)}"
    return voice.say(alarms.SneakedPast(now.actor, heard=not now.contest.succeeds))


HEADLINES: dict[type, Callable[[Any, Voice, str], str]] = {
    RollStakes: _roll,
    AttackStakes: _attack,
    FallStakes: hazard_words.fall,
    ChaseStakes: chase_words.run,
    RepairStakes: vehicle_words.repair,
    ManeuverStakes: _maneuver,
    DeclarationStakes: _declaration,
    AssessmentStakes: _assessment,
    SpellStakes: spell,
    BlockStakes: _block,
    SprintStakes: _sprint,
    FirstAidStakes: _first_aid,
    TreatmentStakes: _treatment,
    PurchaseStakes: gear_words.purchase,
    InventionStakes: gear_words.invention,
    ClearingStakes: _clearing,
    AlarmStakes: _alarm,
    SneakStakes: _sneak,
}


def stands(contest: Contest, voice: Voice) -> str:
    return standing(resolvers.of(voice.table, contest))
