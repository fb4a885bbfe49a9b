"""The card of a call for rolls."""


async def test_closing_a_secret_call_shows_the_gm_its_results_and_keeps_them(table):
    await table.gm.does("call", skill="Alertness", vs="Great", secret=True)
    card = table.messages()[-1]
    await table.bran.press(card, "Roll for Bran")

    closed = await table.gm.press(card, "GM: close")

    assert any(message.private and "short by 2" in message.text for message in closed.posted)
    assert "did not roll" in card.text
    assert "short by 2" in (await table.gm.press(card, "Results")).text
    await table.gm.does("scene end")
    assert "Bran rolled Fair (+2): short by 2" in (await table.gm("log")).text
    assert "short by" not in (await table.bran("log")).text


async def test_a_tick_becomes_a_cross_when_the_gm_raises_that_rolls_difficulty(table):
    card = await table.gm.does("call", skill="Alertness", vs="Fair")
    await table.bran.press(card, "Roll for Bran")
    assert "✅ Bran" in card.text
    await table.gm.does("adjust", vs="Great")
    assert "❌ Bran" in card.text
    assert "against Great (+4): short by 2" in card.text


async def test_a_call_in_a_private_thread_with_no_scene_reaches_nobody_outside_it(table):
    thread = await table.thread(private=True, without=table.bran)
    await table.gm.is_refused("call", channel=thread, skill="Alertness")
    await table.mira.does("roll", channel=thread, what="Art")
    card = await table.gm.does("call", channel=thread, skill="Alertness")
    assert [label for label in card.buttons if label.startswith("Roll")] == ["Roll for Mira"]
    assert not table.direct(table.bran)


async def test_the_gms_change_to_the_difficulty_of_a_secret_roll_stays_the_gms(table):
    await table.gm.does("call", skill="Alertness", vs="Great", secret=True)
    card = table.messages()[-1]
    await table.bran.press(card, "Roll for Bran")

    adjusted = await table.gm.does("adjust", vs="Average")
    await table.bran.does("invoke", aspect="Too Stubborn")

    assert "against Average (+1): 1 shift" in adjusted.text
    assert "against Average (+1): 3 shifts" in (await table.gm.press(card, "Results")).text
    for reply in (await table.bran("log"), await table.bran("status"), await table.bran.press(card, "Results")):
        assert "Average" not in reply.all_text
        assert "shift" not in reply.all_text


async def test_adjusting_a_call_by_its_number_names_the_rolls_that_can_be_changed(table):
    card = await table.gm.does("call", skill="Alertness", vs="Fair")
    roll = str(await table.version())
    await table.bran.press(card, "Roll for Bran")
    assert f"card {roll} for Bran" in await table.gm.is_refused("adjust", card=card.number, vs="Great")
