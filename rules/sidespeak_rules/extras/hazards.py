"""Hazards: hits that nobody deals, once or at each new exchange. Falls are in `falls`."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace

from sidespeak_rules import limits
from sidespeak_rules.engine import people, resolvers, rolls, sides, turns, waiting
from sidespeak_rules.engine.action import Action, CharacterId, Words
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves import attacking, movement
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.roll import Roll, Side, Term
from sidespeak_rules.state.roll_data import AttackData
from sidespeak_rules.state.scene import Hazard, Scene
from sidespeak_rules.text import Key, NotThere, clean, fold, key, keyed, meant


class StressOrAttack(Refused):
    """A hazard has fixed stress or a rating, and only the rating is defended against."""


class NobodyToStrike(Refused):
    pass


class HazardRepeats(Fact):
    hazard: Hazard
    no_exchanges: bool  # nothing is under way that has any


class HazardEnded(Fact):
    name: str
    hits_left: int  # in the open, which it dealt before


def caught(table: Table, named: Sequence[int], zones: Sequence[str], *, everyone: bool) -> list[Character]:
    """Return who is in the way. Only by name does that take in a vehicle, a companion at heel or someone unseen."""
    around = people.cast(table) if zones or everyone else []
    exposed = [
        one
        for one in around
        if one.role != "vehicle" and one.seen_by(table.room)
        if one.role == "minions" or not people.led_by(table, one)
        if everyone or people.zone(table, one) in zones
    ]
    found = {one.id: one for one in (*map(table.character, named), *exposed) if not one.out}
    return sorted(found.values(), key=lambda one: not one.seen_by(table.room))  # so that no card's number is skipped


def put_up(table: Table, cards: Sequence[tuple[Character, Roll]]) -> None:
    """Give each victim their card. That of someone unseen is a secret, and goes to the GM if it needs an answer."""
    first = None
    for victim, card in cards:
        secret = not victim.seen_by(table.room)
        rolls.add(table, card, victim, beside=first, secret=secret)
        first = first or (None if secret else card)
        if secret and (now := resolvers.for_roll(table, card)).waits and not now.settles_itself:
            table.call([table.campaign.gm], rolls.WaitsOnYou(card), card, private=True)


def is_seen(table: Table, hazard: Hazard, viewer: Viewer) -> bool:
    """One that strikes only people who are hidden is hidden too."""
    return bool(hazard.everyone or hazard.zones) or any(one.seen_by(viewer) for one in victims_of(table, hazard))


def victims_of(table: Table, hazard: Hazard) -> list[Character]:
    """Return those whom a hazard strikes by name: they are in its scene, and have not shaken it off."""
    named = (table.docs.peek(each) for each in hazard.victims if each not in hazard.shaken_off)
    return [one for one in named if isinstance(one, Character) and one.is_in(table.action_scene)]


def copies_for(scene: Scene, characters: Sequence[Character]) -> list[Hazard]:
    """Return copies of the hazards that strike these people by name, such as a poison, each for them alone."""
    return [
        replace(_as_known_outside(scene, hazard), victims=theirs, zones=[], everyone=False, cards=[], shaken_off={})
        for hazard in scene.hazards
        if (theirs := [one.id for one in characters if one.id in hazard.victims and one.id not in hazard.shaken_off])
    ]


def _as_known_outside(scene: Scene, hazard: Hazard) -> Hazard:
    """Record who knows a hazard's name, the first time that it leaves a scene."""
    if hazard.is_public or hazard.met_in is not None:
        return hazard
    return replace(hazard, met_in=scene.id) if scene.secret else replace(hazard, is_public=True)


def _tell(table: Table, hazard: Hazard, news: Fact) -> None:
    if is_seen(table, hazard, table.room):
        table.tell(news)
    else:
        table.whisper(news)


class Strike(Action):
    """With `repeat` it stays in the scene. One of the same name takes the new numbers, and keeps its victims too."""

    gm_only = True
    name: Words = ""
    victims: tuple[CharacterId, ...] = ()
    zones: tuple[Key, ...] = ()
    everyone: bool = False
    stress: int | None = None
    rating: int | None = None
    defence: str | None = None
    track: str | None = None
    repeat: bool = False

    def needs_the_stage(self) -> bool:
        return True

    def apply(self, table: Table) -> None:
        hazard = self._hazard(table)
        if self.repeat:
            table.show_the_scene("hazard")
        victims = caught(table, hazard.victims, hazard.zones, everyone=hazard.everyone)
        if not victims and not (self.repeat and hazard.zones):  # a fire can burn in an empty room
            raise NobodyToStrike
        for vehicle in (one for one in victims if one.role == "vehicle" and hazard.track != table.rules.bodily_track):
            raise attacking.OnlyAHull(vehicle, hazard.track)
        limits.within(len(victims), "number of victims", 0, limits.VICTIMS)
        if self.repeat:
            _keep(table, hazard)
        _strike(table, hazard, victims)
        if self.repeat:
            for card in hazard.cards:
                _note_spin(hazard, table.docs.get(Roll, card))
            _tell_repeats(table, hazard)

    def _hazard(self, table: Table) -> Hazard:
        if self.stress is not None and self.rating is None and not self.defence:
            size = limits.within(self.stress, "stress", 1, limits.RANK)
        elif self.rating is not None and self.stress is None:
            size = limits.within(self.rating, "rating", ladder.ABYSMAL, limits.RANK)
        else:
            raise StressOrAttack
        if self.track not in (None, *table.rules.tracks):
            raise NotThere
        name = clean(self.name, "hazard's name", limits.NAME)
        return Hazard(
            name=meant(name, [each.name for each in table.scene.hazards], str) or name,
            size=size,
            rolled=self.rating is not None,
            track=self.track or table.rules.bodily_track,
            defence=self.defence and sides.skill(table, self.defence),
            victims=[people.known(table, each).id for each in self.victims],
            zones=[movement.zone(table, each).name for each in self.zones],
            everyone=self.everyone,
        )


def _keep(table: Table, hazard: Hazard) -> None:
    scene = table.scene
    for earlier in [each for each in scene.hazards if fold(each.name) == fold(hazard.name)]:
        hazard.shaken_off = {one: card for one, card in earlier.shaken_off.items() if one not in hazard.victims}
        hazard.victims = list(dict.fromkeys([*earlier.victims, *hazard.victims]))
        hazard.zones = list(dict.fromkeys([*earlier.zones, *hazard.zones]))
        hazard.name, hazard.everyone = earlier.name, hazard.everyone or earlier.everyone
        hazard.is_public = earlier.is_public
        scene.hazards.remove(earlier)
    _add(table, hazard)


def _add(table: Table, hazard: Hazard) -> None:
    scene = table.scene
    scene.hazards = [each for each in scene.hazards if each.is_live]
    limits.room_for(len(scene.hazards), "hazards in a scene", limits.HAZARDS)
    hazard.exchange, hazard.run = _now(table)
    scene.hazards.append(hazard)


def _tell_repeats(table: Table, hazard: Hazard) -> None:
    scene = table.peek_scene
    if hazard.is_live:
        _tell(table, hazard, HazardRepeats(hazard, no_exchanges=not (scene.conflict or scene.running)))


def _note_spin(hazard: Hazard, roll: Roll) -> None:
    """End a hazard for a victim whose defence has spin, for as long as their card keeps that margin."""
    victim = roll.defence.struck if roll.defence else None
    if not hazard.rolled or not victim:
        return
    if (roll.defence_total or 0) - roll.actor.total >= ladder.SPIN:
        hazard.shaken_off.setdefault(victim, roll.id)
    elif hazard.shaken_off.get(victim) == roll.id:
        del hazard.shaken_off[victim]


def _bring_along(table: Table, hazard: Hazard) -> None:
    """Put a victim's hazard in the scene that they have entered, as one with any that is just like it."""
    scene = table.scene
    for each in scene.hazards:
        if _numbers(each) == _numbers(hazard):
            each.victims = list(dict.fromkeys([*each.victims, *hazard.victims]))
            each.shaken_off = {one: card for one, card in each.shaken_off.items() if one not in hazard.victims}
            if hazard.is_public:
                each.met_in, each.is_public = None, True
            hazard = each
            break
    else:
        _add(table, hazard)
    _tell_repeats(table, hazard)


def _numbers(hazard: Hazard) -> tuple[object, ...]:
    return fold(hazard.name), hazard.size, hazard.rolled, hazard.track, hazard.defence


def _now(table: Table) -> tuple[int, int]:
    fight, chase = table.peek_scene.conflict, table.peek_scene.running
    return fight.exchange if fight else 0, chase.runs if chase else 0


def _strike(table: Table, hazard: Hazard, victims: Sequence[Character]) -> None:
    """Each victim has a card of their own. A hazard that rolls does so once for them all."""
    rules, cards = table.rules, list[Roll]()
    track = hazard.track if hazard.track in rules.tracks else rules.bodily_track  # the rules may have changed
    name = hazard.name_for(table.room)
    side = Side(None, name, fixed_terms=[Term("hazard", hazard.size, "" if hazard.rolled else name)])
    side.secret_name = "" if name == hazard.name else hazard.name
    if not hazard.rolled:
        side.dice = side.keep = 0
    elif victims:
        sides.fill_pool(table, side)
    for victim in victims:
        stake = AttackData(track=track, dealt=not hazard.rolled)
        stake.vehicle = victim.id if victim.role == "vehicle" else None
        cards.append(Roll(stake=stake, actor=deepcopy(side), defence=_defence(table, hazard, victim, track)))
    put_up(table, list(zip(victims, cards, strict=True)))
    for card in cards if hazard.rolled else ():
        assert isinstance(card.stake, AttackData)
        card.stake.volley = [each.id for each in cards]
    hazard.cards += [each.id for each in cards]


def _defence(table: Table, hazard: Hazard, victim: Character, track: str) -> Side:
    chosen = hazard.defence if hazard.defence in table.rules.skills else None
    if victim.role == "vehicle":
        side = sides.at_the_helm(table, victim)
    else:
        side = Side(victim.id, table.name(victim), sides.dodge(table, track))
    side.skill = chosen or side.skill
    if not hazard.rolled:
        side.skill, side.dice, side.keep = None, 0, 0
    return side


def _strike_again(table: Table, hazard: Hazard) -> None:
    for card in filter(None, [table.docs.find(Roll, each) for each in hazard.cards]):
        if card.verdict or not resolvers.for_roll(table, card).waits:
            rolls.put_away(table, card)
    hazard.cards = [each for each in hazard.cards if table.docs.peek(each)]
    named = [one.id for one in victims_of(table, hazard)]
    victims = [
        one for one in caught(table, named, hazard.zones, everyone=hazard.everyone) if one.id not in hazard.shaken_off
    ]
    # Someone with a backlog of cards is passed over, or nobody's action could end the exchange.
    able = [one for one in victims if len((people.helm(table, one) or one).cards) < limits.OPEN_CARDS - 1]
    _strike(table, hazard, [one for one in able if len(one.cards) < limits.OPEN_CARDS][: limits.VICTIMS])


class EndHazard(Action):
    """Hits that it has already dealt stay open."""

    gm_only = True
    reach = "scene"
    hazard: Key

    def apply(self, table: Table) -> None:
        found = keyed(self.hazard, table.scene.hazards, lambda each: each.name)
        table.scene.hazards = [each for each in table.scene.hazards if fold(each.name) != fold(found.name)]
        left = {wait.card.id for wait in waiting.waits(table) if table.is_open(wait.card)}.intersection(found.cards)
        _tell(table, found, HazardEnded(found.name_for(table.room), len(left)))


class Hazards(Topic):
    def options(self, table: Table) -> Iterator[Action]:
        yield from (Strike(everyone=True, stress=1, repeat=True), Strike(everyone=True, rating=ladder.FAIR))
        yield from (EndHazard(key(each.name)) for each in table.scene.hazards)

    def time_passes(self, table: Table) -> None:
        """A chase's exchanges count when there is no conflict. One that is played again is not struck in twice."""
        scene = table.peek_scene
        if scene.hazards and scene.conflict:
            turns.advance(table, scene.conflict)
        for hazard in scene.hazards:
            exchange, run = _now(table)
            due = exchange > hazard.exchange if scene.conflict else run > hazard.run
            hazard.exchange, hazard.run = exchange and max(exchange, hazard.exchange), run
            if due:
                _strike_again(table, hazard)

    def reviewed(self, table: Table, roll: Roll) -> None:
        for hazard in table.peek_scene.hazards:
            if roll.id in hazard.cards:
                _note_spin(hazard, roll)

    def enters(self, table: Table, character: Character) -> None:
        """A hazard that strikes someone by name follows them from scene to scene."""
        for scene in (each for each in table.docs.every(Scene) if each.id != table.action_scene):
            for hazard in copies_for(scene, [character]):
                _bring_along(table, hazard)
            _take_off(scene, character)

    def forget(self, table: Table, character: Character) -> None:
        for scene in table.docs.every(Scene):
            _take_off(scene, character)


def _take_off(scene: Scene, character: Character) -> None:
    for hazard in scene.hazards:
        hazard.victims = [each for each in hazard.victims if each != character.id]
