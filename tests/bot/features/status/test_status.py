"""What /status shows of the cards that wait, and of what someone missed."""

from sidespeak.features.status import views as status_views

HOUR = 3600


async def test_a_compel_is_offered_with_its_complication(table):
    await table.gm.does("compel", character="Bran", aspect="Stubborn", complication="You stay on the sinking ship")
    shown = await table.bran("status")
    assert shown.buttons[0].startswith("Accept")
    assert "You stay on the sinking ship" in shown.text


async def test_a_change_to_a_sheet_is_offered_with_what_it_changes(table):
    await table.gm.does("award-advance", character="Bran")
    panel = await table.bran("character edit")
    await table.bran.fill(await table.bran.press(panel, "Gear"), gear="Stolen Crown")
    await table.bran.press(panel, "Send")
    shown = await table.gm("status")
    assert "Approve" in shown.buttons[0]
    assert "Stolen Crown" in shown.text


async def test_the_gm_can_open_a_refused_compel_to_raise_it(table):
    await table.gm.does("compel", character="Bran", aspect="Stubborn")
    await table.bran.does("refuse")
    opened = await table.gm.pick(await table.gm("status"), "Open a card", "to refuse")
    assert "GM: raise to 2" in opened.buttons


async def test_the_cards_with_buttons_are_those_that_wait_and_then_the_others_but_no_secret_one(table):
    roll = await table.mira.does("roll")
    refused = await table.gm.does("compel", character="Bran", aspect="Stubborn")
    await table.bran.does("refuse")
    waiting = await table.gm.does("compel", character="Mira", aspect="Chorister")
    await table.gm.does("roll", as_="Ogre", secret=True)
    await table.gm.does("compel", channel=await table.thread(private=True), character="Bran", aspect="First Over")
    found = await table.look(lambda game: [game.docs.peek(key).label for key in status_views.with_buttons(game)])
    assert found == [waiting.number, refused.number, roll.number]


async def away_while_things_happen(table):
    await table.mira.does("prepare", piece="Old Song")
    await table.bran.does("roll")
    await table.env.advance_time(2 * HOUR)
    await table.mira.does("prepare", piece="Ballad")
    return await table.gm.does("attack", target="Bran", modifier=2)


async def test_what_a_returning_player_missed_outlasts_their_first_taps(table):
    await table.bran.press(await away_while_things_happen(table), "Mark box 2")
    assert "Ballad" in (await table.bran("status")).text
    await table.gm.does("award-advance", character="Mira")
    await table.bran.does("roll")
    missed = (await table.bran("status")).text
    assert "Ballad" in missed
    assert "Old Song" not in missed


async def test_the_next_absence_starts_a_new_list(table):
    await table.bran.press(await away_while_things_happen(table), "Mark box 2")
    await table.env.advance_time(2 * HOUR)
    await table.gm.does("npc add", name="Rising Water")
    missed = (await table.bran("status")).text
    assert "Rising Water" in missed
    assert "Ballad" not in missed


async def test_in_live_play_the_list_goes_back_only_to_the_last_action_that_others_followed(table):
    await table.mira.does("prepare", piece="Old Song")
    await table.bran.does("roll")
    await table.mira.does("prepare", piece="Ballad")
    await table.bran.does("roll")
    missed = (await table.bran("status")).text
    assert "Ballad" in missed
    assert "Old Song" not in missed
