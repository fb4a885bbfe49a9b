"""Coming into a scene and going out of it, and what the end of one does to those who were there."""

import pytest

from sidespeak_rules import limits
from sidespeak_rules.characters.managing import Lend, LentToYou
from sidespeak_rules.engine import people, stage
from sidespeak_rules.engine.stage import YouAreInAScene
from sidespeak_rules.extras.alarms import SetAlarm
from sidespeak_rules.fate3.assessing import Assess, Guess
from sidespeak_rules.fate3.blocking import Block
from sidespeak_rules.moves.attacking import Attack
from sidespeak_rules.moves.hits.consequences_without_a_hit import Suffer
from sidespeak_rules.moves.npcs import AddNpc
from sidespeak_rules.moves.recovery import Healed
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.rolls.calls import CallForRolls
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.moves.scenes import ending, starting
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.moves.scenes.entering import Enter, Leave
from sidespeak_rules.moves.scenes.scene_setup import SetAspect
from sidespeak_rules.moves.scenes.starting import StartScene, WhoComes
from sidespeak_rules.state.campaign import BACKDROP, MAIN_SCENE
from sidespeak_rules.state.character import Shown, Wounds
from sidespeak_rules.state.effects import Used
from sidespeak_rules.state.scene import Scene
from sidespeak_rules.text import NotThere
from tests.support.rules import (
    BRAN,
    BRANS_PLAYER,
    GM,
    MIRA,
    MIRAS_PLAYER,
    OGRE,
    OPEN_THREAD,
    STRANGER,
    THREAD,
    sheet,
    stunt,
)
from tests.support.rulesets import only_in

pytestmark = only_in("islands")
HURT = Wounds({"Health": [1]})


def told(played):
    return [(type(event.fact), event.audience, event.scene) for event in played]


def cast(table, scene=MAIN_SCENE):
    return [one.id for one in people.cast(table.seen().at(scene))]


def ball(table, thread=OPEN_THREAD):
    """Bran and the Ogre are on the Docks, and Mira is at a ball."""
    table.play(GM, StartScene("Docks"))
    table.play(GM, StartScene("Ball", with_=(MIRA,)), thread=thread)


# Starting


def test_the_scene_that_is_left_hears_who_went_and_only_they_are_called_to_the_new_one(table):
    table.play(MIRA, Lend(MIRA, STRANGER))
    ball(table)
    assert told(table.last) == [(stage.Left, None, MAIN_SCENE), (starting.SceneBegan, None, OPEN_THREAD)]
    assert table.fact(stage.Left).characters == (table[MIRA],)
    assert [(call.users, call.fact, call.scene) for call in table.last.calls] == [
        ([STRANGER], stage.YouAreInAScene("Ball"), OPEN_THREAD)
    ]


def test_nobody_is_called_to_the_channels_scene_even_if_it_is_started_from_a_thread(table):
    table.play(GM, StartScene("Docks", in_the_channel=True), thread=THREAD)
    assert (table.scene.name, table[THREAD], table.called()) == ("Docks", None, [])
    assert {event.audience for event in table.last} == {None}


def test_an_npc_added_between_scenes_is_in_the_next_unless_that_is_for_some_by_name(table):
    table.play(GM, StartScene("Ball", with_=(MIRA,)), thread=OPEN_THREAD)
    assert (cast(table), cast(table, OPEN_THREAD), table.facts(stage.Left)) == ([BRAN, OGRE], [MIRA], [])
    table.play(GM, StartScene("Reef", whole_party=True), thread=OPEN_THREAD)
    assert (cast(table), table.fact(stage.Entered).characters) == ([], (table[OGRE],))


def test_the_channels_scene_waits_for_those_who_all_go_by_name_but_a_threads_ends(table):
    ball(table)
    table.play(GM, StartScene("Cell", with_=(BRAN, MIRA)), thread=THREAD)
    assert ([fact.name for fact in table.facts(ending.SceneEnded)], table.scene.name) == (["Ball"], "Docks")
    assert (cast(table), cast(table, THREAD), table[OPEN_THREAD]) == ([OGRE], [BRAN, MIRA], None)


def test_a_threads_scene_goes_on_while_a_player_character_stays(table):
    table.play(GM, StartScene("Ball"), thread=OPEN_THREAD)
    table.play(GM, StartScene("Cell", with_=(MIRA,)), thread=THREAD)
    assert (table.facts(ending.SceneEnded), cast(table, OPEN_THREAD)) == ([], [BRAN, OGRE])


def test_the_channels_scene_is_empty_once_the_whole_party_has_gone_to_a_thread(table):
    table.play(GM, StartScene("Docks", ("Smoke",)))
    table.play(GM, StartScene("Ball"), thread=OPEN_THREAD)
    assert (table[MAIN_SCENE], cast(table, OPEN_THREAD), table[OGRE].stage) == (Scene(), [BRAN, MIRA], "offstage")


def test_whoever_is_not_named_for_the_channels_scene_sits_it_out_until_it_ends(table):
    table.play(GM, StartScene("Docks", with_=(BRAN,)))
    assert table[MIRA].stage == "offstage"
    table.play(GM, EndScene())
    assert (table.fact(ending.Rejoined).characters, cast(table)) == ((table[MIRA],), [BRAN, MIRA])


def test_a_conflict_elsewhere_ends_only_if_the_whole_party_is_asked_for(table):
    table.fight()
    assert vars(table.refused(starting.WhoComes, GM, StartScene("Reef"), thread=OPEN_THREAD)) == {
        "at_hand": (),
        "ends_a_conflict": True,
        "ends_a_split": False,
    }
    table.play(GM, StartScene("Reef", whole_party=True), thread=OPEN_THREAD)
    assert (table.scene.conflict, cast(table, OPEN_THREAD)) == (None, [BRAN, MIRA])


def test_the_gms_own_character_is_not_taken_to_be_at_hand_in_every_private_thread(table):
    table.pc(sheet("Pell"), GM)
    assert table.refused(starting.WhoComes, GM, StartScene("Cell"), thread=THREAD).at_hand == ()


def test_only_so_many_scenes_run_at_once_not_counting_one_that_ends(table, monkeypatch):
    monkeypatch.setattr(limits, "SCENES", 2)
    ball(table)
    refusal = table.refused(limits.NoRoom, GM, StartScene("Cell", with_=(BRAN,)), thread=THREAD)
    assert vars(refusal) == {"things": "scenes at once", "limit": 2}
    table.play(GM, StartScene("Cell", with_=(MIRA,)), thread=THREAD)


def test_a_new_scene_drops_the_open_cards_once_the_gm_has_agreed(table):
    table.play(GM, StartScene("Docks"))
    hit = table.attack(OGRE, BRAN, by=2)
    table.play(GM, table.refused(ending.CardsAreOpen, GM, StartScene("Tavern")).ending)
    assert (table.scene.name, table[hit], table.marks(BRAN)) == ("Tavern", None, [])


def test_a_secret_scene_begins_with_its_aspects_for_those_in_it(table):
    table.play(GM, StartScene("Cell", ("Damp",), ("Loose Bar",), with_=(MIRA,)), thread=THREAD)
    began = table.event(starting.SceneBegan)
    assert (began.fact.aspects, began.audience) == (("Damp",), (MIRAS_PLAYER, THREAD))
    table.play(GM, SetAspect("Chained", MIRA), thread=THREAD)
    table.play(GM, EndScene(), thread=THREAD)
    assert (table.fact(ending.GoneFromScene).aspects, table.fact(Healed).aspects) == (("Damp",), ("Chained",))


# Entering and leaving


def test_those_who_enter_are_met_and_someone_hidden_is_known_only_to_the_gm(table):
    spy, shade = table.npc(sheet("Spy"), offstage=True), table.npc(sheet("Shade"), offstage=True, hidden=True)
    played = table.play(GM, Enter((spy, shade)))
    assert [(event.fact, event.audience, event.befell) for event in played] == [
        (stage.Entered((table[spy],)), None, (spy,)),
        (stage.Entered((table[shade],)), (), ()),
    ]


def test_a_player_character_who_is_brought_in_is_called_there_and_is_nobody_new(table):
    ball(table)
    table.play(GM, Enter((BRAN,)), thread=OPEN_THREAD)
    assert told(table.last) == [(stage.Left, None, MAIN_SCENE), (stage.Entered, None, OPEN_THREAD)]
    assert (table.called(), table.event(stage.Entered).story) == ([(BRANS_PLAYER, stage.YouAreInAScene)], None)


def test_a_companion_comes_along_but_minions_only_if_attached(table):
    ball(table)
    cat, thugs = table.companion(sheet("Cat"), OGRE), table.minions(3, 1, leader=OGRE)
    table.arrange(cat, attached=False)
    table.arrange(thugs, attached=False)
    table.play(GM, Enter((OGRE,)), thread=OPEN_THREAD)
    assert (cast(table), cast(table, OPEN_THREAD), table.called()) == ([BRAN, thugs], [MIRA, OGRE, cat], [])


def test_minions_who_leave_without_their_leader_are_no_longer_attached(table):
    thugs = table.minions(3, 1, leader=OGRE)
    table.play(GM, Leave((OGRE,)))
    table.play(GM, Enter((OGRE,)))
    assert table[thugs].attached
    table.play(GM, Leave((thugs,)))
    assert (table[thugs].attached, cast(table)) == (False, [BRAN, MIRA, OGRE])


def test_leaving_is_told_aloud_only_of_someone_seen_in_a_scene_under_way(table):
    def leave(one):
        return [(event.fact.characters[0].id, event.audience) for event in table.play(GM, Leave((one,)))]

    shade, spy = table.npc(sheet("Shade"), hidden=True), table.npc(sheet("Spy"))
    assert leave(spy) == [(spy, ())]
    table.play(GM, StartScene("Docks"))
    assert (leave(shade), leave(OGRE)) == ([(shade, ())], [(OGRE, None)])
    assert table.scene.left == [OGRE, shade]


def test_from_a_threads_scene_a_player_character_goes_back_to_the_channels_and_an_npc_off_stage(table):
    table.play(GM, StartScene("Ball"), thread=OPEN_THREAD)
    table.play(GM, Leave((MIRA, OGRE)), thread=OPEN_THREAD)
    assert (cast(table), cast(table, OPEN_THREAD), table[OGRE].stage) == ([MIRA], [BRAN], "offstage")
    rejoined = table.event(ending.Rejoined)
    assert (rejoined.fact.characters, rejoined.scene) == ((table[MIRA],), MAIN_SCENE)
    table.play(GM, Leave((MIRA,)))
    assert table[MIRA].stage == "offstage"


def test_an_offer_holds_its_parties_in_the_scene_and_nobody_else(table):
    offer = table.play(MIRA, Guess(MIRA, "Dim", OGRE)).card
    assert table.refused(stage.CardIsOpen, GM, Leave((OGRE,))).card.id == offer
    table.play(GM, Leave((BRAN,)))
    assert table[offer].parties == [MIRA, OGRE]


def test_a_player_hears_of_leaving_a_secret_scene_and_then_no_longer_sees_it(table):
    table.play(GM, StartScene("Cell", whole_party=True), thread=THREAD)
    table.play(GM, Leave((MIRA,)), thread=THREAD)
    assert table.event(stage.Left).audience == (BRANS_PLAYER, MIRAS_PLAYER, THREAD)
    assert [table.seen(who).secrecy.knows_of(table[THREAD]) for who in (BRAN, MIRA, STRANGER)] == [True, False, False]


def test_no_player_pulls_another_into_a_secret_scene_but_may_walk_in(table):
    table.play(GM, StartScene("Cell", with_=(MIRA,)), thread=THREAD)
    table.refused(stage.Elsewhere, MIRA, Attack(MIRA, BRAN), thread=THREAD)
    table.attack(MIRA, OGRE, thread=THREAD)
    table.play(BRAN, Block(BRAN, "Might", action="Leaving"), thread=THREAD)
    assert cast(table, THREAD) == [BRAN, MIRA, OGRE]


def test_an_aside_shows_someone_off_stage_only_to_its_thread_and_reaches_no_other_scene(table):
    ball(table)
    spy = table.npc(sheet("Spy"), offstage=True)
    table.attack(spy, BRAN, thread=THREAD)
    assert (table[spy].stage, table[spy].hidden, table[spy].known_to) == ("offstage", True, [BRANS_PLAYER, THREAD])
    assert table.refused(stage.Elsewhere, GM, Attack(BRAN, MIRA), thread=THREAD).character.id == MIRA


def test_a_plain_roll_typed_in_another_scenes_thread_stays_in_its_rollers_own(table):
    ball(table)
    assert table[table.play(BRAN, MakeRoll(BRAN, "Might"), thread=OPEN_THREAD).card].scene == MAIN_SCENE
    table.play(GM, EndScene())
    assert table[table.play(BRAN, MakeRoll(BRAN, "Might"), thread=OPEN_THREAD).card].scene == OPEN_THREAD


def test_the_gm_is_offered_each_persons_way_in_or_out_and_in_a_thread_a_scene_for_each_player_character(table):
    spy = table.npc(sheet("Spy"), offstage=True)
    assert table.options(GM, Enter, Leave) == [Leave((BRAN,)), Leave((MIRA,)), Leave((OGRE,)), Enter((spy,))]
    alone = [StartScene(with_=(BRAN,)), StartScene(with_=(MIRA,))]
    assert table.options(GM, StartScene, thread=OPEN_THREAD) == [StartScene(), *alone]
    assert table.options(GM, StartScene, thread=THREAD) == [StartScene(whole_party=True), *alone]


# Ending


def test_a_scenes_end_leaves_another_scenes_cards_and_wounds_alone(table):
    ball(table)
    table.arrange(OGRE, wounds=HURT)
    table.play(GM, Leave((OGRE,)))
    table.arrange(BRAN, wounds=HURT)
    cards = table.attack(BRAN, table.npc(sheet("Wolf")), by=1), table.play(BRAN, Guess(BRAN, "Dark")).card
    table.play(GM, EndScene(scene=OPEN_THREAD))
    assert (table.fact(ending.SceneEnded).name, table.marks(BRAN), table.marks(OGRE)) == ("Ball", [1], [1])
    assert all(table[card] for card in cards)
    table.refused(NotThere, GM, EndScene(scene=OPEN_THREAD))


def test_an_unanswered_call_for_rolls_is_an_open_card(table):
    call = table.play(GM, CallForRolls("Might")).card
    assert table.refused(ending.CardsAreOpen, GM, EndScene()).cards == (table[call],)


def test_a_side_scene_is_a_breather_when_there_is_no_fight_to_go_back_to(table):
    ball(table)
    table.arrange(MIRA, wounds=HURT)
    table.play(GM, Leave((BRAN,)))
    table.play(GM, EndScene(), thread=OPEN_THREAD)
    assert (table.marks(MIRA), cast(table)) == ([], [MIRA, OGRE])


def test_going_on_to_another_side_scene_is_a_breather_even_from_a_fight(table):
    table.play(GM, StartScene("Docks"))
    table.fight()
    table.play(GM, StartScene("Ball", with_=(MIRA,)), thread=OPEN_THREAD)
    table.arrange(MIRA, wounds=HURT)
    table.play(GM, StartScene("Garden", with_=(MIRA,)), thread=OPEN_THREAD)
    assert (table.marks(MIRA), cast(table, OPEN_THREAD), table.facts(ending.Rejoined)) == ([], [MIRA], [])


def test_a_tag_on_someone_off_stage_runs_out_with_its_makers_scenes_and_nobody_elses(table):
    table.play(GM, StartScene("Docks"))
    table.play(GM, Accept(table.roll(Assess(BRAN, OGRE), by=1)))
    table.play(GM, StartScene("Tavern"))
    table.play(GM, StartScene("Ball", with_=(MIRA,)), thread=OPEN_THREAD)
    table.play(GM, EndScene(), thread=OPEN_THREAD)
    assert [tag.maker for tag in table[OGRE].aspects.tags] == [BRAN]
    table.play(GM, EndScene())
    assert table[OGRE].aspects.tags == []


def test_a_free_tag_on_an_aspect_that_lasts_ends_with_its_makers_scene(table):
    ball(table)
    table.place(BRAN, "Wanted")
    table.play(GM, SetAspect("Wanted", lasts="campaign"))
    table.play(GM, EndScene(), thread=OPEN_THREAD)
    assert [tag.maker for tag in table[BACKDROP].aspects.tags] == [BRAN]
    table.play(GM, EndScene())
    assert (table[BACKDROP].aspects.tags, bool(table[BACKDROP].aspects.find("Wanted"))) == ([], True)


def test_an_alarm_outlasts_its_scene_and_goes_where_its_people_do(table):
    ball(table)
    for who, place in ((BRAN, "Gate"), (MIRA, "Door")):
        table.arrange(who, gear=["Burglar Alarm"])
        table.play(GM, Accept(table.roll(SetAlarm(who, place))))
    table.play(GM, EndScene(), thread=OPEN_THREAD)
    table.play(GM, StartScene("Reef"), thread=OPEN_THREAD)
    assert ([alarm.name for alarm in table[OPEN_THREAD].alarms], table.scene.alarms) == (["Gate", "Door"], [])


@pytest.mark.parametrize(("room", "kept"), [(1, ["Smoke"]), (2, ["Smoke", "Masks"])])
def test_an_aspect_that_an_assessment_carries_on_goes_to_the_next_scene_if_there_is_room(
    table, monkeypatch, room, kept
):
    table.play(GM, StartScene("Docks", ("Smoke",)))
    table.play(GM, StartScene("Ball", hidden=("Masks",), with_=(MIRA,)), thread=OPEN_THREAD)
    table.play(GM, Accept(table.roll(Assess(MIRA), by=1, thread=OPEN_THREAD)))
    monkeypatch.setattr(limits, "PLACED_ASPECTS", room)
    table.play(GM, EndScene(), thread=OPEN_THREAD)
    assert [each.name for each in table.scene.aspects.placed] == kept


def test_a_wound_from_another_thread_does_not_show_when_a_secret_scene_ends(table):
    table.play(MIRA, Suffer(MIRA, ("moderate",), ("Ribs",)), thread=THREAD + 1)
    ball(table, THREAD)
    table.play(GM, EndScene(), thread=THREAD)
    assert table[MIRA].private == {"Ribs": [MIRAS_PLAYER, THREAD + 1]}


def test_in_a_conflict_elsewhere_only_a_player_character_who_left_it_misses_the_breather(table):
    table.play(GM, StartScene("Docks"))
    table.fight()
    table.play(GM, StartScene("Hold", with_=(MIRA, OGRE)), thread=OPEN_THREAD)
    for one in (MIRA, OGRE):
        table.arrange(one, wounds=HURT)
    table.play(GM, EndScene(), thread=OPEN_THREAD)
    assert (table.marks(MIRA), table.marks(OGRE), table.scene.conflict.order) == ([1], [], [BRAN, MIRA])


def test_an_npc_who_has_fought_between_scenes_is_not_in_the_next(table):
    wolf = table.npc(sheet("Wolf"))
    table.attack(OGRE, BRAN, by=-1)
    table.play(GM, StartScene("Reef"), thread=OPEN_THREAD)
    assert cast(table, OPEN_THREAD) == [BRAN, MIRA, wolf]


def test_someone_added_in_a_secret_scene_is_met_by_all_on_entering_an_open_one(table):
    ball(table, THREAD)
    table.play(GM, AddNpc(sheet("Duke")), thread=THREAD)
    duke = table.game.store.roster()[-1].id
    assert (table[duke].known_to, table[duke].veil.thread) == ([MIRAS_PLAYER, THREAD], THREAD)
    table.play(GM, Enter((duke,)))
    assert (table[duke].hidden, table[duke].unmet, table[duke].known_to, table[duke].veil) == (False, False, [], None)


def test_a_companion_is_added_beside_its_leader_wherever_that_is(table):
    ball(table)
    spy = table.npc(sheet("Spy"), offstage=True)
    pip, cat = table.companion(sheet("Pip"), MIRA), table.companion(sheet("Cat"), spy)
    assert [(table[one].scene, table[one].stage, table[one].unmet) for one in (pip, cat)] == [
        (OPEN_THREAD, "ready", False),
        (MAIN_SCENE, "offstage", True),
    ]


def test_someone_named_for_the_channels_scene_leaves_a_threads_going_on(table):
    table.play(GM, StartScene("Ball"), thread=OPEN_THREAD)
    table.play(GM, StartScene("Docks", with_=(MIRA,)))
    assert (table[OPEN_THREAD].name, cast(table, OPEN_THREAD), cast(table)) == ("Ball", [BRAN, OGRE], [MIRA])


def test_entering_a_conflict_renews_what_is_once_an_exchange_and_no_more(table):
    table.play(GM, Leave((MIRA,)))
    table.fight()
    stunts = [stunt("Feint", "once per exchange"), stunt("Rally", "once per scene")]
    table.arrange(MIRA, stunts=stunts, stunts_used=[Used("Feint"), Used("Rally")])
    table.play(GM, Enter((MIRA,)))
    assert table[MIRA].stunts_used == [Used("Rally")]


@pytest.mark.only_in("islands")
def test_the_end_of_a_scene_does_not_announce_that_a_beaten_enemy_is_well_again(table):
    table.arrange(OGRE, wounds=Wounds(taken_out=True), shown=Shown(tracks=True))
    table.play(GM, EndScene())
    assert (table.event(Healed).audience, table[OGRE].out) == ((), False)


@pytest.mark.only_in("islands")
def test_a_split_party_is_not_brought_together_unasked(table):
    table.play(GM, StartScene("Gaol", with_=(BRAN,)), thread=THREAD)
    assert table.refused(WhoComes, GM, StartScene("Ball"), thread=OPEN_THREAD).ends_a_split
    table.play(GM, StartScene("Ball", whole_party=True), thread=OPEN_THREAD)
    table.play(GM, StartScene("Quay"))
    assert table.scene.name == "Quay"


@pytest.mark.only_in("islands")
def test_a_stand_in_is_called_into_the_thread_of_the_character(table):
    table.play(GM, StartScene("Gaol", with_=(BRAN,)), thread=THREAD)
    table.play(BRAN, Lend(BRAN, MIRAS_PLAYER))
    assert [(call.users, type(call.fact), call.venue) for call in table.last.calls] == [
        ([MIRAS_PLAYER], LentToYou, None),
        ([MIRAS_PLAYER], YouAreInAScene, THREAD),
    ]
