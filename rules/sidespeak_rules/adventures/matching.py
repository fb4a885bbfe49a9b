"""Finding what each entry of an adventure file is in the campaign, if it is there already."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from sidespeak_rules.adventures.parts import NAMELESS, Arrival, Imported, Kind
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.preparation import AdventureEntry, AdventureStunt, Note, PreparedScene
from sidespeak_rules.text import fold, numbered

T = TypeVar("T", Character, PreparedScene, Note, AdventureStunt)


@dataclass(frozen=True)
class Match(Generic[T]):
    entry: str  # its name in the file
    name: str  # its name in the campaign, or the one that it will have
    known: T | None
    origin: AdventureEntry | None  # what it is to remember

    def report(self, kind: Kind, outcome: Arrival, kept: Sequence[str] = (), *, clash: bool = False) -> Imported:
        was_numbered = outcome == "added" and self.name != self.entry
        return Imported(kind, self.name, outcome, tuple(kept), self.entry if was_numbered else "", clash)


@dataclass(frozen=True)
class Matcher:
    """Matches the entries of one file."""

    adventure: str
    campaign: str
    exported: bool

    @property
    def by_name(self) -> bool:
        """A file with no name, or the campaign's own export, speaks of whatever has the name of its entry."""
        return self.adventure == NAMELESS or (self.exported and fold(self.adventure) == fold(self.campaign))

    def brought(self, origin: AdventureEntry) -> bool:
        return fold(origin.adventure) == fold(self.adventure)

    def match(
        self,
        entries: Sequence[str],
        things: Sequence[T],
        name_of: Callable[[T], str],
        limit: int,
        reserved: Sequence[str] = (),
    ) -> list[Match[T]]:
        """Match each entry to what it brought last time, or else to its namesake, unless that is another adventure's.

        An entry that matches nothing is new. If its name is in use, it gets a number that is not among `reserved`.
        """
        in_file = set(map(fold, entries))
        by_origin: dict[str, T] = {}
        by_name: dict[str, T] = {}
        for thing in things:
            name, origin = fold(name_of(thing)), thing.origin
            is_listed_by_name = self.by_name and name in in_file
            if origin and self.brought(origin) and fold(origin.name) in in_file and not is_listed_by_name:
                by_origin.setdefault(fold(origin.name), thing)
            elif self.by_name or not origin or origin.adventure == NAMELESS or self.brought(origin):
                by_name.setdefault(name, thing)

        in_use = {fold(name_of(thing)) for thing in things}
        taken = [*map(name_of, things), *entries, *reserved]
        matches: list[Match[T]] = []
        for entry in entries:
            known = by_origin.get(fold(entry)) or by_name.get(fold(entry))
            origin = known.origin if known and self.by_name else AdventureEntry(self.adventure, entry)
            name = name_of(known) if known else entry
            if not known and fold(entry) in in_use:
                name = numbered(entry, taken, limit)
                taken.append(name)
            in_use.add(fold(name))
            matches.append(Match(entry, name, known, origin))
        return matches
