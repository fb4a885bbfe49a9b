import gzip
import json
from dataclasses import replace

import discord
import pytest

from sidespeak.exports import file as export_file
from sidespeak.storage.store import Caller
from tests.support.files import largest
from tests.support.table import Seat, Table


async def test_starting_takes_manage_channels_and_the_settings_are_one_tap_away(server):
    assert "Manage Channels" in (await server.bran("campaign start", name="Mine")).text
    opening = await server.gm("campaign start", name="The Reef", gm=server.mira)
    settings = await server.bran.press(opening, "Settings")
    assert all(
        name in settings.text for name in ("bonus-dice: keep-best", "tinkerer-refresh: 3", "half-lore: up", "stunts: 5")
    )
    assert "has a campaign already" in await server.gm.is_refused("campaign start", name="Another")
    assert "Only the GM" in await server.gm.is_refused("npc add", name="Ogre")
    assert (await server.bran.tap(opening, "Join the game", "Make my character")).result.modal


async def test_a_new_gm_takes_over_the_old_gms_buttons_and_secrets(table):
    card = await table.bran("attack", target="Ogre", modifier=1)
    await table.gm.does("campaign gm", gm=table.mira)
    assert (await table.gm.press(card, "Mark box 1")).refusal
    assert "Hates Bells" not in (await table.gm("sheet", character="Ogre")).text
    await table.mira.press(card, "Mark box 1")
    assert (await table.sheet("Ogre")).marks("Health") == [1]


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

    assert export_file.read(content).game().table(0).campaign.name == "The Reef"
    assert not any(b"Hates Bells" in file.read_bytes() for file in tmp_path.glob("sidespeak.db*"))
    assert not card.buttons
    assert "no campaign" in (await table.bran("status")).text
    await table.gm("campaign start", name="Anew")
    assert (await table.gm.press(question, "Delete it")).refusal


async def test_a_question_destroys_only_the_campaign_that_it_named(table):
    exported = await (await table.gm("campaign export")).file()
    questions = {
        "Delete it": await table.gm("campaign delete"),
        "Replace it": await table.gm("campaign restore", file=exported),
    }
    await table.gm.press(await table.gm("campaign delete"), "Delete it")
    await table.gm("campaign start", name="Anew")
    for label, question in questions.items():
        assert "about The Reef, and another campaign is here" in (await table.gm.press(question, label)).text
        assert (await table.game()).campaign.name == "Anew"


async def test_play_after_the_question_is_in_the_last_export(table):
    question = await table.gm("campaign delete")
    await table.gm.does("award-advance", reason="At the last moment")
    _, content = await (await table.gm.press(question, "Delete it")).file()
    assert b"At the last moment" in gzip.decompress(content)


async def test_an_export_that_would_not_restore_is_never_passed_off_as_one(table, errors):
    bran = await table.sheet("Bran")

    def spoil(game):
        game.store.save({bran.id: replace(bran, followers=[404])}, None, None)

    early = await table.gm("campaign delete")
    await table.bot.store.play(Caller(table.guild.id, table.channel.id, table.gm.id, 1, 0), spoil)

    assert "working backup" in (await table.gm.press(early, "Delete it")).text
    assert "faulty" in (await table.gm("campaign export")).text
    question = await table.gm("campaign delete")
    assert "bring The Reef back" in question.text
    assert (await table.gm.press(question, "Delete it anyway")).news.endswith("The Reef is deleted.")
    assert "refers to a character who is not in it" in errors.take()


async def round_trip(table, unpack=bytes):
    before = await table.state()
    name, content = await (await table.gm.press(await table.gm("campaign delete"), "Delete it")).file()
    await table.gm("campaign restore", file=(name, unpack(content)))
    assert await table.state() == before


async def test_an_unzipped_export_restores(table):
    await in_progress(table)
    await round_trip(table, gzip.decompress)


async def test_an_export_full_of_commas_restores(table):
    for _ in range(40):
        await table.gm.does("award-advance", reason="," * 300)
    await round_trip(table)


async def test_the_most_that_play_allows_restores(table):
    await table.gm.does("campaign rules", stunts=10)
    await table.gm.does("character import", file=largest(), player=table.stranger, exception=True)
    await table.bran.does("roll", what="100dF+Weapons", bonus_dice=10)
    await table.mira.does("cast", target="Bran", skill="Weapons", modifier=100)
    await table.mira.does("accept", rolls=90)
    await round_trip(table)


async def test_an_aspect_that_is_taken_back_into_a_full_scene_restores(table):
    await table.gm.does("scene start", name="Docks", aspects="; ".join(f"Crate {at}" for at in range(40)))
    card = await table.bran.does("maneuver", aspect="Crate 39", skill="Might", remove=True, modifier=5)
    await table.gm.does("accept", card=card.number)
    await table.gm.does("scene aspect", name="Fog")
    await table.gm.does("take-back", card=card.number)
    assert len((await table.game()).scene.aspects.placed) == 41
    await round_trip(table)


async def test_a_404_about_the_server_does_not_mean_that_the_gm_has_left(table):
    manager = table.seat("manager", manager=True)
    table.env.inject_error("GET", "/guilds/*/members/*", status=404, code=10004, message="Unknown Guild")
    assert "Only the GM" in await manager.is_refused("campaign gm", gm=manager)


@pytest.mark.parametrize(("code", "adopted"), [(10003, True), (10004, False)])
async def test_an_administrator_adopts_a_campaign_only_if_its_channel_is_unknown(table, code, adopted):
    role = table.guild.create_role("Admin", permissions=discord.Permissions(administrator=True))
    admin = Seat(table, table.guild.add_member(table.env.create_user("admin"), roles=[role]))
    await table.bot.get_channel(table.channel.id).delete()
    table.channel = table.guild.create_text_channel("new")
    await table.env.settle()
    table.env.inject_error("GET", "/channels/*", status=404, code=code)
    assert ("has moved here" in (await admin("campaign move", name="Reef")).all_text) == adopted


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
        (lambda content: edited(content, lambda data: data.update(version=4)), "format 4"),
        (lambda content: edited(content, lambda data: data.update(latest=2)), "damaged"),
        (lambda content: edited(content, lambda data: data["documents"].pop(3)), "damaged"),
        (lambda content: edited(content, lambda data: data["documents"].pop(0)), "damaged"),
        (
            lambda content: edited(content, lambda data: body(data, "character").update(fate_points=-1)),
            "impossible number",
        ),
        (lambda content: edited(content, lambda data: body(data, "character").update(player=2**70)), "damaged"),
        (lambda content: edited(content, lambda data: body(data, "character").update(luck=1)), "at luck"),
        (lambda content: edited(content, lambda data: body(data, "contest")["actor"].update(dice=10**9)), "not valid"),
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


async def test_a_new_gm_is_called_once_and_not_again_for_each_card(table):
    card = await table.bran("attack", target="Ogre", modifier=2)
    assert (await table.gm.does("campaign gm", gm=table.mira)).pinged == [table.mira.id]
    assert f"<@{table.mira.id}>, " in card.text
    assert (await table.bran.does("fate", amount=-1)).pinged == []
