"""Counters and clocks: adding and changing them, and ticking and ending them as time passes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sidespeak_rules import limits
from sidespeak_rules.engine import people
from sidespeak_rules.engine.action import Action, CharacterId, Words
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused, Story
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.counter import THE_PARTY, Counter, Lasts, Period, PreparedCounter, value_range
from sidespeak_rules.state.scene import Conflict, EndedExchange, Scene
from sidespeak_rules.text import NotThere, clean, meant


class CounterNameTaken(Refused):
    counter: Counter


class NotYourCounter(Refused):
    counter: Counter


class CounterNeedsYourName(Refused):
    """A player may add a counter only for their own character or for the party."""


class OnlyTheGMHidesCounters(Refused):
    pass


class CounterIsUnchanged(Refused):
    counter: Counter


class CounterIsKnown(Refused):
    counter: Counter


class CounterFact(Fact):
    counter: Counter


class CounterAdded(CounterFact):
    pass


class CounterRevealed(CounterFact, story="learned"):
    pass


class CounterRemoved(CounterFact):
    pass


class CounterMoved(CounterFact):
    was: int
    stopped: bool = False  # it was asked to go past empty or full

    def recap_heading(self) -> Story | None:
        """Put a clock that has filled in the recap, and one that is no longer full."""
        return "changed" if self.counter.boxes in (self.counter.value, self.was) else None


class CounterTicked(CounterMoved):
    """A counter went up as time passed, or down again because an exchange was reopened."""


class CounterEnded(CounterFact):
    """A counter went with the scene or the session that it lasted for."""


class TickHeldBack(CounterFact):
    """A counter did not tick in a secret scene, because people outside that scene would have seen it move."""


def known(table: Table, viewer: Viewer | None = None) -> list[Counter]:
    """List the counters in every scene that a viewer knows of, oldest first. By default the viewer is the user."""
    viewer = viewer or table.viewer
    return [each for each in table.docs.every(Counter) if viewer.knows(each.known_to)]


def in_scene(table: Table, scene: int, viewer: Viewer) -> list[Counter]:
    """List the counters that a viewer may see in a scene: its own first, and then those that outlast it."""
    found = [each for each in known(table, viewer) if each.scene in (scene, None)]
    return sorted(found, key=lambda each: each.scene is None)


def readable(table: Table, key: int) -> Counter:
    """Return a counter, or refuse as if it did not exist if the user does not know of it."""
    counter = table.docs.get(Counter, key)
    if not table.viewer.knows(counter.known_to):
        raise NotThere
    return counter


def speaks_for(table: Table, owner: int | None) -> bool:
    """Say whether the user may add and change an owner's counters, which the GM always may."""
    if table.is_gm:
        return True
    if owner == THE_PARTY:
        return any(one.kind.in_the_party and people.plays(table, one) for one in table.docs.roster())
    character = table.docs.peek_as(Character, owner)
    return character is not None and people.plays(table, character)


def changeable(table: Table, key: int) -> Counter:
    """Return a counter, or refuse if the user may not change it."""
    counter = readable(table, key)
    if not speaks_for(table, counter.owner):
        raise NotYourCounter(counter)
    return counter


def _to_change(table: Table, key: int) -> Counter:
    """Return a counter as `changeable` does. If everyone knows of it, they hear of the action wherever it is taken."""
    counter = changeable(table, key)
    if counter.known_to is None:
        table.secrecy.openly = True
        table.action_scene = counter.scene or (MAIN_SCENE if table.peek_scene.secret else table.action_scene)
    return counter


def can_be_revealed(table: Table, counter: Counter) -> bool:
    """Say whether a counter is unknown to some of those who are here, or who are in its scene if it has one."""
    return not table.at(counter.scene or table.action_scene).secrecy.room.knows(counter.known_to)


def checked(plan: PreparedCounter) -> PreparedCounter:
    """Return a prepared counter with its name tidied, or refuse if its name or its numbers are impossible."""
    if plan.boxes is not None:
        limits.within(plan.boxes, "number of boxes", 1, limits.CLOCK_BOXES)
    limits.within(plan.value, "counter's value", *value_range(plan.boxes))
    return replace(plan, name=clean(plan.name, "counter's name", limits.NAME))


def start(table: Table, plan: PreparedCounter, lasts: Lasts = "scene", owner: int | None = None) -> None:
    """Put a checked counter into play, by default for the table's scene. This is never refused.

    One that is started in a private thread is known only there.
    """
    counter = Counter(id=table.new_id(), name=plan.name, boxes=plan.boxes, value=plan.value, tick=plan.tick)
    counter.lasts, counter.owner = lasts, owner
    counter.scene = table.action_scene if lasts == "scene" else None
    counter.known_to = [] if plan.secret else _known_here(table, counter)
    _tell(table, CounterAdded(table.docs.add(counter)))


def _known_here(table: Table, counter: Counter) -> list[int] | None:
    """Return the audience for a counter that is shown here. An owner who is here knows it after they leave."""
    venue = table.secrecy.venue
    if venue is None:
        return None
    owner = None if counter.scene else table.docs.peek_as(Character, counter.owner)
    return [venue, owner.player] if owner and owner.player and owner.player in table.secrecy.inside(venue) else [venue]


def _tell(table: Table, fact: CounterFact) -> None:
    """Report a fact to everyone who knows of its counter, and to nobody else."""
    audience, there = fact.counter.known_to, table.at(fact.counter.scene or table.action_scene)
    if audience is None:
        (table.at(MAIN_SCENE) if there.peek_scene.secret else there).news.announce(fact)
    elif there.peek_scene.venue in audience:
        there.news.announce(fact)
    else:
        table.news.tell_those(audience, fact)


def _nearest(counter: Counter, value: int) -> int:
    """Return the nearest value to this one that a counter can show."""
    least, most = value_range(counter.boxes)
    return max(least, min(value, most))


class AddCounter(Action):
    """Add a counter, which is a clock if it has boxes."""

    aside = True
    name: Words = ""
    boxes: int | None = None
    value: int = 0
    secret: bool = False
    owner: CharacterId | None = None  # or `THE_PARTY`
    tick: Period | None = None
    lasts: Lasts = "campaign"

    def apply(self, table: Table) -> None:
        if self.owner:
            with table.docs.only_looking():
                people.known(table, self.owner)
        if not speaks_for(table, self.owner):
            raise CounterNeedsYourName
        if not table.is_gm:
            if self.secret:
                raise OnlyTheGMHidesCounters
            theirs = [each for each in known(table) if each.owner == self.owner]
            limits.room_for(len(theirs), "counters for one owner", limits.COUNTERS_EACH)
        limits.room_for(len(table.docs.ids(Counter)), "counters in a campaign", limits.COUNTERS)
        plan = checked(PreparedCounter(self.name, self.boxes, self.value, self.secret, self.tick))
        # Only those that the user knows of are compared, so that a refusal gives no secret away.
        rivals = in_scene(table, table.action_scene, table.viewer) if self.lasts == "scene" else known(table)
        if twin := meant(plan.name, rivals, lambda each: each.name):
            raise CounterNameTaken(twin)
        start(table, plan, self.lasts, self.owner)


class SetCounter(Action):
    """Set a counter to a value, or move it up or down. A clock stops at empty and at full."""

    aside = True
    counter: int
    by: int = 0
    value: int | None = None

    def apply(self, table: Table) -> None:
        counter = _to_change(table, self.counter)
        was = wanted = counter.value
        if self.value is not None:
            wanted = limits.within(self.value, "counter's value", *value_range(counter.boxes))
        wanted += self.by
        if _nearest(counter, wanted) == was:
            raise CounterIsUnchanged(counter)
        counter.value = _nearest(counter, wanted)
        _tell(table, CounterMoved(counter, was, stopped=counter.value != wanted))


class RevealCounter(Action):
    """Show a secret counter, or one from a private thread, to everyone where this is typed."""

    aside = True
    counter: int

    def apply(self, table: Table) -> None:
        counter = changeable(table, self.counter)
        if not can_be_revealed(table, counter):
            raise CounterIsKnown(counter)
        here = _known_here(table.at(counter.scene or table.action_scene), counter)
        counter.known_to = here and sorted({*here, *(counter.known_to or ())})
        _tell(table, CounterRevealed(counter))


class RemoveCounter(Action):
    """Remove a counter."""

    aside = True
    counter: int

    def apply(self, table: Table) -> None:
        counter = _to_change(table, self.counter)
        table.docs.drop(counter)
        _tell(table, CounterRemoved(counter))


def _step(table: Table, counter: Counter, by: int) -> bool:
    """Move a counter as time passes or is taken back, and say whether it could move."""
    was, counter.value = counter.value, _nearest(counter, counter.value + by)
    if counter.value == was:
        return False
    fact = CounterTicked(replace(counter), was)  # a copy, since two scenes may end in one action
    _tell(table, fact)
    if counter.boxes in (counter.value, was) and not table.peek_scene.room.knows(counter.known_to):
        members = table.secrecy.members()  # who would not see the news, since it is not posted anywhere
        knowing = {table.campaign.gm, *(user for thread in counter.known_to or () for user in members.get(thread, ()))}
        if users := sorted(knowing.difference(people.need_no_notice(table))):
            table.news.call(users, fact, private=True)
    return True


def _tick(table: Table, period: Period, *, remind: bool = True) -> list[int]:
    """Add 1 to the counters that tick as the table's exchange, scene or session ends, and return those that moved.

    With `remind`, the GM is told of any that are held back.
    """
    venue, moved = None if period == "session" else table.peek_scene.venue, []
    for counter in table.docs.every(Counter):
        if counter.tick != period or (period != "session" and counter.scene not in (None, table.action_scene)):
            continue
        if venue is None or counter.secret or venue in (counter.known_to or ()):
            moved += [counter.id] if _step(table, counter, 1) else []
        elif remind and not counter.is_full:
            table.news.whisper(TickHeldBack(counter))
    return moved


def _end(table: Table, ending: Sequence[Counter]) -> None:
    for counter in ending:
        table.docs.drop(counter)
        _tell(table, CounterEnded(counter))


class Counters(Topic):
    """Counters and clocks, which every game has."""

    actions = (AddCounter, SetCounter, RevealCounter, RemoveCounter)

    def options(self, table: Table) -> Iterator[Action]:
        """Propose a few usual counters, and moving, revealing or removing each one that the user knows of."""
        yield AddCounter(owner=THE_PARTY, tick="scene", lasts="session")
        if table.is_gm:
            yield AddCounter(boxes=2, tick="exchange", lasts="scene")
            yield from (AddCounter(boxes=4, secret=True, tick=tick) for tick in ("exchange", "session"))
        for counter in known(table):
            yield from (SetCounter(counter.id, 1), SetCounter(counter.id, -1))
            yield from (RevealCounter(counter.id), RemoveCounter(counter.id))

    def options_as(self, table: Table, actor: Character) -> Iterator[Action]:
        """Propose a counter of a player character's own."""
        if actor.kind.in_the_party:
            yield AddCounter(owner=actor.id)

    def exchange_ends(self, table: Table, fight: Conflict, ended: EndedExchange) -> None:
        """Tick, unless the conflict is ending before anyone has had a turn in this exchange."""
        if ended.acted:
            ended.ticked = _tick(table, "exchange", remind=fight.exchange == 1)

    def exchange_reopens(self, table: Table, fight: Conflict, ended: EndedExchange) -> None:
        """Take back the ticks, and leave any other change that has been made since."""
        for counter in table.docs.peek_all(Counter, ended.ticked):
            _step(table, counter, -1)

    def scene_replaced(self, table: Table, old: Scene, still_fighting: Sequence[Character]) -> None:
        """Tick, and end the scene's own counters."""
        _tick(table, "scene")
        _end(table, [each for each in table.docs.every(Counter) if each.scene == old.id])

    def session_ends(self, table: Table) -> None:
        """Tick, and end the counters that last for a session."""
        _tick(table, "session")
        _end(table, [each for each in table.docs.every(Counter) if each.lasts == "session"])

    def forget(self, table: Table, character: Character) -> None:
        """Leave a departing character's counters to the GM."""
        for counter in table.docs.every(Counter):
            if counter.owner == character.id:
                counter.owner = None
