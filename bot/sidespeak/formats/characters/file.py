"""The character file."""

from contextlib import suppress
from dataclasses import dataclass

from sidespeak.formats import yaml_text
from sidespeak.formats.characters import reader as character_reader
from sidespeak_rules import Refused

KIND = yaml_text.Kind("character", most_bytes=256 * 1024, most_items=5000, way_on=character_reader.WAY_ON)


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
        if character_reader.is_one(data := parse(content)):
            return data
    return PlainText(yaml_text.decoded(content, KIND))
