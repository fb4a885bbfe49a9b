"""Reads the italics and bold in people's own words. No other formatting is recognised."""

import re
from itertools import groupby
from typing import NamedTuple

# A web address or an escaped mark is matched first, so that the marks inside it are left alone.
_TOKEN = re.compile(r"https?://[^\s*]+|\\[*_]|\*+|_+|.", re.DOTALL)
_MARKS = {"*": ["*"], "**": ["**"], "***": ["**", "*"], "_": ["_"]}


class Run(NamedTuple):
    """A stretch of text in one style. It may hold line breaks, and it is not escaped."""

    text: str
    italic: bool = False
    bold: bool = False


def runs(text: str) -> list[Run]:
    """Split text at its `*italics*`, `_italics_` and `**bold**`. A mark that has no partner stays as it was typed.

    >>> [tuple(each) for each in runs("*Run*, 2 * 3")]
    [('Run', True, False), (', 2 * 3', False, False)]
    """
    text = "\n".join(text.splitlines())
    pieces: list[str] = []
    opened: dict[str, int] = {}  # the position of each mark that still waits for its partner
    paired: set[int] = set()
    for token in _TOKEN.finditer(text):
        if token[0] not in _MARKS:
            pieces.append(token[0])
            continue
        before, after = text[token.start() - 1 : token.start()], text[token.end() : token.end() + 1]
        for mark in _MARKS[token[0]]:
            if mark in opened and before.strip() and not (mark == "_" and after.isalnum()):
                paired |= {opened.pop(mark), len(pieces)}
            elif after.strip() and not (mark == "_" and before.isalnum()):
                opened[mark] = len(pieces)
            pieces.append(mark)
    styled, inside = [], set[str]()
    for at, piece in enumerate(pieces):
        if at in paired:
            inside ^= {piece}
        else:
            styled.append((piece[1] if piece in ("\\*", "\\_") else piece, bool(inside - {"**"}), "**" in inside))
    return [Run("".join(each[0] for each in same), *style) for style, same in groupby(styled, lambda each: each[1:])]


def plain(text: str) -> str:
    """Return text without the marks of its italics and bold."""
    return "".join(run.text for run in runs(text))
