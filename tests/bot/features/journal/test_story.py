"""The story, as the recap and the log tell it."""

import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from sidespeak.features.journal import old_events, recap, story
from sidespeak.ui import phone_height
from sidespeak_rules.state.audience import EVERYONE
from sidespeak_rules.state.journal import Event
from tests.support import stores
from tests.support.folders import FIXTURES
from tests.support.pages import read_on


@pytest.fixture
async def playing(table):
    await table.gm.does("session start")
    await table.gm.does("scene start", name="The Gaol")
    return table


async def told(seat, **options):
    return await read_on(seat, await seat("session recap", **options))


def in_order(text, *parts):
    return re.search(".*".join(map(re.escape, parts)), text, re.DOTALL)


async def chapters(table):
    return await table.look(lambda seen: list(story.chapters(seen, EVERYONE)))


async def test_a_scene_with_no_summary_is_told_in_order_from_its_opening(table):
    await table.gm.does("scene prepare", name="The Quay", text="Fog on the water.")
    await table.gm.does("scene start", name="The Quay")
    await table.gm.does("session start")
    await table.gm.does("scene prepare", name="The Quay", text="A later secret.")
    await table.gm.does("say", text="A bell rings.")
    await table.gm.does("npc add", name="Clerk")
    await table.bran.does("say", text="Who goes there?")
    text = await told(table.mira)
    assert in_order(text, "THE QUAY", "Fog on the water.", "A bell rings.", "Clerk", "Bran", "Who goes there?")
    assert "secret" not in text


async def test_it_has_current_names_and_no_misses_or_mistakes(playing):
    gm = playing.gm
    await gm.does("npc add", name="Typo")
    await gm.does("npc remove", name="Typo")
    await gm.does("npc add", name="Brak", skills="Fists 1")
    await playing.bran("attack", target="Brak", modifier=-12)
    await gm("attack", target="Bran", as_="Brak", modifier=4)
    await playing.bran.does("consequence", severe="Brak's Mark")
    await gm.does("character set", character="Brak", name="Sergeant Holt")
    await gm.does("character set", character="Bran", name="Tam")
    text = await told(playing.mira)
    assert in_order(text, "met", "Sergeant Holt", "Sergeant Holt hurt Tam", "“Brak's Mark”")
    assert not re.search(r"Typo|miss|Bran|Brak\b(?!')", text)


async def test_it_has_chases_ships_minions_and_changes_made_by_hand(playing):
    gm = playing.gm
    await gm.does("npc minions", name="Turnkeys", count=6, quality="Average")
    await gm.press(await playing.bran("attack", target="Turnkeys", modifier=1), "Accept")
    await gm.does("vehicle add", name="Kestrel")
    await gm.does("character set", character="Mira", mild="Singed")
    await gm.does("chase start", fleeing="Bran", pursuing="Ogre")
    await gm.does("chase end")
    assert in_order(
        await told(playing.mira), "of the Turnkeys", "Kestrel", "Mira suffered “Singed”", "Ogre chased Bran"
    )


async def test_every_page_fits_a_phone_and_nothing_is_cut(playing):
    words = [f"word{number}" for number in range(900)]
    await playing.gm.does("say", text=" ".join(words[:450]))
    await playing.bran.does("say", text="\n".join(words[450:]))
    for number in range(12):
        await playing.gm.does("scene start", name=f"Room {number}")
        await playing.gm.does("say", text="Dust lies on everything here. " * 5)
    assert re.findall(r"word\d+", await told(playing.mira)) == words
    panels = await playing.look(lambda seen: [recap.recap(seen, 1, EVERYONE, page) for page in range(60)])
    assert max(map(phone_height.height, panels)) <= phone_height.SCREEN
    assert phone_height.height(await playing.look(recap.end_of_session)) < 500
    shared = await playing.gm("session recap", share=True)
    assert (await playing.mira.press(shared, "Read the whole recap")).private


async def test_just_after_a_session_starts_the_recap_is_of_the_one_before(playing):
    await playing.gm.does("say", text="First night.")
    await playing.gm.does("session end")
    await playing.gm.does("say", text="In between.")
    await playing.gm.does("session start")
    assert in_order(await told(playing.mira), "Session 1", "First night.")
    await playing.gm.does("say", text="Second night.")
    text = await told(playing.mira)
    assert in_order(text, "Session 2", "THE GAOL", "Second night.")
    assert "In between" not in text + await told(playing.mira, number=1)
    assert [each.session for each in await chapters(playing)][-3:] == [1, None, 2]


async def test_parallel_scenes_stay_apart_however_the_journal_is_cut(playing, monkeypatch):
    thread = await playing.thread()
    await playing.gm.does("scene start", channel=thread, name="The Roof", with_="Mira")
    for number in range(3):
        await playing.bran.does("say", text=f"below {number}")
        await playing.mira.does("say", channel=thread, text=f"above {number}")

    async def said():
        scenes = [scene for each in await chapters(playing) for scene in each.scenes]
        return [(one.title, each.passage.text) for one in scenes for each in one.moments if hasattr(each, "passage")]

    whole = await said()
    assert whole == [
        (title, f"{at} {n}") for title, at in (("The Gaol", "below"), ("The Roof", "above")) for n in "012"
    ]
    monkeypatch.setattr(story, "STRETCH", 1)
    assert await said() == whole
    monkeypatch.setattr(story, "_MOST_HELD", 2)
    assert sorted(await said()) == whole
    assert any(each.continued for each in await chapters(playing))


async def test_points_earned_in_private_are_not_in_the_numbers_of_others(playing):
    thread = await playing.thread(private=True, without=playing.mira)
    before = (await playing.mira.press(await playing.mira("session recap"), "Dice and points")).text
    await playing.gm.does("compel", channel=thread, character="Bran", aspect="stubborn")
    await playing.bran.does("accept", channel=thread)
    assert (await playing.mira.press(await playing.mira("session recap"), "Dice and points")).text == before
    assert (await playing.bran.press(await playing.bran("session recap"), "Dice and points")).text != before


async def test_the_log_tells_a_hit_once(playing):
    await playing.gm("attack", target="Bran", modifier=3)
    await playing.bran.does("invoke", aspect="stubborn")
    await playing.bran.does("consequence", severe="Ribs")
    log = (await playing.mira("log")).text
    assert (log.count("Ogre hits Bran"), log.count("invokes")) == (1, 1)


async def test_the_log_has_speech_as_it_now_reads(playing):
    said = await playing.bran("say", text="Teh *door*")
    await playing.bran.fill(await playing.bran.press(said, "Edit"), "The *door*\n# is open")
    regretted = await playing.bran("say", text="Regretted")
    await playing.bran.press(regretted, "Delete")
    thread = await playing.thread(private=True, without=playing.mira)
    await playing.bran.does("say", channel=thread, text="Whispered")
    _, download = await (await playing.mira("log", download=True)).file()
    for text in ((await playing.mira("log")).text, download.decode(), await told(playing.mira)):
        assert in_order(text, "Bran", "The", "door", "is open")
        assert not re.search("Teh|Regretted|Whispered", text)


@pytest.mark.parametrize(
    ("event", "gist"),
    [
        (Event("news", "Ogre hits Bran for 7", big=True), "Ogre hits Bran for 7"),
        (Event("news", "Tam misses Brack by 8", big=True), ""),
        (Event("settled", "Ogre hurts Bran", story="hurt", gist="Bran: Ribs"), "Ogre hurts Bran"),
        (Event("chase-began", "A chase begins"), "A chase begins"),
        (Event("turn-passed", "Bran passes"), ""),
    ],
)
def test_an_old_event_is_told_in_the_words_that_it_had(event, gist):
    assert old_events.updated(event).gist == gist


@pytest.mark.parametrize("folder", ["format-1", "format-2"])
async def test_an_old_campaign_has_a_story(folder, tmp_path):
    file = shutil.copy(FIXTURES / folder / "campaign.db", tmp_path)
    with closing(sqlite3.connect(file)) as connection:
        (channel,) = connection.execute("SELECT channel FROM campaigns").fetchone()
    async with stores.opened(f"sqlite:///{file}") as store:
        caller = replace(stores.caller(), channel=channel)
        read = await store.look(caller, lambda game: list(story.chapters(game.table(0), EVERYONE)))
    assert [each.session for each in read.reply if "Held the deck" in str(each)] == [1]
    assert "Stowaway" not in str(read.reply)


async def test_summaries_lead_and_then_descriptions_which_stand_in_for_narration(playing):
    await playing.gm.does("say", text="Chatter.")
    await playing.gm.does("npc add", name="Warden")
    await playing.bran.does("roll", what="Might # bends the bars")
    await playing.gm.does("scene start", name="The Yard")
    await playing.gm.does("undo")
    await playing.gm.does("scene end", summary="They freed Isolde.")
    await playing.gm.does("session end", summary="A gaol break.")
    text = await told(playing.mira)
    assert in_order(text, "A gaol break.", "THE GAOL", "They freed Isolde.", "Bran", "bends the bars", "Warden")
    assert not re.search("Chatter|YARD", text)
    log = (await playing.mira("log")).text
    assert [log.count(each) for each in ("bends the bars", "They freed Isolde.", "A gaol break.")] == [1, 1, 1]


async def test_the_recap_is_on_a_players_screen(playing):
    assert "THE GAOL" in (await playing.bran.tap(await playing.bran("act"), "More", "Read the recap")).text


async def test_a_described_roll_is_told_once_and_in_its_place(playing):
    gm = playing.gm
    await gm.does("npc minions", name="Turnkeys", count=1, quality="Average")
    await gm.does("character set", character="Mira", mild="Singed")
    await gm.press(await playing.bran("attack", target="Turnkeys", modifier=6), "Accept")
    await playing.bran.does("describe", text="boots first")
    await gm.does("scene end", summary="A brawl.")
    text = await told(playing.mira)
    assert in_order(text, "A brawl.", "Singed", "boots first", "took out")
    assert "stress" not in text
    assert text.count("boots first") == 1


async def test_people_met_one_after_another_share_a_sentence(playing):
    for name in ("Clerk", "Warden"):
        await playing.gm.does("npc add", name=name)
    (meeting,) = (await chapters(playing))[-1].scenes[-1].moments
    assert list(meeting.met)[-2:] == ["Clerk", "Warden"]


async def test_the_card_that_ends_a_long_session_names_every_scene(playing):
    names = [f"Room {number}" for number in range(6)]
    for name in names:
        await playing.gm.does("scene start", name=name)
        await playing.gm.does("say", text="Dust lies on everything here. " * 5)
    assert in_order(str(await playing.look(recap.end_of_session)), *names)


async def test_a_description_has_italics_on_its_card(playing):
    card = await playing.bran("roll", what="Might")
    await playing.bran.does("describe", text="with *both* hands")
    assert "with *both* hands" in card.markdown


async def test_someone_is_introduced_by_their_description_unless_they_are_hidden(playing):
    for name, hidden in (("Clerk", False), ("Lurker", True)):
        await playing.gm.does("npc add", name=name, hidden=hidden)
        await playing.gm.does("npc set", name=name, description=f"A pale {name.lower()}")
    texts = [await told(playing.mira)]
    await playing.gm.does("scene end", summary="They talked.")
    for text in (*texts, await told(playing.mira)):
        assert (text.count("pale clerk"), text.count("pale lurker")) == (1, 0)


@pytest.mark.parametrize("modifier", [-9, 9])
async def test_the_result_of_a_described_roll_has_no_margin_or_total(playing, modifier):
    await playing.bran.does("roll", what="Might vs Good # heaves", modifier=modifier)
    words = (await chapters(playing))[-1].scenes[-1].moments[-1]
    assert words.result
    assert not re.search(r"\d", words.result)


async def test_a_button_brings_deleted_words_back_into_the_story(playing):
    deleted = await playing.bran.press(await playing.bran("say", text="Avast"), "Delete")
    await playing.bran.press(deleted, "Bring it back")
    assert "Avast" in await told(playing.mira)
