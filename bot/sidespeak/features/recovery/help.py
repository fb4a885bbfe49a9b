"""What /help says about healing."""

from collections.abc import Iterator

from sidespeak.english import series
from sidespeak.features.shared.help_page import Page, game_has, to_try
from sidespeak.terms import terms_for
from sidespeak.ui.panel import Row, line, row
from sidespeak_rules.fate3.first_aid import FirstAid
from sidespeak_rules.fate3.resting import RECOVERY
from sidespeak_rules.fate3.treatment import Treatment
from sidespeak_rules.maths import ladder
from sidespeak_rules.state.ruleset import Ruleset


def _healing_help(rules: Ruleset) -> Iterator[Row]:
    mild = " So do mild consequences." if "mild" in rules.consequences else ""
    yield line(f"Your stress boxes clear when the scene ends.{mild}")
    yield line("Consequences are your injuries, and they heal with rest:")
    for severity in rules.consequences:
        rest = f"needs {ladder.TIME[RECOVERY[severity]]}." if severity in RECOVERY else "stays until the GM clears it."
        yield row(severity.capitalize(), rest)
    yield to_try("/scene rest", "is how the GM lets you rest.")
    if game_has(rules, FirstAid):
        skills = series(rules.skills_for("first-aid"), "or") or f"{terms_for(rules).a_skill} that you choose"
        yield to_try(
            "/recover", f"gives first aid. Roll {skills} to clear one of a friend's {rules.bodily_track} boxes."
        )
    if game_has(rules, Treatment):
        yield to_try("/recover consequence:", "treats a friend's injury, so that it needs less rest. You get one try.")


HEALING = Page(
    _healing_help,
    "heal, first aid, rest, sleep, recover, recovery, cure, treat, medicine, bandage, rid consequence, clear stress, "
    "clear consequence, remove consequence, remove stress, stress go away, consequence go away, heal consequence",
    see=["Stress and consequences"],
)
