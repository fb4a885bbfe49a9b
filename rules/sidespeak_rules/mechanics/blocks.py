"""The blocks that stand, and which of them a new roll meets."""

from copy import deepcopy

from sidespeak_rules.audience import Viewer
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Attack, Block, Blocking, Contest, Maneuver
from sidespeak_rules.game import Game
from sidespeak_rules.names import match
from sidespeak_rules.text import quote


def standing(game: Game, viewer: Viewer) -> list[Block]:
    known = [block for block in game.scene.blocks if viewer.knows(block.known_to)]
    return [block for block in known if not game.character(block.blocker).out]


def preventing(game: Game, room: Viewer) -> list[Block]:
    """A block made in a private thread stands in the way of that thread's rolls only."""
    return [block for block in standing(game, room) if block.ward is None]


def hostile(game: Game, actor: Character) -> list[Block]:
    return [block for block in preventing(game, game.room) if game.character(block.blocker).side != actor.side]


def named(game: Game, name: str) -> Block:
    strongest_first = sorted(preventing(game, game.room), key=lambda block: -block.strength)
    hint = "" if strongest_first else "Nobody is blocking an action here now."
    return deepcopy(match(name, strongest_first, "block", lambda block: block.action, hint=hint))


def meet(game: Game, contest: Contest, past: str | None) -> None:
    if contest.defence and isinstance(contest.stake, Attack | Maneuver):
        guards = [block for block in standing(game, contest.room) if block.ward == contest.defence.character]
        guards = [block for block in guards if block.blocker != contest.actor.character]
        contest.blocks += deepcopy(sorted(guards, key=lambda block: -block.strength)[:1])
    if past:
        contest.blocks.append(named(game, past))
    elif contest.actor.character is not None and not isinstance(contest.stake, Blocking):
        ahead = hostile(game, game.character(contest.actor.character))
        contest.notes += [f"{block.name} is blocking {quote(block.action)}; see More." for block in ahead[:2]]
