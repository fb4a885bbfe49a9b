"""What is offered when the character that a command means cannot simply act."""

import pytest


@pytest.mark.parametrize(("label", "listing"), [("Skip", "acted"), ("Hold", "holding")])
async def test_a_turn_that_is_still_to_come_is_skipped_or_held_by_a_button(table, label, listing):
    await table.gm.does("conflict start")
    refused = await table.mira.press(table.board(), "End turn")
    assert refused.refusal
    await table.mira.press(refused, label)
    assert getattr((await table.game()).scene.conflict, listing) == [(await table.sheet("Mira")).id]


async def test_the_gm_is_offered_only_those_who_could_act(table):
    await table.gm.does("npc add", name="Wolf")
    await table.gm.does("npc add", name="Fallen")
    await table.gm.does("character set", character="Fallen", taken_out=True)
    await table.gm.does("npc minions", name="Thugs", quality="Fair", count=3, leader="Ogre")
    await table.gm.does("npc companion", name="Pip", leader="Bran")
    asked = await table.gm("attack", target="Mira")
    assert asked.options("Who acts?") == ["Ogre", "Wolf", "Bran"]
