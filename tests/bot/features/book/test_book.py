"""The campaign book: what it holds, for whom, and how it keeps within its limits."""

import asyncio
import re
from base64 import b64decode

import pytest

from sidespeak.delivery.admin import book as book_delivery
from sidespeak.errors import Explained
from sidespeak.features.book.contents import Book
from sidespeak.features.journal import story
from sidespeak.formats import pictures
from tests.support.browser import chromium, needs_chromium
from tests.support.pictures import picture

HOSTILE = "</style><script>alert(1)</script><img src=//a.invalid/x>"


async def book(seat, **options):
    reply = await seat("campaign book", **options)
    assert reply.private
    assert not reply.public
    return (await reply.file())[1].decode()


def embedded(html):
    return [b64decode(each) for each in re.findall(r"base64,([^)]+)", html)]


@pytest.fixture
async def played(table):
    """Two game sessions, with a portrait, a scene's picture, a handout, speech and summaries."""
    gm = table.gm
    await table.bran.does("character portrait", picture=("bran.png", picture(1)))
    await gm.does("scene prepare", name="Docks", text="Opening words.", picture=("docks.png", picture(2)))
    await gm.does("note add", title="Chart", text="Handout words.", picture=("chart.png", picture(3)))
    await gm.does("session start")
    await gm.does("scene start", name="Docks")
    await table.bran.does("say", text="First *soft\n\nslow* **loud** words.")
    await gm.does("note reveal", title="Chart")
    await table.bran.does("say", text="Second words.")
    await gm.does("scene end", summary="Scene summary.")
    await gm.does("session end", summary="Session summary.")
    await gm.does("session start")
    await gm.does("say", text="Later narration.")
    return table


async def test_it_tells_the_story_in_order_and_every_link_leads_somewhere(played):
    html = await book(played.mira)
    told = ["Too Stubborn", "Session summary", "Scene summary", "Opening words", "<em>soft", "Handout words", "Second"]
    places = [html.index(each) for each in [*told, "Later narration", 'id="people"']]
    assert places == sorted(places)
    assert "<em>soft</em></p><p><em>slow</em> <strong>loud</strong>" in html
    assert html.count("Handout words") == 1
    assert {*re.findall('href="#(.*?)"', html)} == {*re.findall(' id="(.*?)"', html)}
    assert len(embedded(html)) == len({*embedded(html)}) == 3


async def test_it_is_the_same_however_the_journal_is_cut_into_stretches(played, monkeypatch):
    whole = await book(played.mira)
    monkeypatch.setattr(story, "STRETCH", 1)
    monkeypatch.setattr(story, "_MOST_HELD", 1)
    assert await book(played.mira) == whole


async def test_a_session_has_only_its_own_story(played):
    first, second = await book(played.mira, session=1), await book(played.mira, session=2)
    assert ("Second words" in first, "Later narration" in first) == (True, False)
    assert ("Second words" in second, "Later narration" in second) == (False, True)
    assert len(embedded(second)) == 1
    await played.mira.is_refused("campaign book", session=3)


async def test_it_follows_an_undo_and_not_a_later_change_to_a_prepared_scene(played):
    await played.gm.does("undo")
    await played.gm.does("scene prepare", name="Docks", text="Next time.", picture=("new.png", picture(4)))
    html = await book(played.mira)
    assert "Later narration" not in html
    assert "Next time" not in html
    assert pictures.shrink(picture(4)) not in embedded(html)


async def test_a_copy_that_may_hold_secrets_says_so(table):
    await table.gm.does("note add", title="Plot", text="The butler.")
    own, shared = await book(table.gm), await book(table.gm, players_copy=True)
    assert ("The butler" in own, 'class="warning"' in own) == (True, True)
    assert ("The butler" in shared, 'class="warning"' in shared) == (False, False)
    assert shared == await book(table.bran, players_copy=True)


async def test_it_is_on_both_screens(played):
    gm, bran = played.gm, played.bran
    reply = await gm.tap(await gm("gm"), "More", "campaign book", "players' copy", "Session 1")
    assert (await reply.file())[1].decode() == await book(gm, players_copy=True, session=1)
    reply = await bran.tap(await bran("act"), "More", "campaign book", "whole story")
    assert (await reply.file())[1].decode() == await book(bran)


async def test_pictures_are_made_smaller_to_fit_and_small_ones_are_left_alone(played, monkeypatch):
    small = embedded(await book(played.bran))
    for seed in range(3):
        await played.bran.does("note add", title=f"Map {seed}", picture=("map.png", picture(seed, (400, 400))))
    monkeypatch.setattr(book_delivery, "MOST_BYTES", 100_000)
    html = await book(played.bran)
    assert 50_000 < len(html.encode()) <= 100_000
    assert len(embedded(html)) == 6
    assert {*small} < {*embedded(html)}

    monkeypatch.setattr(book_delivery, "MOST_BYTES", 30_000)
    monkeypatch.delattr(pictures, "squeeze")
    assert "session:2" in await played.bran.is_refused("campaign book")


async def test_it_stops_reading_once_the_words_alone_are_too_many(played, monkeypatch):
    monkeypatch.setattr(book_delivery, "MOST_BYTES", 20)
    monkeypatch.delattr(Book, "finish")
    await played.bran.is_refused("campaign book")


async def test_one_person_gets_one_book_at_a_time(table, monkeypatch):
    send, results = book_delivery.send, []

    async def five_times(*arguments):
        """simcord plays one interaction at a time, so this one stands for five."""
        results.extend(await asyncio.gather(*(send(*arguments) for _ in range(5)), return_exceptions=True))

    monkeypatch.setattr(book_delivery, "send", five_times)
    for _ in range(2):
        assert await book(table.bran)
    assert [isinstance(each, Explained) for each in results] == [False, True, True, True, True] * 2


@needs_chromium
async def test_in_a_browser_words_stay_words_nothing_is_loaded_and_pictures_print(played):
    await played.gm.does("say", text=f"**{HOSTILE}** {'w' * 300}", as_='"><script>')
    await played.bran.does("note add", title=HOSTILE, text=HOSTILE, picture=("a.png", picture(1)))
    await played.gm.does("scene start", name=HOSTILE)
    html, requests = await book(played.bran), []
    async with chromium(viewport={"width": 390, "height": 640}) as page:
        page.on("request", lambda request: requests.append(request.url))
        await page.set_content(html)
        assert await page.locator("script, img").count() == 0
        assert (await page.inner_text("body")).count(HOSTILE) == 5
        assert await page.evaluate("document.documentElement.scrollWidth") == 390
        assert (await page.pdf(print_background=False)).count(b"/Subtype /Image") >= 3
    assert all(each.startswith("data:") for each in requests)
    assert "default-src 'none'" in html


async def test_a_players_note_about_someone_is_printed_once(played):
    await played.bran.does("note add", title="Debts", text="Owes money.", about="Ogre")
    assert (await book(played.mira)).count("Owes money.") == 1
    assert (await book(played.mira, session=2)).count("Owes money.") == 1
