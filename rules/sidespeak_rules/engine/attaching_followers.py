"""Attaching minions and companions to a leader, and detaching them."""

from sidespeak_rules import limits
from sidespeak_rules.engine import people
from sidespeak_rules.engine.table import Table
from sidespeak_rules.facts import Fact
from sidespeak_rules.state.character import Character


class Detached(Fact):
    follower: Character
    leader: Character


def attach(table: Table, follower: Character, leader: Character) -> None:
    """Attach a follower, in place of any other of its kind."""
    for other in people.followers(table, leader, follower.role):
        detach(table, other)
    follow(table, follower, leader)
    follower.attached, follower.rejoins = True, False
    table.at(follower.scene).scene.positions.pop(follower.id, None)


def detach(table: Table, follower: Character) -> None:
    """Separate a follower from its leader, leaving it in the zone where it is."""
    if follower.attached:
        people.put_in(table, follower, people.zone(table, follower))
        follower.attached = False
    follower.rejoins = False


def detach_for_the_scene(table: Table, companion: Character) -> None:
    """Let an attached companion act alone until the scene ends, when it is attached again."""
    detach(table, companion)
    companion.rejoins = True


def detach_and_tell(table: Table, follower: Character) -> None:
    """Detach a follower, and say so.

    If the leader is hidden, only the GM and the follower's players are told.
    """
    leader = table.character(follower.leader)
    detach(table, follower)
    if leader.seen_by(table.secrecy.room):
        table.news.tell_of(follower, Detached(follower, leader))
    else:
        table.news.whisper(Detached(follower, leader), follower.players)


def detach_those_ahead(table: Table, leader: Character) -> None:
    """Detach the followers who are already in the scene that their leader is about to enter.

    They have a zone and a turn of their own by then, and the leader's arrival must not take those away.
    """
    for follower in map(table.character, leader.followers):
        if follower.attached and follower.is_in(table.action_scene) and table.peek_scene.is_up:
            detach(table, follower)
            table.news.whisper(Detached(follower, leader), follower.players)


def follow(table: Table, follower: Character, leader: Character | None) -> None:
    """Set or clear a follower's leader, without attaching it."""
    if follower.leader is not None:
        table.character(follower.leader).followers.remove(follower.id)
    follower.leader = leader.id if leader else None
    if leader:
        if follower.kind.belongs_to_leader:
            limits.room_for(len(people.followers(table, leader, "companion")), "companions", limits.COMPANIONS)
        leader.followers.append(follower.id)
        share_with_followers(table, leader)


def share_with_followers(table: Table, leader: Character) -> None:
    """Copy a leader's side to their followers, and their players and secrecy to their companions."""
    for follower in map(table.character, leader.followers):
        follower.side = leader.side
        if follower.kind.belongs_to_leader:
            follower.player = leader.player
            follower.set_stand_in(leader.stand_in)
            if leader.hidden:
                follower.hidden, follower.unmet, follower.known_to = True, leader.unmet, list(leader.known_to)
