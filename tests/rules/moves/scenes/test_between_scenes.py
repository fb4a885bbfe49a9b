"""What goes along from one scene to the next: vehicles, followers, poisons and a prepared scene's cast."""

import pytest

from sidespeak_rules.characters.managing import AddCompanion
from sidespeak_rules.engine import people, stage
from sidespeak_rules.extras import hazards, vehicles
from sidespeak_rules.extras.hazards import EndHazard, Strike
from sidespeak_rules.extras.vehicles import AddVehicle, Board
from sidespeak_rules.moves.conflicts import EndExchange, StartConflict
from sidespeak_rules.moves.followers import AddMinions
from sidespeak_rules.moves.npcs import AddNpc, RemoveNpc
from sidespeak_rules.moves.scenes import starting
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.moves.scenes.entering import Enter, Leave
from sidespeak_rules.moves.scenes.prepared_scenes import PrepareScene
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.audience import EVERYONE
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.preparation import Part, PreparedScene
from sidespeak_rules.text import key
from tests.support.rules import BRAN, GM, MIRA, OGRE, OPEN_THREAD, THREAD, sheet

pytestmark = pytest.mark.only_in("islands")


def cast(table, scene=MAIN_SCENE):
    return [one.id for one in people.cast(table.seen().at(scene))]


def added(table, action, thread=THREAD):
    table.play(GM, action, thread=thread)
    return table.game.store.roster()[-1].id


def prepare(table, name, *cast):
    table.play(GM, PrepareScene(PreparedScene(name=name, cast=[Part(each, None) for each in cast])))


WAYS_OUT = pytest.mark.parametrize(
    ("way_out", "typed_in"),
    [
        (EndScene(), THREAD),
        (Leave((MIRA,)), THREAD),
        (Enter((MIRA,)), None),
        (StartScene("Quay", whole_party=True), None),
    ],
    ids=["end", "leave", "enter", "start"],
)


def require_still_secret(table, *secrets):
    assert table[MIRA].is_in(MAIN_SCENE)
    assert [each for each in secrets if table[each].seen_by(EVERYONE)] == []
    assert [event.code for event in table.last if event.audience is None and set(event.about) & set(secrets)] == []


@WAYS_OUT
@pytest.mark.parametrize("side", ["party", "opposition"])
def test_a_ship_and_its_helm_first_met_in_secret_stay_secret(table, way_out, typed_in, side):
    table.play(GM, StartScene("Cove", with_=(MIRA,)), thread=THREAD)
    captain = added(table, AddNpc(sheet("Captain"), side=side))
    ship = added(table, AddVehicle(sheet("Wolf"), side, helm=captain))
    table.play(GM, Board(ship, (MIRA,)), thread=THREAD)
    table.play(GM, way_out, thread=typed_in)
    require_still_secret(table, captain, ship)


@WAYS_OUT
def test_followers_first_met_in_secret_come_along_unseen(table, way_out, typed_in):
    table.play(GM, StartScene("Cove", with_=(MIRA,)), thread=THREAD)
    imp = added(table, AddCompanion(sheet("Imp"), MIRA, exception=True))
    rats = added(table, AddMinions(sheet("Rats"), 3, 1, leader=MIRA))
    table.play(GM, way_out, thread=typed_in)
    require_still_secret(table, imp, rats)
    assert {imp, rats} <= set(cast(table))
    assert table.event(stage.StillASecret).about == (imp, rats)


def test_a_stowaway_first_met_in_secret_stays_secret_when_the_ship_comes_back(table):
    ship = table.vehicle(helm=MIRA)
    table.play(GM, StartScene("Cove", with_=(MIRA,)), thread=THREAD)
    stowaway = added(table, AddNpc(sheet("Stowaway"), side="party"))
    table.play(GM, Board(ship, (stowaway,)), thread=THREAD)
    table.play(GM, EndScene(), thread=THREAD)
    require_still_secret(table, stowaway)
    assert ship in cast(table)


def test_the_gm_shows_someone_met_in_secret_and_their_minions_by_bringing_them_on(table):
    table.play(GM, StartScene("Cove", with_=(MIRA,)), thread=THREAD)
    captain = added(table, AddNpc(sheet("Captain")))
    crew = added(table, AddMinions(sheet("Crew"), 3, 1, leader=captain))
    table.play(GM, EndScene(), thread=THREAD)
    table.play(GM, Enter((captain,)))
    assert [table[each].hidden for each in (captain, crew)] == [False, False]


def boarding(table):
    """Bran and Mira have left their Kestrel for the Ogre's Wolf. Return both ships."""
    table.play(GM, StartScene("Boarding"))
    kestrel, wolf = table.vehicle(crew=(BRAN, MIRA)), table.vehicle("Wolf", side="opposition", helm=OGRE)
    table.play(GM, Board(wolf, (BRAN, MIRA)))
    return kestrel, wolf


@pytest.mark.parametrize("ending", [EndScene(), StartScene("Harbour")])
def test_boarders_go_on_in_their_own_ship_and_the_enemy_stays_behind(table, ending):
    kestrel, _ = boarding(table)
    table.play(GM, ending)
    assert cast(table) == [BRAN, MIRA, kestrel]
    assert table.fact(vehicles.Boarded).vehicle.id == table[BRAN].aboard == kestrel


def test_boarders_with_no_ship_of_their_own_step_off(table):
    kestrel, _ = boarding(table)
    table.play(GM, RemoveNpc(kestrel))
    table.play(GM, EndScene())
    assert cast(table) == [BRAN, MIRA]
    assert [fact.character.aboard for fact in table.facts(vehicles.WentAshore)] == [None, None]


def test_a_ship_whose_helm_the_party_has_taken_goes_on_without_its_beaten_crew(table):
    _, wolf = boarding(table)
    table.play(GM, Board(wolf, (BRAN,), helm=True))
    table.play(GM, StartScene("Harbour"))
    assert cast(table) == [BRAN, MIRA, wolf]


def test_boarders_stay_aboard_an_enemy_ship_that_is_in_the_next_scenes_cast(table):
    _, wolf = boarding(table)
    prepare(table, "The Brig", wolf)
    table.play(GM, StartScene("The Brig"))
    assert table[BRAN].aboard == wolf


def poisoned_in_a_fight(table):
    table.play(GM, StartScene("Docks"))
    table.fight()
    table.play(GM, Strike("Venom", (BRAN, MIRA), rating=0, repeat=True))


def poisons(table, scene):
    seen = table.seen().at(scene)
    return [(each.name, [one.id for one in hazards.victims_of(seen, each)]) for each in seen.scene.hazards]


@pytest.mark.parametrize("thread", [THREAD, OPEN_THREAD])
def test_a_poison_follows_its_victim_into_another_scene_and_back_to_the_fight(table, thread):
    poisoned_in_a_fight(table)
    table.play(GM, StartScene("Hold", with_=(MIRA,)), thread=thread)
    assert poisons(table, MAIN_SCENE) == [("Venom", [BRAN])]
    table.play(GM, StartConflict(), thread=thread)
    struck = table.play(GM, EndExchange(1), thread=thread).table.record.posted
    assert [table[card].defence.character for card in struck] == [MIRA]
    table.play(GM, EndScene(), thread=thread)
    assert poisons(table, MAIN_SCENE) == [("Venom", [BRAN, MIRA])]


def test_a_poison_that_is_ended_in_the_other_scene_stays_ended(table):
    poisoned_in_a_fight(table)
    table.play(GM, StartScene("Hold", with_=(MIRA,)), thread=THREAD)
    table.play(GM, EndHazard(key("Venom")), thread=THREAD)
    table.play(GM, Leave((MIRA,)), thread=THREAD)
    assert poisons(table, MAIN_SCENE) == [("Venom", [BRAN])]


def test_a_poison_ends_with_the_scene_of_its_victim(table):
    poisoned_in_a_fight(table)
    table.play(GM, StartScene("Harbour"))
    assert poisons(table, MAIN_SCENE) == []


def test_someone_who_shakes_a_poison_off_at_once_is_not_named_among_its_victims(table):
    table.arrange(BRAN, skills={"Athletics": 3})
    table.game.narrator = lambda seen, fact, _viewer: (
        str([one.id for one in hazards.victims_of(seen, fact.hazard)])
        if isinstance(fact, hazards.HazardRepeats)
        else ""
    )
    table.play(GM, Strike("Venom", (BRAN, MIRA), rating=0, repeat=True))
    assert table.event(hazards.HazardRepeats).text == str([MIRA])


def test_a_poison_that_everyone_shakes_off_at_once_is_not_said_to_go_on(table):
    table.play(GM, Strike("Venom", (BRAN,), rating=-3, repeat=True))
    assert table.facts(hazards.HazardRepeats) == []


@pytest.mark.parametrize(("take", "where"), [(True, OPEN_THREAD), (False, MAIN_SCENE)])
def test_a_prepared_scene_asks_before_it_takes_its_cast_from_a_fight(table, take, where):
    prepare(table, "Lair", OGRE)
    table.play(GM, StartScene("Docks"))
    table.fight()
    refusal = table.refused(starting.CastIsBusy, GM, StartScene("Lair", with_=(MIRA,)), thread=OPEN_THREAD)
    assert refusal.busy == (table[OGRE],)
    table.play(GM, StartScene("Lair", with_=(MIRA,), take_busy_cast=take), thread=OPEN_THREAD)
    assert table[OGRE].is_in(where)


def test_a_prepared_scene_takes_its_cast_from_a_scene_that_it_ends(table):
    prepare(table, "Lair", OGRE)
    table.play(GM, StartScene("Docks"))
    table.play(GM, StartScene("Lair"), thread=OPEN_THREAD)
    assert table[OGRE].is_in(OPEN_THREAD)
