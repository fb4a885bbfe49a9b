"""The commands for buying and inventing."""

from collections.abc import Mapping
from dataclasses import replace

from sidespeak.asking import who
from sidespeak.asking.asker import NO_EXTRAS, Asker, TypedExtras
from sidespeak.cards import taps
from sidespeak.cards.panel import Field, Form
from sidespeak.commands.declaring import slash
from sidespeak.commands.options import As, ItemName, OwnSkill, Rung
from sidespeak.errors import Explained
from sidespeak.reading import checking, phrases, rungs
from sidespeak.reading.data import number
from sidespeak_rules import limits
from sidespeak_rules.characters.buying import Buy
from sidespeak_rules.characters.inventing import Invent
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves import timing
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import Design
from sidespeak_rules.text import among, clean


@slash(
    "buy",
    item="What to buy. For a weapon, put its dice and its skill in brackets after its name",
    cost="Its cost, as a rung",
)
def buy(ask: Asker, item: ItemName, cost: Rung, as_: As | None = None, extras: TypedExtras = NO_EXTRAS) -> Buy:
    """Buy something, for the GM to approve. It is rolled for if it costs as much as you have."""
    buyer, wanted = who.acts(ask, as_), phrases.read_gear(ask.table.rules, item)
    checking.require_working(ask.table.rules, [wanted], buyer.sheet.gear)
    return Buy(buyer.id, wanted, rungs.read(cost), ask.extras(buyer, extras))


@slash(
    "invent",
    name="What it is called",
    cost="What it would cost with no improvements; by default Mediocre",
    effects="What it does, in your own words; or none. Leave it out for a form, and the odds before you roll",
    improvements="How many they count as; by default one each",
    steps="Steps of time slower, for +1 each; or below 0 faster, for -1 each",
    skill="The skill to roll, if not the usual one",
)
def invent(
    ask: Asker,
    name: str,
    cost: Rung | None = None,
    effects: str | None = None,
    improvements: int | None = None,
    steps: int = 0,
    skill: OwnSkill | None = None,
    as_: As | None = None,
    extras: TypedExtras = NO_EXTRAS,
) -> Invent | Form:
    """Invent a device, or build an ordinary item."""
    maker = who.acts(ask, as_)
    typed = {
        "name": clean(name, "item", limits.NAME),
        "cost": cost or "",
        "effects": effects or "",
        "improvements": "" if improvements is None else str(improvements),
        "steps": str(steps or ""),
    }
    planned = design(ask.table.rules, typed)
    if effects is not None:
        return Invent(maker.id, replace(planned, skill=ask.skill_if_any(skill)), ask.extras(maker, extras))
    if extras != NO_EXTRAS or skill:
        raise Explained("The form takes no options for the roll. Give effects too, or none, to roll at once.")
    example = f"It glows, and gives +1 to {ask.table.rules.first_attack} in the dark"
    fields = [
        Field("name", "What it is called", value=typed["name"], limit=limits.NAME, required=True),
        Field("effects", "What it does, in your own words", example, limit=limits.STUNT_TEXT, long=True),
        Field("cost", "Its cost with no improvements", "Mediocre", typed["cost"]),
        Field("improvements", "How many improvements that is", "One for each effect", typed["improvements"]),
        Field("steps", "Take longer (1 to 4), or rush it (-1 to -4)", "It is added to your roll", typed["steps"]),
    ]
    return Form("An invention", taps.SaveDesign(maker.id), fields)


def design(rules: Ruleset, typed: Mapping[str, str]) -> Design:
    given = {key: text for key, text in typed.items() if text.strip()}
    name = clean(given.get("name", ""), "item", limits.NAME)
    item, description = phrases.read_gear(rules, name), given.get("effects", "")
    if description and not among(description, ["none"]):
        plain, item = item, phrases.described_gear(rules, item, description)
        if item == plain:
            raise Explained(f"{plain.name} has that as it is. For one with no improvements, give effects as none.")
    checking.require_working(rules, [item])
    return Design(
        item,
        rungs.read(given["cost"]) if "cost" in given else ladder.MEDIOCRE,
        number(given["improvements"], 0, limits.RANK) if "improvements" in given else None,
        number(given.get("steps", 0), -timing.LONGEST_DELAY, timing.LONGEST_DELAY),
    )
