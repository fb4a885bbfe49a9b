"""What each kind of character can do.

Ask a character's `kind` for the ability that a rule depends on, so that a new kind needs only a new row here.
"""

from dataclasses import dataclass
from typing import Literal

Role = Literal["player", "npc", "minions", "companion", "vehicle", "retired", "offered", "offered companion"]


@dataclass(frozen=True, kw_only=True)
class Kind:
    """The abilities of one kind of character. The defaults are those of a person with a full sheet."""

    in_play: bool = True  # it can be in a scene and be named in commands
    in_the_party: bool = False  # a player plays it, the creation rules bind it, and it advances
    in_the_gms_cast: bool = False  # the GM makes it, may hide it, and may keep it in an adventure file
    acts: bool = True  # it takes turns, rolls its own skills and has a mind to attack
    has_fate_points: bool = True  # of its own or of its leader's
    takes_consequences: bool = True
    answers_hits: bool = True  # someone chooses how it takes a hit
    has_quality: bool = False  # a quality stands for it in place of a full sheet, and it can follow a leader
    has_one_rank: bool = False  # every skill is at its quality
    belongs_to_leader: bool = False  # it spends its leader's fate points, and is saved, hidden and moved with them
    has_crew: bool = False  # people board it, its helm rolls for it, and it has a hull in place of tracks
    on_offer: bool = False  # it waits for a player to claim it, and its sheet is open to all


KINDS: dict[Role, Kind] = {
    "player": Kind(in_the_party=True),
    "npc": Kind(in_the_gms_cast=True),
    "minions": Kind(
        in_the_gms_cast=True,
        has_fate_points=False,
        takes_consequences=False,
        answers_hits=False,
        has_quality=True,
        has_one_rank=True,
    ),
    "companion": Kind(takes_consequences=False, has_quality=True, belongs_to_leader=True),
    "vehicle": Kind(in_the_gms_cast=True, acts=False, has_fate_points=False, has_crew=True),
    "retired": Kind(in_play=False),
    "offered": Kind(in_play=False, on_offer=True),
    "offered companion": Kind(
        in_play=False, on_offer=True, takes_consequences=False, has_quality=True, belongs_to_leader=True
    ),
}
