"""Pressing an edge, which pays its price and counts its use, and letting go of it, which gives them back."""

from collections.abc import Iterable, Sequence

from sidespeak_rules import limits
from sidespeak_rules.engine import benefits, fate, resolvers, turns, uses
from sidespeak_rules.engine.benefits import Benefit, Source
from sidespeak_rules.engine.situations import Situation
from sidespeak_rules.engine.table import Table
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.effects import Limit, Price, Used
from sidespeak_rules.state.roll import Activation, Roll, Side
from sidespeak_rules.state.scene import Spin
from sidespeak_rules.text import Key, keyed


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
    return [
        keyed(each, benefits.at_hand(table, character), lambda source: source.name) for each in dict.fromkeys(wanted)
    ]


def _bills(
    source: Source, benefit: Benefit | None, paid: Sequence[Activation]
) -> list[tuple[Activation, Price | None, Limit | None]]:
    """A source's own price and limit are charged once for the roll."""
    whole, bills = source.effects, []
    if not any((each.source, each.benefit) == (source.name, None) for each in paid):
        bills.append((Activation(source.name, None), whole.price, whole.limit))
    if benefit:  # and a clause's once, however many penalties it is turned on
        again = any((each.source, each.benefit) == (source.name, benefit.number) for each in paid)
        terms = (None, None) if again else (benefit.clause.price, benefit.clause.limit)
        bills.append((Activation(source.name, benefit.number, benefit.penalty), *terms))
    return bills


def _use(table: Table, at: Situation, record: Activation, limit: Limit | None) -> Used | None:
    return uses.use_now(table, record.source, record.benefit, limit, at.opponent) if limit else None


def _spin(table: Table, character: Character) -> Spin | None:
    return next((each for each in table.peek_scene.spins if each.holder == character.id and not each.value), None)


def _is_their_action(table: Table, at: Situation) -> bool:
    return at.roll is not None and at.side is at.roll.actor and resolvers.for_roll(table, at.roll).takes_turn


def obstacle(table: Table, at: Situation, source: Source, benefit: Benefit | None) -> Refused | None:
    """Return why an edge can't be pressed, if it can't."""
    character, bills = at.character, _bills(source, benefit, at.side.pressed if at.side else ())
    holder = at.holder(source.name)
    for record, _, limit in bills:
        if limit and (use := _use(table, at, record, limit)) and not uses.left(holder, limit, use):
            return StuntUsedUp(holder, source, limit)
    prices, payer = [price for _, price, _ in bills if price], fate.purse(table, character)
    points = sum(price.points for price in prices)
    if points and (not payer.has_fate_points or payer.fate_points < points):
        return fate.CannotPay(payer, points, UsedStunt(character, source))
    if any(price.spin for price in prices) and not _spin(table, character):
        return NoSpin(character, source)
    if any(price.action for price in prices) and not _is_their_action(table, at) and turns.has_acted(table, character):
        return NoActionLeft(character, source)
    return None


def pay(table: Table, at: Situation, source: Source, benefit: Benefit | None) -> list[Activation]:
    """With no edge, only the source's own price and limit are charged."""
    if refusal := obstacle(table, at, source, benefit):
        raise refusal
    character, bills = at.character, _bills(source, benefit, at.side.pressed if at.side else ())
    holder = at.holder(source.name)
    for record, price, limit in bills:
        if use := _use(table, at, record, limit):
            limits.room_for(len(holder.stunts_used), "uses counted on one sheet", limits.USED)
            holder.stunts_used.append(use)
            record.use = use
        if price and price.points:
            fate.spend(table, character, price.points, UsedStunt(character, source))
            record.points = price.points
        if price and price.spin and (spin := _spin(table, character)):
            table.scene.spins.remove(spin)
            record.spin = spin.earned_on
        fight = table.scene.conflict
        if (
            price
            and price.action
            and fight
            and not _is_their_action(table, at)
            and not turns.has_acted(table, character)
        ):
            turns.pass_turn(table, character.id)
            record.turn = fight.exchange
    paid = [record for record, _, _ in bills]
    if at.side:
        at.side.pressed += paid
    return paid


def uses_left(holder: Character, source: Source, paid: Iterable[Activation]) -> int | None:
    """Count what these payments leave of a source's uses. Once in a scene or a session needs no count."""
    counts = [
        uses.left(holder, limit, record.use)
        for record in paid
        if record.source == source.name
        and record.use
        and (limit := source.effects.limit_of(record.benefit))
        and (limit.times > 1 or limit.per == "renewal")
    ]
    return min(counts, default=None)


def refund(table: Table, at: Situation, roll: Roll, side: Side, record: Activation) -> None:
    character, holder = at.character, at.holder(record.source)
    side.pressed.remove(record)
    if record.use in holder.stunts_used:
        holder.stunts_used.remove(record.use)
    fate.refund(table, character, record.points)
    if record.spin is not None:
        table.scene.spins.append(Spin(character.id, record.spin, None if record.spin == roll.id else roll.id))
    fight = table.scene.conflict
    if fight and record.turn == fight.exchange and character.id in fight.acted:
        fight.acted.remove(character.id)


def let_go(table: Table, at: Situation, roll: Roll, side: Side, record: Activation) -> None:
    """The source's own price comes back with the last of its edges, unless it is the item in use."""
    twins = [each for each in side.pressed if (each.source, each.benefit) == (record.source, record.benefit)]
    if twins[1:]:  # the first holds what was paid
        spare = twins[-1] if record is twins[0] else record
        side.pressed = [each for each in side.pressed if each is not spare]
        record.penalty = spare.penalty
        return
    refund(table, at, roll, side, record)
    rest = [each for each in side.pressed if each.source == record.source]
    if [each.benefit for each in rest] == [None] and not rest[0].drawn:
        refund(table, at, roll, side, rest[0])


def draw_on_gear(table: Table, at: Situation, roll: Roll, side: Side) -> None:
    """Charge for the item in use, and give back what was charged for one which no longer is."""
    item = at.in_use
    for record in [each for each in side.pressed if each.drawn and (not item or each.source != item.name)]:
        refund(table, at, roll, side, record)
    if item and item.is_charged_in_use:
        for record in pay(table, at, item, None):
            record.drawn = True


def press_named(table: Table, roll: Roll, side: Side, wanted: Iterable[Key]) -> list[UsedStunt]:
    """Press every edge of these stunts and items that fits. A swap goes first, since it may make others fit.

    A swap for one occasion stays a button if the stunt has a bonus to the roll for another.
    """
    character = table.character(side.character)
    sources, done = named(table, character, wanted), set()
    for swaps_only in (True, False):
        for source in sources:
            now = benefits.for_side(table, roll, side)
            found = [benefit for benefit in now.fitting if benefit.source == source and not benefit.is_on(side)]
            if any(benefit.clause.is_judged and benefit.has("bonus") and not benefit.has("swap") for benefit in found):
                found = [benefit for benefit in found if not (benefit.clause.is_judged and benefit.has("swap"))]
            found = [benefit for benefit in found if not swaps_only or benefit.has("swap")]
            for benefit in found:
                if not benefit.penalty or len(side.penalties) == 1:
                    press(table, now.at, side, benefit)
                    done.add(source.name)
    now = benefits.for_side(table, roll, side)
    for source in (each for each in sources if each.name not in done):
        if not benefits.grouped(source.effects):  # all that it does is in its text
            pay(table, now.at, source, None)
        elif not any(benefit.source == source for benefit in now.on):
            raise StuntDoesNotFit(source)
    return [UsedStunt(character, source) for source in sources]


def press(table: Table, at: Situation, side: Side, benefit: Benefit) -> None:
    if benefit.automatic:
        side.switched_off.remove((benefit.source.name, benefit.number))
    else:
        pay(table, at, benefit.source, benefit)
