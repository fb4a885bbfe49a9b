"""Vehicles: their crews, helms, weapons, hulls and repairs."""

from dataclasses import replace

import pytest

from sidespeak_rules import action_odds
from sidespeak_rules.characters import creation, stunt_budgets
from sidespeak_rules.characters.managing import Lend, SetOrders
from sidespeak_rules.engine import people
from sidespeak_rules.engine.aspects import aspect_id
from sidespeak_rules.engine.cards import rolls, settling
from sidespeak_rules.engine.effects import benefit_costs, limited_uses
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.extras import repairs, vehicles
from sidespeak_rules.extras.hazards import Strike
from sidespeak_rules.extras.repairs import Repair
from sidespeak_rules.extras.vehicles import AddVehicle, Board, GoAshore
from sidespeak_rules.fate3.assessing import Assess
from sidespeak_rules.fate3.blocking import Block
from sidespeak_rules.fate3.conceding import Concede
from sidespeak_rules.fate3.first_aid import FirstAid
from sidespeak_rules.fate3.maneuvers import Maneuver
from sidespeak_rules.fate3.movement import Move
from sidespeak_rules.fate3.resting import Rest
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves import attacking, conflicts, harm
from sidespeak_rules.moves.attacking import Attack
from sidespeak_rules.moves.compels import Compel
from sidespeak_rules.moves.harm import Absorb
from sidespeak_rules.moves.hits import consequences_without_a_hit
from sidespeak_rules.moves.invoking import ChangeFatePoints, Invoke, Pick
from sidespeak_rules.moves.npcs import RemoveNpc
from sidespeak_rules.moves.rolls import timed_tasks
from sidespeak_rules.moves.rolls.answering import Accept, TakeBack
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.moves.scenes import entering
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.moves.scenes.prepared_scenes import PrepareScene
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.character import HULL
from sidespeak_rules.state.preparation import PreparedScene
from sidespeak_rules.state.sheet import Frame, Sheet
from sidespeak_rules.text import NotThere, key
from tests.support.rules import BRAN, CHORISTER, GM, MIRA, OGRE, OPEN_THREAD, STRANGER, item, sheet, stunt
from tests.support.rulesets import only_in

CANNON = item("Cannon", skill="Guns", range=3)


@pytest.fixture
def ship(table):
    """Bran has the helm, at Fair, and Mira is aboard."""
    table.arrange(BRAN, skills={table.steering: 2})
    return table.vehicle(gear=[CANNON], aspects=["Patched Sails"], helm=BRAN, crew=[MIRA])


def refit(table, ship, *gear):
    table.arrange(ship, gear=gear)


def test_the_helms_skill_defends_it_and_the_helms_player_settles_its_hits(table, ship):
    table.arrange(OGRE, skills={"Fists": 4})
    card = table.attack(OGRE, ship)
    assert (table[card].defence.character, table[card].defence.skill, table[card].shifts) == (BRAN, table.steering, 2)
    assert "small-arms" in table.notes(card)
    table.refused(settling.NotYoursToSettle, MIRA, Accept(card))
    table.play(BRAN, Accept(card))
    assert (table.marks(ship, HULL), table.marks(BRAN)) == ([2], [])


def test_with_nobody_at_the_helm_it_is_mediocre_and_the_gms_to_settle(table, ship):
    table.play(BRAN, Board(ship, (BRAN,)))
    card = table.attack(OGRE, ship)
    assert (table[card].defence.total, table.stakes(card).waits_on) == (0, GM)
    table.play(GM, Board(ship, (MIRA,), helm=True))
    assert (table.user(MIRA), rolls.WaitsOnYou) in table.called()
    table.play(MIRA, Accept(card))


def test_a_helm_who_is_taken_out_steers_nothing_and_a_stand_in_steers(table, ship):
    table.play(BRAN, Lend(BRAN, STRANGER))
    assert table.stakes(table.attack(OGRE, ship, by=1)).waits_on == STRANGER
    table.arrange(BRAN, wounds=replace(table[BRAN].wounds, taken_out=True))
    assert table[table.attack(OGRE, ship)].defence.character == ship


def test_the_helms_standing_orders_mark_the_hull(table, ship):
    table.play(BRAN, SetOrders(BRAN, "Fists", "stress"))
    card = table.attack(OGRE, ship, by=1)
    assert (table.marks(ship, HULL), table[card].defence.skill) == ([1], table.steering)


def test_anyone_aboard_invokes_on_the_helms_roll_from_their_own_points(table, ship):
    card, before = table.attack(OGRE, ship, by=5), (table.points(BRAN), table.points(MIRA))
    table.invoke(card, MIRA, CHORISTER, aspect_id(ship, "Patched Sails"))
    assert (table[card].shifts, table.points(BRAN), table.points(MIRA)) == (1, before[0], before[1] - 2)
    table.play(MIRA, GoAshore(MIRA))
    table.refused(NotThere, MIRA, Invoke(card, MIRA, (Pick(None),)))


def test_nobody_else_invokes_on_the_helms_own_fights_or_on_a_gunners_roll(table, ship):
    foe = table.vehicle("Sea Wolf", side="opposition")
    for card in (table.attack(OGRE, BRAN, by=1), table.attack(BRAN, foe, by=1)):
        table.refused(NotThere, MIRA, Invoke(card, MIRA, (Pick(None),)))


def test_anyone_aboard_fires_its_weapons_with_their_own_skill_and_they_are_the_default_against_a_hull(table, ship):
    table.arrange(MIRA, skills={"Guns": 3})
    foe = table.vehicle("Sea Wolf", side="opposition", helm=OGRE)
    card = table.attack(MIRA, foe)
    assert (table[card].stake.weapon, table.terms(card), table.notes(card)) == ("Cannon", {"skill": 3}, [])
    assert table[table.attack(MIRA, OGRE)].stake.weapon is None
    assert table[table.attack(MIRA, OGRE, weapon=key("Cannon"))].stake.weapon == "Cannon"
    table.play(MIRA, GoAshore(MIRA))
    table.refused(NotThere, MIRA, Attack(MIRA, foe, weapon=key("Cannon")))


def test_the_uses_of_its_weapon_are_the_whole_crews(table, ship):
    chain = item("Chain Shot", "+1 stress; 2 uses", skill="Guns")
    refit(table, ship, chain)
    cards = [table.attack(gunner, OGRE, weapon=key("Chain Shot"), by=1) for gunner in (BRAN, MIRA)]
    assert (table.stakes(cards[1]).hit.stress, limited_uses.charges_left(table[ship], chain)) == (2, 0)
    table.refused(benefit_costs.StuntUsedUp, BRAN, Attack(BRAN, OGRE, weapon=key("Chain Shot")))


def test_a_boarder_cannot_use_a_weapon_that_it_has_never_shown_nor_seize_its_helm(table):
    foe = table.vehicle("Sea Wolf", gear=[CANNON], side="opposition", crew=[OGRE])
    table.play(BRAN, Board(foe, (BRAN,)))
    table.refused(NotThere, BRAN, Attack(BRAN, OGRE, weapon=key("Cannon")))
    table.refused(OnlyTheGM, BRAN, Board(foe, (BRAN,), helm=True))
    table.attack(OGRE, MIRA, weapon=key("Cannon"))
    table.attack(BRAN, OGRE, weapon=key("Cannon"))


def test_its_gear_counts_for_the_hull_and_the_helms_toughness_does_not(table, ship):
    table.arrange(
        BRAN, stunts=[stunt("Old Oak", "Health rolls down; ignores grazes")], gear=[item("Mail", dice=2, armor=True)]
    )
    card = table.attack(OGRE, ship, by=1)
    assert (table[card].stake.rolls_down, table[card].stake.no_grazes, table[card].defence.pool) == (False, False, 4)
    refit(table, ship, item("Refit", f"+1 {table.steering}; +2 boxes; ignores grazes"))
    card = table.attack(OGRE, ship, by=1)
    assert (table.terms(card, "defence")["stunt"], table[card].stake.no_grazes) == (1, True)
    assert table.rules.track(table[ship], HULL).size == 5
    assert "stunt" not in table.terms(table.roll(MakeRoll(MIRA, table.steering)))


def test_neither_rest_nor_a_scenes_end_mends_it(table, ship):
    table.play(GM, StartScene("Storm"))
    table.play(BRAN, Accept(table.attack(OGRE, ship, by=1)))
    table.play(BRAN, Absorb(table.attack(OGRE, ship, by=2), ("mild",), ("Sprung Plank",)))
    table.play(GM, EndScene())
    table.play(GM, Rest("days", (ship,)))
    assert (table.marks(ship, HULL), len(table[ship].wounds.consequences)) == ([1], 1)


@pytest.mark.parametrize(
    ("severity", "time"), [(None, "a few hours"), ("mild", "a few hours"), ("moderate", "a day"), ("severe", "a week")]
)
def test_a_repair_is_against_its_quality_and_takes_a_time_by_the_damage(table, ship, severity, time):
    table.play(BRAN, Accept(table.attack(OGRE, ship, by=1)))
    if severity:
        table.play(GM, consequences_without_a_hit.Suffer(ship, (severity,), ("Holed",), forced=True))
    card = table.roll(Repair(MIRA, ship, severity and key("Holed")), by=0)
    assert (table[card].difficulty, ladder.TIME[table[card].stake.time]) == (2, time)
    table.play(MIRA, Accept(card))
    assert (table.marks(ship, HULL), table[ship].wounds.consequences) == ([1] if severity else [], [])
    table.play(MIRA, TakeBack(card))
    assert (table.marks(ship, HULL), len(table[ship].wounds.consequences)) == ([1], bool(severity))


def test_a_missed_repair_can_take_longer_and_none_is_made_in_a_conflict(table, ship):
    table.refused(repairs.NothingToRepair, MIRA, Repair(MIRA, ship))
    table.play(BRAN, Accept(table.attack(OGRE, ship, by=1)))
    card = table.roll(Repair(MIRA, ship), by=-2)
    table.fight()
    table.refused(repairs.NoTimeToRepair, MIRA, Repair(MIRA, ship))
    table.play(GM, timed_tasks.TakeLonger(card))
    assert table.marks(ship, HULL) == []


@pytest.mark.parametrize(("speed", "bonus"), [(None, None), (3, 1), (2, 0), (1, -1)])
def test_speed_modifies_the_helms_roll_in_a_plain_contest_alone(table, ship, speed, bonus):
    table.arrange(ship, sheet=replace(table[ship].sheet, frame=Frame(speed=speed)))
    foe = table.vehicle("Sea Wolf", side="opposition", helm=OGRE, speed=1)
    card = table.roll(MakeRoll(BRAN, table.steering, against=foe))
    assert (table.terms(card).get("speed"), table.terms(card, "defence")["speed"]) == (bonus, 1)
    assert "speed" not in table.terms(table.attack(OGRE, ship), "defence")


@only_in("sotc")
def test_a_vehicle_may_name_the_skill_that_steers_it(table):
    table.arrange(BRAN, skills={"Drive": 3, "Pilot": 1})
    plane = table.vehicle("Biplane", helm=BRAN, steering="Pilot")
    assert table.terms(table.attack(OGRE, plane), "defence") == {"skill": 1}
    assert table[table.attack(OGRE, table.vehicle("Roadster", helm=BRAN))].defence.skill == "Drive"
    assert table[plane].helm is None


def test_it_has_no_turn_skills_composure_or_fate_points(table, ship):
    table.fight()
    for one in (BRAN, OGRE, MIRA):
        assert table.up() == [one]
        table.play(one, conflicts.PassTurn(one))
    assert table.scene.conflict.exchange == 2
    sails = aspect_id(ship, "Patched Sails")
    for action in (
        Attack(ship, OGRE),
        MakeRoll(ship),
        ChangeFatePoints(ship, 1),
        Compel(ship, sails),
        FirstAid(MIRA, ship),
    ):
        table.refused(people.IsAVehicle, GM, action)
    table.refused(attacking.OnlyAHull, OGRE, Attack(OGRE, ship, "Intimidation"))
    table.play(GM, Compel(MIRA, sails))


def test_a_maneuver_on_it_is_met_by_its_helm_unless_it_is_the_crews_own(table, ship):
    card = table.roll(Maneuver(OGRE, "Might", "Grappled", ship), by=1)
    table.play(BRAN, Accept(card))
    assert table[ship].aspects.find("Grappled")
    assert table[table.roll(Maneuver(MIRA, "Art", "Full Canvas", ship))].defence is None


def test_the_other_sides_is_a_secret_and_is_assessed_like_a_place(table):
    foe = table.vehicle("Sea Wolf", aspects=["Rotten Keel"], side="opposition", helm=OGRE, boxes=9)
    odds = action_odds.of_action(table.seen(BRAN), Attack(BRAN, foe))
    assert (odds.unknown, odds.harm_known) == (True, False)
    card = table.roll(Assess(BRAN, foe))
    assert (table[card].defence, table[card].actor.skill) == (None, "Investigation")
    table.play(GM, Accept(card))
    assert table[foe].aspects.uncovered == ["Rotten Keel"]


def test_a_block_protects_it_a_hazard_can_strike_it_and_its_helm_can_concede_it(table, ship):
    table.roll(Block(MIRA, "Art", ship))
    card = table.attack(OGRE, ship, by=1)
    assert len(table[card].blocks) == 1
    table.play(GM, Accept(table.play(BRAN, Concede(ship, "We strike our colours")).card))
    assert (table[ship].out, table[BRAN].out) == (True, False)
    boat = table.vehicle("Longboat", helm=MIRA)
    table.play(MIRA, Accept(table.play(GM, Strike("Reef", (boat,), stress=2)).card))
    assert table.marks(boat, HULL) == [2]


def test_moving_it_takes_those_on_deck_along_and_costs_the_helms_roll(table, ship):
    table.ship()
    table.play(GM, Move(MIRA, key("Top"), free=True))
    table.fight()
    table.refused(people.NotYours, MIRA, Move(ship, key("Waist")))
    table.play(BRAN, Move(ship, key("Waist")))
    assert [table.zone(one) for one in (ship, BRAN, MIRA, OGRE)] == ["Waist", "Waist", "Top", "Deck"]
    assert table.terms(table.attack(BRAN, OGRE))["moving"] == -1


def test_it_goes_on_with_its_whole_crew_but_not_to_a_prepared_scene_or_with_part_of_them(table, ship):
    table.play(GM, StartScene("Storm"))
    table.play(GM, EndScene())
    table.play(GM, StartScene("Calm"))
    table.play(GM, StartScene("Ashore", with_=(BRAN,)), thread=OPEN_THREAD)
    assert (table[ship].is_in(table.scene.id), people.helm(table.seen(), table[ship])) == (True, None)
    table.play(GM, PrepareScene(PreparedScene(name="Ball")))
    table.play(GM, StartScene("Ball", whole_party=True))
    assert (table[ship].stage, table[ship].helm, table[MIRA].aboard) == ("offstage", BRAN, ship)


def test_its_own_crew_of_npcs_goes_off_and_comes_on_with_it(table):
    foe = table.vehicle("Sea Wolf", side="opposition", helm=OGRE, crew=[BRAN])
    table.play(GM, entering.Leave((foe,)))
    assert [table[one].stage for one in (OGRE, BRAN)] == ["offstage", "ready"]
    assert table[table.attack(MIRA, foe)].defence.character == OGRE


def test_a_friend_who_loses_the_helm_is_told_and_only_the_gm_takes_it_from_an_enemy(table, ship):
    table.play(MIRA, Board(ship, (MIRA,), helm=True))
    assert table.called() == [(table.user(BRAN), vehicles.LeftTheHelm)]
    table.play(GM, Board(ship, (OGRE,), helm=True))
    table.refused(OnlyTheGM, MIRA, Board(ship, (MIRA,), helm=True))


def test_one_that_is_taken_out_is_left_behind(table, ship):
    table.play(GM, StartScene("Storm"))
    table.play(BRAN, harm.Fall(table.attack(OGRE, ship, by=9)))
    table.play(GM, StartScene("Beach"))
    assert table[ship].stage == "offstage"


def test_a_second_repair_of_the_same_damage_has_nothing_left_to_do(table, ship):
    table.play(BRAN, Accept(table.attack(OGRE, ship, by=1)))
    first, second = (table.roll(Repair(one, ship), by=0) for one in (BRAN, MIRA))
    table.play(BRAN, Accept(first))
    assert not table.stakes(second).waits


def test_boarding_is_for_ones_own_characters_and_once(table, ship):
    table.refused(vehicles.AlreadyAboard, MIRA, Board(ship, (MIRA,)))
    table.refused(vehicles.OneHelm, GM, Board(ship, (BRAN, MIRA), helm=True))
    table.refused(people.NotYours, MIRA, Board(ship, (BRAN,)))
    table.refused(vehicles.NotAboard, GM, GoAshore(OGRE))
    table.refused(OnlyTheGM, BRAN, AddVehicle(Sheet("Yacht")))


def test_removing_a_vehicle_or_its_helm_leaves_nothing_of_it_behind(table, ship):
    foe = table.vehicle("Sea Wolf", side="opposition", helm=OGRE)
    card = table.attack(MIRA, foe, by=1)
    table.play(GM, RemoveNpc(ship, sure=True))
    table.play(GM, RemoveNpc(OGRE))
    assert (table[card], table[BRAN].aboard, table[foe].helm) == (None, None, None)


def test_stunts_give_budgets_for_a_vehicle_an_invention_and_minions(table, rules):
    lines = "vehicle with 3 improvements", "invention with 2 improvements", "minions with 2 advances"
    gizmo = item("Gizmo", "+1 Art; +1 Might", toy=True)
    table.arrange(BRAN, stunts=[stunt(f"Knack {at}", line) for at, line in enumerate(lines)], gear=[gizmo])
    kestrel = sheet("Kestrel", gear=[item("Kestrel", f"+1 {table.steering}; +2 boxes; ignores grazes")])
    table.play(GM, AddVehicle(kestrel, owner=BRAN))
    table.minions(7, 2, leader=BRAN)
    bran = table[BRAN]
    assert [
        (each.name, each.used, each.given)
        for each in stunt_budgets.for_sheet(rules, bran.sheet, [table[one] for one in bran.followers])
    ] == [
        ("Gizmo", 2, 2),
        ("Kestrel", 3, 3),
        ("Thugs", 3, 2),
    ]


@only_in("islands")
def test_a_toy_within_a_stunts_budget_needs_no_talent(rules):
    def broken(*lines):
        made = sheet(
            "Ada", gear=[item("Gizmo", "+1 Art; +1 Might", toy=True)], stunts=[stunt(each, each) for each in lines]
        )
        return [each.rule for each in creation.problems(rules, made)]

    assert broken("invention with 2 improvements") == broken("invention with 1 improvement", "+1 improvement") == []
    assert broken("invention with 1 improvement") == broken() == ["toys"]
