"""Reading and writing the powers of Wild Talents, which players describe in their own words."""

from collections.abc import Mapping
from types import MappingProxyType

from sidespeak.english import quote
from sidespeak.errors import Explained
from sidespeak.formats.typed import lists
from sidespeak.formats.typed.names import match
from sidespeak.formats.typed.plain_data import text
from sidespeak_rules import limits
from sidespeak_rules.state.sheet import Sheet
from sidespeak_rules.text import clean, fold


def read_powers(sheet: Sheet, data: object, wordings: Mapping[str, str] = MappingProxyType({})) -> dict[str, str]:
    """Read each Wild Talent's power from a file's mapping, or from lines like `Gills: She breathes water`.

    `wordings` has the new wording of each reworded aspect, since a form may still show a power under the old one.
    """
    if isinstance(data, Mapping):
        pairs = [(str(name), text(power)) for name, power in data.items()]
    elif isinstance(data, list) and data:
        raise Explained("Write each power like “Gills: She breathes water”, with no dash before it.")
    else:
        pairs = [_split([*sheet.wild_talents, *wordings], line) for line in lists.lines(text(data or ""))]
    if len(pairs) > limits.POWERS:
        raise Explained(f"A sheet can have {limits.POWERS} powers at most.")
    hint = "To give an aspect a power, first list it as a Wild Talent."
    pairs = [(wordings.get(name, name), power) for name, power in pairs]
    named = [(match(name, sheet.wild_talents, "Wild Talent", hint=hint), power) for name, power in pairs]
    if len(dict(named)) < len(named):
        raise Explained("You listed the same Wild Talent twice. Put its power and its side effect in one entry.")
    return {name: clean(power, "power", limits.SENTENCE) for name, power in named if power.strip()}


def _split(talents: list[str], line: str) -> tuple[str, str]:
    """Split a line at a colon, into a Wild Talent and its power.

    The Wild Talent's name may contain a colon of its own.
    """
    cuts = [(line[:at], line[at + 1 :]) for at, letter in enumerate(line) if letter == ":"]
    if not cuts:
        raise Explained(
            f"{quote(line)} needs a colon between the Wild Talent and what it does, like “Gills: She breathes water”."
        )
    whole = set(map(fold, talents))
    return next((cut for cut in reversed(cuts) if fold(cut[0]) in whole), cuts[0])


def remaining_powers(sheet: Sheet) -> dict[str, str]:
    """Return the powers whose Wild Talents are still on the sheet."""
    talents = {fold(name): name for name in sheet.wild_talents}
    return {talents[fold(name)]: power for name, power in sheet.powers.items() if fold(name) in talents}


def written(sheet: Sheet) -> list[str]:
    """Write each power as a line that `read_powers` reads."""
    return [f"{name}: {power}" for name, power in sheet.powers.items()]
