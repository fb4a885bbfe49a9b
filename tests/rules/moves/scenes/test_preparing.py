from dataclasses import replace

from sidespeak_rules.adventures import importing
from sidespeak_rules.adventures.importing import ImportAdventure
from sidespeak_rules.adventures.parts import Adventure, NpcEntry, SceneEntry
from sidespeak_rules.engine import people
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.fate3.movement import Move
from sidespeak_rules.moves.campaign import notes
from sidespeak_rules.moves.campaign.undoing import Undo
from sidespeak_rules.moves.npcs import CopyNpc, RemoveNpc
from sidespeak_rules.moves.scenes import prepared_scenes, starting
from sidespeak_rules.moves.scenes.prepared_scenes import PrepareScene
from sidespeak_rules.moves.scenes.scene_setup import SetAspect
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.character import Character, Wounds
from sidespeak_rules.state.preparation import Note, Part, PreparedScene
from sidespeak_rules.state.sheet import Sheet
from sidespeak_rules.text import key
from tests.support.rules import BRAN, GM, MIRA, OGRE, THREAD, sheet

ZONES = [("Nave", 0), ("Stair", 1)]


def named(table, name):
    return people.named(table.seen(), name)


def bell(fists=2, text="It drips.", letter="Ring once."):
    sexton = Character(0, sheet("Sexton", Fists=fists), "npc", "opposition")
    divers = Character(0, Sheet("Divers"), "minions", "opposition", quality=1, count=3)
    plan = PreparedScene(name="Belfry", text=text, aspects=["Dark"], hidden=["Rot"], zones=ZONES)
    return ImportAdventure(
        Adventure(
            "The Bell",
            (NpcEntry(sexton), NpcEntry(divers, leader="Sexton")),
            (SceneEntry(plan, (("Sexton", "stair"),)),),
            (Note(title="Letter", text=letter, author=0, known_to=None),),
        )
    )


def outcomes(items):
    return {item.name: item.outcome for item in items}


def test_an_adventure_arrives_off_stage_and_in_secret_even_in_a_thread(table):
    played = table.play(GM, bell(), thread=THREAD)
    assert [event.audience for event in played] == [()]
    seen = table.seen(MIRA, thread=THREAD)
    assert ([one.id for one in people.listed(seen)], notes.known(seen)) == ([BRAN, MIRA, OGRE], [])
    table.refused(OnlyTheGM, BRAN, bell())


def test_a_prepared_scene_opens_as_a_copy_with_its_cast_in_place(table):
    table.play(GM, bell())
    plan = prepared_scenes.named(table.seen(), "Belfry")
    table.play(GM, StartScene("belfry", ("Cold",)))
    assert table.fact(starting.SceneBegan) == starting.SceneBegan("Belfry", ("Dark", "Cold"), "It drips.")
    assert [table.zone(named(table, name).id) for name in ("Sexton", "Divers", "Bran")] == ["Stair", "Stair", "Nave"]
    assert (named(table, "Divers").hidden, table.scene.aspects.find("Rot").known_to) == (False, [])
    table.play(GM, SetAspect("On Fire"))
    assert table[plan.id] == replace(plan, played=True)


def test_only_a_prepared_scenes_whole_name_opens_it(table):
    table.play(GM, bell())
    table.play(GM, StartScene("Bel"))
    assert (table.scene.name, table.scene.zones, named(table, "Sexton").stage) == ("Bel", [], "offstage")
    table.play(GM, StartScene("the belfry"))
    assert table.scene.name == "Belfry"


def test_a_plan_is_checked_when_it_is_saved_and_replaced_by_name(table):
    plan = PreparedScene(name="Belfry", zones=ZONES, cast=[Part(OGRE, "Roof")])
    assert table.refused(prepared_scenes.NoSuchZone, GM, PrepareScene(plan)).zone == "Roof"
    table.play(GM, PrepareScene(plan := replace(plan, cast=[Part(OGRE, "Nave")])))
    table.refused(prepared_scenes.PlanIsUnchanged, GM, PrepareScene(plan))
    table.play(GM, PrepareScene(replace(plan, name="BELFRY", text="Later.")))
    assert [each.text for each in table.seen().docs.every(PreparedScene)] == ["Later."]


def test_someone_removed_leaves_every_plan_and_an_undo_puts_them_back(table):
    table.play(GM, PrepareScene(PreparedScene(name="Belfry", cast=[Part(OGRE)])))
    table.play(GM, RemoveNpc(OGRE))
    assert prepared_scenes.named(table.seen(), "Belfry").cast == []
    assert table.event(prepared_scenes.LeftTheCast).audience == ()
    table.play(GM, Undo())
    assert prepared_scenes.named(table.seen(), "Belfry").cast == [Part(OGRE)]


def test_importing_again_takes_the_files_changes_where_nothing_else_has_changed(table):
    table.play(GM, bell())
    assert set(outcomes(table.refused(importing.NothingNew, GM, bell()).items).values()) == {"unchanged"}
    table.play(GM, bell(4, "It pours.", "Ring twice."))
    assert outcomes(table.fact(importing.AdventureImported).items) == {
        **dict.fromkeys(("Sexton", "Belfry", "Letter"), "updated"),
        "Divers": "unchanged",
    }
    assert (named(table, "Sexton").rank("Fists"), notes.known(table.seen())[0].text) == (4, "Ring twice.")


def test_importing_again_never_overwrites_what_play_has_changed(table):
    table.play(GM, bell())
    table.play(GM, StartScene("Belfry"))
    divers, sexton = named(table, "Divers").id, named(table, "Sexton").id
    table.arrange(divers, wounds=Wounds(group_stress=2))
    table.arrange(sexton, skills={"Guns": 1})
    table.play(GM, notes.RevealNote(notes.known(table.seen())[0].id))
    table.play(GM, PrepareScene(replace(prepared_scenes.named(table.seen(), "Belfry"), text="My own.")))
    items = table.refused(importing.NothingNew, GM, bell(4, "It pours.", "Ring twice.")).items
    assert outcomes(items) == {**dict.fromkeys(("Sexton", "Belfry", "Letter"), "kept"), "Divers": "unchanged"}


def test_an_adventure_does_not_touch_a_player_character_of_the_same_name(table):
    double = Character(0, sheet("Bran", Guns=5), "npc", "opposition")
    refusal = table.refused(importing.NothingNew, GM, ImportAdventure(Adventure("Twins", (NpcEntry(double),))))
    assert outcomes(refusal.items) == {"Bran": "kept"}


def test_copies_are_unhurt_and_numbered_from_two(table):
    table.ship()
    table.play(GM, Move(OGRE, key("Top"), free=True))
    table.arrange(OGRE, wounds=Wounds({"Health": [2]}))
    table.play(GM, CopyNpc(OGRE, 2))
    table.play(GM, CopyNpc(named(table, "Ogre 3").id))
    table.play(GM, CopyNpc(OGRE, 2, "Troll"))
    copies = [named(table, name) for name in ("Ogre 2", "Ogre 3", "Ogre 4", "Troll", "Troll 2")]
    assert [(one.wounds, one.rank("Fists"), table.zone(one.id)) for one in copies] == [(Wounds(), 3, "Top")] * 5
    table.refused(people.WrongKind, GM, CopyNpc(BRAN))


def test_a_copy_of_someone_off_stage_is_as_secret(table):
    table.play(GM, CopyNpc(table.npc(sheet("Spy"), offstage=True)))
    assert ([event.audience for event in table.last], named(table, "Spy 2").stage) == ([()], "offstage")
