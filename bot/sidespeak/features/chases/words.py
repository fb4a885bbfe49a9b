"""The words for chases."""

from sidespeak.english import count
from sidespeak.features.shared.headlines import roll_headline, roll_title
from sidespeak.features.shared.voice import Voice, fixed, word
from sidespeak_rules.extras import chase_hits, chases
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_data import ChaseData

_WHY_NO_HELP = {
    "not along": "can't help. Choose a friend who is aboard, or a friend in this scene if you are on foot",
    "rolls already": "can't help, because they already roll in this chase. Choose someone else",
    "helped last": "helped last time, and nobody can help twice in a row. Choose someone else",
}


@roll_headline
def run_headline(resolver: chase_hits.ChaseResolver, voice: Voice, _who: str) -> str:
    """Return the headline of a run's card: who takes how much stress, or how the chase stands."""
    if not resolver.pending_hits:
        fleeing, pursuing = (resolver.table.character(side.struck) for side in (resolver.roll.actor, resolver.pursuer))
        if beaten := next((one for one in (fleeing, pursuing) if one.out), None):
            return f"{voice.does(beaten, 'is', 'are')} out of the chase"
        return f"{voice.does(fleeing, 'keeps', 'keep')} just ahead of {voice.name(pursuing)}"
    first, *rest = resolver.pending_hits
    said = f"{voice.does(resolver.taker(first), 'takes', 'take')} {abs(first.margin)} stress"
    for knock in rest:
        whom = "then" if knock.side is first.side else f"and {voice.does(resolver.taker(knock), 'takes', 'take')}"
        said += f", {whom} {abs(knock.margin)} stress"
    return said


def _ended(fact: chases.ChaseEnded, voice: Voice) -> str:
    if not fact.loser:
        return "The chase is over"
    how = "caught" if fact.fled else "left behind"
    return f"The chase is over: {voice.does(fact.loser, 'is', 'are')} {how}"


def _your_run(fact: chases.YourRun, voice: Voice) -> str:
    """Ask for the difficulty of a chase's next exchange, or say that it is overdue."""
    fleeing = voice.does(fact.fleeing, "is", "are")
    if fact.late == "overdue":
        return f"Time is up in the chase. You can pick the difficulty for {voice.name(fact.fleeing)}, or keep waiting."
    return (
        f"{'A reminder: ' if fact.late else ''}{fleeing} fleeing. Pick a difficulty. Both sides will roll against it."
    )


word(chases.ChaseBegan, lambda f, v: f"A chase begins: {v.does(f.fleeing, 'flees', 'flee')} from {v.name(f.pursuing)}")
word(chases.ChaseEnded, _ended)
word(chases.YourRun, _your_run)
fixed(
    chases.MayCutOff,
    "You are catching up. Until they take the hit, you can put an aspect on them instead, as a maneuver.",
)
word(chases.HelmIsEmpty, lambda f, v: f"Nobody is steering {v.name(f.vehicle)}. To take the helm, use /act.")
fixed(chases.ChaseUnderWay, "There is already a chase here. End it from /gm before you start another.")
fixed(chases.NoChase, "There is no chase here. The GM can start one from /gm.")
word(chases.ChasingThemself, lambda r, _: f"{r.character} can't flee and chase at the same time. Choose someone else.")
word(
    chases.NotFleeing,
    lambda r, _: (
        f"Only the GM or whoever {'steers' if r.fleeing.kind.has_crew else 'plays'} {r.fleeing} can make this roll."
        f"{' To take the helm, use /act.' if r.fleeing.kind.has_crew and not r.fleeing.helm else ''}"
    ),
)
word(chases.RunIsOpen, lambda r, _: f"Someone must take the hit on card {r.roll.label} before the chase can go on.")
word(chases.CannotHelp, lambda r, _: f"{r.character.name} {_WHY_NO_HELP[r.why]}.")
word(
    chase_hits.PartHasLanded,
    lambda r, _: f"That roll's hit has already been taken. To change it, first use Take back on card {r.roll.label}.",
)
word(chase_hits.NothingToTrade, lambda r, _: f"Card {r.roll.label} has no hit from a pursuer to swap for a maneuver.")
word(
    chase_hits.TradedForAManeuver,
    lambda f, v: f"{v.does(f.pursuer, 'spends', 'spend')} {count(f.shifts, 'shift')} on a maneuver instead of stress",
)


@roll_title
def _chase_title(_roll: Roll, data: ChaseData) -> str:
    return f"Chase: exchange {data.exchange}"
