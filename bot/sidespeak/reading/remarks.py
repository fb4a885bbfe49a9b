"""What on a sheet is legal as plain text, but looks as if it was meant otherwise."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from sidespeak.english import quote, series
from sidespeak.reading import catalog, phrases
from sidespeak.reading.lists import split
from sidespeak_rules.state.sheet import Gear, Sheet, Stunt
from sidespeak_rules.text import fold

_WITH_DICE = {fold(item.name): item.name for item in catalog.GEAR if item.dice}
_MEASURE = re.compile(r"x ?\d+|\d+ ?(?:x|'|ft\.?|f(?:ee|oo)t|yards?|m|met(?:er|re)s?|lbs?\.?|kg)?", re.IGNORECASE)


def on(sheet: Sheet) -> list[str]:
    plain = [item.name for item in sheet.gear if item == Gear(item.name)]
    return [*_joined(sheet), *filter(None, map(_about_item, plain)), *_about_stunts(sheet)][:5]


def _joined(sheet: Sheet) -> Iterator[str]:
    names = [name for name in (*(item.name for item in sheet.gear), *sheet.languages) if len(split(name, ",;")) > 1]
    names += [name for name in sheet.all_aspects if len(split(name, ";")) > 1]
    if names:
        yield (
            f"Read as one entry{' each' if names[1:] else ''}: {series(map(quote, names[:5]))}. "
            "If you meant several, give each its own line."
        )


def _about_item(name: str) -> str:
    if phrases.names_dice(name):
        return f"{quote(name)} is only text. For its dice to count, write it like {phrases.GEAR_EXAMPLE}."
    if _MEASURE.fullmatch(name):
        return f"{quote(name)} is an item by itself. To keep it with another, use brackets, like Rope (50 feet)."
    words = re.findall(r"[^\W\d]{4,}", name)[:3]
    for each in (name, *words):
        if near := get_close_matches(fold(each), _WITH_DICE, 1, 0.8):
            return f"{quote(name)} is not in the catalog, so it has no bonus dice. Did you mean {_WITH_DICE[near[0]]}?"
    return ""


def _about_stunts(sheet: Sheet) -> list[str]:
    plain = [stunt for stunt in sheet.stunts if stunt == Stunt(stunt.name, stunt.text)]
    return [
        f"{quote(stunt.name)} is only text. For the bot to apply it, add effects like [+1 Weapons]."
        for stunt in plain
        if re.search(r"\+\d|once per|instead of", f"{stunt.name} {stunt.text}", re.IGNORECASE)
    ]
