"""The words for conflicts, turns and movement."""

from sidespeak.english import possessive, quote, series
from sidespeak.features.shared.headlines import roll_headline, roll_title
from sidespeak.features.shared.voice import Voice, fixed, several, word
from sidespeak_rules.engine import turns
from sidespeak_rules.fate3 import movement
from sidespeak_rules.fate3.movement import SprintResolver
from sidespeak_rules.moves import conflicts
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_data import SprintData


def _moved(fact: movement.Moved, voice: Voice) -> str:
    parts = [f"{voice.does(fact.character, 'moves', 'move')} to {fact.zone}"]
    if fact.penalty:
        whose = "its helm's" if fact.character.kind.has_crew else "their"
        when = " in the next exchange" if fact.already_acted else ""
        parts.append(f"for {-fact.penalty} on {whose} main roll{when}")
    if fact.detached:
        parts.append("and acts alone until the scene ends")
    return ", ".join(parts)


def _surprised(fact: conflicts.Surprised, voice: Voice) -> str:
    how = "but will defend as usual" if fact.ignores_it else "and will defend as Mediocre in the first exchange"
    return f"{voice.does(fact.character, 'is', 'are')} surprised, {how}"


def _in_the_way(refused: movement.BlockMayBeInTheWay, voice: Voice) -> str:
    """Ask whether a block is in the way of a move."""
    blocks = series(f"{block.name} is blocking {quote(block.action)}" for block in refused.blocks)
    advice = voice.if_option("past", "Next time you can name the block, or none, with the option past.")
    return f"{blocks}. Is that in the way to {refused.goal}? Answer here.{advice}"


def _left_out(fact: conflicts.LeftOut, voice: Voice) -> str:
    absent = several(fact.absent[-10:], voice)
    return f"Left out, from earlier scenes: {absent}. They join when they act, or by /scene enter"


def _no_turn_left(refused: conflicts.NoTurnLeft, _voice: Voice) -> str:
    if refused.character:
        return f"{refused.character.name} has no turn left in this exchange."
    return "Nobody has a turn left. /conflict end finishes the conflict."


word(movement.Moved, _moved)
word(movement.MovingCosts, lambda f, _: f"That is {-f.penalty} on card {f.roll.label}")
word(movement.ShiftsNeeded, lambda f, _: f"Shifts needed: {', '.join(f'{leg.zone} {leg.cost}' for leg in f.legs[:5])}.")
word(movement.AlreadyThere, lambda r, _: f"{r.character.name} is already in {r.zone}.")
word(movement.NoWay, lambda r, _: f"No way joins {r.start} to {r.goal}. The GM can add one with /scene zone.")
word(movement.GoesWithLeader, lambda r, _: f"{r.minions.name} go where {r.leader.name} goes. /npc detach frees them.")
word(movement.BlockMayBeInTheWay, _in_the_way)
word(conflicts.ConflictBegan, lambda f, v: f"A {f.kind} conflict begins. The order is {several(f.order, v)}")
word(conflicts.LeftOut, _left_out)
fixed(conflicts.ConflictEnded, "The conflict ends")
word(conflicts.Surprised, _surprised)
word(conflicts.TurnPassed, lambda f, v: f"The turn passes from {several(f.characters, v)}")
word(conflicts.Held, lambda f, v: f"{v.does(f.character, 'holds', 'hold')}, to act later in this exchange")
word(conflicts.PlacedInOrder, lambda f, v: f"{v.does(f.character, 'is', 'are')} number {f.position} in the order")
word(conflicts.LeftConflict, lambda f, v: f"{v.does(f.character, 'leaves', 'leave')} the conflict")
fixed(
    conflicts.ConflictUnderWay,
    "A conflict is already under way. /conflict end finishes it, and /conflict add brings someone in.",
)
fixed(conflicts.NobodyPresent, "Nobody is present to fight. Add someone with /npc add or /character create.")
fixed(
    conflicts.TooLateForSurprise,
    "Surprise lasts for the first exchange only. For a later one, use /adjust defence-modifier.",
)
word(conflicts.NoTurnLeft, _no_turn_left)
word(
    conflicts.AlreadyHolding,
    lambda r, _: f"{r.character.name} is already holding. Act when you like, or pass with /conflict next.",
)
word(
    conflicts.AlreadyInConflict,
    lambda r, _: f"{r.character.name} is already in the conflict. To move them in the order, give a position.",
)
word(conflicts.NotInConflict, lambda r, _: f"{r.character.name} is not in the conflict.")
word(turns.ExchangeBegan, lambda f, _: f"Exchange {f.exchange} begins")
word(turns.YourTurn, lambda f, v: f"It is {possessive(v.name(f.character))} turn.")
word(turns.ExchangeOpen, lambda f, _: f"Exchange {f.exchange} is open: act in any order.")
word(turns.AlreadyActed, lambda f, v: f"{v.name(f.character)} has already acted in this exchange.")
word(turns.OutOfTurn, lambda f, v: f"Out of turn: it is {possessive(v.name(f.up))}.")
word(turns.TurnRegained, lambda f, v: f"{possessive(v.name(f.character))} turn is not over")
word(turns.ExchangeReopened, lambda f, _: f"It is exchange {f.exchange} again")
fixed(turns.TurnStays, "Play has gone on to a later exchange, so the turn stays where it is")
fixed(turns.NoConflict, "There is no conflict under way. The GM starts one with /conflict start.")
word(conflicts.CardStaysOpen, lambda f, _: f"Card {f.roll.label} is still open, and does nothing until it is settled")
word(
    conflicts.JoinedWithoutATurn, lambda f, v: f"{v.does(f.character, 'joins', 'join')} the conflict, but with no turn"
)
word(
    conflicts.TakesNoTurn,
    lambda r, _: (
        f"There is no place in the order for {r.character.name}. Vehicles, followers who act with their leader "
        "and those who are taken out have no turn of their own."
    ),
)
fixed(movement.SecondMove, "A second move in one exchange is a sprint.")
word(
    movement.AlreadyMoved,
    lambda r, v: (
        f"{v.does(r.character, 'has', 'have')} already moved in this exchange. Going further is a sprint, "
        "and there is no action left for one. The GM can allow it with /move free:true."
    ),
)


@roll_title
def _sprint_title(_roll: Roll, data: SprintData) -> str:
    return f"Sprint: {data.start} to {data.goal}"


@roll_headline
def _sprint_headline(resolver: SprintResolver, _voice: Voice, who: str) -> str:
    if resolver.reached == resolver.data.goal:
        return f"{who} reaches {resolver.reached}"
    return (
        f"{who} gets as far as {resolver.reached}"
        if resolver.reached
        else f"{who} can't get out of {resolver.data.start}"
    )
