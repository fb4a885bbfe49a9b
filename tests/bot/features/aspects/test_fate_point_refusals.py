"""A refusal changes nothing, so it gives the fate points that the sheet still shows."""


async def test_paying_for_several_things_at_once_gives_the_points_held_and_the_whole_cost(table):
    await table.gm.does("character set", character="Bran", fate_points=1)
    card = await table.bran.does("roll", what="Might")
    picker = await table.bran.press(card, "Invoke")
    refusal = await table.bran.pick(picker, next(iter(picker.menus)), "Too Stubborn", "First Over")
    assert "Bran has 1 fate point," in refusal.all_text
    assert "the cost to 2" in refusal.all_text


async def test_refusing_a_raised_compel_gives_the_points_held_and_what_is_still_to_pay(table):
    await table.gm.does("character set", character="Bran", fate_points=1)
    card = await table.gm.does("compel", character="Bran", aspect="Too Stubborn", complication="He stays.")
    await table.bran.does("refuse")
    await table.gm.press(card, "raise to 2")
    refusal = await table.bran.is_refused("refuse")
    assert "Bran has 0 fate points," in refusal
    assert "1 more" in refusal
