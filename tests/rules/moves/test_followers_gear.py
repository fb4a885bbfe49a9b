"""Followers use their own weapons and boxes, and pay for them, although their leader takes the action."""

import pytest

from sidespeak_rules.engine.effects import benefit_costs
from sidespeak_rules.moves.attacking import Attack
from sidespeak_rules.moves.harm import Shield
from sidespeak_rules.moves.rolls.adjusting import Adjust
from sidespeak_rules.state.effects import Used
from sidespeak_rules.text import key
from tests.support.rules import BRAN, GM, OGRE, THREAD, item, sheet, stunt
from tests.support.rulesets import only_in

pytestmark = only_in("islands")
VOLLEY = Attack(BRAN, OGRE, weapon=key("Musket"), command=True)


def musketeers(table, limit):
    group = table.minions(2, 2, leader=BRAN)
    table.arrange(group, gear=[item("Musket", limit, dice=2, skill="Guns")])
    return group


@pytest.mark.parametrize("limit", ["1 use", "once per scene"])
def test_commanded_minions_use_up_their_weapon(table, limit):
    group = musketeers(table, limit)
    table.roll(VOLLEY)
    assert table.refused(benefit_costs.StuntUsedUp, BRAN, VOLLEY).character.id == group
    assert table[BRAN].stunts_used == []


def test_changing_their_roll_counts_no_second_use(table):
    group = musketeers(table, "2 uses")
    table.play(GM, Adjust(table.roll(VOLLEY), modifier=1))
    assert table[group].stunts_used == [Used("Musket")]


def test_they_get_the_use_back_if_the_attack_turns_out_to_be_without_it(table):
    group = musketeers(table, "2 uses")
    table.play(GM, Adjust(table.roll(VOLLEY), skill="Fists"))
    assert table[group].stunts_used == []


def pip(table, line):
    """Give Bran a companion who has two boxes, and a stunt."""
    return table.companion(sheet("Pip", stunts=[stunt("Sea Legs", line)]), BRAN, quality=1)


@pytest.mark.parametrize(("fighting", "marks"), [(True, [3]), (False, [])])
def test_a_companion_who_takes_a_hit_has_the_box_whose_condition_holds(table, fighting, marks):
    companion = pip(table, "+1 Health box when in a physical conflict")
    if fighting:
        table.fight()
    table.play(BRAN, Shield(table.attack(OGRE, BRAN, by=3)))
    assert table.marks(companion) == marks
    assert table[companion].out != fighting


def test_a_companions_box_is_a_button_on_its_leaders_hit(table):
    companion = pip(table, "+1 Health box when afloat for 1 fate point once per scene")
    card = table.attack(OGRE, BRAN, by=3)
    table.press(card, "Sea Legs", "defence")
    table.play(BRAN, Shield(card))
    assert table.marks(companion) == [3]
    assert table[companion].stunts_used == [Used("Sea Legs", 0)]
    assert table.points(BRAN) == 9


def test_a_second_press_gives_the_companion_its_use_back(table):
    companion = pip(table, "+1 Health box once per scene")
    table.play(BRAN, table.press(table.attack(OGRE, BRAN, by=3), "Sea Legs", "defence"))
    assert table[companion].stunts_used == []


def test_a_companions_stunt_does_nothing_for_its_leader(table):
    pip(table, "+1 Health box and +2 and extra mild consequence when defending")
    card = table.attack(OGRE, BRAN, by=4)
    assert "stunt" not in table.terms(card, "defence")
    assert table[card].stake.extra_room == ()


def test_the_leaders_box_does_nothing_for_the_companion(table):
    companion = pip(table, "")
    table.arrange(BRAN, stunts=[stunt("A", "+1 Health box when defending")])
    table.play(BRAN, Shield(table.attack(OGRE, BRAN, by=3)))
    assert table[companion].out


def test_a_companions_secret_stunt_is_not_named_on_the_card(table):
    table.arrange(pip(table, "+1 Health box when afloat"), private={"Sea Legs": [THREAD]})
    card = table.attack(OGRE, BRAN, by=3)
    table.press(card, "Sea Legs", "defence")
    assert "Sea Legs" not in table[card].defence.unsummed
    assert table.fact(benefit_costs.UsedStunt).character.name == "Pip"
