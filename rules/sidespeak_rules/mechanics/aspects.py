"""Aspects of every kind: where they are, who may know of them, and what a tag costs."""

import zlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from sidespeak_rules import limits, tags
from sidespeak_rules.audience import EVERYONE, Viewer
from sidespeak_rules.character import Character
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import people
from sidespeak_rules.names import among, candidates, match
from sidespeak_rules.scene import Scene
from sidespeak_rules.tags import Barred, FreeTag, Learned, Placed
from sidespeak_rules.text import fold, quote, room_for


def code(name: str) -> str:
    """Stand in for a name where a menu must carry it."""
    return str(zlib.crc32(fold(name).encode()))


@dataclass(frozen=True)
class Aspect:
    name: str
    bearer: Character | Scene
    known_to: Sequence[int] | None = None
    placed: Placed | None = None

    def __str__(self) -> str:
        """What everyone may see of it."""
        return self.name_for(EVERYONE)

    def name_for(self, viewer: Viewer) -> str:
        return f"“{self.name}”" if self.seen_by(viewer) else "a hidden aspect"

    def seen_by(self, viewer: Viewer) -> bool:
        return viewer.knows(self.known_to) and (not self.character or self.character.seen_by(viewer))

    @property
    def hidden(self) -> bool:
        return not self.seen_by(EVERYONE)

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

    def free_tags(self, viewer: Viewer) -> list[FreeTag]:
        return [tag for tag in self.bearer.aspects.tags_on(self.name) if viewer.knows(tag.known_to)]


def on(bearer: Character | Scene) -> list[Aspect]:
    """Return every aspect that a character or the scene has, hidden ones too."""
    held = bearer.aspects
    found = [
        Aspect(placed.name, bearer, _who_knows(bearer, placed) if placed.hidden else None, placed)
        for placed in held.placed
    ]
    if isinstance(bearer, Character):
        found += [_own(bearer, each.name, secret=not bearer.wounds_known) for each in bearer.wounds.consequences]
        found += [
            _own(bearer, name, secret=bearer.secret_sheet and not among(name, held.uncovered))
            for name in bearer.sheet.all_aspects
        ]
    return list({aspect.key: aspect for aspect in reversed(found)}.values())[::-1]


def _who_knows(bearer: Character | Scene, placed: Placed) -> list[int]:
    known_to = placed.known_to + bearer.aspects.learned_by(placed.name)
    if isinstance(bearer, Character) and bearer.player in known_to:
        known_to += bearer.players  # a stand-in knows what the player does
    return known_to


def _own(character: Character, name: str, *, secret: bool) -> Aspect:
    if not secret and name not in character.private:
        return Aspect(name, character)
    known_to = [*character.players, *character.private.get(name, ()), *character.aspects.learned_by(name)]
    return Aspect(name, character, known_to)


def known(game: Game, bearers: Iterable[Character | Scene]) -> list[Aspect]:
    viewer = game.viewer
    return [aspect for bearer in bearers for aspect in on(bearer) if aspect.seen_by(viewer)]


def unknown_to(viewer: Viewer, bearer: Character | Scene) -> list[Aspect]:
    """Return what is still to be found on someone or on the scene."""
    return [aspect for aspect in on(bearer) if not aspect.seen_by(viewer)]


def within_reach(game: Game, near: Sequence[Character]) -> list[Aspect]:
    """Return every aspect that the user may know of, those of the nearest characters and the scene first."""
    first = {one.id for one in near}
    rest = [one for one in game.docs.every(Character) if one.id not in first and one.role != "retired"]
    return known(game, [*near, game.scene, *(one for one in rest if one.stage != "offstage")])


def revealable(game: Game) -> list[Aspect]:
    """Return what the GM could bring to light here: not yet known, and on nobody unseen."""
    room = game.room
    unknown = [one for one in within_reach(game, []) if not one.seen_by(room)]
    return [one for one in unknown if not one.character or one.character.seen_by(room)]


def find(game: Game, typed: str, choices: Sequence[Aspect], *, whole_words: bool = False) -> Aspect:
    """Find an aspect by its name, or by its name with its bearer in brackets. Of two alike, the earlier wins."""
    in_full = [aspect for aspect in choices if fold(aspect.in_full) == fold(typed)]
    if in_full and not candidates(typed, choices, lambda aspect: aspect.name):
        found = in_full[0]
    else:
        hint = "Pick one from the list that appears as you type; /assess uncovers hidden ones."
        found = match(typed, choices, "aspect", lambda aspect: aspect.name, hint=hint, whole_words=whole_words)
    return noted(game, found)


def noted(game: Game, aspect: Aspect) -> Aspect:
    game.docs.used.add(aspect.bearer.id)
    game.names_a_secret |= not aspect.seen_by(game.room)
    return aspect


def place(game: Game, bearer: Character | Scene, placed: Placed) -> None:
    """Put an aspect on someone or on the scene, as privately as this action. If it is there, it stays as firm."""
    existing = next((aspect for aspect in on(bearer) if fold(aspect.name) == fold(placed.name)), None)
    if not existing:
        room_for(len(bearer.aspects.placed), "temporary aspects in one place", limits.PLACED_ASPECTS)
        if game.audience is not None and not placed.hidden:
            placed.hidden, placed.known_to = True, game.audience
        bearer.aspects.placed.append(placed)
        return
    if existing.placed:
        existing.placed.fragile &= placed.fragile
    if not placed.hidden:
        uncover(game, existing)


def uncover(game: Game, aspect: Aspect) -> None:
    """Bring an aspect to light for this action's audience."""
    held, character = aspect.bearer.aspects, aspect.character
    if aspect.known_to is None:
        return
    if game.audience is not None:
        if not set(game.audience) <= set(aspect.known_to):
            known_to = sorted({*held.learned_by(aspect.name), *game.audience})
            held.learned = [
                *(each for each in held.learned if each.name != aspect.name),
                Learned(aspect.name, known_to),
            ]
    elif aspect.placed:
        aspect.placed.hidden = False
    elif character:
        character.private.pop(aspect.name, None)
        if not among(aspect.name, character.sheet.all_aspects):
            character.shown.tracks = True  # a consequence
        elif character.secret_sheet:
            held.uncovered.append(aspect.name)


def as_uncovered(aspect: Aspect, viewer: Viewer) -> str:
    """Name an aspect that has just come to light. One on someone unseen stays as unseen as they are."""
    return replace(aspect, known_to=None).name_for(viewer)


def grant_tag(
    game: Game, bearer: Character | Scene, name: str, maker: Character, *, keep: bool = False, scenes: int = 1
) -> None:
    """Give the maker a free tag; making the same aspect twice does not earn a second."""
    earlier = [tag for tag in bearer.aspects.tags_on(name) if tag.maker == maker.id]
    known_to = None if any(tag.known_to is None for tag in earlier) else game.audience
    others = [tag for tag in bearer.aspects.tags if tag not in earlier]
    bearer.aspects.tags = [*others, FreeTag(name, maker.id, maker.contributor, keep, scenes, known_to)]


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
    for tag in sorted(aspect.free_tags(game.viewer), key=lambda tag: tag.maker != roller.id):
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


def share_out(
    game: Game, wanted: Sequence[Aspect], roller: Character, opponent: int | None, given: Collection[str]
) -> dict[str, FreeTag]:
    """Give free tags to as many of these aspects as one from each player allows, the earlier first. Keyed by aspect."""
    usable = {
        aspect.key: [
            tag
            for tag in sorted(aspect.free_tags(game.viewer), key=lambda tag: tag.maker != roller.id)
            if not tags.barred(
                tag, roller.id, allied=allied(roller, game.character(tag.maker), opponent), contributors=given
            )
        ]
        for aspect in wanted
    }
    return tags.one_from_each(usable)


def use(aspect: Aspect, tag: FreeTag | None) -> None:
    if tag:
        aspect.bearer.aspects.tags.remove(tag)
    if aspect.placed and aspect.placed.fragile:
        aspect.bearer.aspects.remove(aspect.name)


def described(game: Game, aspect: Aspect, viewer: Viewer) -> str:
    """Name an aspect with its state, for a viewer who may know of it."""
    marks = ["hidden"] if aspect.hidden else []
    if aspect.placed and aspect.placed.fragile:
        marks.append("fragile")
    for tag in aspect.free_tags(viewer):
        maker = game.character(tag.maker).name_for(viewer)
        marks.append(f"free tag: {maker}, kept" if tag.kept else f"free tag: {maker}")
    return quote(aspect.name) + (f" ({'; '.join(marks)})" if marks else "")


def bearer_named(game: Game, name: str | None) -> Character | Scene:
    return game.scene if name is None else people.find(game, name)


def place_name(bearer: Character | Scene, viewer: Viewer) -> str:
    return bearer.name_for(viewer) if isinstance(bearer, Character) else "the scene"
