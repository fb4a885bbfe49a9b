"""Bran and the GM play in a private thread. Mira is outside it."""

import gzip
import json

import pytest

from sidespeak_rules.moves.scenes.scene_setup import AspectSet
from tests.support.worded import worded

HOUR = 3600


@pytest.fixture
async def thread(table):
    await table.gm.does("scene start", name="Docks")
    return await table.thread(private=True, without=table.mira)


def mentions(table, thread, seat):
    return any(f"<@{seat.id}>" in message.markdown for message in table.messages(thread))


async def test_those_involved_see_and_use_what_the_thread_holds(table, thread):
    (placed,) = await worded(AspectSet, table.gm("scene aspect", channel=thread, name="Loose Plank"))
    assert (placed.aspect.name, placed.hidden, placed.aspect.placed.fragile) == ("Loose Plank", False, False)
    await table.gm.does("npc add", channel=thread, name="Fence", skills="Fists 1")
    assert "no character called" in await table.bran.is_refused("attack", target="Fence"), "he has not acted there"

    card = await table.bran("attack", channel=thread, target="Fence")
    await table.bran.does("invoke", aspect="Loose Plank")

    assert "Bran hits Fence for 4" in card.text
    assert "“Loose Plank” +2" in await card.sums()
    known = (await table.bran("board", private=True)).text
    assert all(name in known for name in ("Fence", "Loose Plank"))
    assert "Fence joins" in (await table.bran("log")).text
    assert not any(name in table.board().text for name in ("Fence", "Loose Plank", "unseen"))
    await table.gm.does("npc reveal", name="Fence")
    await table.gm.does("scene reveal", aspect="Loose Plank")
    assert all(name in table.board().text for name in ("Fence", "Loose Plank"))


async def test_what_comes_to_light_in_a_thread_is_known_there_and_can_be_taken_back(table, thread):
    card = await table.bran("assess", channel=thread, target="Ogre", modifier=3)
    await table.gm.pick(await table.gm.press(card, "Pick what"), "Which aspect", "Hates Bells")
    assert "Bran uncovers “Hates Bells”" in card.text
    assert "“Hates Bells” (hidden; free tag: Bran)" in (await table.bran("sheet", character="Ogre")).text
    assert "Bells" not in table.board().text + (await table.mira("sheet", character="Ogre")).text
    await table.gm.press(card, "Take back")
    assert "Bells" not in (await table.bran("sheet", character="Ogre")).text


async def test_a_free_tag_earned_in_a_thread_is_not_offered_outside_it(table, thread):
    await table.gm.does("scene aspect", name="Fog")
    await table.bran.press(await table.bran("maneuver", channel=thread, aspect="Fog", skill="Might"), "Accept")
    assert "free tag" not in table.board().text
    assert "Free tags 0" in (await table.mira.press(await table.mira("roll"), "Invoke")).text
    assert "Free tags 1" in (await table.bran.press(await table.bran("roll"), "Invoke")).text


async def test_a_gift_in_a_thread_is_on_its_owners_sheet_alone_until_it_is_used_in_the_open(table, thread):
    await table.gm.does("character give", channel=thread, character="Bran", item="Venom Knife", dice=2, skill="Weapons")
    await table.gm.does("award-advance", channel=thread, character="Bran", reason="Sold us out")
    own, others = await table.bran("sheet"), await table.mira("sheet", character="Bran")
    assert ("Venom Knife" in own.text, "Venom Knife" in others.text) == (True, False)
    assert "+1 Sold us out" in (await table.bran.press(own, "Advance history")).text
    assert "+1 Something untold" in (await table.mira.press(others, "Advance history")).text
    assert "Venom" not in (await table.bran("sheet", share=True)).news

    change = (await table.bran("character import", file=("b.yaml", b"name: Bran\ngear: [Sword]"))).public[0]
    assert "Venom" not in change.text
    assert "Venom Knife" in (await table.gm.press(change, "Read it all")).text

    await table.bran.does("attack", target="Ogre", weapon="Venom")
    assert "Venom Knife" in (await table.mira("sheet", character="Bran")).text


@pytest.mark.parametrize(
    ("command", "options", "button"),
    [
        ("attack", {"target": "Mira", "modifier": -1}, "Mark box 2"),
        ("assess", {"target": "Mira", "modifier": 2}, "Pick what"),
        ("maneuver", {"target": "Mira", "aspect": "Marked", "skill": "Might"}, "Accept"),
        ("compel", {"character": "Mira", "aspect": "Chorister"}, "Accept: +1"),
    ],
)
async def test_an_outsider_gets_their_card_by_direct_message_and_status(table, thread, command, options, button):
    in_the_open = len(table.messages())
    card = await table.gm(command, channel=thread, **options)

    assert card.is_waiting
    assert "someone outside this thread" in card.text
    assert not card.pinged
    assert len(table.messages()) == in_the_open
    assert "1 thing " in (await table.mira("status")).text
    words, letter = table.direct(table.mira)
    assert words.is_worded
    assert all(each in words.text for each in ("The Reef: ", "Mira"))
    await table.restart()
    pressed = await table.mira.press(letter, button)
    if command == "assess":
        await table.mira.pick(pressed, "Which aspect", "Chorister")

    assert "Waiting" not in card.text
    assert "Nothing" in (await table.mira("status")).text.splitlines()[0]
    assert not mentions(table, thread, table.mira)
    assert len(table.messages()) == in_the_open


async def test_a_card_by_direct_message_takes_invokes_and_forms_and_each_change_is_sent(table, thread):
    card = await table.gm("attack", channel=thread, target="Mira", modifier=3)
    _, letter = table.direct(table.mira)
    await table.mira.pick(await table.mira.press(letter, "Invoke"), "+2", "Chorister")
    assert "hits Mira for 4" in card.text
    stale = await table.mira.pick(letter, "Other choices", "Severe")
    assert stale.refusal
    await table.mira.fill(
        await table.mira.pick(stale.posted[1], "Other choices", "Moderate consequence only"), "Ribs", direct=True
    )
    assert ("“Ribs” (moderate)" in card.text, "box" in card.text) == (True, False)

    await table.gm.press(card, "Take back")
    assert "Moderate consequence only" in table.direct(table.mira)[-1].options("Other choices")
    assert not mentions(table, thread, table.mira)


async def test_someone_who_has_left_the_server_cannot_play_on_by_direct_message(table, thread):
    await table.gm("attack", channel=thread, target="Mira", modifier=-1)
    table.guild.remove_member(table.mira.member)
    assert "left its server" in (await table.mira.press(table.direct(table.mira)[1], "Mark box 2")).text
    assert (await table.sheet("Mira")).marks("Health") == []


async def test_the_actor_hears_when_a_direct_message_cannot_be_sent(table, thread):
    table.env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    reply = await table.gm("attack", channel=thread, target="Mira")
    assert "could not send" in reply.posted[-1].text
    assert reply.posted[-1].private


async def test_someone_who_has_acted_in_the_thread_is_called_there(table, thread):
    await table.bran.does("roll", channel=thread)
    card = await table.gm("attack", channel=thread, target="Bran", modifier=1)
    assert (card.pinged, table.direct(table.bran)) == ([table.bran.id], [])


async def test_a_reminder_and_a_shared_status_bring_nobody_in(table, thread):
    await table.gm.does("campaign pace", pace="post")
    await table.gm.does("attack", target="Mira")
    await table.gm.does("compel", channel=thread, character="Mira", aspect="Chorister")
    assert "someone outside this thread" in (await table.gm("status", channel=thread, share=True)).news
    await table.env.advance_time(25 * HOUR)
    assert "A reminder" in table.direct(table.mira)[-2].text
    assert not mentions(table, thread, table.mira)
    assert not any("compel" in message.text for message in table.messages())


async def test_a_public_card_stays_public_when_it_is_answered_or_reposted_from_a_thread(table, thread):
    await table.bran.does("maneuver", aspect="Smoke", skill="Might")
    assert (await table.bran("accept", channel=thread)).private
    assert "Smoke" in table.board().text
    card = await table.bran("attack", target="Mira")
    table.env.backend.delete_message(table.channel.id, card.id)

    await table.bran.does("invoke", channel=thread, aspect="stubborn")

    assert "Bran hits Mira for 5" in table.messages()[-1].text
    assert not table.messages(thread)


async def test_a_restore_in_a_thread_puts_public_cards_in_the_channel(table, thread):
    await table.bran.does("attack", target="Mira")
    exported = await (await table.gm("campaign export")).file()
    restored = await table.gm.press(await table.gm("campaign restore", channel=thread, file=exported), "Replace it")
    assert "Bran hits Mira" in restored.news
    assert not table.messages(thread)


async def test_what_is_the_whole_tables_asks_before_it_leaves_the_thread(table, thread):
    version = await table.version()
    question = await table.gm("scene start", channel=thread, name="The Hideout")
    assert (question.private, await table.version()) == (True, version)
    await table.gm.press(question, "in the channel")
    assert "The Hideout" in table.board().text
    await table.gm.does("conflict start", channel=thread)
    assert "conflict begins" in (await table.mira("log")).text
    assert not table.messages(thread)


async def test_a_new_exchange_is_told_to_the_table_though_a_private_action_began_it(table, thread):
    await table.gm.does("conflict start")
    for _ in range(2):
        await table.gm.does("conflict next")
    await table.gm.does("attack", channel=thread, target="Bran")
    assert any("Exchange 2 begins" in message.text for message in table.messages())
    log = (await table.mira("log")).text
    assert ("Exchange 2 begins" in log, "misses" in log) == (True, False)


async def test_an_undo_tells_each_audience_only_its_own_part(table, thread):
    await table.bran.does("roll", channel=thread)
    await table.gm.does("scene aspect", channel=thread, name="Ambush", hidden=True)
    await table.gm.does("undo")
    assert "Ambush" not in (await table.bran("log")).text
    await table.gm.does("scene aspect", channel=thread, name="Draught")
    assert (
        await table.gm("undo", channel=thread)
    ).news == "Undone: An earlier action. What it showed has been removed."
    assert "Undone" in (await table.bran("log")).text
    outside = (await table.mira("log")).text
    assert "Draught" not in outside
    assert "Undone" not in outside


async def test_whoever_picks_what_an_assessment_finds_on_them_sees_no_secret_of_the_gms(table):
    await table.gm.does("scene aspect", name="Cursed", character="Bran", hidden=True)
    card = await table.mira("assess", target="Bran")
    assert "Cursed" not in (await table.bran.press(card, "Pick what")).options("Which aspect")
    assert "Cursed" in (await table.gm.press(card, "Pick what")).options("Which aspect")


async def test_a_copy_in_another_server_never_posts_in_the_first_ones_thread(table, thread):
    await table.gm.does("campaign pace", pace="post")
    await table.bran.does("roll", channel=thread)
    await table.gm.does("attack", channel=thread, target="Bran", modifier=2)
    exported = await (await table.gm("campaign export")).file()
    await table.bran.does("accept")
    first_home, before = table.channel, len(table.messages(thread))

    elsewhere = table.env.create_guild("Elsewhere")
    table.guild, table.channel = elsewhere, elsewhere.create_text_channel("copy")
    managers = elsewhere.create_role(
        "GM", permissions=table.bot.get_guild(first_home.guild.id).get_role(table.managers.id).permissions
    )
    table.gm.member = elsewhere.add_member(table.gm.member.user, roles=[managers])
    await table.env.settle()
    await table.gm("campaign restore", file=exported)
    await table.env.advance_time(25 * HOUR)
    changed = await table.gm.does("adjust", modifier=3)

    assert changed.private
    assert "hits Bran for 3" in changed.text
    assert len(table.messages(thread)) == before
    assert not table.direct(table.bran), "he is not in that server"
    assert not any("hits Bran" in message.text for message in table.messages())


async def test_an_edited_export_cannot_aim_a_card_at_another_channel(table, thread):
    other = table.guild.create_text_channel("general")
    await table.gm.does("campaign pace", pace="post")
    await table.gm.does("attack", channel=thread, target="Mira")
    name, content = await (await table.gm("campaign export")).file()
    edited = gzip.decompress(content).replace(str(thread.id).encode(), str(other.id).encode())
    assert json.dumps(other.id).encode() in edited
    await table.gm.press(await table.gm("campaign restore", file=(name, gzip.compress(edited))), "Replace it")
    await table.env.advance_time(40 * HOUR)
    await table.gm.does("adjust", modifier=1)
    assert not table.messages(other)


async def test_no_default_gives_away_a_private_gift(table, thread):
    await table.gm.does("character give", channel=thread, character="Bran", item="Venom Knife", dice=3, skill="Weapons")
    await table.gm.does("character give", channel=thread, character="Bran", item="Ghost Mail", dice=2, armor=True)
    assert "Venom Knife" in (await table.bran("attack", channel=thread, target="Ogre")).text
    assert "Attack: Sword" in (await table.bran("attack", target="Ogre")).text
    assert "best 4 of 6, armor" in (await table.gm("attack", target="Bran")).text
    assert "Ghost" not in (await table.mira("sheet", character="Bran")).text


@pytest.mark.parametrize(("seat", "command"), [("mira", "character lend"), ("gm", "character set")])
async def test_whoever_takes_over_a_character_takes_over_their_cards(table, thread, seat, command):
    card = await table.gm("compel", channel=thread, character="Mira", aspect="Chorister")
    await getattr(table, seat).does(command, character="Mira", player=table.stranger)
    assert "1 thing " in (await table.stranger("status")).text
    await table.stranger.press(table.direct(table.stranger)[-1], "Accept")
    assert "Mira accepts" in card.text


async def test_an_outsider_hears_of_their_advance_without_its_reason(table, thread):
    await table.gm.does("award-advance", channel=thread, reason="The bribe")
    status = (await table.mira("status")).text
    assert ("1 Advance to Mira" in status, "bribe" in status) == (True, False)


async def test_an_aspect_from_a_thread_can_be_compelled_or_placed_in_the_open(table, thread):
    await table.gm.does("scene aspect", channel=thread, name="Marked", character="Bran")
    assert "a hidden aspect" in (await table.gm("compel", character="Bran", aspect="Marked")).news
    assert "is “Marked”" in (await table.bran("status")).text
    await table.bran.does("character lend", player=table.stranger)
    assert "Marked" in (await table.stranger("sheet")).text
    await table.gm.does("scene aspect", name="Marked", character="Bran")
    assert "Marked" in table.board().text


async def test_an_undo_from_the_channel_is_told_in_the_thread(table, thread):
    await table.gm.does("character give", channel=thread, character="Bran", item="Map")
    assert (await table.gm("undo")).private
    assert "Undone: Bran is given Map" in table.messages(thread)[-1].text
