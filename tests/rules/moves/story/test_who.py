from dataclasses import replace

import pytest

from sidespeak_rules import limits
from sidespeak_rules.characters.managing import Correct, Retire
from sidespeak_rules.moves.campaign import notes
from sidespeak_rules.moves.campaign.notes import NOBODY, AddNote, EditNote, RemoveNote
from sidespeak_rules.moves.campaign.undoing import Undo
from sidespeak_rules.moves.npcs import RemoveNpc, Reveal
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.moves.scenes.entering import Enter, Leave
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.moves.story import who
from sidespeak_rules.text import NotThere
from tests.support.rules import BRAN, GM, MIRA, OGRE, SLOW, THREAD, sheet
from tests.support.rulesets import only_in

pytestmark = only_in("islands")


def met(table, reader):
    seen = table.seen(reader)
    return {one.id: one for one in who.people_met(seen, seen.viewer)}


def place(table, reader, key):
    seen = met(table, reader)[key].seen
    return seen and (seen.scene, seen.now)


def write(table, writer, **how):
    table.play(writer, AddNote("Loot", "Gold", **how))
    return table.fact(notes.NoteWritten).note.id


def hide(table, key):
    table.play(GM, Correct(key, replace(table[key], hidden=True)))


def test_only_the_gm_is_shown_those_who_are_prepared_or_hidden(table):
    waiting, shade = table.npc(sheet("Waiting"), offstage=True), table.npc(sheet("Shade"), hidden=True)
    assert list(met(table, BRAN)) == [OGRE, MIRA, BRAN]
    assert [met(table, GM)[each].met_by for each in (OGRE, waiting, shade)] == ["everyone", "nobody yet", "hidden"]
    seen = table.seen(BRAN)
    for key in (waiting, shade, 999_001):
        with pytest.raises(NotThere):
            who.person(seen, seen.viewer, key)


def test_the_most_recently_seen_come_first_and_the_journal_is_not_read(table, monkeypatch):
    table.play(GM, StartScene("Docks"))
    clerk = table.npc(sheet("Clerk"))
    table.play(GM, Leave((clerk,)))
    table.play(GM, StartScene("Tower"))
    thugs = table.minions(3, 1)
    monkeypatch.setattr(type(table.game.store), "entries", None)
    assert list(met(table, BRAN)) == [thugs, OGRE, clerk, BRAN, MIRA]
    assert [place(table, BRAN, each) for each in (thugs, OGRE)] == [("Tower", True), ("Docks", False)]


def test_a_secret_scene_is_a_sighting_only_for_those_in_it(table):
    table.play(GM, StartScene("Docks"))
    table.play(GM, Leave((OGRE,)))
    spy, before = table.npc(sheet("Spy"), offstage=True), met(table, BRAN)[OGRE].seen
    table.play(GM, StartScene("Crypt", with_=(MIRA,)), thread=THREAD)
    table.play(GM, Enter((OGRE, spy)), thread=THREAD)
    assert (place(table, MIRA, OGRE), place(table, BRAN, MIRA)) == (("Crypt", True), ("Docks", False))
    assert met(table, BRAN)[OGRE].seen == before
    table.play(GM, EndScene(), thread=THREAD)
    assert place(table, MIRA, OGRE) == place(table, MIRA, spy) == ("Crypt", False)
    assert (met(table, BRAN)[OGRE].seen, spy in met(table, BRAN)) == (before, False)
    table.play(GM, Reveal(spy))
    assert place(table, BRAN, spy) is None


def test_someone_hidden_again_is_not_listed_and_is_not_seen_while_hidden(table):
    table.play(GM, StartScene("Docks"))
    hide(table, OGRE)
    assert OGRE not in met(table, BRAN)
    table.play(GM, StartScene("Tower"))
    table.play(GM, Enter((OGRE,)))
    table.play(GM, EndScene())
    table.play(GM, Reveal(OGRE))
    assert place(table, BRAN, OGRE) == ("Docks", False)


def test_an_undo_takes_a_sighting_back_and_an_attack_makes_none(table):
    table.play(GM, StartScene("Docks"))
    table.play(GM, EndScene())
    table.play(GM, Undo())
    table.attack(BRAN, OGRE)
    assert (table[OGRE].sightings, table[BRAN].sightings) == ([], [])


def test_secret_sightings_are_limited_and_never_push_out_the_public_one(table, monkeypatch):
    monkeypatch.setattr(limits, "SIGHTINGS", 2)
    table.play(GM, StartScene("Docks"))
    for thread in (THREAD, THREAD + 1):
        table.play(GM, StartScene(f"Crypt {thread}", with_=(MIRA, OGRE)), thread=thread)
        table.play(GM, EndScene(), thread=thread)
    assert [each.scene for each in table[OGRE].sightings] == ["Docks", f"Crypt {THREAD + 1}"]


def test_a_retired_hero_is_listed_last_with_their_last_scene(table):
    table.play(GM, StartScene("Docks"))
    table.play(GM, Retire(BRAN))
    table.play(GM, EndScene())
    assert (list(met(table, MIRA))[-1], place(table, MIRA, BRAN)) == (BRAN, ("Docks", False))


def test_only_discovered_aspects_and_readable_notes_are_shown(table):
    plot, loot = write(table, GM, about=OGRE), write(table, BRAN, about=OGRE)
    assert (met(table, MIRA)[OGRE].aspects, [each.id for each in met(table, MIRA)[OGRE].notes]) == ([], [loot])
    assert [each.id for each in met(table, GM)[OGRE].notes] == [plot, loot]
    table.play(GM, Reveal(OGRE, SLOW))
    assert met(table, MIRA)[OGRE].aspects == ["Slow Witted"]


def test_a_note_outlasts_its_subject_and_an_undo_joins_them_again(table):
    note = write(table, BRAN, about=OGRE)
    table.play(GM, RemoveNpc(OGRE))
    assert table[note].text == "Gold"
    table.play(GM, Undo())
    assert [each.id for each in met(table, BRAN)[OGRE].notes] == [note]


def test_a_note_does_not_prevent_the_undo_of_a_change_to_its_subject(table):
    entry = table.game.store.number
    table.play(GM, Reveal(OGRE, SLOW))
    write(table, GM, about=OGRE)
    table.play(GM, Undo(entry))


def test_a_player_cannot_tell_that_a_note_is_about_someone_hidden(table):
    shade = table.npc(sheet("Shade"), hidden=True)
    note = write(table, GM, about=shade, secret=False, shared=True)
    table.refused(NotThere, BRAN, AddNote("Guess", "Words", about=shade))
    table.refused(NotThere, BRAN, EditNote(note, about=shade))
    table.refused(notes.NoteIsUnchanged, BRAN, EditNote(note, about=NOBODY))
    table.play(GM, EditNote(note, about=NOBODY))
    assert table[note].about is None


def test_a_reader_can_edit_a_shared_note_but_not_remove_or_unshare_it(table):
    note = write(table, BRAN, shared=True)
    table.play(MIRA, EditNote(note, text="Silver"))
    for action in (RemoveNote(note), EditNote(note, shared=False)):
        table.refused(notes.NotYourNote, MIRA, action)
    table.play(BRAN, EditNote(note, shared=False))
    table.refused(notes.NotYourNote, MIRA, EditNote(note, text="Tin"))
    table.play(BRAN, RemoveNote(note))
    table.refused(NotThere, MIRA, EditNote(write(table, GM, shared=True), text="Tin"))


@pytest.mark.parametrize(
    ("first", "second", "result", "codes"),
    [
        (("Loot", "Gold\nRope"), ("Loot", "Gold\nMap"), ("Loot", "Gold\nRope\nMap"), ["edits-merged"]),
        (("Loot", "Gold\nRope"), ("Haul", "Gold"), ("Haul", "Gold\nRope"), ["note-changed"]),
        (("Haul", "Gold"), ("Loot", "Tin"), ("Haul", "Tin"), ["note-changed"]),
        (("Haul", "Gold"), ("Swag", "Gold"), ("Swag", "Gold"), ["note-changed", "title-replaced"]),
    ],
)
def test_two_edits_at_once_both_count(table, first, second, result, codes):
    note, opened = write(table, BRAN, shared=True), (notes.checksum("Loot"), notes.checksum("Gold"))
    table.play(BRAN, EditNote(note, *first, opened=opened))
    assert [event.code for event in table.play(MIRA, EditNote(note, *second, opened=opened))] == codes
    assert (table[note].title, table[note].text) == result
