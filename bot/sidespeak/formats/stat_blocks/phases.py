"""Working out what the name of a phase means where it appears in a pasted stat block."""

from itertools import pairwise

from sidespeak.formats.stat_blocks.labels import NUMBERED_PHASE
from sidespeak.formats.stat_blocks.line import ASPECTS, Line


def classify(found: list[Line]) -> None:
    """Mark each line that names a phase as a heading of aspects, as that phase's story, or as neither.

    A word such as Background can be a phase's name or an ordinary label. The lines are changed in place.
    """
    labelled = [at for at, line in enumerate(found) if line.part or line.phase]
    padded = [Line(""), *(found[at] for at in labelled), Line("")]
    starts_story = [_starts_a_story(line, after) for line, after in pairwise(padded[1:])]
    by_story = sum(starts_story) > 1
    unheaded = not any(line.part == "aspects" for line in found) and sum(bool(line.phase) for line in found) > 2
    for at, before, line, after, story in zip(labelled, padded, padded[1:], padded[2:], starts_story, strict=False):
        if not line.phase or line.part in ASPECTS:
            continue
        heads = _heads_aspects(before, line, after, unheaded=unheaded, adjacent=found[at - 1] is before)
        if (story and by_story) or (not heads and NUMBERED_PHASE.match(line.typed)):
            line.part, line.text = "story", line.typed
        elif heads:
            line.part = "aspects"
        else:
            line.phase = ""
            line.text = line.text if line.part else line.typed


def _starts_a_story(line: Line, after: Line) -> bool:
    """Say whether a line names a phase whose aspects come under the next label."""
    return bool(line.phase) and line.part != "aspects" and after.part in ASPECTS and not after.phase


def _heads_aspects(before: Line, line: Line, after: Line, *, unheaded: bool, adjacent: bool) -> bool:
    """Say whether a phase's name heads its aspects, given the labelled lines before and after it.

    `unheaded` says that the block has phases but no Aspects label, and `adjacent` that `before` is the line just above.
    """
    inside = unheaded or before.part in ASPECTS
    marked = bool(line.level or line.text or line.typed.endswith(":"))
    goes_on = after.phase not in ("", line.phase)
    if not line.part:
        return inside and (marked or goes_on or bool(before.phase))
    first = adjacent and before.part == "aspects" and not before.text
    return (first and marked) or (inside and goes_on)
