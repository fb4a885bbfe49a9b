"""The words for counters and clocks."""

from sidespeak.english import quote
from sidespeak.features.shared.voice import Voice, fixed, word
from sidespeak_rules.moves import counters
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.counter import THE_PARTY, Counter


def label(counter: Counter) -> str:
    """Return a counter's name and value, such as "Tide 2/4" or "Money 400"."""
    return f"{counter.name} {counter.reading}"


def _noun(counter: Counter) -> str:
    return f"{'secret ' if counter.secret else ''}{'clock' if counter.boxes else 'counter'}"


def owner_name(counter: Counter, voice: Voice) -> str:
    """Name a counter's owner, or return "" if it has none that the viewer knows of."""
    owner = voice.table.docs.peek_as(Character, counter.owner)
    if owner and owner.seen_by(voice.viewer):
        return voice.name(owner)
    return "the party" if counter.owner == THE_PARTY else ""


def details(counter: Counter, voice: Voice) -> list[str]:
    """Return a sentence each, with no full stop, for a counter's owner, its tick and how long it lasts."""
    owner = owner_name(counter, voice)
    sentences = [
        owner and f"It belongs to {owner}",
        counter.tick and f"It goes up by 1 after each {counter.tick}",
        counter.lasts != "campaign" and f"It ends with this {counter.lasts}",
        counter.known_to and "Only the people in its private thread can see it",
    ]
    return [each for each in sentences if isinstance(each, str) and each]


def _added(fact: counters.CounterAdded, voice: Voice) -> str:
    return ". ".join([f"New {_noun(fact.counter)}: {label(fact.counter)}", *details(fact.counter, voice)])


def _moved(fact: counters.CounterMoved, _voice: Voice) -> str:
    counter = fact.counter
    if counter.is_full:
        return f"⏰ The {_noun(counter)} is full: {label(counter)}"
    if fact.was == counter.boxes:
        return f"The {_noun(counter)} is no longer full: {label(counter)}"
    change = f"{'up' if counter.value > fact.was else 'down'} by {abs(counter.value - fact.was)}"
    return f"The {_noun(counter)} goes {change}{', and can go no further' if fact.stopped else ''}: {label(counter)}"


def _not_yours(refusal: counters.NotYourCounter, voice: Voice) -> str:
    owner = owner_name(refusal.counter, voice)
    return f"Only the GM{owner and f' and whoever plays {owner}'} can change {quote(refusal.counter.name)}."


word(counters.CounterAdded, _added)
word(counters.CounterMoved, _moved)
word(counters.CounterTicked, _moved)
word(counters.CounterRevealed, lambda f, _: f"A {_noun(f.counter)} is revealed: {label(f.counter)}")
word(counters.CounterRemoved, lambda f, _: f"The {_noun(f.counter)} {quote(f.counter.name)} is removed")
word(
    counters.CounterEnded,
    lambda f, _: f"The {_noun(f.counter)} {quote(f.counter.name)} ends with the {f.counter.lasts}",
)
word(
    counters.TickHeldBack,
    lambda f, _: (
        f"{quote(f.counter.name)} doesn't go up by itself in a secret scene, because other players would see it move. "
        "You can still change it under Counters"
    ),
)
word(counters.NotYourCounter, _not_yours)
word(
    counters.CounterNameTaken,
    lambda r, _: f"There is already a {_noun(r.counter)} called {quote(r.counter.name)}. Choose another name.",
)
word(counters.CounterIsUnchanged, lambda r, _: f"{quote(r.counter.name)} is already at {r.counter.reading}.")
word(counters.CounterIsKnown, lambda r, _: f"Everyone here can already see {quote(r.counter.name)}.")
fixed(
    counters.CounterNeedsYourName,
    "You can add a counter only for your own character or for the party. Choose one of those as its owner.",
)
fixed(counters.OnlyTheGMHidesCounters, "Only the GM can add a secret counter. You can add one that everyone sees.")
