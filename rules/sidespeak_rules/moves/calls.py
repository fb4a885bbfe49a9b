"""Calling for a roll from several characters at once. Each answer is a plain roll, and can be invoked on like one."""

from collections.abc import Iterator
from copy import deepcopy

from sidespeak_rules import limits
from sidespeak_rules.engine import people, rolls
from sidespeak_rules.engine.action import Action, CardId, CharacterId
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.moves import rolling
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.contest import Contest
from sidespeak_rules.state.roll_call import Answer, RollCall
from sidespeak_rules.state.stakes import RollStake
from sidespeak_rules.text import NotThere


class NobodyToCall(Refused):
    pass


class AlreadyAnswered(Refused):
    character: Character
    call: RollCall


class AlreadyCalled(Refused):
    call: RollCall


class RollsCalled(Fact):
    call: RollCall


class CallClosed(Fact):
    call: RollCall


class AllHaveRolled(Fact):
    call: RollCall


class CallForRolls(Action):
    """By default it is for each player character in the scene who can act."""

    gm_only = True
    skill: str
    difficulty: int | None = None
    who: tuple[CharacterId, ...] = ()
    secret: bool = False

    def needs_the_stage(self) -> bool:
        return True

    def apply(self, table: Table) -> None:
        skill, named = rolls.skill(table, self.skill), [people.ready(people.known(table, each)) for each in self.who]
        asked = named or [one for one in people.cast(table) if one.role == "player" and not one.out]
        if not asked:
            raise NobodyToCall
        limits.within(self.difficulty or 0, "difficulty", -limits.NUMBER, limits.NUMBER)
        limits.within(len(asked), "number of characters called on", 1, limits.CALLED)
        limits.room_for(sum(1 for each in table.docs.every(RollCall) if each.parties), "calls waiting", limits.CALLS)
        for earlier in table.docs.every(RollCall):
            if earlier.scene == table.here and not earlier.parties:
                table.docs.drop(earlier)
            elif self._repeats(table, earlier) and any(one.id in earlier.parties for one in asked):
                raise AlreadyCalled(earlier)
        call = table.post(RollCall(skill=skill, difficulty=self.difficulty, veiled=self.secret), asked)
        call.asked = {one.id: table.name(one) for one in asked}
        table.tell(RollsCalled(call), call)

    def _repeats(self, table: Table, earlier: RollCall) -> bool:
        same = (earlier.skill, earlier.difficulty, earlier.veiled) == (self.skill, self.difficulty, self.secret)
        return same and (earlier.scene, earlier.venue) == (table.here, table.venue)


class AnswerCall(Action):
    """Roll for a call: as one character, or as the GM for all who have yet to."""

    card: CardId
    actor: CharacterId | None = None

    def apply(self, table: Table) -> None:
        call = table.card(RollCall, self.card)
        if self.actor is None:
            table.require_gm("roll for the rest")
        elif people.mine(table, self.actor).id not in call.parties:
            raise AlreadyAnswered(table.character(self.actor), call)
        if not call.parties:
            raise NotThere
        for key in call.parties if self.actor is None else [self.actor]:
            table.about = call
            rolling.Roll(key, call.skill, call=call.id).apply(table)


class CloseCall(Action):
    """Stop waiting for those who have not rolled."""

    gm_only = True
    card: CardId

    def apply(self, table: Table) -> None:
        call = table.card(RollCall, self.card)
        table.docs.drop(call)
        table.tell(CallClosed(call), call)


def close_all(table: Table) -> None:
    for call in table.docs.every(RollCall):
        if call.scene == table.here:
            table.docs.drop(call)


class Calls(Topic):
    def options(self, table: Table) -> Iterator[Action]:
        yield CallForRolls(next(iter(table.rules.skills)))
        for call in filter(table.sees, table.docs.every(RollCall)):
            yield from (AnswerCall(call.id, key) for key in call.parties)
            yield CloseCall(call.id)

    def reviewed(self, table: Table, contest: Contest) -> None:
        call = (
            table.docs.peek(contest.stake.call) if isinstance(contest.stake, RollStake) and contest.stake.call else None
        )
        roller = contest.actor.character
        if not isinstance(call, RollCall) or roller not in call.asked:
            return
        assert roller
        last = call.parties == [roller]
        call.answers[roller] = Answer(contest.id, deepcopy(contest.actor))
        if last and not table.is_gm:
            table.call([table.campaign.gm], AllHaveRolled(call), call)

    def leaves(self, table: Table, character: Character) -> None:
        for call in table.docs.every(RollCall):
            if character.id in call.parties:
                del call.asked[character.id]
