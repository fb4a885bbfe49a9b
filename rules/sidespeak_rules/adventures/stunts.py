"""Importing an adventure's stunts, and sharing them with the players.

Only the GM knows of an imported stunt until they share it, which puts it in the ruleset's library.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from sidespeak_rules import limits
from sidespeak_rules.adventures.matching import Match, Matcher
from sidespeak_rules.adventures.parts import Imported
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.documents import integrity
from sidespeak_rules.engine.table import Table
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.rulesets import BUILT_IN, leftovers
from sidespeak_rules.state.campaign import ADVENTURE_STUNTS
from sidespeak_rules.state.effects import NO_EFFECTS
from sidespeak_rules.state.preparation import AdventureStunt, AdventureStunts
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import Stunt
from sidespeak_rules.text import Key, fold, keyed

Handling = Literal["share", "hide", "remove"]


class StuntsAreSoAlready(Refused):
    handling: Handling


class StuntCannotBeShared(Refused):
    stunt: Stunt
    name_taken: bool  # or else it names a skill, a track or a consequence that the rules lack


class StuntsHandled(Fact):
    handling: Handling
    names: tuple[str, ...]


def stored(table: Table) -> AdventureStunts:
    """Return the document that holds the adventures' stunts, or an empty one if none has been imported yet."""
    return table.docs.find(AdventureStunts, ADVENTURE_STUNTS) or AdventureStunts()


def rules_for(table: Table) -> Ruleset:
    """Return the rules with every stunt that the user may know of, which for the GM includes unshared ones."""
    if not table.is_gm:
        return table.rules
    return _with_stunts(table.rules, [entry.stunt for entry in stored(table).entries])


def with_shared(table: Table, rules: Ruleset) -> Ruleset:
    """Add the stunts that the GM has shared to a ruleset, so that changing to it does not lose them."""
    return _with_stunts(rules, [entry.stunt for entry in stored(table).entries if entry.shared])


def beyond_the_built_in(table: Table) -> list[Stunt]:
    """List the stunts that adventures and house rules have added, even those that the rules cannot play now."""
    built_in = BUILT_IN[table.rules.based_on].stunts
    added = {fold(stunt.name): stunt for stunt in table.rules.stunts if stunt not in built_in}
    return list((added | {fold(entry.stunt.name): entry.stunt for entry in stored(table).entries}).values())


def _with_stunts(rules: Ruleset, stunts: Iterable[Stunt]) -> Ruleset:
    """Return the rules with these stunts in the library, except any that do not fit or whose name is taken."""
    names = {fold(stunt.name) for stunt in rules.stunts}
    added = [stunt for stunt in stunts if fold(stunt.name) not in names and leftovers.stunt_fits(rules, stunt)]
    return replace(rules, stunts=(*rules.stunts, *added)) if added else rules


def _set_library(table: Table, stunts: Iterable[Stunt]) -> None:
    """Replace the campaign's library of stunts, or refuse if it would be too large or unsound."""
    rules = replace(table.rules, stunts=tuple(stunts))
    limits.within(len(rules.stunts), "number of stunts in the library", 0, limits.LIBRARY)
    integrity.require_sound(rules)
    if not rules.is_same_as(table.rules):
        table.adopt(rules)


def import_stunts(table: Table, matcher: Matcher, stunts: Sequence[Stunt]) -> list[Imported]:
    """Import the stunts of one file."""
    if not stunts:
        return []
    document, library = stored(table), [stunt.name for stunt in table.rules.stunts]
    names = [stunt.name for stunt in stunts]
    matches = matcher.match(names, document.entries, lambda entry: entry.stunt.name, limits.NAME, library)
    items = [
        _update(table, match, match.known, replace(stunt, name=match.name))
        if match.known
        else _add(table, document, match, replace(stunt, name=match.name), claims=not matcher.by_name)
        for match, stunt in zip(matches, stunts, strict=True)
    ]
    in_all = {*map(fold, library), *(fold(entry.stunt.name) for entry in document.entries)}
    if any(item.outcome == "added" for item in items):
        limits.within(len(in_all), "number of stunts in the library", 0, limits.LIBRARY)
    limits.within(len(document.entries), "number of stunts from adventures", 0, limits.LIBRARY)
    if document.entries:
        table.docs.add(document)
    return items


def _add(
    table: Table, document: AdventureStunts, match: Match[AdventureStunt], stunt: Stunt, *, claims: bool
) -> Imported:
    """Import a stunt that no adventure has imported before.

    With `claims`, the same stunt in the library is taken to be this adventure's, unless it is built in.
    """
    assert match.origin
    listed = table.rules.stunt(stunt.name)
    if not listed:
        integrity.require_sound(replace(table.rules, stunts=(stunt,)))
        document.entries.append(AdventureStunt(stunt, match.origin))
        return match.report("stunt", "added")
    # Version 2.0.0 put an adventure's stunts straight into the library, and found no effects in their text.
    is_the_same = listed in (stunt, replace(stunt, effects=NO_EFFECTS))
    if claims and is_the_same and listed not in BUILT_IN[table.rules.based_on].stunts:
        entry = AdventureStunt(listed, match.origin, shared=True)
        document.entries.append(entry)
        return _update(table, match, entry, stunt)
    return match.report("stunt", "unchanged") if listed == stunt else match.report("stunt", "kept", clash=True)


def _update(table: Table, match: Match[AdventureStunt], entry: AdventureStunt, stunt: Stunt) -> Imported:
    """Replace an imported stunt with the file's version, in the library too if it is shared."""
    entry.origin = match.origin or entry.origin
    if stunt == entry.stunt:
        return match.report("stunt", "unchanged")
    if table.rules.stunt(stunt.name) not in (None, entry.stunt):  # a ruleset file has since given its own
        return match.report("stunt", "kept", clash=True)
    _set_library(table, (stunt if each == entry.stunt else each for each in table.rules.stunts))
    entry.stunt = stunt
    return match.report("stunt", "updated")


class HandleStunts(Action):
    """Share some of the adventures' stunts with the players, hide them again, or remove them.

    No character's sheet changes.
    """

    gm_only = where_typed = True
    handling: Handling
    stunts: tuple[Key, ...]

    def apply(self, table: Table) -> None:
        table.secrecy.openly = True  # the library is the whole table's
        document = stored(table)
        entries = [keyed(key, document.entries, lambda entry: entry.stunt.name) for key in dict.fromkeys(self.stunts)]
        if self.handling != "remove":
            entries = [entry for entry in entries if entry.shared != (self.handling == "share")]
        if not entries:
            raise StuntsAreSoAlready(self.handling)
        stunts = [entry.stunt for entry in entries]
        for entry in entries:
            entry.shared = self.handling == "share"
        if self.handling == "share":
            _share(table, stunts)
        else:
            _set_library(table, (stunt for stunt in table.rules.stunts if stunt not in stunts))
        if self.handling == "remove":
            document.entries = [entry for entry in document.entries if entry not in entries]
        table.news.whisper(StuntsHandled(self.handling, tuple(stunt.name for stunt in stunts)))


def _share(table: Table, stunts: Sequence[Stunt]) -> None:
    """Add stunts to the campaign's library, or refuse if any does not fit or its name is taken."""
    library = _with_stunts(table.rules, stunts).stunts
    for stunt in stunts:
        if stunt not in library:
            raise StuntCannotBeShared(stunt, name_taken=table.rules.stunt(stunt.name) is not None)
    _set_library(table, library)
