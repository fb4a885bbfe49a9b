"""An undo that makes something secret again deletes the messages that told it, and names it to no player."""

import pytest

from tests.support.pages import read_on

HIDDEN_NPC = "npc add", {"name": "Zyxa", "hidden": True}
NOTE = "note add", {"title": "Zyxa", "text": "Zyxa did it."}
MISTAKES = {
    "an npc": [HIDDEN_NPC, ("npc reveal", {"name": "Zyxa"})],
    "an npc's aspect": [
        ("npc add", {"name": "Cook", "aspects": "Zyxa"}),
        ("npc reveal", {"name": "Cook", "aspect": "Zyxa"}),
    ],
    "a scene's aspect": [("scene aspect", {"name": "Zyxa", "hidden": True}), ("scene reveal", {"aspect": "Zyxa"})],
    "an aspect that should have been hidden": [("scene aspect", {"name": "Zyxa"})],
    "an npc who should have been hidden": [("npc add", {"name": "Zyxa"})],
    "an entrance": [("npc add", {"name": "Zyxa", "offstage": True}), ("scene enter", {"character": "Zyxa"})],
    "an entrance by attacking": [
        ("npc add", {"name": "Zyxa", "offstage": True}),
        ("attack", {"as_": "Zyxa", "target": "Bran", "modifier": 2}),
    ],
    "a scene": [("scene prepare", {"name": "The Lair of Zyxa"}), ("scene start", {"name": "The Lair of Zyxa"})],
    "a handout": [NOTE, ("note reveal", {"title": "Zyxa"})],
    "a handout by direct message": [NOTE, ("note reveal", {"title": "Zyxa", "to": "Bran"})],
}


def on_show(table, *threads):
    messages = [
        *table.messages(),
        *table.direct(table.bran),
        *(each for one in threads for each in table.messages(one)),
    ]
    return str([each.as_stored for each in messages])


async def all_that_bran_can_read(table, *threads):
    replies = [await table.bran(command) for command in ("log", "status", "session recap")]
    recap = await read_on(table.bran, replies[-1])
    _, download = await (await table.bran("log", download=True)).file()
    suggested = await table.bran.suggestions("undo", "entry")
    return "\n".join(
        [on_show(table, *threads), *(each.all_text for each in replies), recap, download.decode(), str(suggested)]
    )


@pytest.fixture
async def playing(table):
    await table.gm.does("session start")
    await table.gm.does("scene start", name="The Quay")
    return table


@pytest.mark.parametrize("mistake", MISTAKES)
async def test_an_undo_after_a_restart_leaves_no_trace_for_a_player(playing, mistake):
    for command, options in MISTAKES[mistake]:
        await playing.gm.does(command, **options)
    assert "Zyxa" in on_show(playing)
    await playing.restart()
    undone = await playing.gm.does("undo")
    assert "Zyxa" not in await all_that_bran_can_read(playing)
    assert "Zyxa" in undone.all_text, "the GM is told what was undone"


@pytest.mark.parametrize("taken_back", [False, True], ids=["undone", "taken back"])
async def test_an_aspect_that_an_assessment_found_is_taken_off_its_card(playing, taken_back):
    await playing.gm.does("npc add", name="Cook", aspects="Zyxa")
    card = await playing.mira.does("assess", target="Cook", skill="Empathy", modifier=4)
    findings = await playing.gm.press(card, card.buttons[0])
    await playing.gm.pick(findings, "Which aspect", "Zyxa")
    assert "Zyxa" in on_show(playing)
    await (playing.gm.press(card, "Take back") if taken_back else playing.gm.does("undo"))
    assert "Zyxa" not in await all_that_bran_can_read(playing)
    assert card.buttons


async def revealed(table, **where):
    await table.gm.does(HIDDEN_NPC[0], **HIDDEN_NPC[1])
    number = await table.version()
    await table.gm.does("npc reveal", name="Zyxa", **where)
    return str(number)


async def test_the_steps_back_to_a_reveal_go_with_it_and_other_news_stays(playing):
    await playing.gm.does("campaign pace", pace="post", hours=1)
    entry = await revealed(playing)
    other = await playing.mira.does("prepare", piece="Song")
    await playing.gm.does("attack", as_="Zyxa", target="Bran", modifier=2)
    await playing.env.advance_time(3600)
    assert "Zyxa" in (await playing.gm.does("undo")).news
    await playing.gm.does("undo", entry=entry)
    assert "Zyxa" not in await all_that_bran_can_read(playing)
    assert not other.deleted


async def test_a_recap_that_has_repeated_it_since_goes_too(playing):
    entry = await revealed(playing)
    assert "Zyxa" in (await playing.gm.does("session end")).news
    await playing.gm.does("undo", entry=entry)
    assert "Zyxa" not in on_show(playing)


async def test_a_handout_that_was_shown_again_goes_too_and_another_stays(playing):
    await playing.gm.does("note add", title="Tides", text="High at noon.", secret=False)
    for command, options in MISTAKES["a handout"]:
        await playing.gm.does(command, **options)
    again, other = [await playing.bran("note show", title=title, share=True) for title in ("Zyxa", "Tides")]
    await playing.gm.does("undo")
    assert again.deleted
    assert not other.deleted


async def test_a_reveal_in_a_private_thread_is_taken_down_there(playing):
    thread = await playing.thread(private=True)
    await playing.bran.does("roll", channel=thread)
    await revealed(playing, channel=thread)
    assert "Zyxa" in on_show(playing, thread)
    await playing.gm.does("undo")
    assert "Zyxa" not in await all_that_bran_can_read(playing, thread)


async def test_the_entry_stays_out_of_a_players_log_in_a_restored_campaign(playing):
    await playing.gm.does("scene aspect", name="Zyxa")
    await playing.gm.does("undo")
    exported = await (await playing.gm("campaign export")).file()
    playing.channel = playing.guild.create_text_channel("new")
    await playing.gm("campaign restore", file=exported)
    assert "Zyxa" in (await playing.gm("log")).text
    assert "Zyxa" not in (await playing.bran("log")).text


async def test_an_undo_with_no_secret_in_it_deletes_nothing(playing):
    told = await playing.mira.does("prepare", piece="Song")
    assert "Song" in (await playing.gm.does("undo")).news
    assert not told.deleted


@pytest.mark.parametrize("private", [False, True])
async def test_a_scene_opened_by_mistake_in_a_thread_leaves_nothing_there(playing, private):
    thread = await playing.thread(private=private)
    await playing.gm.does("scene start", channel=thread, name="The Lair of Zyxa", with_="Bran")
    assert "Zyxa" in on_show(playing, thread)
    await playing.gm.does("undo", channel=thread)
    assert "Zyxa" not in await all_that_bran_can_read(playing, thread)


async def test_what_only_shares_a_word_with_the_secret_stays(playing):
    await playing.gm.does("note add", title="Tides", text="High at noon.\nThe Guard changes then.", secret=False)
    await playing.gm.does("npc add", name="Guard Dog")
    await playing.gm.does("npc add", name="Guard", hidden=True)
    entry = str(await playing.version())
    await playing.gm.does("npc reveal", name="Guard")
    innocent = [await playing.bran("note show", title="Tides", share=True)]
    for command, options in (("award-advance", {"reason": "keep guard"}), ("roll", {"as_": "Guard Dog"})):
        await playing.gm.does(command, **options)
        innocent.append(await playing.gm.does("undo"))
    shared_log = await playing.bran("log", share=True)

    await playing.gm.does("undo", entry=entry)

    assert [each for each in innocent if each.deleted] == []
    assert shared_log.deleted
    log = (await playing.bran("log")).text
    assert "keep guard" in log
    assert "Guard Dog rolls" in log


async def test_a_name_that_a_sentence_gave_a_capital_is_still_found(playing):
    await playing.gm.does("npc add", name="the zyxa", hidden=True)
    entry = str(await playing.version())
    await playing.gm.does("npc reveal", name="the zyxa")
    await playing.gm.does("roll", as_="the zyxa")
    await playing.gm.does("undo")
    await playing.gm.does("undo", entry=entry)
    assert "zyxa" not in await all_that_bran_can_read(playing)
