"""The life of a contest: opened, reviewed after every change, settled, perhaps taken back, and closed."""

from collections.abc import Iterable
from copy import deepcopy

from sidespeak_rules import dice, limits
from sidespeak_rules.card import Card
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Attack, Block, Blocking, Change, Condition, Contest, Maneuver, Side, Term, Verdict
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Call, Game
from sidespeak_rules.journal import Tally
from sidespeak_rules.mechanics import fate, sides, stakes, turns
from sidespeak_rules.mechanics.stakes.base import Answer, Outcome
from sidespeak_rules.names import match
from sidespeak_rules.panel import Step, Tone
from sidespeak_rules.scene import Scene, Spin
from sidespeak_rules.text import quote, sentence

_BIG = 6  # shifts that make a moment worth a line in the recap
_PARTS = ("wounds", "aspects", "spells")


def of(game: Game, character: Character) -> list[Contest]:
    return [game.docs.get(Contest, key) for key in character.cards]


def open_card(
    game: Game, contest: Contest, *others: Character, past: str | None = None, secret: bool = False
) -> Contest:
    """Roll a new contest. Everything that can refuse comes before the dice."""
    characters = [game.character(side.character) for side in contest.sides if side.character is not None]
    parties = {one.id: one for one in (*characters, *others)}
    game.post(contest, parties.values(), secret=secret)
    if contest.actor.character is not None:
        _take_action(game, contest, characters[0])
    for party in parties.values():
        _list(game, contest, party)
    _meet_blocks(game, contest, past)
    for side in contest.sides:
        sides.weigh(game, contest, side)
        if side.character in game.scene.full_defence and sides.is_defending(contest, side):
            side.fixed_terms.append(sides.FULL_DEFENCE)
    for side in contest.sides:
        sides.fill_pool(game, side)
        if side.character is not None and side.ladder and side.keep == dice.POOL:
            game.events.append(Tally("dice", side.character, side.dice_total))
    game.docs.add(contest)
    now = stakes.of(game, contest)
    game.tell(f"{now.outcome().text} ({now.title()})", contest, big=not now.waits and abs(contest.shifts) >= _BIG + 1)
    review(game, contest)
    if contest.actor.character is None:
        close(game, contest)
    return contest


def _list(game: Game, contest: Contest, party: Character) -> None:
    if len(party.cards) >= limits.OPEN_CARDS:
        idle = next((card for card in of(game, party) if card.verdict or not stakes.of(game, card).waits), None)
        if not idle:
            raise Refused(f"{party} already has {limits.OPEN_CARDS} cards waiting. Settle some with /accept.")
        close(game, idle)
    party.cards.append(contest.id)
    contest.parties.append(party.id)
    if not contest.secret and not party.hidden and stakes.of(game, contest).takes_turn:
        turns.join(game, party)


def _take_action(game: Game, contest: Contest, actor: Character) -> None:
    if contest.secret:
        for earlier in of(game, actor):
            if earlier.secret and earlier.actor.character == actor.id and not stakes.of(game, earlier).waits:
                close(game, earlier)
        return
    if actor.role == "minions" and actor.attached:
        raise Refused(f"{actor.name} are attached to a leader, who rolls for them. /npc detach frees them.")
    if actor.role == "companion":
        contest.notes += _act_alone(game, actor)
    counter = isinstance(contest.stake, Attack) and contest.stake.counter
    fight = game.scene.conflict
    if fight and stakes.of(game, contest).takes_turn and not counter:
        if not actor.hidden:
            turns.join(game, actor)
        contest.turn = fight.exchange
        contest.notes += filter(None, [turns.out_of_turn(game, actor)])
        if penalty := fight.moved.pop(actor.id, 0):
            contest.actor.fixed_terms.append(Term("moving", -penalty))
    acts(game, actor, contest, keeps_guard=counter or bool(fight and contest.turn is None))


def _act_alone(game: Game, companion: Character) -> list[str]:
    companion.attached = False
    if companion.independent or companion.paid_to_act:
        return []
    fate.spend(game, companion, 1, f"{companion.name} acting alone in this scene")
    companion.paid_to_act = True
    return [f"{fate.purse(game, companion)} pays 1 fate point for {companion} to act alone in this scene."]


def acts(game: Game, actor: Character, contest: Contest | None = None, *, keeps_guard: bool = False) -> None:
    """Let lapse whatever lasts only until this character, or anyone, next acts."""
    for card in of(game, actor):
        mine = card.actor.character == actor.id
        if card.verdict or (mine and (isinstance(card.stake, Blocking) or not stakes.of(game, card).waits)):
            close(game, card)
    scene = game.scene
    game.redraws.update(each.earned_on for each in scene.counterattacks if each.blocker == actor.id)
    scene.counterattacks = [each for each in scene.counterattacks if each.blocker != actor.id]
    if not keeps_guard:
        scene.full_defence = [key for key in scene.full_defence if key != actor.id]
        if not scene.conflict:
            scene.blocks = [block for block in scene.blocks if block.blocker != actor.id]
    waiting, scene.spins = scene.spins, []
    for spin in waiting:
        game.redraws.update(filter(None, (spin.earned_on, spin.next_action)))
        if contest and spin.next_action is None and not spin.value:
            scene.spins.append(Spin(spin.holder, spin.earned_on, contest.id))
        elif contest and spin.value:
            rolls = [side for side in contest.sides if spin.whose in (None, side.character)]
            for side in rolls[:1]:
                add_spin(game, spin, side, spin.value)


def add_spin(game: Game, spin: Spin, side: Side, value: int) -> None:
    side.fixed_terms.append(Term(f"{game.character(spin.holder)}'s spin", value))


def preventing(game: Game) -> list[Block]:
    return [block for block in game.scene.blocks if block.ward is None]


def block_named(game: Game, name: str) -> Block:
    strongest_first = sorted(preventing(game), key=lambda block: -block.strength)
    hint = "" if strongest_first else "Nobody is blocking an action now."
    return deepcopy(match(name, strongest_first, "block", lambda block: block.action, hint=hint))


def _meet_blocks(game: Game, contest: Contest, past: str | None) -> None:
    if contest.defence and isinstance(contest.stake, Attack | Maneuver):
        guards = [block for block in game.scene.blocks if block.ward == contest.defence.character]
        guards = [block for block in guards if block.blocker != contest.actor.character]
        contest.blocks += deepcopy(sorted(guards, key=lambda block: -block.strength)[:1])
    if past:
        contest.blocks.append(block_named(game, past))
    elif contest.actor.character is not None and not isinstance(contest.stake, Blocking):
        side = game.character(contest.actor.character).side
        hostile = [block for block in preventing(game) if game.character(block.blocker).side != side]
        contest.notes += [f"{block.name} is blocking {quote(block.action)}; see More." for block in hostile[:2]]


def review(game: Game, contest: Contest) -> None:
    """Follow a change: a miss passes the turn, standing orders settle a hit, and whoever is next hears of it."""
    if contest.verdict:
        return
    stakes.of(game, contest).keep_up()
    now = stakes.of(game, contest)
    if not now.waits:
        contest.called = None
        _use_turn(game, contest)
    elif now.settles_itself and not contest.taken_back:
        settle(game, contest, Answer(), automatic=True)
    else:
        call(game, contest, now.waits_on)
    _review_queue(game, contest)


def call(game: Game, card: Card, user: int) -> None:
    """An edit pings nobody, so say when the wait passes to someone else. A new card pings by itself."""
    if user not in (card.called, game.user) and card.id not in game.posts and not card.secret:
        game.calls.append(Call([user], f"Card {card.number} waits on you.", card.id))
    card.called = user


def _review_queue(game: Game, contest: Contest) -> None:
    """The hits behind this one have different choices now."""
    if isinstance(contest.stake, Attack) and contest.defence and contest.defence.character:
        refresh(game, game.character(contest.defence.character), after=contest.id)


def refresh(game: Game, character: Character, after: int = 0) -> None:
    """Work out again the open cards aimed at a character whose condition has changed."""
    for card in of(game, character):
        aimed = card.defence is not None and card.defence.character == character.id
        if card.id > after and aimed and not card.verdict and game.docs.peek(card.id):
            game.redraws.add(card.id)
            if isinstance(card.stake, Attack) and stakes.of(game, card).waits:
                if character.out:
                    close(game, card, Outcome(f"{character} is already out", Tone.MISS))
                elif stakes.of(game, card).settles_itself and not card.taken_back:
                    settle(game, card, Answer(), automatic=True)
                else:
                    call(game, card, stakes.of(game, card).waits_on)


def _use_turn(game: Game, contest: Contest) -> None:
    fight = game.scene.conflict
    if fight and contest.turn == fight.exchange and contest.actor.character:
        turns.pass_turn(game, contest.actor.character)
    contest.turn = None


def _pay_tags(game: Game, contest: Contest) -> None:
    owed = [invoke for side in contest.sides for invoke in side.invokes if invoke.owed_to is not None]
    fate.hand_over(game, [invoke.owed_to for invoke in owed if invoke.owed_to])
    for invoke in owed:
        invoke.owed_to = None


def _bearers(game: Game, contest: Contest) -> Iterable[Character | Scene]:
    yield game.scene
    for party in map(game.character, contest.parties):
        yield party
        yield from (one for one in map(game.character, party.followers) if one.id not in contest.parties)


def _condition(bearer: Character | Scene) -> Condition:
    return deepcopy(Condition(getattr(bearer, "wounds", None), bearer.aspects, bearer.spells))


def settle(game: Game, contest: Contest, answer: Answer, *, automatic: bool = False) -> None:
    now = stakes.of(game, contest)
    title, waits = now.title(), now.waits
    before = [(bearer, _condition(bearer)) for bearer in _bearers(game, contest)]
    outcome = now.land(answer) if waits else now.outcome()
    changes = [change for bearer, was in before if (change := _change(bearer, was))]
    contest.verdict = Verdict(title, outcome.text, outcome.tone.name, changes, automatic)
    wounded = any(
        change.after.wounds
        and change.before.wounds
        and change.after.wounds.consequences != change.before.wounds.consequences
        for change in changes
    )
    big = outcome.tone is Tone.OUT or wounded or (waits and not now.veiled and contest.shifts >= _BIG)
    game.tell(outcome.text + ", by standing orders" * automatic, contest, big=big)
    _use_turn(game, contest)
    _pay_tags(game, contest)
    if waits and isinstance(contest.stake, Attack):
        for earlier in of(game, now.defender):
            if earlier.verdict and earlier is not contest:
                close(game, earlier)
        refresh(game, now.defender)


def _change(bearer: Character | Scene, before: Condition) -> Change | None:
    after = _condition(bearer)
    for part in _PARTS:
        if getattr(before, part) == getattr(after, part):
            setattr(before, part, None)
            setattr(after, part, None)
    return None if before == after else Change(bearer.id if isinstance(bearer, Character) else None, before, after)


def take_back(game: Game, contest: Contest) -> None:
    assert contest.verdict
    for change in contest.verdict.changes:
        bearer = game.scene if change.bearer is None else game.docs.find(Character, change.bearer)
        for part in (part for part in _PARTS if getattr(change.after, part) is not None):
            if getattr(bearer, part, None) != getattr(change.after, part):
                raise Refused("Play has built on that result since, so it stands. The GM can /undo step by step.")
            setattr(bearer, part, deepcopy(getattr(change.before, part)))
    now = stakes.of(game, contest)
    now.lift()
    if isinstance(attack := contest.stake, Attack) and attack.forced not in now.defender.wounds.consequences:
        attack.forced = None
    contest.verdict, contest.taken_back = None, True
    review(game, contest)


def close(game: Game, contest: Contest, outcome: Outcome | None = None) -> None:
    """Take a card out of play. If it was still waiting, nothing of it lands."""
    if not game.docs.peek(contest.id):
        return
    if not contest.verdict:
        now = stakes.of(game, contest)
        unsettled = now.waits and not isinstance(contest.stake, Blocking)
        outcome = outcome or (Outcome(f"Dropped: {now.outcome().text}", Tone.PLAIN) if unsettled else now.outcome())
        contest.verdict = Verdict(now.title(), outcome.text, outcome.tone.name)
        _use_turn(game, contest)
        _pay_tags(game, contest)
    for party in contest.parties:
        game.character(party).cards.remove(contest.id)
    game.docs.drop(contest)


def close_miss(game: Game, contest: Contest) -> None:
    """Using the spin or the counterattack that a miss gave away closes it, unless it still hit."""
    if contest.verdict or not stakes.of(game, contest).waits:
        close(game, contest)


def changed(game: Game, contest: Contest, news: str) -> None:
    """Tell of a change to an open card together with where it now stands, and follow it through."""
    game.tell(f"{sentence(news)} Now: {stakes.of(game, contest).outcome().text}", contest)
    review(game, contest)


def require_open(card: object) -> Contest:
    if not isinstance(card, Contest):
        raise Refused("That card has no roll on it. Answer it with /accept or /refuse.")
    if card.verdict:
        raise Refused(f"Card {card.number} is settled. /take-back reopens it.", Step("Take back", "take-back", card.id))
    return card
