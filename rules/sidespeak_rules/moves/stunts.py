"""Using a stunt by itself: on a roll that is already made, or with no roll at all."""

from collections.abc import Iterator

from sidespeak_rules.engine import contests, people, rolls
from sidespeak_rules.engine.action import Action, CardId, CharacterId
from sidespeak_rules.engine.rolls import StuntDoesNotFit, UsedStunt
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.moves.defending import HasAStunt
from sidespeak_rules.moves.invoking import side_of
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.contest import Contest
from sidespeak_rules.state.stakes import AttackStake
from sidespeak_rules.text import Key, key, keyed


class UseStunt(Action):
    actor: CharacterId
    stunt: Key
    card: CardId | None = None  # the roll, for a stunt that needs one

    def apply(self, table: Table) -> None:
        contest = None if self.card is None else contests.still_open(table, self.card)
        actor = people.actor(table, self.actor)
        stunt = keyed(self.stunt, actor.sheet.stunts, lambda each: each.name)
        if not contest:
            if stunt.needs_a_roll:
                raise StuntDoesNotFit(stunt)
            rolls.use_stunt(table, actor, stunt)
            table.nature = "final"
            table.tell(UsedStunt(actor, stunt))
            return
        side = side_of(contest, actor.id, defending=False)
        attack = contest.stake if isinstance(contest.stake, AttackStake) and side is contest.actor else None
        if side.stunt:
            raise HasAStunt(side.stunt)
        rolls.add_stunt(table, actor, side, stunt, attacking=attack is not None)
        if attack:
            rolls.weigh_hit(table, attack, actor, side)
        rolls.weigh(table, contest, side)
        contests.changed(table, contest, UsedStunt(actor, stunt))


def renew(character: Character, *periods: str) -> None:
    spent = [stunt.name for stunt in character.sheet.stunts if stunt.once_per not in periods]
    character.stunts_used = [name for name in character.stunts_used if name in spent]


class Stunts(Topic):
    def options_as(self, table: Table, actor: Character) -> Iterator[Action]:
        return (UseStunt(actor.id, key(stunt.name)) for stunt in actor.sheet.stunts if not stunt.needs_a_roll)

    def options_on(self, table: Table, contest: Contest) -> Iterator[Action]:
        for roller in (table.character(side.character) for side in contest.sides if not side.stunt):
            if people.controls(table, roller):
                usable = (stunt for stunt in roller.sheet.stunts if stunt.needs_a_roll)
                yield from (UseStunt(roller.id, key(stunt.name), contest.id) for stunt in usable)

    def scene_ends(self, table: Table, character: Character) -> None:
        renew(character, "scene")
