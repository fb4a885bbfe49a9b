"""What /help says about vehicles and chases."""

from collections.abc import Iterator

from sidespeak.features.shared.help_page import Page, game_has, skills_or_dice, to_try
from sidespeak.ui.panel import Row, line
from sidespeak_rules.extras.chases import Chases
from sidespeak_rules.extras.vehicles import Vehicles
from sidespeak_rules.state.ruleset import Ruleset


def _vehicles_and_chases_help(rules: Ruleset) -> Iterator[Row]:
    if game_has(rules, Vehicles):
        yield from _vehicles_help(rules)
    if game_has(rules, Chases):
        yield from _chases_help()


def _vehicles_help(rules: Ruleset) -> Iterator[Row]:
    yield line("A vehicle has a hull, consequences, aspects and gear, and no turn of its own.")
    steering = f" with {skills_or_dice(rules, 'steering')}" if rules.skills_for("steering") else ""
    yield to_try("/vehicle board", f"puts you aboard. The helm defends it{steering}, and settles its hits.")
    yield line("Anyone aboard fires its weapons with /attack, and may invoke on the helm's rolls.")
    yield to_try("/vehicle repair", "is the only way to clear its stress and its consequences.")


def _chases_help() -> Iterator[Row]:
    yield line(
        "In each exchange of a chase, on foot too, the one who flees names a difficulty, and both ends roll against it."
    )
    yield line("A miss is that much stress to whoever makes it. The pursuer's shifts are stress to the one who flees.")
    yield to_try("/chase run", "names it, as do the buttons. A passenger may roll too, but not twice running.")
    yield line("The chase ends when one end is taken out or concedes.")


VEHICLES_AND_CHASES = Page(
    _vehicles_and_chases_help,
    "ships, boats, cars, planes, helm, hull, crew, repairs, broadside, pursuit",
    topics=[Vehicles, Chases],
)
