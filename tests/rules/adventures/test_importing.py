"""An adventure's file: what arrives, what a second import changes, and what an export holds."""

from dataclasses import replace

import pytest

from sidespeak_rules import limits
from sidespeak_rules.adventures import importing
from sidespeak_rules.adventures.importing import AdventureImported, ImportAdventure, NothingNew
from sidespeak_rules.adventures.npcs import NotInTheCast
from sidespeak_rules.adventures.parts import Imported, SceneEntry
from sidespeak_rules.engine import people
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.moves.campaign.notes import AddNote, EditNote, RevealNote
from sidespeak_rules.moves.followers import Attach
from sidespeak_rules.moves.npcs import RemoveNpc
from sidespeak_rules.moves.scenes.entering import Enter
from sidespeak_rules.moves.scenes.prepared_scenes import PrepareScene
from sidespeak_rules.state.character import Wounds
from sidespeak_rules.state.preparation import Note, Part, PreparedScene
from sidespeak_rules.state.sheet import Stunt
from tests.support.adventures import boat, every, file, minions, named, note, npc, pet, scene, send
from tests.support.rules import BRAN, GM, MIRA, OGRE, THREAD
from tests.support.rulesets import only_in

pytestmark = only_in("islands")
HURT = Wounds({"Health": [1]})


def test_the_gm_is_told_of_each_thing_that_arrives_and_nobody_in_the_thread_meets_it(table):
    table.play(GM, file(npc(), npc("Ghost", hidden=True), scene(), note(), Stunt("Evil Eye")), thread=THREAD)
    things = ("npc", "Sexton"), ("npc", "Ghost"), ("scene", "Belfry"), ("note", "Letter"), ("stunt", "Evil Eye")
    assert table.fact(AdventureImported) == AdventureImported("Bell", tuple(Imported(*one, "added") for one in things))
    arrived = [(one.stage, one.hidden, one.unmet, one.known_to) for one in (named(table), named(table, "Ghost"))]
    assert arrived == [("offstage", True, True, []), ("offstage", True, False, [])]
    assert [(each.author, each.known_to) for each in every(table, Note)] == [(GM, [])]


def test_npcs_companions_scenes_and_notes_all_count_towards_the_limit_of_one_file(table, monkeypatch):
    things = npc(companions=(pet("Cat"),)), scene(), note()
    monkeypatch.setattr(limits, "ADVENTURE", 3)
    refusal = table.refused(limits.OutOfRange, GM, file(*things))
    assert list(vars(refusal).values()) == ["number of NPCs, scenes and notes in one file", 4, 0, 3]
    monkeypatch.setattr(limits, "ADVENTURE", 4)
    assert send(table, *things) == ["added"] * 3


def test_companions_wait_off_stage_with_their_leader_attached_as_the_file_says(table):
    send(table, npc(companions=(pet("Cat", attached=True), pet("Dog"))))
    pets = [table[each] for each in named(table).followers]
    assert [(one.name, one.attached, one.stage, one.unmet) for one in pets] == [
        ("Cat", True, "offstage", True),
        ("Dog", False, "offstage", True),
    ]


def test_minions_are_attached_only_to_a_leader_off_stage_who_has_no_others(table):
    groups = minions("A", "Sexton"), minions("B", "Sexton"), minions("C", "Ogre"), minions("D", "Bran")
    send(table, npc(), *groups)
    sexton = named(table).id
    led = [(one.leader, one.attached) for one in (named(table, name) for name in "ABCD")]
    assert led == [(sexton, True), (sexton, False), (OGRE, False), (BRAN, False)]
    assert table.refused(people.WrongKind, GM, file(minions("E", "A"))).wanted == ("npc", "player")


def test_minions_attached_to_their_leader_still_take_the_files_changes(table):
    send(table, npc(), minions(leader="Sexton"))
    assert send(table, minions(leader="Sexton", count=5)) == ["updated"]
    assert (named(table, "Divers").count, named(table, "Divers").attached) == (5, True)


@pytest.mark.parametrize(
    ("thing", "where"),
    [(minions(leader="Nobody"), "Divers"), (boat(helm="Nobody"), "Skiff"), (scene("Nobody"), "Belfry")],
)
def test_whoever_is_named_must_be_in_the_file_or_the_campaign(table, thing, where):
    assert vars(table.refused(NotInTheCast, GM, file(thing))) == {"name": "Nobody", "where": where}


def test_a_vehicle_takes_those_of_its_crew_who_have_no_place_on_another(table):
    send(table, *map(npc, "ABC"), boat(helm="A", crew=("B",)), boat("Raft", helm="B"), boat("Punt", crew=("A", "C")))
    skiff, raft, punt = (named(table, name) for name in ("Skiff", "Raft", "Punt"))
    assert [named(table, name).aboard for name in "ABC"] == [skiff.id, skiff.id, punt.id]
    assert (skiff.helm, raft.helm, punt.helm) == (named(table, "A").id, None, None)


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        *((npc, {"fate_points": 4}), (npc, {"wounds": HURT}), (npc, {"side": "party"})),
        *((minions, {"count": 5}), (minions, {"quality": 2})),
    ],
)
def test_an_npc_who_still_waits_takes_each_change_of_state_and_can_take_another(table, kind, change):
    send(table, kind("Sexton"))
    assert send(table, kind("Sexton", **change)) == ["updated"]
    assert {part: getattr(named(table), part) for part in change} == change
    assert [send(table, each) for each in (kind("Sexton", **change), kind("Sexton"))] == [["unchanged"], ["updated"]]


def test_a_change_of_side_or_secrecy_reaches_companions_and_leaves_advances_alone(table):
    send(table, npc(companions=(pet("Cat"),)))
    table.arrange(named(table).id, advances=2)
    assert send(table, npc(hidden=True)) == ["updated"]
    send(table, npc(hidden=True, side="party"))
    cat = named(table, "Cat")
    assert (named(table).advances, named(table).unmet, cat.unmet, cat.side) == (2, False, False, "party")


@pytest.mark.parametrize("played", [{"hidden": False}, {"known_to": [THREAD]}, {"fate_points": 1}])
def test_once_an_npc_is_met_or_played_the_file_changes_only_its_sheet(table, played):
    send(table, npc())
    table.arrange(named(table).id, **played)
    assert [send(table, each) for each in (npc(), npc(fate_points=4))] == [["unchanged"], ["kept"]]
    assert [send(table, npc(fists=rank, fate_points=4)) for rank in (2, 3)] == [["updated"]] * 2
    assert (named(table).rank("Fists"), table.points(named(table).id)) == (3, played.get("fate_points", 0))
    assert send(table, npc(fists=3)) == ["unchanged"]


def test_once_the_gm_has_changed_a_sheet_the_file_changes_only_the_state(table):
    send(table, npc())
    table.arrange(named(table).id, skills={"Fists": 5})
    assert send(table, npc(fists=5)) == ["unchanged"]
    assert send(table, npc(fists=2, fate_points=4)) == ["updated"]
    assert (named(table).rank("Fists"), named(table).fate_points) == (5, 4)
    assert [send(table, npc(fists=rank, fate_points=4)) for rank in (1, 2)] == [["unchanged"], ["kept"]]


def test_a_namesake_from_no_file_or_of_another_kind_is_left_alone(table):
    send(table, npc())
    assert send(table, npc("Ogre", sheet=table[OGRE].sheet), minions("Sexton")) == ["unchanged"] * 2
    assert send(table, npc("Ogre"), minions("Sexton", fists=2)) == ["kept"] * 2


@pytest.mark.parametrize(
    "change", [{"text": "Wet."}, {"aspects": ["Dark"]}, {"hidden": ["Rot"]}, {"zones": [("A", 0)]}]
)
def test_a_scene_takes_each_change_in_place(table, change):
    send(table, scene())
    (was,) = every(table, PreparedScene)
    assert send(table, scene(**change)) == ["updated"]
    assert [replace(each, filed=None) for each in every(table, PreparedScene)] == [replace(was, filed=None, **change)]


def test_a_scene_that_the_gm_has_rewritten_is_kept(table):
    send(table, scene())
    table.play(GM, PrepareScene(replace(every(table, PreparedScene)[0], text="Mine.")))
    outcomes = [send(table, scene(text=text)) for text in ("", "Mine.", "Other.")]
    assert outcomes == [["unchanged"], ["unchanged"], ["kept"]]


def test_someone_removed_comes_back_into_a_scene_that_the_file_has_changed(table):
    send(table, npc(), scene("Ogre", "Sexton"))
    table.play(GM, RemoveNpc(named(table).id))
    assert send(table, npc(), scene("Ogre", "Sexton")) == ["added", "updated"]
    assert every(table, PreparedScene)[0].cast == [Part(OGRE), Part(named(table).id)]


def test_a_note_takes_each_change_until_it_is_edited_or_read(table):
    send(table, note())
    assert [send(table, note(text, "LETTER")) for text in ("Two.", "Three.")] == [["updated"]] * 2
    (letter,) = every(table, Note)
    table.play(GM, EditNote(letter.id, text="Mine."))
    assert [send(table, note(text)) for text in ("Three.", "Mine.", "Four.")] == [
        ["unchanged"],
        ["unchanged"],
        ["kept"],
    ]
    table.play(GM, EditNote(letter.id, text="Three."))
    table.play(GM, RevealNote(letter.id))
    assert send(table, note("Four.")) == ["kept"]


def test_a_players_note_of_the_same_title_is_not_the_files_but_the_gms_own_is(table):
    table.play(BRAN, AddNote("Letter", "Bran's."))
    table.play(GM, AddNote("Map", "The GM's."))
    assert send(table, note(), note(title="Map")) == ["added", "kept"]


def test_an_export_holds_every_npc_unhurt_with_who_leads_steers_and_follows(table):
    sexton = npc(wounds=HURT, companions=(pet("Cat", wounds=HURT),))
    send(
        table,
        sexton,
        npc("Mate"),
        minions(leader="Sexton"),
        minions("Crew", "Bran"),
        boat(helm="Sexton", crew=("Mate",)),
    )
    table.arrange(named(table, "Skiff").id, leader=OGRE)
    npcs = importing.export_adventure(table.seen()).npcs
    assert [(one.character.name, one.leader, one.helm, one.crew) for one in npcs] == [
        *((name, None, None, ()) for name in ("Ogre", "Sexton", "Mate")),
        ("Divers", "Sexton", None, ()),
        ("Crew", None, None, ()),
        ("Skiff", None, "Sexton", ("Mate",)),
    ]
    assert [(one.name, one.wounds) for one in (npcs[1].character, *npcs[1].companions)] == [
        ("Sexton", Wounds()),
        ("Cat", Wounds()),
    ]


def test_an_export_calls_hidden_only_those_who_would_stay_so_in_a_scene(table):
    send(table, npc(), npc("Ghost", hidden=True), npc("Spy", hidden=True))
    table.arrange(named(table, "Spy").id, known_to=[THREAD])
    assert [one.character.hidden for one in importing.export_adventure(table.seen()).npcs] == [
        False,
        False,
        True,
        False,
    ]


def test_an_export_has_the_gms_scenes_notes_and_added_stunts_and_comes_back_unchanged(table):
    belfry = SceneEntry(PreparedScene(name="Belfry", zones=[("Nave", 0)]), (("Sexton", "Nave"), ("Ogre", None)))
    send(table, npc(), belfry, note(), Stunt("Evil Eye"))
    table.play(BRAN, AddNote("Diary", "Bran's."))
    found = importing.export_adventure(table.seen())
    assert (found.name, found.stunts, [each.title for each in found.notes]) == (
        "Test",
        (Stunt("Evil Eye"),),
        ["Letter"],
    )
    assert found.scenes == (SceneEntry(every(table, PreparedScene)[0], belfry.cast),)
    assert {item.outcome for item in table.refused(NothingNew, GM, ImportAdventure(found)).items} == {"unchanged"}


def test_only_the_gm_exports(table):
    with pytest.raises(OnlyTheGM) as refusal:
        importing.export_adventure(table.seen(MIRA))
    assert refusal.value.to == "export the adventure"


def test_the_same_file_again_leaves_minions_on_their_leaders_side(table):
    assert [send(table, minions(leader="Bran")) for _ in range(2)] == [["added"], ["unchanged"]]
    assert named(table, "Divers").side == "party"


def test_a_second_import_gives_another_leader_crew_and_companions(table):
    cast = npc("Abbot"), npc("Bosun")
    send(table, npc(companions=(pet("Rook"),)), *cast, minions(leader="Abbot"), boat(helm="Abbot"), boat("Punt"))
    rook = replace(pet("Rook"), quality=2)
    changed = npc(companions=(rook, pet("Wren"))), *cast, minions(leader="Bosun"), boat(helm="Bosun")
    changed += (boat("Punt", crew=("Abbot",)),)
    assert send(table, *changed) == ["updated", "unchanged", "unchanged", "updated", "updated", "updated"]
    abbot, bosun, divers, skiff, punt = (named(table, each) for each in ("Abbot", "Bosun", "Divers", "Skiff", "Punt"))
    assert (abbot.followers, bosun.followers, divers.attached) == ([], [divers.id], True)
    assert (skiff.helm, bosun.aboard, punt.helm, abbot.aboard) == (bosun.id, skiff.id, None, punt.id)
    assert [(table[each].name, table[each].quality) for each in named(table).followers] == [("Rook", 2), ("Wren", 1)]
    assert set(send(table, *changed)) == {"unchanged"}


@pytest.mark.parametrize("since", [lambda divers: Enter((divers,)), lambda divers: Attach(divers, OGRE)])
def test_ties_that_play_or_a_command_has_touched_are_kept(table, since):
    cast = npc("Abbot"), npc("Bosun")
    send(table, *cast, minions(leader="Abbot"))
    table.play(GM, since(named(table, "Divers").id))
    leader = named(table, "Divers").leader
    assert send(table, *cast, minions(leader="Bosun"))[-1] == "kept"
    assert named(table, "Divers").leader == leader
