"""Turning a pasted stat block into plain lines, each with the part of the sheet that its label names."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sidespeak.formats.stat_blocks import markup, phases, tables
from sidespeak.formats.stat_blocks.labels import Labels
from sidespeak.formats.stat_blocks.line import BOLD, Line
from sidespeak.formats.typed import lists
from sidespeak_rules.text import tidy


def read(labels: Labels, text: str) -> list[Line]:
    """Split a paste into `Line`s, removing its markup, flattening its tables and reading its labels."""
    text = markup.as_markdown("\n".join(text.splitlines()))
    unquoted = [re.sub(r"^(?: ?>)++ ?", "", line) for line in text.split("\n")]
    found: list[Line] = []
    gap = False
    for raw in tables.flattened(labels, unquoted):
        if markup.RULE.fullmatch(tidy(raw)):
            if found and not gap and tidy(raw).startswith("==="):
                found[-1].level = 1
            gap = True
        else:
            found += _lines_in(labels, raw, gap=gap)
            gap = False
    phases.classify(found)
    return found


def _lines_in(labels: Labels, raw: str, *, gap: bool) -> Iterator[Line]:
    """Yield a line for each label in a typed line, and one for each link's address."""
    text = markup.LINK.sub(r"\1", raw).replace("`", "").replace("||", "")
    text = re.sub(r"(?<!\w)__(?=[^\s_])|(?<=[^\s_])__(?!\w)|\*{3}", "**", text)
    text = "\t".join(filter(None, map(tidy, re.split(r"\s{2,}|\t", text))))  # a wide space may separate two labels
    text = re.sub(r"^\+ (?!\d)", "- ", text)
    level = 0
    if heading := re.match(r"#{1,6}(?![#\d])|={2,6}", text):
        level, text = len(heading[0]), text.strip("#= \t")
    flat = text.replace("\t", " ")
    bare = "".join(lists.lines(flat + "x")).removesuffix("x")  # the x keeps a last comma, which shows a wrapped list
    text = markup.without_italics(text[len(flat) - len(bare) :])
    shape = Line("", level=level, bullet=bare != flat, indent=len(raw) - len(raw.lstrip()), gap=gap)
    for piece in labels.split_at_labels(text):
        bold = re.match(r"\*\*([^*]++)\*\*", piece)
        line = replace(shape, typed=markup.plain(piece), lead=tidy(bold[1]) if bold else "")
        if line.lead and line.lead.rstrip(":") == line.typed.rstrip(":"):
            line.level = level or BOLD
        if line.typed:
            yield labels.read(line)
        shape = Line("")
    for _, address in markup.LINK.findall(raw):
        yield Line(address, address, "link")
