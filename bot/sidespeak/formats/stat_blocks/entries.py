"""Splitting one line of a pasted list into its entries."""

import re
from dataclasses import replace

from sidespeak.formats.stat_blocks.line import ASPECTS, Line, has_title, split_title
from sidespeak.formats.typed import lists
from sidespeak_rules.text import among


def split(line: Line) -> list[Line]:
    """Split a line of a list into one `Line` for each entry."""
    separators = _separators(line)
    texts = _split(line.text, separators)
    if line.part not in ("aspects", "stunts") and "," in separators:
        texts = [each for text in texts for each in _split(text, ",")]
    if _may_end_with_a_full_stop(line, texts):
        texts[-1] = re.sub(r"(?<!\.)\.$", "", texts[-1])
    return [replace(line, text=text) for text in texts if text and not among(text, lists.NOTHING)]


def _separators(line: Line) -> str:
    """Return the marks that may separate a line's entries, the likeliest first.

    Commas separate entries only when this line is the whole list.
    """
    rest, unlabelled = split_title(line)[1], line.text == line.typed
    if line.part == "aspect" or (line.lead and unlabelled and not rest.startswith((",", ";", "•"))):
        return ""
    if line.part == "stunts" and rest and not rest.startswith((",", ";")):
        return "•|;" if all(has_title(Line("", each)) for each in _split(line.text, ";")) else "•|"
    usual = "•·|" if line.bullet and unlabelled else "•·|;"
    return usual + "/," if line.alone else usual


def _may_end_with_a_full_stop(line: Line, texts: list[str]) -> bool:
    """Say whether a full stop after the last entry would end the list, rather than belong to that entry."""
    if not texts or (len(texts) == 1 and line.part in ASPECTS):
        return False
    return not has_title(Line("", texts[-1]))


def _split(text: str, separators: str) -> list[str]:
    """Split at the first of the separators that is there, though never inside quotes or brackets.

    >>> _split('"Run, now!", Brave', ";,"), _split("Late, but Thorough; Brave", ";,")
    (['"Run, now!"', 'Brave'], ['Late, but Thorough', 'Brave'])
    """
    text = text.replace('," "', '", "')
    whole = r""""[^"]*+"|(?<!\w)'[^']*+'(?!\w)|\([^()]*+\)|\[[^][]*+\]|(?<=\d),(?=\d{3}\b)|(?<=\S)/(?=\S)"""
    for mark in separators:
        pieces = re.findall(rf"(?:{whole}|[^{mark}])++", text)
        if pieces != [text]:
            return [piece.strip() for piece in pieces if piece.strip()]
    return [text] if text else []
