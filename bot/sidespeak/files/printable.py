"""A character sheet to print: one page, or more for a very full one."""

from base64 import b64encode
from collections.abc import Sequence
from functools import partial

from jinja2 import Environment, PackageLoader, StrictUndefined

from sidespeak.cards import sheet as sheet_view
from sidespeak.reading import catalog, phrases, remarks
from sidespeak_rules.maths import ladder
from sidespeak_rules.state.character import SEVERITIES, Character
from sidespeak_rules.state.ruleset import Ruleset

_SMALLEST, _LARGEST = 7.5, 10.5  # points
_ROOM = 2200  # about how many characters a page holds in the largest type, with some to spare for a wide font
_TEMPLATES = Environment(loader=PackageLoader("sidespeak.files", "."), autoescape=True, undefined=StrictUndefined)
_TEMPLATES.filters |= {
    "word": ladder.word,
    "traits": phrases.gear_traits,
    "effects": phrases.stunt_effects,
}


def _bulk(character: Character, rules: Ruleset) -> int:
    """Estimate the room that a character takes on the page, in characters."""
    own = character.sheet
    entries = [
        *own.all_aspects,
        *own.powers.values(),
        *own.background.splitlines(),
        *(f"{each.name} {each.text}" for each in own.sources),
        *character.pieces,
    ]
    return sum(len(each) + 40 for each in entries) + 60 * len(rules.by_rank(own))


def sheet(
    character: Character, companions: Sequence[Character], campaign: str, rules: Ruleset, portrait: bytes | None = None
) -> str:
    """Return a whole web page, with the portrait inside it."""
    own = character.sheet
    slots = [(each.severity, each.name) for each in character.wounds.consequences]
    slots += [(slot.severity, "") for slot in rules.empty_slots(character)]
    # Type shrinks as the sheet fills, until it would be hard to read. From there the sheet flows on.
    bulk = _bulk(character, rules) + sum(200 + _bulk(one, rules) for one in companions) + (200 if portrait else 0)
    size = max(_SMALLEST, min(_LARGEST, _LARGEST * (_ROOM / max(bulk, 1)) ** 0.5))
    return _TEMPLATES.get_template("sheet.html").render(
        character=character,
        sheet=own,
        companions=companions,
        campaign=campaign,
        rules=rules,
        slots=sorted(slots, key=lambda slot: SEVERITIES.index(slot[0])),
        subtitle=partial(sheet_view.subtitle, rules),
        phase_name=partial(catalog.phase_name, rules),
        unused=remarks.unused(rules, character),
        size=size,
        portrait=portrait and b64encode(portrait).decode(),
    )
