"""The buttons on a hazard's card."""


async def test_more_opens_for_the_victim_of_a_hazard_while_an_action_is_blocked(table):
    await table.gm.does("conflict start")
    await table.mira.does("block", skill="Art", action="getting away")
    await table.mira.does("accept")
    table.dice("++00", "0000")
    card = (await table.gm.does("hazard strike", on="Bran", attack="Great", name="Fire")).cards[0]
    more = await table.bran.press(card, "More")
    assert not more.refusal
    assert any(menu.startswith("Defend with another skill") for menu in more.menus)
