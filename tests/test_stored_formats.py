"""What people stored with a released version opens whole in every later one. Never remake these fixtures."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from sidespeak.files import campaign as campaign_file
from sidespeak.files import character as character_file
from sidespeak.interact.path import Bound
from sidespeak.storage import archive
from sidespeak_rules.mechanics import integrity, people, waiting
from sidespeak_rules.moves import answering, undoing
from sidespeak_rules.settings import Settings
from sidespeak_rules.sheets import creation, record
from sidespeak_rules.views import bulletin, chronicle
from tests.support import stores

FORMATS = pytest.mark.parametrize(
    "folder", sorted(Path(__file__).parent.glob("fixtures/format-*")), ids=lambda each: each.name
)


def is_tock(tock):
    assert (tock.fate_points, tock.advances, tock.sheet.refresh(Settings()), tock.sheet.rank("Art")) == (7, 1, 8, 1)
    assert (tock.wounds.health, list(map(str, tock.wounds.consequences))) == ([1], ["Singed (mild)"])
    assert ([item.name for item in tock.sheet.gear], tock.sheet.stunts[0].bonus) == (
        ["Tinker's Pistol", "Grenade", "Burglar Alarm"],
        1,
    )
    assert [line.amount for line in tock.ledger] == [7, -5, -1]
    assert creation.problems(tock.sheet, Settings()) == []


async def plays_on(store, channel):
    gm = (await store.look(replace(stores.ticket(), channel=channel), lambda game: game.campaign.gm)).reply

    async def run(move):
        played = await store.play(replace(stores.ticket(gm), channel=channel), move)
        assert not played.refusal
        return played.reply

    def check(game):
        assert not list(integrity.faults(game))
        is_tock(people.find(game, "Tock"))
        titles = [bulletin.card(game, wait.card.id).title for wait in waiting.waits(game)]
        assert (len(titles), titles[1]) == (13, "Captain Vane hits Bran Ironwake for 2")
        assert "Held the deck" in " ".join(each.text for each in chronicle.whole(game, None, None).passages)

    await run(check)
    await run(Bound(answering.accept, as_="Bran"))
    assert await run(lambda game: people.find(game, "Bran").wounds.health) == [2]
    while entry := await run(lambda game: next(game.history.newest_first(standing=True), None)):
        await run(Bound(undoing.undo, str(entry.number)))
    assert await run(people.listed) == []


@FORMATS
async def test_the_database_opens_and_plays_on(folder, tmp_path):
    file = shutil.copy(folder / "campaign.db", tmp_path)
    with closing(sqlite3.connect(file)) as connection:
        (channel,) = connection.execute("SELECT channel FROM campaigns").fetchone()
    async with stores.opened(f"sqlite:///{file}") as store:
        await plays_on(store, channel)


@FORMATS
async def test_the_export_restores_and_plays_on(folder, tmp_path):
    async with stores.opened(f"sqlite:///{tmp_path / 'new.db'}") as store:
        await archive.restore(
            store.database, stores.ticket(), campaign_file.read((folder / "campaign.json.gz").read_bytes())
        )
        await plays_on(store, stores.CHANNEL)


@FORMATS
def test_the_character_file_reads(folder):
    filed = record.read(character_file.parse((folder / "character.yaml").read_bytes()), Settings())
    is_tock(filed.character)
    assert [(one.name, one.attached) for one in filed.companions] == [("Cog the Brass Gull", True)]
