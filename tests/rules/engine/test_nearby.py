"""What a turn's buttons are made from: who is near, and the odds as the whole scene knows them."""

from fractions import Fraction

from sidespeak_rules import action_odds
from sidespeak_rules.engine import nearby
from sidespeak_rules.fate3.movement import Move
from sidespeak_rules.moves.attacking import Attack
from sidespeak_rules.moves.conflicts import Hold, NoTurnLeft
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.audience import EVERYONE
from sidespeak_rules.state.character import Wounds
from sidespeak_rules.text import key
from tests.support.rules import BRAN, GM, MIRA, OGRE, THREAD, sheet
from tests.support.rulesets import only_in


def ids(find, table, actor):
    seen = table.seen()
    return [one.id for one in find(seen, seen.character(actor), EVERYONE)]


def test_foes_come_nearest_first_without_the_hidden_or_minions_who_are_led(table):
    wolf, _ = table.npc(sheet("Wolf")), table.npc(sheet("Shade"), hidden=True)
    table.minions(3, 1, leader=OGRE)
    table.play(GM, StartScene("Docks", zones=(("Deck", 0), ("Mast", 0))))
    table.play(GM, Move(OGRE, key("Mast"), free=True))
    assert (ids(nearby.foes, table, BRAN), ids(nearby.allies, table, BRAN)) == ([wolf, OGRE], [MIRA])


def test_a_vehicle_is_a_likely_target_only_from_another(table):
    theirs = table.vehicle("Sea Wolf", side="opposition")
    table.vehicle(crew=(BRAN,))
    assert (ids(nearby.likely_foes, table, BRAN), ids(nearby.likely_foes, table, MIRA)) == ([OGRE, theirs], [OGRE])


def test_odds_for_everyone_leave_out_what_only_the_gm_knows(table):
    attack = Attack(BRAN, OGRE)
    assert (
        action_odds.of_action(table.seen(), attack).unknown,
        action_odds.of_action(table.seen(), attack, viewer=EVERYONE).unknown,
    ) == (
        False,
        True,
    )


def test_an_attack_in_private_does_not_change_what_someone_usually_attacks_with(table):
    def usual():
        return action_odds.Forecaster(table.seen(), table[BRAN], EVERYONE).usual_arms[0]

    before = usual()
    table.attack(BRAN, OGRE, skill="Guns", by=-1, thread=THREAD)
    assert usual() == before != "Guns"
    table.attack(BRAN, OGRE, skill="Guns", by=-1)
    assert usual() == "Guns"


def test_one_forecast_of_a_sprint_gives_the_chance_of_each_zone(table):
    table.play(GM, StartScene("Docks", zones=(("Deck", 0), ("Mast", 0), ("Nest", 1))))
    odds_of = action_odds.of_action(table.seen(), Move(MIRA, key("Mast"), sprint=True))
    assert [odds_of.chance_to_reach(zone) for zone in ("Mast", "Nest")] == [1, Fraction(5, 81)]


def test_a_turn_that_has_been_rolled_cannot_be_held(table):
    table.fight()
    table.attack(BRAN, OGRE, by=1)
    table.refused(NoTurnLeft, GM, Hold(BRAN))


@only_in("islands")
def test_of_those_equally_near_people_come_before_vehicles_and_companions_and_the_fallen_not_at_all(table):
    ship, cat = table.vehicle(side="opposition"), table.companion(sheet("Cat"), OGRE)
    thugs, wolf = table.minions(3, 1), table.npc(sheet("Wolf"))
    table.arrange(wolf, wounds=Wounds(taken_out=True))
    assert ids(nearby.foes, table, BRAN) == [OGRE, thugs, ship, cat]
    table.fight("social")
    assert ids(nearby.foes, table, BRAN) == [OGRE, thugs, cat]


@only_in("islands")
def test_an_attached_follower_is_a_likely_target_only_if_its_leader_is_unseen(table):
    cat, thugs = table.companion(sheet("Cat"), OGRE), table.minions(3, 1, leader=OGRE)
    table.arrange(cat, attached=True)
    assert ids(nearby.likely_foes, table, BRAN) == [OGRE]
    table.arrange(OGRE, hidden=True)
    assert ids(nearby.likely_foes, table, BRAN) == [thugs, cat]


@only_in("islands")
def test_a_vehicle_is_no_likely_target_for_a_boarder_or_from_one_unseen_unless_it_is_the_only_foe(table):
    theirs = table.vehicle("Sea Wolf", side="opposition", crew=(BRAN,))
    table.arrange(table.vehicle(crew=(MIRA,)), hidden=True)
    assert [ids(nearby.likely_foes, table, one) for one in (BRAN, MIRA)] == [[OGRE], [OGRE]]
    table.arrange(OGRE, hidden=True)
    assert ids(nearby.likely_foes, table, BRAN) == [theirs]


@only_in("islands")
def test_people_are_as_far_apart_as_the_zones_between_them_whatever_the_borders(table):
    assert nearby.apart(table.seen(), table[BRAN], table[OGRE]) == 0
    table.ship()
    table.play(GM, Move(OGRE, key("Top"), free=True))
    assert [nearby.apart(table.seen(), table[BRAN], table[one]) for one in (MIRA, OGRE)] == [0, 3]
