"""How a follower's own stunts are shown on its leader's card."""


async def test_the_button_for_a_companions_box_says_whose_it_is(table):
    await table.gm.does("npc companion", name="Pip", leader="Bran", stunts="Sea Legs [+1 Health box when afloat]")
    card = await table.gm.does("attack", target="Bran", as_="Ogre", modifier=3)
    assert "Pip's Sea Legs: +1 Health box when afloat" in card.buttons
