"""What /help says about dice, the ladder, skills and time."""

from collections.abc import Iterator

from sidespeak.english import sentence, series
from sidespeak.features.rulesets.views import USE_NAMES
from sidespeak.features.shared.help_page import Page, game_has, to_try
from sidespeak.features.shared.strategies import words_for
from sidespeak.terms import terms_for
from sidespeak.ui.panel import Row, aside, line, row
from sidespeak_rules.fate3.treatment import Treatment
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves.rolls.timed_tasks import LONGEST_DELAY
from sidespeak_rules.state.ruleset import Ruleset


def _dice_help(rules: Ruleset) -> Iterator[Row]:
    terms = terms_for(rules)
    lacking = f"{terms.a_skill.capitalize()} you lack is Mediocre."
    yield line(f"Each of four dice is -1, 0 or +1. Add your {terms.skill}: that is your effort. {lacking}")
    yield from words_for(rules).outcomes.help(rules)
    examples = f"{rules.first_attack}+1, Good, +3 vs 2, 4dF-1, 6dFk4, 5dFkl4, d6-d6 and 1d20"
    yield to_try("/roll", f"reads {examples}; a comment follows #.")
    yield to_try("/odds", "counts your exact chances before you commit.")


def _ladder_help(rules: Ruleset) -> Iterator[Row]:
    yield from (row(f"{rank:+}", ladder.word(rank)) for rank in range(ladder.LEGENDARY, ladder.ABYSMAL - 1, -1))
    yield from _ordinary_people_help(rules)


def _ordinary_people_help(rules: Ruleset) -> list[Row]:
    return [row("Ordinary people", rules.ordinary_people)] if rules.ordinary_people else []


def _skills_help(rules: Ruleset) -> Iterator[Row]:
    yield from (row(skill, purpose or " ".join(_uses_of(rules, skill))) for skill, purpose in rules.skills.items())
    yield from _ordinary_people_help(rules)
    yield aside(f"Give /help {terms_for(rules).a_skill} as its topic for what the rules use it for.")


def _uses_of(rules: Ruleset, skill: str) -> Iterator[str]:
    """Yield a sentence for each thing that the rules use a skill for."""
    if attack := rules.attacks.get(skill):
        yield f"It attacks {attack.track}, and is met by {series(attack.defences, 'or')}."
    if against := [name for name, each in rules.attacks.items() if skill in each.defences]:
        yield f"It defends against {series(against)}."
    for name, track in rules.tracks.items():
        if track.skill == skill and track.more_at:
            yield f"It adds a {name} box at {series(map(ladder.word, track.more_at))}."
    if kinds := [kind for kind, each in rules.conflicts.items() if each.initiative == skill]:
        yield f"It orders the turns of a {series(kinds, 'or')} conflict."
    if uses := [words for use, words in USE_NAMES.items() if skill in rules.skills_for(use)]:
        yield f"It counts for {series(uses)}."


def skill_rows(rules: Ruleset, skill: str) -> list[Row]:
    """Return the help for one skill."""
    said = [*filter(None, [rules.skills[skill]]), *_uses_of(rules, skill)]
    return [*(line(sentence(each)) for each in said), to_try(f"/roll what:{skill}", "rolls it.")]


def _time_help(rules: Ruleset) -> Iterator[Row]:
    yield line(" → ".join(ladder.TIME))
    yield to_try("/roll time:", "gives a task its usual time. One shift buys one step faster.")
    yield line(f"With the GM's leave, a miss by up to {LONGEST_DELAY} succeeds by taking a step longer for each point.")
    if game_has(rules, Treatment):
        yield to_try("/recover consequence:", "treats a friend's, once. Its rest is a step shorter, or two with spin.")


DICE = Page(_dice_help, "rolling, fudge, shifts, effort, difficulty", ["bonus-dice"])
LADDER = Page(_ladder_help, "ranks, ratings, adjectives, ordinary people")
SKILLS = Page(_skills_help, "skill list")
TIME_LADDER = Page(_time_help, "time, how long")
