"""Taking an action: what it costs, what lapses because of it, and its dice."""

from sidespeak_rules import dice, limits
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Attack, Blocking, Contest, Side, Term
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.journal import Tally
from sidespeak_rules.mechanics import blocks, cards, fate, offers, people, sides, stakes, turns
from sidespeak_rules.scene import Spin
from sidespeak_rules.text import possessive

_WILD = 7  # a miss or a plain roll this far out is worth a line in the recap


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
    blocks.meet(game, contest, past)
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
    roller = "" if contest.actor.character is not None else f"{_roller(game)} rolls: "
    game.tell(
        f"{roller}{now.outcome().text} ({now.title()}{'; as rolled' if now.waits else ''})",
        contest,
        big=not now.waits and abs(contest.shifts) >= _WILD,
    )
    cards.review(game, contest)
    if contest.actor.character is None:
        cards.close(game, contest)
    return contest


def _roller(game: Game) -> str:
    """Say who threw dice that belong to no character."""
    if game.is_gm:
        return "The GM"
    with game.docs.only_looking():
        mine = people.own(game)
    return f"{possessive(mine[0])} player" if mine else "Someone with no character"


def _list(game: Game, contest: Contest, party: Character) -> None:
    if len(party.cards) >= limits.OPEN_CARDS:
        idle = next((card for card in cards.of(game, party) if card.verdict or not stakes.of(game, card).waits), None)
        if not idle:
            raise Refused(f"{party} already has {limits.OPEN_CARDS} cards waiting. Settle some with /accept.")
        cards.close(game, idle)
    party.cards.append(contest.id)
    contest.parties.append(party.id)
    if contest.audience is None and not party.hidden and stakes.of(game, contest).takes_turn:
        turns.join(game, party)


def _take_action(game: Game, contest: Contest, actor: Character) -> None:
    if contest.secret:
        for earlier in cards.of(game, actor):
            if earlier.secret and earlier.actor.character == actor.id and not stakes.of(game, earlier).waits:
                cards.close(game, earlier)
        return
    if actor.role == "minions" and people.led_by(game, actor):
        raise Refused(f"{actor.name} are attached to a leader, who rolls for them. /npc detach frees them.")
    if actor.role == "companion":
        contest.notes += _act_alone(game, actor)
    counter = isinstance(contest.stake, Attack) and contest.stake.counter
    fight = game.scene.conflict
    if fight and stakes.of(game, contest).takes_turn and not counter:
        if contest.audience is None and not actor.hidden:
            turns.join(game, actor)
        contest.turn = fight.exchange
        contest.notes += filter(None, [turns.out_of_turn(game, actor)])
        if penalty := fight.moved.pop(actor.id, 0):
            contest.actor.fixed_terms.append(Term("moving", -penalty))
    acts(game, actor, contest, keeps_guard=counter or bool(fight and contest.turn is None))


def _act_alone(game: Game, companion: Character) -> list[str]:
    people.detach(game, companion)
    if companion.independent or companion.paid_to_act:
        return []
    fate.spend(game, companion, 1, f"{companion.name} acting alone in this scene")
    companion.paid_to_act = True
    payer = game.name(fate.purse(game, companion))
    return [f"{payer} pays 1 fate point for {game.name(companion)} to act alone in this scene."]


def acts(game: Game, actor: Character, contest: Contest | None = None, *, keeps_guard: bool = False) -> None:
    """Let lapse whatever lasts only until this character, or anyone, next acts."""
    for card in cards.of(game, actor):
        mine = card.actor.character == actor.id
        if card.verdict or (mine and (isinstance(card.stake, Blocking) or not stakes.of(game, card).waits)):
            cards.put_away(game, card)
    scene = game.scene
    countering = contest is not None and isinstance(contest.stake, Attack) and contest.stake.counter
    if not countering and (contest is None or stakes.of(game, contest).takes_turn):
        game.redraws.update(each.earned_on for each in scene.counterattacks if each.blocker == actor.id)
        scene.counterattacks = [each for each in scene.counterattacks if each.blocker != actor.id]
    offers.let_refusals_stand(game, actor)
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
