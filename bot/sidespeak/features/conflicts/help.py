"""What /help says about conflicts."""

from collections.abc import Iterator

from sidespeak.english import series
from sidespeak.features.shared.help_page import Page, game_has, skills_or_dice, to_try
from sidespeak.features.shared.strategies import words_for
from sidespeak.terms import terms_for
from sidespeak.ui.panel import Row, aside, row
from sidespeak_rules.fate3.movement import Movement
from sidespeak_rules.fate3.outcomes import SPIN
from sidespeak_rules.fate3.spin import UsingSpin
from sidespeak_rules.moves.full_defence import FULL_DEFENCE, FullDefences
from sidespeak_rules.state.ruleset import Ruleset


def _conflicts_help(rules: Ruleset) -> Iterator[Row]:
    skill = terms_for(rules).skill
    yield to_try("/attack", f"rolls your {skill} against their defence. Win, and the margin is the hit.")
    for name, attack in rules.attacks.items():
        reach = "" if attack.range is None else f", range {attack.range}"
        yield row(name, f"{attack.track}{reach}; met by {series(attack.defences, 'or')}")
    for kind, rule in rules.conflicts.items():
        order = f", and turns go by {rule.initiative}" if rule.initiative else ""
        yield aside(f"A {kind} conflict is about {rule.track}{order}.")
    yield from words_for(rules).turn_order.help(rules)
    if game_has(rules, FullDefences):
        yield to_try(
            "/defend full:true", f"gives up your action for {FULL_DEFENCE.value:+} on every defence in the exchange."
        )
    if game_has(rules, Movement):
        sprint = skills_or_dice(rules, "sprint")
        yield to_try("/move", f"crosses one zone for -1 and its border, or sprints further with {sprint}.")
    if game_has(rules, UsingSpin):
        yield to_try("/spin", f"follows a defence that wins by {SPIN}: +1 or -1 on the very next action.")


CONFLICTS = Page(
    _conflicts_help,
    "fight, fighting, combat, battle, attacks, attacking, defence, defense, initiative, turns, zones, dodge, range",
)
