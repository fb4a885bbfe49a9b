"""Checking a pasted refresh or row of stress boxes.

The rules work these out from the sheet, so they are only compared with it and never stored.
"""

import re

from sidespeak.english import count, series
from sidespeak.errors import Explained
from sidespeak.formats.stat_blocks.line import BOX, Line
from sidespeak.formats.typed.plain_data import number
from sidespeak_rules import limits
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import Sheet


def compare(rules: Ruleset, sheet: Sheet, line: Line, track: str | None) -> None:
    """Refuse a refresh or a row of boxes that differs from what the rules give this sheet."""
    text = line.text.rstrip(".,;")
    if line.part == "refresh":
        if number(text.rstrip(")"), 0, limits.POINTS) != rules.refresh(sheet):
            raise Explained(f"In this game, the sheet has a refresh of {rules.refresh(sheet)}.")
        return
    stated = re.fullmatch(r"\(?(\d{1,2})(?: boxes)?\)?", text)
    box = rf"{BOX}|\b[1-9]\d?\b"
    drawn = re.sub(r" \(\d{1,2}\)$", "", text)
    if not stated and re.sub(box, "", drawn).strip(" ,-"):
        raise Explained("A new character starts unhurt, so I left out the marked boxes.")
    sizes = {each: rules.boxes(sheet, each) for each in ([track] if track else rules.tracks)}
    if (int(stated[1]) if stated else len(re.findall(box, drawn))) not in sizes.values():
        has = series(count(size, f"{each} box", f"{each} boxes") for each, size in sizes.items())
        raise Explained(f"In this game, the sheet has {has}.")
