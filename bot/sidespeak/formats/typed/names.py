"""Matching a typed name to the thing that was meant.

Case and unfinished words are forgiven, but an ambiguous or misspelled name is refused rather than guessed.
"""

import difflib
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import TypeVar

from sidespeak.english import quote, series
from sidespeak.errors import Misnamed, correction
from sidespeak_rules.text import fold

T = TypeVar("T")
_MOST_LISTED, _EXAMPLES = 8, 3


def candidates(typed: str, things: Sequence[T], name: Callable[[T], str] = str) -> list[T]:
    """Return the exact matches, or else whatever has a word that starts with the text."""
    wanted = fold(typed)
    if not wanted:
        return []
    # Most names are ruled out quickly by not holding the text. Folding drops punctuation, unless that is all there is.
    folded = zip(things, map(fold, map(name, things)), strict=True)
    holding = [(thing, whole) for thing, whole in folded if wanted in whole or not wanted.isalnum()]
    exact = [thing for thing, whole in holding if whole == wanted]
    return exact or [thing for thing, _ in holding if _starts_a_word(wanted, name(thing))]


def _starts_a_word(wanted: str, name: str) -> bool:
    """Say whether `wanted` matches the name from the start of any of its words."""
    words = name.replace("-", " ").split()
    rests = (fold("".join(words[start:])) for start in range(len(words)))
    return any(rest.startswith(wanted) and not _splits_a_number(rest, len(wanted)) for rest in rests)


def _has_words(wanted: str, name: str) -> bool:
    """Say whether `wanted` is one or more whole, adjacent words of the name."""
    words = name.replace("-", " ").split()
    return any(fold("".join(words[start:end])) == wanted for start, end in combinations(range(len(words) + 1), 2))


def _splits_a_number(text: str, at: int) -> bool:
    """Say whether a position is between two digits, so that "Guard 1" does not match "Guard 10"."""
    return at < len(text) and text[at - 1 : at + 1].isdigit()


def match(
    typed: str,
    things: Sequence[T],
    what: str,
    name: Callable[[T], str] = str,
    *,
    hint: str = "",
    whole_words: bool = False,
) -> T:
    """Return the one thing that the text names, or refuse with a suggestion.

    If several things have the same name, the first is returned. Pass `whole_words` when the thing will be destroyed, so
    that removing Fire twice does not also remove Firelight.

    >>> match("art", ["Archery", "Art"], "skill")
    'Art'
    >>> match("Wepons", ["Weapons"], "skill")
    Traceback (most recent call last):
    sidespeak.errors.Misnamed: There is no skill called “Wepons”. Did you mean Weapons?
    """
    if picked := correction(what, typed):
        for thing in (each for each in things if name(each) == picked):
            return thing
    found = candidates(typed, things, name)
    if whole_words:
        found = [thing for thing in found if _has_words(fold(typed), name(thing))]
    distinct = list(dict.fromkeys(map(name, found)))
    if len(set(map(fold, distinct))) == 1:
        return found[0]
    if meant := distinct[:_MOST_LISTED]:
        text = f"{quote(typed)} could be {series(meant, 'or')}. Say which one you mean."
        raise Misnamed(text, what=what, typed=typed, meant=meant)
    names = [name(thing) for thing in things]
    meant = _misspelled(typed, names)
    advice = f"Did you mean {meant[0]}?" if meant else hint or _choices(names)
    raise Misnamed(f"There is no {what} called {quote(typed)}. {advice}".strip(), what=what, typed=typed, meant=meant)


def nearest(typed: str, names: Iterable[str], cutoff: float = 0.8) -> str | None:
    """Return the name that the text is probably a misspelling of, if there is one."""
    known = {fold(name): name for name in names}
    near = difflib.get_close_matches(fold(typed)[:100], known, n=1, cutoff=cutoff)
    return known[near[0]] if near else None


def _misspelled(typed: str, names: Iterable[str]) -> list[str]:
    """Return the one name that is nearest to the text, whole or by one of its words, if any is near."""
    known = {part: name for name in names for part in (*name.split(), name)}
    near = nearest(typed, known, cutoff=0.7)
    return [known[near]] if near else []


def _choices(names: Sequence[str]) -> str:
    """Return a sentence that lists the names, or a few if there are too many. Files and forms show it too."""
    if len(names) > _MOST_LISTED:
        return f"Check the spelling. The choices include {series(names[:_EXAMPLES])}."
    return f"Choose {series(names, 'or')}." if names else ""


def complete(typed: str, names: Iterable[str]) -> list[str]:
    """Return the names for autocomplete to offer, with the most likely first."""
    wanted = fold(typed)
    holding = [name for name in dict.fromkeys(names) if wanted in fold(name)]
    return sorted(holding, key=lambda name: not fold(name).startswith(wanted))
