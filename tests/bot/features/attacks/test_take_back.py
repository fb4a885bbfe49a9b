from sidespeak_rules.engine.turns import TurnStays
from sidespeak_rules.moves.hits.consequences_without_a_hit import HitIsSettled, TookConsequences
from tests.support.plays import hit
from tests.support.worded import worded


async def duel(table):
    """Bran is up, and then the Ogre."""
    await table.gm.does("conflict start")
    await table.gm.does("conflict remove", character="Mira")


async def test_taking_back_a_fall_brings_back_the_exchange_with_its_blocks_and_debts(table):
    await duel(table)
    await table.bran.press(await table.bran("block", skill="Weapons", action="the door"), "Accept")
    card = await hit(table, 5)
    await table.gm.does("invoke", aspect="Too Stubborn")
    before = (await table.game()).scene
    await table.bran.press(card, "Be taken out")
    assert "exchange 2" in table.board().text
    assert (await table.sheet("Bran")).fate_points == 11

    taken_back = await table.bran.press(card, "Take back")

    assert "It is exchange 1 again" in taken_back.news
    assert (await table.game()).scene == before
    assert (await table.sheet("Bran")).fate_points == 10
    assert "Exchange 2 begins" in (await table.bran.does("consequence", moderate="Ribs")).news
    assert (await table.sheet("Bran")).fate_points == 11


async def test_a_victim_who_had_yet_to_act_gets_their_turn(table):
    await duel(table)
    card = await table.bran("attack", target="Ogre", modifier=9)
    await table.gm.press(card, "Be taken out")
    await table.gm.press(card, "Take back")
    assert "exchange 1" in table.board().text
    await table.gm.does("consequence", severe="Skewered")
    assert "▶ Ogre" in table.board().text


async def test_within_an_exchange_the_turn_goes_back_and_nobody_is_told_to_act_twice(table):
    await table.gm.does("conflict start")
    card = await table.bran("attack", target="Ogre", modifier=1)
    await table.gm.press(card, "Mark box 1")
    taken_back = await table.gm.press(card, "Take back")
    assert ("▶ Bran" in table.board().text, taken_back.pinged) == (True, [])
    assert (await table.gm.press(card, "Mark box 1")).pinged == [table.mira.id]


async def test_once_the_next_exchange_has_begun_only_the_card_comes_back(table):
    await table.gm.does("conflict start")
    await table.gm.does("conflict add", character="Mira", position=1)
    await table.gm.does("conflict next")
    await table.gm.does("conflict next")
    card = await hit(table, 1)
    await table.bran.press(card, "Mark box 1")
    await table.mira.does("conflict next")
    assert await worded(TurnStays, table.bran.press(card, "Take back"))
    assert "exchange 2" in table.board().text


async def test_a_point_for_being_tagged_cannot_be_spent_on_the_roll_that_paid_it(table):
    card = await hit(table, 1)
    await table.gm.does("invoke", aspect="Too Stubborn")
    await table.bran.press(card, "Mark box 3")
    await table.bran.press(card, "Take back")
    assert (await table.sheet("Bran")).fate_points == 10
    await table.bran.press(card, "Mark box 3")
    assert (await table.sheet("Bran")).fate_points == 11


async def test_a_bare_take_back_reopens_the_card_just_settled(table):
    await table.gm.does("npc add", name="Wolf")
    on_the_wolf, on_bran = await table.mira("attack", target="Wolf", modifier=1), await hit(table, 2)
    await table.bran.does("consequence", mild="Winded")
    await table.gm.press(on_the_wolf, "Mark box 1")
    await table.gm.does("take-back")
    assert ("Mark box 1" in on_the_wolf.buttons, on_bran.buttons) == (True, ["Take back", "Describe"])


async def test_a_bare_take_back_asks_when_someone_else_has_settled_since(table):
    await table.gm.does("npc add", name="Wolf")
    await table.gm.press(await table.mira("attack", target="Wolf", modifier=1), "Mark box 1")
    await hit(table, 2)
    await table.bran.does("consequence", mild="Winded")
    asked = await table.gm("take-back")
    assert (asked.refusal, len(asked.buttons), asked.public) == (True, 2, [])


async def test_the_button_tells_the_table_what_came_back_and_calls_whoever_must_answer(table):
    card = await hit(table, 2)
    await table.bran.does("consequence", mild="Winded")
    taken_back = await table.gm.press(card, "Take back")
    assert "taken back" in taken_back.news
    assert "“Winded”" in taken_back.news
    assert taken_back.pinged == [table.bran.id]


async def test_a_consequence_after_marking_the_box_offers_to_take_the_hit_back(table):
    await table.bran.press(await hit(table, 2), "Mark box 2")
    assert await worded(HitIsSettled, table.bran.is_refused("consequence", mild="Winded"))
    await table.bran.press(await table.bran("consequence", mild="Winded"), "Take back")
    await table.bran.does("consequence", mild="Winded")
    assert (await table.sheet("Bran")).marks("Health") == []
    (took,) = await worded(TookConsequences, table.mira("consequence", mild="Hoarse"))
    assert not took.hit_is_open
