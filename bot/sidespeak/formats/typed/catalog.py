"""Looking up a game's skills, gear and phases by the names that people use for them."""

from sidespeak.english import quote, series
from sidespeak.errors import Explained
from sidespeak.formats.typed.names import match
from sidespeak.terms import terms_for
from sidespeak_rules.rulesets import sheet_parts
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import BOUGHT, Gear
from sidespeak_rules.text import among, fold


def skill(rules: Ruleset, typed: str, *, whole_words: bool = False) -> str:
    """Return the skill that the text names, or refuse."""
    refuse_foreign_skill(rules, typed)
    terms = terms_for(rules)
    hint = "" if whole_words else f"/help topic:{terms.skills.capitalize()} lists all {len(rules.skills)}."
    return match(typed, list(rules.skills), terms.skill, hint=hint, whole_words=whole_words)


def refuse_foreign_skill(rules: Ruleset, typed: str) -> None:
    """Refuse a skill of another Fate game, and say which of this game's skills to use.

    The skill is never replaced silently, because the two seldom cover exactly the same things.
    """
    wanted = fold(typed)
    for theirs, ours in rules.other_names.items():
        if fold(theirs) == wanted and not among(typed, rules.skills):
            raise Explained(f"{quote(typed)} is a skill of another Fate game. Here, use {series(ours, 'or')}.")


def gear(rules: Ruleset, name: str) -> Gear | None:
    """Return the catalog's item of this name, allowing other spellings and a plural.

    >>> from sidespeak_rules.rulesets import ISLANDS
    >>> gear(ISLANDS, "engineer's armour").name
    "Tinker's Armor"
    """
    key = fold(name).replace("armour", "armor")
    for other, usual in rules.spellings.items():
        key = key.replace(fold(other), fold(usual))
    return rules.item(name) or rules.item(key) or rules.item(key.removesuffix("s"))


def phase_name(rules: Ruleset, phase: str) -> str:
    """Return the name that users see for a phase of aspects.

    In a game with no Advances nobody buys an aspect, so that phase is called "later".
    """
    return "later" if phase == BOUGHT and not sheet_parts.has(rules, "advances") else phase
