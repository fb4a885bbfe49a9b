"""The life of a contest: rolled, reviewed after every change, settled, perhaps taken back, and closed."""

from collections.abc import Callable, Sequence
from typing import Any

from sidespeak_rules import limits
from sidespeak_rules.engine import (
    benefit_costs,
    benefits,
    fate,
    hidden_again,
    modifiers,
    people,
    resolvers,
    sides,
    turns,
)
from sidespeak_rules.engine import take_back as engine_take_back
from sidespeak_rules.engine.resolvers import Stakes, Standing
from sidespeak_rules.engine.sides import NONE, Extras
from sidespeak_rules.engine.table import Table
from sidespeak_rules.facts import Fact, Refused, Story
from sidespeak_rules.maths import dice
from sidespeak_rules.state.card import Card
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.contest import Contest, Pressed, Result, Side, Term, Verdict
from sidespeak_rules.state.journal import Tally
from sidespeak_rules.state.roll_data import AttackStake, Timed

_WILD = 7  # a miss or a plain roll this far out is worth a line in the recap
_BIG = 6  # and so is a success by this much


class TooManyCards(Refused):
    character: Character


class AlreadySettled(Refused):
    contest: Contest


class NothingIsRolled(Refused):
    contest: Contest


class NotYoursToSettle(Refused):
    contest: Contest


class Tried(Fact):
    """What a contest was an attempt at."""

    contest: Contest


class Rolled(Fact):
    contest: Contest


class Changed(Fact):
    contest: Contest
    by: tuple[Fact, ...]


class Settled(Fact):
    contest: Contest
    landed: Fact
    automatic: bool

    def story(self) -> Story | None:
        return self.landed.story()


class Dropped(Fact):
    contest: Contest


class TakenBack(Fact):
    contest: Contest
    verdict: Verdict
    secrets: frozenset[str] = frozenset()  # the names that it had revealed, and that are hidden again


class WaitsOnYou(Fact):
    card: Card


def of(table: Table, character: Character) -> list[Contest]:
    return [table.docs.get(Contest, key) for key in character.cards]


def still_open(table: Table, key: int) -> Contest:
    """Return the open contest that an action answers."""
    contest = table.card(Contest, key)
    if contest.verdict:
        raise AlreadySettled(contest)
    return contest


def still_rolling(table: Table, key: int) -> Contest:
    """Return an open contest whose dice and sums can be changed."""
    contest = still_open(table, key)
    if contest.is_dealt:
        raise NothingIsRolled(contest)
    return contest


def note(table: Table, contest: Contest, fact: Fact) -> None:
    contest.notes.append(table.word(fact))


def show_wounds(table: Table, contest: Contest, character: Character) -> None:
    """A card that names someone's box or consequence gives their tracks away to all who see it."""
    character.shown.tracks |= table.is_open(contest) and character.seen_by(contest.room)


def drop_notes(contest: Contest, kind: type[Fact]) -> None:
    contest.notes = [each for each in contest.notes if each.code != kind.code]


def _parties(table: Table, contest: Contest, others: Sequence[Character]) -> list[Character]:
    keys = [*(side.character for side in contest.sides), *(side.vehicle for side in contest.sides)]
    return list({one.id: one for one in (*map(table.character, filter(None, keys)), *others)}.values())


def roll(table: Table, contest: Contest, *others: Character, extras: Extras = NONE, secret: bool = False) -> Contest:
    """Put a new contest on the table and roll it. `others` are the characters that it concerns but who do not roll."""
    parties = _parties(table, contest, others)
    table.post(contest, parties, secret=secret)
    if contest.actor.character is not None:
        if extras.stunts:
            benefit_costs.press_named(table, contest, contest.actor, extras.stunts)
            contest.free = _is_free(table, contest)
        _take_action(table, contest, parties[0])
    for party in parties:
        _list(table, contest, party)
    for topic in table.topics:
        topic.before_dice(table, contest, extras)
    for side in contest.sides:
        modifiers.weigh(table, contest, side)
    for side in contest.sides:
        sides.fill_pool(table, side)
        if side.character is not None and side.ladder and side.keep == dice.POOL:
            table.tallies.append(Tally("dice", side.character, side.dice_total))
    table.tell(Rolled(contest), contest, big=not resolvers.of(table, contest).waits and abs(contest.shifts) >= _WILD)
    if contest.actor.character is None:
        close(table, contest)
    else:
        _altered(table, contest)
    return contest


def add(table: Table, contest: Contest, *others: Character, beside: Contest | None, secret: bool = False) -> Contest:
    """Put up a card that is nobody's action: it comes of another card, or of a hazard."""
    parties = _parties(table, contest, others)
    table.about = beside
    table.post(contest, parties)
    if secret:  # for the GM alone, whoever's action brought it on
        contest.audience, contest.venue, table.about = [], None, beside
    for party in parties:
        _list(table, contest, party)
    for topic in table.topics if contest.actor.dice and contest.defence else ():
        topic.before_dice(table, contest, NONE)
    for side in contest.sides:
        modifiers.weigh(table, contest, side)
    for side in contest.sides:
        sides.fill_pool(table, side)
    table.tell(Rolled(contest), contest)
    table.about = beside if secret else beside or contest
    return contest


def reweigh(table: Table, contest: Contest, side: Side) -> None:
    """Redo a side's sums. Its dice stay, and any that are now added are rolled."""
    modifiers.weigh(table, contest, side)
    for each in contest.sides:
        sides.fill_pool(table, each)
    if side is contest.actor and side.character is not None and contest.free != _is_free(table, contest):
        _set_free(table, contest, side.character, free=not contest.free)


def _is_free(table: Table, contest: Contest) -> bool:
    return bool(contest.actor.pressed and benefits.on(table, contest, contest.actor).every("free action"))


def _set_free(table: Table, contest: Contest, actor: int, *, free: bool) -> None:
    fight, contest.free = table.scene.conflict, free
    if not fight or not resolvers.of(table, contest).takes_turn or contest.first_card != contest.id:
        return
    if free and contest.turn_used == fight.exchange and actor in fight.acted:
        fight.acted.remove(actor)
    contest.turn, contest.turn_used = None if free else fight.exchange, None
    drop_notes(contest, turns.OutOfTurn)
    drop_notes(contest, turns.AlreadyActed)


def let_go(table: Table, contest: Contest, record: Pressed) -> None:
    for topic in table.topics:
        topic.lets_go(table, contest, record)


def _altered(table: Table, contest: Contest) -> None:
    for topic in table.topics:
        topic.altered(table, contest)


def _list(table: Table, contest: Contest, party: Character) -> None:
    if len(party.cards) >= limits.OPEN_CARDS:
        idle = next((card for card in of(table, party) if card.verdict or not resolvers.of(table, card).waits), None)
        if not idle:
            raise TooManyCards(party)
        close(table, idle)
    party.cards.append(contest.id)
    contest.parties.append(party.id)
    if resolvers.of(table, contest).takes_turn:
        turns.join_if_seen(table, party)


def is_counterattack(contest: Contest | None) -> bool:
    return contest is not None and isinstance(contest.stake, AttackStake) and contest.stake.counter


def _take_action(table: Table, contest: Contest, actor: Character) -> None:
    if contest.secret:
        for earlier in of(table, actor):
            if earlier.secret and earlier.actor.character == actor.id and not resolvers.of(table, earlier).waits:
                close(table, earlier)
        return
    for topic in table.topics:
        topic.sets_out(table, actor, contest)
    fight = table.scene.conflict
    if fight and resolvers.of(table, contest).takes_turn and not (is_counterattack(contest) or contest.free):
        turns.join_if_seen(table, actor)
        if remark := turns.out_of_turn(table, fight, actor):
            note(table, contest, remark)
        contest.turn = fight.exchange
        if penalty := fight.moved.pop(actor.id, 0):
            contest.actor.fixed_terms.append(Term("moving", -penalty))
            contest.actor.borders += fight.borders.get(actor.id, ())
    acts(table, actor, contest)


def acts(table: Table, actor: Character, contest: Contest | None) -> None:
    """Let lapse whatever lasts only until this character, or anyone, next acts."""
    for card in of(table, actor):
        now = resolvers.of(table, card)
        theirs = card.actor.character in (actor.id, None)  # a hazard never acts again to clear its misses away
        if card.verdict or (theirs and (now.in_force_at_once or not now.waits)):
            put_away(table, card)
    for topic in table.topics:
        topic.acts(table, actor, contest)


def lowers_guard(table: Table, contest: Contest | None) -> bool:
    """Say whether an action ends its actor's full defence. In a conflict, only their turn's action does."""
    if contest is None:
        return True
    return contest.turn is not None if table.scene.conflict else not is_counterattack(contest)


def changed(table: Table, contest: Contest, *by: Fact) -> None:
    """Tell of a change to an open card, together with where it now stands."""
    contest.lessen()
    table.tell(Changed(contest, by), contest)
    _altered(table, contest)


def call(table: Table, card: Card, user: int) -> None:
    """Tell whoever a card now waits on, unless they know. A new card calls by itself."""
    if user not in (card.called, table.user) and card.id not in table.posted and not card.secret:
        table.call([user], WaitsOnYou(card), card)
    card.called = user


def use_turn(table: Table, contest: Contest) -> None:
    table = table.at(contest.scene)
    fight = table.scene.conflict
    if fight and contest.turn == fight.exchange and contest.actor.character:
        again = contest.actor.character in fight.acted
        if again:
            _keep_turn_used(table, table.character(contest.actor.character))
        contest.turn_used = None if again else fight.exchange
        turns.pass_turn(table, contest.actor.character)
    contest.turn = None


def _keep_turn_used(table: Table, character: Character) -> None:
    """Stop a stunt that cost someone's action from giving the turn back, because they have since acted anyway."""
    for side in (side for card in of(table, character) for side in card.sides if side.character == character.id):
        for record in side.pressed:
            record.turn = None


def _pay_tags(table: Table, contest: Contest) -> None:
    owed = [invoke for side in contest.sides for invoke in side.invokes if invoke.owed_to and not invoke.handed_over]
    for paid in fate.hand_over(table, [invoke.owed_to for invoke in owed if invoke.owed_to]):
        table.tell_beside(contest, paid)
    for invoke in owed:
        invoke.handed_over = True


def require_say(now: Stakes[Any]) -> None:
    """Refuse anyone who may not settle a card. One that waits for nobody is either side's to let stand."""
    if not now.waits:
        require_side(now.table, now.contest)
    elif not now.may_settle():
        raise NotYoursToSettle(now.contest)


def require_side(table: Table, contest: Contest) -> None:
    if not any(people.controls(table, table.character(side.character)) for side in contest.rollers):
        raise NotYoursToSettle(contest)


def _verdict(table: Table, contest: Contest, title: str, outcome: Fact, result: Result) -> Verdict:
    return Verdict(title, table.word(outcome, contest.room).text, result)


def settle(table: Table, contest: Contest, land: Callable[[], Fact], *, automatic: bool = False) -> None:
    """End a contest. If it is a success, `land` applies it and says what came of it."""
    now = resolvers.of(table, contest)
    title, waited = table.word(Tried(contest), contest.room).text, now.waits
    big = waited and not now.veiled and contest.shifts >= _BIG
    before, unlanded = engine_take_back.before(table, contest), now.result
    landed = land() if waited else Standing(contest)
    verdict = _verdict(table, contest, title, landed, now.result_of(landed) or unlanded)
    verdict.changes, verdict.automatic = engine_take_back.since(before), automatic
    verdict.entry, verdict.by = table.number, table.user
    if fight := table.scene.conflict:
        verdict.exchange = fight.exchange
        verdict.used_turn = contest.turn == fight.exchange and contest.actor.character not in fight.acted
    befell = [change.bearer for change in verdict.changes if change.bearer is not None]
    table.tell(Settled(contest, landed, automatic), contest, big=big or now.is_memorable(landed), befell=befell)
    if resolvers.of(table, contest).goes_on:
        verdict.used_turn = False
        contest.earlier.append(verdict)
    else:
        contest.verdict = verdict
        use_turn(table, contest)
        _pay_tags(table, contest)
    for struck in now.hit_by_it if waited else ():
        for earlier in of(table, struck):
            if earlier.verdict and earlier is not contest:
                put_away(table, earlier)


def take_back(table: Table, contest: Contest, verdict: Verdict) -> None:
    for each in reversed([*contest.earlier, *filter(None, [contest.verdict])]):
        engine_take_back.reverse(table, each.changes)
    contest.earlier = []
    resolvers.of(table, contest).lift()
    if isinstance(contest.stake, Timed):
        contest.stake.took_longer = False
    for invoke in (invoke for side in contest.sides for invoke in side.invokes):
        if invoke.owed_to and invoke.handed_over:
            fate.take_back(table, invoke.owed_to)
            invoke.handed_over = False
    contest.verdict, contest.taken_back, contest.called = None, True, None
    for topic in table.topics:
        topic.reopened(table, contest)
    secrets = hidden_again.withdraw_findings(table, contest)
    table.tell(TakenBack(contest, verdict, secrets), contest, befell=contest.parties)
    if turn := turns.turn_back(table, contest, verdict):
        table.tell_beside(contest, turn)


def _conclude(table: Table, contest: Contest) -> Verdict:
    """End a card that nobody settled. If it was still waiting, nothing of it lands."""
    if not contest.verdict:
        now, title = resolvers.of(table, contest), table.word(Tried(contest), contest.room).text
        if now.waits and not now.in_force_at_once:
            contest.verdict = _verdict(table, contest, title, Dropped(contest), "dropped")
        else:
            contest.verdict = _verdict(table, contest, title, Standing(contest), now.result)
        use_turn(table, contest)
        _pay_tags(table, contest)
    return contest.verdict


def close(table: Table, contest: Contest) -> None:
    """Take a card out of play."""
    _conclude(table, contest)
    for party in contest.parties:
        table.character(party).cards.remove(contest.id)
    table.docs.drop(contest)


def put_away(table: Table, contest: Contest) -> None:
    """Close a card that play has moved past. One that still offers something stays for that alone."""
    if any(topic.holds_open(table, contest) for topic in table.topics):
        _conclude(table, contest).final = True
    else:
        close(table, contest)


def put_away_miss(table: Table, key: int) -> None:
    """Using the spin or the counterattack that a miss gave away ends it, unless it still hit."""
    contest = table.docs.find(Contest, key)
    if contest and (contest.verdict or not resolvers.of(table, contest).waits):
        put_away(table, contest)
