"""The words for time, treatment and rest."""

from collections.abc import Callable

from sidespeak.english import count, possessive, quote, series
from sidespeak.features.shared.headlines import roll_headline
from sidespeak.features.shared.voice import Voice, fixed, word
from sidespeak.features.stunts.words import cleared
from sidespeak_rules.extras import magic
from sidespeak_rules.fate3 import first_aid, resting, treatment
from sidespeak_rules.fate3.first_aid import FirstAidResolver
from sidespeak_rules.fate3.treatment import TreatmentResolver
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves import recovery
from sidespeak_rules.moves.rolls import timed_tasks

_RESTS: dict[resting.Length, str] = {
    "breather": "There is time for a breather",
    "night": "There is time for a night's rest",
    "days": "Days of rest go by",
}


def time_name(step: int) -> str:
    """Name a step on the time ladder."""
    return ladder.TIME[step] if step else "an instant"


def _rested(fact: resting.Rested, _voice: Voice) -> str:
    if fact.usual:
        return _RESTS[fact.usual]
    return f"There is time to rest: {fact.as_typed}" if fact.as_typed else f"There is rest for {time_name(fact.length)}"


def _tended(fact: treatment.Tended, voice: Voice) -> str:
    what = f"{possessive(voice.name(fact.patient))} {voice.wording(fact.patient, fact.consequence)}"
    return f"{voice.name(fact.healer)} treats {what}: rest for {time_name(fact.rest)} clears it"


def _needs_a_library(fact: timed_tasks.NeedsALibrary, _voice: Voice) -> str:
    own = "" if fact.own is None else f". Their own is {ladder.word(fact.own)}"
    verdict = "" if fact.own is None else ", which will do" if fact.own >= fact.quality else ", which is too poor"
    return f"As research, it needs a library of {ladder.word(fact.quality)} quality{own}{verdict}"


word(resting.Rested, _rested)
word(treatment.Tended, _tended)
word(
    treatment.TreatedAlready,
    lambda r, _: f"That consequence of {possessive(r.patient.name)} has had its one treatment.",
)
word(treatment.PastTreating, lambda r, _: f"No rest clears an {r.severity} consequence, so treatment can't shorten it.")
word(timed_tasks.CountsAs, lambda f, _: f"In the steps of time, {quote(f.typed)} counts as {time_name(f.step)}")
word(timed_tasks.NeedsALibrary, _needs_a_library)
word(
    timed_tasks.CannotTakeLonger,
    lambda r, _: f"Card {r.roll.label} is not a miss with a time, of the kind that taking longer makes up for.",
)


def _healed(fact: recovery.Healed, voice: Voice) -> str:
    if fact.was_out and fact.character.side != "party":
        return f"{voice.name(fact.character)} can be used again, if the story has a use for them"
    character, cleared = fact.character, ["being taken out"] if fact.was_out else []
    if fact.stress:
        cleared.append(f"their losses: all {character.count} stand again" if character.is_a_group else "stress")
    cleared += [*(voice.wording(character, each) for each in fact.consequences), *map(quote, fact.aspects)]
    return f"{voice.does(character, 'clears', 'clear')} {series(cleared)}"


def _recovery(verb: str) -> Callable[[recovery.RecoveryFact, Voice], str]:
    """Make the wording function for a fact about recovering from a consequence."""
    return lambda f, v: f"{v.name(f.patient)} {verb} from {v.wording(f.patient, f.consequence)}"


word(magic.SpellFaded, lambda f, _: f"The spell on {f.place} fades")
word(first_aid.TakesTheirAction, lambda f, v: f"This takes {possessive(v.name(f.patient))} next action too.")
word(recovery.RecoveryAsked, _recovery("asks to recover"))
word(recovery.Recovered, _recovery("recovers"))
word(recovery.NotYetRecovered, _recovery("has yet to recover"))
word(recovery.Healed, _healed)
word(
    magic.PreparationsRenewed,
    lambda f, v: f"{v.name(f.magus)} has {count(v.table.rules.preparations_left(f.magus), 'free preparation')}",
)
word(
    first_aid.NothingToTreat,
    lambda r, v: (
        f"{r.patient} has no {v.table.rules.bodily_track} box marked. To clear a consequence, use /recover and name it."
    ),
)
word(first_aid.AlreadyTreated, lambda r, _: f"{r.patient} has had first aid in this exchange. Try again in the next.")
fixed(resting.NoRestInAConflict, "Nobody rests during a conflict or a chase. Use /conflict end or /chase end first.")


@roll_headline
def _first_aid_headline(resolver: FirstAidResolver, voice: Voice, who: str) -> str:
    if resolver.waits:
        return f"{who} can clear {possessive(voice.name(resolver.patient))} {cleared(resolver.cleared, voice)}"
    return f"{possessive(who)} first aid is not enough for {voice.name(resolver.patient)}"


@roll_headline
def _treatment_headline(resolver: TreatmentResolver, voice: Voice, who: str) -> str:
    return (
        voice.say(resolver.tended)
        if resolver.waits
        else f"{possessive(who)} treatment does nothing for {voice.name(resolver.patient)}"
    )
