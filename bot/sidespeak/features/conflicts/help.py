"""What /help says about conflicts and zones."""

from collections.abc import Iterator

from sidespeak.english import count
from sidespeak.features.shared.help_page import Page, skills_or_dice, to_try
from sidespeak.features.shared.strategies import words_for
from sidespeak.ui.panel import Row, aside, line
from sidespeak_rules.fate3.movement import Movement
from sidespeak_rules.state.ruleset import Ruleset


def _conflicts_help(rules: Ruleset) -> Iterator[Row]:
    yield line("A conflict is a fight, with weapons or with words. The GM starts it with /conflict start.")
    yield line("It goes in rounds, called exchanges. In each one you get one action, such as /attack.")
    yield from words_for(rules).turn_order.help(rules)
    for kind, rule in rules.conflicts.items():
        order = f", and the highest {rule.initiative} goes first" if rule.initiative else ""
        yield aside(f"In a {kind} conflict, hits hurt {rule.track}{order}.")
    yield to_try("/conflict hold", "lets you wait and act later.")
    yield to_try("/conflict next", "ends your turn.")


def _zones_help(rules: Ruleset) -> Iterator[Row]:
    yield line("A zone is one part of a scene, like the deck or the cabin. The board shows who is in each.")
    yield to_try("/move", "takes you to the next zone. You can still act, with -1 on your roll.")
    yield line("A border is something in the way, like a wall. Its number comes off your roll too.")
    yield line(
        f"To go further, use your action to sprint. Roll {skills_or_dice(rules, 'sprint')}. "
        "You need 1 for each zone, plus the number of each border on the way."
    )
    for name, attack in rules.attacks.items():
        if attack.range is not None:
            reach = f"{count(attack.range, 'zone')} away" if attack.range else "only your own zone"
            yield aside(f"{name} usually reaches {reach}.")


CONFLICTS = Page(
    _conflicts_help,
    "fight, combat, battle, initiative, turn, goes first, round, exchange, argument, hold, wait",
    see=["Attacks and defence", "Zones and moving"],
)
ZONES_AND_MOVING = Page(_zones_help, "zone, move, movement, range, border, sprint, distance, far", topics=[Movement])
