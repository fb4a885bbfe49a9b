"""The words for buying and inventing."""

from sidespeak.cards.words.time import span
from sidespeak.cards.words.voice import Voice, fixed, word
from sidespeak.english import count
from sidespeak.reading.phrases import write_gear
from sidespeak_rules.characters import acquiring, buying, inventing
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves import timing
from sidespeak_rules.phrases import writing
from sidespeak_rules.state.offer import DesignTerms
from sidespeak_rules.state.sheet import Gear


def _acquired(fact: acquiring.Acquired, voice: Voice) -> str:
    return f"{voice.name(fact.character)} {'buys' if fact.bought else 'builds'} {fact.item.name}"


def purchase(now: buying.PurchaseStakes, voice: Voice, who: str) -> str:
    item = write_gear(voice.table.rules, now.stake.item)
    return f"{who} {'can' if now.waits else 'cannot'} afford {item}"


def invention(now: inventing.InventionStakes, voice: Voice, who: str) -> str:
    item, time = write_gear(voice.table.rules, now.stake.item), timing.of(now.table, now.contest)
    if now.contest.succeeds:
        return f"{who} can build {item}"
    return f"{who} cannot build {item}" + (f" in {span(time.helped)}" if time else "")


def design(terms: DesignTerms) -> str:
    steps = terms.design.steps
    pace = (
        f", at {steps:+} for going {count(abs(steps), 'step')} {'slower' if steps > 0 else 'faster'}" if steps else ""
    )
    item = terms.design.item
    description = f"{_described(item)}. " if item.text else ""
    return f"{description}It is against {ladder.rung(terms.difficulty)} and takes {span(terms.time)}{pace}."


def _described(item: Gear) -> str:
    if applied := "; ".join(writing.phrases(item.effects)):
        return f"Its description is “{item.text}”. The bot applies “{applied}”, and the table judges the rest"
    return f"Its description is “{item.text}”. The bot found no effect there to apply, so the table judges it"


word(acquiring.Acquired, _acquired)
word(acquiring.Denied, lambda f, v: f"The GM does not allow {v.name(f.character)} to have {f.item.name}")
fixed(acquiring.NoTimeInAConflict, "There is no time to buy or build in a conflict.")
word(
    acquiring.NameIsCarried,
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
