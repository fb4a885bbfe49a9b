import pytest

from sidespeak_rules.moves.conflicts import TurnPassed
from tests.support.worded import worded

HOUR = 3600


async def wait(table, hours):
    """Let time pass, and return what the bot posted and whom it pinged."""
    before, requests = len(table.messages()), len(table.env.http_requests)
    await table.env.advance_time(hours * HOUR)
    return table.messages()[before:], table.pings(requests)


async def test_a_week_by_post_with_an_absent_player_two_restarts_and_a_week_old_button(table):
    gm, bran, mira = table.gm, table.bran, table.mira
    await gm.does("campaign pace", pace="post", hours=48)
    await bran.does("orders", absorb="stress")
    assert set((await gm("conflict start")).pinged) == {bran.id, mira.id}

    # Day 1: any order. Mira is hit, and is away for the rest of the week.
    old_card = await gm("attack", target="Mira", modifier=-1)
    await wait(table, 20)
    brans = await bran("attack", target="Ogre", modifier=1)
    assert "Out of turn" not in brans.text
    await gm.press(brans, "Mark box 1")
    assert await wait(table, 27) == ([], [])
    await table.restart()

    # Day 3: one reminder, of the card and of the exchange.
    (reminder,), pinged = await wait(table, 2)
    assert (reminder.text.count("A reminder"), pinged) == (2, [mira.id])
    assert await wait(table, 20) == ([], [])

    # Day 4: the GM is offered both decisions, and the bot takes neither.
    await table.restart()
    (offers,), pinged = await wait(table, 4)
    assert pinged == [gm.id]
    assert (await table.sheet("Mira")).marks("Health") == []
    assert f"<@{mira.id}> · overdue" in (await gm("status")).text
    assert "Exchange 2 begins" in (await gm.press(offers, "Skip their turns")).news
    assert (await gm.press(offers, "Skip their turns")).refusal

    # Bran's orders settle a hit while he sleeps.
    assert "Settled automatically" in (await gm("attack", target="Bran", modifier=2)).text
    later, _ = await wait(table, 4 * 24)
    assert not any(f"card {old_card.number}" in message.text.lower() for message in later), "each deadline fires once"

    # Day 8: Mira comes back.
    status = await mira("status")
    assert "Ogre hits Mira for 2" in status.text
    assert "by standing orders" in status.text
    await mira.press(old_card, "Mark box 2")
    assert (await table.sheet("Mira")).marks("Health") == [2]


async def test_an_answer_cancels_its_deadline_and_a_live_game_has_none(table):
    await table.gm("attack", target="Bran", modifier=1)
    assert await wait(table, 72) == ([], [])
    await table.gm.does("campaign pace", hours=24)
    await wait(table, 23)
    await table.bran.does("accept")
    assert await wait(table, 72) == ([], [])


async def test_a_reminder_stales_no_button_and_blocks_no_undo(table):
    await table.gm.does("campaign pace", pace="post")
    card = await table.gm("attack", target="Bran", modifier=1)
    (reminder,), _ = await wait(table, 25)
    await table.bran.press(await table.bran.press(reminder, "Open the card"), "Mark box 1")
    assert "Health box 1" in card.text
    await table.gm.does("undo")
    await table.gm.does("undo")
    assert not card.buttons


async def test_orders_never_spend_or_suffer_and_can_be_taken_back(table):
    await table.bran.does("orders", defence="Fists", absorb="stress")
    too_big = await table.gm("attack", target="Bran", modifier=3)
    assert "Fists +2" in await too_big.sums()
    assert too_big.pinged == [table.bran.id]
    behind = await table.gm("attack", target="Bran")
    assert f"card {too_big.number}" in behind.text

    await table.bran.does("consequence", moderate="Ribs")
    assert "Health box 1" in behind.text
    assert "Settled automatically" in behind.text

    await table.gm.press(behind, "Take back")
    await table.gm.does("invoke", aspect="Hates Bells")
    assert behind.buttons[0] == "Mark box 3"
    bran = await table.sheet("Bran")
    assert (bran.marks("Health"), bran.fate_points) == ([], 10)


async def test_a_forced_consequence_always_waits_and_orders_apply_only_where_they_fit(table):
    await table.bran.does("orders", defence="Weapons", absorb="stress")
    card = await table.gm("attack", target="Bran", skill="Guns", modifier=1, force=True)
    assert "Athletics +0" in await card.sums()
    assert card.is_waiting


async def test_the_gm_sets_orders_for_an_npc_in_private(table):
    assert not (await table.gm("orders", absorb="stress", as_="Ogre")).public
    assert "Health box 1" in (await table.bran("attack", target="Ogre", modifier=1)).text


async def test_status_has_working_buttons_and_what_was_missed(table):
    await table.bran.does("roll")
    await table.mira.does("prepare", piece="Song")
    card = await table.gm("attack", target="Bran", modifier=2)
    status = await table.bran("status")
    assert "1 thing " in status.text
    assert "Mira prepares" in status.text
    assert "Bran rolls" not in status.text
    assert "Nothing" in (await table.mira("status")).text.splitlines()[0]
    assert f"<@{table.bran.id}>" in (await table.gm("status")).text

    pressed = await table.bran.press(status, "Mark box 2")

    assert "Health box 2" in card.text
    assert "Health box 2" in pressed.news


async def test_passing_the_overdue_turns_names_only_those_who_did_not_act(table):
    await table.gm.does("campaign pace", pace="post")
    await table.gm.does("conflict start")
    await table.bran("attack", target="Ogre", modifier=1)
    (*_, offer), _ = await wait(table, 37)
    (passed,) = await worded(TurnPassed, table.gm.press(offer, "Skip their turns"))
    assert [one.name for one in passed.characters] == ["Mira", "Ogre"]


async def test_a_stand_ins_own_rolls_and_points_stay_their_own_while_a_card_waits_on_the_loan(table):
    await table.gm.does("campaign pace", pace="post")
    await table.gm.does("conflict start")
    await table.bran.does("character lend", player=table.mira)
    await table.gm.does("attack", target="Bran", as_="Ogre", modifier=3)
    assert "Mira rolls" in (await table.mira.does("roll", what="Art")).news
    assert "Mira spends" in (await table.mira.does("fate", amount=-1)).news
    assert "Bran goes on full defence" in (await table.mira.does("defend", full=True)).all_text


@pytest.fixture
async def lent(table):
    """Mira's player stands in for Bran, who is ahead of her in the order."""
    await table.gm.does("campaign pace", pace="post")
    await table.bran.does("character lend", player=table.mira)
    await table.gm.does("conflict start")
    return table


@pytest.mark.parametrize("active", ["Mira", "Bran"])
async def test_every_button_and_command_takes_the_active_character_first(lent, active):
    await lent.mira("character switch", character=active)
    assert active in (await lent.mira.press(lent.board(), "Act")).text.splitlines()[0]
    assert f"{active} goes on full" in (await lent.mira.press(lent.board(), "Full defence")).all_text
    await lent.gm.does("undo")
    (passed,) = await worded(TurnPassed, lent.mira.press(lent.board(), "End turn"))
    assert [one.name for one in passed.characters] == [active]
    await lent.gm.does("undo")
    assert f"{active} misses" in (await lent.mira.does("attack", target="Ogre", modifier=-5)).news


async def test_a_stand_ins_invoke_goes_on_the_latest_roll_or_on_that_of_the_aspects_bearer(lent):
    for name in ("Mira", "Bran"):
        await lent.mira.does("attack", target="Ogre", modifier=-9, as_=name)
    assert "Invoke for Bran" in (await lent.mira("invoke")).text
    await lent.mira.does("invoke", aspect="Chorister")
    await lent.mira.does("invoke", aspect="Too Stubborn")
    assert [(await lent.sheet(name)).fate_points for name in ("Mira", "Bran")] == [4, 9]


async def test_a_stand_in_answers_a_call_for_each_character_in_turn(lent):
    card = await lent.gm("call", skill="Alertness", vs="Fair")
    for _ in range(2):
        await lent.mira.does("roll", what="Alertness")
    assert ("✅ Bran" in card.text, "❌ Mira" in card.text) == (True, True)


async def test_someone_who_is_not_in_the_conflict_is_told_how_to_join(lent):
    await lent.enrol(lent.stranger, name="Pell")
    assert "not in this conflict" in await lent.stranger.is_refused("conflict next")


@pytest.mark.parametrize("twice", [lambda seat: seat("attack", target="Ogre"), lambda seat: seat("conflict next")])
async def test_a_second_try_asks_before_it_takes_the_lent_characters_turn(lent, twice):
    await twice(lent.mira)
    before, asked = await lent.version(), await twice(lent.mira)
    assert ("Mira has no turn left" in asked.text, await lent.version()) == (True, before)
    assert "Bran" in (await lent.mira.pick(asked, "Who acts?", "Bran")).news


async def test_a_second_press_of_the_board_asks_too(lent):
    await lent.mira.press(lent.board(), "End turn")
    asked = await lent.mira.press(lent.board(), "Full defence")
    assert "Bran goes on full defence" in (await lent.mira.pick(asked, "Who acts?", "Bran")).all_text


async def test_ending_a_loan_leaves_what_was_missed_on_the_status(lent):
    await lent.gm.does("attack", target="Bran", as_="Ogre", modifier=2)
    await lent.mira.does("accept")
    await lent.bran.does("character lend")
    status = (await lent.bran("status")).text
    assert all(part in status for part in ("Ogre hits Bran for 2", "Health box 2"))


async def test_the_board_drops_a_spin_once_the_next_action_is_settled(lent):
    await lent.mira.does("attack", target="Ogre", modifier=-5)
    await lent.gm.does("attack", target="Mira", as_="Ogre")
    assert "Spin" in lent.board().text
    await lent.mira.does("accept")
    assert "Spin" not in (await lent.gm("board", private=True)).text


async def test_a_stand_in_answers_their_own_card_before_an_older_one_of_the_loans(lent):
    await lent.gm.does("compel", character="Bran", aspect="Too Stubborn")
    await lent.gm.does("compel", character="Mira", aspect="Chorister")
    assert "Mira pays 1 fate point" in (await lent.mira.does("refuse")).all_text
    assert "Bran accepts" in (await lent.mira.does("accept")).all_text
