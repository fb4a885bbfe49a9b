"""Converting characters, their sheets, and what play puts on them."""

import re
from collections import Counter

from sidespeak_migrations.format2 import effects
from sidespeak_migrations.format2.effects import severity
from sidespeak_migrations.format2.fields import Fields, converted, each, without

_PHASES = ("homeland", "training", "profession", "other", "bought")
_RUNGS = {"Fair": 2, "Good": 3, "Great": 4, "Superb": 5, "Fantastic": 6, "Epic": 7, "Legendary": 8}
_SUPERB = 5
_MOST_ITEMS = 100  # well over what 1.0.0 allowed; an edited export with thousands would take minutes to convert
# The sentences of the rules that give two numbers: what is held, and what is allowed.
_COUNTED = {
    "points": r"Skills cost (\d+) points, and there are (\d+)\.",
    "languages": r"(\d+) extra languages?, and .* Academics allows (\d+)\.",
    "toys": r"(\d+) toys?, and the lower of Resources and Tinkerer allows (\d+)\.",
    "stunts": r"(\d+) stunts?, and this campaign allows (\d+)\.",
    **{f"aspects {phase}": rf"(\d+) {phase} aspects, and there is room for (\d+)\." for phase in _PHASES},
}
_COLUMN = re.compile(rf"Columns: (\d+) ({'|'.join(_RUNGS)})(?: \+(\d+))? but (?:only (\d+)|no) .*")


def character(old: Fields) -> Fields:
    return converted(
        old,
        sheet=sheet,
        wounds=wounds,
        aspects=aspects,
        spells=each(public),
        stunts_used=each(lambda name: {"name": name}),
    )


def consequence(old: Fields) -> Fields:
    return converted(old, severity=severity)


def wounds(old: Fields) -> Fields:
    kept = converted(without(old, "health", "composure"), consequences=each(consequence))
    return {"marks": _by_track(old), **kept}


def _by_track(old: Fields) -> Fields:
    return {track: old[track.lower()] for track in ("Composure", "Health") if old.get(track.lower())}


def sheet(old: Fields) -> Fields:
    if any(len(old.get(part, ())) > _MOST_ITEMS for part in ("exceptions", "skills", "gear")):
        raise ValueError("one of its sheets holds far more than any could")
    return converted(
        old,
        aspects=lambda by_phase: dict(sorted(by_phase.items(), key=lambda item: _PHASES.index(item[0]))),
        stunts=each(effects.stunt),
        gear=each(effects.item),
        exceptions=each(lambda text: _waiver(text, old)),
    )


def _waiver(text: str, old_sheet: Fields) -> Fields:
    """Convert an exception to a creation rule, which format 1 kept as a sentence."""
    rule, excess = _breach(text, old_sheet)
    return {"rule": rule, "excess": excess, "text": text}


def _breach(text: str, old_sheet: Fields) -> tuple[str, int]:
    """Say which rule a sentence is about, and how far past it the sheet was."""
    for rule, sentence in _COUNTED.items():
        if found := re.fullmatch(sentence, text):
            return rule, int(found[1]) - int(found[2])
    if found := _COLUMN.fullmatch(text):
        held, rung, beyond, below = found.groups("0")
        return f"column {_RUNGS[rung] + int(beyond)}", int(held) - int(below)
    opening, _, names = text.partition(": ")
    ranks = [rank for skill, rank in old_sheet.get("skills", {}).items() if skill in names]
    match opening:
        case "No skill starts above Superb":
            return "cap", _unbought(ranks, old_sheet.get("raised_to", []))
        case "No skill starts below Mediocre":
            return "floor", len([rank for rank in ranks if rank < 0])
        case "Only a Tinkerer starts with toys":
            toys = [item for item in old_sheet.get("gear", []) if item.get("toy") and not item.get("gift")]
            return "toys", len([item for item in toys if item["name"] in names])
        case "A magus is physical or somatic, never both.":
            return "talents", 1
    return "", 0  # a file of the GM's could hold any sentence, which then allowed nothing


def _unbought(ranks: list[int], raised_to: list[int]) -> int:
    """Count the steps above Superb that no Advance paid for."""
    steps = sum(rank - _SUPERB for rank in ranks if rank > _SUPERB)
    for step, times in Counter(step for step in raised_to if step > _SUPERB).items():
        steps -= min(times, len([rank for rank in ranks if rank >= step]))
    return steps


def aspects(old: Fields) -> Fields:
    hidden = [one for one in old.get("placed", []) if one.get("hidden")]
    by_name = {_letters(one["name"]): one for one in hidden}
    return converted(old, placed=each(placed), tags=each(lambda one: tag(one, by_name.get(_letters(one["aspect"])))))


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold())) or name


def placed(old: Fields) -> Fields:
    return without(old, "hidden") | {"known_to": old.get("known_to", []) if old.get("hidden") else None}


def tag(old: Fields, old_placed: Fields | None) -> Fields:
    """Convert a free tag.

    It is as secret as its aspect, but is never hidden from the player who earned it.
    """
    if not old_placed or not old_placed.get("hidden"):
        return public(old)
    kind, _, key = old["contributor"].partition(" ")
    earner = [int(key)] if kind == "player" else []
    return old | {"known_to": sorted({*old_placed.get("known_to", []), *earner})}


def public(old: Fields) -> Fields:
    """Mark something as known to everyone.

    1.0.0 showed everyone every spell and block, wherever it was made.
    """
    return old | {"known_to": None}
