"""Listing the characters that someone could act on, the nearest first."""

from sidespeak_rules.engine import people
from sidespeak_rules.engine.cards import weapon_choice
from sidespeak_rules.engine.table import Table
from sidespeak_rules.maths import zones
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.character import Character

_UNREACHABLE = 1000


def apart(table: Table, one: Character, other: Character) -> int:
    """Return the distance between two characters in zones, which is very large if no route joins them."""
    here, there = people.zone(table, one), people.zone(table, other)
    found = zones.distance(table.scene.zones, here, there) if here and there else 0
    return _UNREACHABLE if found is None else found


def _has_a_seen_leader(table: Table, follower: Character, viewer: Viewer) -> bool:
    leader = people.led_by(table, follower)
    return leader is not None and leader.seen_by(viewer)


def _others(table: Table, actor: Character, viewer: Viewer) -> list[Character]:
    """List the other characters in the scene who can be targeted, the nearest first.

    Attached minions are reached through their leader, and a vehicle is a target only for physical harm.
    """
    bodily = weapon_choice.is_bodily(table)
    found = [
        one
        for one in people.cast(table)
        if one is not actor and one.seen_by(viewer) and not one.out
        if one.kind.answers_hits or not _has_a_seen_leader(table, one, viewer)
        if bodily or not one.kind.has_crew
    ]
    return sorted(found, key=lambda one: (apart(table, actor, one), one.kind.belongs_to_leader or one.kind.has_crew))


def foes(table: Table, actor: Character, viewer: Viewer) -> list[Character]:
    """List the characters on other sides who can be targeted, the nearest first."""
    return [one for one in _others(table, actor, viewer) if one.side != actor.side]


def likely_foes(table: Table, actor: Character, viewer: Viewer) -> list[Character]:
    """List the foes that the actor most likely means to attack.

    Attached companions are left out, and so are vehicles unless the actor is aboard one. If that leaves nobody, all
    foes are listed.
    """
    found, ours = foes(table, actor, viewer), people.aboard(table, actor)
    broadside = ours is not None and ours.seen_by(viewer) and ours.side == actor.side
    alone = [one for one in found if not (one.attached and _has_a_seen_leader(table, one, viewer))]
    return [one for one in alone if not one.kind.has_crew or broadside] or found


def allies(table: Table, actor: Character, viewer: Viewer) -> list[Character]:
    """List the others on the actor's side who can be targeted, the nearest first."""
    return [one for one in _others(table, actor, viewer) if one.side == actor.side]
