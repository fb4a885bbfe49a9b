"""What the bot picks or offers by itself fits the moment."""

import pytest

from sidespeak_rules.moves.campaign.campaigns import SessionUnderWay
from sidespeak_rules.moves.hits import stress_strategies
from tests.support.odds import chance, pool
from tests.support.plays import effort, enchant, hit, miss, place, points
from tests.support.worded import worded


def hints(picker):
    return {each["label"]: each["description"] for each in picker.menus["+2 for each aspect you tick"]["options"]}


@pytest.mark.parametrize(
    ("ticked", "left"), [(["Dazzled", "Deafened", "Prone"], 9), (["Deafened", "Prone"], 10), (["Dazzled"], 10)]
)
async def test_the_invoke_menu_counts_one_free_tag_from_each_player_and_charges_what_it_shows(table, ticked, left):
    for seat, aspect in ((table.mira, "Dazzled"), (table.mira, "Deafened"), (table.bran, "Prone")):
        await place(table, seat, aspect)
    card = await table.bran("attack", target="Ogre")
    picker = await table.bran.press(card, "Invoke")
    assert "Free tags 2" in picker.text
    assert all(part in hints(picker)["Deafened"] for part in ("Free", "“Dazzled”", "1 fate point"))

    await table.bran.pick(picker, "+2", *ticked)

    assert f"for {2 * len(ticked)}" in card.text
    assert await points(table, "Bran") == left


async def earn_a_counterattack(table, skill="Weapons"):
    await table.gm.does("conflict start")
    await table.bran.press(await table.bran("block", skill=skill, for_="Mira", modifier=8), "Accept")
    return await miss(table, 3, "Mira")


async def test_a_counterattack_outlasts_spin_a_plain_roll_and_the_enemys_next_roll(table):
    card = await earn_a_counterattack(table)
    await table.mira.press(card, "Spin: +1")
    await table.bran.does("roll", what="Alertness")
    await table.gm.does("roll", what="Might", as_="Ogre")
    assert card.buttons == ["Bran: counterattack (free) with Weapons", "Describe"]
    assert "its counterattack" in await table.gm.is_refused("invoke", aspect="Bells", card=card.number)
    assert "moved on" in await table.gm.is_refused("take-back", card=card.number)
    assert "Counterattack: Sword" in (await table.bran.press(card, "counterattack")).news
    assert not card.buttons


async def test_a_counterattack_lapses_with_the_blockers_next_action(table):
    card = await earn_a_counterattack(table)
    await table.mira.press(card, "Spin: +1")
    await table.bran.does("attack", target="Ogre")
    assert not card.buttons


@pytest.mark.parametrize(("blocked_with", "strikes_with"), [("Fists", "Fists"), ("Alertness", "Weapons")])
async def test_a_counterattack_uses_the_blocks_skill_or_the_best_and_says_which(table, blocked_with, strikes_with):
    await table.bran.does("attack", target="Ogre", skill="Guns", modifier=-5)
    card = await earn_a_counterattack(table, blocked_with)
    assert f"{strikes_with} · card" in (await table.bran.press(card, f"with {strikes_with}")).news
    assert "Attack: Guns" in (await table.bran("attack", target="Ogre")).text


@pytest.mark.parametrize(
    ("skill", "effect", "defence"), [("Fists", "boost", "Fists +2"), ("Weapons", "hinder", "Fists +2")]
)
async def test_the_best_defence_counts_spells(table, skill, effect, defence):
    await enchant(table, 2, skill, effect=effect)
    assert defence in await (await table.gm("attack", target="Bran")).sums()


async def test_someone_surprised_defends_with_the_skill_that_has_a_spell_on_it(table):
    await enchant(table, 1, "Athletics")
    await table.gm.does("conflict start", surprised="Bran")
    assert (
        "Athletics (surprised) +0 · Mira's spell +1"
        in await (await table.gm("attack", target="Bran", as_="Ogre")).sums()
    )


async def test_an_action_is_taken_as_whichever_of_ones_characters_is_up(table):
    await table.bran.does("character lend", player=table.mira)
    await table.gm.does("npc add", name="Wolf", skills="Fists 1")
    await table.gm.does("conflict start")
    await hit(table, 1, "Mira")
    assert "Bran hits Wolf" in (await table.mira("attack", target="Wolf")).text
    await table.gm.does("conflict next")
    await table.gm.does("conflict next")
    await table.gm.does("conflict next", everyone=True)
    await table.gm.does("conflict add", character="Ogre", position=1)
    assert "Ogre misses Bran" in (await table.gm("attack", target="Bran")).text, "though a hit waits on the Wolf"


async def test_in_a_social_conflict_nobody_draws_a_sword(table):
    await table.gm.does("character set", character="Bran", skills="Rapport 1", exception=True)
    await table.bran.does("attack", target="Ogre")
    await table.gm.does("conflict start", kind="social")
    card = await table.bran("attack", target="Ogre")
    assert ("Attack: Rapport" in card.text, "Composure" in card.text) == (True, True)
    assert "Composure" in (await table.mira("attack", target="Ogre", skill="Art")).text
    await table.gm.does("conflict end")
    assert "Attack: Sword" in (await table.bran("attack", target="Ogre")).text
    assert "Attack: Rapport" in (await table.bran("attack", target="Ogre", track="Composure")).text


@pytest.mark.parametrize("in_a_conflict", [True, False])
async def test_a_step_asks_whether_a_block_is_in_the_way(table, in_a_conflict):
    await table.gm.does("scene start", zones="Deck; Helm")
    if in_a_conflict:
        await table.gm.does("conflict start")
    await table.gm.does("block", skill="Might", action="reaching the helm", as_="Ogre")
    assert "Ogre is blocking “reaching the helm”" in await table.bran.is_refused("move", zone="Helm")

    rolled = await table.bran.press(await table.bran("move", zone="Helm"), "Roll to get past")
    assert "can't get out of Deck" in rolled.news
    await table.mira.press(await table.mira("move", zone="Helm"), "not in the way")
    await table.mira.does("move", zone="Deck", past="none")
    assert "Bran · Deck" in table.board().text


async def test_the_odds_count_an_npcs_companion_once_it_has_been_seen_to_help(table):
    await table.gm.does("npc companion", name="Imp", leader="Ogre", skills="Fists")
    await table.bran.does("attack", target="Ogre")
    text = (await table.bran("odds", target="Ogre")).text
    assert f"{chance(pool(1) + 3 - (pool() + 4) >= 1)} to hit, if Ogre defends with Fists" in text


async def test_nobody_is_sure_to_be_taken_out_while_a_companion_can_take_the_hit(table):
    await table.gm.does("character set", character="Mira", mild="A", moderate="B", severe="C")
    assert "whatever they do 0%" not in (await table.gm("odds", target="Mira")).text
    await table.gm.does("npc companion", name="Pip", leader="Mira")
    text = (await table.gm("odds", target="Mira", as_="Ogre")).text
    assert "whatever they do 0%" in text
    assert "unless Pip takes the hit" in text


async def test_a_lent_rating_gives_away_the_companions_rank_and_not_its_leaders(table):
    await table.gm.does("npc companion", name="Imp", leader="Ogre", quality="Great", skills="Might")
    await table.gm.does("roll", what="Might", as_="Ogre")
    assert "Might" not in (await table.bran("sheet", character="Ogre")).text
    assert "Might +4" in (await table.bran("sheet", character="Imp")).text


@pytest.mark.parametrize(
    "parting",
    [
        [("character set", {"character": "Ogre", "taken_out": True})],
        [("concede", {"terms": "Flees", "to": "Bran", "as_": "Ogre"}), ("accept", {"as_": "Bran"})],
        [("npc remove", {"name": "Ogre"})],
        [("npc detach", {"name": "Thugs"}), ("move", {"zone": "Deck", "as_": "Ogre"})],
        [("npc split", {"name": "Thugs", "count": 2, "new_name": "More Thugs"})],
    ],
)
async def test_followers_stay_where_their_leader_brought_them(table, parting):
    await table.gm.does("scene start", zones="Deck; Hold")
    await table.gm.does("npc minions", name="Thugs", count=4, quality="Fair", leader="Ogre")
    await table.gm.does("move", zone="Hold", as_="Ogre")
    for command, options in parting:
        await table.gm.does(command, **options)
    assert "Thugs · Hold" in table.board().text


async def test_a_companion_sets_out_from_its_leaders_zone(table):
    await table.gm.does("scene start", zones="Deck; Hold; Bilge")
    await table.gm.does("npc companion", name="Pip", leader="Bran")
    await table.bran.does("move", zone="Hold")
    assert "1 zone away" in (await table.bran("attack", target="Ogre", as_="Pip")).text
    await table.bran.does("move", zone="Bilge", as_="Bran")
    assert "Pip · Hold" in table.board().text


async def test_hidden_npcs_are_on_the_gms_board_and_are_revealed_with_their_minions(table):
    await table.gm.does("npc add", name="Chief", hidden=True)
    await table.gm.does("npc minions", name="Thugs", count=4, quality="Fair", leader="Chief")
    await table.gm.does("conflict start")
    secret = (await table.gm("board", private=True)).text
    assert ("Chief" in secret, "Thugs" in secret, "Chief" in table.board().text) == (True, True, False)
    assert "Chief is revealed, with Thugs" in (await table.gm("npc reveal", name="Chief")).news
    assert "Thugs · with Chief" in table.board().text


async def test_a_hindrance_is_counted_off_when_its_victim_casts_on_themself(table):
    await enchant(table, 1, "Art", "Mira", effect="hinder")
    assert "Mira's spell -1" in (await table.mira("cast", target="Mira", skill="Fists", using="Art")).text
    assert await effort(table, table.mira, "Art") == 4


async def test_a_stunt_for_one_skill_adds_its_stress_to_no_other(table):
    await table.gm.does(
        "character set", character="Bran", stunts="Cleave [+1 Weapons; +2 stress; forces a consequence]"
    )
    assert "is for Weapons" in await table.bran.is_refused("attack", target="Ogre", skill="Guns", stunt="Cleave")
    card = await table.bran("attack", target="Ogre", stunt="Cleave")
    assert "for 3" in card.text
    await table.gm.does("adjust", skill="Guns")
    assert ("for 1" in card.text, card.buttons[0]) == (True, "Mark box 1")


async def test_a_session_starts_once(table):
    await table.gm.does("session start")
    await table.bran.does("fate", amount=-3)
    assert await worded(SessionUnderWay, table.gm.is_refused("session start"))
    question = await table.gm("session start")
    assert "Session 1 is over" in (await table.gm.press(question, "End it, and start session 2")).news
    assert await points(table, "Bran") == 10


@pytest.mark.parametrize("button", ["End turn", "Hold"])
async def test_the_boards_buttons_do_not_burn_a_turn_that_has_not_come(table, button):
    await table.gm.does("conflict start")
    board = table.board() if button == "End turn" else await table.mira.press(table.board(), "Text board")
    assert "It is Bran's turn, not yours" in (await table.mira.press(board, button)).text
    await table.mira.does("conflict next", as_="Mira")
    assert "✓ Mira" in table.board().text


async def test_a_consequence_that_gains_nothing_is_neither_offered_nor_taken(table):
    await table.gm.does("character set", character="Bran", skills="Endurance 1", health="2 3", exception=True)
    card = await hit(table, 4)
    assert card.buttons[:2] == ["Mark box 4", "Moderate consequence only"]
    (refusal,) = await worded(stress_strategies.GainsNothing, table.bran.is_refused("consequence", mild="Winded"))
    assert refusal.box == 4
    await hit(table, 2, "Mira")
    assert await worded(
        stress_strategies.GainsNothing, table.mira.is_refused("consequence", mild="A", moderate="B", severe="C")
    )


async def test_the_name_of_someone_who_has_gone_reaches_nobody_else(table):
    for name in ("Guard 1", "Guard 10", "Wolf", "Wolf Mother", "Bran's Ghost"):
        await table.gm.does("npc add", name=name)
    await table.gm.does("npc remove", name="Guard 1")
    await table.gm.does("npc remove", name="Wolf")
    await table.bran.does("character retire")
    for name, cause in [("Guard 1", "has left"), ("wolf", "has left"), ("Bran", "has retired")]:
        assert cause in await table.mira.is_refused("attack", target=name)
    await table.mira.does("attack", target="Wolf M")
    await table.gm.does("npc add", name="Wolf")
    await table.mira.does("attack", target="Wolf")


async def test_suggestions_follow_the_options_already_chosen(table):
    async def offered(command, option, **filled):
        return [each["value"] for each in await table.gm.suggestions(command, option, **filled)]

    await table.gm.does("scene start", aspects="Fog", hidden="Pit")
    await table.gm.does("npc minions", name="Thugs", count=4, quality="Fair")
    assert await offered("compel", "aspect", character="mira") == [
        "Temple Chorister (Mira)",
        "Speaks to Ghosts (Mira)",
        "Fog (the scene)",
        "Pit (the scene)",
    ]
    assert await offered("npc reveal", "aspect", name="Ogre") == ["Slow of Thought (Ogre)", "Hates Bells (Ogre)"]
    assert await offered("scene remove", "aspect") == ["Fog (the scene)", "Pit (the scene)"]
    assert await offered("npc split", "name") == ["Thugs"]
    assert await offered("award-advance", "character") == ["Bran", "Mira"]
    await table.bran.does("assess")
    assert await offered("accept", "aspect") == ["Pit (the scene)"]


async def test_removing_twice_or_an_old_name_does_not_reach_a_longer_one(table):
    await table.gm.does("scene start", aspects="Fire; Firelight")
    await table.gm.does("character give", character="Bran", item="Swordfish")
    await table.gm.does("npc add", name="Ogress")
    for command, options in [
        ("scene remove", {"aspect": "Fire"}),
        ("character give", {"character": "Bran", "item": "Sword", "remove": True}),
        ("character set", {"character": "Mira", "name": "Ogr"}),
        ("character set", {"character": "Ogre", "name": "Brute"}),
    ]:
        await table.gm.does(command, **options)
        await table.gm.is_refused(command, **options)
