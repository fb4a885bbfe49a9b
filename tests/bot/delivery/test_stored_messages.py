"""What a message shows outlasts a restart, and a card that can be pressed outlasts a restore."""

from sidespeak.messages.message_content import UNDONE


async def test_editing_a_card_after_a_restart_keeps_the_news_beside_it(table):
    await table.gm.does("conflict start")
    posted = await table.gm.does("hazard strike", on="Mira", stress=2, repeat=True)
    card, news = posted.public[0].parts
    said = news.text
    await table.restart()
    await table.mira.press(card, "Mark box")
    assert "Health box" in card.text
    assert [each.text for each in posted.public[0].parts[1:]] == [said]


async def test_a_card_that_has_closed_stays_beside_one_that_is_edited_after_a_restart(table):
    posted = (await table.gm.does("hazard strike", stress=1, on="Bran; Mira")).public[0]
    await table.bran.does("accept")
    await table.bran.does("roll")
    (closed,) = (each for each in posted.text.splitlines() if "Bran" in each)
    await table.restart()
    await table.mira.does("accept")
    assert closed in posted.text.splitlines()
    assert UNDONE.subtitle not in posted.text
    assert "Mira" in posted.text


async def restored(table):
    exported = await (await table.gm("campaign export")).file()
    table.channel = table.guild.create_text_channel("new")
    return await table.gm("campaign restore", file=exported)


async def test_a_restore_posts_a_compel_that_can_still_be_raised(table):
    await table.gm.does("compel", character="Bran", aspect="Stubborn")
    await table.bran.does("refuse")
    (card,) = [each for each in (await restored(table)).cards if each.buttons]
    await table.gm.press(card, "GM: raise to 2")
    assert "Accept: +2 fate points" in table.messages()[-1].buttons + card.buttons


async def test_a_restore_elsewhere_does_not_post_a_secret_scenes_card_in_the_channel(table):
    thread = await table.thread(private=True)
    await table.gm.does("scene start", channel=thread, name="Cellar", with_="Bran")
    await table.gm.does("compel", channel=thread, character="Bran", aspect="Stubborn", complication="Zyxa")
    await restored(table)
    assert "Zyxa" not in str([each.as_stored for each in table.messages()])
