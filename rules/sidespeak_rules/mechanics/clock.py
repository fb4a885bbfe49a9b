"""Deadlines, for a game played by post."""

from sidespeak_rules.campaign import CLOCK, Clock, Deadline
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import turns, waiting
from sidespeak_rules.mechanics.waiting import Wait

HOUR = 3600


def wait_key(wait: Wait) -> str:
    return f"card {wait.card.id} user {wait.user}"


def exchange_key(game: Game) -> str | None:
    return f"exchange {game.scene.conflict.exchange}" if game.scene.conflict and turns.awaited(game) else None


def of(game: Game) -> Clock:
    clock = game.docs.peek(CLOCK)
    assert isinstance(clock, Clock)
    return clock


def wind(game: Game) -> None:
    """After any move: whatever has just begun to wait gets a deadline, and what was answered loses its own."""
    clock, hours = of(game), game.campaign.deadline_hours
    if hours is None:
        clock.deadlines = {}
        return
    keys = filter(None, [*map(wait_key, waiting.waits(game)), exchange_key(game)])
    clock.deadlines = {key: clock.deadlines.get(key, Deadline(game.now + hours * HOUR)) for key in keys}
