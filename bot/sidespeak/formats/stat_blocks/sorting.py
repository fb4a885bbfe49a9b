"""Deciding which part of the sheet each pasted line belongs to."""

import re
from dataclasses import replace
from itertools import pairwise

from sidespeak.formats.stat_blocks import minions
from sidespeak.formats.stat_blocks.labels import Labels
from sidespeak.formats.stat_blocks.line import BOLD, BOX, RANK, Line, could_be_a_name, has_title, is_prose, split_title
from sidespeak_rules import limits

LISTS = ("aspects", "stunts", "gear", "languages", "talents")


def into_parts(labels: Labels, lines: list[Line]) -> list[Line]:
    """Give every line the part of the sheet that it belongs to, and join lines that continue one entry."""
    pieces: list[Line] = []
    heading = last = Line("")
    story = ""  # the phase whose story came last
    for line, after in pairwise([*lines, Line("")]):
        if line.part == "link":
            pieces.append(line)
            continue
        if _is_label(labels, heading, last, line):
            story = line.phase if line.part == "story" else story
            line.phase, line.alone = line.phase or story, True
            if _has_a_phases_title(line, after):
                pieces.append(replace(line, part="story", text=line.typed))
                line.text = ""
            if line.part != "aspect" or not line.text or heading.part != "aspects":  # "Trouble:" does not end a list
                heading = line
            pieces.append(line)
        elif _is_under(labels, heading, last, line):
            line.text, line.part, line.phase, line.aside = line.typed, heading.part, heading.phase, ""
            if joiner := _joiner(last, line):
                last.text += joiner + line.text
                last.typed += joiner + line.text
                last.gap = line.gap
                continue
            line.alone = last is heading and not heading.text and not line.bullet
            last.alone = last.text != last.typed
            pieces.append(line)
        else:
            pieces += _unlabelled(labels, line, may_name=_may_be_the_name(line, pieces))
            heading = replace(pieces[-1], text="") if pieces[-1].part == "skills" else Line("")
        last = pieces[-1]
    return pieces


def _has_a_phases_title(line: Line, after: Line) -> bool:
    """Say whether the text beside a phase's name is its title, which it is if its aspects are listed beneath."""
    return bool(line.part == "aspects" and line.phase and line.text and not after.part and _is_nested(after, line))


def _may_be_the_name(line: Line, above: list[Line]) -> bool:
    """Say whether a line is where a name could be: first of all, or a heading near the top, before any statistics."""
    untouched = len(above) < 9 and all(piece.part in ("loose", "background", "link") for piece in above)
    return untouched and bool(line.level or not above)


def _is_label(labels: Labels, heading: Line, last: Line, line: Line) -> bool:
    """Say whether a line starts a new part of the sheet.

    In a list of skills, a word such as Weapons may be a skill instead of a label.
    """
    if line.part and heading.part == "skills" and labels.is_skill(line.text or line.typed) and not line.level:
        in_a_column = RANK.fullmatch(last.text.split("\n")[0].rstrip(":")) and (last.gap or not line.gap)
        return bool(line.text) or line.typed.endswith(":") or not (in_a_column or last.text.endswith(","))
    return bool(line.part) and not (heading.part == "background" and line.part == "other" and line.text)


def _is_nested(line: Line, above: Line) -> bool:
    """Say whether a line is indented or bulleted beneath another."""
    return line.indent > above.indent or (line.bullet and not above.bullet)


def _is_under(labels: Labels, heading: Line, last: Line, line: Line) -> bool:
    """Say whether a line with no label belongs to the heading above it."""
    part, text, nested = heading.part, line.typed, _is_nested(line, heading)
    if not part or 0 < line.level <= min(heading.level or BOLD, BOLD - 1):
        return False
    # In a list, “Great Resolve” may well be an aspect.
    if labels.are_ratings(text) and (part not in LISTS or (not nested and re.search(r"[\d:]", text))):
        return part == "skills"
    if part in ("background", "story"):
        return True
    if heading.text and not nested and not last.text.endswith((",", ";")):
        return _continues_labelled_line(part, line)
    if part in (*LISTS, "skills"):
        return nested or _is_next_in_list(heading, last, line)
    return (last is heading and not heading.text) or (part in ("track", "other") and not line.gap)


def _continues_labelled_line(part: str, line: Line) -> bool:
    """Say whether a line carries on with the stunts or skills that began beside their label."""
    return not line.gap and (part == "stunts" or (part == "skills" and not is_prose(line.typed)))


def _is_next_in_list(heading: Line, last: Line, line: Line) -> bool:
    """Say whether a line that is not nested under a list's heading is still part of that list."""
    text = line.typed
    if last.bullet and not line.bullet and last is not heading:
        return False
    if heading.part == "stunts":
        return not (line.gap and is_prose(text) and has_title(last) and not has_title(line))
    if text.endswith(":") or (line.level and line.gap and not last.level):
        return False
    follows_closely = last is heading or not line.gap
    return not is_prose(text) or (heading.part != "skills" and follows_closely and len(text) <= limits.ASPECT)


def _joiner(last: Line, line: Line) -> str:
    """Return the text that joins a line to the one before, or "" if it does not continue the same entry or row."""
    if last.part != line.part or not last.text or line.part not in (*LISTS, "skills"):
        return ""
    if line.part == "skills":
        if RANK.fullmatch(line.text) and not RANK.search(last.text):  # each skill has its rank beneath it
            return " "
        return "\n" if RANK.match(last.text) and not RANK.search(line.text) else ""
    if last.text.endswith((",", ";")) and not line.bullet and not last.bullet:
        return " "
    if line.part == "stunts" and _continues_stunt(last, line):
        return " " if has_title(last) or last.text.endswith((":", ".")) else ": "
    return ""


def _continues_stunt(last: Line, line: Line) -> bool:
    """Say whether a line is more of the stunt on the line before."""
    if line.level or line.lead:
        return False
    explains = not has_title(line) and (is_prose(line.text) or line.text[0] == "[")
    wrapped = line.text[0].islower() and last.text[0].isupper()
    return (last.bullet and line.indent > last.indent) or (not line.bullet and (explains or wrapped))


def _unlabelled(labels: Labels, line: Line, *, may_name: bool) -> list[Line]:
    """Guess the part of the sheet for a line that has no label and is under no heading.

    The line may be split in two, if it starts with the character's name.
    """
    text = line.typed
    line = replace(line, text=text, aside="")
    if group := minions.find(text):
        title = text[: group.start()].strip()
        named = [Line(title, title, "title" if may_name else "loose")] if title else []
        return [*named, replace(line, part="minions")]
    title, rest = split_title(line)
    if may_name and could_be_a_name(Line(title)) and not labels.is_skill(title) and not RANK.fullmatch(title):
        if labels.are_ratings(rest):
            return [Line(title, title, "title"), Line(rest, rest, "skills")]
        if is_prose(rest) and (line.lead or line.level):
            return [Line(title, title, "title"), replace(line, part="background")]
    if labels.are_ratings(text):
        return [replace(line, part="skills")]
    if may_name and could_be_a_name(replace(line, typed=text.replace(": ", " "), part="")):
        return [replace(line, part="title", text=text.rstrip(":" if text.endswith("r.") else ":."))]
    if re.fullmatch(rf"(?:{BOX}| )++", text):
        return [replace(line, part="track")]
    return [replace(line, part="background" if is_prose(text) else "loose")]
