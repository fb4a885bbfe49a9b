"""Pressing an edge, which pays its price and counts its use, and letting go of it, which gives them back."""

from collections.abc import Iterable, Sequence

from sidespeak_rules import limits
from sidespeak_rules.engine import benefits, fate, resolvers, turns, uses
from sidespeak_rules.engine.benefits import Edge, Source
from sidespeak_rules.engine.situations import Situation
from sidespeak_rules.engine.table import Table
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.contest import Contest, Pressed, Side
from sidespeak_rules.state.effects import Limit, Price, Used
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
    source: Source, edge: Edge | None, paid: Sequence[Pressed]
) -> list[tuple[Pressed, Price | None, Limit | None]]:
    """A source's own price and limit are charged once for the roll."""
    whole, bills = source.effects, []
    if not any((each.source, each.edge) == (source.name, None) for each in paid):
        bills.append((Pressed(source.name, None), whole.price, whole.limit))
    if edge:  # and a clause's once, however many penalties it is turned on
        again = any((each.source, each.edge) == (source.name, edge.number) for each in paid)
        terms = (None, None) if again else (edge.clause.price, edge.clause.limit)
        bills.append((Pressed(source.name, edge.number, edge.penalty), *terms))
    return bills


def _use(table: Table, at: Situation, record: Pressed, limit: Limit | None) -> Used | None:
    return uses.use_now(table, record.source, record.edge, limit, at.opponent) if limit else None


def _spin(table: Table, character: Character) -> Spin | None:
    return next((each for each in table.setting.spins if each.holder == character.id and not each.value), None)


def _is_their_action(table: Table, at: Situation) -> bool:
    return at.contest is not None and at.side is at.contest.actor and resolvers.of(table, at.contest).takes_turn


def obstacle(table: Table, at: Situation, source: Source, edge: Edge | None) -> Refused | None:
    """Return why an edge can't be pressed, if it can't."""
    character, bills = at.character, _bills(source, edge, at.side.pressed if at.side else ())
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


def pay(table: Table, at: Situation, source: Source, edge: Edge | None) -> list[Pressed]:
    """With no edge, only the source's own price and limit are charged."""
    if refusal := obstacle(table, at, source, edge):
        raise refusal
    character, bills = at.character, _bills(source, edge, at.side.pressed if at.side else ())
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


def uses_left(holder: Character, source: Source, paid: Iterable[Pressed]) -> int | None:
    """Count what these payments leave of a source's uses. Once in a scene or a session needs no count."""
    counts = [
        uses.left(holder, limit, record.use)
        for record in paid
        if record.source == source.name
        and record.use
        and (limit := source.effects.limit_of(record.edge))
        and (limit.times > 1 or limit.per == "renewal")
    ]
    return min(counts, default=None)


def refund(table: Table, at: Situation, contest: Contest, side: Side, record: Pressed) -> None:
    character, holder = at.character, at.holder(record.source)
    side.pressed.remove(record)
    if record.use in holder.stunts_used:
        holder.stunts_used.remove(record.use)
    fate.refund(table, character, record.points)
    if record.spin is not None:
        table.scene.spins.append(Spin(character.id, record.spin, None if record.spin == contest.id else contest.id))
    fight = table.scene.conflict
    if fight and record.turn == fight.exchange and character.id in fight.acted:
        fight.acted.remove(character.id)


def let_go(table: Table, at: Situation, contest: Contest, side: Side, record: Pressed) -> None:
    """The source's own price comes back with the last of its edges, unless it is the item in use."""
    twins = [each for each in side.pressed if (each.source, each.edge) == (record.source, record.edge)]
    if twins[1:]:  # the first holds what was paid
        spare = twins[-1] if record is twins[0] else record
        side.pressed = [each for each in side.pressed if each is not spare]
        record.penalty = spare.penalty
        return
    refund(table, at, contest, side, record)
    rest = [each for each in side.pressed if each.source == record.source]
    if [each.edge for each in rest] == [None] and not rest[0].drawn:
        refund(table, at, contest, side, rest[0])


def draw_on_gear(table: Table, at: Situation, contest: Contest, side: Side) -> None:
    """Charge for the item in use, and give back what was charged for one which no longer is."""
    item = at.in_use
    for record in [each for each in side.pressed if each.drawn and (not item or each.source != item.name)]:
        refund(table, at, contest, side, record)
    if item and item.is_charged_in_use:
        for record in pay(table, at, item, None):
            record.drawn = True


def press_named(table: Table, contest: Contest, side: Side, wanted: Iterable[Key]) -> list[UsedStunt]:
    """Press every edge of these stunts and items that fits. A swap goes first, since it may make others fit.

    A swap for one occasion stays a button if the stunt has a bonus to the roll for another.
    """
    character = table.character(side.character)
    sources, done = named(table, character, wanted), set()
    for swaps_only in (True, False):
        for source in sources:
            now = benefits.on(table, contest, side)
            found = [edge for edge in now.fitting if edge.source == source and not edge.is_on(side)]
            if any(edge.clause.is_judged and edge.has("bonus") and not edge.has("swap") for edge in found):
                found = [edge for edge in found if not (edge.clause.is_judged and edge.has("swap"))]
            found = [edge for edge in found if not swaps_only or edge.has("swap")]
            for edge in found:
                if not edge.penalty or len(side.penalties) == 1:
                    press(table, now.at, side, edge)
                    done.add(source.name)
    now = benefits.on(table, contest, side)
    for source in (each for each in sources if each.name not in done):
        if not benefits.grouped(source.effects):  # all that it does is in its text
            pay(table, now.at, source, None)
        elif not any(edge.source == source for edge in now.on):
            raise StuntDoesNotFit(source)
    return [UsedStunt(character, source) for source in sources]


def press(table: Table, at: Situation, side: Side, edge: Edge) -> None:
    if edge.automatic:
        side.switched_off.remove((edge.source.name, edge.number))
    else:
        pay(table, at, edge.source, edge)
