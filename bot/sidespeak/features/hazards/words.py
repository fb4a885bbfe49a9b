"""The words for hazards and falls."""

from sidespeak.english import count, dotted, series
from sidespeak.features.shared.headlines import roll_headline, roll_title
from sidespeak.features.shared.voice import Voice, fixed, word
from sidespeak_rules.extras import falls, hazards
from sidespeak_rules.maths import ladder
from sidespeak_rules.maths.falls import HEIGHTS
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_data import FallData
from sidespeak_rules.state.scene import Hazard


@roll_headline
def fall_headline(resolver: falls.FallResolver, voice: Voice, _who: str) -> str:
    """Return the headline of a fall's card."""
    if not resolver.size:
        return f"{voice.does(resolver.actor, 'lands', 'land')} unhurt"
    if not resolver.waits:
        return f"{voice.does(resolver.actor, 'is', 'are')} already out"
    if not resolver.hit.ways:
        return f"The fall takes {voice.name(resolver.actor)} out"
    forced = resolver.hit.forced or resolver.data.forced
    return (
        f"{voice.does(resolver.actor, 'falls', 'fall')}: {forced.severity if forced else resolver.severity} consequence"
    )


def described(hazard: Hazard, voice: Voice) -> str:
    """Say what a repeating hazard does in each exchange, and to whom."""
    names = [one.name for one in hazards.victims_of(voice.table, hazard) if one.seen_by(voice.viewer)]
    whom = "everyone" if hazard.everyone else series([*names, *(f"everyone in {zone}" for zone in hazard.zones)])
    what = f"{ladder.rung(hazard.size)} attack" if hazard.rolled else f"{hazard.size} stress"
    return dotted(f"{what} each exchange", whom)


def _repeats(fact: hazards.HazardRepeats, voice: Voice) -> str:
    waiting = ". Exchanges begin with a conflict or a chase" if fact.no_exchanges else ""
    until = f", until a defence has {voice.terms.spin}" if fact.hazard.rolled else ""
    return f"{fact.hazard.name_for(voice.viewer)} goes on: {described(fact.hazard, voice)}{until}{waiting}"


word(hazards.HazardRepeats, _repeats)
word(
    hazards.HazardEnded,
    lambda f, _: f"{f.name} is over" + (f", with {count(f.hits_left, 'hit')} still to settle" if f.hits_left else ""),
)
fixed(
    hazards.StressOrAttack,
    "Give either stress, which nobody rolls against, or attack: a rating, which each victim meets with their defence.",
)
fixed(hazards.NobodyToStrike, "Nobody who could be hurt is there. Someone hidden, or a vehicle, must be named.")


@roll_title
def _fall_title(roll: Roll, data: FallData) -> str:
    return dotted(f"{HEIGHTS[data.height - 1].capitalize()} fall", roll.actor.skill)
