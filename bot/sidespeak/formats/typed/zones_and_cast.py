"""Reading and writing a scene's zones and cast as typed text."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from sidespeak.english import quote
from sidespeak.errors import Explained
from sidespeak.formats.typed import lists
from sidespeak.formats.typed.names import match
from sidespeak.formats.typed.plain_data import items, text
from sidespeak_rules.text import among, tidy

_ZONE = re.compile(r"(.+?)(?: ?\((?:border )?(\d{1,4})\))?", re.IGNORECASE | re.ASCII)
_PLACED = re.compile(r"(.+?) ?\(((?:[^()]|\([^()]*\))+)\)")  # a zone's name may have brackets of its own


def _entries(data: object) -> list[tuple[str, str]]:
    """List each entry, with its value if it is a mapping's key.

    A single line is split at semicolons, or at commas if it has no semicolon.
    """
    found = []
    for entry in items(data, ";" if isinstance(data, str) and ";" in data else ","):
        if isinstance(entry, Mapping):
            found += [(key, text(value or "")) for key, value in entry.items()]
        else:
            found.append((text(entry), ""))
    return found


def zones(data: object) -> list[tuple[str, int]]:
    """Read a row of zones, each with the border between it and the zone before.

    >>> zones("Deck; Rigging (2)")
    [('Deck', 0), ('Rigging', 2)]
    """
    lines = lists.lines(data) if isinstance(data, str) and "\n" in data else []
    if several := next((line for line in lines if len(lists.split(line)) > 1), None):
        raise Explained(
            f"{quote(several)} would be one zone, because it is all on one line. Give each zone its own line. "
            "In a file, you can also put the whole list on the same line as “zones:”."
        )
    typed = [f"{name} ({border})" if border else name for name, border in _entries(data)]
    found = filter(None, (_ZONE.fullmatch(tidy(entry)) for entry in typed))
    return [(zone[1], int(zone[2] or 0)) for zone in found]


def write_zones(line: Iterable[tuple[str, int]]) -> list[str]:
    """Write each zone with its border, in the form that `zones` reads."""
    return [f"{name} ({border})" if border or name.endswith(")") else name for name, border in line]


def cast(data: object, names: Collection[str]) -> list[tuple[str, str | None]]:
    """Read the characters in a scene, each with its zone if one follows in brackets.

    A name that is in `names` is never split.

    >>> cast("Vane (Quarterdeck); Guard (left)", ["Guard (left)"])
    [('Vane', 'Quarterdeck'), ('Guard (left)', None)]
    """
    entries = [(data, "")] if isinstance(data, str) and among(data, names) else _entries(data)
    found = []
    for entry, beside in entries:
        name, zone = tidy(entry), tidy(beside)
        if not zone and not among(name, names) and (placed := _PLACED.fullmatch(name)):
            name, zone = placed[1], placed[2]
        found.append((name, zone if zone and not among(zone, lists.NOTHING) else None))
    return found


def zone_among(typed: str | None, line: Sequence[tuple[str, int]]) -> str | None:
    """Return the name of the zone that was typed, if one was, or refuse if there is no such zone."""
    names = [name for name, _ in line]
    return typed and match(typed, names, "zone", hint="" if names else "This scene has no zones.")
