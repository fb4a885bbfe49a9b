"""What /help says about gear, buying and inventing."""

from collections.abc import Iterator

from sidespeak.english import series
from sidespeak.features.shared.help_page import Page, skills_or_dice, to_try
from sidespeak.formats.typed import gear_and_stunts
from sidespeak.terms import terms_for
from sidespeak.ui.panel import Row, line, row
from sidespeak_rules.characters.buying import Buying
from sidespeak_rules.characters.inventing import Inventing
from sidespeak_rules.extras.alarms import SettingAlarms
from sidespeak_rules.rulesets import sheet_parts
from sidespeak_rules.state.ruleset import Ruleset


def _gear_help(rules: Ruleset) -> Iterator[Row]:
    yield from (row(item.name, ", ".join(gear_and_stunts.gear_traits(item))) for item in rules.gear)
    if sheet_parts.has(rules, "dice"):
        yield line(
            f"One weapon's dice go on attacks with it, and your best armor's on defence of {rules.bodily_track}."
        )
    else:
        yield line(f"Gear adds no dice. A weapon brings its {terms_for(rules).skill}, and its range in zones.")
    yield line(f"Anything else is yours to name. Give it numbers like {gear_and_stunts.gear_example(rules)}.")
    yield line("Its brackets take any effect that a stunt does, and a number of uses.")
    yield to_try("/character give", "hands an item of yours to someone, once the GM agrees.")


def _tinkering_help(rules: Ruleset) -> Iterator[Row]:
    yield line("Tinkering is science and no magic: clockwork far ahead of its day.")
    limit = series(rules.skills_for("toys"))
    toys = f"as many toys as {'the lower of ' if rules.skills_for('toys')[1:] else ''}{limit}" if limit else "toys"
    yield line(f"A tinkerer pays {rules.settings.tinkerer_refresh} refresh, and starts with {toys}.")
    yield line("Mark a device of your own with (toy).")
    if rules.skills_for("alarm") and rules.skills_for("sneak"):
        yield to_try(
            "/alarm set",
            f"stores a roll of {skills_or_dice(rules, 'alarm')} that {skills_or_dice(rules, 'sneak')} must beat.",
        )


def _buying_help(rules: Ruleset) -> Iterator[Row]:
    if rules.skills_for("wealth"):
        yield to_try(
            "/buy", f"needs no roll below your {skills_or_dice(rules, 'wealth')}, and otherwise has one a scene."
        )
    yield to_try("/invent", "is against the item's cost, and 1 more for each improvement. You see the odds first.")
    yield line("Either goes on your sheet once the GM allows it.")


BUYING_AND_INVENTING = Page(_buying_help, "money, shopping, cost, workshop", topics=[Buying, Inventing])
GEAR = Page(_gear_help, "equipment, items, weapon, armor, armour, catalog", ["bonus-dice"])
TINKERING = Page(
    _tinkering_help,
    "gear and tinkering, toys, gadgets, inventions, alarms",
    ["tinkerer-refresh"],
    topics=[SettingAlarms],
)
