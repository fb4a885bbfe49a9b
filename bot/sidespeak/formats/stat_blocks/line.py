"""One line of a pasted stat block, and the tests that need only its own text."""

import re
from dataclasses import dataclass

from sidespeak.formats.typed import ratings

RANK = re.compile(ratings.RANK, re.IGNORECASE)
BOX = r"\[ ?\d{0,2} ?\]|\( ?\)|[Oo0□☐○◯◻⬜❏❑]"
ASPECTS = ("aspects", "aspect")  # the parts that are a list of aspects, or just one
BOLD = 7  # the heading level of a line that is all bold, which ranks below every real heading
_AFTER_A_TITLE = re.compile(r": ?| [-–]{1,2} | ?— ?|(?<=[a-z)]{3})(?<!Prof|Capt)\. (?!\[)")


@dataclass
class Line:
    """One line of a pasted stat block, with its layout and what has been worked out about it."""

    typed: str  # without its markup or bullet
    text: str = ""  # what follows its label
    part: str = ""  # the part of the sheet that it belongs to, such as "gear"
    phase: str = ""
    aside: str = ""  # in brackets after its label
    lead: str = ""  # the bold words, or the table's cell, that it starts with
    level: int = 0  # of a heading
    bullet: bool = False
    indent: int = 0
    gap: bool = False  # a blank line or a rule comes before it
    alone: bool = False  # it is the whole of its list


def is_prose(text: str) -> bool:
    """Say whether text reads like a sentence, rather than a name or an entry of a list."""
    text = text.partition(" [")[0] if text.endswith("]") else text  # a stunt's effects
    words = text.split()
    flowing = sum(word[0].islower() for word in words) > len(words) / 2
    return flowing and (len(words) > 14 or (len(words) > 2 and text.rstrip("\"')").endswith((".", "!", "?", "…"))))


def could_be_a_name(line: Line) -> bool:
    """Say whether a line looks like a character's name: a heading or a few words, and not a labelled line."""
    words = line.typed.split()
    if line.part or line.bullet or ":" in line.typed.rstrip(":") or not any(map(str.isalpha, line.typed)):
        return False
    capitalised = sum(word[0].islower() for word in words) <= len(words) / 2
    return bool(line.level) or (len(words) <= 10 and capitalised) or (len(words) <= 3 and line.typed[-1].isalpha())


def split_title(line: Line) -> tuple[str, str]:
    """Split a line into its title and the text that follows the title."""
    text = line.text
    if line.lead and (bold := text.startswith(line.lead) and re.match(r"( ?\([^()]*\))?", text[len(line.lead) :])):
        title = line.lead + bold[0]
        return title.rstrip(":.–—- "), text[len(title) :].lstrip(" :.–—").removeprefix("- ")
    for found in _AFTER_A_TITLE.finditer(text[:200]):
        title = text[: found.start()]
        if title.count("(") + title.count("[") == title.count(")") + title.count("]"):
            return title, text[found.end() :]
    return text, ""


def has_title(line: Line) -> bool:
    """Say whether a line is a title with more text after it."""
    return bool(split_title(line)[1])
