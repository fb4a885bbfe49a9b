"""Hits that come of another roll: one attack on many targets, and stress that is dealt with no dice."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace

from sidespeak_rules.engine import benefit_costs, benefits, people, rolls, sides
from sidespeak_rules.engine.benefits import Benefit
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Refused
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves import attacking
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.roll import Activation, Roll, Side, Term
from sidespeak_rules.state.roll_data import AttackData


class AlreadyLanded(Refused):
    """What an edge did has been settled on another card, so it can't be turned off."""

    roll: Roll


def _others(table: Table, roll: Roll, attack: AttackData) -> list[Roll]:
    found = (table.docs.find(Roll, key) for key in attack.volley if key != roll.id)
    return list(filter(None, found))


def _targets(table: Table, roll: Roll, reach: set[str]) -> Iterator[Character]:
    """Followers who are attached are hit through their leader. Nobody unseen is given away, and no hull is hit."""
    assert roll.defence
    actor, first = (
        table.character(roll.actor.character),
        table.character(roll.defence.struck),
    )
    for one in sorted(people.cast(table), key=lambda one: one.side == actor.side):
        in_the_zone = "the zone" in reach and people.zone(table, one) == people.zone(table, first)
        caught = in_the_zone or ("every opponent" in reach and one.side != actor.side)
        exposed = one.seen_by(roll.room) and not one.out and not people.led_by(table, one)
        if caught and exposed and one.role != "vehicle" and one not in (actor, first):
            yield one


def _spread(table: Table, roll: Roll, attack: AttackData) -> None:
    """Give each further target a card of their own, with the same roll against their own defence."""
    reach = {effect.word for _, effect in benefits.for_side(table, roll, roll.actor).every("hits")}
    if not reach:
        for other in _others(table, roll, attack):
            rolls.close(table, other)
        attack.volley = []
        return
    if attack.volley:
        return
    cards = [roll]
    for target in list(_targets(table, roll, reach)):
        stake = AttackData(track=attack.track, weapon=attack.weapon, forced_by_hand=attack.forced_by_hand)
        stake.volley, stake.counter = [roll.id], attack.counter
        other = Roll(stake=stake, actor=deepcopy(roll.actor))
        _copy_roll(roll.actor, other.actor, unpaid=True)
        sides.defend(table, other, target, attacking.fitting_defences(table, other, stake), None)
        cards.append(rolls.add(table, other, beside=roll))
    for card in cards:
        assert isinstance(card.stake, AttackData)
        card.stake.volley = [each.id for each in cards]


def _copy_roll(source: Side, side: Side, *, unpaid: bool = False) -> None:
    """A point that is owed for a tag is handed over from the one card on which it was paid."""
    held = [] if unpaid else side.invokes
    own = {invoke.aspect: invoke for invoke in held if invoke.aspect}
    side.invokes = [own.get(each.aspect or "") or replace(each, owed_to=None) for each in source.invokes]
    for part in (
        "skill",
        "skill_by_hand",
        "vehicle",
        "rolled",
        "modifier",
        "fixed_terms",
        "borders",
        "penalties",
        "pressed",
        "switched_off",
    ):
        setattr(side, part, deepcopy(getattr(source, part)))


def _catch_up(table: Table, source: Roll, roll: Roll) -> None:
    assert isinstance(source.stake, AttackData)
    assert isinstance(roll.stake, AttackData)
    another_skill = roll.actor.skill != source.actor.skill
    _copy_roll(source.actor, roll.actor)
    roll.stake.weapon, roll.stake.changes = source.stake.weapon, source.stake.changes
    if another_skill:
        attacking.aim(table, roll, roll.stake, source.stake.track)
    rolls.reweigh(table, roll, roll.actor)


def _stress_dealt(roll: Roll, side: Side, record: Activation, benefit: Benefit | None) -> int:
    """Return 0 if the roll no longer earns it, or the spin that paid for it."""
    other, effects = roll.other_side(side), benefit.effects if benefit else ()
    margin = side.total - other.total if other else 0
    paid_here = any(each.spin == roll.id for each in side.pressed if each.source == record.source)
    if paid_here and margin < ladder.SPIN:
        return 0
    return sum(margin if effect.share else effect.number for effect in effects if effect.does == "deals")


def _deal(table: Table, roll: Roll, side: Side) -> None:
    """Put up the hit that an edge deals, and keep it in step with the roll."""
    now = benefits.for_side(table, roll, side)
    for record in list(side.pressed):
        benefit = next(
            (each for each in now.on if (each.source.name, each.number) == (record.source, record.benefit)), None
        )
        stress, hit = _stress_dealt(roll, side, record, benefit), table.docs.find(Roll, record.card or 0)
        if benefit and stress and not record.card:
            name = benefit.source.name if benefits.is_known(now.at.character, benefit.source, roll.room) else ""
            record.card = _strike(table, roll, side, Term("stunt", stress, name)).id
        elif hit and hit.actor.sum_of("stunt") != stress:
            if hit.verdict:
                raise AlreadyLanded(roll)
            if stress:
                hit.actor.fixed_terms = [replace(hit.actor.fixed_terms[0], value=stress)]
            else:
                rolls.close(table, hit)
                benefit_costs.let_go(table, now.at, roll, side, record)
                rolls.reweigh(table, roll, side)


def _strike(table: Table, roll: Roll, side: Side, stress: Term) -> Roll:
    other = roll.other_side(side)
    assert other
    blow = roll.blow_on(other)
    vehicle = blow.vehicle if blow else None
    hit = Roll(
        stake=AttackData(track=table.rules.bodily_track, vehicle=vehicle, dealt=True),
        actor=Side(side.character, side.name, dice=0, keep=0, fixed_terms=[stress]),
        defence=Side(other.character, other.name, dice=0, keep=0, vehicle=vehicle),
    )
    return rolls.add(table, hit, beside=roll)


class FurtherHits(Topic):
    def altered(self, table: Table, roll: Roll) -> None:
        attack = roll.stake
        if isinstance(attack, AttackData) and not attack.dealt:
            attack.changes += bool(attack.volley)
            for other in (each for each in _others(table, roll, attack) if not each.verdict):
                was = other.shifts, other.actor.skill
                _catch_up(table, roll, other)
                if (other.shifts, other.actor.skill) != was:
                    table.tell(rolls.Changed(other, ()), other)
            striker = roll.actor.character
            if (
                striker
                and roll.first_card == roll.id
                and (attack.volley or roll.actor.vehicle or table.character(striker).sheet.every("hits"))
            ):
                _spread(table, roll, attack)
        for side in (each for each in roll.sides if each.pressed):
            _deal(table, roll, side)

    def reopened(self, table: Table, roll: Roll) -> None:
        attack = roll.stake
        for other in _others(table, roll, attack) if isinstance(attack, AttackData) else ():
            assert isinstance(attack, AttackData)
            if isinstance(other.stake, AttackData) and other.stake.changes > attack.changes:
                _catch_up(table, other, roll)

    def lets_go(self, table: Table, roll: Roll, record: Activation) -> None:
        attack = roll.stake
        if isinstance(attack, AttackData) and attack.volley and record in roll.actor.pressed:
            others = _others(table, roll, attack)
            if len(others) < len(attack.volley) - 1 or any(each.verdict for each in others):
                raise AlreadyLanded(roll)
        if record.card:
            dealt = table.docs.find(Roll, record.card)
            if not dealt or dealt.verdict:
                raise AlreadyLanded(roll)
            rolls.close(table, dealt)
