import pytest

from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.fate3 import treatment
from sidespeak_rules.fate3.resting import Rest
from sidespeak_rules.fate3.treatment import Treat
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves.rolls import timed_tasks
from sidespeak_rules.moves.rolls.adjusting import Adjust
from sidespeak_rules.moves.rolls.answering import Accept, TakeBack
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.moves.rolls.timed_tasks import TakeLonger
from sidespeak_rules.state.character import Consequence, Wounds
from sidespeak_rules.text import NotThere, key
from tests.support.rules import BRAN, GM, MIRA, OGRE, sheet, stunt
from tests.support.rulesets import games_with, only_in

step = ladder.TIME.index
RIBS = Consequence("moderate", "Ribs")


def task(table, time, by, skill="Might"):
    return table.roll(MakeRoll(MIRA, skill, difficulty=2, time=step(time)), by=by)


def times(table, card):
    found = timed_tasks.timing_of(table.seen(), table[card])
    return tuple(None if each is None else ladder.TIME[each] for each in (found.helped, found.fastest, found.longer))


@pytest.mark.parametrize(
    ("time", "by", "fastest", "longer"),
    [
        ("a day", 4, "half an hour", None),
        ("a day", 0, "a day", None),
        ("a minute", 9, "instant", None),
        ("an hour", -2, None, "an afternoon"),
        ("an hour", -4, None, "a few days"),
        ("an hour", -5, None, None),
        ("a decade", -2, None, None),
    ],
)
def test_each_shift_is_a_step_faster_and_each_point_short_a_step_longer(table, time, by, fastest, longer):
    assert times(table, task(table, time, by))[1:] == (fastest, longer)


def test_a_miss_takes_longer_only_with_the_gms_leave_and_can_be_taken_back(table):
    card = task(table, "an hour", -2)
    table.refused(OnlyTheGM, MIRA, TakeLonger(card))
    table.play(GM, TakeLonger(card))
    assert table[card].verdict.result == "success"
    table.play(MIRA, TakeBack(card))
    assert table.stakes(card).result == "failure"
    table.refused(timed_tasks.CannotTakeLonger, GM, TakeLonger(task(table, "an hour", -5)))


@games_with("no house rules")
def test_research_has_no_limit_and_says_what_library_it_needs(table):
    table.arrange(MIRA, skills={"Resources": 3})
    card = task(table, "an hour", -6, "Academics")
    assert (times(table, card)[2], table.fact(timed_tasks.NeedsALibrary)) == (
        "a few weeks",
        timed_tasks.NeedsALibrary(2, 1),
    )
    table.arrange(MIRA, stunts=[stunt("Stacks", "library at Academics+2; workshop at 9")])
    table.play(GM, Adjust(card, difficulty=4))
    assert table.fact(timed_tasks.NeedsALibrary) == timed_tasks.NeedsALibrary(4, 3)


@only_in("islands")
def test_stunts_move_the_time_before_the_shifts_are_spent(table):
    line = "+1 Academics when about the sea; +1 Academics and 1 step faster when about currents"
    held = [stunt("Tide Tables", line), stunt("Index Cards", "2 steps faster with Academics")]
    table.arrange(MIRA, skills={"Academics": 2}, stunts=held)
    table.dice("-000")
    card = table.roll(MakeRoll(MIRA, "Academics", difficulty=2, time=step("a day")))
    assert (table.succeeds(card), times(table, card)[0]) == (False, "a few hours")
    table.press(card, "Tide Tables")
    table.press(card, "Tide Tables")
    assert (table[card].actor.total, times(table, card)) == (3, ("an hour", "half an hour", None))


@games_with("no house rules")
@pytest.mark.parametrize(("by", "enough"), [(-1, "an afternoon"), (0, "a few hours"), (3, "an hour")])
def test_one_treatment_shortens_a_consequences_recovery(table, by, enough):
    table.arrange(BRAN, wounds=Wounds(consequences=[RIBS]))
    card = table.roll(Treat(MIRA, BRAN, key("Ribs")), by=by)
    assert table[card].difficulty == 2
    table.play(MIRA, Accept(card))
    table.refused(treatment.TreatedAlready, MIRA, Treat(MIRA, BRAN, key("Ribs")))
    for _ in range(2):  # rests do not add up
        table.play(GM, Rest(step(enough) - 1))
    assert table[BRAN].wounds.consequences == [RIBS]
    table.play(GM, Rest(step(enough)))
    assert table[BRAN].wounds == Wounds()


@only_in("islands")
def test_a_player_cannot_treat_a_wound_that_they_do_not_know_of(table):
    table.arrange(OGRE, wounds=Wounds(consequences=[RIBS]))
    table.refused(NotThere, MIRA, Treat(MIRA, OGRE, key("Ribs")))


def test_an_npc_off_stage_rests_when_the_party_does(table):
    spy = table.npc(sheet("Spy"), offstage=True)
    for one in (spy, OGRE):
        table.arrange(one, wounds=Wounds(consequences=[Consequence("mild", "Cut")]))
    played = table.play(GM, Rest("breather"))
    assert [bool(table[one].wounds.consequences) for one in (spy, OGRE)] == [False, True]
    assert [event.audience for event in played] == [None, ()]


@only_in("islands")
def test_a_miss_can_take_a_lifetime_and_one_that_took_longer_says_so(table):
    card = task(table, "a decade", -1)
    table.play(GM, TakeLonger(card))
    decade = step("a decade")
    assert timed_tasks.timing_of(table.seen(), table[card]) == timed_tasks.Timing(
        decade, decade, None, step("a decade") + 1, True
    )
    untimed = table.roll(MakeRoll(MIRA, "Might", difficulty=2))
    assert table.refused(timed_tasks.CannotTakeLonger, GM, TakeLonger(untimed)).roll.id == untimed


@only_in("islands")
def test_no_stunt_makes_a_task_faster_than_an_instant_so_a_miss_takes_longer_from_there(table):
    table.arrange(MIRA, stunts=[stunt("Quick", "3 steps faster")])
    assert times(table, task(table, "a few moments", -2)) == ("instant", None, "half a minute")


@only_in("islands")
def test_a_workspace_is_a_library_and_a_workshop_and_an_npcs_is_a_secret(table):
    table.arrange(OGRE, stunts=[stunt("Den", "workspace at 2; workshop at 3")])
    assert [timed_tasks.workspace(table.seen(), table[OGRE], kind) for kind in ("library", "workshop")] == [2, 3]
    card = table.roll(MakeRoll(OGRE, "Academics", difficulty=4, time=step("a day")))
    assert table.fact(timed_tasks.NeedsALibrary) == timed_tasks.NeedsALibrary(4, None)
    table.play(GM, Adjust(card, skill="Might"))
    assert table.notes(card) == []
