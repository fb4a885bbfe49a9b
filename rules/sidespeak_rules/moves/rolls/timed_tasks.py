"""Tasks that take time: each shift makes one faster, and taking longer can make up for a miss."""

from dataclasses import dataclass

from sidespeak_rules.engine.action import Action, CardId
from sidespeak_rules.engine.cards import resolvers, rolls, settling
from sidespeak_rules.engine.effects import benefits, relevance
from sidespeak_rules.engine.table import Table
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.maths import ladder
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_data import Timed

LONGEST_DELAY = 4  # steps, for anything but research
_OWN_WORKSPACE = -2  # from the skill for wealth


class CannotTakeLonger(Refused):
    roll: Roll


class NeedsALibrary(Fact):
    quality: int
    own: int | None  # None if that is a secret


class CountsAs(Fact):
    """A typed time is not the name of a step on the ladder of time, and counts as this step."""

    typed: str
    step: int


@dataclass(frozen=True)
class Timing:
    """How long a task takes. Each time is a step on the ladder of time."""

    usual: int
    helped: int  # by stunts and gear
    fastest: int | None  # None for a miss
    longer: int | None  # in which a miss would succeed, if it can
    took_longer: bool = False


def is_research(table: Table, roll: Roll) -> bool:
    return roll.actor.skill in table.rules.skills_for("research")


def timing_of(table: Table, roll: Roll) -> Timing | None:
    """Return how long a roll's task takes, or None if it has no time."""
    data = roll.stake
    if not isinstance(data, Timed) or data.time is None:
        return None
    helped = max(0, data.time - data.steps)
    if table.system.outcomes.succeeds(roll):
        return Timing(data.time, ladder.clamp_time_step(helped), ladder.clamp_time_step(helped - roll.shifts), None)
    short = -roll.shifts
    can_wait = not roll.blocks and (short <= LONGEST_DELAY or is_research(table, roll))
    longer = helped + short if can_wait and helped + short < len(ladder.TIME) else None
    return Timing(data.time, ladder.clamp_time_step(helped), None, longer, data.took_longer)


def workspace(table: Table, character: Character, kind: str, roll: Roll | None = None) -> int:
    """Return the quality of the best library or workshop that someone has.

    A general workspace serves as either.
    """
    held = benefits.workspaces(table, roll) if roll else character.sheet.passive_effects("workspace")
    owned = [relevance.rating(character, each) for each in held if each.word in (kind, "workspace")]
    return max([table.rules.rank_for(character, "wealth") + _OWN_WORKSPACE, *owned])


def note_library(table: Table, roll: Roll) -> None:
    """Note on a research roll the quality of library that it needs, and the quality that the roller has."""
    rolls.drop_notes(roll, NeedsALibrary)
    if roll.actor.character and roll.difficulty is not None and is_research(table, roll):
        reader = table.character(roll.actor.character)
        own = None if reader.secret_sheet else workspace(table, reader, "library", roll)
        rolls.note(table, roll, NeedsALibrary(roll.difficulty, own))


class TakeLonger(Action):
    """Let a missed task succeed by taking longer: one step of time for each point that it fell short."""

    gm_only = True
    card: CardId

    def apply(self, table: Table) -> None:
        roll = rolls.still_open(table, self.card)
        timing = timing_of(table, roll)
        if not timing or timing.longer is None or not isinstance(roll.stake, Timed):
            raise CannotTakeLonger(roll)
        roll.stake.took_longer = True
        settling.settle(table, roll, resolvers.for_roll(table, roll).land)
