"""What /help says about making a character."""

from collections.abc import Iterator

from sidespeak.english import series
from sidespeak.features.shared.help_page import Page, skills_or_dice, to_try
from sidespeak.terms import terms_for
from sidespeak.ui.panel import Row, line, row
from sidespeak_rules.characters import creation
from sidespeak_rules.extras.magic import WildTalents
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves import invoking
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import UNSORTED, Sheet


def _wild_talents_help(_rules: Ruleset) -> Iterator[Row]:
    yield line("A Wild Talent is one inborn power, such as breathing water or hearing the dead. It is an aspect.")
    yield to_try("/invoke", f"takes +{invoking.BONUS} or a reroll from it wherever the power would help.")
    yield to_try("/invoke effect:story", "sets the power itself off, for a fate point.")
    yield line("Most have a side effect, which the GM can compel. It costs no refresh, and nothing is prepared.")


def _languages_help(rules: Ruleset) -> Iterator[Row]:
    if free := rules.free_languages:
        if free.everyone:
            yield line(f"Everyone speaks {series(free.everyone)}.")
        named = series(f"{people}: {tongue}" for people, tongue in free.peoples.items())
        yield line(f"You also speak your own people's tongue{f' ({named})' if named else ''}.")
    else:
        yield line("The first language on your sheet is your own.")
    if rules.skills_for("languages"):
        yield line(f"Each rank of {skills_or_dice(rules, 'languages')} allows one more.")


def _creation_help(rules: Ruleset) -> Iterator[Row]:
    own, terms = rules.creation, terms_for(rules)
    phases = series(
        f"{room} {'of any kind' if phase == UNSORTED else f'for {phase}'}" for phase, room in own.aspects.items()
    )
    yield row("Aspects", f"{phases}.")
    if own.shape == "columns":
        rule = f"{terms.a_skill} costs its rank, {ladder.word(own.cap)} at most. No rank holds more than the one below"
        yield row(terms.skills.capitalize(), f"{own.points} points; {rule}.")
    else:
        rooms = (f"{creation.room_at(rules, Sheet(''), rank)} {ladder.word(rank)}" for rank in range(own.cap, 0, -1))
        yield row(terms.skills.capitalize(), f"a pyramid of {series(rooms)}. Fewer is allowed.")
    prices = [f"{own.magus_refresh} for a magus"] if "physical magus" in rules.talents else []
    if "tinkerer" in rules.talents:
        prices.append(f"{rules.settings.tinkerer_refresh} for a tinkerer")
    yield row("Refresh", f"{own.refresh}{f', less {series(prices)}' if prices else ''}.")
    yield to_try("/character create", "adds it all up as you go. /character import reads a file.")


WILD_TALENTS = Page(_wild_talents_help, "talents, powers", topics=[WildTalents])
LANGUAGES = Page(_languages_help, "tongues")
MAKING_A_CHARACTER = Page(_creation_help, "creation, pyramid, columns, points, phases", ["tinkerer-refresh", "stunts"])
