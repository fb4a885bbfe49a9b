"""A game's skills, tracks and gear, by the names that people give them."""

from sidespeak.english import quote, series
from sidespeak.errors import Explained
from sidespeak.formats.typed.names import match
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import BOUGHT, Gear
from sidespeak_rules.text import among, fold


def skill(rules: Ruleset, typed: str, *, whole_words: bool = False) -> str:
    refuse_foreign_skill(rules, typed)
    hint = "" if whole_words else f"/help topic:Skills lists all {len(rules.skills)}."
    return match(typed, list(rules.skills), "skill", hint=hint, whole_words=whole_words)


def refuse_foreign_skill(rules: Ruleset, typed: str) -> None:
    """Name our skill for another Fate game's. They seldom cover quite the same ground, so none is swapped in."""
    for theirs, ours in rules.other_names.items():
        if fold(theirs) == fold(typed) and not among(typed, rules.skills):
            raise Explained(f"{quote(typed)} is a skill of another Fate game. Here, use {series(ours, 'or')}.")


def gear(rules: Ruleset, name: str) -> Gear | None:
    """Return the catalog's item of this name.

    >>> from sidespeak_rules.rulesets import ISLANDS
    >>> gear(ISLANDS, "engineer's armour").name
    "Tinker's Armor"
    """
    key = fold(name).replace("armour", "armor")
    for other, usual in rules.spellings.items():
        key = key.replace(fold(other), fold(usual))
    return rules.item(name) or rules.item(key) or rules.item(key.removesuffix("s"))


def phase_name(rules: Ruleset, phase: str) -> str:
    """Where there are no Advances, nobody buys an aspect."""
    return "later" if phase == BOUGHT and not rules.has("advances") else phase
