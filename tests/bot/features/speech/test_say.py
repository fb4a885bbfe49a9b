"""/say and Add to the story, through the real bot."""

import io
import re

import pytest
from PIL import Image

from sidespeak.storage.store import Caller
from sidespeak_rules.moves.story.speech import DeletePassage, EditPassage
from sidespeak_rules.state.character import UNSEEN
from tests.support.outages import back, typed
from tests.support.table import walk


async def story(table):
    return await table.look(lambda game: list(game.docs.store.passages()))


def has_a_portrait(message):
    return any("accessory" in each for each in walk(message.components))


async def give_a_portrait(table, name):
    await table.allow_pictures()
    Image.new("RGB", (64, 64), "teal").save(picture := io.BytesIO(), "PNG")
    await table.gm.does("character portrait", character=name, picture=("face.png", picture.getvalue()))


async def add(seat, message, channel=None):
    return await seat.table.observe(
        seat.member.context_menu(channel or seat.table.channel, "Add to the story", message)
    )


async def test_speech_is_one_card_with_a_name_and_a_portrait_that_pings_nobody(table):
    await give_a_portrait(table, "Bran")
    said = await table.bran.does("say", text=f"*Run*, **now**, @everyone <@{table.mira.id}>")
    assert len(said.posted) == len(said.public) == 1
    assert "### Bran\n*Run*, **now**, @\u200beveryone" in said.markdown
    assert str(table.mira.id) not in said.markdown
    assert has_a_portrait(said)
    assert not said.pinged


async def test_a_player_speaks_only_as_their_own_or_a_lent_character(table):
    for name in ("Mira", "Ogre", "A stranger"):
        assert "Hello" in await table.bran.is_refused("say", text="Hello", as_=name)
    await table.stranger.is_refused("say", text="Hello")
    await table.mira.does("character lend", player=table.bran)
    assert "Mira" in (await table.bran.does("say", text="Hello", as_="Mira")).text


async def test_the_gm_narrates_or_speaks_as_anyone_but_part_of_a_name_finds_no_secret(table):
    await table.gm.does("npc add", name="Captain Sourn", hidden=True)
    await table.gm.does("say", text="Rain.")
    for name in ("ogr", "Captain", "captain sourn"):
        await table.gm.does("say", text="Halt.", as_=name)
    assert [(each.kind, each.name, bool(each.speaker), each.unseen) for each in await story(table)] == [
        ("narration", "", False, False),
        ("speech", "Ogre", True, False),
        ("speech", "Captain", False, False),
        ("speech", "Captain Sourn", True, True),
    ]


async def test_a_hidden_speaker_has_no_name_portrait_or_command_header(table):
    await table.gm.does("npc add", name="Lurker", hidden=True)
    await give_a_portrait(table, "Lurker")
    said = await table.gm.does("say", text="Boo.", as_="Lurker")
    (card,) = said.public
    assert said.private
    assert said.answer.id != card.id, "only the answer to a command shows its options"
    await table.gm.does("npc reveal", name="Lurker")
    await table.gm.fill(await table.gm.press(card, "Edit"), "Boo!")
    assert UNSEEN in card.text
    assert "Boo!" in card.text
    assert not has_a_portrait(card)
    assert "Lurker" not in str(card.as_stored)


async def test_undoing_a_reveal_takes_the_name_off_what_was_said_since(table):
    await table.gm.does("npc add", name="Lurker", hidden=True)
    entry = await table.version()
    await table.gm.does("npc reveal", name="Lurker")
    await table.gm.does("say", text="Boo.", as_="Lurker")
    await table.gm.does("undo", entry=str(entry))
    await table.gm.does("npc remove", name="Lurker")
    assert not any("Lurker" in each.text for each in table.messages())
    assert "Lurker" not in (await table.bran("log")).all_text
    assert (await story(table))[0].unseen


@pytest.mark.parametrize("word", ["word", "_|[]", "😀😀😀😀", "*ab*"])
async def test_the_longest_text_is_posted_whole_and_can_be_edited_and_deleted(table, word):
    text, before = f"{word} " * 799 + "FINIS", len(table.messages())

    def shown():
        return re.sub(r"[\\*]", "", " ".join(each.markdown for each in table.messages()[before:]))

    said = await table.bran.fill(await table.bran("say"), text)
    assert shown().count(word.strip("*")) == 799
    assert "FINIS" in said.public[-1].text
    await table.restart()
    form = await table.bran.press(said.public[-1], "Edit")
    assert form.fields["text"]["value"] == text
    await table.bran.fill(form, text.replace("FINIS", "ENDED"))
    assert "ENDED" in said.public[-1].text
    await table.bran.fill(await table.bran.press(said.public[-1], "Edit"), "Short.")
    (card,) = table.messages()[before:]
    assert "Short." in card.text
    await table.bran.fill(await table.bran.press(card, "Edit"), text)
    assert shown().count(word.strip("*")) == 799
    assert "Short." not in shown()
    await table.bran.press(table.messages()[-1], "Delete")
    assert not table.messages()[before:]


async def test_only_the_author_edits_and_the_gm_may_delete_and_undo_shows_it_again(table):
    card = await table.bran.does("say", text="Avast")
    for seat, label in [(table.mira, "Edit"), (table.mira, "Delete"), (table.gm, "Edit")]:
        assert (await seat.press(card, label)).refusal
    assert not (await table.gm.press(card, "Delete")).public
    assert card.deleted
    assert not await story(table)
    again = (await table.gm.does("undo")).public[-1]
    assert "Avast" in again.text
    await table.bran.fill(await table.bran.press(again, "Edit"), "Ahoy")
    await table.bran.does("undo")
    assert "Avast" in again.text
    await table.bran.does("undo")
    assert not any("Avast" in each.text for each in table.messages())


async def test_speech_uses_no_turn_and_is_not_in_the_way_of_an_undo(table):
    await table.gm.does("campaign pace", pace="post")
    await table.gm.does("conflict start")
    before = await table.undoable_state()
    await table.gm.does("character set", character="Bran", fate_points=1)
    said = await table.bran.does("say", text="Ow")
    assert len(said.posted) == 1
    await table.gm.does("undo")
    (passage,) = await story(table)
    assert {key: body for key, body in (await table.undoable_state()).items() if key != passage.id} == before


async def test_speech_in_a_secret_scene_stays_there_even_after_it_ends(table):
    thread = await table.thread(private=True, without=table.bran)
    await table.gm.does("scene start", channel=thread, name="Gaol", with_="Mira")
    (card,) = (await table.mira.does("say", text="Psst")).public
    assert card.channel_id == thread.id
    await table.gm.does("scene end", channel=thread)
    await table.mira.press(card, "Delete")
    await table.mira.does("undo")
    assert any("Psst" in each.text for each in table.messages(thread))
    assert not any("Psst" in each.text for each in table.messages())
    assert all(table.bran.id not in each.audience for each in await story(table) if each.kind == "speech")


async def test_both_screens_offer_it(table):
    for _ in range(2):
        said = await table.bran.fill(await table.bran.tap(await table.bran("act"), "Speak"), "Ho")
        assert "Ho" in said.news
        assert "Fog" in (await table.gm.fill(await table.gm.tap(await table.gm("gm"), "Narrate"), "Fog")).news
        await table.gm("conflict start")
    assert "Crier" in (await table.gm.fill(await table.gm("say", as_="Crier"), "Oyez")).news


async def test_a_message_is_added_once_with_plain_names_and_can_be_taken_out(table):
    message = await table.bran.member.send(table.channel, f"I hug <@{table.mira.id}> <:wave:123> </say:45> <#67>")
    assert (await add(table.mira, message)).refusal
    assert not (await add(table.bran, message)).public
    again = await add(table.gm, message)
    assert again.refusal
    (passage,) = await story(table)
    assert (passage.text, passage.author) == ("I hug mira :wave: /say a channel", table.bran.id)
    await table.gm.press(again, "Take it out")
    assert not await story(table)
    await table.gm.does("undo")
    assert await story(table) == [passage]


async def test_a_message_keeps_its_threads_audience_and_some_cannot_be_added(table):
    elsewhere = table.guild.create_text_channel("chat")
    await table.env.settle()
    assert (await add(table.gm, await table.gm.member.send(elsewhere, "Hello"), elsewhere)).refusal
    assert (await add(table.gm, (await table.bran("say", text="Hello")).handle)).refusal
    assert (await add(table.gm, await table.gm.member.send(table.channel, "\u200b"))).refusal
    thread = await table.thread(private=True, without=table.bran)
    await add(table.mira, await table.mira.member.send(thread, "Psst"), thread)
    assert [each.audience for each in await story(table)] == [None, sorted([thread.id, table.mira.id])]


async def test_long_speech_is_posted_edited_and_deleted_after_an_outage(table, weather):
    before = len(table.messages())
    weather.fail()
    await typed(table.bran, "say", text="word " * 799 + "FINIS")
    await back(table, weather, restart=True)
    first, last = table.messages()[before:]
    await table.bran.fill(await table.bran.press(last, "Edit"), "wood " * 799 + "ENDED")
    weather.fail()
    await typed(table.bran, "undo")
    await back(table, weather, restart=True)
    assert ("word" in first.text, "FINIS" in last.text) == (True, True)
    weather.fail()
    await typed(table.bran, "undo")
    await back(table, weather, restart=True)
    assert (first.deleted, last.deleted) == (True, True)


async def test_someone_with_no_character_adds_no_message(table):
    assert (await add(table.stranger, await table.stranger.member.send(table.channel, "Buy gold"))).refusal
    assert not await story(table)


async def test_an_undo_makes_no_second_copy_of_a_message(table):
    message = await table.bran.member.send(table.channel, "Hello")
    added, entry = await add(table.bran, message), await table.version()
    await table.bran.press(added, "Take it out")
    await add(table.bran, message)
    await table.bran.is_refused("undo", entry=str(entry))


async def test_a_player_brings_back_deleted_words_after_playing_on(table):
    card, entry = await table.bran.does("say", text="Avast"), await table.version()
    await table.bran.press(card, "Delete")
    await table.bran.does("roll", what="Fists")
    assert "Avast" in (await table.bran.does("undo", entry=str(entry))).news


async def test_words_that_were_deleted_before_they_could_be_posted_get_no_message(table, weather):
    before = len(table.messages())
    weather.fail()
    for text in ("Gone", "Old"):
        await typed(table.bran, "say", text=text)
    gone, old = await story(table)
    for stamp, action in enumerate([DeletePassage(gone.id), EditPassage(old.id, "New")]):
        caller = Caller(table.guild.id, table.channel.id, table.bran.id, stamp + 2**62, 0)
        await table.bot.store.play(caller, lambda game, action=action: game.play(table.bran.id, action))
    await back(table, weather, restart=True)
    (card,) = table.messages()[before:]
    assert "New" in card.text


async def test_delete_takes_the_message_down_after_a_restore(table):
    card = await table.bran.does("say", text="Avast")
    export = await (await table.gm("campaign export")).file()
    await table.gm.press(await table.gm("campaign restore", file=export), "Replace it")
    await table.bran.press(card, "Delete")
    assert card.deleted


async def test_someone_who_has_been_met_is_found_without_their_the(table):
    await table.gm.does("scene start", name="Hold")
    await table.gm.does("npc add", name="The Stowaway")
    await table.gm.does("npc add", name="The Lurker", hidden=True)
    await table.gm.does("scene end")
    for name in ("stowaway", "Lurker"):
        await table.gm.does("say", text="Hello", as_=name)
    assert [(each.name, bool(each.speaker)) for each in await story(table) if each.text] == [
        ("The Stowaway", True),
        ("Lurker", False),
    ]
