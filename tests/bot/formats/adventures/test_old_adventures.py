"""An adventure that 2.0.0 imported can still be corrected from its file."""

from dataclasses import replace

import pytest

from sidespeak.exports import file as export_file
from sidespeak.formats.adventures import file as adventure_file
from sidespeak.formats.adventures import reader as adventure_reader
from sidespeak_rules import Game
from sidespeak_rules.adventures.importing import AdventureImported, ImportAdventure, NothingNew
from sidespeak_rules.adventures.parts import Adventure
from sidespeak_rules.characters.managing import Correct
from sidespeak_rules.engine import people
from sidespeak_rules.engine.documents.memory_documents import MemoryDocuments
from sidespeak_rules.state.effects import Clause, Effect, Effects
from sidespeak_rules.state.preparation import Part
from sidespeak_rules.state.sheet import Frame, Gear, Sheet, Stunt
from tests.support.adventures import note
from tests.support.folders import FIXTURES

FOLDER = FIXTURES / "format-2"


@pytest.fixture
def game():
    stored = export_file.read((FOLDER / "campaign.json.gz").read_bytes()).game().store
    return Game(MemoryDocuments(map(stored.load, stored.ids(object)), stored.number))


def seen(game):
    return game.table(game.table(0).campaign.gm)


def its_export(game):
    return adventure_reader.read(adventure_file.parse((FOLDER / "adventure.yaml").read_bytes()), seen(game).rules, ())


def its_file(game):
    """Return the entries of the campaign's export that came from an adventure."""
    table, read = seen(game), its_export(game)
    npcs = tuple(npc for npc in read.npcs if people.named(table, npc.character.name).filed)
    return Adventure("The Tide", npcs, read.scenes, tuple(each for each in read.notes if each.title != "Chart"))


def send(game, content):
    items = game.play(seen(game).user, ImportAdventure(content)).facts(AdventureImported)[0].items
    return {item.name: item.outcome for item in items if item.outcome != "unchanged"}


@pytest.mark.parametrize("renamed", [(), (Sheet, Gear, Stunt, Frame, Effects, Clause, Effect, Part)])
def test_every_sheet_and_scene_takes_a_correction(game, monkeypatch, renamed):
    """This fails if a change to a saved class has spoiled the fingerprints that 2.0.0 kept."""
    for each in renamed:
        monkeypatch.setattr(each, "__repr__", lambda self: f"Renamed({vars(self)})")
    corrected = its_file(game)
    for npc in corrected.npcs:
        npc.character.sheet.background = "Corrected."
    for scene in corrected.scenes:
        scene.plan.text = "Corrected."
    assert list(send(game, corrected).values()) == ["updated"] * 18


def test_a_count_and_a_crew_take_a_correction(game):
    sent = its_file(game)
    npcs = {npc.character.name: npc for npc in sent.npcs}
    npcs["Drowned Men"].character.count = 8
    npcs["Tariff"] = replace(npcs["Tariff"], crew=("Gun Crew", "Drowned Men"))
    assert send(game, replace(sent, npcs=tuple(npcs.values()))) == {"Tariff": "updated", "Drowned Men": "updated"}
    drowned = people.named(seen(game), "Drowned Men")
    assert drowned.count == 8
    assert drowned.aboard == people.named(seen(game), "Tariff").id


@pytest.mark.parametrize("name", ["The Tide", "The Kittiwake"], ids=["its own name", "the campaign's name"])
def test_once_its_file_is_sent_again_another_adventure_leaves_it_alone(game, name):
    assert send(game, replace(its_file(game), name=name)) == {}
    assert send(game, Adventure("Reef", notes=(note("Other.", "For the GM"),))) == {"For the GM 2": "added"}


def test_the_old_export_adds_no_copies_of_what_an_adventure_has_claimed(game):
    send(game, its_file(game))
    with pytest.raises(NothingNew):
        send(game, its_export(game))


def test_a_file_that_a_person_wrote_is_not_taken_for_an_old_export(game):
    written = b"name: The Kittiwake\nnpcs: [Guard]\nscenes: [Dock]\nnotes: [{Letter: Hello}]\nstunts: [Riposte]"
    assert not adventure_reader.read(adventure_file.parse(written), seen(game).rules, ()).exported


def test_an_npc_who_was_renamed_before_the_upgrade_is_found_by_their_fingerprint(game):
    sent, ash = its_file(game), people.named(seen(game), "Lieutenant Ash")
    game.play(seen(game).user, Correct(ash.id, replace(ash, sheet=replace(ash.sheet, name="Captain Ash"))))
    assert send(game, sent) == {}
    assert people.named(seen(game), "Captain Ash").origin.name == "Lieutenant Ash"


def test_a_sheet_that_has_lost_its_fingerprint_is_the_files_again_once_they_agree(game):
    """Revision 0003 rewrites some effects, after which a sheet no longer fits 2.0.0's fingerprint."""
    sent, ash = its_file(game), people.named(seen(game), "Lieutenant Ash")
    game.play(seen(game).user, Correct(ash.id, replace(ash, sheet=replace(ash.sheet, background="Rewritten."))))
    in_file = next(npc.character.sheet for npc in sent.npcs if npc.character.name == ash.name)
    in_file.background = "Rewritten."
    send(game, sent)
    in_file.background = "Corrected."
    assert send(game, sent) == {"Lieutenant Ash": "updated"}
