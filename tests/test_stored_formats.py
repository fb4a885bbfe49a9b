"""What people stored with a released version opens whole in every later one. Never remake these fixtures."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from sidespeak.exports import file as export_file
from sidespeak.features.journal.words import events_text
from sidespeak.features.status import views as status_views
from sidespeak.formats.adventures import file as adventure_file
from sidespeak.formats.adventures import reader as adventure_reader
from sidespeak.formats.characters import file as character_file
from sidespeak.formats.characters import reader as character_reader
from sidespeak.formats.rulesets import file as ruleset_file
from sidespeak.formats.rulesets import reader as ruleset_reader
from sidespeak.storage import whole_campaigns
from sidespeak_rules.characters import creation
from sidespeak_rules.engine import people, waiting
from sidespeak_rules.engine.documents import integrity
from sidespeak_rules.moves.campaign.undoing import Undo
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.rulesets import ISLANDS
from sidespeak_rules.state.audience import GM
from sidespeak_rules.state.character import Character, Consequence
from sidespeak_rules.state.preparation import Note
from sidespeak_rules.state.scene import Scene
from tests.support import stores

FOLDERS = sorted(Path(__file__).parent.glob("fixtures/format-*"))
FORMATS = pytest.mark.parametrize("folder", FOLDERS, ids=lambda each: each.name)
SINCE_FORMAT_2 = pytest.mark.parametrize("folder", FOLDERS[1:], ids=lambda each: each.name)
WAITING = {"format-1": 13, "format-2": 27}


def is_tock(tock):
    assert (tock.fate_points, tock.advances, ISLANDS.refresh(tock.sheet), tock.sheet.rank("Art")) == (7, 1, 8, 1)
    assert (tock.wounds.marks, tock.wounds.consequences) == ({"Health": [1]}, [Consequence("mild", "Singed")])
    assert tock.sheet.gear == [ISLANDS.item(name) for name in ("Tinker's Pistol", "Grenade", "Burglar Alarm")]
    assert [effect.number for effect in tock.sheet.stunts[0].effects.every("bonus")] == [1]
    assert [line.amount for line in tock.ledger] == [7, -5, -1]
    assert creation.problems(ISLANDS, tock.sheet) == []


async def plays_on(store, channel, folder):
    async def run(work):
        transaction = await store.play(replace(stores.caller(), channel=channel), work)
        assert not transaction.refusal
        return transaction.reply

    gm = await run(lambda game: game.table(0).campaign.gm)
    table = await run(lambda game: game.table(gm))
    assert not list(integrity.faults(table))
    is_tock(next(one for one in table.docs.every(Character) if one.name.startswith("Tock")))
    assert "Held the deck" in await run(
        lambda game: " ".join(events_text(each.told(GM)) for each in game.store.entries())
    )
    waits = waiting.waits(table)
    hit = waits[1].card
    assert len(waits) == WAITING[folder.name]
    assert (hit.actor.name, hit.defence.name, hit.shifts) == ("Captain Vane", "Bran Ironwake", 2)
    assert all(status_views.card(table, wait.card) for wait in waits)

    played = await run(stores.playing(Accept(hit.id), gm))
    assert played.table.character(hit.defence.character).marks("Health") == [2]
    while entry := await run(lambda game: next(game.store.entries(standing=True), None)):
        await run(stores.playing(Undo(entry.number), gm))
    assert await run(lambda game: game.store.roster()) == []


@FORMATS
async def test_the_database_opens_and_plays_on(folder, tmp_path):
    file = shutil.copy(folder / "campaign.db", tmp_path)
    with closing(sqlite3.connect(file)) as connection:
        (channel,) = connection.execute("SELECT channel FROM campaigns").fetchone()
    async with stores.opened(f"sqlite:///{file}") as store:
        await plays_on(store, channel, folder)


@FORMATS
async def test_the_export_restores_and_plays_on(folder, tmp_path):
    async with stores.opened(f"sqlite:///{tmp_path / 'new.db'}") as store:
        copy = export_file.read((folder / "campaign.json.gz").read_bytes())
        await whole_campaigns.restore(store.database, stores.caller(), copy)
        await plays_on(store, stores.CHANNEL, folder)


@FORMATS
def test_the_character_file_reads(folder):
    filed = character_reader.read(character_file.parse((folder / "character.yaml").read_bytes()), ISLANDS)
    is_tock(filed.character)
    assert [(one.name, one.attached) for one in filed.companions] == [("Cog the Brass Gull", True)]


@SINCE_FORMAT_2
def test_the_ruleset_and_the_adventure_read(folder):
    rules = ruleset_reader.read(ruleset_file.parse((folder / "ruleset.yaml").read_bytes()), "sotc").rules
    assert rules.skills == ISLANDS.skills | {"Riding": "Horses"}
    assert (rules.tracks, rules.attacks, rules.gear) == (ISLANDS.tracks, ISLANDS.attacks, ISLANDS.gear)
    read = adventure_reader.read(adventure_file.parse((folder / "adventure.yaml").read_bytes()), rules, ())
    assert (len(read.npcs), len(read.scenes), len(read.notes)) == (15, 5, 5)


@SINCE_FORMAT_2
def test_the_export_holds_its_pictures_and_keeps_its_secret_scene(folder):
    copy = export_file.read((folder / "campaign.json.gz").read_bytes())
    gm = copy.game().table(0).campaign.gm
    table = copy.game().table(gm)
    wren = people.named(table, "Wren")
    chart = next(note for note in table.docs.every(Note) if note.title == "Chart")
    assert copy.pictures.keys() == {wren.portrait.key, chart.picture.key}
    yard = table.docs.get(Scene, wren.scene)
    assert (yard.name, yard.secret, yard.chase.runs, len(yard.hazards)) == ("The Boatyard", True, 1, 1)
    assert not copy.game().table(people.named(table, "Bran Ironwake").player).secrecy.knows_of(yard)
