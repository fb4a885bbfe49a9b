"""The card of a call for rolls."""

from dataclasses import replace
from unittest.mock import patch

import pytest

from sidespeak.features.calls import views
from sidespeak.features.calls.words import outcome
from sidespeak.ui.panel import Button
from sidespeak_rules.moves.rolls import calls
from sidespeak_rules.state.roll_call import RollCall
from tests.support.worded import worded


async def rolled(table):
    (call,) = await table.look(lambda game: game.docs.every(RollCall))
    return [answer.side.name for answer in call.answers.values()]


async def test_closing_a_secret_call_shows_the_gm_its_results_and_keeps_them(table):
    await table.gm.does("call", skill="Alertness", vs="Great", secret=True)
    card = table.messages()[-1]
    await table.bran.press(card, "Roll")

    closed = await table.gm.press(card, "GM: close")

    assert any(message.private and outcome(-2) in message.text for message in closed.posted)
    assert "did not roll" in card.text
    assert outcome(-2) in (await table.gm.press(card, "Results")).text
    await table.gm.does("scene end")
    log = await table.gm("log")
    assert all(each in log.text for each in ("Fair (+2)", outcome(-2)))
    assert outcome(-2) not in (await table.bran("log")).text


async def test_a_tick_becomes_a_cross_when_the_gm_raises_that_rolls_difficulty(table):
    card = await table.gm.does("call", skill="Alertness", vs="Fair")
    await table.bran.press(card, "Roll")
    assert "✅ Bran" in card.text
    await table.gm.does("adjust", vs="Great")
    assert "❌ Bran" in card.text
    assert all(each in card.text for each in ("Great (+4)", outcome(-2)))


async def test_a_call_in_a_private_thread_with_no_scene_reaches_nobody_outside_it(table):
    thread = await table.thread(private=True, without=table.bran)
    await table.gm.is_refused("call", channel=thread, skill="Alertness")
    await table.mira.does("roll", channel=thread, what="Art")
    card = await table.gm.does("call", channel=thread, skill="Alertness")
    assert ("Mira" in card.text, "Bran" in card.text) == (True, False)
    assert not table.direct(table.bran)


async def test_the_gms_change_to_the_difficulty_of_a_secret_roll_stays_the_gms(table):
    await table.gm.does("call", skill="Alertness", vs="Great", secret=True)
    card = table.messages()[-1]
    await table.bran.press(card, "Roll")

    adjusted = await table.gm.does("adjust", vs="Average")
    await table.bran.does("invoke", aspect="Too Stubborn")

    results = await table.gm.press(card, "Results")
    assert all(each in adjusted.text for each in ("Average (+1)", outcome(1)))
    assert all(each in results.text for each in ("Average (+1)", outcome(3)))
    for reply in (await table.bran("log"), await table.bran("status"), await table.bran.press(card, "Results")):
        assert "Average" not in reply.all_text
        assert not any(outcome(margin) in reply.all_text for margin in (-2, 1, 3))


async def test_adjusting_a_call_by_its_number_names_the_rolls_that_can_be_changed(table):
    card = await table.gm.does("call", skill="Alertness", vs="Fair")
    roll = str(await table.version())
    await table.bran.press(card, "Roll")
    assert f"card {roll} for Bran" in await table.gm.is_refused("adjust", card=card.number, vs="Great")


async def test_one_button_rolls_for_whoever_presses_it_and_only_once(table):
    card = await table.gm.does("call", skill="Alertness")
    assert [label for label in card.buttons if not label.startswith("GM")] == ["Roll"]
    await table.mira.press(card, "Roll")
    await table.restart()

    (again,) = await worded(calls.AlreadyAnswered, table.mira.press(card, "Roll"))
    assert await worded(calls.NotCalled, table.stranger.press(card, "Roll"))
    assert (again.character.name, await rolled(table)) == ("Mira", ["Mira"])
    await table.bran.press(card, "Roll")
    assert await rolled(table) == ["Mira", "Bran"]
    assert "Roll" not in card.buttons


@pytest.mark.parametrize("secret", [False, True])
async def test_someone_with_two_characters_is_asked_which_rolls_first(table, secret):
    await table.enrol(table.bran, name="Tock")
    await table.gm.does("call", skill="Alertness", secret=secret)
    card = table.messages()[-1]

    asked = await table.bran.press(card, "Roll")
    assert asked.private
    assert (asked.options(""), await rolled(table)) == (["Bran", "Tock"], [])
    await table.bran.tap(asked, "Tock")
    await table.bran.press(card, "Roll")
    assert await rolled(table) == ["Tock", "Bran"]


async def test_the_gm_rolls_for_their_npc_and_is_asked_before_rolling_for_a_player(table):
    await table.gm.does("npc add", name="Clerk")
    card = await table.gm.does("call", skill="Alertness", who="Clerk; Bran")
    await table.gm.press(card, "Roll")
    asked = await table.gm.press(card, "Roll")
    assert await rolled(table) == ["Clerk"]
    await table.gm.tap(asked, "Bran")
    assert await rolled(table) == ["Clerk", "Bran"]


async def test_an_old_cards_button_for_one_character_still_works(table):
    def old_card(game, call, draw=views.card):
        buttons = [Button(f"Roll for {call.asked[key]}", calls.AnswerCall(call.id, key)) for key in call.parties]
        return replace(draw(game, call), choices=buttons)

    with patch.object(views, "card", old_card):
        card = await table.gm.does("call", skill="Alertness")
    await table.bran.press(card, "Roll for Bran")
    await table.mira.press(card, "Roll")
    assert await rolled(table) == ["Bran", "Mira"]


async def test_a_call_on_many_keeps_its_sums_behind_results_for_anyone_to_see(table):
    for name in ("Tock", "Odile"):
        await table.enrol(table.seat(name), name=name)
    card = await table.gm.does("call", skill="Alertness", vs="Fair")
    await table.gm.press(card, "GM: roll for the rest")

    results = await table.mira.press(card, "Results")
    assert (card.text.count("✅"), card.text.count("❌")) == (1, 3)
    assert results.private
    assert ("Alertness +2" in card.text, "Alertness +2" in results.text) == (False, True)
