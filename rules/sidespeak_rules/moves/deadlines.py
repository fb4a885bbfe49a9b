"""What the clock does in a game by post: one reminder, then the decision goes to the GM. It never decides."""

from sidespeak_rules.campaign import Deadline
from sidespeak_rules.game import Call, Game
from sidespeak_rules.mechanics import clock, people, turns, waiting
from sidespeak_rules.panel import Step
from sidespeak_rules.text import series


def strike(game: Game) -> None:
    """Fire whatever is due. The lock around every move is what makes this happen once."""
    clock.wind(game)
    deadlines, gm = clock.of(game).deadlines, game.campaign.gm
    for wait in waiting.waits(game):
        open_card = Step("Open the card", "card", wait.card.id, weight="main")
        deadline = deadlines.get(clock.wait_key(wait))
        if deadline and _is_due(game, deadline) and not wait.card.secret:
            if not deadline.reminded:
                game.calls.append(Call([wait.user], "A reminder: this waits on you.", wait.card.id, [open_card]))
            elif wait.user != gm:
                text = "This is past its deadline. You can settle it for them, or keep waiting."
                game.calls.append(Call([gm], text, wait.card.id, [open_card]))
        if deadline and _is_due(game, deadline):
            _move_on(game, deadline)

    deadline = deadlines.get(clock.exchange_key(game) or "")
    if deadline and _is_due(game, deadline):
        late = turns.awaited(game)
        names = series(late[:20])
        if not deadline.reminded:
            users = list(dict.fromkeys(people.answerer(game, one) for one in late))
            game.calls.append(Call(users, f"A reminder: this exchange waits on {names}."))
        else:
            step = Step("Pass their turns", "next-exchange", 0, str(turns.conflict(game).exchange), "main")
            game.calls.append(
                Call([gm], f"The exchange is past its deadline, and still waits on {names}.", steps=[step])
            )
        _move_on(game, deadline)


def _is_due(game: Game, deadline: Deadline) -> bool:
    return deadline.due is not None and deadline.due <= game.now


def _move_on(game: Game, deadline: Deadline) -> None:
    """After the reminder there is half as long again."""
    grace = (game.campaign.deadline_hours or 0) * clock.HOUR // 2
    deadline.due = None if deadline.reminded else game.now + grace
    deadline.reminded = True
