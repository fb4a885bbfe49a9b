"""Saving a scene, and opening it. Adventures, which bring several, are in `test_preparing`."""

import pytest

from sidespeak_rules import limits
from sidespeak_rules.characters.managing import Retire
from sidespeak_rules.engine import stage
from sidespeak_rules.engine.documents import pictures
from sidespeak_rules.moves.campaign.notes import AddNote
from sidespeak_rules.moves.npcs import RemoveNpc
from sidespeak_rules.moves.scenes import prepared_scenes, scene_setup, starting
from sidespeak_rules.moves.scenes.prepared_scenes import PrepareScene, RemovePlan
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.picture import Picture
from sidespeak_rules.state.preparation import Part, PreparedScene
from sidespeak_rules.text import Blank, NotThere, TooLong
from tests.support.rules import BRAN, GM, MIRA, OGRE, OPEN_THREAD, THREAD, sheet
from tests.support.rulesets import only_in

pytestmark = only_in("islands")
ZONES = [("Nave", 0), ("Stair", 1), ("Roof", 0)]
MAP = Picture("map", 10)


def prepare(table, name="Belfry", **parts):
    table.play(GM, PrepareScene(PreparedScene(name=name, **parts)))
    return table.fact(prepared_scenes.ScenePrepared).plan.id


def test_a_plan_is_kept_tidied_with_each_of_its_cast_in_it_once(table):
    plan = prepare(
        table,
        " The  Belfry",
        text=" It \n drips ",
        aspects=[" Dark "],
        hidden=[" Rot "],
        zones=[(" Nave ", 0), ("Stair", 1)],
        cast=[Part(OGRE, "nave"), Part(BRAN), Part(OGRE, "stair")],
    )
    assert table[plan] == PreparedScene(
        id=plan,
        name="The Belfry",
        text="It\ndrips",
        aspects=["Dark"],
        hidden=["Rot"],
        zones=ZONES[:2],
        cast=[Part(OGRE, "Stair"), Part(BRAN)],
    )


def test_only_the_gm_hears_that_a_plan_is_saved_changed_or_removed(table):
    plan = prepare(table)
    saved = [(event.fact, event.audience) for event in table.last]
    assert saved == [(prepared_scenes.ScenePrepared(table[plan], new=True), ())]
    assert (prepare(table, text="Later."), table.fact(prepared_scenes.ScenePrepared).new) == (plan, False)
    assert (table.options(GM, RemovePlan), table.options(BRAN, RemovePlan)) == ([RemovePlan(plan)], [])
    removed = [(event.fact, event.audience) for event in table.play(GM, RemovePlan(plan), thread=THREAD)]
    assert (removed, table[plan]) == ([(prepared_scenes.PlanRemoved("Belfry"), ())], None)
    table.refused(NotThere, GM, RemovePlan(plan))


@pytest.mark.parametrize(
    ("parts", "kind", "carries"),
    [
        ({"name": " "}, Blank, ("scene's name",)),
        ({"aspects": [" "]}, Blank, ("aspect",)),
        ({"hidden": [" "]}, Blank, ("aspect",)),
        ({"text": "x" * 4001}, TooLong, ("scene's text", "x" * 4001, 4000)),
        ({"zones": [("Nave", 1)]}, scene_setup.BorderNeedsTwoZones, ("Nave",)),
        ({"aspects": ["A"] * 21, "hidden": ["B"] * 20}, limits.OutOfRange, ("number of aspects in a scene", 41, 0, 40)),
        (
            {"picture": Picture("big", limits.PICTURE_BYTES + 1)},
            pictures.NoRoomForPictures,
            (limits.PICTURE_BYTES + 1,),
        ),
    ],
    ids=["name", "aspect", "hidden", "text", "border", "aspects", "picture"],
)
def test_a_plan_that_would_not_open_is_not_saved(table, parts, kind, carries):
    refusal = table.refused(kind, GM, PrepareScene(PreparedScene(**{"name": "Belfry", **parts})))
    assert tuple(vars(refusal).values()) == carries


def test_a_campaign_holds_only_so_many_plans_but_one_can_still_be_changed(table, monkeypatch):
    monkeypatch.setattr(limits, "PREPARED", 1)
    assert prepare(table) == prepare(table, text="Later.")
    refusal = table.refused(limits.NoRoom, GM, PrepareScene(PreparedScene(name="Crypt")))
    assert vars(refusal) == {"things": "prepared scenes", "limit": 1}


@pytest.mark.parametrize(
    ("plans", "typed", "opened"),
    [
        (["The Belfry"], "belfry", "The Belfry"),
        (["Abbey"], "An abbey", "Abbey"),
        (["A Crypt"], "THE crypt", "A Crypt"),
        (["A Crypt", "The Crypt"], "the crypt", "The Crypt"),
        (["A Crypt", "The Crypt"], "crypt", "crypt"),
        (["Over the Wall"], "over wall", "over wall"),
    ],
)
def test_an_article_may_be_left_off_or_added_where_only_one_plan_could_be_meant(table, plans, typed, opened):
    for name in plans:
        prepare(table, name)
    table.play(GM, StartScene(typed))
    assert table.scene.name == opened


def test_it_opens_with_its_picture_and_whatever_the_command_adds(table):
    prepare(table, picture=MAP, hidden=["Rot"], zones=ZONES[:2])
    table.play(GM, StartScene("Belfry", hidden=("Bats",), zones=(("Roof", 0),)))
    assert table.fact(starting.SceneBegan) == starting.SceneBegan("Belfry", (), "", MAP)
    assert [(each.name, each.known_to) for each in table.scene.aspects.placed] == [("Rot", []), ("Bats", [])]
    assert [zone.name for zone in table.scene.zones] == ["Nave", "Stair", "Roof"]


def test_its_cast_is_met_but_the_hidden_enter_unseen_and_the_retired_not_at_all(table):
    spy, shade = table.npc(sheet("Spy"), offstage=True), table.npc(sheet("Shade"), offstage=True, hidden=True)
    table.play(GM, StartScene("Docks"))
    prepare(table, zones=ZONES, cast=[Part(spy), Part(shade, "Roof"), Part(MIRA, "Stair")])
    table.play(MIRA, Retire(MIRA))
    table.play(GM, StartScene("Belfry"), thread=OPEN_THREAD)
    assert table.fact(stage.Entered) == stage.Entered((table[spy],))
    assert (table[shade].hidden, table[OPEN_THREAD].positions) == (True, {shade: "Roof"})
    assert [table[one].is_in(OPEN_THREAD) for one in (BRAN, MIRA, spy, shade)] == [True, False, True, True]


def test_a_vehicle_takes_its_crew_to_its_place_but_not_those_who_have_their_own(table):
    ship = table.vehicle(crew=[BRAN, MIRA])
    prepare(table, zones=ZONES, cast=[Part(BRAN, "Nave"), Part(ship, "Roof")])
    table.play(GM, StartScene("Belfry"))
    assert [table.zone(one) for one in (ship, BRAN, MIRA)] == ["Roof", "Nave", "Roof"]


def test_someone_removed_leaves_only_their_own_parts(table):
    plans = [
        prepare(table, name, cast=cast) for name, cast in (("Nave", [Part(OGRE), Part(BRAN)]), ("Crypt", [Part(BRAN)]))
    ]
    table.play(GM, RemoveNpc(OGRE))
    assert table.fact(prepared_scenes.LeftTheCast) == prepared_scenes.LeftTheCast("Ogre", ("Nave",))
    assert [table[plan].cast for plan in plans] == [[Part(BRAN)]] * 2


def test_the_gm_is_offered_each_plan_for_the_whole_party(table):
    prepare(table)
    assert table.options(GM, StartScene) == [StartScene(), StartScene("Belfry", whole_party=True)]


def test_pictures_are_counted_once_each_wherever_they_are_held(table):
    prepare(table, picture=MAP)
    table.play(GM, AddNote("Map", picture=MAP))
    table.play(GM, AddNote("Chart", picture=Picture("chart", 200)))
    table.arrange(MIRA, portrait=Picture("before", 3000))
    table.play(GM, StartScene("Cell", with_=(MIRA,)), thread=THREAD)
    table.arrange(MIRA, portrait=Picture("after", 40000))
    assert pictures.size(table.seen()) == 43210
