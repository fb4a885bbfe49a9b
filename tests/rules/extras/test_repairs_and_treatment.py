"""Repairing a vehicle, and treating a consequence."""

import pytest

from sidespeak_rules.engine import people
from sidespeak_rules.engine.cards import settling
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.extras import repairs
from sidespeak_rules.extras.chases import StartChase
from sidespeak_rules.extras.repairs import Repair
from sidespeak_rules.fate3 import treatment
from sidespeak_rules.fate3.treatment import Treat
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves.hits.consequences_without_a_hit import Suffer
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.state.character import HULL, Consequence, Wounds
from sidespeak_rules.text import NotThere, key
from tests.support.rules import BRAN, GM, MIRA, OGRE, THREAD, sheet, stunt, using
from tests.support.rulesets import only_in

pytestmark = only_in("islands")
CUT, RIBS, LEG = Consequence("mild", "Cut"), Consequence("moderate", "Ribs"), Consequence("severe", "Leg")


def damaged(table, marks=(1,), consequences=(), **how):
    ship = table.vehicle(**how)
    table.arrange(ship, wounds=Wounds({HULL: list(marks)} if marks else {}, list(consequences)))
    return ship


@pytest.mark.parametrize(("marks", "mended", "left"), [([1, 3], None, [CUT, RIBS]), ([], CUT, [RIBS])])
def test_a_repair_is_for_all_the_stress_or_else_the_least_consequence(table, marks, mended, left):
    ship = damaged(table, marks, [CUT, RIBS])
    table.play(MIRA, Accept(table.roll(Repair(MIRA, ship), by=0)))
    assert table.fact(settling.Settled).landed == repairs.Repaired(table[MIRA], table[ship], mended)
    assert table[ship].wounds == Wounds(consequences=left)


@pytest.mark.parametrize(
    ("skills", "named", "rolled"),
    [({"Crafts": 1}, None, "Crafts"), ({"Tinkerer": 1}, None, "Tinkerer"), ({}, "Art", "Art")],
)
def test_it_is_the_better_of_crafts_and_tinkerer_against_the_vehicles_quality(table, skills, named, rolled):
    table.arrange(MIRA, skills=skills)
    card = table[table.roll(Repair(MIRA, damaged(table, quality=4), skill=named))]
    assert (card.actor.skill, card.difficulty) == (rolled, 4)


def test_only_a_vehicle_that_is_still_afloat_is_repaired_and_not_in_a_chase(table):
    ship = damaged(table)
    assert table.refused(people.WrongKind, MIRA, Repair(MIRA, BRAN)).wanted == ("vehicle",)
    table.refused(NotThere, MIRA, Repair(MIRA, ship, key("Holed")))
    table.play(GM, StartChase(BRAN, OGRE))
    table.refused(repairs.NoTimeToRepair, MIRA, Repair(MIRA, ship))
    table.arrange(ship, wounds=Wounds(taken_out=True))
    assert table.refused(people.IsOut, MIRA, Repair(MIRA, ship)).character.id == ship


def test_the_other_sides_takes_the_gm(table):
    foe = damaged(table, side="opposition")
    assert table.refused(OnlyTheGM, MIRA, Repair(MIRA, foe)).to == "repair for the other side"
    assert table[table.play(GM, Repair(MIRA, foe)).card].parties == [MIRA, foe]


@pytest.mark.parametrize(("thread", "shown"), [(None, True), (THREAD, False)])
def test_mending_in_the_open_shows_the_table_what_was_wrong(table, thread, shown):
    foe = damaged(table, side="opposition")
    table.arrange(OGRE, wounds=Wounds(consequences=[CUT, RIBS]))
    table.play(GM, Repair(OGRE, foe), thread=thread)
    table.play(GM, Treat(OGRE, OGRE, key("Cut")), thread=thread)
    assert (table[foe].wounds_known, table[OGRE].wounds_known) == (shown, shown)


def test_an_aside_hides_nothing_that_was_shown_and_someone_hidden_shows_nothing(table):
    foe, shade = damaged(table, side="opposition"), table.npc(sheet("Shade"), hidden=True)
    for one in (OGRE, shade):
        table.arrange(one, wounds=Wounds(consequences=[CUT, RIBS]))
    for name, thread in (("Cut", None), ("Ribs", THREAD)):
        for action in (Repair(OGRE, foe), Treat(OGRE, OGRE, key(name)), Treat(OGRE, shade, key(name))):
            table.play(GM, action, thread=thread)
    assert [table[one].wounds_known for one in (foe, OGRE, shade)] == [True, True, False]


def test_each_takes_a_modifier_and_a_stunt_and_treatment_another_skill(table):
    table.arrange(MIRA, stunts=[stunt("Deft", "+2 Art; 1 fate point")], wounds=Wounds(consequences=[CUT]))
    how = {"skill": "Art", "extras": using("Deft", modifier=1)}
    actions = Repair(MIRA, damaged(table), **how), Treat(MIRA, MIRA, key("Cut"), **how)
    assert [table[table.roll(action)].actor.total for action in actions] == [7, 7]


@pytest.mark.parametrize(
    ("wound", "difficulty", "rest"), [(CUT, 0, "a minute"), (RIBS, 2, "a few hours"), (LEG, 4, "a day")]
)
def test_treatment_is_academics_against_the_severity_and_says_what_rest_is_left(table, wound, difficulty, rest):
    table.arrange(BRAN, wounds=Wounds(consequences=[wound]))
    card = table.roll(Treat(MIRA, BRAN, key(wound.name)), by=2)
    assert (table[card].actor.skill, table[card].difficulty, table[card].parties) == (
        "Academics",
        difficulty,
        [MIRA, BRAN],
    )
    table.play(MIRA, Accept(card))
    assert table.fact(settling.Settled).landed == treatment.Tended(
        table[MIRA], table[BRAN], wound, ladder.TIME.index(rest)
    )


@only_in("marches")
def test_an_extreme_consequence_is_past_treating_but_takes_a_few_weeks_to_repair(table):
    holed = Consequence("extreme", "Holed")
    table.arrange(BRAN, wounds=Wounds(consequences=[holed]))
    assert table.refused(treatment.PastTreating, MIRA, Treat(MIRA, BRAN, key("Holed"))).severity == "extreme"
    assert ladder.TIME[table[table.roll(Repair(MIRA, damaged(table, [], [holed])))].stake.time] == "a few weeks"


def test_a_player_is_offered_the_repairs_and_the_treatments_that_they_know_are_wanted(table):
    ship, _ = damaged(table, consequences=[CUT]), table.vehicle("Longboat")
    table.arrange(OGRE, wounds=Wounds(consequences=[CUT]))
    table.play(BRAN, Suffer(BRAN, ("mild",), ("Cut",)))
    table.play(BRAN, Suffer(BRAN, ("moderate",), ("Ribs",)), thread=THREAD)
    assert table.options(MIRA, Repair, Treat) == [Treat(MIRA, BRAN, key("Cut")), Repair(MIRA, ship)]
