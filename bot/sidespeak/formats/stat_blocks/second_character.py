"""Finding where a second character starts in a pasted stat block."""

from sidespeak.formats.stat_blocks.labels import Labels, key_of
from sidespeak.formats.stat_blocks.line import BOLD, RANK, Line, could_be_a_name


def start(labels: Labels, found: list[Line]) -> int:
    """Return the index of the line where a second character starts, or the number of lines if there is none.

    The sign of a second character is that a part of the sheet is given again.
    """
    seen: dict[str, int] = {}  # the line on which each part was last given
    title = 0  # the latest line that could be a name
    for at, line in enumerate(found):
        part = "high concept" if key_of(line.typed.partition(":")[0]) == "high concept" else line.part
        if line.phase:
            seen.pop("aspects", None)
        elif part in ("name", "aspects", "high concept", "skills"):
            if (second := _start_by_label(found, seen, part, at, title)) is not None:
                return second
            seen[part] = at
        elif not part and labels.are_ratings(line.typed):
            if title > seen.get("ratings", at) and not _is_double_spaced(line, found[title]):
                return title
            seen["ratings"] = at
        elif _could_be_a_title(labels, line) and not (0 < title == at - 1 and found[title].level):  # not a subtitle
            title = at
        if part == "skills":
            seen.pop("ratings", None)
            if line.text:
                seen["ratings"] = at
    return len(found)


def _start_by_label(found: list[Line], seen: dict[str, int], part: str, at: int, title: int) -> int | None:
    """Return where a second character starts, if the label on line `at` gives a part of the sheet again."""
    if part == "name" and (part in seen or (seen and could_be_a_name(found[0]))):
        return at
    # A table's own heading may repeat the one just above it, and one skill may have a label to itself.
    if seen.get(part, at) < at - 1 and not found[at].typed.lower().startswith("skill:"):
        return title if title > seen[part] + 1 else at
    return None


def _is_double_spaced(line: Line, title: Line) -> bool:
    """Say whether a line is the next rank of a double-spaced list, in which a skill only looked like a title."""
    return bool(line.gap and RANK.fullmatch(line.typed.rstrip(":")) and not title.level)


def _could_be_a_title(labels: Labels, line: Line) -> bool:
    """Say whether a line stands apart, and could be a character's name."""
    return (line.gap or 0 < line.level < BOLD) and could_be_a_name(line) and not labels.is_skill(line.typed)
