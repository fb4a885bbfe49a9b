"""Which weapon someone has in hand, loses and picks up, and what others can tell of it."""

from dataclasses import replace

import pytest

from sidespeak_rules import action_odds
from sidespeak_rules.changing_rules import ChangeRuleset
from sidespeak_rules.engine.cards import sides as engine_sides
from sidespeak_rules.engine.cards import weapon_choice
from sidespeak_rules.fate3 import disarming
from sidespeak_rules.fate3.disarming import PickUp
from sidespeak_rules.fate3.maneuvers import Maneuver
from sidespeak_rules.moves import attacking
from sidespeak_rules.moves.attacking import Attack
from sidespeak_rules.moves.conflicts import PassTurn
from sidespeak_rules.moves.rolls.adjusting import Adjust
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.state.audience import EVERYONE
from sidespeak_rules.state.character import Shown, Wounds
from sidespeak_rules.state.roll import Side
from sidespeak_rules.state.sheet import Gear
from sidespeak_rules.text import NotThere, key
from tests.support.rules import BRAN, GM, MIRA, OGRE, item, sheet
from tests.support.rulesets import only_in

pytestmark = only_in("islands")
CANNON, SWIVEL, RAM = Gear("Cannon", 2, "Guns", 3), Gear("Swivel", 1, "Guns", 2), Gear("Ram", 1, "Might")


@pytest.mark.parametrize(
    ("gear", "last", "lost"),
    [
        (["Dagger", "Great Sword", "Heavy Armor"], None, "Great Sword"),
        (["Great Sword", "Dagger"], "Dagger", "Dagger"),
        (["Grenade", "Dagger"], None, "Dagger"),
    ],
)
def test_the_weapon_in_hand_is_the_last_used_or_else_the_best_that_is_drawn_unasked(table, gear, last, lost):
    table.arrange(BRAN, gear=gear, last_weapon=last)
    assert disarming.in_hand(table.seen(), table[BRAN]).name == lost


def test_picking_up_is_told_and_needs_a_dropped_weapon_and_an_action(table):
    table.place(OGRE, "Dazed", BRAN)
    table.play(BRAN, Accept(table.roll(Maneuver(OGRE, "Fists", "Disarmed", BRAN, disarm=True), by=1)))
    for aspect in ("Dazed", "Nothing"):
        table.refused(NotThere, BRAN, PickUp(BRAN, aspect))
    table.fight()
    table.play(BRAN, PassTurn(BRAN))
    assert table.refused(disarming.NoActionToPickUp, BRAN, PickUp(BRAN, "Disarmed")).character.id == BRAN
    for who in (OGRE, MIRA):
        table.play(who, PassTurn(who))
    table.play(BRAN, PickUp(BRAN, "Disarmed"))
    assert (table.fact(disarming.PickedUp).character.id, table.event(disarming.PickedUp).befell) == (BRAN, (BRAN,))


def test_the_best_mounted_weapon_is_for_the_skill_asked_or_the_best_and_a_wreck_has_none(table):
    boat = table.vehicle(
        gear=[SWIVEL, CANNON, RAM, item("Mine", "1 use", dice=5, skill="Guns"), Gear("Sail")], crew=[BRAN]
    )
    found = [weapon_choice.mounted(table.seen(), table[BRAN], skill) for skill in (None, "Might", "Fists")]
    assert found == [("Guns", CANNON), ("Might", RAM), None]
    table.arrange(boat, wounds=Wounds(taken_out=True))
    assert weapon_choice.aboard(table.seen(), table[BRAN]) == []


def test_another_skill_takes_another_of_the_vehicles_weapons_or_else_ones_own(table):
    boat = table.vehicle(gear=[CANNON, RAM], crew=[BRAN])
    card = table.attack(BRAN, OGRE, weapon=key("Cannon"))
    for skill, weapon, vehicle in [("Might", "Ram", boat), ("Weapons", "Sword", None)]:
        table.play(GM, Adjust(card, skill=skill))
        assert (table[card].stake.weapon, table[card].actor.vehicle) == (weapon, vehicle)


def test_an_attack_on_a_hull_cannot_be_turned_on_another_track(table):
    boat = table.vehicle(side="opposition", helm=OGRE)
    refusal = table.refused(attacking.OnlyAHull, GM, Adjust(table.attack(BRAN, boat), track="Composure"))
    assert list(vars(refusal).values()) == [table[boat], "Composure"]


def test_an_npc_is_taken_to_have_only_the_arms_that_it_has_shown(table):
    table.arrange(
        OGRE, gear=["Sword", "Great Sword"], skills={"Weapons": 5}, shown=Shown({"Weapons": 5}, gear=["Sword"])
    )
    seen = table.seen()
    found = [action_odds.Forecaster(seen, table[OGRE], viewer).usual_arms for viewer in (EVERYONE, seen.viewer)]
    assert [(skill, weapon.name) for skill, weapon in found] == [("Weapons", "Sword"), ("Weapons", "Great Sword")]


def test_a_players_odds_count_the_dice_of_an_npcs_shown_armor_but_not_its_effects(table):
    table.arrange(OGRE, gear=[item("Hide", "+3", dice=1, armor=True)], shown=Shown({"Fists": 3}, gear=["Hide"]))
    defences = [action_odds.of_action(table.seen(who), Attack(BRAN, OGRE)).roll.defence for who in (BRAN, GM)]
    assert [(side.pool, side.bonus) for side in defences] == [(5, 3), (5, 6)]


def test_a_players_odds_against_a_vehicle_know_its_steering_but_not_a_hidden_helm(table):
    boat = table.vehicle(
        side="opposition", helm=table.npc(sheet("Ghost", Survival=4), hidden=True), steering="Survival"
    )
    casts = [action_odds.of_action(table.seen(who), Attack(BRAN, boat)) for who in (BRAN, GM)]
    found = [(cast.roll.defence.skill, cast.roll.defence.bonus, cast.assumed, cast.harm_known) for cast in casts]
    assert found == [("Survival", 0, False, False), ("Survival", 4, False, True)]


def test_where_no_skill_steers_a_vehicle_rolls_none_with_a_helm_or_without(table, rules):
    boats = table.vehicle(), table.vehicle("Skiff", helm=BRAN)
    table.play(GM, ChangeRuleset(replace(rules, uses={**rules.uses, "steering": ()})))
    seen = table.seen()
    sides = [engine_sides.at_the_helm(seen, seen.character(each)) for each in boats]
    assert sides == [Side(boats[0], "Kestrel"), Side(BRAN, "Bran", vehicle=boats[1])]
