"""Spending Advances, through the real bot."""


async def test_a_player_is_told_which_advance_was_approved(table):
    await table.gm.does("award-advance", character="Mira")
    (card,) = (await table.mira.does("advance", skill="Fists")).public
    approved = await table.gm.press(card, "Approve")
    told = approved.public[-1].text
    assert (approved.pinged, "Fists" in told, "Average" in told, "sheet" in told) == (
        [table.mira.id],
        True,
        True,
        False,
    )
