"""The character file."""

from typing import Literal

from sidespeak.files import printable, yaml_text
from sidespeak.files.download import Download
from sidespeak.reading import record
from sidespeak_rules.engine import people
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.character import Character

KIND = yaml_text.Kind("character", most_bytes=256 * 1024, most_items=5000, way_on=record.WAY_ON)


def parse(content: bytes) -> object:
    return yaml_text.parse(content, KIND)


def export(table: Table, character: Character, form: Literal["yaml", "html"]) -> Download:
    """Write a character as the user knows them, with their companions."""
    seen, companions = character.as_seen_by(table.viewer), people.followers(table, character, "companion")
    if form == "html":
        return Download(
            seen.name, ".html", printable.sheet(seen, companions, table.campaign.name, table.rules).encode()
        )
    return Download(seen.name, ".yaml", yaml_text.dump(record.write(seen, companions, table.rules)))
