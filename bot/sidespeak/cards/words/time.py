"""The words for time, treatment and rest."""

from sidespeak.cards.words.voice import Voice, word
from sidespeak.english import possessive, quote
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves import recovery, timing, treatment

_RESTS: dict[recovery.Length, str] = {
    "breather": "There is time for a breather",
    "night": "There is time for a night's rest",
    "days": "Days of rest go by",
}


def span(step: int) -> str:
    return ladder.TIME[step] if step else "an instant"


def _rested(fact: recovery.Rested, _voice: Voice) -> str:
    if fact.usual:
        return _RESTS[fact.usual]
    return f"There is time to rest: {fact.as_typed}" if fact.as_typed else f"There is rest for {span(fact.length)}"


def _tended(fact: treatment.Tended, voice: Voice) -> str:
    what = f"{possessive(voice.name(fact.patient))} {voice.wording(fact.patient, fact.consequence)}"
    return f"{voice.name(fact.healer)} treats {what}: rest for {span(fact.rest)} clears it"


def _library(fact: timing.NeedsALibrary, _voice: Voice) -> str:
    own = "" if fact.own is None else f". Their own is {ladder.word(fact.own)}"
    verdict = "" if fact.own is None else ", which will do" if fact.own >= fact.quality else ", which is too poor"
    return f"As research, it needs a library of {ladder.word(fact.quality)} quality{own}{verdict}"


word(recovery.Rested, _rested)
word(treatment.Tended, _tended)
word(
    treatment.TreatedAlready,
    lambda r, _: f"That consequence of {possessive(r.patient.name)} has had its one treatment.",
)
word(treatment.PastTreating, lambda r, _: f"No rest clears an {r.severity} consequence, so treatment can't shorten it.")
word(timing.CountsAs, lambda f, _: f"In the steps of time, {quote(f.typed)} counts as {span(f.step)}")
word(timing.NeedsALibrary, _library)
word(
    timing.CannotTakeLonger,
    lambda r, _: f"Card {r.contest.label} is not a miss with a time, of the kind that taking longer makes up for.",
)
