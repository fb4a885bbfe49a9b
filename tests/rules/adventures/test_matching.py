"""Which thing in the campaign each entry of an adventure is, and which of the file's changes it takes."""

from dataclasses import replace

import pytest

from sidespeak_rules.adventures import importing
from sidespeak_rules.adventures.importing import ImportAdventure, NothingNew
from sidespeak_rules.adventures.parts import NAMELESS, Adventure
from sidespeak_rules.moves.campaign.campaigns import HandOver
from sidespeak_rules.moves.campaign.notes import AddNote, EditNote, RevealNote
from sidespeak_rules.moves.scenes.entering import Enter
from sidespeak_rules.state.character import Wounds
from sidespeak_rules.state.preparation import Note, Part, PreparedScene
from tests.support.adventures import boat, every, minions, named, note, npc, pet, report, scene, send
from tests.support.rules import BRAN, GM, STRANGER
from tests.support.rulesets import only_in

pytestmark = only_in("islands")


def rename(table, name, new_name):
    one = named(table, name)
    table.arrange(one.id, sheet=replace(one.sheet, name=new_name))


def adventure(fists, text):
    guard = npc("Guard", fists, companions=(pet("Dog"),))
    return guard, minions(leader="Guard"), boat(helm="Guard"), scene("Guard", text=text), note(text, "For the GM")


@pytest.fixture
def two(table):
    send(table, *adventure(1, "First."))
    send(table, *adventure(2, "Second."), name="Reef")
    return table


def test_a_second_adventure_overwrites_nothing_of_the_first(two):
    assert [named(two, name).rank("Fists") for name in ("Guard", "Guard 2")] == [1, 2]
    assert [(each.title, each.text) for each in every(two, Note)] == [
        ("For the GM", "First."),
        ("For the GM 2", "Second."),
    ]
    assert [(each.name, each.text) for each in every(two, PreparedScene)] == [
        ("Belfry", "First."),
        ("Belfry 2", "Second."),
    ]


def test_a_second_adventures_names_mean_its_own_npcs(two):
    guard = named(two, "Guard 2").id
    assert named(two, "Divers 2").leader == guard
    assert named(two, "Dog 2").leader == guard
    assert named(two, "Skiff 2").helm == guard
    assert every(two, PreparedScene)[1].cast == [Part(guard)]


def test_each_number_is_reported_and_takes_no_name_of_the_same_file(table):
    send(table, npc("Guard"))
    items = report(table, npc("Guard"), npc("Guard 2"), name="Reef")
    assert [(each.name, each.numbered_from) for each in items] == [("Guard 3", "Guard"), ("Guard 2", "")]


def test_each_adventure_corrects_only_its_own_entries(two):
    assert set(send(two, *adventure(1, "First."))) == {"unchanged"}
    send(two, *adventure(4, "Third."), name="Reef")
    assert [named(two, name).rank("Fists") for name in ("Guard", "Guard 2")] == [1, 4]
    assert [each.text for each in every(two, Note)] == ["First.", "Third."]
    assert [each.text for each in every(two, PreparedScene)] == ["First.", "Third."]


def test_a_later_file_of_the_same_adventure_means_its_numbered_npc(two):
    crypt = replace(scene("Guard"), plan=PreparedScene(name="Crypt"))
    send(two, crypt, name="Reef")
    assert every(two, PreparedScene)[-1].cast == [Part(named(two, "Guard 2").id)]


@pytest.mark.parametrize("name", ["Bell", NAMELESS, "Test"])
def test_what_was_renamed_is_found_again_and_keeps_its_new_name(table, name):
    send(table, *adventure(1, "First."), name=name)
    rename(table, "Guard", "Bob")
    rename(table, "Dog", "Rex")
    table.play(GM, EditNote(every(table, Note)[0].id, title="Mine"))
    assert set(send(table, *adventure(1, "First."), name=name)) == {"unchanged"}
    assert send(table, *adventure(3, "New."), name=name) == ["updated", "unchanged", "unchanged", "updated", "updated"]
    assert named(table, "Bob").rank("Fists") == 3
    assert named(table, "Guard") is None
    assert [(each.title, each.text) for each in every(table, Note)] == [("Mine", "New.")]


def test_someone_renamed_in_the_file_as_well_is_the_same_npc(table):
    send(table, npc("Guard"))
    rename(table, "Guard", "Bob")
    assert send(table, npc("Bob", 2)) == ["updated"]


def test_a_nameless_file_matches_by_name_and_takes_nothing_from_its_adventure(two):
    assert send(two, npc("Guard 2", 5), name=NAMELESS) == ["updated"]
    assert named(two, "Guard 2").origin.adventure == "Reef"


def test_a_file_that_is_given_a_name_finds_what_it_brought_without_one(table):
    send(table, npc(), name=NAMELESS)
    assert send(table, npc(fists=2)) == ["updated"]
    assert send(table, npc(fists=3), name="Reef") == ["added"]


def test_an_adventure_that_only_has_the_campaigns_name_is_not_its_export(two):
    assert send(two, npc("Guard", 5), name=two.seen().campaign.name) == ["added"]


def test_an_export_from_another_campaign_is_another_adventure(two):
    two.play(GM, ImportAdventure(Adventure("Elsewhere", (npc("Guard", 5),), exported=True)))
    assert named(two, "Guard 3").rank("Fists") == 5


def test_the_campaigns_own_export_comes_back_unchanged(two):
    rename(two, "Guard", "Bob")
    rename(two, "Guard 2", "Guard")
    two.play(GM, Enter((named(two, "Bob").id,)))
    two.arrange(named(two, "Bob").id, wounds=Wounds({"Health": [1]}), fate_points=7)
    refusal = two.refused(NothingNew, GM, ImportAdventure(importing.export_adventure(two.seen())))
    assert {item.outcome for item in refusal.items} == {"unchanged"}


def test_minions_who_have_been_met_take_a_corrected_count(table):
    send(table, minions())
    table.play(GM, Enter((named(table, "Divers").id,)))
    assert send(table, minions(count=5, quality=2)) == ["updated"]
    assert (named(table, "Divers").count, named(table, "Divers").quality) == (5, 2)


def test_minions_take_a_corrected_count_when_their_leader_changes_sides(table):
    send(table, npc(), minions(leader="Sexton"))
    send(table, npc(side="party"), minions(leader="Sexton", count=5))
    assert named(table, "Divers").count == 5


def test_a_change_that_is_taken_only_in_part_says_which_part_is_not(table):
    send(table, minions())
    table.arrange(named(table, "Divers").id, wounds=Wounds(group_stress=1))
    (item,) = report(table, minions(count=5, fists=2))
    assert item.outcome == "updated"
    assert item.parts_kept == ("count",)
    assert named(table, "Divers").count == 3


def test_a_namesake_that_no_file_brought_is_not_blamed_on_play(table):
    table.play(GM, AddNote("Letter", "Mine."))
    assert [item.name_clash for item in report(table, npc("Ogre"), note())] == [True, True]


@pytest.mark.parametrize("change", [{"pieces": ["Hymn"]}, {"advances": 2}])
def test_the_rest_of_an_npcs_state_is_taken_too(table, change):
    send(table, npc())
    assert send(table, npc(**change)) == ["updated"]
    assert {part: getattr(named(table), part) for part in change} == change


def test_a_companion_is_attached_when_the_file_says_so(table):
    send(table, npc(companions=(pet("Cat"),)))
    assert send(table, npc(companions=(pet("Cat", attached=True),))) == ["updated"]
    assert named(table, "Cat").attached


def test_leaving_a_companion_out_of_the_file_is_no_update(table):
    send(table, npc(companions=(pet("Cat"),)))
    assert send(table, npc()) == ["unchanged"]


def test_a_companion_who_is_renamed_in_the_file_is_the_same_one(table):
    send(table, npc(companions=(pet("Cat"), pet("Dog"))))
    table.play(GM, Enter((named(table).id,)))
    before = named(table).followers
    assert send(table, npc(companions=(pet("Cat"), pet("Rex")))) == ["updated"]
    assert [table[each].name for each in before] == ["Cat", "Rex"]
    assert named(table).followers == before
    assert named(table, "Rex").origin.name == "Rex"


def test_a_companion_of_another_name_and_build_is_a_new_one(table):
    send(table, npc(companions=(pet("Cat"),)))
    send(table, npc(companions=(replace(pet("Dog"), quality=2),)))
    assert [table[each].name for each in named(table).followers] == ["Cat", "Dog"]


def test_a_companions_name_from_play_is_kept_when_the_file_renames_it_too(table):
    send(table, npc(companions=(pet("Cat"),)))
    rename(table, "Cat", "Tom")
    assert report(table, npc(companions=(pet("Puss"),)))[0].parts_kept == ("companions",)
    assert [table[each].name for each in named(table).followers] == ["Tom"]


def test_nobody_who_has_been_met_gains_a_companion_unannounced(table):
    send(table, npc())
    table.play(GM, Enter((named(table).id,)))
    assert report(table, npc(companions=(pet("Cat"),)))[0].parts_kept == ("companions",)
    assert named(table, "Cat") is None


@pytest.mark.parametrize("marked", [True, False], ids=["new notes", "notes of 2.0.0"])
def test_an_export_has_an_earlier_gms_notes_and_no_players(table, marked):
    table.play(GM, AddNote("Secret", "One."))
    table.play(GM, AddNote("Open", "Two.", secret=False))
    table.play(GM, AddNote("Handed", "Three."))
    table.play(GM, RevealNote(every(table, Note)[-1].id, (BRAN,)))
    table.play(BRAN, AddNote("Diary", "Four.", secret=True))
    table.play(BRAN, AddNote("Rumour", "Five."))
    if not marked:
        table.game.store.save({each.id: replace(each, by_gm=False) for each in every(table, Note)}, None, None)
    table.play(GM, HandOver(STRANGER))
    assert [each.title for each in importing.export_adventure(table.seen(STRANGER)).notes] == [
        "Secret",
        "Open",
        "Handed",
    ]


def test_an_export_numbers_a_title_that_two_gms_have_used(table):
    table.play(GM, AddNote("Plans", "One."))
    table.play(BRAN, AddNote("Plans", "Two.", secret=True))
    table.play(GM, HandOver(table[BRAN].player))
    assert [each.title for each in importing.export_adventure(table.seen(BRAN)).notes] == ["Plans", "Plans 2"]
