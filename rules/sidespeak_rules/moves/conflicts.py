"""Conflicts: who is in one, and whose turn it is."""

from sidespeak_rules.character import Character
from sidespeak_rules.contest import Contest
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import people, turns, waiting
from sidespeak_rules.scene import SCENE, Conflict, ConflictKind
from sidespeak_rules.text import possessive, series, within


def start(game: Game, kind: ConflictKind = "physical", *, surprised: str | None = None) -> None:
    game.require_gm("start a conflict")
    game.in_the_open()
    if game.scene.conflict:
        raise Refused(
            "A conflict is already under way. /conflict end finishes it, and /conflict add brings someone in."
        )
    cast = [game.character(one.id) for one in people.listed(game) if not one.hidden]
    present = [one for one in cast if one.stage != "offstage"]
    if not present:
        raise Refused("Nobody is present to fight. Add someone with /npc add or /character create.")
    fight = game.scene.conflict = Conflict(kind)
    game.scene.blocks.clear()
    game.scene.full_defence.clear()
    for one in present:
        turns.join(game, one)
    order = [one for one in map(game.character, fight.order) if turns.takes_turns(game, one)]
    game.tell(f"A {kind} conflict begins. The order is {series(order[:20])}{' and more' * bool(order[20:])}")
    if absent := [one.name for one in cast if one.stage == "offstage"]:
        game.whisper(
            f"Left out, from earlier scenes: {series(absent[-10:])}. They join when they act, or by /conflict add"
        )
    if surprised is not None:
        surprise(game, surprised)
    game.posts.append(SCENE)


def end(game: Game) -> None:
    game.require_gm("end a conflict")
    game.in_the_open()
    fight = turns.conflict(game)
    game.tell("The conflict ends")
    turns.end_exchange(game, fight)
    for contest in game.docs.every(Contest):
        contest.turn = None
        if contest.verdict:
            contest.verdict.exchange = None
    game.redraws.update(each.earned_on for each in game.scene.counterattacks)
    game.scene.counterattacks.clear()
    game.scene.conflict = None
    for character in map(game.character, fight.order if fight.kind != "physical" else ()):
        if character.last_weapon is None:
            character.last_skill = None  # how they argued says nothing of how they would fight


def surprise(game: Game, characters: str) -> None:
    game.require_gm("say who is surprised")
    game.in_the_open()
    fight = turns.conflict(game)
    if fight.exchange > 1:
        raise Refused("Surprise lasts for the first exchange only. For a later one, use /adjust defence-modifier.")
    for one in people.find_several(game, characters):
        fight.surprised += [one.id] * (one.id not in fight.surprised)
        game.tell_of(one, f"{one} is surprised, and defends as Mediocre in the first exchange")


def _in_turn(game: Game, as_: str | None) -> Character:
    """Return the user's character who has yet to act; for the GM, whoever is up."""
    fight = turns.conflict(game)
    if as_ is not None:
        character = waiting.acting(game, as_)
        if character not in turns.yet_to_act(game, fight):
            raise Refused(f"{character.name} has no turn left in this exchange.")
        return character
    left = list(turns.yet_to_act(game, fight))
    mine = [one for one in left if people.plays(game, one)]
    choices = (mine or left if game.campaign.by_post else left) if game.is_gm else mine
    if not choices:
        raise Refused("You have no turn left in this exchange. The GM can pass anyone's.")
    current = turns.up(game)
    if not game.is_gm and choices[0] not in current and choices[0].id not in fight.holding:
        holders = [one for one in choices if one.id in fight.holding]
        if not holders:
            advice = f"To do that ahead of your turn, use the command with as:{choices[0].name}."
            raise Refused(f"It is {possessive(current[0])} turn, not yours. {advice}")
        choices = holders
    return game.character(choices[0].id)


def next_turn(game: Game, *, everyone: bool = False, as_: str | None = None) -> None:
    if everyone:
        game.require_gm("end the whole exchange")
    if everyone and as_ is not None:
        raise Refused("Pass everyone's turn or one character's, not both.")
    passing = list(turns.yet_to_act(game, turns.conflict(game))) if everyone else [_in_turn(game, as_)]
    if not passing:
        raise Refused("Nobody has a turn left. /conflict end finishes the conflict.")
    for one in passing:
        turns.pass_turn(game, one.id)
    game.in_the_open()
    game.tell(f"The turn passes from {series(passing[:20])}")


def hold(game: Game, *, as_: str | None = None) -> None:
    character, fight = _in_turn(game, as_), turns.conflict(game)
    if character.id in fight.holding:
        raise Refused(f"{character.name} is already holding. Act when you like, or pass with /conflict next.")
    fight.holding.append(character.id)
    game.in_the_open()
    game.tell(f"{character} holds, to act later in this exchange")


def add(game: Game, character: str, position: int | None = None) -> None:
    """Bring someone in at their initiative, or put anyone at another place in the order."""
    game.require_gm("change who is in a conflict, or the order")
    game.in_the_open()
    fight, joining = turns.conflict(game), people.find(game, character)
    if joining.id in fight.order and position is None:
        raise Refused(f"{joining.name} is already in the conflict. To move them in the order, give a position.")
    turns.join(game, joining)
    if position is not None:
        within(position, "position", 1, len(fight.order))
        fight.order.remove(joining.id)
        fight.order.insert(position - 1, joining.id)
    game.tell(f"{joining} is number {fight.order.index(joining.id) + 1} in the order")


def remove(game: Game, character: str) -> None:
    game.require_gm("take someone out of a conflict")
    game.in_the_open()
    leaving = people.find(game, character)
    if leaving.id not in turns.conflict(game).order:
        raise Refused(f"{leaving.name} is not in the conflict.")
    turns.leave(game, leaving)
    game.tell(f"{leaving} leaves the conflict")
