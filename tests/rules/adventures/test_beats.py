"""A prepared scene's beats and counters: playing them, and correcting them from a file."""

from dataclasses import replace

import pytest

from sidespeak_rules import limits
from sidespeak_rules.adventures import beats
from sidespeak_rules.adventures.beats import AlreadyPlayed, PlayBeat, WriteHandout, key_of
from sidespeak_rules.adventures.parts import SceneEntry
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.moves.campaign.notes import RemoveNote
from sidespeak_rules.moves.campaign.undoing import Undo
from sidespeak_rules.moves.conflicts import LeftOut, StartConflict
from sidespeak_rules.moves.npcs import RemoveNpc
from sidespeak_rules.moves.scenes import prepared_scenes
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.moves.scenes.prepared_scenes import HazardLacksZone, PrepareScene, RemovePlan
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.counter import Counter, PreparedCounter
from sidespeak_rules.state.preparation import Note, PreparedCall, PreparedConflict, PreparedHazard, PreparedScene
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_call import RollCall
from sidespeak_rules.text import NotThere
from tests.support.adventures import every, named, note, npc, scene, send
from tests.support.rules import BRAN, GM, MIRA, THREAD


def adventure(difficulty=2, **changes):
    own = [PreparedConflict("physical"), PreparedCall("Alertness", difficulty)]
    parts = {"gm_notes": "He lies.", "beats": own, "counters": [PreparedCounter("Tide", 4)], "zones": [("Nave", 0)]}
    belfry = replace(
        scene("Sexton", **parts | changes),
        hazards=((PreparedHazard("Fire", 1, party=True), ()), (PreparedHazard("Bell", 1), ("Sexton",))),
        handouts=("Letter",),
        next=("Crypt",),
    )
    return npc(), belfry, SceneEntry(PreparedScene(name="Crypt")), note()


def plan(table, name="Belfry"):
    return prepared_scenes.named(table.seen(), name)


def beat(table, at, again=False):
    return PlayBeat(plan(table).id, key_of(plan(table).beats[at]), again)


def played(table):
    return [beats.is_played(table.seen(), each) for each in plan(table).beats]


HANDOUT, CALL, FIRE, BELL, CONFLICT, NEXT = range(6)


@pytest.fixture
def belfry(table):
    send(table, *adventure())
    table.play(GM, StartScene("Belfry"))
    return table


def test_starting_a_scene_starts_its_counters_and_plays_no_beat(belfry):
    assert [each.kind for each in plan(belfry).beats] == ["handout", "call", "hazard", "hazard", "conflict", "next"]
    assert not any(played(belfry))
    assert (every(belfry, RollCall), every(belfry, Roll), belfry.scene.conflict) == ([], [], None)
    assert [each.reading for each in every(belfry, Counter)] == ["0/4"]
    belfry.play(GM, EndScene())
    assert (every(belfry, Counter), beats.current_plan(belfry.seen())) == ([], None)


@pytest.mark.parametrize("at", [HANDOUT, CALL, FIRE, BELL, CONFLICT])
def test_a_beat_is_marked_once_played_and_an_undo_unmarks_it(belfry, at):
    belfry.refused(OnlyTheGM, BRAN, beat(belfry, at))
    belfry.play(GM, beat(belfry, at))
    assert played(belfry) == [each == at for each in range(6)]
    belfry.refused(AlreadyPlayed, GM, beat(belfry, at))
    belfry.play(GM, Undo())
    assert not any(played(belfry))


def test_a_hazard_strikes_whom_it_was_prepared_for_and_can_be_played_again(belfry):
    belfry.play(GM, beat(belfry, FIRE))
    assert sorted(card.defence.character for card in every(belfry, Roll)) == [BRAN, MIRA]
    belfry.play(GM, beat(belfry, BELL))
    again = belfry.play(GM, beat(belfry, BELL, again=True))
    assert belfry[again.card].defence.character == named(belfry).id


def test_a_beat_is_refused_once_its_scene_is_over_and_is_fresh_when_it_starts_again(belfry):
    belfry.play(GM, beat(belfry, CONFLICT))
    belfry.play(GM, StartScene("Crypt"))
    belfry.refused(NotThere, GM, beat(belfry, CALL))
    belfry.play(GM, StartScene("Belfry"))
    assert played(belfry) == [False] * 5 + [True]


def test_a_conflict_that_is_started_by_hand_counts_as_played(belfry):
    belfry.fight()
    assert played(belfry)[CONFLICT]


def test_a_prepared_scene_does_not_list_everyone_who_is_left_out_of_its_conflict(belfry):
    belfry.play(GM, StartScene("Crypt"))
    assert named(belfry, "Sexton").stage == "offstage"
    assert not belfry.play(GM, StartConflict()).facts(LeftOut)


def test_in_a_secret_scene_a_beat_stays_in_its_thread(table):
    send(table, *adventure())
    table.play(GM, StartScene("Belfry", with_=(BRAN,)), thread=THREAD)
    table.refused(NotThere, GM, beat(table, HANDOUT))
    for at in (HANDOUT, CALL, CONFLICT, FIRE):
        events = table.play(GM, beat(table, at), thread=THREAD)
        assert not any(table.seen(MIRA).viewer.knows(event.audience) for event in events)
    assert beats.current_plan(table.seen(BRAN, thread=THREAD)) is None


def test_a_beat_goes_with_its_subject_and_comes_back_with_it(belfry):
    for removal in (
        RemoveNote(every(belfry, Note)[0].id),
        RemovePlan(plan(belfry, "Crypt").id),
        RemoveNpc(named(belfry).id),
    ):
        belfry.play(GM, removal)
        assert len(prepared_scenes.beats_of(belfry.seen(), plan(belfry))) == 5
        belfry.play(GM, Undo())
        assert len(prepared_scenes.beats_of(belfry.seen(), plan(belfry))) == 6


@pytest.mark.parametrize("change", [{"difficulty": 3}, {"gm_notes": "He is honest."}, {"counters": []}])
def test_a_corrected_file_updates_a_scene_that_has_been_played(belfry, change):
    assert set(send(belfry, *adventure())) == {"unchanged"}
    assert send(belfry, *adventure(**change))[1] == "updated"
    assert plan(belfry).played


def test_a_corrected_file_keeps_the_beats_that_the_gm_added(belfry):
    belfry.play(GM, WriteHandout(plan(belfry).id, "Map", "North."))
    assert belfry[plan(belfry).beats[1].note].known_to == []
    assert send(belfry, *adventure(3))[1] == "kept"


def test_another_adventures_beats_lead_to_its_own_notes_and_scenes(belfry):
    send(belfry, *adventure(), name="Other")
    own = plan(belfry, "Belfry 2").beats
    assert (belfry[own[HANDOUT].note].title, belfry[own[NEXT].plan].name) == ("Letter 2", "Crypt 2")


def test_a_scene_refuses_too_many_beats_and_a_hazard_in_a_zone_that_it_lacks(table):
    many = [PreparedCall("Alertness", at) for at in range(limits.BEATS + 1)]
    table.refused(limits.OutOfRange, GM, PrepareScene(PreparedScene(name="Pit", beats=many)))
    fire = PreparedHazard("Fire", 1, zones=("Nave",))
    table.refused(HazardLacksZone, GM, PrepareScene(PreparedScene(name="Pit", beats=[fire])))


@pytest.mark.parametrize("thread", [None, THREAD])
def test_the_scenes_that_follow_are_remembered_after_a_scene_ends(table, thread):
    send(table, *adventure())
    table.play(GM, StartScene("Belfry", with_=(BRAN,)), thread=thread)
    table.play(GM, EndScene(), thread=thread)
    assert [each.plan for each in beats.following(table.seen())] == [plan(table, "Crypt").id]
    assert beats.following(table.seen(BRAN)) == []
    table.play(GM, StartScene("Crypt"))
    assert beats.following(table.seen()) == []


def test_a_prepared_call_can_ask_only_some_of_the_party(belfry):
    bran = named(belfry, "Bran").id
    belfry.play(GM, replace(beat(belfry, CALL), who=(bran,)))
    assert [list(each.parties) for each in every(belfry, RollCall)] == [[bran]]
    assert played(belfry)[CALL]


def test_a_call_for_a_skill_that_the_game_lacks_is_left_out(belfry):
    written = replace(plan(belfry), beats=[PreparedCall("Juggling"), PreparedCall("Alertness")])
    assert prepared_scenes.beats_of(belfry.seen(), written) == [PreparedCall("Alertness")]


@pytest.mark.parametrize("lacking", [{"defence": "Juggling"}, {"track": "Luck"}])
def test_a_hazard_that_needs_a_skill_or_a_track_that_the_game_lacks_is_left_out(belfry, lacking):
    kept = PreparedHazard("Bell", 3, rolled=True, defence="Athletics", track="Health", everyone=True)
    written = replace(plan(belfry), beats=[replace(kept, **lacking), kept])
    assert prepared_scenes.beats_of(belfry.seen(), written) == [kept]
