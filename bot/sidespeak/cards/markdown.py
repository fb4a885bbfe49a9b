"""A panel's words as Discord Markdown. All text is escaped here, so nobody's words can format or ping."""

import re
from collections.abc import Iterator, Mapping

from sidespeak.cards.panel import Bar, CardLink, Channel, Command, Faces, Moment, Panel, Part, Person, Row, Tone
from sidespeak.english import shorten
from sidespeak_rules.maths.stress import Track

LOOKS: dict[Tone, tuple[str, int]] = {
    Tone.PLAIN: ("", 0x6B8A99),
    Tone.ROLL: ("🎲", 0x3D9BD1),
    Tone.SUCCESS: ("✅", 0x3BA55C),
    Tone.FAILURE: ("❌", 0x99636B),
    Tone.DRAW: ("⚖️", 0xB0A58C),
    Tone.HIT: ("💥", 0xF0803C),
    Tone.MISS: ("🛡️", 0x4FB8AE),
    Tone.OUT: ("☠️", 0xD83C3E),
    Tone.MAGIC: ("✨", 0xA46BE0),
    Tone.OFFER: ("📜", 0xE6B93D),
    Tone.CONFLICT: ("⚔️", 0xC2573F),
    Tone.SECRET: ("🔒", 0x4E5058),
    Tone.REFUSAL: ("✋", 0xE0797B),
}
_MARKS = re.compile(r"[\\*_~|`\[\]<]")
_LINE_START = re.compile(r"^(\s*)([#>]|[-+](?=[\s#])|\d+\.(?=\s))")
_FACES = {1: "` + `", 0: "` 0 `", -1: "` − `"}
_BAR = 10
_LONGEST_TEXT = 700  # escaping can double it twice over, and a row must still fit a page


def escape(text: str) -> str:
    return _MARKS.sub(r"\\\g<0>", text.replace("\n", " ")).replace("@", "@\u200b").replace("://", ":\u200b//")


def _part(part: Part, links: Mapping[int, str], *, small: bool) -> str:
    match part:
        case str():
            return escape(part)
        case Faces(faces, kept):
            shown = [_FACES[face] for face, counts in zip(faces, kept, strict=True) if counts]
            dropped = [_FACES[face] for face, counts in zip(faces, kept, strict=True) if not counts]
            return " ".join(shown) + (f"  ({' '.join(dropped)})" if dropped else "")
        case Track(size, marked) if small:  # so that two tracks fit one line of a phone
            return "".join("🟥" if box in marked else "□" for box in range(1, size + 1))
        case Track(size, marked):
            return " ".join("🟥" if box in marked else f"`{box}`" for box in range(1, size + 1))
        case Person(user):
            return f"<@{user}>"
        case Channel(channel):
            return f"<#{channel}>"
        case Moment(seconds):
            return f"<t:{seconds}:R>"
        case Bar(share):
            return f"`{'█' * round(share * _BAR):░<{_BAR}}`"
        case Command(text):
            return f"`{text}`"
        case CardLink(card, label):
            return f" [card {label}]({links[card]})" if card in links else f" (card {label})"


def _lines(row: Row, links: Mapping[int, str]) -> Iterator[str]:
    """Yield a row as one line, or as several if its text is very long."""
    text = f"**{escape(shorten(row.label, 150))}** " if row.label else ""
    for part in row.parts:
        while isinstance(part, str) and len(part) > _LONGEST_TEXT:
            cut = part.rfind(" ", 0, _LONGEST_TEXT) + 1 or _LONGEST_TEXT
            yield text + escape(part[:cut])
            text, part = "", part[cut:]  # noqa: PLW2901
        text += _part(part, links, small=row.small)
    yield text


def heading(panel: Panel) -> str:
    icon = LOOKS[panel.tone][0]
    title = f"### {icon} {escape(shorten(panel.title, 400))}".replace("  ", " ") if panel.title else ""
    return "\n".join(filter(None, [title, panel.subtitle and f"-# {escape(shorten(panel.subtitle, 400))}"]))


def blocks(panel: Panel, links: Mapping[int, str]) -> list[list[str]]:
    """Return the lines of each section that has any."""
    found = []
    for section in panel.sections:
        lines = [
            ("-# " if row.small else "") + _LINE_START.sub("\u200b\\2", text.strip())
            for row in section.rows
            for text in _lines(row, links)
            if text.strip()
        ]
        if lines:
            found.append([f"-# **{escape(section.heading.upper())}**", *lines] if section.heading else lines)
    return found
