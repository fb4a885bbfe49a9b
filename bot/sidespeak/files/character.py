"""The character file."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from sidespeak.files import printable, yaml_text
from sidespeak.files.download import Download
from sidespeak.reading import record
from sidespeak_rules import Refused
from sidespeak_rules.engine import people
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.character import Character

KIND = yaml_text.Kind("character", most_bytes=256 * 1024, most_items=5000, way_on=record.WAY_ON)


def parse(content: bytes) -> object:
    return yaml_text.parse(content, KIND)


@dataclass(frozen=True)
class PlainText:
    text: str


def parse_either(content: bytes, filename: str) -> object:
    """Return a file's data, or its text if it is a sheet as people post them.

    Discord names any long paste message.txt, so a text file that starts as a character file does is read as one.
    """
    if not filename.lower().endswith((".txt", ".md", ".markdown", ".text")):
        return parse(content)
    with suppress(Refused):
        if record.is_one(data := parse(content)):
            return data
    return PlainText(yaml_text.decoded(content, KIND))


def export(
    table: Table, character: Character, form: Literal["yaml", "html"], pictures: Mapping[str, bytes]
) -> Download:
    """Write a character as the user knows them, with their companions. `pictures` holds any portrait, by its key."""
    seen = character.as_seen_by(table.viewer)
    companions = [one.as_seen_by(table.viewer) for one in people.followers(table, character, "companion")]
    if form == "html":
        portrait = pictures.get(seen.portrait.key) if seen.portrait else None
        page = printable.sheet(seen, companions, table.campaign.name, table.rules, portrait)
        return Download(seen.name, ".html", page.encode())
    return Download(seen.name, ".yaml", yaml_text.dump(record.write(seen, companions, table.rules)))
