"""Attaching, detaching and splitting minions and companions."""

from copy import deepcopy

from sidespeak_rules import limits
from sidespeak_rules.character import Character
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import cards, people, turns
from sidespeak_rules.text import clean, possessive, room_for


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
        if follower.role == "companion":
            room_for(len(people.followers(game, chief, "companion")), "companions", limits.COMPANIONS)
    elif follower.attached:
        raise Refused(f"{follower.name} is already attached to {chief.name}.")
    put_with(game, follower, chief)
    game.tell_of(follower, f"{follower} {'are' if follower.role == 'minions' else 'is'} attached to {game.name(chief)}")


def put_with(game: Game, follower: Character, chief: Character) -> None:
    if follower.role == "minions" and (group := people.attached(game, chief, "minions")):
        raise Refused(f"{chief.name} already leads {group.name}. Use /npc detach on them first.")
    people.attach(game, follower, chief)
    cards.refresh(game, chief)


def detach(game: Game, name: str) -> None:
    follower = _follower(game, name)
    if not follower.attached or follower.leader is None:
        raise Refused(f"{follower.name} is not attached to anyone.")
    chief = game.character(follower.leader)
    people.detach(game, follower)
    verb = "leave" if follower.role == "minions" else "leaves"
    game.tell_of(follower, f"{follower} {verb} {possessive(game.name(chief))} side")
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
    part.known_to = list(group.known_to)
    people.enrol(game, part)
    group.count -= number
    scene = game.scene
    people.put_in(game, part, people.zone(game, group))
    if scene.conflict and group.id in scene.conflict.order and part.hidden == group.hidden:
        turns.join(game, part)
        if group.id in scene.conflict.acted:
            turns.pass_turn(game, part.id)
    game.tell_of(group, f"{group} split: {group.standing} stay, and {number} become {part.name}")
    cards.refresh(game, game.character(group.leader) if group.attached and group.leader else group)
