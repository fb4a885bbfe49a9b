import pytest

from sidespeak_rules.characters.approval import SubmitCharacter
from sidespeak_rules.engine import stage
from sidespeak_rules.engine.aspects import aspect_id
from sidespeak_rules.engine.secrets.secrecy import Overheard
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.extras.magic import Cast
from sidespeak_rules.fate3.assessing import Guess
from sidespeak_rules.limits import NoRoom, OutOfRange
from sidespeak_rules.maths.zones import Zone
from sidespeak_rules.moves.conflicts import ConflictEnded, StartConflict
from sidespeak_rules.moves.recovery import Healed
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.scenes import ending as scene_ending
from sidespeak_rules.moves.scenes import scene_setup
from sidespeak_rules.moves.scenes import starting as scene_starting
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.moves.scenes.scene_setup import LayZone, RemoveAspect, RevealAspect, SetAspect
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.aspects import Placed
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.character import Character, Consequence, Wounds
from sidespeak_rules.state.scene import Scene
from sidespeak_rules.text import Blank, NotThere, key
from tests.support.rules import BRAN, GM, MIRA, OGRE, STRANGER, THREAD, sheet
from tests.support.rulesets import games_with

WINDED, RIBS = Consequence("mild", "Winded"), Consequence("moderate", "Ribs")
SMOKE, TRAPDOOR = aspect_id(MAIN_SCENE, "Smoke"), aspect_id(MAIN_SCENE, "Trapdoor")


def told(played):
    return [(type(event.fact), event.audience) for event in played]


def test_a_scene_begins_with_its_aspects_and_its_zones_in_a_line(table):
    played = table.play(GM, StartScene("Docks", ("Smoke",), ("Trapdoor",), (("Deck", 0), ("Mast", 2), ("Top", 0))))
    assert told(played) == [(scene_starting.SceneBegan, None), (scene_setup.AspectSet, ()), (stage.Entered, None)]
    assert table.fact(scene_starting.SceneBegan) == scene_starting.SceneBegan("Docks", ("Smoke",))
    assert table.scene.aspects.placed == [Placed(name="Smoke", known_to=None), Placed(name="Trapdoor", known_to=[])]
    assert table.scene.zones == [
        Zone("Deck", {"Mast": 2}),
        Zone("Mast", {"Deck": 2, "Top": 0}),
        Zone("Top", {"Mast": 0}),
    ]


def test_play_that_had_no_name_gains_one_and_a_named_scene_ends(table):
    table.arrange(BRAN, wounds=Wounds({"Health": [1]}))
    table.play(GM, SetAspect("Trapdoor", hidden=True))
    table.play(GM, StartScene("Docks"))
    assert (table.marks(BRAN), table.fact(scene_starting.SceneBegan).aspects) == ([1], ())
    table.play(GM, StartScene("Tavern"))
    assert (table.marks(BRAN), table.fact(scene_ending.SceneEnded).name, table.scene) == (
        [],
        "Docks",
        Scene(name="Tavern"),
    )


def test_only_the_gm_starts_a_scene_with_names_and_not_unasked_from_a_private_thread(table):
    table.refused(OnlyTheGM, BRAN, StartScene("Docks"))
    assert table.refused(scene_starting.WhoComes, GM, StartScene("Docks"), thread=THREAD).at_hand == ()
    assert table.refused(Blank, GM, StartScene()).what == "scene's name"
    assert table.refused(Blank, GM, StartScene("Docks", (" ",))).what == "aspect"


def test_a_scene_with_open_cards_ends_only_if_the_gm_agrees_at_that_moment(table):
    table.play(GM, StartScene("Docks"))
    hit, guess = table.attack(OGRE, BRAN, by=2), table.play(MIRA, Guess(MIRA, "Dark")).card
    starting = table.refused(scene_ending.CardsAreOpen, GM, StartScene("Tavern"))
    ending = table.refused(scene_ending.CardsAreOpen, GM, EndScene(keep_mild=True))
    cards, moment = (table[hit], table[guess]), table.seen().number
    assert vars(starting) == {"cards": cards, "ending": StartScene("Tavern", despite=moment), "despite": moment}
    assert vars(ending) == {"cards": cards, "ending": EndScene(False, True, moment, MAIN_SCENE), "despite": moment}
    table.play(MIRA, Guess(MIRA, "Wet"))
    table.refused(NotThere, GM, ending.ending)
    table.refused(scene_ending.CardsAreOpen, GM, starting.ending)
    table.play(GM, EndScene(despite=moment + 1))
    assert (table[hit], table[guess], table[BRAN].cards, table.marks(BRAN)) == (None, None, [], [])


def test_a_sheet_that_waits_for_the_gm_outlasts_the_scene(table):
    card = table.play(STRANGER, SubmitCharacter(Character(0, sheet("Newcomer")))).card
    assert told(table.play(GM, EndScene())) == [(scene_ending.SceneEnded, None)]
    assert table[card]


@pytest.mark.parametrize(
    ("keep_stress", "keep_mild", "marks", "left"),
    [(False, False, {}, [RIBS]), (True, False, {"Health": [2]}, [RIBS]), (False, True, {}, [WINDED, RIBS])],
)
def test_stress_mild_consequences_and_being_out_end_with_the_scene(table, keep_stress, keep_mild, marks, left):
    table.arrange(BRAN, wounds=Wounds({"Health": [2]}, [WINDED, RIBS], taken_out=True))
    table.play(GM, EndScene(keep_stress, keep_mild))
    assert table[BRAN].wounds == Wounds(marks, left)
    assert table.fact(Healed) == Healed(table[BRAN], not keep_stress, () if keep_mild else (WINDED,), was_out=True)


@pytest.mark.parametrize("wounds", [Wounds({"Health": [1]}), Wounds(consequences=[WINDED]), Wounds(taken_out=True)])
def test_whatever_a_scenes_end_clears_is_told_but_an_npcs_unseen_wounds_only_to_the_gm(table, wounds):
    for one in (BRAN, OGRE):
        table.arrange(one, wounds=wounds)
    assert told(table.play(GM, EndScene(), thread=THREAD))[1:] == [(Healed, None), (Healed, ())]


@games_with("magic")
def test_temporary_aspects_and_spells_on_places_go_with_the_scene_and_secret_ones_unsaid(table):
    table.play(GM, StartScene("Docks", ("Smoke",), ("Trapdoor",), (("Deck", 0),)))
    table.play(GM, SetAspect("Prone", BRAN))
    for place, thread in (("Quay", None), ("Crypt", THREAD)):
        table.play(MIRA, Accept(table.play(MIRA, Cast(MIRA, place=place), thread=thread).card))
    table.play(GM, EndScene())
    assert table.fact(scene_ending.GoneFromScene) == scene_ending.GoneFromScene(("Smoke",), ("Quay",))
    assert (table.fact(Healed).aspects, table[BRAN].aspects.placed, table.scene) == (("Prone",), [], Scene())
    table.play(GM, SetAspect("Fog"))
    assert table.play(GM, EndScene()).facts(scene_ending.GoneFromScene) == [scene_ending.GoneFromScene(("Fog",), ())]


def test_a_scenes_end_ends_its_conflict_and_sends_the_npcs_who_fought_offstage(table):
    table.play(GM, StartConflict())
    waiting = table.npc(sheet("Shade"), hidden=True)
    table.play(GM, EndScene())
    assert (len(table.facts(ConflictEnded)), table.scene.conflict) == (1, None)
    assert [table[one].stage for one in (BRAN, OGRE, waiting)] == ["ready", "offstage", "ready"]


def test_the_gm_puts_a_sticky_aspect_on_the_scene_a_zone_or_a_character(table):
    table.play(GM, LayZone("Deck"))
    table.play(GM, SetAspect("Slick", zone=key("deck")))
    assert table.scene.aspects.placed == [Placed(name="Slick", known_to=None, zone="Deck")]
    table.play(GM, SetAspect("Prone", BRAN, fragile=True))
    fact = table.fact(scene_setup.AspectSet)
    assert (fact.aspect.name, fact.bearer.id, fact.new, fact.hidden) == ("Prone", BRAN, True, False)
    assert table[BRAN].aspects.placed == [Placed(name="Prone", known_to=None, fragile=True)]
    table.refused(scene_setup.ZoneOrCharacter, GM, SetAspect("Wet", BRAN, key("Deck")))
    assert table.refused(Blank, GM, SetAspect()).what == "aspect"


def test_setting_an_aspect_again_changes_only_what_is_said(table):
    table.play(GM, SetAspect("Trapdoor", hidden=True, fragile=True))
    (event,) = table.play(GM, SetAspect("trapdoor"))
    assert (event.audience, event.fact.new, event.fact.hidden) == ((), False, True)
    assert table.scene.aspects.placed == [Placed(name="Trapdoor", known_to=[], fragile=True)]
    table.play(GM, SetAspect("Trapdoor", fragile=False))
    assert table.scene.aspects.placed == [Placed(name="Trapdoor", known_to=[])]


def test_a_characters_own_aspect_cannot_be_placed_on_them(table):
    assert table.refused(scene_setup.AlreadyAnAspect, GM, SetAspect("Slow Witted", OGRE)).of.id == OGRE


def test_an_aspect_from_a_private_thread_becomes_public_when_it_is_plainly_set_in_the_open(table):
    table.play(GM, SetAspect("Smoke"), thread=THREAD)
    table.play(GM, SetAspect("Smoke", fragile=True))
    table.play(GM, SetAspect("Smoke", hidden=True))
    assert table.scene.aspects.placed[0].known_to == [THREAD]
    table.play(GM, SetAspect("Smoke"))
    assert table.scene.aspects.placed == [Placed(name="Smoke", known_to=None, fragile=True)]


def test_the_gm_reveals_what_is_hidden_unless_it_is_on_someone_unseen(table):
    table.play(GM, StartScene("Docks", ("Smoke",), ("Trapdoor",)))
    table.npc(sheet("Shade", aspects=["Hates Bells"]), hidden=True)
    slow = aspect_id(OGRE, "Slow Witted")
    assert table.options(GM, RevealAspect) == [RevealAspect(TRAPDOOR), RevealAspect(slow)]
    (event,) = table.play(GM, RevealAspect(slow))
    assert (event.fact.aspect.name, event.fact.bearer.id, event.audience) == ("Slow Witted", OGRE, None)
    table.play(GM, RevealAspect(TRAPDOOR))
    assert table.scene.aspects.placed[1].known_to is None
    table.refused(NotThere, GM, RevealAspect(TRAPDOOR))


def test_the_gm_removes_only_temporary_aspects_and_a_hidden_one_in_secret(table):
    table.play(GM, StartScene("Docks", ("Smoke",), ("Trapdoor",)))
    table.play(GM, SetAspect("Prone", BRAN))
    prone = aspect_id(BRAN, "Prone")
    assert table.options(GM, RemoveAspect) == [RemoveAspect(each) for each in (SMOKE, TRAPDOOR, prone)]
    assert told(table.play(GM, RemoveAspect(TRAPDOOR))) == [(scene_setup.AspectRemoved, ())]
    (event,) = table.play(GM, RemoveAspect(prone))
    assert (event.fact.aspect.name, event.fact.bearer.id, event.audience) == ("Prone", BRAN, None)
    assert ([each.name for each in table.scene.aspects.placed], table[BRAN].aspects.placed) == (["Smoke"], [])


def test_a_new_zone_joins_the_last_unless_another_is_named(table):
    table.play(GM, LayZone("Deck"))
    assert table.fact(scene_setup.ZoneLaid) == scene_setup.ZoneLaid("Deck", None, 0)
    table.play(GM, LayZone("Mast"))
    table.play(GM, LayZone("Top", border=1))
    assert table.fact(scene_setup.ZoneLaid) == scene_setup.ZoneLaid("Top", "Mast", 1)
    table.play(GM, LayZone("Hold", key("Deck"), 2))
    table.play(GM, LayZone("mast", key("Deck"), 3))
    assert table.fact(scene_setup.ZoneLaid) == scene_setup.ZoneLaid("Mast", "Deck", 3)
    assert {zone.name: zone.borders for zone in table.scene.zones} == {
        "Deck": {"Mast": 3, "Hold": 2},
        "Mast": {"Deck": 3, "Top": 1},
        "Top": {"Mast": 1},
        "Hold": {"Deck": 2},
    }


def test_a_zone_that_exists_is_named_only_to_give_it_an_aspect_or_a_neighbour(table):
    table.play(GM, LayZone("Deck", aspect="Slick"))
    assert table.refused(scene_setup.ZoneExists, GM, LayZone("Deck")).name == "Deck"
    table.refused(scene_setup.ZoneExists, GM, LayZone("Deck", border=1, aspect="Dark"))
    assert told(table.play(GM, LayZone("Deck", aspect="Dark"), thread=THREAD)) == [(scene_setup.AspectSet, (THREAD,))]
    assert [(each.name, each.zone) for each in table.scene.aspects.placed] == [("Slick", "Deck"), ("Dark", "Deck")]
    assert table.refused(Overheard, GM, LayZone("Mast"), thread=THREAD).showing == "zones"


def test_a_border_lies_between_two_zones_and_a_scene_holds_twenty(table):
    assert table.refused(scene_setup.BorderNeedsTwoZones, GM, LayZone("Deck", border=1)).zone == "Deck"
    assert table.refused(Blank, GM, LayZone()).what == "zone's name"
    table.play(GM, StartScene("Maze", zones=tuple((f"Room {number}", 0) for number in range(20))))
    table.refused(scene_setup.BorderNeedsTwoZones, GM, LayZone("Room 1", key("Room 1")))
    refusal = table.refused(OutOfRange, GM, LayZone("Room 1", key("Room 2"), -1))
    assert vars(refusal) == {"what": "border", "number": -1, "low": 0, "high": 20}
    assert table.refused(NoRoom, GM, LayZone("Deck")).things == "zones in a scene"


def test_the_gm_alone_is_offered_the_scene(table):
    kinds = StartScene, EndScene, SetAspect, LayZone
    assert table.options(GM, *kinds) == [
        *(StartScene(), EndScene(despite=5), SetAspect(), SetAspect(hidden=True)),
        *(SetAspect(lasts="session"), LayZone()),
        *(SetAspect(character=one, lasts=lasts) for one in (BRAN, MIRA, OGRE) for lasts in (None, "campaign")),
    ]
    assert table.options(BRAN, *kinds) == []
