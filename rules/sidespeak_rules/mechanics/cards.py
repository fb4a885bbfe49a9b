"""The life of a contest once it is rolled: reviewed after every change, settled, perhaps taken back, and closed."""

from typing import Any

from sidespeak_rules.card import Card
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Attack, Blocking, Contest, Verdict
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Call, Game
from sidespeak_rules.mechanics import changes, fate, stakes, turns
from sidespeak_rules.mechanics.stakes.base import Answer, Outcome, Stakes
from sidespeak_rules.panel import Step, Tone
from sidespeak_rules.text import sentence

_BIG = 6  # shifts that make a moment worth a line in the recap


def of(game: Game, character: Character) -> list[Contest]:
    return [game.docs.get(Contest, key) for key in character.cards]


def review(game: Game, contest: Contest) -> None:
    """Follow a change to a card, and through to the other cards that hang on it."""
    now = stakes.of(game, contest)
    now.keep_up()
    _follow(game, now)
    if isinstance(contest.stake, Attack) and len(now.defender.cards) > 1:
        refresh(game, now.defender)
    if isinstance(contest.stake, Blocking):
        for other in game.docs.every(Contest):
            for block in (block for block in other.blocks if block.card == contest.id and not other.verdict):
                block.strength = contest.actor.total
                review(game, other)


def _follow(game: Game, now: Stakes[Any]) -> None:
    """A miss passes the turn, standing orders settle a hit, and whoever is next hears of it."""
    contest = now.contest
    if contest.verdict:
        return
    if not now.waits:
        contest.called = None
        _use_turn(game, contest)
    elif now.settles_itself and not contest.taken_back:
        settle(game, contest, Answer(), automatic=True)
    else:
        call(game, contest, now.waits_on)


def call(game: Game, card: Card, user: int, text: str = "This waits on you.") -> None:
    """Tell whoever the card now waits on, since editing it would not. A new card pings by itself."""
    if user not in (card.called, game.user) and card.id not in game.posts and not card.secret:
        game.calls.append(Call([user], text, card.id))
    card.called = user


def refresh(game: Game, character: Character) -> None:
    """Work out again the open cards aimed at a character whose condition has changed."""
    for card in of(game, character):
        if card.defence and card.defence.character == character.id and not card.verdict:
            game.redraws.add(card.id)
            if isinstance(card.stake, Attack):
                _follow(game, stakes.of(game, card))


def _use_turn(game: Game, contest: Contest) -> None:
    fight = game.scene.conflict
    if fight and contest.turn == fight.exchange and contest.actor.character:
        turns.pass_turn(game, contest.actor.character)
    contest.turn = None


def _pay_tags(game: Game, contest: Contest) -> None:
    owed = [invoke for side in contest.sides for invoke in side.invokes if invoke.owed_to and not invoke.handed_over]
    for news in fate.hand_over(game, [invoke.owed_to for invoke in owed if invoke.owed_to], contest.room):
        game.tell_beside(contest, news)
    for invoke in owed:
        invoke.handed_over = True


def settle(game: Game, contest: Contest, answer: Answer, *, automatic: bool = False) -> None:
    now = stakes.of(game, contest)
    title, waits = now.title(), now.waits
    before = changes.before(game, contest)
    outcome = now.land(answer) if waits else now.outcome()
    contest.verdict = Verdict(title, outcome.text, outcome.tone.name, changes.since(before), automatic)
    contest.verdict.entry, contest.verdict.by = game.number, game.user
    if fight := game.scene.conflict:
        contest.verdict.exchange, contest.verdict.used_turn = fight.exchange, contest.turn == fight.exchange
    wounded = answer.consequences or getattr(contest.stake, "forced", None)
    big = outcome.tone is Tone.OUT or wounded or (waits and not now.veiled and contest.shifts >= _BIG)
    befell = [change.bearer for change in contest.verdict.changes if change.bearer is not None]
    game.tell(outcome.text + (", by standing orders" if automatic else ""), contest, big=bool(big), befell=befell)
    _use_turn(game, contest)
    _pay_tags(game, contest)
    if waits and isinstance(contest.stake, Attack):
        for earlier in of(game, now.defender):
            if earlier.verdict and earlier is not contest:
                put_away(game, earlier)
        refresh(game, now.defender)


def take_back(game: Game, contest: Contest, verdict: Verdict) -> None:
    changes.reverse(game, verdict.changes)
    now = stakes.of(game, contest)
    now.lift()
    if isinstance(attack := contest.stake, Attack) and attack.forced not in now.defender.wounds.consequences:
        attack.forced = None
    for invoke in (invoke for side in contest.sides for invoke in side.invokes):
        if invoke.owed_to and invoke.handed_over:
            fate.take_back(game, invoke.owed_to)
            invoke.handed_over = False
    contest.verdict, contest.taken_back, contest.called = None, True, None
    news = f"Card {contest.number} is taken back, and is open again. It had ended: {verdict.outcome}"
    game.tell(news, contest, aloud=True, befell=contest.parties)
    if turn := turns.turn_back(game, contest, verdict):
        game.tell_beside(contest, turn)
    review(game, contest)


def _conclude(game: Game, contest: Contest) -> Verdict:
    """End a card that nobody settled. If it was still waiting, nothing of it lands."""
    if not contest.verdict:
        now = stakes.of(game, contest)
        unsettled = now.waits and not isinstance(contest.stake, Blocking)
        outcome = Outcome(f"Dropped: {now.outcome().text}", Tone.PLAIN) if unsettled else now.outcome()
        contest.verdict = Verdict(now.title(), outcome.text, outcome.tone.name)
        _use_turn(game, contest)
        _pay_tags(game, contest)
    return contest.verdict


def close(game: Game, contest: Contest) -> None:
    """Take a card out of play."""
    if not game.docs.peek(contest.id):
        return
    _conclude(game, contest)
    for party in contest.parties:
        game.character(party).cards.remove(contest.id)
    game.docs.drop(contest)


def put_away(game: Game, contest: Contest) -> None:
    """Close a card that play has moved past. One that offers a counterattack stays for that alone."""
    if any(each.earned_on == contest.id for each in game.scene.counterattacks):
        _conclude(game, contest).final = True
    else:
        close(game, contest)


def close_miss(game: Game, contest: Contest) -> None:
    """Using the spin or the counterattack that a miss gave away ends it, unless it still hit."""
    if contest.verdict or not stakes.of(game, contest).waits:
        put_away(game, contest)


def can_be_taken_back(contest: Contest) -> bool:
    return contest.verdict is not None and not contest.verdict.final


def changed(game: Game, contest: Contest, news: str) -> None:
    """Tell of a change to an open card together with where it now stands, and follow it through."""
    game.tell(f"{sentence(news)} Now: {stakes.of(game, contest).outcome().text}", contest)
    review(game, contest)


def require_open(card: object) -> Contest:
    if not isinstance(card, Contest):
        raise Refused("That card has no roll on it. Answer it with /accept or /refuse.")
    if card.verdict and card.verdict.final:
        raise Refused(f"Card {card.number} is over, and only its counterattack is left.")
    if card.verdict:
        raise Refused(f"Card {card.number} is settled. /take-back reopens it.", Step("Take back", "take-back", card.id))
    return card
