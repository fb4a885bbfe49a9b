"""Using a stunt by itself: on a roll that is already made, or with no roll at all."""

from sidespeak_rules.contest import Attack, Contest, Side
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import cards, fate, people, sides, waiting
from sidespeak_rules.moves import invoking
from sidespeak_rules.sheet import Stunt
from sidespeak_rules.text import count


def stunt(game: Game, name: str, *, card: str | None = None, as_: str | None = None) -> None:
    actor = people.ready(waiting.acting(game, as_))
    used = sides.stunt_named(game, actor, name)
    assert used
    if used.needs_a_roll:
        on_roll(game, *invoking.own_roll(game, card, actor.name), used)
        return
    sides.use_stunt(game, actor, used)
    game.nature = "final"
    cost = f" for {count(used.cost, 'fate point')}{fate.balance(game, actor)}" if used.cost else ""
    text = f": {used.text}" if used.text and sides.stunt_is_known(actor, used, game.room) else ""
    game.tell(f"{game.name(actor)} uses {sides.stunt_label(actor, used, game.room)}{cost}{text}")


def on_roll(game: Game, contest: Contest, side: Side, used: Stunt) -> None:
    character = people.require_control(game, game.character(side.character or 0))
    attack = contest.stake if isinstance(contest.stake, Attack) and side is contest.actor else None
    if side.stunt:
        raise Refused(f"That roll already has the stunt {side.stunt}, and a roll takes one.")
    sides.add_stunt(game, character, side, used, attacking=bool(attack))
    if attack:
        attack.forced_by_hand |= attack.forces is not None
        sides.weigh_hit(attack, character, side)
    sides.weigh(game, contest, side)
    cards.changed(game, contest, f"{side.name} uses {sides.stunt_label(character, used, contest.room)}")
