"""Who can be disarmed by a maneuver, and which aspects one can remove."""

import pytest

from sidespeak_rules.engine.aspects import aspect_id
from sidespeak_rules.engine.cards import settling
from sidespeak_rules.fate3 import maneuvers
from sidespeak_rules.fate3.maneuvers import Avoid, Declare, Maneuver
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.scenes.scene_setup import SetAspect
from sidespeak_rules.state.aspects import Dropped
from tests.support.rules import BRAN, GM, MIRA, OGRE
from tests.support.rulesets import only_in

pytestmark = only_in("islands")


def test_only_another_person_is_disarmed_and_not_by_removing_an_aspect(table):
    ship = table.vehicle(gear=["Flintlock Rifle"])
    for target in (None, OGRE, ship):
        table.refused(maneuvers.WhomToDisarm, GM, Maneuver(OGRE, "Fists", "Disarmed", target, disarm=True))
    table.refused(
        maneuvers.WhomToDisarm, GM, Maneuver(OGRE, "Fists", removing=table.place(MIRA, "Prone", BRAN), disarm=True)
    )


def test_the_aspect_holds_the_weapon_and_the_shifts_and_anyone_else_rolls_to_remove_it(table):
    table.play(BRAN, Accept(table.roll(Maneuver(OGRE, "Fists", "Disarmed", BRAN, disarm=True), by=2)))
    assert table[BRAN].aspects.find("Disarmed").dropped == Dropped("Sword", 2)
    assert table[table.roll(Maneuver(MIRA, "Art", removing=aspect_id(BRAN, "Disarmed")))].stake.remove


def test_disarming_is_offered_only_against_a_foe_who_is_known_to_be_armed(table):
    table.arrange(OGRE, gear=["Sword"])
    offered = [[each for each in table.options(who, Maneuver) if each.disarm] for who in (MIRA, GM)]
    assert offered == [[], [Maneuver(OGRE, "Fists", target=BRAN, disarm=True)]]


@pytest.mark.parametrize("how", [{"lasts": "session"}, {"lasts": "campaign"}, {"hidden": True}])
def test_no_maneuver_removes_an_aspect_that_lasts_or_is_still_hidden(table, how):
    table.play(GM, SetAspect("Marked", BRAN, **how))
    refusal = table.refused(maneuvers.NotTemporary, GM, Maneuver(OGRE, "Might", removing=aspect_id(BRAN, "Marked")))
    assert refusal.aspect.name == "Marked"


def test_a_vehicle_with_nobody_at_the_helm_cannot_pay_and_a_boarder_is_opposed(table):
    foe = table.vehicle("Sea Wolf", side="opposition", crew=[BRAN])
    card = table.roll(Maneuver(BRAN, "Might", "Holed", foe), by=1)
    assert (table[card].defence.struck, table.options(GM, Accept, Avoid)) == (foe, [Accept(card)])


def test_a_declaration_is_something_learned_and_a_maneuver_is_not(table):
    stories = []
    for action in (Declare(MIRA, "Old Wards", difficulty=0), Maneuver(MIRA, "Art", "Hush")):
        table.play(GM, Accept(table.roll(action)))
        stories.append(table.event(settling.Settled).story)
    assert stories == ["learned", None]
