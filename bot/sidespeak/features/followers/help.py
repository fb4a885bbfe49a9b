"""What /help says about minions and companions."""

from collections.abc import Iterator

from sidespeak.english import series
from sidespeak.features.shared.help_page import Page, to_try
from sidespeak.terms import terms_for
from sidespeak.ui.panel import Row, line
from sidespeak_rules.characters import companions
from sidespeak_rules.moves.followers import Followers
from sidespeak_rules.rulesets import sheet_parts
from sidespeak_rules.state.ruleset import Ruleset


def _followers_help(rules: Ruleset) -> Iterator[Row]:
    yield line("Minions roll once as a group: +1 for two or three, +2 from four, +3 from seven, +4 from ten.")
    yield line("Stress spills from one into the next. Attached to a leader, they add that bonus and are hit first.")
    if sheet_parts.has(rules, "scope"):
        yield line("An attached companion gives +1 in one kind of conflict, its scope.")
        yield line("It has no boxes. Losing it for the scene cancels one hit, like a further consequence.")
    else:
        skills = terms_for(rules).skills
        yield line(f"An attached companion gives +1 in its {skills}, lends a better rating, and can take a whole hit.")
    yield line("For a companion to act alone costs its leader a fate point, once a scene, unless it is Independent.")
    yield to_try("/character companion", "builds or changes one of yours, for the GM to approve.")
    if sheet_parts.has(rules, "companion-limits"):
        yield line(
            f"Each step of quality, and each of two stunts, is an advance. So are {series(companions.ADVANCES)}."
        )


MINIONS_AND_COMPANIONS = Page(_followers_help, "minion, companion, followers, mooks, sidekick", topics=[Followers])
