"""The board's buttons for vehicles, and its order when a leader has fallen."""

SHIPS = ["Kestrel", "Petrel", "Skua", "Tern", "Fulmar"]


async def test_vehicles_that_have_no_button_on_the_board_are_one_tap_away(table):
    await table.gm.does("scene start", name="The Fleet")
    for name in SHIPS:
        await table.gm.does("vehicle add", name=name)
    await table.gm("board")
    assert [label for label in table.board().buttons if label in SHIPS] == SHIPS[:2]
    fleet = await table.bran.press(table.board(), "All 5 vehicles")
    assert fleet.buttons == SHIPS
    assert "Go aboard" in (await table.bran.press(fleet, "Fulmar")).buttons


async def test_minions_whose_leader_has_fallen_are_listed_at_their_own_place_in_the_order(table):
    await table.gm.does("npc minions", name="Thugs", count=3, quality="Good", leader="Ogre")
    await table.gm.does("conflict start")
    await table.gm.does("character set", character="Ogre", taken_out=True)
    text = table.board().text
    assert text.index("▶ Thugs") < text.index("Bran ·")


async def test_the_move_page_says_that_a_late_step_costs_the_next_exchange(table):
    await table.gm.does("scene start", name="Yard", zones="Gate; Well (1)")
    await table.gm.does("conflict start")
    await table.bran.press(table.board(), "End turn")
    assert "-2 on their main roll in the next exchange" in (await table.bran.does("move", zone="Well")).news
    await table.gm.does("conflict next", everyone=True)
    assert " -2 " in (await table.bran.press(table.board(), "Move")).text
