"""Adding a vehicle, going aboard and ashore, and who hears of it."""

import pytest

from sidespeak_rules import Refused
from sidespeak_rules.engine import people
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.extras import vehicles
from sidespeak_rules.extras.vehicles import AddVehicle, Board, GoAshore
from sidespeak_rules.fate3.movement import Move
from sidespeak_rules.limits import OutOfRange
from sidespeak_rules.moves import npcs
from sidespeak_rules.moves.npcs import RemoveNpc
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.moves.scenes.prepared_scenes import PrepareScene
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.character import Wounds
from sidespeak_rules.state.preparation import PreparedScene
from sidespeak_rules.state.sheet import Frame, Sheet
from sidespeak_rules.text import NotThere, key
from tests.support.rules import BRAN, BRANS_PLAYER, GM, MIRA, OGRE, OPEN_THREAD, THREAD, item, sheet
from tests.support.rulesets import only_in

pytestmark = only_in("islands")


def add(table, **how):
    table.play(GM, AddVehicle(Sheet("Kestrel"), **how))
    return table.fact(npcs.Introduced).character.id


def news(played):
    return [(event.fact, event.audience, event.befell) for event in played]


@pytest.mark.parametrize(
    ("frame", "refusal"),
    [
        (Frame(boxes=0), ("number of boxes", 0, 1, 12)),
        (Frame(speed=21), ("speed", 21, -3, 20)),
        (Frame(quality=-4), ("quality of a vehicle", -4, -3, 20)),
    ],
)
def test_its_numbers_keep_to_their_ranges(table, frame, refusal):
    assert tuple(vars(table.refused(OutOfRange, GM, AddVehicle(Sheet("Kestrel", frame=frame)))).values()) == refusal


def test_it_is_the_partys_with_three_boxes_unless_told_otherwise_and_steered_by_a_real_skill(table):
    table.refused(Refused, GM, AddVehicle(Sheet("Kestrel", frame=Frame(steering="Juggling"))))
    written = Sheet("Kestrel")
    table.play(GM, AddVehicle(written))
    ship = table.fact(npcs.Introduced).character
    assert (ship.side, ship.sheet.frame, written.frame) == ("party", Frame(boxes=3, quality=2), None)


@pytest.mark.parametrize(("how", "stage"), [({"hidden": True}, "ready"), ({"offstage": True}, "offstage")])
def test_one_that_is_hidden_or_off_stage_is_added_in_secret(table, how, stage):
    ship = add(table, **how)
    assert (table[ship].stage, table[ship].hidden, table.event(npcs.Introduced).audience) == (stage, True, ())


def test_one_with_an_owner_is_on_their_side(table):
    ship = add(table, owner=OGRE)
    assert (table[ship].side, table[ship].leader, table[OGRE].followers) == ("opposition", OGRE, [ship])


def test_each_change_of_place_is_told_to_the_whole_scene_even_from_a_private_thread(table):
    ship = add(table)
    for action, fact in (
        (Board(ship, (BRAN,)), lambda: vehicles.Boarded((table[BRAN],), table[ship], helm=False)),
        (Board(ship, (BRAN,), helm=True), lambda: vehicles.Boarded((table[BRAN],), table[ship], helm=True)),
        (Board(ship, (BRAN,)), lambda: vehicles.LeftTheHelm(table[BRAN], table[ship])),
        (GoAshore(BRAN), lambda: vehicles.WentAshore(table[BRAN], table[ship])),
    ):
        assert news(table.play(BRAN, action, thread=THREAD)) == [(fact(), None, (ship, BRAN))]
    assert (table[BRAN].aboard, table[ship].helm) == (None, None)


def test_whoever_boards_or_leaves_unseen_is_known_only_to_the_gm(table):
    ship, shade = add(table), table.npc(sheet("Shade"), hidden=True)
    actions = Board(ship, (shade,)), Board(ship, (shade,), helm=True), Board(ship, (shade,)), GoAshore(shade)
    assert [event.audience for action in actions for event in table.play(GM, action)] == [()] * 4


def test_a_player_who_boards_one_that_only_they_know_of_hears_of_it_alone(table):
    ship = add(table, hidden=True)
    table.arrange(ship, known_to=[BRANS_PLAYER])
    events = [*table.play(BRAN, Board(ship, (BRAN,))), *table.play(BRAN, GoAshore(BRAN))]
    assert [event.audience for event in events] == [(BRANS_PLAYER,)] * 2


def test_a_party_that_boards_leaves_the_helm_where_it_is(table):
    ship = table.vehicle(helm=BRAN)
    table.play(GM, Board(ship, (BRAN, MIRA)))
    assert (table.fact(vehicles.Boarded).characters, table[ship].helm) == ((table[MIRA],), BRAN)
    for action, first in (
        (Board(ship, (BRAN, MIRA)), BRAN),
        (Board(ship, (MIRA, BRAN)), MIRA),
        (Board(ship, (BRAN,), True), BRAN),
    ):
        assert vars(table.refused(vehicles.AlreadyAboard, GM, action)) == {
            "character": table[first],
            "vehicle": table[ship],
        }


def test_a_passenger_who_leaves_does_not_empty_the_helm_and_a_helm_who_boards_another_does(table):
    ship, boat = table.vehicle(helm=BRAN, crew=[MIRA]), table.vehicle("Longboat")
    table.play(MIRA, GoAshore(MIRA))
    assert table[ship].helm == BRAN
    table.play(BRAN, Board(boat, (BRAN,)))
    assert (table[ship].helm, table[boat].helm, table[BRAN].aboard) == (None, None, boat)


def test_only_a_vehicle_is_boarded_by_a_person_and_steered_by_one_who_is_up(table):
    ship, foe = table.vehicle(), table.vehicle("Sea Wolf", side="opposition")
    assert table.refused(people.WrongKind, BRAN, Board(OGRE, (BRAN,))).wanted == ("vehicle",)
    table.refused(people.IsAVehicle, GM, Board(ship, (foe,)))
    assert table.refused(OnlyTheGM, BRAN, Board(foe, (BRAN,), helm=True)).to == "seize a helm"
    table.arrange(BRAN, wounds=Wounds(taken_out=True))
    table.refused(people.IsOut, BRAN, Board(ship, (BRAN,), helm=True))
    table.play(BRAN, Board(ship, (BRAN,)))


def test_nobody_is_told_of_a_helm_that_was_an_npcs_or_their_own(table):
    mate, second = table.npc(sheet("Mate"), side="party"), table.pc(sheet("Second"), BRANS_PLAYER)
    ship = table.vehicle(helm=mate)
    assert [table.play(one, Board(ship, (one,), helm=True)).calls for one in (BRAN, second)] == [[], []]


def test_boarding_brings_a_vehicle_on_stage_and_into_a_conflict(table):
    ship = add(table, offstage=True)
    table.fight()
    table.play(GM, Board(ship, (BRAN,)))
    assert (table[ship].is_in(MAIN_SCENE), table[ship].stage) == (True, "engaged")


def test_each_is_offered_the_places_that_they_do_not_have(table):
    ship, foe = table.vehicle(crew=[MIRA]), table.vehicle("Sea Wolf", side="opposition")
    assert table.options(BRAN, Board, GoAshore) == [
        Board(ship, (BRAN,)),
        Board(ship, (BRAN,), True),
        Board(foe, (BRAN,)),
    ]
    assert table.options(MIRA, Board, GoAshore) == [Board(ship, (MIRA,), True), Board(foe, (MIRA,)), GoAshore(MIRA)]


def test_removing_one_puts_only_its_own_crew_ashore(table):
    ship, boat = table.vehicle(crew=[BRAN]), table.vehicle("Longboat", crew=[MIRA])
    table.play(GM, RemoveNpc(ship))
    assert (table[BRAN].aboard, table[MIRA].aboard) == (None, boat)


def test_a_player_reads_the_sheet_of_their_own_sides_vehicles_alone(table):
    asked = table.vehicle(), table.vehicle("Sea Wolf", side="opposition"), MIRA
    assert [people.is_on_users_side(table.seen(BRAN), table[one]) for one in asked] == [True, False, False]


def test_a_boarder_given_the_helm_knows_its_gear(table):
    cannon = item("Cannon", skill="Guns")
    foe = table.vehicle("Sea Wolf", gear=[cannon], side="opposition", helm=BRAN, crew=[MIRA])
    assert [people.fittings(table.seen(), table[foe], table[one]) for one in (BRAN, MIRA)] == [[cannon], []]


def test_it_goes_to_a_thread_with_its_own_crew_and_comes_back_with_its_player_characters(table):
    cook = table.npc(sheet("Cook"), side="party")
    ship = table.vehicle(helm=BRAN, crew=[cook, OGRE])
    table.play(GM, StartScene("Docks"))
    table.play(GM, StartScene("At Sea", with_=(BRAN,)), thread=OPEN_THREAD)
    assert [table[one].scene for one in (ship, cook, OGRE)] == [OPEN_THREAD, OPEN_THREAD, MAIN_SCENE]
    table.play(GM, EndScene(), thread=OPEN_THREAD)
    assert (table[ship].is_in(MAIN_SCENE), table[ship].helm) == (True, BRAN)


def test_between_scenes_it_stays_behind_with_a_crew_who_sit_the_next_one_out(table):
    ship = table.vehicle(helm=MIRA)
    table.play(GM, StartScene("Docks", with_=(BRAN,)))
    assert (table[ship].stage, table[MIRA].stage) == ("offstage", "offstage")


def test_its_helm_sprints_for_it_with_their_steering(table):
    ship = table.vehicle(helm=BRAN)
    table.ship()
    side = table[table.play(BRAN, Move(ship, key("Waist"), sprint=True)).card].actor
    assert (side.character, side.skill, side.vehicle) == (BRAN, "Sailing", ship)
    table.arrange(ship, wounds=Wounds(taken_out=True))
    assert table.refused(people.IsOut, GM, Move(ship, key("Top"))).character.id == ship


def test_boarding_unseen_in_a_private_thread_is_told_there_alone(table):
    ship = add(table, hidden=True)
    table.arrange(ship, known_to=[THREAD])
    assert [event.audience for event in table.play(BRAN, Board(ship, (BRAN,)), thread=THREAD)] == [
        (BRANS_PLAYER, THREAD)
    ]


@pytest.mark.parametrize("thread", [None, OPEN_THREAD])
def test_a_party_vehicles_own_hands_sail_on_with_it_after_a_scene_ends(table, thread):
    cook = table.npc(sheet("Cook"), side="party")
    ship = table.vehicle(helm=cook, crew=[BRAN, MIRA])
    table.play(GM, StartScene("Quay"), thread=thread)
    table.play(GM, EndScene(), thread=thread)
    table.play(GM, StartScene("At Sea"))
    seen = table.seen()
    assert people.helm(seen, seen.character(ship)).id == cook
    table.play(GM, EndScene())
    table.play(GM, PrepareScene(PreparedScene(name="Ball")))
    table.play(GM, StartScene("Ball"))
    assert (table[ship].stage, table[cook].stage) == ("offstage", "offstage")


def test_nobody_cannot_go_aboard(table):
    table.refused(NotThere, GM, Board(table.vehicle(), ()))
