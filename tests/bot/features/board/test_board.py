"""The board's message: its picture, its place at the foot, and what it costs."""

import io
import re
import threading

import discord
import pytest
from PIL import Image

from benchmarks import scenes
from sidespeak.delivery import discord_api
from sidespeak.painting import board as painter
from sidespeak.ui.layout import Layout
from sidespeak.ui.panel import line, notice
from sidespeak_rules.state.campaign import MAIN_SCENE
from tests.support.pictures import picture


@pytest.fixture
def painted(monkeypatch):
    """Each chart that is painted, with the thread that painted it."""
    charts, paint = [], painter.paint

    def noting(chart, portraits):
        charts.append((chart, threading.current_thread()))
        return paint(chart, portraits)

    monkeypatch.setattr(painter, "paint", noting)
    return charts


@pytest.fixture
async def fight(table):
    await table.allow_pictures()
    await table.gm.does("scene start", name="Docks", zones="Deck; Mast (1)")
    await table.gm.does("conflict start")
    return table


async def shown(board):
    options = {name: board.options(name) for name in board.menus}
    return board.markdown, board.buttons, options, board.handle.attachments[0].description, await board.picture()


async def test_one_classic_message_at_the_foot_has_the_call_the_picture_and_the_buttons(fight):
    first = fight.board()
    passed = await fight.bran.press(await fight.bran.press(first, "Act"), "Full defence")
    board = fight.board()
    assert (first.deleted, fight.messages()[-1], passed.pinged) == (True, board, [fight.mira.id])
    assert board.handle.content.startswith(f"<@{fight.mira.id}> It is Mira's turn.")
    assert "Deck: Bran; Mira; Ogre" in board.handle.attachments[0].description
    assert Image.open(io.BytesIO(await board.picture())).width == 960
    assert "full defence" in (await fight.stranger.press(board, "Text board")).text


async def test_text_stands_in_while_attach_files_is_lacking(fight):
    await fight.allow_pictures(allowed=False)
    await fight.gm.does("scene aspect", name="Smoke")
    assert (fight.board().handle.attachments, "Smoke" in fight.board().text) == ([], True)
    await fight.allow_pictures()
    await fight.gm.does("scene aspect", name="Fog")
    assert (len(fight.board().handle.attachments), "Smoke" in fight.board().text) == (1, False)


async def test_a_text_board_too_long_for_one_message_keeps_its_call_and_is_whole_in_private(table):
    for letter in "ABC":
        await table.gm.does("npc add", name=letter * 55)
        await table.gm.does("npc copy", name=letter * 55, count=14)
    await table.gm.does("conflict start")
    assert table.board().text.startswith(f"<@{table.bran.id}>")
    assert "not fit in one message" in table.board().text
    assert f"{'C' * 55} 15" in (await table.bran.press(table.board(), "Text board")).all_text


async def test_it_shows_the_track_that_the_conflict_is_about(table, painted):
    await table.allow_pictures()
    await table.gm.does("character set", character="Bran", health="1", composure="3")
    for kind in ("physical", "social"):
        await table.gm.does("conflict start", kind=kind)
        await table.gm.does("conflict end")
    brans = [(chart.subtitle, one.track.marked) for chart, _ in painted for one in chart.order if one.face == "Br"]
    assert brans == [("Exchange 1 · Health", (1,)), ("Exchange 1 · Composure", (3,))]


async def test_nothing_secret_changes_a_pixel_a_word_or_a_button(fight):
    gm, mira, thread = fight.gm, fight.mira, await fight.thread(private=True, without=fight.bran)
    await gm.does("npc add", name="Wolf")
    await gm.does("vehicle add", name="Kestrel")
    await gm.does("vehicle board", name="Kestrel", as_="Bran")
    await gm.does("vehicle add", name="Sea Wolf", side="opposition")
    await fight.bran.does("attack", target="Ogre", modifier=-5)  # so that there are odds on show
    await gm.does("conflict next", everyone=True)
    before, apart = await shown(fight.board()), {"channel": thread}
    assert "%" in before[1][0]
    for seat, command, options in [
        (gm, "npc add", {"name": "Ogre Chief", "hidden": True}),
        (gm, "move", {"zone": "Mast", "as_": "Ogre Chief", "free": True}),
        (gm, "npc add", {"name": "Understudy", "offstage": True}),
        (gm, "npc minions", {"name": "Mob", "count": 9, "quality": "Good", "hidden": True, "leader": "Ogre"}),
        (gm, "npc companion", {"name": "Imp", "leader": "Ogre Chief"}),
        (gm, "vehicle add", {"name": "Wreck", "hidden": True}),
        (gm, "vehicle board", {"name": "Sea Wolf", "as_": "Ogre Chief", "helm": True}),
        (gm, "character set", {"character": "Ogre", "skills": "Athletics 8", "gear": "Heavy Armor", "fate_points": 9}),
        (gm, "character set", {"character": "Wolf", "health": "1", "mild": "Limp"}),
        (gm, "character portrait", {"character": "Ogre Chief", "picture": ("a.png", picture())}),
        (gm, "scene aspect", {"name": "Trapdoor", "hidden": True, "zone": "Mast"}),
        (gm, "scene aspect", {"name": "Cursed", "character": "Bran", "hidden": True}),
        (gm, "hazard strike", {"on": "Ogre Chief", "stress": 1, "repeat": True}),
        (mira, "roll", {"what": "Art", "secret": True}),
        (gm, "npc add", {"name": "Spy", **apart}),
        (gm, "npc reveal", {"name": "Ogre", "aspect": "Hates Bells", **apart}),
        (gm, "character give", {"character": "Bran", "item": "Lance (3 dice, Weapons)", **apart}),
        (gm, "scene aspect", {"name": "Marked", "character": "Mira", **apart}),
        (gm, "npc companion", {"name": "Cat", "leader": "Bran", "skills": "Weapons", **apart}),
        (gm, "attack", {"target": "Spy", "as_": "Bran", "skill": "Guns", "modifier": 1, **apart}),
        (gm, "attack", {"target": "Wolf", "as_": "Spy", "modifier": -9, **apart}),
    ]:
        await seat.does(command, **options)
        assert await shown(fight.board()) == before, (command, options)
    await fight.restart()
    await fight.bran("board")
    assert await shown(fight.board()) == before


async def test_a_picture_is_painted_off_the_loop_after_the_answer_and_only_when_it_changes(fight, painted):
    start = len(fight.env.http_requests)
    await fight.gm.does("scene aspect", name="Smoke")
    assert "callback" in fight.env.http_requests[start].path
    await fight.bran.does("roll", what="1d6")
    await fight.mira("board")
    await fight.gm.does("award-advance")
    assert [thread is threading.main_thread() for _, thread in painted] == [False]


async def test_of_a_burst_only_the_latest_is_drawn(fight, painted):
    await scenes.burst(fight, 8)
    assert [len(chart.labels) for chart, _ in painted] == [8]


async def test_old_cards_lose_their_buttons_over_the_next_actions_so_that_none_makes_over_six_requests(fight):
    await fight.gm.does("npc copy", name="Ogre", count=3)
    misses = [(await fight.gm("attack", target="Bran", as_=f"Ogre {at}", modifier=-9)).cards[0] for at in (2, 3, 4)]
    misses += [(await fight.gm("attack", target="Mira", as_="Ogre", modifier=-9)).cards[0]]
    await fight.gm.does("conflict end")
    for seat, command, options in [
        (fight.gm, "scene start", {"name": "Ashore"}),
        (fight.mira, "roll", {"what": "1d6"}),
    ]:
        assert any(card.buttons for card in misses)
        before = len(fight.env.http_requests)
        await seat.does(command, **options)
        assert len(fight.env.http_requests) - before <= 6
    assert not any(card.buttons for card in misses)


async def test_a_board_of_the_older_kind_is_replaced_when_it_next_changes(fight):
    campaign = (await fight._looked(lambda game: None)).campaign
    fight.env.backend.delete_message(fight.channel.id, fight.board().id)
    old = await discord_api.post(
        fight.bot, fight.channel.id, discord_api.components_message(Layout().card(notice("Docks", line("Bran"))))
    )
    fight.bot.message_index.note(campaign, MAIN_SCENE, old)
    await fight.gm.does("scene aspect", name="Smoke")
    assert fight.board().handle.attachments
    assert old.message not in [each.id for each in fight.messages()]


async def test_a_turn_that_passes_elsewhere_is_called_where_the_board_is(fight):
    thread = await fight.thread(private=True)
    passed = await fight.bran.does("conflict next", channel=thread)
    assert (passed.pinged, "Mira's turn" in fight.board().text) == ([fight.mira.id], True)


async def test_without_leave_to_post_the_board_comes_as_an_answer(table):
    overwrites = {table.bot.user: discord.PermissionOverwrite(send_messages=False)}
    muted = table.guild.create_text_channel("muted", overwrites=overwrites)
    await table.gm("campaign start", channel=muted, name="Quiet")
    await table.gm("npc add", channel=muted, name="Wolf")
    await table.gm("conflict start", channel=muted)
    assert "Wolf's turn" in table.board(muted).text


async def test_many_victims_share_one_message_and_each_can_still_answer(table):
    for victims, opened in [(3, False), (12, True)]:
        seats = [table.seat(f"p{victims}{at}") for at in range(victims)]
        for at, seat in enumerate(seats):
            await table.enrol(seat, name=f"Hand {victims}-{at}")
        names = "; ".join(f"Hand {victims}-{at}" for at in range(victims))
        struck = await table.gm.does("hazard strike", on=names, stress=2, name="Fire")
        (message,) = struck.public
        assert sorted(struck.pinged) == [seat.id for seat in seats]
        card = await seats[1].pick(message, "Open a card", f"Hand {victims}-1 ") if opened else message
        await seats[1].press(card, "Mark box 2" if opened else "Hand 3-1: box 2")
        assert (await table.sheet(f"Hand {victims}-1")).marks("Health") == [2]
        assert all(re.search(rf"Hand {victims}-{at}\b", message.text) for at in range(victims))
        assert message.text.count("Health box 2") == 1


async def test_cards_that_share_a_message_all_survive_a_restart_and_an_undo(table):
    struck = await table.gm.does("hazard strike", on="Bran; Mira", stress=2, name="Fire")
    (message,) = struck.public
    await table.restart()
    await table.bran.press(message, "Bran: box 2")
    assert ("Health box 2" in message.text, message.buttons) == (True, ["Mira: box 2"])
    for _ in range(2):
        await table.gm.does("undo")
    assert (message.text, message.buttons) == ("-# This was undone.", [])
