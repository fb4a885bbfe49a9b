"""Turning a benefit on, which pays its price and counts its use, and turning it off, which refunds them."""

from collections.abc import Iterable

from sidespeak_rules import limits
from sidespeak_rules.engine import fate_points, turns
from sidespeak_rules.engine.cards import resolvers
from sidespeak_rules.engine.effects import benefits, limited_uses
from sidespeak_rules.engine.effects.benefits import Benefit, InForce
from sidespeak_rules.engine.effects.situations import Situation
from sidespeak_rules.engine.table import Table
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.effects import Limit, Price, Used
from sidespeak_rules.state.roll import Activation, Roll, Side
from sidespeak_rules.state.scene import Spin
from sidespeak_rules.state.sheet import Source
from sidespeak_rules.text import Key, keyed

_Charge = tuple[Activation, Price | None, Limit | None]  # the record to keep, with its price and its limit


class StuntUsedUp(Refused):
    character: Character
    source: Source
    limit: Limit


class StuntDoesNotFit(Refused):
    source: Source


class NoSpin(Refused):
    character: Character
    source: Source


class NoActionLeft(Refused):
    character: Character
    source: Source


class UsedStunt(Fact):
    character: Character
    source: Source
    on_a_roll: bool = True
    points: int = 0
    uses_left: int | None = None


def named(table: Table, character: Character, wanted: Iterable[Key]) -> list[Source]:
    """Return the stunts and items with these keys, from those that a character can use."""
    keys = dict.fromkeys(wanted)
    return [keyed(each, benefits.usable_sources(table, character), lambda source: source.name) for each in keys]


def _charges(situation: Situation, source: Source, benefit: Benefit | None) -> list[_Charge]:
    """List what turning on a benefit would charge.

    A source's own price and limit are charged once for the roll.
    """
    paid = {each.edge for each in situation.side.pressed if each.source == source.name} if situation.side else set()
    whole, charges = source.effects, []
    if None not in paid:
        charges.append((Activation(source.name, None), whole.price, whole.limit))
    if benefit:  # a clause is charged once too, however many penalties it is used against
        terms = (None, None) if benefit.number in paid else (benefit.clause.price, benefit.clause.limit)
        charges.append((Activation(source.name, benefit.number, benefit.penalty), *terms))
    return charges


def _use_to_count(table: Table, situation: Situation, record: Activation, limit: Limit | None) -> Used | None:
    """Return the use to record against a benefit's limit, or None if it has no limit."""
    return limited_uses.use_now(table, record.source, record.edge, limit, situation.opponent) if limit else None


def _unused_spin(table: Table, character: Character) -> Spin | None:
    return next((each for each in table.peek_scene.spins if each.holder == character.id and not each.value), None)


def _is_their_action(table: Table, situation: Situation) -> bool:
    """Say whether this roll is already the character's action for the turn."""
    roll = situation.roll
    return roll is not None and situation.side is roll.actor and resolvers.for_roll(table, roll).takes_turn


def obstacle(table: Table, situation: Situation, source: Source, benefit: Benefit | None) -> Refused | None:
    """Return the refusal that stops a benefit from being turned on, or None if nothing does."""
    character, holder = situation.character, situation.holder(source.name)
    charges = _charges(situation, source, benefit)
    for record, _, limit in charges:
        if (
            limit
            and (use := _use_to_count(table, situation, record, limit))
            and not limited_uses.left(holder, limit, use)
        ):
            return StuntUsedUp(holder, source, limit)
    prices, payer = [price for _, price, _ in charges if price], fate_points.payer_for(table, character)
    points = sum(price.points for price in prices)
    if points and fate_points.points(table, payer) < points:
        return fate_points.CannotPay(payer, points, UsedStunt(character, source))
    if any(price.spin for price in prices) and not _unused_spin(table, character):
        return NoSpin(character, source)
    needs_action = any(price.action for price in prices) and not _is_their_action(table, situation)
    return NoActionLeft(character, source) if needs_action and turns.has_acted(table, character) else None


def pay(table: Table, situation: Situation, source: Source, benefit: Benefit | None) -> list[Activation]:
    """Pay for a benefit and count its use, and return the records of what was paid.

    With no benefit, only the source's own price and limit are charged.
    """
    if refusal := obstacle(table, situation, source, benefit):
        raise refusal
    character, holder = situation.character, situation.holder(source.name)
    charges = _charges(situation, source, benefit)
    for record, price, limit in charges:
        if use := _use_to_count(table, situation, record, limit):
            limits.room_for(len(holder.stunts_used), "uses counted on one sheet", limits.USED)
            holder.stunts_used.append(use)
            record.use = use
        if price and price.points:
            fate_points.spend(table, character, price.points, UsedStunt(character, source))
            record.points = price.points
        if price and price.spin and (spin := _unused_spin(table, character)):
            table.scene.spins.remove(spin)
            record.spin = spin.earned_on
        fight = table.scene.conflict
        needs_action = price and price.action and not _is_their_action(table, situation)
        if fight and needs_action and not turns.has_acted(table, character):
            turns.pass_turn(table, character.id)
            record.turn = fight.exchange
    paid = [record for record, _, _ in charges]
    if situation.side:
        situation.side.pressed += paid
    return paid


def uses_left(holder: Character, source: Source, paid: Iterable[Activation]) -> int | None:
    """Count the uses that a stunt or an item has left after these payments.

    Returns None if no count is worth showing, as for something used once in a scene or a session.
    """
    counts = [
        limited_uses.left(holder, limit, record.use)
        for record in paid
        if record.source == source.name
        and record.use
        and (limit := source.effects.limit_of(record.edge))
        and (limit.times > 1 or limit.per == "renewal")
    ]
    return min(counts, default=None)


def refund(table: Table, situation: Situation, roll: Roll, side: Side, record: Activation) -> None:
    """Remove an activation from a side, and give back all that it cost."""
    character, holder = situation.character, situation.holder(record.source)
    side.pressed.remove(record)
    if record.use in holder.stunts_used:
        holder.stunts_used.remove(record.use)
    fate_points.refund(table, character, record.points)
    if record.spin is not None:
        table.scene.spins.append(Spin(character.id, record.spin, None if record.spin == roll.id else roll.id))
    fight = table.scene.conflict
    if fight and record.turn == fight.exchange and character.id in fight.acted:
        fight.acted.remove(character.id)


def turn_off(table: Table, situation: Situation, roll: Roll, side: Side, record: Activation) -> None:
    """Turn a benefit off, and refund it.

    The source's own price is refunded with the last of its benefits, unless it is the item in use.
    """
    twins = [each for each in side.pressed if (each.source, each.edge) == (record.source, record.edge)]
    if twins[1:]:  # the first holds what was paid
        spare = twins[-1] if record is twins[0] else record
        side.pressed = [each for each in side.pressed if each is not spare]
        record.penalty = spare.penalty
        return
    refund(table, situation, roll, side, record)
    rest = [each for each in side.pressed if each.source == record.source]
    if [each.edge for each in rest] == [None] and not rest[0].drawn:
        refund(table, situation, roll, side, rest[0])


def charge_item_in_use(table: Table, situation: Situation, roll: Roll, side: Side) -> None:
    """Charge for the item in use, and give back what was charged for one which no longer is."""
    item = situation.in_use
    for record in [each for each in side.pressed if each.drawn and (not item or each.source != item.name)]:
        refund(table, situation, roll, side, record)
    if item and item.is_charged_in_use:
        for record in pay(table, situation, item, None):
            record.drawn = True


def turn_on_named(table: Table, roll: Roll, side: Side, wanted: Iterable[Key]) -> list[UsedStunt]:
    """Turn on every benefit of these stunts and items that fits the roll.

    Skill swaps go first, since they may make other benefits fit.
    """
    character = table.character(side.character)
    sources, done = named(table, character, wanted), set()
    for swaps_only in (True, False):
        for source in sources:
            active = benefits.for_side(table, roll, side)
            for benefit in _benefits_to_turn_on(active, source, side):
                if (benefit.has("swap") or not swaps_only) and (not benefit.penalty or len(side.penalties) == 1):
                    turn_on(table, active.at, side, benefit)
                    done.add(source.name)
    active = benefits.for_side(table, roll, side)
    for source in (each for each in sources if each.name not in done):
        if not benefits.grouped(source.effects):  # all that it does is in its text
            pay(table, active.at, source, None)
        elif not any(benefit.source == source for benefit in active.on):
            raise StuntDoesNotFit(source)
    return [UsedStunt(character, source) for source in sources]


def _benefits_to_turn_on(active: InForce, source: Source, side: Side) -> list[Benefit]:
    """List the benefits of a named stunt or item that fit and are not yet on.

    If a swap and a bonus each have their own condition in free text, only the bonus is listed. The swap stays a button.
    """
    found = [benefit for benefit in active.fitting if benefit.source == source and not benefit.is_on(side)]
    if any(benefit.clause.is_judged and benefit.has("bonus") and not benefit.has("swap") for benefit in found):
        return [benefit for benefit in found if not (benefit.clause.is_judged and benefit.has("swap"))]
    return found


def turn_on(table: Table, situation: Situation, side: Side, benefit: Benefit) -> None:
    """Turn a benefit on, paying for it unless it is an automatic one that had been turned off."""
    if benefit.automatic:
        side.switched_off.remove((benefit.source.name, benefit.number))
    else:
        pay(table, situation, benefit.source, benefit)
