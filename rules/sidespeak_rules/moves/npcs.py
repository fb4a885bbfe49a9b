"""The GM's cast: named NPCs, minions, and companions."""

from collections.abc import Sequence
from copy import deepcopy

from sidespeak_rules import ladder, limits
from sidespeak_rules.character import Allegiance, Character
from sidespeak_rules.contest import Contest
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import aspects, cards, offers, people, stakes, turns, waiting
from sidespeak_rules.offer import Offer
from sidespeak_rules.panel import Panel, Step
from sidespeak_rules.request import Draft, Request
from sidespeak_rules.sheet import Sheet
from sidespeak_rules.sheets import ratings, reading
from sidespeak_rules.sheets.reader import Reader
from sidespeak_rules.text import clean, count, possessive, quote, room_for, within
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
    return _introduce(game, npc, f"{npc} joins the cast{', hidden' * hidden}")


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
    people.enrol(game, group)
    if chief:
        group.hidden |= chief.hidden
        _attach(game, group, chief)
    led = f", attached to {chief}" if chief else ""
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
    return _introduce(game, friend, f"{friend} joins {chief} as a companion{', attached' * friend.attached}")


def _follower(game: Game, name: str) -> Character:
    follower = people.find(game, name, "minions", "companion")
    if follower.role == "minions":
        game.require_gm("attach or detach minions")
    return people.require_control(game, follower)


def attach(game: Game, name: str, leader: str | None = None) -> None:
    follower = people.ready(_follower(game, name))
    if leader is None and follower.leader is None:
        raise Refused(f"Say who leads {follower.name}, with the option leader.")
    chief = game.character(follower.leader or 0) if leader is None else people.find(game, leader, "npc", "player")
    if chief.id != follower.leader:
        game.require_gm("give a companion to another leader")
    elif follower.attached:
        raise Refused(f"{follower.name} is already attached to {chief.name}.")
    _attach(game, follower, chief)
    game.tell_of(follower, f"{follower.does('is', 'are')} attached to {chief}")


def _attach(game: Game, follower: Character, chief: Character) -> None:
    if follower.role == "minions" and (group := people.attached(game, chief, "minions")):
        raise Refused(f"{chief.name} already leads {group.name}. Use /npc detach on them first.")
    for other in people.followers(game, chief, follower.role):
        other.attached = False
    people.follow(game, follower, chief)
    follower.attached = True
    cards.refresh(game, chief)


def detach(game: Game, name: str) -> None:
    follower = _follower(game, name)
    if not follower.attached or follower.leader is None:
        raise Refused(f"{follower.name} is not attached to anyone.")
    chief = game.character(follower.leader)
    follower.attached = False
    if chief.id in game.scene.positions:
        game.scene.positions[follower.id] = game.scene.positions[chief.id]
    game.tell_of(follower, f"{follower.does('leaves', 'leave')} {possessive(chief)} side")
    cards.refresh(game, chief)


def split(game: Game, name: str, number: int, new_name: str | None = None) -> None:
    game.require_gm("split minions")
    group = people.find(game, name, "minions")
    if not 0 < number < group.standing:
        raise Refused(f"{group.name} has {group.standing} standing, so can't spare {number}. Leave at least one.")
    stem = group.name[: limits.NAME - 4]
    free = next(f"{stem} {at}" for at in range(2, limits.CHARACTERS + 3) if not people.named(game, f"{stem} {at}"))
    sheet = deepcopy(group.sheet)
    sheet.name = clean(new_name or free, "name", limits.NAME)
    part = Character(0, sheet, "minions", group.side, hidden=group.hidden, quality=group.quality, count=number)
    people.enrol(game, part)
    group.count -= number
    scene = game.scene
    if group.id in scene.positions:
        scene.positions[part.id] = scene.positions[group.id]
    if scene.conflict and group.id in scene.conflict.order:
        turns.join(game, part)
        if group.id in scene.conflict.acted:
            turns.pass_turn(game, part.id)
    game.tell_of(group, f"{group} split: {group.standing} stay, and {number} become {part.name}")
    cards.refresh(game, game.character(group.leader) if group.attached and group.leader else group)


def reveal(game: Game, name: str, aspect: str | None = None) -> None:
    game.require_gm("reveal NPCs")
    npc = people.find(game, name, "npc", "minions")
    found = aspects.find(game, aspect, [one for one in aspects.on(npc) if one.hidden]) if aspect is not None else None
    if not npc.hidden and not found:
        raise Refused(f"{npc.name} is not hidden. To reveal one of their aspects, name it with the option aspect.")
    if npc.hidden:
        npc.hidden = False
        people.share_with_followers(game, npc)
        game.tell(f"{npc} is revealed")
        if game.scene.conflict:
            turns.join(game, npc)
    if found:
        aspects.uncover(found)
        game.tell(f"{npc} has the aspect {quote(found.name)}")


def withdraw(game: Game, character: Character, *, by_player: bool = False) -> None:
    """Drop every card that is about a character who is leaving play."""
    for card in cards.of(game, character):
        if by_player and not card.verdict and stakes.of(game, card).waits:
            raise Refused(f"Card {card.number} is still open for {character.name}. Settle it first.")
        cards.close(game, card)
    for offer in game.docs.every(Offer):
        if character.id in offer.parties:
            offers.lapse(game, offer)
    changes: list[Request | Draft] = [*game.docs.every(Request), *game.docs.every(Draft)]
    for change in (each for each in changes if each.character == character.id):
        if isinstance(change, Request):
            change.outcome = f"{character} has left play"
        game.docs.drop(change)


def remove(game: Game, name: str, *, sure: bool = False) -> None:
    game.require_gm("remove NPCs")
    npc = people.find(game, name, "npc", "minions", "companion")
    leaving = [*people.followers(game, npc, "companion"), npc]
    open_cards = [
        wait for wait in waiting.waits(game) if isinstance(wait.card, Contest) and npc.id in wait.card.parties
    ]
    if open_cards and not sure:
        step = Step(f"Remove {npc.name}", "remove", npc.id, weight="grave")
        raise Refused(f"{npc.name} is on {count(len(open_cards), 'open card')}, which would be dropped.", step)
    for one in leaving:
        withdraw(game, one)
    game.tell_of(npc, f"{npc.does('leaves', 'leave')} the campaign")
    for one in leaving:
        _erase(game, one)
    game.nature = "removal"


def _erase(game: Game, character: Character) -> None:
    scene, key = game.scene, character.id
    leader = game.character(character.leader) if character.leader else None
    people.follow(game, character, None)
    for follower in list(map(game.character, character.followers)):
        follower.attached = False
        people.follow(game, follower, None)
    turns.leave(game, character)
    for held in (scene.aspects, *(one.aspects for one in game.docs.every(Character))):
        held.tags = [tag for tag in held.tags if tag.maker != key]
    for contest in game.docs.every(Contest):
        if contest.verdict:  # taking it back could bring the character's tags back without them
            cards.close(game, contest)
    scene.positions.pop(key, None)
    scene.blocks = [block for block in scene.blocks if key not in (block.blocker, block.ward)]
    scene.counterattacks = [each for each in scene.counterattacks if key not in (each.blocker, each.enemy)]
    scene.full_defence = [each for each in scene.full_defence if each != key]
    scene.alarms = [alarm for alarm in scene.alarms if alarm.tinkerer != key]
    scene.spins = [spin for spin in scene.spins if spin.holder != key]
    game.docs.drop(character)
    if leader and game.docs.peek(leader.id):
        cards.refresh(game, leader)
