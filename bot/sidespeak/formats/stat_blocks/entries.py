"""Splitting one line of a pasted list into its entries."""

import re
from dataclasses import replace

from sidespeak.formats.stat_blocks.line import Line, split_title
from sidespeak.formats.typed import lists
from sidespeak_rules.text import among


def split(line: Line) -> list[Line]:
    """Split a line of a list into one `Line` for each entry.

    Commas separate entries only when this line is the whole list.
    """
    rest = split_title(line)[1]
    separators = "•·|" if line.bullet and line.text == line.typed else "•·|;"
    if line.part == "aspect" or (line.lead and line.text == line.typed and not rest.startswith((",", ";", "•"))):
        separators = ""
    elif line.part == "stunts" and rest and not rest.startswith((",", ";")):
        separators = "•|;" if all(split_title(Line("", each))[1] for each in _split(line.text, ";")) else "•|"
    elif line.alone:
        separators += "/,"
    texts = _split(line.text, separators)
    if line.part not in ("aspects", "stunts") and "," in separators:
        texts = [each for text in texts for each in _split(text, ",")]
    if texts and (len(texts) > 1 or line.part not in ("aspect", "aspects")) and not split_title(Line("", texts[-1]))[1]:
        texts[-1] = re.sub(r"(?<!\.)\.$", "", texts[-1])  # the full stop of the list
    return [replace(line, text=text) for text in texts if text and not among(text, lists.NOTHING)]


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
