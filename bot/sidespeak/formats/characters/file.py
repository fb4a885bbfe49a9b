"""The character file's size limits, and its parsing as YAML or as plain text."""

from contextlib import suppress
from dataclasses import dataclass

from sidespeak.formats import yaml_text
from sidespeak.formats.characters import reader as character_reader
from sidespeak_rules import Refused

KIND = yaml_text.Kind("character", most_bytes=256 * 1024, most_items=5000, advice=character_reader.FORMAT_ADVICE)


def parse(content: bytes) -> object:
    return yaml_text.parse(content, KIND)


@dataclass(frozen=True)
class PlainText:
    """The text of an uploaded file that is to be read as a stat block."""

    text: str


def parse_either(content: bytes, filename: str) -> object:
    """Return a character file's data, or `PlainText` if the file is a stat block.

    Discord turns any long paste into message.txt, so a text file that looks like a character file is read as one.
    """
    if not filename.lower().endswith((".txt", ".md", ".markdown", ".text")):
        return parse(content)
    with suppress(Refused):
        if character_reader.is_character_file(data := parse(content)):
            return data
    return PlainText(yaml_text.decoded(content, KIND))
