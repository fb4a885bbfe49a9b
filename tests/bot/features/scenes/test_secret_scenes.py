"""What people are shown when they, or what they met, leave a secret scene."""

from tests.support.secrets import MARKER, leaks, seen


async def mira_in_a_cell(table):
    thread = await table.thread(private=True)
    await table.gm.does("scene start", name="Docks")
    await table.gm.does("scene start", channel=thread, name="Cell", with_="Mira")
    return thread


async def all_that_is_shown_to(seat):
    reads = [
        *((command, {}) for command in ("log", "status", "note list", "session recap")),
        ("board", {"private": True}),
        ("sheet", {"character": "Mira"}),
    ]
    replies = [await seat(command, **options) for command, options in reads]
    messages = [*seat.table.messages(), *seat.table.direct(seat), *(each for one in replies for each in one.posted)]
    return "\n".join([await seen(message) for message in messages])


async def test_a_former_stand_in_gets_no_later_note_or_log_and_the_gm_is_told_to_remove_them(table):
    thread = await mira_in_a_cell(table)
    await table.mira.does("character lend", player=table.bran)
    await table.bran.does("roll", channel=thread, what="Art", as_="Mira")
    await table.mira.does("character lend")
    await table.gm.does("note add", channel=thread, title=f"{MARKER} letter", text="Run.", secret=False)

    assert not leaks(await all_that_is_shown_to(table.bran))
    assert leaks(await all_that_is_shown_to(table.mira))
    (told,) = table.direct(table.gm)
    assert "Mira's stand-in" in told.text
    assert "Cell" in told.text


async def test_the_gm_shuts_someone_out_privately_and_is_told_which_thread_to_remove_them_from(table):
    thread = await mira_in_a_cell(table)
    reply = await table.gm.does("scene shut-out", player=table.mira)
    assert reply.private
    assert f"<#{thread.id}>" in reply.markdown
    assert not reply.pinged
    await table.gm.does("note add", channel=thread, title=f"{MARKER} letter", text="Run.", secret=False)

    assert not leaks(await all_that_is_shown_to(table.mira))
    assert "shut you out" in await table.mira.is_refused("roll", channel=thread)
    await table.gm.does("scene shut-out", player=table.mira, allow=True)
    await table.mira.does("roll", channel=thread, secret=True)


async def test_nothing_first_met_in_a_secret_scene_shows_when_it_ends_or_in_later_play(table):
    await table.gm.does("session start")
    thread = await mira_in_a_cell(table)
    await table.gm.does("npc add", channel=thread, name=f"{MARKER} captain")
    await table.gm.does("vehicle add", channel=thread, name=f"{MARKER} ship", side="opposition", helm=MARKER)
    await table.gm.does("npc companion", channel=thread, name=f"{MARKER} imp", leader="Mira", skills="Art")
    await table.gm.does("npc minions", channel=thread, name=f"{MARKER} rats", count=3, quality="Average", leader="Mira")
    await table.mira.does("vehicle board", channel=thread, name=f"{MARKER} ship")

    await table.gm.does("scene end", channel=thread)
    await table.gm.does("conflict start")
    await table.mira.does("roll", what="Art")
    await table.gm.does("attack", as_="Ogre", target="Mira", modifier=4)
    await table.gm.does("accept", as_="Mira")
    await table.gm.does("session end")

    assert not leaks(await all_that_is_shown_to(table.bran))


async def test_the_gms_recap_has_the_secret_scenes_but_not_what_is_still_unplayed(table):
    await table.gm.does("session start")
    thread = await mira_in_a_cell(table)
    await table.gm.does("npc add", channel=thread, name="Warden")
    await table.gm.does("npc add", name="Lurker", hidden=True)
    await table.gm.does("scene end", channel=thread)

    recap = (await table.gm("session recap")).text
    assert "CELL" in recap
    assert "Warden" in recap
    assert "Lurker" not in recap
    assert "CELL" not in (await table.gm("session recap", share=True)).text
    assert "CELL" not in (await table.bran("session recap")).text


async def test_the_gm_is_asked_before_a_prepared_scene_takes_an_npc_from_a_fight(table):
    thread = await table.thread()
    await table.gm.does("scene prepare", name="Lair", cast="Ogre")
    await table.gm.does("scene start", name="Docks")
    await table.gm.does("conflict start")
    question = await table.gm("scene start", channel=thread, name="Lair", with_="Mira")
    assert question.private
    await table.gm.press(question, "Start without them")
    assert "Ogre" in table.board().text
    assert "Ogre" not in table.board(thread).text
