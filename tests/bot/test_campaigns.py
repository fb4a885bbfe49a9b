import gzip
import json

import pytest

from sidespeak.files import campaign as campaign_file
from tests.support.table import Table


async def test_starting_takes_manage_channels_and_lists_the_settings(server):
    assert "Manage Channels" in (await server.bran("campaign start", name="Mine")).text
    opening = await server.gm("campaign start", name="The Reef", gm=server.mira)
    assert all(
        name in opening.text for name in ("bonus-dice: keep-best", "tinkerer-refresh: 3", "half-lore: up", "stunts: 5")
    )
    assert "has a campaign already" in await server.gm.is_refused("campaign start", name="Another")
    assert "Only the GM" in await server.gm.is_refused("npc add", name="Ogre")
    assert (await server.bran.press(opening, "Make my character")).result.modal


async def test_a_new_gm_takes_over_the_old_gms_buttons_and_secrets(table):
    card = await table.bran("attack", target="Ogre", modifier=1)
    await table.gm.does("campaign gm", gm=table.mira)
    assert (await table.gm.press(card, "Mark box 1")).refusal
    assert "Hates Bells" not in (await table.gm("sheet", character="Ogre")).text
    await table.mira.press(card, "Mark box 1")
    assert (await table.sheet("Ogre")).wounds.health == [1]


async def test_a_gms_npc_whose_turn_it_is_comes_before_their_own_character(table):
    await table.enrol(table.gm, name="Pell")
    assert "Pell rolls" in (await table.gm("roll")).text
    await table.gm.does("conflict start")
    await table.gm.does("conflict add", character="Ogre", position=1)
    assert "Ogre misses" in (await table.gm("attack", target="Bran")).text


async def in_progress(table):
    await table.gm.does("campaign pace", pace="post")
    await table.gm.does("session start")
    await table.gm.does("scene start", name="Docks", hidden="Trapdoor", zones="Deck; Hold")
    await table.gm.does("conflict start")
    await table.mira.press(await table.mira("cast", target="Bran", skill="Weapons"), "+3 for 2 rolls")
    await table.gm.does("compel", character="Mira", aspect="ghosts")
    await table.gm.does("attack", target="Bran", as_="Ogre", modifier=7)
    return await (await table.gm("campaign export")).file()


async def play_on(table):
    table.dice("+0-+0", "--00")
    steps = [
        (table.bran, "consequence", {"mild": "Winded"}),
        (table.mira, "refuse", {}),
        (table.bran, "attack", {"target": "Ogre"}),
        *[(table.gm, "undo", {})] * 5,
        (table.gm, "log", {}),
    ]
    return [
        (await seat(command, **options)).text.split(" [card")[0] for seat, command, options in steps
    ], await table.state()


async def test_an_export_restores_into_an_empty_database_and_plays_on_identically(table, tmp_path):
    exported = await in_progress(table)
    original = await play_on(table)

    table.url = f"sqlite:///{tmp_path / 'empty' / 'new.db'}"
    await table.restart()
    assert "Manage Channels" in (await table.bran("campaign restore", file=exported)).text
    restored = await table.seat("manager", manager=True)("campaign restore", file=exported)

    assert restored.private
    assert "Ogre hits Bran for 4" in restored.news
    assert "Trapdoor" not in restored.all_text
    assert await play_on(table) == original


async def test_a_restored_deadline_still_fires(table):
    exported = await in_progress(table)
    await table.gm.press(await table.gm("campaign delete"), "Delete it")
    await table.restart()
    await table.gm("campaign restore", file=exported)
    await table.env.advance_time(25 * 3600)
    assert any("A reminder" in message.text for message in table.messages())


async def test_restoring_over_a_campaign_asks_first_and_hands_over_what_it_replaces(table):
    exported = await in_progress(table)
    await table.gm.does("award-advance")
    assert "Only the GM" in await table.seat("manager", manager=True).is_refused("campaign restore", file=exported)
    question = await table.gm("campaign restore", file=exported)
    assert (await table.sheet("Bran")).advances == 1

    _, replaced = await (await table.gm.press(question, "Replace it")).file()

    assert (await table.sheet("Bran")).advances == 0
    assert "Docks" in table.board().text
    assert b"1 Advance to Bran" in gzip.decompress(replaced)


async def test_delete_asks_exports_and_then_leaves_nothing_behind(table, tmp_path):
    card = await table.gm("attack", target="Bran", modifier=1)
    for command in ("campaign delete", "campaign export"):
        assert "Only the GM" in await table.bran.is_refused(command)
    question = await table.gm("campaign delete")
    assert await question.file(), "it can be saved before anything is at risk"
    assert await table.sheet("Bran")

    _, content = await (await table.gm.press(question, "Delete it")).file()

    assert campaign_file.read(content).game(0).campaign.name == "The Reef"
    assert not any(b"Hates Bells" in file.read_bytes() for file in tmp_path.glob("sidespeak.db*"))
    assert not card.buttons
    assert "no campaign" in (await table.bran("status")).text
    await table.gm("campaign start", name="Anew")
    assert (await table.gm.press(question, "Delete it")).refusal


def edited(content, change):
    data = json.loads(gzip.decompress(content))
    change(data)
    return gzip.compress(json.dumps(data).encode())


def body(data, kind):
    return next(each["body"] for each in data["documents"] if each["kind"] == kind)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: content[:-20], "not a whole campaign export"),
        (lambda content: b"name: Bran", "not a whole campaign export"),
        (lambda content: gzip.compress(b"[" * 100_000), "not a whole campaign export"),
        (lambda content: gzip.compress(b" " * 2**20) * 200, "unpacks to more than 128 MB"),
        (lambda content: edited(content, lambda data: data.update(version=2)), "format 2"),
        (lambda content: edited(content, lambda data: data.update(latest=2)), "damaged"),
        (lambda content: edited(content, lambda data: data["documents"].pop(3)), "damaged"),
        (lambda content: edited(content, lambda data: data["documents"].pop(0)), "damaged"),
        (
            lambda content: edited(content, lambda data: body(data, "character").update(fate_points=-1)),
            "impossible number",
        ),
        (lambda content: edited(content, lambda data: body(data, "character").update(player=2**70)), "damaged"),
        (lambda content: edited(content, lambda data: body(data, "character").update(luck=1)), "at luck"),
        (lambda content: edited(content, lambda data: body(data, "contest")["actor"].update(dice=10**9)), "impossible"),
        (
            lambda content: edited(content, lambda data: data["journal"][-1]["images"][0].update(before={"id": "x"})),
            "damaged",
        ),
    ],
)
async def test_a_bad_export_is_refused_before_anything_changes(table, spoil, cause):
    name, content = await in_progress(table)
    assert cause in await table.gm.is_refused("campaign restore", file=(name, spoil(content)))


async def test_sharded_bots_each_serve_their_own_servers(tmp_path, errors):
    table = Table(f"sqlite:///{tmp_path / 'sharded.db'}", shard_count=2, shard_ids=[0])
    await table.open()
    try:
        await table.gm("campaign start", name="The Reef")
        assert "Mediocre" in (await table.gm("roll")).text
        assert [table.bot.serves(shard << 22) for shard in range(4)] == [True, False, True, False]
    finally:
        await table.close()
