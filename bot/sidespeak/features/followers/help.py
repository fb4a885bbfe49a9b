"""What /help says about minions and companions."""

from collections.abc import Iterator

from sidespeak.english import series
from sidespeak.features.shared.help_page import Page, to_try
from sidespeak.terms import terms_for
from sidespeak.ui.panel import Row, line
from sidespeak_rules.characters import companions
from sidespeak_rules.maths import minions
from sidespeak_rules.moves.followers import Followers
from sidespeak_rules.rulesets import sheet_parts
from sidespeak_rules.state.ruleset import Ruleset

_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def _group_bonuses() -> str:
    """Say what bonus each size of group gets, up to ten."""
    sizes: dict[int, list[str]] = {}
    for size, word in enumerate(_NUMBERS):
        if bonus := minions.group_bonus(size):
            sizes.setdefault(bonus, []).append(word)
    (least, smallest), *larger = sizes.items()
    steps = [f"+{bonus} from {words[0]}" for bonus, words in larger]
    return ", ".join([f"+{least} for {series(smallest, 'or')}", *steps])


def _followers_help(rules: Ruleset) -> Iterator[Row]:
    yield line(f"Minions roll once as a group: {_group_bonuses()}.")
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
        stunts, others = _NUMBERS[companions.MOST_STUNTS], series(companions.ADVANCES)
        yield line(f"Each step of quality, and each of {stunts} stunts, is an advance. So are {others}.")


MINIONS_AND_COMPANIONS = Page(_followers_help, "minion, companion, followers, mooks, sidekick", topics=[Followers])
