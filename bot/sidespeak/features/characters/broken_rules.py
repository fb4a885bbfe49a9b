"""The sentence that describes each broken creation rule."""

from sidespeak.english import count, series
from sidespeak_rules.characters.creation import Problem
from sidespeak_rules.maths import ladder
from sidespeak_rules.state.ruleset import Ruleset


def sentence_for(rules: Ruleset, problem: Problem) -> str:
    """Describe a broken creation rule in one sentence."""
    held, allowed, names = problem.held, problem.allowed, series(problem.names)
    if problem.rule == "column":
        rank, below = int(problem.where), f"only {allowed}" if allowed else "no"
        return f"Columns: {held} {ladder.word(rank)} but {below} {ladder.word(rank - 1)}."
    if problem.rule == "pyramid":
        return f"Pyramid: {held} {ladder.word(int(problem.where))}, and there is room for {allowed}."
    if problem.rule == "toys" and names:
        return f"Only a Tinkerer starts with toys: {names}."
    language_skills, toy_skills = series(rules.skills_for("languages"), "or"), rules.skills_for("toys")
    language_limit = (
        f"{ladder.word(allowed)} {language_skills}" if not problem.names else f"{language_skills} with {names}"
    )
    toy_limit = f"the lower of {series(toy_skills)}" if toy_skills[1:] else series(toy_skills)
    return {
        "points": f"Skills cost {held} points, and there are {allowed}.",
        "cap": f"No skill starts above {ladder.word(rules.creation.cap)}: lower {names}.",
        "floor": f"No skill starts below Mediocre: leave out {names}.",
        "aspects": f"{held} {f'{problem.where} ' if problem.where else ''}aspects, and there is room for {allowed}.",
        "talents": "A magus is physical or somatic, never both.",
        "languages": f"{count(held, 'extra language')}, and {language_limit} allows {allowed}.",
        "toys": f"{count(held, 'toy')}, and {toy_limit} allows {allowed}.",
        "stunts": f"{count(held, 'stunt')}, and this campaign allows {allowed}.",
        "requires": f"{problem.where} requires {names}.",
        "inventing": f"{problem.where} stands in for {names}, which would let someone without the talent invent.",
        "budget": f"{problem.where} uses {count(held, 'advance')}, and its budget is {allowed}.",
        "advances kept": f"{problem.where} can give up advances only with Variable Summons, once a session.",
        "companion quality": f"{problem.where} can be {ladder.word(allowed)} at most, one below its leader's best.",
        "companion skills": f"{problem.where}'s skills can be {', '.join(problem.names)} at most. Skilled adds more.",
        "companion stunts": f"{problem.where} has {count(held, 'stunt')}, and a companion may have {allowed}.",
        "companion leads": f"{problem.where} can have no followers of its own: leave out {names}.",
        "unpaid follower": (
            f"No stunt would pay in full for {names or 'a follower'}. "
            "Keep the stunt, or have the GM use /npc remove first."
        ),
        "unpaid toy": f"No stunt would pay for {names}. Keep the stunt, or give up what it paid for.",
        "ranks kept": "Shifted skills trade ranks, so every rank must keep its count.",
        "aspect dropped": "A bought aspect can be reworded but not dropped.",
        "other skills": f"{rules.name} has no {series(problem.names, 'or')}.",
        "talents changed": "Talents are chosen when a character is made.",
    }[problem.rule]
