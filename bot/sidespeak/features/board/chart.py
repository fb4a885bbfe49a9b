"""What the board's picture shows, as plain data. Secrets are taken out here, before anything is laid out."""

from dataclasses import dataclass
from typing import Literal

from sidespeak_rules.maths.stress import Track
from sidespeak_rules.state.character import Allegiance
from sidespeak_rules.state.picture import Picture

Kind = Literal["person", "minions", "vehicle", "unseen"]
Ink = Literal["plain", "tag", "harm", "magic", "hazard", "more"]


@dataclass(frozen=True)
class Label:
    text: str
    ink: Ink = "plain"


@dataclass(frozen=True)
class Token:
    names: tuple[str, ...]  # the longest first; the first that fits is drawn
    face: str  # initials, or how many minions stand
    kind: Kind = "person"
    side: Allegiance = "opposition"
    portrait: Picture | None = None
    initials: str = ""  # written on the portrait, if someone else on the board has the same one
    turn: Literal["", "up", "acted"] = ""
    out: bool = False
    guarded: bool = False
    points: int | None = None
    track: Track | None = None
    track_is_secret: bool = False
    consequences: int = 0
    labels: tuple[Label, ...] = ()


@dataclass(frozen=True)
class Area:
    """A zone, or the whole of a scene that has none."""

    name: str
    tokens: tuple[Token, ...] = ()
    labels: tuple[Label, ...] = ()


@dataclass(frozen=True)
class Border:
    one: int  # an area, by its place in the chart
    other: int
    strength: int


@dataclass(frozen=True)
class Chart:
    title: str
    subtitle: str = ""
    order: tuple[Token, ...] = ()
    labels: tuple[Label, ...] = ()  # of the whole scene
    areas: tuple[Area, ...] = ()
    borders: tuple[Border, ...] = ()
    alt: str = ""
    key: str = ""  # who is who, where the picture's font could not write a name

    @property
    def portraits(self) -> list[str]:
        tokens = (token for area in self.areas for token in area.tokens)
        return sorted({token.portrait.key for token in tokens if token.portrait})
