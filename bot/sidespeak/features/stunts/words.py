"""The words for using stunts and gear, and for effects that cannot be read."""

from sidespeak.english import count, possessive, quote, series
from sidespeak.features.shared.headlines import roll_headline, roll_title
from sidespeak.features.shared.strategies import words_for
from sidespeak.features.shared.voice import Voice, word
from sidespeak_rules.effect_notation import reading, single_effect, vocabulary, writing
from sidespeak_rules.engine.cards import rolls
from sidespeak_rules.engine.effects import benefit_costs, benefits
from sidespeak_rules.fate3 import first_aid
from sidespeak_rules.moves import full_defence
from sidespeak_rules.moves.stunts import extra_hits, healing_effects, using_stunts
from sidespeak_rules.moves.stunts.healing_effects import ClearingResolver
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_data import ClearingData
from sidespeak_rules.state.sheet import Source, Stunt


def _named(character: Character, source: Source, voice: Voice) -> str:
    """Name a stunt or an item, or say only which of the two it is if the viewer does not know of it."""
    if benefits.is_known(character, source, voice.viewer):
        return source.name
    return "a stunt" if isinstance(source, Stunt) else "an item"


def uses_left(number: int) -> str:
    return f"{count(number, 'use') if number else 'no uses'} left"


def _used(fact: benefit_costs.UsedStunt, voice: Voice) -> str:
    name = _named(fact.character, fact.source, voice)
    news = f"{voice.name(fact.character)} uses {name}"
    if fact.on_a_roll:
        return news
    cost = f" for {count(fact.points, 'fate point')}{voice.balance(fact.character)}" if fact.points else ""
    text = fact.source.text if isinstance(fact.source, Stunt) and name == fact.source.name else ""
    shown = name == fact.source.name and not fact.character.secret_sheet
    left = f", and has {uses_left(fact.uses_left)}" if shown and fact.uses_left is not None else ""
    return news + cost + left + (f": {text}" if text else "")


def _does_not_fit(refused: benefit_costs.StuntDoesNotFit, _voice: Voice) -> str:
    source = refused.source
    clauses = [each for each in source.effects.clauses if not source.effects.is_all_passive(each)]
    skills = list(dict.fromkeys(skill for each in clauses for skill in each.skills))
    for_hits = all(each.has("stress", "double", "forces", "hits") for each in clauses)
    what = f"is for {series(skills, 'or')} rolls" if skills else "is for attacks" if for_hits else "is for other rolls"
    return f"{source.name} {what}, so it would do nothing here. It reads: {'; '.join(map(writing.clause, clauses))}."


def _used_up(refused: benefit_costs.StuntUsedUp, _voice: Voice) -> str:
    name, limit = refused.source.name, refused.limit
    if limit.per == "renewal":
        return f"{name} has no uses left. The GM renews them with /stunt renew:true."
    return f"{name} works {writing.limit(limit)}, and {refused.character.name} has used it."


def cleared(fact: healing_effects.Cleared, voice: Voice) -> str:
    """List the boxes and consequences that were cleared."""
    boxes = [f"{track} {words_for(voice.table.system).stress.boxes([box])}" for track, box in fact.boxes]
    return series([*boxes, *(voice.wording(fact.character, each) for each in fact.consequences)])


word(benefit_costs.UsedStunt, _used)
word(benefit_costs.StuntDoesNotFit, _does_not_fit)
word(benefit_costs.StuntUsedUp, _used_up)
word(
    benefit_costs.NoSpin,
    lambda r, v: f"{r.source.name} is paid for with {v.terms.spin}, and {r.character.name} has none.",
)
word(
    benefit_costs.NoActionLeft, lambda r, _: f"{r.source.name} takes an action, and {r.character.name} has had theirs."
)
word(using_stunts.AlreadyApplies, lambda r, _: f"{r.source.name} already applies.")
word(using_stunts.NothingToRenew, lambda r, _: f"{r.source.name} has not been used, so there is nothing to renew.")
word(
    using_stunts.NoTurnToMove,
    lambda r, _: f"{r.character.name} has no turn to move up: it is theirs now or next, or has gone.",
)
word(using_stunts.LetGo, lambda f, v: f"{v.name(f.character)} does without {_named(f.character, f.source, v)}")
word(
    using_stunts.Renewed,
    lambda f, v: f"{v.name(f.character)} has all the uses of {_named(f.character, f.source, v)} again",
)
word(using_stunts.ActsNext, lambda f, v: f"{v.name(f.character)} acts next")
word(using_stunts.MovedInTheOrder, lambda f, v: f"{v.name(f.character)} is now number {f.position} in the order")
word(healing_effects.Cleared, lambda f, v: f"{v.name(f.character)} clears {cleared(f, v)}")
word(
    healing_effects.NothingToClear,
    lambda r, _: f"{r.character.name} has nothing of the kind that {r.source.name} clears.",
)
word(
    first_aid.Treated,
    lambda f, v: f"{v.name(f.healer)} clears {possessive(v.name(f.cleared.character))} {cleared(f.cleared, v)}",
)
word(
    extra_hits.AlreadyLanded,
    lambda r, _: f"Another hit from card {r.roll.label} has been settled on that. Take that hit back first.",
)
word(rolls.NothingIsRolled, lambda r, _: f"Card {r.roll.label} is stress with no roll, so nothing adds to it.")
word(full_defence.TooSurprised, lambda r, _: f"{r.character.name} is surprised, and can't go on full defence yet.")

word(reading.UnreadablePhrase, lambda r, _: f"I can't read the effect {quote(r.phrase)}.")
word(reading.NoSuchLimit, lambda _r, _v: "A limit is per session, scene, exchange or opponent.")
word(reading.SaidTwice, lambda r, _: f"{quote(r.phrase)} gives a second price or limit.")
word(single_effect.NotPlainWords, lambda r, _: f"The words {quote(r.words)} can't hold digits or brackets.")
word(vocabulary.NoSuchName, lambda r, _: f"There is no {r.kind} called {quote(r.typed)}.")


@roll_title
def _clearing_title(roll: Roll, data: ClearingData) -> str:
    return f"{data.name or 'A stunt'}: {roll.actor.skill}"


@roll_headline
def _clearing_headline(resolver: ClearingResolver, voice: Voice, who: str) -> str:
    return voice.say(resolver.cleared) if resolver.waits else f"{who} does not roll enough to clear anything"
