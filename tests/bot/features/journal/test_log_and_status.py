"""The status, the log and the cards say what happened, and all of it."""

import re

from sidespeak_rules.moves.conflicts import TurnPassed
from tests.support.plays import hit
from tests.support.worded import worded


async def test_status_keeps_what_befell_an_absent_player_however_much_followed(table):
    await table.bran.does("orders", absorb="stress")
    await hit(table, 2)
    await table.gm.does("award-advance", reason="Held the deck")
    for _ in range(45):
        await table.mira.does("roll")
    status = (await table.bran("status")).text
    assert all(part in status for part in ("Ogre hits Bran for 2", "Health box 2"))
    assert "Held the deck" in status
    assert status.count("Mira rolls") == 6


async def test_the_log_shows_each_entry_whole_in_as_many_pages_as_it_takes(table):
    for at in range(12):
        await table.gm.does("award-advance", reason=f"{'word ' * 57}end {at}.")
    page = await table.bran("log")
    pages = [page.text]
    await table.bran.press(page, "Earlier")
    assert all(f"end {at}." in pages[0] + page.text for at in range(12))
    assert "…" not in pages[0]


async def test_the_log_says_who_threw_plain_dice(table):
    for seat in (table.bran, table.gm, table.stranger):
        await seat.does("roll", what="2d1")
    log = (await table.mira("log")).text
    assert "Bran's player rolls: 2 (2d1)" in log
    assert "The GM rolls: 2 (2d1)" in log
    assert f"(2d1). <@{table.stranger.id}>" in log


async def test_an_undo_says_all_that_came_back(table):
    await table.gm.does("scene start", name="Docks", aspects="Fog")
    await table.gm.does("conflict start")
    await table.gm.does("character set", character="Bran", mild="Winded")
    await table.gm.does("scene end")
    news = (await table.gm("undo")).news
    assert all(part in news for part in ("Undone: Docks ends", "The conflict ends", "“Winded”", "“Fog”"))


async def test_a_card_says_that_it_is_not_yet_in_force(table):
    card = await table.mira("cast", target="Bran", skill="Weapons")
    assert "would give Bran +4" in card.text
    assert card.is_waiting
    await table.mira.press(card, "+4 for 1 roll")
    assert "gives Bran +4" in card.text
    assert "Not yet" not in card.text


async def test_the_recap_counts_a_refund_as_neither_earned_nor_spent(table):
    await table.gm.does("session start")
    card = await table.gm("compel", character="Bran", aspect="stubborn")
    await table.bran.does("refuse")
    await table.gm.press(card, "raise to 2")
    await table.bran.does("accept")
    maneuver = await table.gm("maneuver", aspect="Pinned", skill="Might", target="Mira")
    await table.mira.does("refuse")
    await table.mira.press(maneuver, "Take back")
    recap = (await table.gm.press(await table.gm("session end"), "Dice and points")).text
    assert "Bran has 12 fate points and 0 Advances.\n-# Earned 2 fate points and spent 0" in recap
    assert "Mira has 5 fate points and 0 Advances.\n-# Dice" in recap


async def test_the_log_of_a_character_goes_by_who_they_are_and_not_by_their_name(table):
    await table.gm.does("npc add", name="Al", skills="Fists 1")
    await table.bran.does("roll", what="Alertness")
    await table.gm.does("attack", target="Mira", as_="Al")
    assert "Alertness" not in (await table.mira("log", character="Al")).text

    await table.gm.does("character set", character="Al", name="Bert")
    assert "Al hits Mira" in (await table.mira("log", character="Bert")).text


async def test_what_someone_did_unseen_is_in_their_log_for_the_gm_alone(table):
    await table.gm.does("npc add", name="Ghost", skills="Fists 1", hidden=True)
    await table.gm.does("attack", target="Mira", as_="Ghost")
    await table.gm.does("npc reveal", name="Ghost")
    assert "hits Mira" not in (await table.mira("log", character="Ghost")).text
    assert "Someone unseen hits Mira" in (await table.gm("log", character="Ghost")).text


async def test_revealing_someone_leaves_their_open_card_nameless(table):
    await table.gm.does("npc add", name="Ghost", hidden=True)
    card = await table.gm("attack", target="Bran", as_="Ghost")
    await table.gm.does("npc reveal", name="Ghost")
    assert ("Someone unseen misses Bran" in card.text, "Ghost" in card.text) == (True, False)


async def test_a_secret_change_to_someone_puts_nothing_in_their_log(table):
    await table.gm.does("scene start", name="Docks")
    await table.gm.does("scene aspect", name="Cursed", character="Mira", hidden=True)
    await table.gm.does("scene end")
    assert "Docks" not in (await table.bran("log", character="Mira")).text


async def test_the_board_is_not_touched_for_a_secret(table):
    await table.gm.does("conflict start")
    await table.gm.does("scene aspect", name="Fog")
    requests = len(table.env.http_requests)
    await table.gm.does("scene aspect", name="Trapdoor", hidden=True)
    assert "PATCH" not in [each.method for each in table.env.http_requests[requests:]]
    assert await worded(TurnPassed, table.gm.press(table.board(), "End turn"))


async def test_a_button_for_a_turn_that_is_over_passes_no_other(table):
    await table.gm.does("conflict start")
    copy = await table.gm("board", private=True)
    await table.gm.does("conflict next")
    assert "moved on" in (await table.gm.press(copy, "End turn")).text


async def test_a_recap_meets_everyone_once_and_never_the_partys_own_ship(table):
    await table.gm.does("session start")
    await table.gm.does("scene start", name="The Quay")
    await table.gm.does("vehicle add", name="Kestrel")
    await table.gm.does("scene start", name="The Reef")
    await table.gm.does("npc add", name="Siren")
    await table.gm.does("scene enter", character="Ogre; Kestrel")
    recap = (await table.bran("session recap")).text
    assert re.findall(r" met ([^.]+)", recap) == ["Ogre", "Siren"]
