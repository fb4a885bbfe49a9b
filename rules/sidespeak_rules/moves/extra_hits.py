"""Hits that come of another roll: one attack on many targets, and stress that is dealt with no dice."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace

from sidespeak_rules.engine import benefit_costs, benefits, contests, people, sides
from sidespeak_rules.engine.benefits import Edge
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Refused
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves import attacking
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.contest import Contest, Pressed, Side, Term
from sidespeak_rules.state.roll_data import AttackStake


class AlreadyLanded(Refused):
    """What an edge did has been settled on another card, so it can't be turned off."""

    contest: Contest


def _others(table: Table, contest: Contest, attack: AttackStake) -> list[Contest]:
    found = (table.docs.find(Contest, key) for key in attack.volley if key != contest.id)
    return list(filter(None, found))


def _targets(table: Table, contest: Contest, reach: set[str]) -> Iterator[Character]:
    """Followers who are attached are hit through their leader. Nobody unseen is given away, and no hull is hit."""
    assert contest.defence
    actor, first = (
        table.character(contest.actor.character),
        table.character(contest.defence.struck),
    )
    for one in sorted(people.cast(table), key=lambda one: one.side == actor.side):
        in_the_zone = "the zone" in reach and people.zone(table, one) == people.zone(table, first)
        caught = in_the_zone or ("every opponent" in reach and one.side != actor.side)
        exposed = one.seen_by(contest.room) and not one.out and not people.led_by(table, one)
        if caught and exposed and one.role != "vehicle" and one not in (actor, first):
            yield one


def _spread(table: Table, contest: Contest, attack: AttackStake) -> None:
    """Give each further target a card of their own, with the same roll against their own defence."""
    reach = {effect.word for _, effect in benefits.on(table, contest, contest.actor).every("hits")}
    if not reach:
        for other in _others(table, contest, attack):
            contests.close(table, other)
        attack.volley = []
        return
    if attack.volley:
        return
    cards = [contest]
    for target in list(_targets(table, contest, reach)):
        stake = AttackStake(track=attack.track, weapon=attack.weapon, forced_by_hand=attack.forced_by_hand)
        stake.volley, stake.counter = [contest.id], attack.counter
        other = Contest(stake=stake, actor=deepcopy(contest.actor))
        _copy_roll(contest.actor, other.actor, unpaid=True)
        sides.defend(table, other, target, attacking.fitting_defences(table, other, stake), None)
        cards.append(contests.add(table, other, beside=contest))
    for card in cards:
        assert isinstance(card.stake, AttackStake)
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


def _catch_up(table: Table, source: Contest, contest: Contest) -> None:
    assert isinstance(source.stake, AttackStake)
    assert isinstance(contest.stake, AttackStake)
    another_skill = contest.actor.skill != source.actor.skill
    _copy_roll(source.actor, contest.actor)
    contest.stake.weapon, contest.stake.changes = source.stake.weapon, source.stake.changes
    if another_skill:
        attacking.aim(table, contest, contest.stake, source.stake.track)
    contests.reweigh(table, contest, contest.actor)


def _stress_dealt(contest: Contest, side: Side, record: Pressed, edge: Edge | None) -> int:
    """Return 0 if the roll no longer earns it, or the spin that paid for it."""
    other, effects = contest.other_side(side), edge.effects if edge else ()
    margin = side.total - other.total if other else 0
    paid_here = any(each.spin == contest.id for each in side.pressed if each.source == record.source)
    if paid_here and margin < ladder.SPIN:
        return 0
    return sum(margin if effect.share else effect.number for effect in effects if effect.does == "deals")


def _deal(table: Table, contest: Contest, side: Side) -> None:
    """Put up the hit that an edge deals, and keep it in step with the roll."""
    now = benefits.on(table, contest, side)
    for record in list(side.pressed):
        edge = next((each for each in now.on if (each.source.name, each.number) == (record.source, record.edge)), None)
        stress, hit = _stress_dealt(contest, side, record, edge), table.docs.find(Contest, record.card or 0)
        if edge and stress and not record.card:
            name = edge.source.name if benefits.is_known(now.at.character, edge.source, contest.room) else ""
            record.card = _strike(table, contest, side, Term("stunt", stress, name)).id
        elif hit and hit.actor.sum_of("stunt") != stress:
            if hit.verdict:
                raise AlreadyLanded(contest)
            if stress:
                hit.actor.fixed_terms = [replace(hit.actor.fixed_terms[0], value=stress)]
            else:
                contests.close(table, hit)
                benefit_costs.let_go(table, now.at, contest, side, record)
                contests.reweigh(table, contest, side)


def _strike(table: Table, contest: Contest, side: Side, stress: Term) -> Contest:
    other = contest.other_side(side)
    assert other
    blow = contest.blow_on(other)
    vehicle = blow.vehicle if blow else None
    hit = Contest(
        stake=AttackStake(track=table.rules.bodily_track, vehicle=vehicle, dealt=True),
        actor=Side(side.character, side.name, dice=0, keep=0, fixed_terms=[stress]),
        defence=Side(other.character, other.name, dice=0, keep=0, vehicle=vehicle),
    )
    return contests.add(table, hit, beside=contest)


class FurtherHits(Topic):
    def altered(self, table: Table, contest: Contest) -> None:
        attack = contest.stake
        if isinstance(attack, AttackStake) and not attack.dealt:
            attack.changes += bool(attack.volley)
            for other in (each for each in _others(table, contest, attack) if not each.verdict):
                was = other.shifts, other.actor.skill
                _catch_up(table, contest, other)
                if (other.shifts, other.actor.skill) != was:
                    table.tell(contests.Changed(other, ()), other)
            striker = contest.actor.character
            if (
                striker
                and contest.first_card == contest.id
                and (attack.volley or contest.actor.vehicle or table.character(striker).sheet.every("hits"))
            ):
                _spread(table, contest, attack)
        for side in (each for each in contest.sides if each.pressed):
            _deal(table, contest, side)

    def reopened(self, table: Table, contest: Contest) -> None:
        attack = contest.stake
        for other in _others(table, contest, attack) if isinstance(attack, AttackStake) else ():
            assert isinstance(attack, AttackStake)
            if isinstance(other.stake, AttackStake) and other.stake.changes > attack.changes:
                _catch_up(table, other, contest)

    def lets_go(self, table: Table, contest: Contest, record: Pressed) -> None:
        attack = contest.stake
        if isinstance(attack, AttackStake) and attack.volley and record in contest.actor.pressed:
            others = _others(table, contest, attack)
            if len(others) < len(attack.volley) - 1 or any(each.verdict for each in others):
                raise AlreadyLanded(contest)
        if record.card:
            dealt = table.docs.find(Contest, record.card)
            if not dealt or dealt.verdict:
                raise AlreadyLanded(contest)
            contests.close(table, dealt)
