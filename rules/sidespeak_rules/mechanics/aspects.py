"""Aspects of every kind: where they are, who may know of them, and what a tag costs."""

import zlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from sidespeak_rules import limits, tags
from sidespeak_rules.character import Character
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import people
from sidespeak_rules.names import among, candidates, match
from sidespeak_rules.scene import Scene
from sidespeak_rules.tags import Barred, FreeTag, Placed
from sidespeak_rules.text import fold, quote, room_for


def code(name: str) -> str:
    """Stand in for a name where a menu must carry it."""
    return str(zlib.crc32(fold(name).encode()))


@dataclass(frozen=True)
class Aspect:
    name: str
    bearer: Character | Scene
    hidden: bool = False
    placed: Placed | None = None

    def __str__(self) -> str:
        """What everyone may see of it."""
        return "a hidden aspect" if self.hidden else f"“{self.name}”"

    @property
    def key(self) -> str:
        return f"{self.bearer.id}.{code(self.name)}"

    @property
    def character(self) -> Character | None:
        return self.bearer if isinstance(self.bearer, Character) else None

    @property
    def whose(self) -> str:
        return self.character.name if self.character else (self.placed and self.placed.zone) or "the scene"

    @property
    def in_full(self) -> str:
        return f"{self.name} ({self.whose})"

    @property
    def free_tags(self) -> list[FreeTag]:
        return self.bearer.aspects.tags_on(self.name)


def on(bearer: Character | Scene) -> list[Aspect]:
    """Return every aspect that a character or the scene has, hidden ones too."""
    unseen = isinstance(bearer, Character) and bearer.hidden
    found = [Aspect(placed.name, bearer, placed.hidden or unseen, placed) for placed in bearer.aspects.placed]
    if isinstance(bearer, Character):
        found += [
            Aspect(consequence.name, bearer, not bearer.wounds_known) for consequence in bearer.wounds.consequences
        ]
        found += [
            Aspect(name, bearer, unseen or (bearer.secret_sheet and not among(name, bearer.aspects.uncovered)))
            for name in bearer.sheet.all_aspects
        ]
    return list({aspect.key: aspect for aspect in reversed(found)}.values())[::-1]


def known(game: Game, bearers: Iterable[Character | Scene]) -> list[Aspect]:
    found = (aspect for bearer in bearers for aspect in on(bearer))
    return [one for one in found if game.is_gm or not one.hidden or (one.placed and game.user in one.placed.known_to)]


def within_reach(game: Game, near: Sequence[Character]) -> list[Aspect]:
    """Return every aspect that the user may know of, those of the nearest characters and the scene first."""
    first = {one.id for one in near}
    rest = [one for one in game.docs.every(Character) if one.id not in first and one.role != "retired"]
    return known(game, [*near, game.scene, *(one for one in rest if one.stage != "offstage")])


def find(game: Game, typed: str, choices: Sequence[Aspect]) -> Aspect:
    """Find an aspect by its name, or by its name with its bearer in brackets. Of two alike, the earlier wins."""
    in_full = [aspect for aspect in choices if fold(aspect.in_full) == fold(typed)]
    if in_full and not candidates(typed, choices, lambda aspect: aspect.name):
        found = in_full[0]
    else:
        hint = "Pick one from the list that appears as you type; /assess uncovers hidden ones."
        found = match(typed, choices, "aspect", lambda aspect: aspect.name, hint=hint)
    return noted(game, found)


def noted(game: Game, aspect: Aspect) -> Aspect:
    game.docs.used.add(aspect.bearer.id)
    game.names_a_secret |= aspect.hidden
    return aspect


def place(bearer: Character | Scene, placed: Placed) -> None:
    """Put an aspect on someone or on the scene. If it is there already, it stays as firm as it was."""
    existing = next((aspect for aspect in on(bearer) if fold(aspect.name) == fold(placed.name)), None)
    if not existing:
        room_for(len(bearer.aspects.placed), "temporary aspects in one place", limits.PLACED_ASPECTS)
        bearer.aspects.placed.append(placed)
        return
    if existing.placed:
        existing.placed.fragile &= placed.fragile
    if not placed.hidden:
        uncover(existing)


def uncover(aspect: Aspect) -> None:
    if aspect.placed:
        aspect.placed.hidden = False
    elif aspect.hidden and aspect.character and not among(aspect.name, aspect.character.sheet.all_aspects):
        aspect.character.shown.tracks = True  # a consequence
    elif aspect.hidden and not among(aspect.name, aspect.bearer.aspects.uncovered):
        aspect.bearer.aspects.uncovered.append(aspect.name)


def grant_tag(bearer: Character | Scene, name: str, maker: Character, *, keep: bool = False, scenes: int = 1) -> None:
    """Give the maker a free tag; making the same aspect twice does not earn a second."""
    others = [tag for tag in bearer.aspects.tags if (fold(tag.aspect), tag.maker) != (fold(name), maker.id)]
    bearer.aspects.tags = [*others, FreeTag(name, maker.id, maker.contributor, keep, scenes)]


def allied(one: Character, other: Character, opponent: int | None) -> bool:
    """For the length of a roll, the friend who opposes it is no ally."""
    return one is other or (one.side == other.side and other.id != opponent)


@dataclass(frozen=True)
class Price:
    free_tag: FreeTag | None = None
    why_not_free: str = ""  # set when there is a free tag that this roll cannot use


def price(game: Game, aspect: Aspect, roller: Character, opponent: int | None, given: Collection[str] = ()) -> Price:
    reasons: dict[Barred, str] = {}
    # The roller's own tag goes first, leaving their friends' for their friends.
    for tag in sorted(aspect.free_tags, key=lambda tag: tag.maker != roller.id):
        maker = game.character(tag.maker)
        barred = tags.barred(tag, roller.id, allied=allied(roller, maker, opponent), contributors=given)
        if barred is None:
            return Price(tag)
        giver = maker if maker.player is None else f"{maker}'s player"
        reasons[barred] = {
            Barred.OTHER_SIDE: f"Its free tag is {maker}'s, who is not on your side in this.",
            Barred.KEPT: f"{maker} kept its free tag for themself.",
            Barred.ALREADY_GAVE: f"{giver} has already given this roll a free tag, and each player gives one at most.",
        }[barred]
    if aspect.bearer is roller:
        reasons.pop(Barred.OTHER_SIDE, None)  # invoking one's own aspect always costs a point: no surprise there
    return Price(None, " ".join(reasons.values()))


def use(aspect: Aspect, tag: FreeTag | None) -> None:
    if tag:
        aspect.bearer.aspects.tags.remove(tag)
    if aspect.placed and aspect.placed.fragile:
        aspect.bearer.aspects.remove(aspect.name)


def described(game: Game, aspect: Aspect) -> str:
    """Name an aspect with its state, for a reader who may know of it."""
    marks = ["hidden"] * aspect.hidden + ["fragile"] * bool(aspect.placed and aspect.placed.fragile)
    marks += [f"free tag: {game.character(tag.maker)}{', kept' * tag.kept}" for tag in aspect.free_tags]
    return quote(aspect.name) + (f" ({'; '.join(marks)})" if marks else "")


def bearer_named(game: Game, name: str | None) -> Character | Scene:
    return game.scene if name is None else people.find(game, name)


def place_name(bearer: Character | Scene) -> str:
    return str(bearer) if isinstance(bearer, Character) else "the scene"
