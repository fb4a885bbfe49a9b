"""What each kind of contest was an attempt at, how it stands, and what happens to its card."""

from collections.abc import Callable
from typing import Any

from sidespeak.cards.words import acquiring, chases, hazards, vehicles
from sidespeak.cards.words.time import span
from sidespeak.cards.words.voice import Voice, fixed, word
from sidespeak.english import count, dotted, possessive, quote, sentence, series
from sidespeak_rules import limits
from sidespeak_rules.characters.buying import PurchaseStakes
from sidespeak_rules.characters.inventing import InventionStakes
from sidespeak_rules.engine import changes, contests, people, rolls, stakes
from sidespeak_rules.engine.stakes import Stakes, Standing
from sidespeak_rules.engine.table import Table
from sidespeak_rules.maths import falls, ladder
from sidespeak_rules.moves import (
    adjusting,
    alarms,
    answering,
    assessing,
    invoking,
    maneuvers,
    recovery,
    rolling,
    timing,
)
from sidespeak_rules.moves.alarms import AlarmStakes, SneakStakes
from sidespeak_rules.moves.assessing import AssessmentStakes
from sidespeak_rules.moves.attacking import AttackStakes
from sidespeak_rules.moves.blocking import BlockStakes
from sidespeak_rules.moves.chase_hits import ChaseStakes
from sidespeak_rules.moves.clearing import ClearingStakes
from sidespeak_rules.moves.falls import FallStakes
from sidespeak_rules.moves.magic import SpellStakes
from sidespeak_rules.moves.maneuvers import DeclarationStakes, ManeuverStakes
from sidespeak_rules.moves.movement import SprintStakes
from sidespeak_rules.moves.recovery import FirstAidStakes
from sidespeak_rules.moves.repairs import RepairStakes
from sidespeak_rules.moves.rolling import RollStakes
from sidespeak_rules.moves.treatment import TreatmentStakes
from sidespeak_rules.state.aspects import FreeTag
from sidespeak_rules.state.character import UNSEEN, Character
from sidespeak_rules.state.contest import Contest
from sidespeak_rules.state.offer import CompelTerms, ConcessionTerms, Offer
from sidespeak_rules.state.request import Request
from sidespeak_rules.state.stakes import (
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
    if now.stake.took_longer and (time := timing.of(now.table, contest)) and time.longer is not None:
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
        return f"{who}'s spell on {target} comes to nothing"
    effect = f"{now.size(now.rolls):+}" + (f" to {now.stake.skill}" if now.stake.skill else "")
    lasting = "until it is dispelled" if now.stake.place else f"for {count(now.rolls, 'roll')}"
    return f"{who}'s spell {verb} {target} {effect} {lasting}"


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
        return voice.say(recovery.Treated(now.actor, now.cleared))
    return f"{who}'s first aid is not enough for {voice.name(now.patient)}"


def _treatment(now: TreatmentStakes, voice: Voice, who: str) -> str:
    return voice.say(now.tended) if now.waits else f"{who}'s treatment does nothing for {voice.name(now.patient)}"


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
    FallStakes: hazards.fall,
    ChaseStakes: chases.run,
    RepairStakes: vehicles.repair,
    ManeuverStakes: _maneuver,
    DeclarationStakes: _declaration,
    AssessmentStakes: _assessment,
    SpellStakes: spell,
    BlockStakes: _block,
    SprintStakes: _sprint,
    FirstAidStakes: _first_aid,
    TreatmentStakes: _treatment,
    PurchaseStakes: acquiring.purchase,
    InventionStakes: acquiring.invention,
    ClearingStakes: _clearing,
    AlarmStakes: _alarm,
    SneakStakes: _sneak,
}


def stands(contest: Contest, voice: Voice) -> str:
    return standing(stakes.of(voice.table, contest))


def _rolled(fact: contests.Rolled, voice: Voice) -> str:
    now = stakes.of(voice.table, fact.contest)
    news = f"{standing(now)} ({title(now)}{'; as rolled' if now.waits else ''})"
    return news if fact.contest.rollers else f"{_thrower(voice.table)} rolls: {news}"


def by_orders(contest: Contest) -> str:
    """A hazard's hit can settle itself without any."""
    return ", by standing orders" if contest.actor.character else ""


def _thrower(table: Table) -> str:
    """Say who threw dice that belong to no character."""
    if table.is_gm:
        return "The GM"
    with table.docs.only_looking():
        mine = people.own(table)
    return f"{possessive(mine[0])} player" if mine else "Someone with no character"


def _changed(fact: contests.Changed, voice: Voice) -> str:
    said, paid_since = [], 0
    for change in reversed(fact.by):  # so that each invoke gives the balance as it left it
        if isinstance(change, invoking.InvokedAspect | invoking.BoughtOne):
            said.append(invoked(change, voice, paid_since))
            paid_since += isinstance(change, invoking.BoughtOne) or change.tag is None
        else:
            said.append(voice.say(change))
    return f"{' '.join(map(sentence, reversed(said)))} Now: {stands(fact.contest, voice)}".lstrip()


def invoked(fact: invoking.InvokedAspect | invoking.BoughtOne, voice: Voice, paid_since: int = 0) -> str:
    who, balance = voice.name(fact.character), voice.balance(fact.character, paid_since)
    if isinstance(fact, invoking.BoughtOne):
        return f"{who} spends a fate point{balance} for +1"
    aspect, what = fact.aspect, voice.aspect(fact.aspect)
    paid = f"with a {_free_tag(fact.tag, voice)}" if fact.tag else f"for a fate point{balance}"
    known = aspect.character and aspect.seen_by(voice.viewer) and aspect.character.power(aspect.name, voice.viewer)
    power = f" (“{known}”)" if known else ""
    if fact.effect != "story":
        verb = "invokes" if aspect.bearer is fact.character else "tags"
        return f"{who} {verb} {what}{power} {paid}: {'a reroll' if fact.effect == 'reroll' else '+2'}"
    if aspect.character and aspect.character is not fact.character:
        return f"{who} tags {what} on {voice.name(aspect.character)} for effect {paid}, asking for a compel"
    talents = fact.character.sheet.wild_talents if voice.table.rules.has("wild-talents") else []
    wild = aspect.seen_by(voice.viewer) and aspect.name in talents
    return f"{who} invokes {'the Wild Talent ' if wild else ''}{what}{power} for effect {paid}"


def _free_tag(tag: FreeTag, voice: Voice) -> str:
    known = voice.viewer.knows(tag.known_to)
    return f"free tag from {voice.name(voice.table.character(tag.maker))}" if known else "free tag"


def _waits_on_you(fact: contests.WaitsOnYou, _voice: Voice) -> str:
    match fact.card:
        case Offer(terms=CompelTerms(stage="offered", stake=stake)):
            return f"The stake is {stake}: accept or refuse."
        case Offer(terms=ConcessionTerms(refused=True)):
            return "Was the refused concession reasonable?"
        case Request():
            return "This needs your approval."
    return "This waits on you."


def _already_settled(refused: contests.AlreadySettled, voice: Voice) -> str:
    number = refused.contest.label
    if refused.contest.can_be_taken_back:
        return f"Card {number} is settled. /take-back reopens it."
    if isinstance(voice.action, answering.TakeBack):
        return f"Play has moved on from card {number}, so it stands."
    return f"Card {number} is over, and only its counterattack is left."


def _not_yours(refused: contests.NotYoursToSettle, voice: Voice) -> str:
    contest, now = refused.contest, stakes.of(voice.table, refused.contest)
    if contest.verdict or not now.waits:
        return f"Card {contest.label} is for {series(side.name for side in contest.rollers)}, or the GM."
    settler = "the GM" if now.waits_on == voice.table.campaign.gm else f"{now.settler}'s player, or the GM"
    return f"Card {contest.label} is for {settler} to settle. Until then you can /invoke on your own roll."


def _adjustment(fact: adjusting.Adjustment, _voice: Voice) -> str:
    if fact.side and fact.what == "penalty":
        return f"{fact.side.name}'s penalties to {fact.to or 'none'}"
    if fact.side:
        return f"{fact.side.name}'s {fact.what} to {fact.to if fact.what == 'skill' else f'{fact.to:+}'}"
    if fact.what == "difficulty":
        return f"the difficulty to {ladder.rung(int(fact.to))}"
    if fact.what == "force":
        return f"the hit to force {'a' if fact.to else 'no'} consequence"
    if fact.what == "sticky":
        return f"the aspect to {'sticky' if fact.to else 'fragile'}"
    return f"the track to {fact.to}"


def _opponent_or_difficulty(_refused: rolling.OpponentOrDifficulty, voice: Voice) -> str:
    if isinstance(voice.action, maneuvers.Maneuver | assessing.Assess):
        opponent = voice.table.character(voice.action.target)
        return f"{opponent} rolls against this, so it has no difficulty. Leave vs out, or add a modifier."
    return "Roll against a character or against a difficulty, not both."


def _no_opponent(_refused: rolling.DefenceWithoutOpponent, voice: Voice) -> str:
    if isinstance(voice.action, rolling.Roll):
        return "The option defence is the skill that an opponent rolls. Name them with against."
    return "Nobody rolls against this, so it has no defence. Name a target, or give a difficulty with vs."


def _against_themself(refused: rolling.AgainstThemself, voice: Voice) -> str:
    if isinstance(voice.action, rolling.Roll):
        return f"{refused.character.name} can't roll against themself. Name someone else with against."
    return f"{refused.character.name} can't attack themself. Name another target, or who attacks with as."


word(Standing, lambda f, v: stands(f.contest, v))
word(contests.Tried, lambda f, v: title(stakes.of(v.table, f.contest)))
word(contests.Rolled, _rolled)
word(contests.Changed, _changed)
word(contests.Settled, lambda f, v: v.say(f.landed) + (by_orders(f.contest) if f.automatic else ""))
word(contests.Dropped, lambda f, v: f"Dropped: {stands(f.contest, v)}")
word(
    contests.TakenBack,
    lambda f, _: f"Card {f.contest.label} is taken back, and is open again. It had ended: {f.verdict.outcome}",
)
word(contests.WaitsOnYou, _waits_on_you)
word(
    contests.TooManyCards,
    lambda r, _: f"{r.character} already has {limits.OPEN_CARDS} cards waiting. Settle some with /accept.",
)
word(stakes.NothingToRefuse, lambda r, _: f"Card {r.contest.label} has nothing on it to refuse.")
word(contests.AlreadySettled, _already_settled)
word(contests.NotYoursToSettle, _not_yours)
word(answering.StillOpen, lambda r, _: f"Card {r.contest.label} is still open, so there is nothing to take back.")
fixed(changes.BuiltOn, "Play has built on that result since, so it stands. The GM can /undo step by step.")

word(invoking.InvokedAspect, invoked)
word(invoking.BoughtOne, invoked)
fixed(rolling.TimeNeedsADifficulty, "A task with a time takes Fudge dice against a difficulty, and no opponent.")
fixed(rolls.SecondaryAlone, "A secondary skill is compared with a first. Name the skill that you are rolling.")
word(rolling.AgainstThemself, _against_themself)
word(rolling.OpponentOrDifficulty, _opponent_or_difficulty)
word(rolling.DefenceWithoutOpponent, _no_opponent)
fixed(rolling.NeedsASheet, "A skill, a stunt or an opponent takes a character to roll. Name one with as.")
fixed(
    rolling.NoPoolForBonusDice, "Bonus dice join a pool of Fudge dice that keeps its best. Leave them out of this roll."
)

word(adjusting.Adjustment, _adjustment)
word(adjusting.Adjusted, lambda f, v: f"The GM sets {series(map(v.say, f.adjustments))}")
word(
    adjusting.AgainstARoll,
    lambda r, _: f"Card {r.contest.label} is against a roll, not a difficulty. Use defence-modifier.",
)
word(
    adjusting.NotForAHazard,
    lambda r, _: f"A hazard has no skill, and a fall no difficulty. Change card {r.contest.label} with a modifier.",
)
word(
    adjusting.NotAnAttack,
    lambda r, _: f"Card {r.contest.label} is not an attack, so it has no track and forces nothing.",
)
word(
    adjusting.NotAManeuver,
    lambda r, _: f"Card {r.contest.label} is not a maneuver. /scene aspect changes an aspect already placed.",
)
word(
    adjusting.CardIsUnchanged,
    lambda r, _: f"That leaves card {r.contest.label} as it is. Give a new skill, modifier or difficulty.",
)
