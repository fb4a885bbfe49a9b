"""Initiative, turns and exchanges."""

from collections.abc import Iterator

from sidespeak_rules.character import Character
from sidespeak_rules.contest import Contest
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Call, Game
from sidespeak_rules.mechanics import fate, people
from sidespeak_rules.scene import SCENE, Conflict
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
    fate.hand_over(game, fight.owed)
    game.scene.blocks.clear()
    game.scene.full_defence.clear()
    fight.acted, fight.resting = fight.resting, []
    fight.holding, fight.surprised, fight.treated, fight.moved = [], [], [], {}
    fight.exchange += 1
    fight.up = None


def keep_time(game: Game) -> None:
    """After any move: start the next exchange if this one is over, and call on whoever is up."""
    scene = game.docs.peek(SCENE)
    fight = getattr(scene, "conflict", None)
    if not isinstance(fight, Conflict):
        return
    current = up(game)
    while not current and fight.acted:
        end_exchange(game, fight)
        game.tell(f"Exchange {fight.exchange} begins")
        game.posts.append(SCENE)
        current = up(game)
    if not current or fight.up == current[0].id:
        return
    announced, fight.up = fight.up, current[0].id
    users = list(dict.fromkeys(people.answerer(game, one) for one in current))
    if not game.campaign.by_post:
        game.calls.append(Call(users, f"It is {possessive(current[0])} turn."))
    elif announced is None:
        game.calls.append(Call(users, f"Exchange {fight.exchange} is open: act in any order."))
