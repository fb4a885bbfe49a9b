"""A character sheet as one page to print."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from sidespeak_rules import ladder
from sidespeak_rules.campaign import Campaign
from sidespeak_rules.character import Character
from sidespeak_rules.sheet import PHASES
from sidespeak_rules.sheets import phrases
from sidespeak_rules.views import sheet as sheet_view

_TEMPLATES = Environment(loader=PackageLoader("sidespeak.files", "."), autoescape=True, undefined=StrictUndefined)
_TEMPLATES.filters |= {
    "word": ladder.word,
    "traits": phrases.gear_traits,
    "effects": phrases.stunt_effects,
    "subtitle": sheet_view.subtitle,
}


def sheet(character: Character, companions: Sequence[Character], campaign: Campaign) -> str:
    own = character.sheet
    slots = [(each.severity, each.name) for each in character.wounds.consequences]
    slots += [(slot, "") for slot in character.empty_slots]
    words = [
        *own.all_aspects,
        *(f"{stunt.name} {stunt.text}" for stunt in own.stunts),
        *(item.name for item in own.gear),
    ]
    # Type shrinks as the sheet fills, to stay on the page.
    bulk = sum(len(each) + 40 for each in [*words, *character.pieces]) + 250 * len(companions) + 60 * len(own.by_rank())
    size = max(4.0, min(10.5, 10.5 * (2600 / max(bulk, 1)) ** 0.52))
    return _TEMPLATES.get_template("sheet.html").render(
        character=character,
        sheet=own,
        companions=companions,
        campaign=campaign,
        phases=PHASES,
        slots=sorted(slots),
        size=size,
    )
