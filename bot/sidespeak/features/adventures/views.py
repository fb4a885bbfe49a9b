"""The report of what an adventure import added and changed."""

from collections.abc import Sequence

from sidespeak.english import count, series
from sidespeak.ui.paging import first_few_names
from sidespeak.ui.panel import Row, aside, line, row
from sidespeak_rules.adventures.parts import Imported

_KINDS = {"npc": "NPC", "hero": "ready-made character", "scene": "scene", "note": "note", "stunt": "stunt"}
_PART_NAMES = {"hidden": "being hidden", "attached": "being attached", "prepared": "preparations"}


def imported(items: Sequence[Imported]) -> list[Row]:
    """Report what the import did with each item in an adventure's file."""
    rows = [each for label, group in _by_outcome(items).items() if group for each in _imported_group(label, group)]
    if renamed := [f"{each.numbered_from} is now {each.name}" for each in items if each.numbered_from]:
        rows += [line("These got a number, because their names were already in use:"), aside(first_few_names(renamed))]
    if same := sum(1 for each in items if each.outcome == "unchanged"):
        rows.append(aside(f"{count(same, 'thing was', 'things were')} the same as before."))
    if any(each.kind == "hero" and each.outcome == "added" for each in items):
        rows.append(line("Players pick a hero with /character claim, or from /act."))
    if any(each.kind == "stunt" and each.outcome == "added" for each in items):
        rows.append(line("Only you can see the new stunts in /library. /adventure stunt shares them with the players."))
    return rows


def _by_outcome(items: Sequence[Imported]) -> dict[str, list[Imported]]:
    """Sort the items under the report's headings, leaving out those that are the same as before."""
    kept = [each for each in items if each.outcome == "kept"]
    return {
        "Added": [each for each in items if each.outcome == "added"],
        "Updated": [each for each in items if each.outcome == "updated"],
        "Not updated, because they have changed since you imported them": [
            each for each in kept if not each.name_clash
        ],
        "Not imported, because you already have something else with the same name": [
            each for each in kept if each.name_clash
        ],
    }


def _imported_group(label: str, items: Sequence[Imported]) -> list[Row]:
    """Return rows that count imported items by kind under a label, and name the first few of each."""
    by_kind = {word: [_with_parts_kept(each) for each in items if each.kind == kind] for kind, word in _KINDS.items()}
    by_kind = {word: names for word, names in by_kind.items() if names}
    counted = series(count(len(names), word) for word, names in by_kind.items())
    return [row(f"{label}:", counted), *(aside(first_few_names(names)) for names in by_kind.values())]


def _with_parts_kept(item: Imported) -> str:
    """Name an imported item, with any parts of it that the import left as they were."""
    if not item.parts_kept:
        return item.name
    parts = series(_PART_NAMES.get(part, part.replace("_", " ")) for part in item.parts_kept)
    if item.outcome == "kept":
        return f"{item.name} ({parts})"
    return f"{item.name} (except for {parts}, because of what has happened in play)"
