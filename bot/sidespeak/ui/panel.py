"""What a person is shown, as plain data. Views build it from what the reader may know, and `layout` draws it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from typing import Literal

from sidespeak.ui.button_ids import Written
from sidespeak.ui.taps import OpenStatus, Press
from sidespeak_rules.maths.stress import Track
from sidespeak_rules.state.picture import Picture

_COMMAND_OR_QUOTE = re.compile(r"(“.*”|(?<![^\s(])/[a-z-]+(?: [a-z-]+)?)")
_BLANK_LINE = "\u200b"  # Discord drops a line that is truly empty


class Tone(Enum):
    PLAIN = auto()
    ROLL = auto()
    SUCCESS = auto()
    FAILURE = auto()
    DRAW = auto()
    HIT = auto()
    MISS = auto()
    OUT = auto()
    MAGIC = auto()
    OFFER = auto()
    CONFLICT = auto()
    SECRET = auto()
    REFUSAL = auto()


@dataclass(frozen=True)
class Faces:
    faces: Sequence[int]
    kept: Sequence[bool]


@dataclass(frozen=True)
class Person:
    user: int


@dataclass(frozen=True)
class Channel:
    channel: int


@dataclass(frozen=True)
class Moment:
    seconds: int


@dataclass(frozen=True)
class Bar:
    share: Fraction


@dataclass(frozen=True)
class Command:
    """Something to type, shown so that it can be copied."""

    text: str


@dataclass(frozen=True)
class Clickable:
    """Words in a sentence that may start with a command."""

    words: str


@dataclass(frozen=True)
class CardLink:
    """A way to a card's message, wherever that is."""

    card: int
    label: str


Part = str | Track | Faces | Person | Channel | Moment | Bar | Command | Clickable | CardLink


@dataclass(frozen=True)
class Row:
    label: str
    parts: Sequence[Part]
    small: bool = False


def row(label: str, *parts: Part) -> Row:
    return Row(label, parts)


def line(*parts: Part) -> Row:
    return Row("", parts)


def lines_of(text: str) -> list[Row]:
    return [line(each or _BLANK_LINE) for each in text.splitlines()]


def mentions(users: Sequence[int]) -> list[Part]:
    return [part for user in users for part in (Person(user), " ")]


def aside(*parts: Part) -> Row:
    return Row("", parts, small=True)


@dataclass(frozen=True)
class Section:
    heading: str
    rows: Sequence[Row]


Weight = Literal["main", "plain", "spare", "grave"]


@dataclass(frozen=True)
class Step:
    """A button."""

    label: str
    press: Written
    weight: Weight = "plain"


@dataclass(frozen=True)
class Item:
    """One line of a menu, which is pressed like a button."""

    label: str
    press: Written
    hint: str = ""
    ticked: bool = False  # on another page of its menu


@dataclass(frozen=True)
class Menu:
    label: str
    items: Sequence[Item]  # with none, the menu is not drawn
    several: bool = False
    page: int = 0  # if it is too long to show at once


@dataclass(frozen=True)
class Panel:
    title: str
    sections: Sequence[Section] = ()
    tone: Tone = Tone.PLAIN
    subtitle: str = ""
    choices: Sequence[Step] = ()
    menus: Sequence[Menu] = ()
    tools: Sequence[Step] = ()
    calls: Sequence[int] = ()  # the people to ping when it is first posted
    foot: Sequence[Row] = ()  # right above the buttons, however long the rest is
    picture: Picture | None = None
    portrait: Picture | None = None  # small, beside the title
    in_full: Written = OpenStatus()  # noqa: RUF009 - what opens its menus in private, if they are too long for a card

    @property
    def pictures(self) -> list[Picture]:
        return [each for each in (self.picture, self.portrait) if each]

    @property
    def words(self) -> str:
        """Its titles and its text, to search."""
        rows = [each for section in self.sections for each in section.rows]
        parts = [part for each in rows for part in (each.label, *each.parts) if isinstance(part, str)]
        return " ".join([self.title, self.subtitle, *(section.heading for section in self.sections), *parts])


def notice(title: str, *rows: Row, tone: Tone = Tone.PLAIN, choices: Sequence[Step] = ()) -> Panel:
    return Panel(title, [Section("", rows)], tone, choices=choices)


def with_rows(panel: Panel, *rows: Row) -> Panel:
    """Put some rows at the head of a panel."""
    return replace(panel, sections=[Section("", rows), *panel.sections])


def clickable(panel: Panel) -> Panel:
    """Let the commands that a panel names be clicked. What is in quotes is someone's own words, and stays text."""

    def split(part: Part) -> list[Part]:
        pieces = _COMMAND_OR_QUOTE.split(part) if isinstance(part, str) else [part]
        return [Clickable(str(each)) if at % 2 and str(each)[0] == "/" else each for at, each in enumerate(pieces)]

    def marked(each: Row) -> Row:
        return replace(each, parts=[piece for part in each.parts for piece in split(part)])

    return replace(panel, sections=[replace(each, rows=list(map(marked, each.rows))) for each in panel.sections])


@dataclass(frozen=True)
class Option:
    """Text to pick, in a form or while typing."""

    label: str
    value: str
    hint: str = ""


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    hint: str = ""
    value: str = ""  # with options: the chosen values, one to a line
    limit: int = 4000
    long: bool = False
    required: bool = False
    options: Sequence[Option] = ()
    only_one: bool = False  # of its options
    file: bool = False


@dataclass(frozen=True)
class Form:
    title: str
    press: Press  # what sending it does
    fields: Sequence[Field]
