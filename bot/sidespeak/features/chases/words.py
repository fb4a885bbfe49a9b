"""The words for chases."""

from sidespeak.english import count
from sidespeak.features.shared.headlines import roll_headline, roll_title
from sidespeak.features.shared.voice import Voice, fixed, word
from sidespeak_rules.extras import chase_hits, chases
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_data import ChaseData

_WHY_NO_HELP = {
    "not along": "is not along for the ride. A helper is a friend aboard, or on foot a friend in the scene",
    "rolls already": "rolls in this chase already. A helper is someone else",
    "helped last": "helped in the last exchange, and nobody does so twice running",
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
    said = f"{voice.does(resolver.taker(first), 'takes', 'take')} {abs(first.margin)}"
    for knock in rest:
        whom = "then" if knock.side is first.side else f"and {voice.does(resolver.taker(knock), 'takes', 'take')}"
        said += f", {whom} {abs(knock.margin)}"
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
        return f"The chase is past its deadline. You can name the difficulty for {voice.name(fact.fleeing)}, or wait."
    return f"{'A reminder: ' if fact.late else ''}{fleeing} fleeing. Pick a difficulty, which both sides roll against."


word(chases.ChaseBegan, lambda f, v: f"A chase: {v.does(f.fleeing, 'flees', 'flee')} {v.name(f.pursuing)}")
word(chases.ChaseEnded, _ended)
word(chases.YourRun, _your_run)
fixed(chases.MayCutOff, "You made the roll. Until the hit is taken, you may spend its shifts on a maneuver instead.")
word(chases.HelmIsEmpty, lambda f, v: f"Nobody has the helm of {v.name(f.vehicle)}.")
fixed(chases.ChaseUnderWay, "A chase is under way here already. /chase end finishes it.")
fixed(chases.NoChase, "No chase is under way here. The GM begins one with /chase start.")
word(chases.ChasingThemself, lambda r, _: f"{r.character} would be at both ends of that chase.")
word(
    chases.NotFleeing,
    lambda r, _: (
        f"The run is for {'whoever has the helm of' if r.fleeing.kind.has_crew else 'whoever plays'} {r.fleeing}, "
        f"or the GM.{' /vehicle board takes the helm.' if r.fleeing.kind.has_crew and not r.fleeing.helm else ''}"
    ),
)
word(chases.RunIsOpen, lambda r, _: f"Card {r.roll.label}, the last run, has a hit to settle first.")
word(chases.CannotHelp, lambda r, _: f"{r.character.name} {_WHY_NO_HELP[r.why]}.")
word(
    chase_hits.PartHasLanded,
    lambda r, _: f"The hit from that roll is taken already. Take card {r.roll.label} back first, to change it.",
)
word(chase_hits.NothingToTrade, lambda r, _: f"On card {r.roll.label} no pursuer has shifts left to spend.")
word(
    chase_hits.TradedForAManeuver,
    lambda f, v: f"{v.does(f.pursuer, 'spends', 'spend')} {count(f.shifts, 'shift')} on a maneuver",
)


@roll_title
def _chase_title(_roll: Roll, data: ChaseData) -> str:
    return f"Chase: exchange {data.exchange}"
