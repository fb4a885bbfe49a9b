import asyncio
import json

import pytest
from pydantic import ValidationError
from sqlalchemy import func, select

from sidespeak.files import campaign as campaign_file
from sidespeak.interact.path import Bound
from sidespeak.storage import archive, codec, engines, tables
from sidespeak.storage.images import Image
from sidespeak.storage.places import Place, Places
from sidespeak_rules import limits
from sidespeak_rules.campaign import Campaign
from sidespeak_rules.errors import Refused
from sidespeak_rules.moves import advancement, attacking, invoking, npcs, undoing
from tests.support import stores
from tests.support.stores import CHANNEL, GM, play, ticket


async def snapshot(store):
    return await archive.snapshot(store.database, CHANNEL, lambda game: None, GM)


async def test_a_move_that_fails_halfway_saves_nothing(store):
    def half(game):
        advancement.award(game)
        raise Refused("No.")

    def broken(game):
        advancement.award(game)
        raise ZeroDivisionError

    before = await snapshot(store)
    assert (await store.play(ticket(), half)).refusal
    with pytest.raises(ZeroDivisionError):
        await store.play(ticket(), broken)
    assert await snapshot(store) == before
    await play(store, advancement.award)
    assert (await stores.bran(store)).advances == 1


async def test_text_that_a_database_or_an_encoder_would_choke_on(store):
    played = await play(store, npcs.add, "Rob'); DROP TABLE journal;--\x00 \ud83d 🐙")
    assert played.reply.title == "Rob'); DROP TABLE journal;-- \ufffd 🐙"
    await play(store, attacking.attack, "Rob", as_="Ogre")
    assert len(await stores.journal(store)) == 5


def test_an_unknown_field_is_an_error_and_not_a_silent_reset():
    body = json.loads(codec.encode(Campaign("The Reef", 1)))
    body["settings"]["renamed"] = 1
    with pytest.raises(ValidationError):
        codec.decode("campaign", json.dumps(body))


async def test_undo_export_delete_and_restore(store):
    await play(store, attacking.attack, "Bran")
    await play(store, advancement.award)
    await play(store, undoing.undo)
    await Places(store.database).remember((await snapshot(store))[0].campaign, 1, Place(2**62, 2**62))
    identity, copy = await snapshot(store)

    await archive.destroy(store.database, CHANNEL, identity)
    for table in tables.metadata.tables.values():
        assert (
            await store.database.read(lambda each, table=table: each.scalar(select(func.count()).select_from(table)))
            == 0
        )
    await archive.restore(store.database, ticket(), campaign_file.read(campaign_file.export(copy, "x")[0].content))

    assert (await snapshot(store))[1] == copy
    await play(store, undoing.undo)
    assert not (await stores.bran(store)).cards


async def test_a_campaign_that_changed_after_its_export_is_not_deleted(store):
    identity, _ = await snapshot(store)
    await play(store, advancement.award)
    with pytest.raises(Refused, match="has changed"):
        await archive.destroy(store.database, CHANNEL, identity)
    assert (await stores.bran(store)).advances == 1


async def test_an_export_keeps_every_sentence_and_the_images_within_undos_reach(store, monkeypatch):
    monkeypatch.setattr(limits, "UNDO_REACH", 2)
    for _ in range(3):
        await play(store, invoking.fate_points, 1, character="Bran")
    identity, copy = await snapshot(store)
    await archive.restore(store.database, ticket(), copy, replacing=identity)
    assert len(await stores.journal(store)) == 6
    for _ in range(2):
        await play(store, undoing.undo)
    assert "too old" in str((await store.play(ticket(), Bound(undoing.undo))).refusal)
    assert (await stores.bran(store)).fate_points == 11


async def test_places_that_arrive_together_are_all_saved(store):
    campaign = (await snapshot(store))[0].campaign
    places = Places(store.database)
    await asyncio.gather(*(places.remember(each, at, Place(1, at)) for at in range(50) for each in (campaign, 999)))
    assert await Places(store.database).find(campaign, range(60)) == {at: Place(1, at) for at in range(50)}


def test_a_hosted_postgres_address_is_understood():
    url = engines.address("postgres://me:secret@host/db?sslmode=require")
    assert (url.drivername, dict(url.query)) == ("postgresql+asyncpg", {"ssl": "require"})


async def test_a_write_by_another_process_is_seen_despite_the_copy_in_memory(store, url):
    async with stores.opened(url) as other:
        for each in (store, other, store, other):
            await play(each, advancement.award)
    assert (await stores.bran(store)).advances == 4


def test_undo_crosses_a_version_that_added_a_field():
    old = json.dumps({"name": "The Reef", "gm": 1})
    new = codec.encode(Campaign("The Reef", 1, in_session=True))
    reverted = Image.between(1, "campaign", json.loads(old), json.loads(new)).reverted(new)
    assert codec.decode("campaign", reverted) == Campaign("The Reef", 1)
