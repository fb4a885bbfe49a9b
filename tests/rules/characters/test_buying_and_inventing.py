"""Buying and inventing."""

from dataclasses import replace

import pytest

from sidespeak_rules.characters.buying import Buy, HasShopped
from sidespeak_rules.characters.giving_gear import TakeItem
from sidespeak_rules.characters.inventing import DrawUp, Invent, NeedsAWorkshop, OnlyOrdinaryItems, work_for
from sidespeak_rules.characters.new_items import NameIsCarried, NoTimeInAConflict
from sidespeak_rules.engine.cards.settling import NotYoursToSettle
from sidespeak_rules.engine.cards.take_back import BuiltOn
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves.conflicts import StartConflict
from sidespeak_rules.moves.rolls import timed_tasks
from sidespeak_rules.moves.rolls.answering import Accept, Refuse, TakeBack
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.sheet import Design, Gear
from sidespeak_rules.text import key
from tests.support.rules import BRAN, GM, stunt
from tests.support.rulesets import only_in

ROPE = Gear("Rope")
pytestmark = only_in("islands")


def carried(table):
    return [each for each in table[BRAN].sheet.gear if each.name == "Rope"]


def tinkerer(table, rank=3):
    table.arrange(BRAN, sheet=replace(table[BRAN].sheet, talents=["tinkerer"]), skills={"Tinkerer": rank})


def test_below_resources_needs_no_roll_and_the_rest_take_the_scenes_one_roll(table):
    table.arrange(BRAN, skills={"Resources": 2})
    table.play(GM, Accept(table.play(BRAN, Buy(BRAN, ROPE, ladder.AVERAGE)).card))
    assert carried(table) == [ROPE]
    card = table.roll(Buy(BRAN, ROPE, ladder.FAIR))
    assert (table[card].actor.skill, table[card].difficulty) == ("Resources", ladder.FAIR)
    table.refused(HasShopped, BRAN, Buy(BRAN, ROPE, ladder.GOOD))
    table.play(GM, StartScene("The Market"))
    assert not table.succeeds(table.roll(Buy(BRAN, ROPE, ladder.GOOD)))


def test_only_the_gm_lets_an_item_onto_the_sheet_and_taking_that_back_takes_it_off(table):
    table.arrange(BRAN, skills={"Resources": 2})
    card = table.roll(Buy(BRAN, ROPE, ladder.FAIR))
    table.refused(NotYoursToSettle, BRAN, Accept(card))
    table.play(GM, Refuse(card))
    assert (carried(table), table[card].verdict.result) == ([], "dropped")
    table.play(GM, TakeBack(card))
    table.play(GM, Accept(card))
    assert carried(table) == [ROPE]
    table.play(BRAN, TakeBack(card))
    assert carried(table) == []
    table.play(GM, Accept(card))
    table.play(GM, TakeItem(BRAN, key("Rope")))
    table.refused(BuiltOn, GM, TakeBack(card))


def test_an_average_item_with_three_improvements_one_step_slower(table):
    tinkerer(table)
    card = table.roll(Invent(BRAN, Design(ROPE, ladder.AVERAGE, 3, steps=1)))
    assert (table[card].difficulty, table[card].actor.total) == (ladder.GREAT, 4)
    assert ladder.TIME[table[card].stake.time] == "a few days"
    assert NeedsAWorkshop.code in [note.code for note in table[card].notes]
    table.play(GM, Accept(card))
    assert carried(table) == [Gear("Rope", toy=True, gift=True)]


@pytest.mark.parametrize(
    ("cost", "number", "time"),
    [
        (1, 0, "a day"),
        (2, 0, "a few days"),
        (2, 1, "an afternoon"),
        (0, 2, "a day"),
        (0, 3, "a day"),
        (0, 4, "a few days"),
    ],
)
def test_the_time_goes_by_the_improvements_or_with_none_by_the_cost(table, cost, number, time):
    tinkerer(table)
    assert ladder.TIME[work_for(table.seen(), table[BRAN], Design(ROPE, cost, number)).time] == time


def test_accepting_leaves_a_miss_a_miss_and_taking_longer_builds_it(table):
    tinkerer(table, 1)
    card = table.roll(Invent(BRAN, Design(ROPE, ladder.FAIR, 1)))
    table.play(GM, Accept(card))
    assert carried(table) == []
    card = table.roll(Invent(BRAN, Design(ROPE, ladder.FAIR, 1)))
    table.play(GM, timed_tasks.TakeLonger(card))
    assert (len(carried(table)), table[card].verdict.result) == (1, "success")


def test_without_the_talent_crafts_builds_only_ordinary_items(table):
    assert table[table.roll(Invent(BRAN, Design(ROPE)))].actor.skill == "Crafts"
    for design in (
        Design(ROPE, improvements=1),
        Design(Gear("Rope", dice=2), improvements=0),
        Design(Gear("Rope", toy=True)),
    ):
        table.refused(OnlyOrdinaryItems, BRAN, Invent(BRAN, design))


def test_nobody_buys_or_builds_in_a_conflict(table):
    table.play(GM, StartConflict())
    for action in (Buy(BRAN, ROPE, 0), Invent(BRAN, Design(ROPE)), DrawUp(BRAN, Design(ROPE))):
        table.refused(NoTimeInAConflict, BRAN, action)


@only_in("islands")
def test_a_workshop_of_resources_less_one_is_too_poor_for_good_work(table):
    table.arrange(BRAN, skills={"Resources": 3}, stunts=[stunt("Back Room", "workshop at Resources-1")])
    for cost, noted in ((2, False), (3, True)):
        card = table.roll(Invent(BRAN, Design(Gear("Chest"), cost)))
        assert (NeedsAWorkshop.code in table.notes(card)) is noted


def test_an_item_may_share_a_name_only_with_one_just_like_it(table):
    table.arrange(BRAN, skills={"Resources": 2}, gear=[ROPE])
    refusal = table.refused(NameIsCarried, BRAN, Buy(BRAN, replace(ROPE, dice=1), ladder.AVERAGE))
    assert list(vars(refusal).values()) == [table[BRAN], "Rope"]
    table.play(GM, Accept(table.play(BRAN, Buy(BRAN, ROPE, ladder.AVERAGE)).card))
    assert carried(table) == [ROPE, ROPE]
