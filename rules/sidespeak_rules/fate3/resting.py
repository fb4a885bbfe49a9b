"""Resting: each severity of consequence needs a length of rest to clear."""

from collections.abc import Iterator
from typing import Literal

from sidespeak_rules.engine import people, stage
from sidespeak_rules.engine.action import Action, CharacterId
from sidespeak_rules.engine.cards import rolls
from sidespeak_rules.engine.effects import limited_uses
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves import harm
from sidespeak_rules.moves.recovery import heal
from sidespeak_rules.moves.rolls import answering
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.character import Character, Consequence, Wounds
from sidespeak_rules.text import tidy

Length = Literal["breather", "night", "days"]
# The step of time that each takes. No rest clears an extreme consequence.
RECOVERY = {
    severity: ladder.TIME.index(time)
    for severity, time in (("mild", "a few minutes"), ("moderate", "an afternoon"), ("severe", "a few days"))
}
LENGTHS: dict[Length, int] = {"breather": RECOVERY["mild"], "night": RECOVERY["moderate"], "days": RECOVERY["severe"]}


class NoRestInAConflict(Refused):
    pass


class Rested(Fact, story="happened"):
    length: int  # a step of time
    usual: Length | None = None  # if it was called by that name
    as_typed: str = ""


class Rest(Action):
    """Let characters rest, to clear their stress and consequences.

    A breather clears stress, and a night also renews prepared spells. Each severity of consequence needs a length of
    rest of its own.
    """

    gm_only = True
    length: Length | int = "night"  # or any step of time
    characters_resting: tuple[CharacterId, ...] = ()  # by default the party
    as_typed: str = ""  # the time in the GM's own words, if they are not the step's

    def apply(self, table: Table) -> None:
        if table.scene.conflict or table.scene.running:
            raise NoRestInAConflict
        table.secrecy.scene_wide |= not self.characters_resting
        resting = self._who_rests(table)
        length = LENGTHS[self.length] if isinstance(self.length, str) else ladder.clamp_time_step(self.length)
        for one in resting:
            _finish_cards(table, one)
        table.news.tell(Rested(length, self.length if isinstance(self.length, str) else None, tidy(self.as_typed)))
        if not self.characters_resting and length >= LENGTHS["breather"]:
            for topic in table.system.hooked[Topic.party_rests]:
                topic.party_rests(table)
        for one in resting:
            _rest(table, one, length)

    def _who_rests(self, table: Table) -> list[Character]:
        """List those who were named, or else the party and the off-stage NPCs, each with their companions."""
        leaders = [people.known(table, each) for each in self.characters_resting] or _party_here(table)
        if any(_is_fighting(table, one) for one in leaders):
            raise NoRestInAConflict
        if not self.characters_resting:
            leaders += _offstage_npcs_needing_rest(table)
        return [each for leader in leaders for each in (leader, *people.followers(table, leader, "companion"))]


def _rest(table: Table, character: Character, length: int) -> None:
    """Heal one character, and after a night or more renew what a night gives back."""
    healed = heal(character, _cleared_by(character, length), boxes=length >= LENGTHS["breather"])
    if healed.stress or healed.consequences:
        table.news.tell_of(character, healed, secret=not character.wounds_known)
    if length >= LENGTHS["night"]:
        limited_uses.renew_for_a_scene(table, character)
        for topic in table.system.hooked[Topic.sleeps]:
            topic.sleeps(table, character)


def _offstage_npcs_needing_rest(table: Table) -> list[Character]:
    npcs = [one for one in table.docs.roster() if one.kind.in_the_gms_cast and one.kind.acts]
    offstage = [one.id for one in npcs if one.scene is None]
    return [one for one in map(table.docs.peek, offstage) if isinstance(one, Character) and _needs_a_rest(one)]


def _needs_a_rest(character: Character) -> bool:
    """Say whether a character has wounds, or has spent preparations or uses of stunts."""
    return character.wounds != Wounds() or bool(character.prepared or character.stunts_used)


def _is_fighting(table: Table, character: Character) -> bool:
    """Say whether a character is in a scene that has a conflict or a chase going on."""
    scene = table.at(character.scene).peek_scene
    return character.is_in(scene.id) and bool(scene.conflict or scene.running)


def _finish_cards(table: Table, character: Character) -> None:
    """Settle a character's unopposed rolls before a rest, such as a treatment, and refuse if a hit is open."""
    answering.accept_unopposed(table, rolls.cards_of(table, character))
    if hits := harm.open_hits(table, character):
        raise stage.CardIsOpen(character, hits[0])


def _party_here(table: Table) -> list[Character]:
    """List the player characters who rest by default: all but those who are busy in another scene."""
    party = [one for one in table.docs.roster() if one.kind.in_the_party]
    return [table.character(one.id) for one in party if (one.scene or MAIN_SCENE) == table.action_scene]


def rest_needed(consequence: Consequence, faster: int) -> int:
    """Return the step of time that clears a consequence, with so many steps taken off by treatment and stunts."""
    return ladder.clamp_time_step(RECOVERY[consequence.severity] - faster)


def _cleared_by(character: Character, rest: int) -> list[Consequence]:
    """List the consequences that a rest of this length is enough for."""
    wounds, faster = character.wounds, character.sheet.recovery_steps
    healing = [each for each in wounds.consequences if each.severity in RECOVERY]
    return [each for each in healing if rest >= rest_needed(each, faster + wounds.treated.get(each.name, 0))]


class Resting(Topic):
    actions = (Rest,)

    def options(self, table: Table) -> Iterator[Action]:
        """Propose a rest of each length."""
        return (Rest(length) for length in LENGTHS)

    def heals_after_scene(self, table: Table, character: Character, *, keep_mild: bool) -> list[Consequence]:
        """Count the end of a scene as a breather, unless the GM says that there is no time for one."""
        return _cleared_by(character, 0 if keep_mild else LENGTHS["breather"])
