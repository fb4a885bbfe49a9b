"""The table of terms that differ between games, such as "free tag" and "free invoke"."""

from dataclasses import dataclass

from sidespeak.english import with_article
from sidespeak_rules.state.ruleset import Ruleset


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What one game calls the things that games name differently."""

    free_tag: str  # a use of an aspect that costs no fate point
    tag: str  # to use an aspect that is not one's own, or such a use
    tagged: str
    skill: str
    skills: str
    spin: str  # what a wide win has

    @property
    def a_skill(self) -> str:
        return with_article(self.skill)


# By the name of the system, as in `systems.BUILDERS`.
TERMS = {"fate3": Terms(free_tag="free tag", tag="tag", tagged="tagged", skill="skill", skills="skills", spin="spin")}


def terms_for(rules: Ruleset) -> Terms:
    """Return the terms of the game that a ruleset is played with."""
    return TERMS[rules.system]
