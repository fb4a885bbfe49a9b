"""Limits that are counted wherever the stunt or item goes, and what renews them."""

from dataclasses import replace

import pytest

from sidespeak_rules.characters.buying import Buy, HasShopped
from sidespeak_rules.characters.managing import Correct
from sidespeak_rules.engine import fate_points
from sidespeak_rules.engine.effects import benefit_costs, limited_uses
from sidespeak_rules.fate3.resting import Rest
from sidespeak_rules.moves import attacking
from sidespeak_rules.moves.attacking import Attack
from sidespeak_rules.moves.campaign.campaigns import StartSession
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.moves.stunts.using_stunts import UseStunts
from sidespeak_rules.state.effects import Used
from sidespeak_rules.state.sheet import Gear
from sidespeak_rules.text import key
from tests.support.rules import BRAN, GM, MIRA, OGRE, THREAD, give, item, stunt, using
from tests.support.rulesets import only_in

pytestmark = only_in("islands")
SALVE = item("Salve", "+2 Might; 2 uses")
DART = item("Dart", "2 uses", dice=1, skill="Weapons")
TOO_DEAR = Buy(BRAN, Gear("Yacht"), 6)


def change_sheet(table, **parts):
    like = table[BRAN]
    table.play(GM, Correct(BRAN, replace(like, sheet=replace(like.sheet, **parts)), exception=True))


def test_an_item_with_a_new_name_and_the_same_effects_keeps_its_uses_spent(table):
    table.arrange(BRAN, gear=[SALVE], stunts_used=[Used("Salve")])
    balm = replace(SALVE, name="Balm")
    change_sheet(table, gear=[balm])
    assert limited_uses.charges_left(table[BRAN], balm) == 1


def test_a_different_item_in_its_place_has_all_its_uses(table):
    table.arrange(BRAN, gear=[SALVE], stunts_used=[Used("Salve")])
    change_sheet(table, gear=[DART])
    assert limited_uses.charges_left(table[BRAN], DART) == 2


@pytest.mark.parametrize("name", ["A", "Knack"])
def test_a_clause_stays_used_when_its_stunt_is_renamed_or_put_in_another_order(table, name):
    give(table, BRAN, "+1 Art once per scene; +1 Might once per scene")
    table.roll(MakeRoll(BRAN, "Art", extras=using("A")))
    change_sheet(table, stunts=[stunt(name, "+1 Might once per scene; +1 Art once per scene")])
    table.refused(benefit_costs.StuntUsedUp, BRAN, MakeRoll(BRAN, "Art", extras=using(name)))
    assert table[table.roll(MakeRoll(BRAN, "Might", extras=using(name)))].actor.total == 2


def test_two_clauses_with_the_same_price_each_charge_it(table):
    give(table, BRAN, "+1 Fists for 1 fate point; +1 stress for 1 fate point")
    table.attack(BRAN, OGRE, skill="Fists", extras=using("A"))
    assert table.points(BRAN) == 8


@pytest.mark.parametrize(
    ("line", "refusal"), [("once per scene", benefit_costs.StuntUsedUp), ("6 fp", fate_points.CannotPay)]
)
def test_a_weapon_with_no_buttons_pays_its_own_price_and_limit_and_is_used_only_by_name(table, line, refusal):
    table.arrange(BRAN, gear=[item("Harpoon", line, dice=3, skill="Weapons")])
    assert table[table.attack(BRAN, OGRE)].stake.weapon is None
    assert table[table.attack(BRAN, MIRA, weapon=key("Harpoon"))].actor.pool == 7
    table.refused(refusal, BRAN, Attack(BRAN, OGRE, weapon=key("Harpoon")))


def test_a_weapons_limit_is_for_its_button_if_it_has_one(table):
    table.arrange(BRAN, gear=[item("Harpoon", "+2 stress; once per scene", dice=3, skill="Weapons")])
    table.attack(BRAN, OGRE, weapon=key("Harpoon"), extras=using("Harpoon"))
    assert table[table.attack(BRAN, MIRA)].actor.pool == 7


def test_armor_that_works_once_for_each_opponent_does(table):
    table.arrange(BRAN, gear=[item("Charm", "once per opponent", dice=2, armor=True)])
    pools = [table[table.attack(foe, BRAN, skill="Fists")].defence.pool for foe in (OGRE, OGRE, MIRA)]
    assert pools == [6, 4, 6]


def test_a_card_counts_the_uses_left_and_a_spent_weapon_is_not_ready(table):
    table.arrange(BRAN, gear=[DART])
    for left in (2, 1):
        assert attacking.ready_weapons(table.seen(), table[BRAN]) == [(DART, left)]
        assert table[table.attack(BRAN, OGRE, weapon=key("Dart"))].actor.uses_left == {"Dart": left - 1}
    assert attacking.ready_weapons(table.seen(), table[BRAN]) == []


def test_a_card_keeps_back_the_uses_of_an_npc_and_of_a_private_item(table):
    table.arrange(OGRE, gear=[DART])
    table.arrange(BRAN, gear=[SALVE], private={"Salve": [THREAD]})
    assert table[table.attack(OGRE, MIRA, weapon=key("Dart"))].actor.uses_left == {}
    assert table[table.roll(MakeRoll(BRAN, "Might", extras=using(SALVE)))].actor.uses_left == {}


@pytest.mark.parametrize("action", [Rest("night"), Rest("days", (BRAN,)), StartSession()])
def test_a_long_rest_or_a_new_session_renews_the_roll_to_buy_and_what_is_once_per_scene(table, action):
    give(table, BRAN, "once per scene", "2 uses")
    table.play(BRAN, UseStunts(BRAN, (key("A"), key("B"))))
    table.roll(TOO_DEAR)
    table.play(GM, action)
    assert table[BRAN].stunts_used == [Used("B")]
    assert table[table.roll(TOO_DEAR)].difficulty == 6


@pytest.mark.parametrize("rest", [Rest("breather"), Rest("days", (MIRA,))])
def test_a_breather_or_the_rest_of_someone_else_renews_neither(table, rest):
    give(table, BRAN, "once per scene")
    table.play(BRAN, UseStunts(BRAN, (key("A"),)))
    table.roll(TOO_DEAR)
    table.play(GM, rest)
    assert table[BRAN].stunts_used == [Used("A")]
    table.refused(HasShopped, BRAN, TOO_DEAR)
