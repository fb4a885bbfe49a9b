"""A scene's zones and cast, as people type them."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from sidespeak.reading import lists
from sidespeak.reading.data import items, text
from sidespeak.reading.names import match
from sidespeak_rules.text import among, tidy

_ZONE = re.compile(r"(.+?)(?: ?\((?:border )?(\d{1,4})\))?", re.IGNORECASE | re.ASCII)
_PLACED = re.compile(r"(.+?) ?\(([^()]+)\)")


def _entries(data: object) -> list[str]:
    """One line is split at ; or, with none, at commas."""
    if isinstance(data, str):
        return lists.entries(data, ";" if ";" in data else ",")
    listed = items(data)
    return [
        f"{key} ({text(value)})" if value else key
        for entry in listed
        for key, value in (entry.items() if isinstance(entry, Mapping) else [(text(entry), "")])
    ]


def zones(data: object) -> list[tuple[str, int]]:
    """Read zones in a line, each with its border to the one before.

    >>> zones("Deck; Rigging (2)")
    [('Deck', 0), ('Rigging', 2)]
    """
    found = filter(None, (_ZONE.fullmatch(tidy(entry)) for entry in _entries(data)))
    return [(zone[1], int(zone[2] or 0)) for zone in found]


def write_zones(line: Iterable[tuple[str, int]]) -> list[str]:
    return [f"{name} ({border})" if border or name.endswith(")") else name for name, border in line]


def cast(data: object, names: Collection[str]) -> list[tuple[str, str | None]]:
    """Read who is in a scene, each with any zone in brackets. A known name is never cut.

    >>> cast("Vane (Quarterdeck); Guard (left)", ["Guard (left)"])
    [('Vane', 'Quarterdeck'), ('Guard (left)', None)]
    """
    entries = [data] if isinstance(data, str) and among(data, names) else _entries(data)
    found: list[tuple[str, str | None]] = []
    for entry in map(tidy, entries):
        placed = None if among(entry, names) else _PLACED.fullmatch(entry)
        found.append((placed[1], None if among(placed[2], lists.NOTHING) else placed[2]) if placed else (entry, None))
    return found


def zone_among(typed: str | None, line: Sequence[tuple[str, int]]) -> str | None:
    names = [name for name, _ in line]
    return typed and match(typed, names, "zone", hint="" if names else "This scene has no zones.")
