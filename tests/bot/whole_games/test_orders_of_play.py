"""Things done in an unusual order, by or to an unusual character."""

from sidespeak_rules.engine.cards.take_back import BuiltOn
from tests.support.plays import hit
from tests.support.worded import worded


async def test_a_magus_is_not_their_own_opponent(table):
    await table.mira.does("cast", target="Mira", skill="Empathy")
    await table.mira.does("invoke", aspect="Chorister")
    await table.mira.does("accept")
    assert (await table.sheet("Mira")).fate_points == 3


async def test_a_maneuver_on_whoever_acts_is_on_themself(table):
    await table.enrol(table.bran, name="Pell")
    card = await table.bran("maneuver", aspect="Braced", skill="Might", target="Bran")
    assert "Bran places “Braced” on Bran" in card.text
    assert "Difficulty Mediocre" in card.text


async def test_a_stunt_goes_on_a_hit_that_is_already_rolled(table):
    await table.gm.does(
        "character set", character="Bran", stunts="Cleave [+2 stress; forces a consequence; 1 fp] | Feint [+1 Weapons]"
    )
    assert "no open roll" in await table.bran.is_refused("stunt", name="Cleave")
    await table.bran.does("roll", what="Fists")
    assert "is for attacks" in await table.bran.is_refused("stunt", name="Cleave")
    card = await table.bran("attack", target="Ogre", modifier=1)
    await table.bran.does("stunt", name="Cleave")
    assert card.buttons[0] == "Forced mild consequence + box 3"
    card = await table.bran("attack", target="Ogre")
    await table.bran.press(card, "Feint")
    assert "hits Ogre for 1" in card.text


async def test_a_hit_behind_a_take_out_comes_back_if_that_is_taken_back(table):
    await hit(table, 4)
    second = await hit(table, 3)
    await table.bran.does("accept", taken_out=True)
    assert "already taken out" in second.text
    await table.bran.does("take-back")
    await table.bran.does("consequence", moderate="Ribs")
    await table.bran.press(second, "Mark box 3")
    assert (await table.sheet("Bran")).marks("Health") == [3]


async def test_each_failed_attack_earns_its_own_counterattack_and_one_ping_will_do(table):
    await table.gm.does("npc add", name="Wolf")
    await table.gm.does("conflict start")
    await table.bran.press(await table.bran("block", skill="Weapons", for_="Mira", modifier=5), "Accept")
    await table.mira.does("conflict next")
    await table.gm.does("attack", target="Mira", as_="Ogre")
    assert (await table.gm("attack", target="Mira", as_="Wolf")).pinged == [table.bran.id]
    for enemy in ("Ogre", "Wolf"):
        await table.bran.does("attack", target=enemy, counter=True)


async def test_invoking_on_a_block_reaches_an_attack_that_has_met_it(table):
    await table.bran.does("block", skill="Weapons", for_="Mira")
    card = await hit(table, 5, "Mira")
    await table.bran.does("invoke", aspect="stubborn")
    assert "misses Mira on a tie" in card.text


async def test_a_card_left_from_the_last_exchange_is_not_this_ones_action(table):
    await table.gm.does("conflict start")
    await table.bran.does("attack", target="Ogre", modifier=1)
    assert "already acted" in (await table.bran("attack", target="Ogre", modifier=1)).text
    assert "Your turn" not in (await table.bran("status")).text
    await table.gm.does("conflict next", everyone=True)
    await table.bran.does("defend", full=True)


async def test_an_invoke_does_not_go_on_a_defence_that_is_long_past(table):
    await table.gm.does("npc add", name="Wolf")
    await table.gm.does("orders", absorb="stress", as_="Ogre")
    await table.gm.does("attack", target="Bran", as_="Wolf")
    await table.bran.does("attack", target="Ogre", modifier=1)
    assert (await table.bran("invoke", aspect="stubborn")).buttons[0].startswith("Take back")


async def test_what_a_player_may_not_do_to_others(table):
    await table.gm.does("character set", character="Ogre", health="1")
    assert "Only the GM" in await table.mira.is_refused("recover", character="Ogre")
    await table.mira.does("cast", target="Bran", skill="Fists")
    assert "Resolve" in await table.bran.is_refused("defend", skill="Art")


async def test_an_answer_goes_to_the_card_that_its_options_are_for(table):
    await table.gm.does("npc companion", name="Pip", leader="Bran")
    compel = await table.gm("compel", character="Bran", aspect="stubborn")
    assert "nothing for you" in await table.gm.is_refused("refuse")
    await hit(table, 2)
    await table.bran.does("accept", companion=True)
    assert compel.buttons
    await hit(table, 9, "Pip")
    assert "Pip offers to concede" in (await table.bran("concede", terms="Flees")).text


async def test_a_refused_compel_cannot_be_raised_once_play_has_moved_on(table):
    first = await table.gm("compel", character="Bran", aspect="stubborn")
    await table.bran.does("refuse")
    await table.bran.does("roll")
    assert not first.buttons
    assert (await table.gm("compel", character="Bran", aspect="stubborn")).buttons[0] == "Accept: +1 fate point"


async def test_taking_back_one_maneuver_leaves_someone_elses_unless_its_tag_is_spent(table):
    for seat, aspect in ((table.bran, "Smoke"), (table.mira, "Din")):
        await seat.press(await seat("maneuver", aspect=aspect, skill="Might"), "Accept")
    await table.bran.does("take-back")
    assert [placed.name for placed in (await table.game()).scene.aspects.placed] == ["Din"]
    await table.bran.does("invoke", aspect="Din")
    assert await worded(BuiltOn, table.mira.is_refused("take-back"))


async def test_someone_who_is_out_neither_blocks_nor_leads(table):
    await table.gm.does("npc minions", name="Thugs", count=2, quality="Fair", leader="Ogre")
    await table.bran.does("block", skill="Weapons", for_="Mira", modifier=5)
    for name in ("Bran", "Ogre"):
        await table.gm.does("character set", character=name, taken_out=True)
    assert "Thugs hit Mira for 3" in (await table.gm("attack", target="Mira", as_="Thugs")).text


async def test_the_gm_can_lift_a_forced_consequence(table):
    await hit(table, 2, force=True)
    await table.bran.does("consequence", mild="Dazed", forced=True)
    await table.gm.does("adjust", force=False)
    assert not (await table.sheet("Bran")).wounds.consequences


async def test_attached_minions_come_back_on_stage_with_their_leader(table):
    await table.gm.does("npc minions", name="Thugs", count=3, quality="Fair", leader="Ogre")
    await table.gm.does("conflict start")
    await table.gm.does("scene end")
    await table.gm.does("conflict start")
    assert "Bran hits Thugs for 1" in (await table.bran("attack", target="Ogre", modifier=3)).text
    assert table.board().text.index("Ogre") < table.board().text.index("Thugs")


async def test_a_small_hit_offers_as_buttons_only_what_could_be_worth_it(table):
    card = await hit(table, 1)
    assert card.buttons == ["Mark box 1", "Mild consequence only", "Invoke", "More"]
    assert card.options("Other choices") == ["Moderate consequence only", "Severe consequence only"]


async def test_only_an_earlier_block_can_stand_in_a_rolls_way(table):
    card = await table.bran("block", skill="Weapons", action="the door")
    assert not (await table.bran.press(card, "More")).menus
    assert "rolled before" in await table.gm.is_refused("adjust", block="door")
