"""Finding what a change to a sheet has reworded, so that whatever refers to it by name can follow."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import product

from sidespeak_rules.state.character import Character
from sidespeak_rules.state.sheet import Gear, Sheet, Stunt
from sidespeak_rules.text import fold

_ALIKE = 0.6  # how much two wordings must have in common


def _likeness(one: str, other: str) -> float:
    """Return how alike two wordings are, from 0 to 1.

    It is the share of letters that they have in common or, if that is higher, the share of long words.
    """
    ours, theirs = ({fold(word) for word in text.split() if len(word) > 3} for text in (one, other))
    words = len(ours & theirs) / max(1, min(len(ours), len(theirs)))
    return max(words, SequenceMatcher(None, fold(one), fold(other)).ratio())


def _most_alike_first(candidates: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Choose among pairs of an old wording and a new one, using each wording once."""
    pairs: dict[str, str] = {}
    for old, new in sorted(candidates, key=lambda pair: -_likeness(*pair)):
        if old not in pairs and new not in pairs.values():
            pairs[old] = new
    return pairs


def of_aspects(before: Sheet, after: Sheet, *, only_alike: bool = False) -> dict[str, str]:
    """Return the new wording of each aspect that has one.

    An aspect that has gone is paired with the new one that is most like it. Unless `only_alike` is set, those that
    are left over are paired in order, if the Wild Talents or their phase have lost as many as they have gained.
    """
    gone = [name for name in before.all_aspects if name not in after.all_aspects]
    new = [name for name in after.all_aspects if name not in before.all_aspects]
    pairs = _most_alike_first(pair for pair in product(gone, new) if _likeness(*pair) >= _ALIKE)
    if only_alike:
        return pairs
    phases = [(names, after.aspects.get(phase, [])) for phase, names in before.aspects.items()]
    for were, are in [(before.wild_talents, after.wild_talents), *phases]:
        lost = [name for name in were if name in gone and name not in pairs]
        gained = [name for name in are if name in new and name not in pairs.values()]
        if len(lost) == len(gained):
            pairs |= zip(lost, gained, strict=True)
    return pairs


def _of_sources(before: Sequence[Stunt | Gear], after: Sequence[Stunt | Gear]) -> dict[str, str]:
    """Return the new name of each stunt or item that is otherwise the same, or whose name has hardly changed."""
    gone = [each for each in before if each.name not in {kept.name for kept in after}]
    new = [each for each in after if each.name not in {held.name for held in before}]
    return _most_alike_first((old.name, one.name) for old, one in product(gone, new) if _is_renamed(old, one))


def _is_renamed(old: Stunt | Gear, new: Stunt | Gear) -> bool:
    """Say whether a new stunt or item is the old one renamed: its details are the same, or its name is alike."""
    same = replace(old, name=new.name) == new and old != type(old)(old.name)
    return same or _likeness(old.name, new.name) >= _ALIKE


def of_gear(before: Sequence[Gear], after: Sequence[Gear]) -> dict[str, str]:
    """Return the new name of each item that has one. Descriptions are not compared."""
    return _of_sources(*([replace(item, text="") for item in gear] for gear in (before, after)))


def with_wordings(sheet: Sheet, wordings: Mapping[str, str]) -> Sheet:
    """Return a sheet whose Wild Talents and powers go by the new wordings of their aspects."""
    return replace(
        sheet,
        wild_talents=[wordings.get(name, name) for name in sheet.wild_talents],
        powers={wordings.get(name, name): power for name, power in sheet.powers.items()},
    )


def private_words(character: Character, sheet: Sheet) -> dict[str, list[int]]:
    """Return the words that would be private on a new sheet.

    A secret stays secret when it is reworded.
    """
    if not character.private:
        return {}
    old, aspects = character.sheet, of_aspects(character.sheet, sheet)
    powers = {power: sheet.powers.get(aspects.get(name, name), power) for name, power in old.powers.items()}
    wordings = aspects | powers | of_gear(old.gear, sheet.gear) | _of_sources(old.stunts, sheet.stunts)
    return character.private | {wordings.get(word, word): list(who) for word, who in character.private.items()}


def follow(character: Character, sheet: Sheet) -> None:
    """Update a character's secrets, spells, tags and weapons to the names on the sheet that they are about to get."""
    character.private = private_words(character, sheet)
    items = of_gear(character.sheet.gear, sheet.gear)
    if character.last_weapon in items:
        character.last_weapon = items[character.last_weapon]
    for spell in character.spells:
        if spell.item in items:
            spell.item = items[spell.item]
    for placed in character.aspects.placed:
        if placed.dropped and placed.dropped.weapon in items:
            placed.dropped = replace(placed.dropped, weapon=items[placed.dropped.weapon])
    if character.secret_sheet:  # a tag would tell its holder the new wording
        return
    for old, new in of_aspects(character.sheet, sheet, only_alike=True).items():
        for tag in character.aspects.tags_on(old):
            tag.aspect = new
