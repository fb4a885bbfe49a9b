"""Which weapon is turned on a vehicle, from where, and what the card says of it."""

import pytest

from sidespeak_rules.fate3.movement import Move
from sidespeak_rules.moves import attacking
from sidespeak_rules.moves.attacking import Attack
from sidespeak_rules.moves.defending import Defend
from sidespeak_rules.text import key
from tests.support.rules import BRAN, GM, MIRA, OGRE, item, stunt, using
from tests.support.rulesets import only_in

pytestmark = only_in("islands")
OURS, THEIRS = 5001, 6001


@pytest.fixture(autouse=True)
def _two_ships(table):
    ours = table.vehicle(gear=[item("Cannon", skill="Guns", range=1), item("Ram", skill="Might", range=0)])
    assert (ours, table.vehicle("Sea Wolf", side="opposition", helm=OGRE)) == (OURS, THEIRS)
    table.arrange(BRAN, aboard=OURS, stunts=[stunt("Lunge", "+1 Weapons; 1 fate point")])


@pytest.mark.parametrize(
    ("target", "how", "weapon", "mounted"),
    [
        (THEIRS, {"skill": "Guns"}, "Cannon", OURS),
        (THEIRS, {"skill": "Might"}, "Ram", OURS),
        (THEIRS, {"skill": "Weapons"}, "Sword", None),
        (THEIRS, {"weapon": key("Sword")}, "Sword", None),
        (THEIRS, {"extras": using("Lunge")}, "Sword", None),
        (OURS, {}, "Sword", None),
    ],
)
def test_its_weapons_are_used_on_another_vehicle_unless_something_else_is_named(table, target, how, weapon, mounted):
    card = table.attack(BRAN, target, **how)
    assert (table[card].stake.weapon, table[card].actor.vehicle) == (weapon, mounted)
    assert table.notes(card) == ([] if mounted else [attacking.SmallArms.code])


def test_a_broadside_is_not_what_the_gunner_goes_on_to_fight_with(table):
    table.attack(BRAN, THEIRS, skill="Guns")
    assert table[table.attack(BRAN, OGRE)].stake.weapon == "Sword"


def test_range_is_measured_from_the_vehicle_and_not_the_gunner(table):
    table.ship()
    for one, zone in ((THEIRS, "Top"), (BRAN, "Rigging")):
        table.play(GM, Move(one, key(zone), free=True))
    assert table[table.attack(BRAN, THEIRS, skill="Guns")].stake.out_of_reach == (3, 1)


def test_an_attack_on_a_vehicle_is_on_its_hull_even_in_an_argument_and_no_defence_of_it_is_unusual(table):
    table.fight("social")
    card = table.attack(MIRA, THEIRS)
    table.play(GM, Defend(card, "Art"))
    assert (table[card].stake.track, table.notes(card)) == ("Health", [attacking.SmallArms.code])
    assert table.refused(attacking.OnlyAHull, MIRA, Attack(MIRA, THEIRS, track="Composure")).track == "Composure"
