"""The words for buying, inventing and giving items."""

from collections.abc import Callable

from sidespeak.english import count
from sidespeak.features.recovery.words import time_name
from sidespeak.features.shared.headlines import roll_headline, roll_title
from sidespeak.features.shared.voice import Voice, fixed, word
from sidespeak.formats.typed import gear_and_stunts
from sidespeak.formats.typed.gear_and_stunts import write_gear
from sidespeak_rules.characters import buying, giving_gear, inventing, new_items
from sidespeak_rules.effect_notation import writing
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves.rolls import timed_tasks
from sidespeak_rules.state.offer import DesignTerms
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_data import InventionData
from sidespeak_rules.state.sheet import Gear


def _acquired(fact: new_items.Acquired, voice: Voice) -> str:
    return f"{voice.name(fact.character)} {'buys' if fact.bought else 'builds'} {fact.item.name}"


@roll_headline
def purchase_headline(resolver: buying.PurchaseResolver, voice: Voice, who: str) -> str:
    """Return the headline of a roll to buy."""
    item = write_gear(voice.table.rules, resolver.data.item)
    return f"{who} {'can' if resolver.waits else 'cannot'} afford {item}"


@roll_headline
def invention_headline(resolver: inventing.InventionResolver, voice: Voice, who: str) -> str:
    """Return the headline of a roll to invent."""
    item, time = (
        write_gear(voice.table.rules, resolver.data.item),
        timed_tasks.timing_of(resolver.table, resolver.roll),
    )
    if resolver.rolled_enough:
        return f"{who} can build {item}"
    return f"{who} cannot build {item}" + (f" in {time_name(time.helped)}" if time else "")


def design(terms: DesignTerms) -> str:
    """Describe a design before it is rolled for: its effects, its difficulty and the time that it takes."""
    steps = terms.design.steps
    pace = (
        f", at {steps:+} for going {count(abs(steps), 'step')} {'slower' if steps > 0 else 'faster'}" if steps else ""
    )
    item = terms.design.item
    description = f"{_described(item)}. " if item.text else ""
    return f"{description}It is against {ladder.rung(terms.difficulty)} and takes {time_name(terms.time)}{pace}."


def _described(item: Gear) -> str:
    """Quote an item's description, and say which effects the bot found in it."""
    if applied := "; ".join(writing.phrases(item.effects)):
        return f"Its description is “{item.text}”. The bot applies “{applied}”, and the table judges the rest"
    return f"Its description is “{item.text}”. The bot found no effect there to apply, so the table judges it"


word(new_items.Acquired, _acquired)
word(new_items.Denied, lambda f, v: f"The GM does not allow {v.name(f.character)} to have {f.item.name}")
fixed(new_items.NoTimeInAConflict, "There is no time to buy or build in a conflict.")
word(
    new_items.NameIsCarried,
    lambda r, _: f"{r.character.name} carries a different {r.item} already. Give this one a name of its own.",
)
word(buying.PurchaseAsked, lambda f, v: f"{v.name(f.character)} would buy {f.item.name}, which needs no roll")
word(
    buying.HasShopped,
    lambda r, _: f"{r.character.name} has made this scene's one roll to buy. Cheaper things need none.",
)
word(inventing.Described, lambda f, _: _described(f.item))
word(inventing.Designed, lambda f, v: f"{v.name(f.character)} designs {f.design.item.name}")
word(
    inventing.DesignEnded,
    lambda f, v: (
        f"{v.name(f.character)} {'sets to work on' if f.tried else 'drops the design for'} {f.design.item.name}"
    ),
)
word(
    inventing.NeedsAWorkshop,
    lambda f, _: f"It needs a workshop of {ladder.word(f.quality)} quality, and their own is {ladder.word(f.own)}",
)
word(
    inventing.OnlyOrdinaryItems,
    lambda r, _: f"{r.character.name} is no tinkerer, and so builds only ordinary items: no toys, and no improvements.",
)


def _handing(verb: str) -> Callable[[giving_gear.Handing, Voice], str]:
    """Return a function that words a handover with this verb."""
    return lambda f, v: f"{v.name(f.giver)} {verb} {f.item} to {v.name(f.receiver)}"


def _handed(fact: giving_gear.Handed, voice: Voice) -> str:
    """Say that an item was handed over, and what it is now called if its name was taken."""
    news, receiver = _handing("hands")(fact, voice), fact.receiver
    known = voice.viewer.gm or (not receiver.secret_sheet and receiver.shows(fact.item, voice.viewer))
    return f"{news}, who has a different one and so lists it as {fact.new_name}" if fact.new_name and known else news


def _given(fact: giving_gear.ItemGiven, voice: Voice) -> str:
    news = f"{voice.name(fact.character)} is given {gear_and_stunts.write_gear(voice.table.rules, fact.item)}"
    return f"{news}, numbered because that name is taken" if fact.numbered else news


word(giving_gear.ItemGiven, _given)
word(giving_gear.ItemTaken, lambda f, v: f"{v.name(f.character)} loses {f.item.name}")
word(giving_gear.HandingAsked, _handing("would hand"))
word(giving_gear.Handed, _handed)
word(giving_gear.NotHanded, _handing("does not hand"))
word(giving_gear.ToThemself, lambda r, _: f"{r.character.name} already has it. Name who is to get it with character.")
word(giving_gear.NoLongerHeld, lambda r, _: f"{r.character.name} no longer has {r.item}.")


@roll_title
def _invention_title(roll: Roll, data: InventionData) -> str:
    return f"Inventing: {roll.actor.skill}, {count(data.improvements, 'improvement')}"
