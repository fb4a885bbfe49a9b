"""Which clauses of someone's stunts and gear fit a roll, and which of those apply by themselves.

An edge is the clauses of one stunt or item that go on and off together. Each is automatic, or else a button.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from sidespeak_rules.engine import people, ranks, situations
from sidespeak_rules.engine.situations import Situation
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.effects import (
    CLEARING,
    EXTRA_ROOM,
    OF_A_HIT,
    OF_INITIATIVE,
    PENALTIES,
    Clause,
    Does,
    Effect,
    Effects,
)
from sidespeak_rules.state.roll import Roll, Side
from sidespeak_rules.state.roll_data import AttackData, Blow, FallData, InventionData, SprintData, Timed
from sidespeak_rules.state.sheet import Gear, Stunt
from sidespeak_rules.text import fold

Source = Stunt | Gear
_ASKED_FOR: tuple[Does, ...] = ("free action", "acts next", "deals", "hits", *CLEARING)
# The sheets of 1.0.0 keep the conditions of these in their text, so with none in their clause they wait for a press.
_PLAIN: tuple[Does, ...] = ("bonus", "swap", "stress", "forces")
TOOL = -1  # the edge of an item whose dice are for a skill that is no attack, or for none


@dataclass(frozen=True)
class Benefit:
    source: Source
    number: int  # of its first clause
    clause: Clause  # that one, for the words, price and limit that they share
    effects: tuple[Effect, ...]  # those that bear on the roll
    automatic: bool
    penalty: str = ""  # the GM's, that it would be turned on
    against_minions: bool = False

    @property
    def key(self) -> str:
        """What tells it from the other edges on a sheet."""
        return f"{self.source.name}, clause {self.number + 1}"

    def has(self, *kinds: Does) -> bool:
        return any(effect.does in kinds for effect in self.effects)

    def is_among(self, keys: Collection[str]) -> bool:
        """Say whether it is listed by its key, or by its source's name as in older conflicts."""
        return self.key in keys or self.source.name in keys

    def is_on(self, side: Side | None) -> bool:
        if self.automatic:
            return not side or (self.source.name, self.number) not in side.switched_off
        mine = (self.source.name, self.number, self.penalty)
        return side is not None and any((each.source, each.benefit, each.penalty) == mine for each in side.pressed)


def sources(holder: Character | Situation) -> list[Source]:
    """Of several copies, only one applies to a roll."""
    held = holder.sheet.sources if isinstance(holder, Character) else holder.sources
    by_name = {source.name: source for source in reversed(held)}
    if isinstance(holder, Situation) and holder.in_use and holder.in_use.name in by_name:
        by_name[holder.in_use.name] = holder.in_use
    return list(by_name.values())[::-1]


def at_hand(table: Table, character: Character) -> list[Source]:
    """Return someone's own stunts and items, and those of any vehicle that they are aboard."""
    own, vehicle = sources(character), people.aboard(table, character)
    taken = {source.name for source in own}
    return (
        [*own, *(item for item in people.fittings(table, vehicle, character) if item.name not in taken)]
        if vehicle
        else own
    )


def is_known(character: Character, source: Source, viewer: Viewer) -> bool:
    if viewer.gm or (isinstance(source, Gear) and source.name in character.shown.gear):
        return True
    return not character.secret_sheet and character.shows(source.name, viewer)


def waits_for_a_press(clause: Clause, *, in_use: bool = False, first_aid: bool = False) -> bool:
    if clause.is_judged or clause.price or clause.limit or (clause.with_ and clause.has(*OF_INITIATIVE)):
        return True
    asked = {effect.does for effect in clause.effects if effect.does in _ASKED_FOR}
    asked -= {"hits"} if in_use else set()
    asked -= set(CLEARING) if first_aid else set()
    return bool(asked) or (clause.has(*_PLAIN) and not clause.is_conditional and not in_use)


def is_automatic(whole: Effects, clause: Clause, *, in_use: bool = False, first_aid: bool = False) -> bool:
    """An item in use counts off its uses by itself."""
    limited = whole.limit is not None and not (in_use and whole.limit.per == "renewal")
    return not (whole.price or limited or waits_for_a_press(clause, in_use=in_use, first_aid=first_aid))


def grouped(whole: Effects) -> dict[int, list[Clause]]:
    """Return a source's edges, by the number of the first clause of each.

    A clause with a price or a limit of its own is an edge by itself.
    """
    numbers: dict[tuple[object, ...], int] = {}
    groups: dict[int, list[Clause]] = {}
    for at, clause in enumerate(whole.clauses):
        if not whole.is_kept(clause):
            asked = [kind for kind in _ASKED_FOR if clause.has(kind) and not clause.is_judged]
            pressed = bool(whole.price or whole.limit) or waits_for_a_press(clause)
            alone = at if clause.price or clause.limit else None
            shared = (clause.against_words, clause.when_words, alone, pressed, "hits" in asked)
            groups.setdefault(numbers.setdefault(shared, at), []).append(clause)
    return groups


def fitting(table: Table, at: Situation) -> list[Benefit]:
    stake = at.roll.stake if at.roll else None
    commanding = isinstance(stake, AttackData) and stake.commanded and "attacking" in at.seen
    if commanding or (at.side and not at.side.ladder):
        return []
    armed = [source for source in at.sources if source.effects.clauses or _is_a_tool(table, source, at)]
    return (
        [benefit for source in sources(at) if source in armed for benefit in _edges(table, source, at)] if armed else []
    )


def _is_in_use(table: Table, source: Source, at: Situation) -> bool:
    """The weapon or the armor is, and so is the rest of a vehicle, but for what has only so many uses."""
    if at.in_use is not None and source.name == at.in_use.name:
        return True
    if not isinstance(source, Gear) or source not in at.fittings:
        return False
    return not (source.effects.limit or ranks.is_for_fighting(table, source))


def _is_a_tool(table: Table, source: Source, at: Situation) -> bool:
    if not isinstance(source, Gear) or source.armor or source is at.in_use or not table.rules.dice_of(source):
        return False
    if source.skill is None:  # nothing says what its dice are for, so the table does
        return bool(at.skills)
    return source.skill in at.skills and source.skill not in table.rules.attacks and "attacking" not in at.seen


def _companions_edges(table: Table, source: Source, at: Situation) -> Iterator[Benefit]:
    """Yield the boxes that a companion would have if it took the hit. Nothing else of its own helps its leader."""
    whole, box = source.effects, ("boxes", table.rules.bodily_track)
    for number, clauses in grouped(whole).items() if table.rules.companions == "reloaded" else ():
        met = [clause for clause in clauses if at.rolls(clause.skills) and at.meets(clause)]
        boxes = [
            one for each in met for one in each.effects if (one.does, one.track) == box and not whole.keeps(each, one)
        ]
        if boxes:
            yield Benefit(source, number, clauses[0], tuple(boxes), all(is_automatic(whole, each) for each in met))


def _edges(table: Table, source: Source, at: Situation) -> Iterator[Benefit]:
    if at.holder(source.name) is at.companion:
        yield from _companions_edges(table, source, at)
        return
    if isinstance(source, Gear) and _is_a_tool(table, source, at):
        dice = Effect("dice", source.dice)
        yield Benefit(source, TOOL, Clause((dice,)), (dice,), automatic=False)
    in_use, first_aid = _is_in_use(table, source, at), "giving first aid" in at.seen
    for number, clauses in grouped(source.effects).items():
        met = [clause for clause in clauses if _fits(table, source, clause, at, in_use=in_use)]
        automatic = all(is_automatic(source.effects, each, in_use=in_use, first_aid=first_aid) for each in met)
        bearing = [(each, one) for each in met for one in each.effects if _bears(table, source, each, one, at)]
        effects = tuple(effect for _, effect in bearing)
        doubling = [clause.against_minions for clause, effect in bearing if effect.does == "double"]
        benefit = Benefit(
            source, number, clauses[0], effects, automatic, against_minions=bool(doubling) and all(doubling)
        )
        if any(not clause.effects for clause in met) or any(_is_of_use(table, each, at, automatic) for each in effects):
            yield benefit
        yield from _for_other_penalties(benefit, at)


def _fits(table: Table, source: Source, clause: Clause, at: Situation, *, in_use: bool) -> bool:
    if isinstance(source, Gear) and not in_use and not _works_unused(table, source, clause, at):
        return False
    in_the_way = clause.against_minions and clause.has("double") and situations.faces_minions(table, at)
    return at.rolls(clause.skills) and at.meets(clause, minions=in_the_way)


def _works_unused(table: Table, item: Gear, clause: Clause, at: Situation) -> bool:
    """Say whether an item's clause applies while the item is not in use.

    What a weapon or armor does is done with it, unless the clause is for some other roll.
    """
    if not ranks.is_for_fighting(table, item):
        return True
    if clause.skills or clause.when:
        another_weapon = "attacking" in at.seen and (item.skill in at.skills or clause.has(*OF_A_HIT))
        return item.armor or not another_weapon
    if clause.has("steps", "workspace", "can"):
        return True
    if not item.armor:
        return clause.has("rolls down", *EXTRA_ROOM) and "attacking" not in at.seen
    other_track = any(effect.track not in (None, table.rules.bodily_track) for effect in clause.effects)
    return other_track or (clause.has(*OF_A_HIT, "free action") and "defending" not in at.seen)


def is_the_targets(blow: Blow, source: Source, at: Situation) -> bool:
    """What toughens the helm does nothing for the hull."""
    return at.holder(source.name).id == (blow.vehicle or at.character.id)


def _bears(table: Table, source: Source, clause: Clause, effect: Effect, at: Situation) -> bool:
    roll, side = at.roll, at.side
    blow = roll.blow_on(side) if roll and side else None
    if source.effects.keeps(clause, effect):
        return False
    if effect.does == "slot" and roll and isinstance(roll.stake, FallData):
        blow = roll.stake
    if effect.does in ("rolls down", *EXTRA_ROOM):
        return blow is not None and _softens(table, effect, blow, at) and is_the_targets(blow, source, at)
    if roll and side and roll.is_dealt:  # nothing is rolled
        worth_it = "grazes" in effect.words or roll.named_against(side)
        return blow is not None and effect.does == "ignores" and bool(worth_it)
    if effect.does in OF_A_HIT:
        confined = [skill for each in source.effects.every("bonus", "swap") for skill in each.skills]
        loose = clause.skills or effect.does not in ("stress", "forces") or isinstance(source, Gear)
        return "attacking" in at.seen and (bool(loose) or at.rolls(confined))
    other = roll.other_side(side) if roll and side else None
    margin = side.total - other.total if side and other else 0
    bears: dict[Does, bool] = {
        "bonus": at.rolls(effect.skills),
        "swap": bool(at.skills) and at.skills[0] != effect.skill and at.skills[0] in (effect.skills or at.skills),
        "complements": bool(at.skills) and at.rolls(effect.skills),
        "dice": table.rules.has("gear-dice") and (not side or (side.keep > 0 and not side.lowest)),
        "ignores": True,
        "can": True,
        "steps": _is_timed(at),
        "workspace": effect.word in _workspaces_of_use(table, at),
        "deals": at.opponent not in (None, at.character) and (not effect.share or margin > 0),
        "free action": roll is not None and side is roll.actor and table.peek_scene.conflict is not None,
        **dict.fromkeys(CLEARING, "giving first aid" in at.seen and bool(clause.skills or clause.when)),
    }
    return bears.get(effect.does, False)


def _softens(table: Table, effect: Effect, blow: Blow, at: Situation) -> bool:
    """Say whether an effect is for the track that is hit. Boxes of no track are a vehicle's."""
    if effect.does == "slot":
        return effect.track in (None, blow.track)
    if effect.does == "boxes":
        return effect.track == (None if blow.vehicle else table.rules.track_hit(at.character, blow.track))
    return effect.track == blow.track


def _is_timed(at: Situation) -> bool:
    return at.roll is not None and isinstance(at.roll.stake, Timed) and at.roll.stake.time is not None


def _workspaces_of_use(table: Table, at: Situation) -> tuple[str, ...]:
    if at.roll and isinstance(at.roll.stake, InventionData):
        return "workspace", "workshop"
    research = table.rules.skills_for("research")
    return ("workspace", "library") if _is_timed(at) and research and at.rolls(research) else ()


def names_it(word: str, penalty: str) -> bool:
    """Say whether the GM's name for a penalty holds a stunt's word for one, as "thick fog" does "fog"."""

    def stems(text: str) -> set[str]:
        return {fold(each).removesuffix("s") for each in re.findall(r"\w+", text)} - {"the", "a", "an", "of"}

    return bool(stems(word)) and stems(word) <= stems(penalty)


def penalties_named(effect: Effect, roll: Roll, side: Side) -> list[str]:
    """List the GM's penalties and hazards that an effect has a word for. A secret hazard goes by its true name."""
    names = roll.named_against(side)
    return [name for name in names if any(names_it(word, roll.true_name(name)) for word in effect.words)]


def _is_of_use(table: Table, effect: Effect, at: Situation, automatic: bool) -> bool:
    """No button is offered for ignoring what is not there. What is automatic waits, in case it comes."""
    if automatic or not at.roll or not at.side:
        return True
    if effect.does == "range":
        return isinstance(at.roll.stake, AttackData) and at.roll.stake.zones_short > 0
    if effect.does == "complements":
        return rating(at.character, effect) > at.character.rank(at.skills[-1])
    if effect.does != "ignores":
        return True
    named = bool(penalties_named(effect, at.roll, at.side))
    unrolled = not at.side.rolled and bool(set(effect.words).intersection(PENALTIES))  # they are yet to be added
    return named or unrolled or bool(_in_the_way(table, at, at.roll, at.side).intersection(effect.words))


def _in_the_way(table: Table, at: Situation, roll: Roll, side: Side) -> set[str]:
    found = set(roll.obstacles(side))
    if "attacking" in at.seen:
        found.add("spin")
    if "defending" in at.seen:
        found |= {"surprise"} if "surprised" in at.seen else set()
    if blow := roll.blow_on(side):
        target = at.vehicle if blow.vehicle and at.vehicle else at.character
        found |= {"grazes"} if 1 in table.rules.track(target, blow.track).marked else set()
    return found | {"borders"} if isinstance(roll.stake, SprintData) else found


def _for_other_penalties(benefit: Benefit, at: Situation) -> Iterator[Benefit]:
    """Where the GM has used other words, the table says which penalty is the one."""
    ignoring = tuple(each for each in benefit.effects if each.does == "ignores" and set(each.words) - set(PENALTIES))
    roll, side = at.roll, at.side
    if roll and side and ignoring and not any(penalties_named(effect, roll, side) for effect in ignoring):
        names = roll.named_against(side)
        yield from (replace(benefit, effects=ignoring, automatic=False, penalty=name) for name in names)


def rating(character: Character, effect: Effect) -> int:
    return character.rank(effect.skill) + effect.number if effect.skill else effect.number


@dataclass(frozen=True)
class InForce:
    at: Situation  # with the skill that is rolled in place of the one called for
    fitting: list[Benefit]
    on: list[Benefit]
    swap: tuple[Benefit, Effect] | None = None

    def every(self, *kinds: Does) -> list[tuple[Benefit, Effect]]:
        return [(benefit, effect) for benefit in self.on for effect in benefit.effects if effect.does in kinds]


def in_force(table: Table, at: Situation) -> InForce:
    """One swap applies: the best of those that were pressed, or that are automatic and higher."""
    edges = fitting(table, at)
    plain = InForce(at, edges, [benefit for benefit in edges if benefit.is_on(at.side)])

    def lent(swap: tuple[Benefit, Effect]) -> int:
        return ranks.helped(table, at.character, str(swap[1].skill)) + swap[1].number

    swaps = [
        (benefit, effect)
        for benefit, effect in plain.every("swap")
        if not benefit.automatic or lent((benefit, effect)) > ranks.helped(table, at.character, at.skills[0])
    ]
    if not swaps:
        return plain
    best = max(swaps, key=lent)
    at = replace(at, skills=(at.skills[0], str(best[1].skill)))
    edges = fitting(table, at)
    return InForce(at, edges, [benefit for benefit in edges if benefit.is_on(at.side)], best)


def for_side(table: Table, roll: Roll, side: Side) -> InForce:
    return in_force(table, situations.for_side(table, roll, side, table.character(side.character)))


def apart_from_a_roll(at: Situation, *kinds: Does) -> list[Benefit]:
    """Return the edges that have effects of these kinds, whatever skill is named beside them."""
    found = []
    for source in sources(at.character):
        for number, clauses in grouped(source.effects).items():
            met = [clause for clause in clauses if at.meets(clause)]
            wanted = [(clause, effect) for clause in met for effect in clause.effects if effect.does in kinds]
            effects = tuple(effect for clause, effect in wanted if not source.effects.keeps(clause, effect))
            automatic = all(is_automatic(source.effects, clause) for clause in met if clause.has(*kinds))
            if effects:
                first = next(clause for clause in met if clause.has(*kinds))
                found.append(Benefit(source, number, first, effects, automatic))
    return found


def on_initiative(at: Situation, pressed: Collection[str]) -> list[Effect]:
    """List the effects on someone's initiative. Those of copies add up."""
    sheet = at.character.sheet
    found = [effect for kind in OF_INITIATIVE for effect in sheet.kept(kind)]
    for benefit in apart_from_a_roll(at, *OF_INITIATIVE):
        if benefit.automatic or benefit.is_among(pressed):
            found += benefit.effects * sheet.sources.count(benefit.source)
    return found


def workspaces(table: Table, roll: Roll) -> list[Effect]:
    """List the libraries and workshops that the one who makes a roll has for it."""
    now = for_side(table, roll, roll.actor)
    return [*now.at.character.sheet.kept("workspace"), *(effect for _, effect in now.every("workspace"))]
