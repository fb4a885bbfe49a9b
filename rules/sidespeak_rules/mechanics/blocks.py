"""The blocks that stand, and which of them a new roll meets."""

from copy import deepcopy

from sidespeak_rules.contest import Attack, Block, Blocking, Contest, Maneuver
from sidespeak_rules.game import Game
from sidespeak_rules.names import match
from sidespeak_rules.text import quote


def standing(game: Game) -> list[Block]:
    return [block for block in game.scene.blocks if not game.character(block.blocker).out]


def preventing(game: Game) -> list[Block]:
    return [block for block in standing(game) if block.ward is None]


def named(game: Game, name: str) -> Block:
    strongest_first = sorted(preventing(game), key=lambda block: -block.strength)
    hint = "" if strongest_first else "Nobody is blocking an action now."
    return deepcopy(match(name, strongest_first, "block", lambda block: block.action, hint=hint))


def meet(game: Game, contest: Contest, past: str | None) -> None:
    if contest.defence and isinstance(contest.stake, Attack | Maneuver):
        guards = [block for block in standing(game) if block.ward == contest.defence.character]
        guards = [block for block in guards if block.blocker != contest.actor.character]
        contest.blocks += deepcopy(sorted(guards, key=lambda block: -block.strength)[:1])
    if past:
        contest.blocks.append(named(game, past))
    elif contest.actor.character is not None and not isinstance(contest.stake, Blocking):
        side = game.character(contest.actor.character).side
        hostile = [block for block in preventing(game) if game.character(block.blocker).side != side]
        contest.notes += [f"{block.name} is blocking {quote(block.action)}; see More." for block in hostile[:2]]
