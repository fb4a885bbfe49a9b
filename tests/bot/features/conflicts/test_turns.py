"""What a turn offers, and what the table is told of turns and followers."""

import pytest


@pytest.fixture
async def fight(table):
    """Bran is up, then Mira, then the Ogre. All are on the Deck."""
    await table.gm.does("scene start", name="Docks", zones="Deck; Mast (1); Nest")
    await table.gm.does("conflict start")
    return table


async def test_end_turn_lands_a_hit_on_minions_and_its_card_says_so(fight):
    await fight.gm.does("npc minions", name="Thugs", count=6, quality="Average")
    card = await fight.bran("attack", target="Thugs", modifier=2)
    await fight.bran.press(fight.board(), "End turn")
    assert (await fight.sheet("Thugs")).standing == 4
    assert "Take back" in card.buttons


async def test_the_last_to_act_is_offered_nothing_that_would_end_at_once(fight):
    await fight.bran.does("conflict next")
    assert {"Block", "Full defence", "Hold"} <= set((await fight.mira.press(fight.board(), "Act")).buttons)
    await fight.mira.does("conflict next")
    panel = await fight.gm.press(fight.board(), "Act")
    for message in (fight.board(), panel):
        assert "End turn" in message.buttons
        assert not {"Block", "Full defence", "Hold"} & set(message.buttons)


async def test_the_last_to_act_is_offered_full_defence_against_a_hit_that_is_open(fight):
    await fight.bran("attack", target="Ogre", modifier=3)
    await fight.bran.does("conflict next")
    await fight.mira.does("conflict next")
    assert "Full defence" in (await fight.gm.press(fight.board(), "Act")).buttons


async def test_after_a_step_only_sprints_are_offered(fight):
    await fight.bran.does("move", zone="Mast")
    page = await fight.bran.press(fight.board(), "Move")
    assert page.buttons == ["Other actions"]
    assert len(page.options("Sprint")) == 2


async def test_a_compel_promises_minions_no_fate_point(table):
    await table.gm.does("npc minions", name="Thugs", count=3, quality="Average")
    await table.gm.does("scene aspect", name="Cowardly", character="Thugs")
    card = await table.gm("compel", character="Thugs", aspect="Cowardly")
    assert card.buttons == ["Accept"]
    await table.gm.press(card, "Accept")
    assert "fate point" not in card.text


async def test_the_board_stops_counting_a_leader_who_has_fallen(fight):
    await fight.gm.does("npc minions", name="Thugs", count=3, quality="Average", leader="Ogre")
    assert "(group +2)" in (await fight.gm("board")).all_text
    await fight.gm.does("concede", as_="Ogre", terms="I give up", to="Bran")
    await fight.bran.does("accept")
    assert "(group +1)" in (await fight.gm("board")).all_text
