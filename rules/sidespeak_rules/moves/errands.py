"""Moving between zones, recovering, and burglar alarms."""

from copy import deepcopy
from dataclasses import replace

from sidespeak_rules import catalog, ladder, limits, zones
from sidespeak_rules.character import UNTOLD, Character
from sidespeak_rules.contest import Alarm, Block, Contest, FirstAid, Sneak, Sprint, Term
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import actions, blocks, cards, offers, people, sides, turns, waiting
from sidespeak_rules.mechanics.sides import NONE, Extras
from sidespeak_rules.names import among, match
from sidespeak_rules.offer import Offer, Recovery
from sidespeak_rules.panel import Step
from sidespeak_rules.scene import SCENE
from sidespeak_rules.stress import SEVERITIES
from sidespeak_rules.text import clean, fold, quote, series


def zone_named(game: Game, name: str) -> str:
    hint = "" if game.scene.zones else "This scene has no zones; the GM adds them with /scene zone."
    return match(name, [zone.name for zone in game.scene.zones], "zone", hint=hint)


def move(
    game: Game, zone: str, *, sprint: bool = False, free: bool = False, extras: Extras = NONE, as_: str | None = None
) -> None:
    actor, scene, goal = waiting.taking_action(game, as_), game.scene, zone_named(game, zone)
    if free:
        game.require_gm("move someone at no cost")
    if (leader := people.led_by(game, actor)) and actor.role == "minions":
        raise Refused(f"{actor.name} go where {leader.name} goes. /npc detach frees them.")
    start = people.zone(game, actor) or goal
    if start == goal:
        raise Refused(f"{actor.name} is already in {goal}.")
    if unopposed := extras.past is not None and among(extras.past, ["none"]):
        extras = replace(extras, past=None)
    rolls = sprint or extras != NONE
    if not (free or rolls or unopposed):
        _require_clear_way(game, actor, start, goal)
    if free or not (scene.conflict or rolls):
        _arrive(game, actor, goal, "")
        return
    legs = zones.route(scene.zones, start, goal)
    if not legs:
        raise Refused(f"No way joins {start} to {goal}. The GM can add one with /scene zone.")
    people.ready(actor)
    border = _border(game, start, goal)
    if rolls or border is None:
        side = sides.side_for(game, actor, "Athletics", extras)
        stake = Sprint(start=start, goal=goal)
        contest = Contest(id=game.new_id(), stake=stake, actor=side, difficulty=ladder.MEDIOCRE)
        contest.notes.append(f"Shifts needed: {', '.join(f'{leg.zone} {leg.cost}' for leg in legs[:5])}.")
        actions.open_card(game, contest, past=extras.past)
    else:
        _step(game, actor, goal, 1 + border)


def _border(game: Game, start: str, goal: str) -> int | None:
    """Return the border between two zones, or None if they are not neighbours."""
    return next(each for each in game.scene.zones if each.name == start).borders.get(goal)


def _require_clear_way(game: Game, actor: Character, start: str, goal: str) -> None:
    """Only the table knows what a block prevents, and a move with no roll has no card on which to say so later."""
    ahead = sorted(blocks.hostile(game, actor), key=lambda block: -block.strength)[:3]
    if not ahead or (game.scene.conflict and _border(game, start, goal) is None):
        return
    to = [zone.name for zone in game.scene.zones].index(goal)
    steps = [
        Step(f"Roll to get past {quote(block.action)}", "move", SCENE, f"{actor.id} {to} {block.card}", "main")
        for block in ahead
    ]
    raise Refused(
        f"{series(f'{block.name} is blocking {quote(block.action)}' for block in ahead)}. Is that in the way to "
        f"{goal}? Answer here, or with the option past: the block, or none.",
        *steps,
        Step("It is not in the way", "move", SCENE, f"{actor.id} {to} 0"),
    )


def _step(game: Game, actor: Character, goal: str, penalty: int) -> None:
    """Moving one zone beside the main action costs that action, whether it is rolled yet or not."""
    fight = turns.conflict(game)
    rolled = turns.unsettled_action(game, actor)
    if rolled:
        _arrive(game, actor, goal, "")
        rolled.actor.fixed_terms.append(Term("moving", -penalty))
        cards.changed(game, rolled, f"That is {-penalty} on card {rolled.number}")
    elif actor.id in fight.acted:
        _arrive(game, actor, goal, ", having already acted in this exchange")
    else:
        fight.moved[actor.id] = fight.moved.get(actor.id, 0) + penalty
        _arrive(game, actor, goal, f", for {-fight.moved[actor.id]} on their main roll")


def _arrive(game: Game, actor: Character, zone: str, cost: str) -> None:
    if people.led_by(game, actor):
        people.detach(game, actor)
        cost += ", and is no longer attached"
    people.put_in(game, actor, zone)
    game.tell_of(actor, f"{actor} moves to {zone}{cost}")


def recover(
    game: Game,
    character: str | None = None,
    *,
    consequence: str | None = None,
    skill: str | None = None,
    extras: Extras = NONE,
    as_: str | None = None,
) -> None:
    patient = people.find(game, character) if character is not None else waiting.acting(game, as_)
    if consequence is not None:
        _clear(game, people.require_control(game, patient), consequence)
        return
    healer, fight = people.ready(waiting.taking_action(game, as_)), game.scene.conflict
    if patient.side != healer.side:
        game.require_gm("have first aid given to the other side, since it takes the patient's action")
    if not patient.wounds.health:
        raise Refused(
            f"{patient} has no Health box marked. To clear a consequence, name it with the option consequence."
        )
    if fight and patient.id in fight.treated:
        raise Refused(f"{patient} has had first aid in this exchange. Try again in the next.")
    side = sides.side_for(game, healer, catalog.skill(skill or "Academics"), extras)
    contest = Contest(id=game.new_id(), stake=FirstAid(patient=patient.id), actor=side, difficulty=ladder.MEDIOCRE)
    if fight:
        fight.treated.append(patient.id)
    if fight and patient is not healer:
        contest.notes.append(f"This takes {game.name(patient)}'s next action too.")
        fight.resting.append(patient.id) if patient.id in fight.acted else turns.pass_turn(game, patient.id)
    actions.open_card(game, contest, patient, past=extras.past)


def _clear(game: Game, patient: Character, typed: str) -> None:
    held = patient.wounds.consequences
    by_severity = [each for each in held if each.severity == SEVERITIES.get(fold(typed))]
    hint = "" if held else f"{patient.name} has none."
    found = by_severity[0] if by_severity else match(typed, held, "consequence", lambda each: each.name, hint=hint)
    wording = found.name if patient.shows(found.name, game.room) else UNTOLD
    game.names_a_secret |= wording != found.name
    if game.is_gm:
        patient.clear(found)
        game.tell_of(patient, f"{patient} recovers from {quote(wording)}", private=not patient.wounds_known)
        cards.refresh(game, patient)
        return
    asked = Recovery(consequence=found)
    if any(offer.character == patient.id and offer.terms == asked for offer in game.docs.every(Offer)):
        raise Refused("The GM has that request already.")
    offers.put(
        game,
        Offer(id=game.new_id(), character=patient.id, terms=asked),
        f"{game.name(patient)} asks to recover from {quote(wording)}",
    )


def set_alarm(game: Game, name: str, *, silent: bool = False, extras: Extras = NONE, as_: str | None = None) -> None:
    """An NPC's alarm is set in secret."""
    actor = people.ready(waiting.taking_action(game, as_))
    stake = Alarm(
        name=clean(name, "alarm's name", limits.NAME), tinkerer=actor.id, silent=silent, hidden=actor.secret_sheet
    )
    contest = Contest(id=game.new_id(), stake=stake, actor=sides.side_for(game, actor, "Tinkerer", extras))
    if not among("Burglar Alarm", (item.name for item in actor.sheet.gear)):
        contest.notes.append(f"{actor} has no Burglar Alarm on the sheet.")
    actions.open_card(game, contest, secret=stake.hidden)


def _alarm(game: Game, name: str) -> Alarm:
    known = [alarm for alarm in game.scene.alarms if alarm.seen_by(game.viewer)]
    found = match(
        name,
        known,
        "alarm",
        lambda alarm: alarm.name,
        hint="" if known else "An alarm works once the card that sets it is accepted.",
    )
    game.names_a_secret |= not found.seen_by(game.room)
    return found


def sneak(game: Game, name: str, *, extras: Extras = NONE, as_: str | None = None) -> None:
    alarm = _alarm(game, name)
    actor = people.ready(waiting.taking_action(game, as_))
    contest = Contest(
        id=game.new_id(), stake=Sneak(alarm=deepcopy(alarm)), actor=sides.side_for(game, actor, "Stealth", extras)
    )
    contest.blocks.append(Block(0, alarm.tinkerer, "", alarm.strength))
    actions.open_card(game, contest, past=extras.past)


def remove_alarm(game: Game, name: str) -> None:
    alarm = _alarm(game, name)
    if not game.is_gm:
        people.require_control(game, game.character(alarm.tinkerer))
    game.scene.alarms.remove(alarm)
    game.tell_those([] if alarm.hidden else alarm.known_to, f"The alarm {quote(alarm.name)} is taken down")
