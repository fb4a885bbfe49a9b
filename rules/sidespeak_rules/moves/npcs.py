"""The GM's cast: named NPCs, minions, and companions."""

from collections.abc import Sequence

from sidespeak_rules import ladder, limits
from sidespeak_rules.character import Allegiance, Character
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import aspects, people, turns
from sidespeak_rules.moves import followers
from sidespeak_rules.panel import Panel
from sidespeak_rules.sheet import Sheet
from sidespeak_rules.sheets import ratings, reading
from sidespeak_rules.sheets.reader import Reader
from sidespeak_rules.text import quote, room_for, series, within
from sidespeak_rules.views import sheet as sheet_view


def _sheet(reader: Reader, name: str, usual_ranks: Sequence[int] = (), **parts: object) -> Sheet:
    given = {"name": name} | {key: value for key, value in parts.items() if value}
    sheet = reading.sheet(reader, given, Sheet(""), usual_ranks)
    reader.finish("Nobody was added, because of these:")
    return sheet


def _introduce(game: Game, character: Character, news: str) -> Panel:
    game.names_a_secret = True
    game.tell_of(character, news)
    if game.scene.conflict and not character.hidden:
        turns.join(game, character)
    return sheet_view.sheet(game, character)


def add(
    game: Game,
    name: str,
    *,
    skills: str | None = None,
    aspects: str | None = None,
    gear: str | None = None,
    stunts: str | None = None,
    talents: str | None = None,
    fate_points: int | None = None,
    hidden: bool = False,
    side: Allegiance = "opposition",
) -> Panel:
    game.require_gm("add NPCs")
    reader = Reader()
    sheet = _sheet(
        reader,
        name,
        skills=skills,
        aspects={"other": reader.option(aspects or "", "aspect")},
        gear=gear,
        stunts=reader.option(stunts or "", "stunt", "|"),
        talents=talents,
    )
    points = (
        sheet.refresh(game.settings) if fate_points is None else within(fate_points, "fate points", 0, limits.POINTS)
    )
    npc = people.enrol(game, Character(0, sheet, "npc", side, hidden=hidden, fate_points=points))
    return _introduce(game, npc, f"{npc} joins the cast{', hidden' if hidden else ''}")


def minions(
    game: Game,
    name: str,
    number: int,
    quality: str,
    *,
    leader: str | None = None,
    gear: str | None = None,
    hidden: bool = False,
) -> Panel:
    game.require_gm("add minions")
    group = Character(0, _sheet(Reader(), name, gear=gear), "minions", "opposition", hidden=hidden)
    group.count = within(number, "number of minions", 1, limits.MINIONS)
    group.quality = within(ladder.read(quality, "quality"), "quality of minions", ladder.AVERAGE, ladder.GOOD)
    chief = people.find(game, leader, "npc", "player") if leader is not None else None
    if chief and chief.hidden and not hidden:
        group.hidden, group.known_to = True, list(chief.known_to)
    people.enrol(game, group)
    if chief:
        followers.put_with(game, group, chief)
    led = f", attached to {game.name(chief)}" if chief else ""
    return _introduce(game, group, f"{group} join the cast: {group.count} {ladder.word(group.quality)} minions{led}")


def companion(
    game: Game,
    name: str,
    leader: str,
    quality: str = "Average",
    *,
    skills: str | None = None,
    advances: str | None = None,
) -> Panel:
    """Skills named without ranks fill the column from the top."""
    game.require_gm("add companions")
    chief = people.find(game, leader, "npc", "player")
    room_for(len(people.followers(game, chief, "companion")), "companions", limits.COMPANIONS)
    rank = within(ladder.read(quality, "quality"), "quality of a companion", ladder.AVERAGE, ladder.GREAT)
    reader = Reader()
    notes = reader.texts(advances, "advances", limits.NAME, limits.STUNTS)
    sheet = _sheet(reader, name, ratings.column(rank), skills=skills)
    friend = Character(0, sheet, "companion", quality=rank, companion_advances=notes)
    friend.attached = not people.attached(game, chief, "companion")
    people.follow(game, people.enrol(game, friend), chief)
    if not friend.attached:
        people.put_in(game, friend, people.zone(game, chief))
    news = f"{friend} joins {game.name(chief)} as a companion{', attached' if friend.attached else ''}"
    return _introduce(game, friend, news)


def reveal(game: Game, name: str, aspect: str | None = None) -> None:
    """In a private thread, it is revealed to those involved there."""
    game.require_gm("reveal NPCs")
    npc = people.find(game, name, "npc", "minions", "companion")
    found = aspects.find(game, aspect, aspects.unknown_to(game.room, npc)) if aspect is not None else None
    if npc.seen_by(game.room) and not found:
        raise Refused(f"{npc.name} is not hidden. To reveal one of their aspects, name it with the option aspect.")
    if not npc.seen_by(game.room):
        _, *company = people.reveal(game, npc)
        game.tell(
            f"{npc.does('is', 'are', game.room)} revealed"
            + (f", with {series(one.name for one in company)}" if company else "")
        )
        if game.scene.conflict and not npc.hidden:
            turns.join(game, npc)
    if found:
        aspects.uncover(game, found)
        game.tell(f"{npc.name} has the aspect {quote(found.name)}")
