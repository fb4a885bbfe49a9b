"""Splitting typed lists into entries.

Each line is one entry. Separators such as commas count only when the whole list is on one line.
"""

import re
from collections.abc import Iterable

from sidespeak.english import quote
from sidespeak.errors import Explained
from sidespeak_rules.text import among, tidy

NOTHING = ("none", "nothing", "n/a", "-")
DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒﹣－", "-") | {"＋": "+"})
_SEPARATORS = ",;|"
# A dash that touches a number is a minus, and an asterisk with a partner is emphasis.
_BULLET = re.compile(r"[•·▪◦‣●] ?|[-–—*](?: |$)|\d{1,2}[.)] |[-–—](?=[^\W\d]|[\"'])|\*(?=(?:[^\W\d]|[\"'])[^*]*$)")


def split(text: str, separators: str = ";", *, whole: Iterable[str] = ()) -> list[str]:
    """Split text at line ends and separators, except inside brackets, a number or any text in `whole`.

    >>> split("Harpoon (2 dice, Weapons), 1,000 nails, Rope, tarred", ",;", whole=["Rope, tarred"])
    ['Harpoon (2 dice, Weapons)', '1,000 nails', 'Rope, tarred']
    """
    item = ".+"
    if separators:
        marks = re.escape(separators)
        item = rf"(?:\([^()]*\)|\[[^][]*\]|(?<=\d),(?=\d{{3}}\b)|[^{marks}])+"
        if cut := sorted((each for each in whole if set(each) & set(separators)), key=len, reverse=True):
            item = rf" ?(?:{'|'.join(map(re.escape, cut))})(?= ?(?:[{marks}]|$))|{item}"
    return [found for typed in text.splitlines() for raw in re.findall(item, typed) if (found := tidy(raw))]


def lines(typed: str, known: Iterable[str] = ()) -> list[str]:
    """Read one entry from each line, without its bullet.

    An entry in `known` is kept exactly as it is.

    >>> lines('- "Never again"\\n*Very* Tall\\n2. Rope, 50 feet,')
    ['"Never again"', '*Very* Tall', 'Rope, 50 feet']
    """
    kept = set(known)
    found = [line if line in kept else _without_bullet(line) for line in map(tidy, typed.splitlines())]
    found = [line for line in found if line]
    if len(found) == 1 and found[0] not in kept and among(found[0], NOTHING):
        return []
    return found


def _without_bullet(line: str) -> str:
    bullet = _BULLET.match(line)
    return line[bullet.end() if bullet else 0 :].rstrip(",; ")


def entries(typed: str, on: str = ",;", known: Iterable[str] = ()) -> list[str]:
    """Read a list that may be on one line or on several.

    `on` holds the separators for a list on one line. An entry in `known` is never split.

    >>> entries("Dagger, Light Armor"), entries("Dagger\\nRope, 50 feet")
    (['Dagger', 'Light Armor'], ['Dagger', 'Rope, 50 feet'])
    """
    kept = list(known)
    found = lines(typed, kept)
    if typed.splitlines() != [typed]:
        return found
    pieces = [entry for line in found for entry in split(line, on, whole=kept)]
    if not _BULLET.match(tidy(typed)):
        return pieces
    return [entry for piece in pieces if (entry := piece if piece in kept else _without_bullet(piece))]


def could_be_several(line: str) -> bool:
    """Say whether a line looks like a list of several entries.

    A title followed by a colon and prose does not.

    >>> could_be_several("Brave, Loyal"), could_be_several("Riposte: parry, then strike")
    (True, False)
    """
    first, *rest = split(line, _SEPARATORS) or [""]
    return bool(rest) and (":" not in first or any(":" in piece for piece in rest))


def aspects_or_stunts(typed: str, thing: str, on: str = ";", known: Iterable[str] = ()) -> list[str]:
    """Read the aspects or stunts in a command's option.

    A comma may be part of the wording, so text that could be either one entry or several is refused.

    >>> aspects_or_stunts("Late, but Thorough; Brave", "aspect"), aspects_or_stunts("Late, but Thorough;", "aspect")
    (['Late, but Thorough', 'Brave'], ['Late, but Thorough'])
    """
    kept = list(known)
    found = entries(typed, on, kept)
    unmarked = len(found) == 1 and not tidy(typed).endswith(on)
    if unmarked and could_be_several(found[0]) and not among(found[0], kept):
        raise Explained(
            f"{quote(found[0])} could be one {thing} or several. If you mean several, put “{on}” between them. "
            f"If you mean one, put “{on}” at the end."
        )
    return found
