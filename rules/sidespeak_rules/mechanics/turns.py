"""Initiative, turns and exchanges."""

from collections.abc import Iterator

from sidespeak_rules.audience import EVERYONE
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Contest, Verdict
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Call, Game
from sidespeak_rules.mechanics import fate, people
from sidespeak_rules.scene import SCENE, Conflict, EndedExchange
from sidespeak_rules.text import possessive


def conflict(game: Game) -> Conflict:
    if not game.scene.conflict:
        raise Refused("There is no conflict under way. The GM starts one with /conflict start.")
    return game.scene.conflict


def initiative(character: Character, fight: Conflict) -> tuple[int, int, bool]:
    """Return a key that sorts the first to act first. Equals keep the order in which they joined."""
    skill = "Alertness" if fight.kind == "physical" else "Empathy"
    rank = character.rank(skill) + sum(stunt.initiative for stunt in character.sheet.stunts)
    return -rank, -character.rank("Resolve"), character.role != "player"


def join(game: Game, character: Character) -> None:
    character.stage = "engaged"
    fight = game.scene.conflict
    if fight and character.id not in fight.order:
        mine = initiative(character, fight)
        later = (at for at, other in enumerate(fight.order) if initiative(game.character(other), fight) > mine)
        fight.order.insert(next(later, len(fight.order)), character.id)
    for follower in map(game.character, character.followers):
        if follower.attached and not follower.hidden:
            join(game, follower)


def leave(game: Game, character: Character) -> None:
    if fight := game.scene.conflict:
        for listing in (fight.order, fight.acted, fight.holding, fight.surprised, fight.treated, fight.resting):
            listing[:] = [key for key in listing if key != character.id]
        fight.moved.pop(character.id, None)
        fight.last = None
        if fight.up == character.id:
            fight.up = None


def takes_turns(game: Game, character: Character) -> bool:
    if character.role == "companion" and not (character.independent or character.paid_to_act):
        return False
    return not character.out and not people.led_by(game, character)


def yet_to_act(game: Game, fight: Conflict) -> Iterator[Character]:
    """Yield those with a turn left in this exchange, in order, with any who hold at the end."""
    left = [key for key in fight.order if key not in fight.acted]
    for key in sorted(left, key=fight.holding.__contains__):
        character = game.docs.peek(key)
        if isinstance(character, Character) and takes_turns(game, character):
            yield character


def up(game: Game) -> list[Character]:
    """Return whose turn it is: one character at a live table, and all who have yet to act by post."""
    fight = game.scene.conflict
    if not fight:
        return []
    waiting = yet_to_act(game, fight)
    return list(waiting) if game.campaign.by_post else [one for one in [next(waiting, None)] if one]


def unsettled_action(game: Game, character: Character) -> Contest | None:
    """Return what a character has rolled in this exchange, if their turn has yet to pass for it."""
    fight, cards = game.scene.conflict, map(game.docs.peek, character.cards)
    mine = (card for card in cards if isinstance(card, Contest) and card.actor.character == character.id)
    return next((card for card in mine if fight and card.turn == fight.exchange), None)


def awaited(game: Game) -> list[Character]:
    """Return those who are up and have not rolled."""
    return [one for one in up(game) if not unsettled_action(game, one)]


def out_of_turn(game: Game, character: Character) -> str:
    fight = game.scene.conflict
    if not fight or character.id not in fight.order:
        return ""
    if character.id in fight.acted or unsettled_action(game, character):
        return f"{character} has already acted in this exchange."
    current = up(game)
    if character.id in fight.holding or not current or character in current:
        return ""
    return f"Out of turn: it is {possessive(current[0])}."


def pass_turn(game: Game, character: int) -> None:
    fight = game.scene.conflict
    if fight and character in fight.order and character not in fight.acted:
        fight.acted.append(character)
        fight.holding = [key for key in fight.holding if key != character]


def end_exchange(game: Game, fight: Conflict) -> None:
    scene = game.scene
    for news in fate.hand_over(game, fight.owed, EVERYONE):
        game.announce(news)
    fight.last = EndedExchange(
        fight.up,
        fight.acted,
        fight.holding,
        fight.surprised,
        fight.treated,
        list(fight.resting),
        fight.owed,
        fight.moved,
        scene.blocks,
        scene.full_defence,
    )
    scene.blocks, scene.full_defence = [], []
    fight.acted, fight.resting = fight.resting, []
    fight.holding, fight.surprised, fight.treated, fight.owed, fight.moved = [], [], [], [], {}
    fight.exchange += 1
    fight.up = None


def turn_back(game: Game, contest: Contest, verdict: Verdict) -> str:
    """Give back the turn that a settlement passed, and the exchange that it ended. Return the news of that."""
    fight, actor = game.scene.conflict, contest.actor.character
    if not fight or verdict.exchange is None:
        return ""
    regained = actor if verdict.used_turn else None
    news = ""
    if verdict.exchange != fight.exchange:
        last = fight.last if verdict.exchange == fight.exchange - 1 and not _has_begun(game, fight) else None
        if not last:
            return "Play has gone on to a later exchange, so the turn stays where it is"
        left = [key for key in fight.order if key == regained or key not in last.acted]
        if not any(takes_turns(game, game.character(key)) for key in left):
            return ""
        _reopen(game, fight, last)
        news = f"It is exchange {fight.exchange} again"
    if regained is not None and regained in fight.acted:
        fight.acted.remove(regained)
        contest.turn = fight.exchange
        news = news or f"{possessive(contest.actor.name)} turn is not over"
    return news


def _has_begun(game: Game, fight: Conflict) -> bool:
    """Say whether anyone has done anything in this exchange."""
    rolled = any(card.turn == fight.exchange for card in game.docs.every(Contest))
    resting = fight.last.resting if fight.last else []
    return rolled or fight.acted != resting or any((fight.holding, fight.moved, fight.owed, game.scene.full_defence))


def _reopen(game: Game, fight: Conflict, last: EndedExchange) -> None:
    for key in last.owed:
        fate.take_back(game, key)
    fight.up, fight.acted, fight.holding, fight.surprised = last.up, last.acted, last.holding, last.surprised
    fight.treated, fight.resting, fight.owed, fight.moved = last.treated, last.resting, last.owed, last.moved
    game.scene.blocks, game.scene.full_defence = last.blocks, last.full_defence
    fight.exchange -= 1
    fight.last = None


def keep_time(game: Game) -> None:
    """After any move: start the next exchange if this one is over, and call on whoever is up."""
    scene = game.docs.peek(SCENE)
    fight = getattr(scene, "conflict", None)
    if not isinstance(fight, Conflict):
        return
    current = up(game)
    while not current and fight.acted:
        end_exchange(game, fight)
        game.announce(f"Exchange {fight.exchange} begins")
        game.posts.append(SCENE)
        current = up(game)
    if not current or fight.up == current[0].id:
        return
    announced, fight.up = fight.up, current[0].id
    users = list(dict.fromkeys(people.answerer(game, one) for one in current))
    if not game.campaign.by_post and not unsettled_action(game, current[0]):
        game.calls.append(Call(users, f"It is {possessive(current[0])} turn."))
    elif game.campaign.by_post and announced is None:
        game.calls.append(Call(users, f"Exchange {fight.exchange} is open: act in any order."))
