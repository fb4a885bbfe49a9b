"""Panels and forms: what a person is shown, as plain data.

Views build them from what the reader may know, and `layout` draws them.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from typing import Literal

from sidespeak.ui.button_ids import SavedPress
from sidespeak.ui.prose import plain
from sidespeak.ui.taps import OpenStatus, Press
from sidespeak_rules.maths.ways_to_take_a_hit import Track
from sidespeak_rules.state.picture import Picture

_COMMAND_OR_QUOTE = re.compile(r"(“.*”|(?<![^\s(])/[a-z-]+(?: [a-z-]+)?)")
BLANK_LINE = "\u200b"  # Discord drops a line that is truly empty


class Tone(Enum):
    """The kind of news that a panel holds, which decides its icon and colour."""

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
    SPEECH = auto()
    NARRATION = auto()


@dataclass(frozen=True)
class Faces:
    """The faces of some rolled dice, and which of them count."""

    faces: Sequence[int]
    kept: Sequence[bool]


@dataclass(frozen=True)
class Person:
    """A mention of a Discord user."""

    user: int


@dataclass(frozen=True)
class Channel:
    """A link to a Discord channel or thread."""

    channel: int


@dataclass(frozen=True)
class Moment:
    """A Unix time, shown relative to now, as in "in 2 hours"."""

    seconds: int


@dataclass(frozen=True)
class Bar:
    """One bar of a chart, filled to a share between 0 and 1."""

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
    """A link to a card's message, in whichever channel or thread it is."""

    card: int
    label: str


@dataclass(frozen=True)
class Prose:
    """Someone's own words, shown with their italics, bold and line breaks, and with no other formatting."""

    written: str
    page: int | None = None  # only this one of `markdown.prose_pages` is shown


Part = str | Track | Faces | Person | Channel | Moment | Bar | Command | Clickable | CardLink | Prose


@dataclass(frozen=True)
class Row:
    """One line of a panel: an optional label in bold, and then its parts."""

    label: str
    parts: Sequence[Part]
    small: bool = False


def row(label: str, *parts: Part) -> Row:
    return Row(label, parts)


def line(*parts: Part) -> Row:
    """Return a row with no label."""
    return Row("", parts)


def lines_of(text: str) -> list[Row]:
    return [line(each or BLANK_LINE) for each in text.splitlines()]


def mentions(users: Sequence[int]) -> list[Part]:
    return [part for user in users for part in (Person(user), " ")]


def aside(*parts: Part) -> Row:
    """Return a row in small print."""
    return Row("", parts, small=True)


@dataclass(frozen=True)
class Section:
    heading: str
    rows: Sequence[Row]


# A main button is highlighted, and a grave one is red. A spare one is a poor choice, which a card moves into a menu.
Weight = Literal["main", "plain", "spare", "grave"]


@dataclass(frozen=True)
class Button:
    """A button: its label, what pressing it does, and how prominent it is."""

    label: str
    press: SavedPress
    weight: Weight = "plain"


@dataclass(frozen=True)
class MenuItem:
    """One line of a menu, which is pressed like a button."""

    label: str
    press: SavedPress
    hint: str = ""
    ticked: bool = False  # the user ticked it before turning the menu's page


@dataclass(frozen=True)
class Menu:
    """A drop-down menu. With `several`, the user can tick more than one item."""

    label: str
    items: Sequence[MenuItem]  # with none, the menu is not drawn
    several: bool = False
    page: int = 0  # if it is too long to show at once


@dataclass(frozen=True)
class Brief:
    """What a message of many like cards says of one of them. Without `who`, it gives the card's title."""

    heading: str  # what they have in common, such as a fire
    who: str = ""
    what: str = ""  # those with the same are listed on one line
    description: str = ""  # in its roller's own words


@dataclass(frozen=True)
class Panel:
    """The content of one message or card: a title, sections of text, buttons, menus and pictures.

    `choices` are the buttons above the menus, and `tools` are those below them.
    """

    title: str
    sections: Sequence[Section] = ()
    tone: Tone = Tone.PLAIN
    subtitle: str = ""
    choices: Sequence[Button] = ()
    menus: Sequence[Menu] = ()
    tools: Sequence[Button] = ()
    calls: Sequence[int] = ()  # the people to ping when it is first posted
    foot: Sequence[Row] = ()  # right above the buttons, however long the rest is
    picture: Picture | None = None
    portrait: Picture | None = None  # small, beside the title
    in_full: SavedPress = OpenStatus()  # noqa: RUF009 - what opens its menus in private, if they are too long for a card
    brief: Brief | None = None
    seamless: bool = False  # its text follows its title with no divider, and so is beside its portrait

    @property
    def pictures(self) -> list[Picture]:
        return [each for each in (self.picture, self.portrait) if each]

    @property
    def words(self) -> str:
        """All of its titles and text as one string, for searching."""
        rows = [each for section in self.sections for each in section.rows]
        every = [part for each in rows for part in (each.label, *each.parts)]
        parts = [
            part if isinstance(part, str) else plain(part.written) for part in every if isinstance(part, str | Prose)
        ]
        return " ".join([self.title, self.subtitle, *(section.heading for section in self.sections), *parts])


def notice(title: str, *rows: Row, tone: Tone = Tone.PLAIN, choices: Sequence[Button] = ()) -> Panel:
    """Return a simple panel with a title and one section."""
    return Panel(title, [Section("", rows)], tone, choices=choices)


def with_rows(panel: Panel, *rows: Row) -> Panel:
    """Return the panel with some rows added at the top."""
    return replace(panel, sections=[Section("", rows), *panel.sections])


def clickable(panel: Panel) -> Panel:
    """Return the panel with the commands in its text made clickable.

    Text in quotes is someone's own words, so it stays as it is.
    """

    def split(part: Part) -> list[Part]:
        pieces = _COMMAND_OR_QUOTE.split(part) if isinstance(part, str) else [part]
        return [Clickable(str(each)) if at % 2 and str(each)[0] == "/" else each for at, each in enumerate(pieces)]

    def marked(each: Row) -> Row:
        return replace(each, parts=[piece for part in each.parts for piece in split(part)])

    return replace(panel, sections=[replace(each, rows=list(map(marked, each.rows))) for each in panel.sections])


@dataclass(frozen=True)
class Option:
    """One choice in a form's field, or one autocomplete suggestion."""

    label: str
    value: str
    hint: str = ""


@dataclass(frozen=True)
class Field:
    """One input of a form: a text box, a choice among options, or a file upload."""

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
    """A pop-up form, which Discord calls a modal."""

    title: str
    press: Press  # what sending it does
    fields: Sequence[Field]
