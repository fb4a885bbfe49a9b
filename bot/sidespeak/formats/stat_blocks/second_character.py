"""Finding where a second character starts in a pasted stat block."""

from sidespeak.formats.stat_blocks.labels import Labels, key_of
from sidespeak.formats.stat_blocks.line import BOLD, RANK, Line, could_be_a_name


def start(labels: Labels, found: list[Line]) -> int:
    """Return the index of the line where a second character starts, or the number of lines if there is none.

    The sign of a second character is that a part of the sheet is given again.
    """
    seen: dict[str, int] = {}
    title = 0  # the latest line that could be a name
    for at, line in enumerate(found):
        part = "high concept" if key_of(line.typed.partition(":")[0]) == "high concept" else line.part
        if line.phase:
            seen.pop("aspects", None)
        elif part in ("name", "aspects", "high concept", "skills"):
            if part == "name" and (part in seen or (seen and could_be_a_name(found[0]))):
                return at
            # A table's own heading may repeat the one just above it, and one skill may have a label to itself.
            if seen.get(part, at) < at - 1 and not line.typed.lower().startswith("skill:"):
                return title if title > seen[part] + 1 else at
            seen[part] = at
        elif not part and labels.are_ratings(line.typed):
            double_spaced = line.gap and RANK.fullmatch(line.typed.rstrip(":")) and not found[title].level
            if title > seen.get("ratings", at) and not double_spaced:
                return title
            seen["ratings"] = at
        elif (line.gap or 0 < line.level < BOLD) and could_be_a_name(line) and not labels.is_skill(line.typed):
            subtitle = title > 0 and title == at - 1 and found[title].level
            if not subtitle:
                title = at
        if part == "skills":
            seen.pop("ratings", None)
            if line.text:
                seen["ratings"] = at
    return len(found)
