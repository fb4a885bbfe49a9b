"""The words for maneuvers, assessments, guesses, invokes, fate points, compels and concessions."""

from dataclasses import replace

from sidespeak.english import count, possessive, quote
from sidespeak.features.shared.headlines import headline_of, roll_headline, roll_title
from sidespeak.features.shared.strategies import InvokeWords, words_for
from sidespeak.features.shared.voice import Voice, aspect_name, fixed, word
from sidespeak_rules.engine import fate_points, people
from sidespeak_rules.engine.aspects import Aspect
from sidespeak_rules.engine.cards import offers, resolvers
from sidespeak_rules.fate3 import assessing, conceding, maneuvers
from sidespeak_rules.fate3.assessing import AssessmentResolver
from sidespeak_rules.fate3.maneuvers import DeclarationResolver, ManeuverResolver
from sidespeak_rules.moves import compels, invoke_costs, invoking
from sidespeak_rules.state.offer import Offer
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_data import ManeuverData


def _uncovered_aspect(aspect: Aspect, voice: Voice) -> str:
    """Name an aspect that has just been uncovered.

    If it is on a hidden character, it stays as hidden as they are.
    """
    return voice.aspect(replace(aspect, known_to=None))


def _which_aspect(refused: assessing.WhichAspect, _voice: Voice) -> str:
    if isinstance(refused.card, Offer):
        return "Pick the aspect that the guess comes close to."
    return "Pick which aspect comes to light, here or with /accept aspect."


def _invokes(voice: Voice) -> InvokeWords:
    return words_for(voice.table.system).invokes


def _barred(bar: invoke_costs.Barred, voice: Voice) -> str:
    """Say why a free tag cannot be used on this roll."""
    if bar.why == "other side":
        return f"Its {voice.terms.free_tag} is {bar.maker}'s, who is not on your side in this."
    if bar.why == "kept":
        return f"{bar.maker} kept its {voice.terms.free_tag} for themself."
    return _invokes(voice).over_the_limit(bar.maker)


def _fate_points_changed(fact: invoking.FatePointsChanged, voice: Voice) -> str:
    verb, balance = (
        "spends" if fact.amount < 0 else "gains",
        fate_points.payer_for(voice.table, fact.character).fate_points,
    )
    news = f"{voice.name(fact.character)} {verb} {count(abs(fact.amount), 'fate point')} (now {balance})"
    return f"{news}: {fact.reason}" if fact.reason else news


def _compel(fact: compels.CompelFact, voice: Voice) -> str:
    """Word any stage of a compel, from its proposal to its acceptance or refusal."""
    terms, who, aspect = fact.terms, voice.name(fact.character), aspect_name(fact.terms.name)
    points = count(terms.stake, "fate point")
    match fact:
        case compels.Compelled():
            opening = "The GM compels" if terms.stage == "offered" else "A compel is proposed on"
            return f"{opening} {who} with {aspect}" + (f": {terms.complication}" if terms.complication else "")
        case compels.CompelPressed():
            return f"The GM compels {who} with {aspect}" + (
                f", for {points}" if fact.character.kind.has_fate_points else ""
            )
        case compels.CompelAccepted():
            gain = f" and gains {points}" if fact.character.kind.has_fate_points else ""
            back = f", with the {terms.paid} paid to refuse it given back" if terms.paid else ""
            return f"{voice.does(fact.character, 'accepts', 'accept')} the compel on {aspect}{gain}{back}"
        case compels.CompelRefused():
            return f"{who} pays {points}{voice.balance(fact.character)} to refuse {aspect}"
        case compels.CompelDeclined():
            return f"The GM does not compel {who}" + (f"; the {voice.terms.tag} is given back" if terms.tagged else "")
    return f"{possessive(who)} refusal of {aspect} stands, at {count(terms.paid, 'fate point')}"


def _offer_was_reasonable(fact: conceding.OfferWasReasonable, voice: Voice) -> str:
    if fact.gainer:
        loss = f", and {voice.name(fact.refuser)} loses one" if fact.refuser else ""
        return f"The offer was reasonable: {voice.name(fact.gainer)} gains a fate point{loss}"
    return "The offer was reasonable" + (f": {voice.name(fact.refuser)} loses a fate point" if fact.refuser else "")


def _lapsed(fact: offers.Lapsed, voice: Voice) -> str:
    return "This offer has lapsed" if resolvers.for_offer(voice.table, fact.offer).waits else "The refusal stands"


word(maneuvers.UnusualDeclaration, lambda f, _: f"{f.skill} is an unusual skill to declare with.")
word(
    maneuvers.AspectPlaced,
    lambda f, v: f"{headline_of(f.roll, v)}: {'sticky' if f.sticky else 'fragile'}, one {v.terms.free_tag}",
)
word(maneuvers.AspectAvoided, lambda f, v: f"{v.name(f.character)} pays 1 fate point to avoid {quote(f.name)}")
word(assessing.NothingToFind, lambda f, v: f"{headline_of(f.roll, v)}: there is nothing more to find")
word(
    assessing.AspectUncovered,
    lambda f, v: (
        f"{v.name(f.finder)} uncovers {_uncovered_aspect(f.aspect, v)} on {v.place(f.aspect.bearer)}: "
        f"one {v.terms.free_tag}"
    ),
)
word(assessing.Guessed, lambda f, v: f"{v.name(f.guesser)} guesses {quote(f.words)} of {v.place(f.bearer)}")
word(
    assessing.GuessedRight,
    lambda f, v: (
        f"{v.name(f.guesser)} guesses right: {v.place(f.aspect.bearer)} has {_uncovered_aspect(f.aspect, v)}, "
        f"to {v.terms.tag} for a fate point"
    ),
)
word(
    assessing.GuessedWrong,
    lambda f, v: f"{possessive(v.name(f.guesser))} guess of {quote(f.words)} is wide of the mark",
)
word(
    maneuvers.NotTemporary,
    lambda r, _: f"A maneuver removes an aspect that is in the open and lasts a scene, and {r.aspect.name} is not one.",
)
word(
    maneuvers.CannotBeAvoided,
    lambda r, _: (
        f"Card {r.roll.label} can't be bought off. Answer it with /invoke or /accept, or ask the GM to /undo it."
    ),
)
word(
    assessing.OwnAspects,
    lambda r, _: f"{r.character.name} knows their own aspects. Name someone else, or nobody to assess the scene.",
)
fixed(maneuvers.NoDifficultyYet, "The GM sets a declaration's difficulty first, on the card or with /adjust vs.")
word(assessing.WhichAspect, _which_aspect)

word(invoke_costs.Barred, _barred)
word(invoking.FatePointsChanged, _fate_points_changed)
word(
    invoke_costs.NotFree,
    lambda r, v: f"{r.aspect.name} is not free. {' '.join(map(v.say, r.bars))} You can pay 1 fate point instead.",
)
fixed(invoking.PriceHasChanged, "One of those has been used since the menu opened.")
word(
    invoking.AlreadyOnTheRoll,
    lambda r, v: f"{r.aspect.name} is already on this roll, and {_invokes(v).repeats}. Pick another.",
)
word(
    invoking.CannotReroll,
    lambda _, v: f"A reroll takes an aspect, and a roll of Fudge dice alone. {_invokes(v).no_aspect_advice}",
)
fixed(invoking.NeedsAnAspect, "In this game a fate point can be spent on a roll only to invoke an aspect.")
fixed(invoking.NoChange, "An amount of 0 changes nothing. A negative one spends, and the GM gives a positive one.")
word(
    invoking.MinionsHaveNone, lambda r, _: f"Minions have no fate points, so {r.minions.name} can't gain or spend any."
)

word(compels.Compelled, _compel)
word(compels.CompelPressed, _compel)
word(compels.CompelAccepted, _compel)
word(compels.CompelRefused, _compel)
word(compels.CompelDeclined, _compel)
word(compels.RefusalStands, _compel)
fixed(people.NotAPlayer, "That is for the GM and the players. Join with /character create.")
word(
    compels.AlreadyCompelled,
    lambda r, _: f"That compel is already on card {r.offer.number}. It is answered with /accept or /refuse.",
)

word(conceding.ConcessionOffered, lambda f, v: f"{v.name(f.loser)} offers to concede: {f.terms}")
word(conceding.Conceded, lambda f, v: f"{v.name(f.loser)} concedes, and is out on these terms: {f.terms}")
word(
    conceding.ConcessionRefused,
    lambda f, v: f"{possessive(v.name(f.loser))} concession is refused. The GM says whether it was reasonable",
)
word(conceding.OfferWasReasonable, _offer_was_reasonable)
word(conceding.FightGoesOn, lambda f, v: f"{possessive(v.name(f.loser))} concession is refused, and the fight goes on")
word(conceding.ConcedeToWhom, lambda r, _: f"{r.loser.name} must concede to someone else. Use /concede, and name them.")
word(
    conceding.AlreadyConceding,
    lambda r, _: f"{possessive(r.loser.name)} offer on card {r.offer.number} has yet to be answered.",
)
word(offers.Lapsed, _lapsed)
word(maneuvers.WhomToDisarm, lambda _r, _v: "Name whom you disarm with target.")
word(
    assessing.ReadEnough,
    lambda f, _: (
        f"{f.skill} at that rank finds {count(f.most, 'aspect')} in one person, and it has. More is the GM's call"
    ),
)


@roll_title
def _maneuver_title(roll: Roll, maneuver: ManeuverData) -> str:
    return f"Maneuver: {roll.actor.skill}" if maneuver.weapon is None else f"Disarming: {roll.actor.skill}"


@roll_headline
def _maneuver_headline(resolver: ManeuverResolver, voice: Voice, who: str) -> str:
    verb, how = ("remove", "from") if resolver.data.remove else ("place", "on")
    what = f"{quote(resolver.data.aspect)} {how} {voice.place(resolver.table.bearer(resolver.data.bearer))}"
    return f"{who} {verb}s {what}" if resolver.rolled_enough else f"{who} fails to {verb} {what}"


@roll_headline
def _declaration_headline(resolver: DeclarationResolver, voice: Voice, who: str) -> str:
    what = quote(resolver.data.aspect) + (f" about {voice.name(resolver.victim)}" if resolver.victim else "")
    if resolver.undecided:
        return f"{who} would declare {what}. GM: how hard is it?"
    return f"{who} declares {what}" if resolver.rolled_enough else f"{who} fails to declare {what}"


@roll_headline
def _assessment_headline(resolver: AssessmentResolver, voice: Voice, who: str) -> str:
    return f"{who} {'sizes up' if resolver.rolled_enough else 'learns nothing about'} {voice.place(resolver.subject)}"
