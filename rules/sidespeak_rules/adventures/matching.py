"""Matching each entry of an adventure file to the same thing in the campaign, if it is there already."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from sidespeak_rules.adventures.parts import NAMELESS, Imported, ImportOutcome, Kind
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.preparation import AdventureEntry, AdventureStunt, Note, PreparedScene
from sidespeak_rules.text import fold, numbered

T = TypeVar("T", Character, PreparedScene, Note, AdventureStunt)


@dataclass(frozen=True)
class Match(Generic[T]):
    """One entry of a file, paired with the thing in the campaign that it refers to."""

    entry: str  # its name in the file
    name: str  # its name in the campaign, or the one that it will have
    known: T | None  # what the campaign already has, if anything
    origin: AdventureEntry | None  # the origin to store on it

    def report(self, kind: Kind, outcome: ImportOutcome, kept: Sequence[str] = (), *, clash: bool = False) -> Imported:
        """Return this entry's line in the import report."""
        was_numbered = outcome == "added" and self.name != self.entry
        return Imported(kind, self.name, outcome, tuple(kept), self.entry if was_numbered else "", clash)


@dataclass(frozen=True)
class Matcher:
    """Matches the entries of one adventure file to what the campaign already has."""

    adventure: str
    campaign: str
    exported: bool

    @property
    def by_name(self) -> bool:
        """Whether entries match by name alone, whichever adventure a thing came from.

        That is so for a file with no name, and for the campaign's own export.
        """
        return self.adventure == NAMELESS or (self.exported and fold(self.adventure) == fold(self.campaign))

    def is_same_adventure(self, origin: AdventureEntry) -> bool:
        """Say whether something with this origin was imported from the same adventure."""
        return fold(origin.adventure) == fold(self.adventure)

    def match(
        self,
        entries: Sequence[str],
        things: Sequence[T],
        name_of: Callable[[T], str],
        limit: int,
        reserved: Sequence[str] = (),
    ) -> list[Match[T]]:
        """Match each entry to what it imported last time, or else to the thing with the same name.

        A thing from another adventure is not matched by name. An entry that matches nothing is new. If its name is in
        use, it gets a number, chosen so that the name is not among `reserved`.
        """
        in_file = set(map(fold, entries))
        by_origin: dict[str, T] = {}
        by_name: dict[str, T] = {}
        for thing in things:
            name, origin = fold(name_of(thing)), thing.origin
            is_listed_by_name = self.by_name and name in in_file
            if origin and self.is_same_adventure(origin) and fold(origin.name) in in_file and not is_listed_by_name:
                by_origin.setdefault(fold(origin.name), thing)
            elif self.by_name or not origin or origin.adventure == NAMELESS or self.is_same_adventure(origin):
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
