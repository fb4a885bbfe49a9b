import pytest

from sidespeak_rules.fate3.first_aid import AlreadyTreated
from sidespeak_rules.moves import full_defence
from sidespeak_rules.moves.followers import CannotSpare
from sidespeak_rules.moves.scenes.ending import CardsAreOpen
from sidespeak_rules.rulesets import ISLANDS
from tests.support.plays import miss
from tests.support.worded import worded


async def order(table):
    game = await table.game()
    return [game.character(key).name for key in game.scene.conflict.order]


async def test_initiative_is_the_skill_then_resolve_then_players_then_joining(table):
    await table.gm.does("npc add", name="Hawk", skills="Alertness 2, Resolve 1")
    await table.gm.does("npc add", name="Fox", stunts="Quick [+3 initiative]")
    await table.gm.does("npc minions", name="Thugs", count=2, quality="Average")
    await table.gm.does("npc add", name="Lurker", skills="Alertness 5", hidden=True)
    await table.gm.does("conflict start")
    assert await order(table) == ["Fox", "Hawk", "Bran", "Thugs", "Mira", "Ogre"]
    await table.gm.does("conflict add", character="Ogre", position=1)
    await table.gm.does("conflict remove", character="Fox")
    assert await order(table) == ["Ogre", "Hawk", "Bran", "Thugs", "Mira"]
    await table.gm.does("conflict end")
    await table.gm.does("conflict start", kind="social")
    assert (await order(table))[:2] == ["Fox", "Mira"]


async def test_settling_passes_the_turn_and_pings_the_next_player(table):
    assert (await table.gm("conflict start")).pinged == [table.bran.id]
    card = await table.bran("attack", target="Ogre", modifier=1)
    assert "▶ Bran" in table.board().text
    assert (await table.gm.press(card, "Mark box 1")).pinged == [table.mira.id]
    assert "✓ Bran" in table.board().text
    assert (await table.mira("attack", target="Ogre")).pinged == [table.gm.id], "a miss passes the turn at once"
    first_board = table.board()

    ended = await table.gm.press(table.board(), "End turn")

    assert "Exchange 2 begins" in ended.news
    assert ended.pinged == [table.bran.id]
    assert first_board.deleted
    assert "exchange 2" in table.board().text


async def test_acting_out_of_turn_or_range_is_noted_and_allowed(table):
    await table.gm.does("scene start", zones="Deck; Mast; Nest")
    await table.gm.does("move", zone="Nest", as_="Ogre")
    await table.gm.does("conflict start")
    card = await table.mira.does("attack", target="Ogre", skill="Fists")
    assert "Out of turn: it is Bran's" in card.text
    assert all(part in card.text for part in ("Ogre is 2 zones away", "Fists only reaches your own zone"))
    assert "only reaches" not in (await table.bran("attack", target="Ogre", skill="Guns")).text


async def test_a_holder_acts_last_and_only_their_player_can_hold_for_them(table):
    await table.gm.does("conflict start")
    assert "another player's" in await table.mira.is_refused("conflict hold", as_="Bran")
    assert (await table.bran.press(await table.bran.press(table.board(), "Act"), "Hold")).pinged == [table.mira.id]
    await table.mira.does("conflict next")
    assert (await table.gm("conflict next")).pinged == [table.bran.id]
    assert "no turn left" in await table.mira.is_refused("conflict next")


async def test_full_defence_takes_the_action_and_lasts_the_exchange(table):
    await table.gm.does("conflict start")
    early = await table.gm("attack", target="Mira", as_="Ogre")
    await table.mira.does("defend", full=True)
    assert "for 1" in early.text
    assert "full defence +2" in await (await table.gm("attack", target="Mira", as_="Ogre")).sums()
    await table.bran.does("conflict next")
    assert await worded(full_defence.ActionIsUsed, table.bran.is_refused("defend", full=True))
    await table.gm.does("conflict next", everyone=True)
    assert "full defence" not in (await table.gm("attack", target="Mira", as_="Ogre")).text


async def test_someone_surprised_defends_as_mediocre_in_the_first_exchange(table):
    assert "no character called" in await table.gm.is_refused("conflict start", surprised=";")
    await table.gm.does("conflict start", surprised="Bran; Mira")
    assert "Weapons (surprised) +0" in await (await table.gm("attack", target="Bran", as_="Ogre")).sums()
    assert "Weapons +3" in (await table.bran("attack", target="Ogre")).text
    await table.gm.does("conflict next", everyone=True)
    assert "Weapons +3" in (await table.gm("attack", target="Bran", as_="Ogre")).text


async def test_a_step_costs_the_main_roll_one_and_the_border(table):
    await table.gm.does("scene start", zones="Deck; Mast (2)")
    await table.gm.does("conflict start")
    await table.bran.does("move", zone="mast")
    assert "moving -3" in (await table.bran("attack", target="Ogre")).text
    card = await table.gm("attack", target="Mira", as_="Ogre", modifier=2)
    await table.gm.does("move", zone="Mast", as_="Ogre")
    assert "for 2" in card.text


@pytest.mark.parametrize(("effort", "zone"), [(-2, "Mast"), (3, "Mast"), (4, "Nest")])
async def test_a_sprint_goes_as_far_as_its_shifts_pay_for(table, effort, zone):
    await table.gm.does("scene start", zones="Deck; Mast; Nest (2)")
    await table.gm.does("conflict start")
    await table.bran.press(await table.bran("move", zone="Nest", modifier=effort), "Accept")
    assert f"Bran · {zone}" in table.board().text


async def test_a_block_of_four_turns_an_attack_of_five_into_one_stress(table):
    await table.gm.does("character set", character="Mira", skills="Athletics 2", exception=True)
    await table.bran.does("block", skill="Weapons", for_="Mira", modifier=1)
    await table.bran.does("accept")
    card = await table.gm("attack", target="Mira", modifier=2)
    assert "hits Mira for 1" in card.text
    assert "Bran's block Great (+4)" in card.text


@pytest.mark.parametrize(
    ("effort", "offer", "left"), [(3, None, 10), (2, "1 fate point", 9), (1, "1 fate point", 9), (0, "free", 10)]
)
async def test_an_attack_well_short_of_a_block_earns_a_counterattack(table, effort, offer, left):
    await table.gm.does("conflict start")
    await table.bran.press(await table.bran("block", skill="Weapons", for_="Mira", modifier=2), "Accept")
    card = await miss(table, -effort, "Mira")
    if offer is None:
        assert card.buttons == ["Invoke", "More", "Describe"]
        assert "no counterattack" in await table.bran.is_refused("attack", target="Ogre", counter=True)
        return
    assert table.bran.id in card.pinged
    assert "another player's" in (await table.mira.press(card, offer)).text

    counter = await table.bran.press(card, f"counterattack ({offer})")

    assert "Counterattack: Sword" in counter.news
    assert "already acted" not in counter.news
    assert (await table.sheet("Bran")).fate_points == left
    assert not card.buttons
    assert "no counterattack" in await table.bran.is_refused("attack", target="Ogre", counter=True)


async def test_a_counterattack_earns_no_counterattack(table):
    await table.gm.does("npc add", name="Guard")
    await table.gm.does("block", skill="Weapons", for_="Ogre", as_="Guard", modifier=9)
    await table.bran.does("block", skill="Weapons", for_="Mira", modifier=5)
    await miss(table, 0, "Mira")
    counter = await table.bran.does("attack", target="Ogre", counter=True)
    assert "Guard's block" in counter.text
    assert not (await table.game()).scene.counterattacks


async def test_the_strongest_block_counts_and_blocks_end(table):
    await table.enrol(table.stranger, name="Pell")
    await table.bran.does("block", skill="Weapons", for_="Mira")
    await table.stranger.does("block", skill="Fists", for_="Mira", modifier=2)
    assert "misses Mira on a tie" in (await table.gm("attack", target="Mira")).text
    await table.bran.does("roll")
    assert "hits Mira for 1" in (await table.gm("attack", target="Mira")).text


@pytest.mark.parametrize(("modifier", "result"), [(1, "fails on a tie"), (2, "succeeds with 1 shift")])
async def test_a_preventing_block_must_be_beaten(table, modifier, result):
    await table.bran.does("block", skill="Weapons", action="reaching the helm")
    card = await table.gm("roll", what="Might", modifier=modifier)
    assert "Bran blocks “reaching the helm”" in card.text
    await table.gm.pick(await table.gm.press(card, "More"), "past a block", "reaching")
    assert result in card.text
    assert result in (await table.gm("roll", what="Might", modifier=modifier, past="helm")).text


async def test_defensive_spin_is_promised_or_played_on_the_very_next_action(table):
    assert not any("Spin" in label for label in (await miss(table, 2)).buttons)
    card = await miss(table, 3)
    await table.bran.press(card, "Spin: +1")
    assert not card.buttons
    assert "Bran's spin +1" in (await table.mira("roll", what="Art")).text
    assert "misses Bran by 3" in card.text

    await miss(table, 3)
    following = await table.mira("attack", target="Ogre")
    await table.bran.does("spin", amount=-1, character="Ogre")
    assert "Fists +3 · Bran's spin -1" in following.text


async def test_unused_spin_is_gone_and_an_invoke_can_take_it_away(table):
    await miss(table, 3)
    await table.mira("roll")
    await table.mira("roll")
    assert "no spin" in await table.bran.is_refused("spin")
    await miss(table, 4)
    await table.gm.does("invoke", aspect="Hates Bells")
    assert "no spin" in await table.bran.is_refused("spin")


async def test_five_fair_minions_take_five_stress_and_the_gm_presses_nothing(table):
    await table.gm.does("npc minions", name="Thugs", count=5, quality="Fair")
    card = await table.bran("attack", target="Thugs", modifier=6)
    assert "Thugs Great (+4)" in await card.sums()
    assert not card.pinged
    await table.bran.press(card, "Accept")
    assert "2 taken out, 3 left (1 is hurt)" in card.text
    assert "Thugs Good (+3)" in await (await table.gm("attack", target="Mira", as_="Thugs")).sums()


async def test_a_grenade_doubles_against_minions_and_the_rest_is_overflow(table):
    await table.gm.does("npc minions", name="Thugs", count=3, quality="Average")
    await table.gm.does("character give", character="Bran", item="Grenade")
    card = await table.bran("attack", target="Thugs", weapon="Grenade", modifier=1)
    assert all(part in card.text for part in ("3 taken out, none left", "1 shift to spare"))


@pytest.mark.parametrize(("weapon", "box"), [("Sword", 1), ("Grenade", 2)])
async def test_attached_minions_add_to_their_leader_and_are_hit_first(table, weapon, box):
    await table.gm.does("npc add", name="Chief", skills="Weapons Good, Athletics Good")
    await table.gm.does("npc minions", name="Thugs", count=3, quality="Average", leader="Chief")
    await table.gm.does("character give", character="Bran", item="Grenade")
    assert "Chief Superb (+5)" in (await table.gm("roll", what="Weapons", as_="Chief")).text
    assert "attached" in await table.gm.is_refused("attack", target="Bran", as_="Thugs")

    card = await table.bran("attack", target="Thugs", weapon=weapon, modifier=6)
    await table.gm.press(card, f"Mark box {box}")

    assert (await table.sheet("Thugs")).standing == 0
    assert "Chief Good (+3)" in (await table.gm("roll", what="Weapons", as_="Chief")).text


async def test_a_group_splits(table):
    await table.gm.does("npc minions", name="Thugs", count=9, quality="Average")
    (too_many,) = await worded(CannotSpare, table.gm.is_refused("npc split", name="Thugs", count=9))
    assert too_many.number == 9
    await table.gm.does("npc split", name="Thugs", count=3)
    assert [(await table.sheet(name)).standing for name in ("Thugs", "Thugs 2")] == [6, 3]


async def test_an_attached_companion_helps_lends_and_takes_a_hit(table):
    await table.gm.does(
        "npc companion", name="Pip", leader="Bran", quality="Good", skills="Sailing, Weapons, Stealth", exception=True
    )
    pip = await table.sheet("Pip")
    assert (ISLANDS.track(pip, "Health").size, pip.sheet.skills) == (4, {"Sailing": 3, "Stealth": 1, "Weapons": 2})
    assert "Weapons +3 · Pip helps +1" in (await table.bran("roll", what="Weapons")).text
    assert "Pip's Sailing +3 · Pip helps +1" in (await table.bran("roll", what="Sailing")).text

    await table.bran.press(await miss(table, -4), "Pip takes it: box 4")
    await table.bran.press(await miss(table, -4), "Pip takes it: taken out")

    assert (await table.sheet("Bran")).marks("Health") == []
    assert "Pip" not in (await table.bran("roll", what="Weapons")).text


@pytest.mark.parametrize(("advances", "left"), [("Keeping Up", 8), ("Independent", 10)])
async def test_a_companion_acts_alone_for_one_point_a_scene(table, advances, left):
    await table.gm.does("npc companion", name="Pip", leader="Bran", skills="Fists", advances=advances)
    assert "another player's" in await table.mira.is_refused("npc detach", name="Pip")
    for _ in range(2):
        await table.bran.does("attack", target="Ogre", as_="Pip")
    await table.gm.does("scene end")
    await table.bran.does("attack", target="Ogre", as_="Pip")
    assert (await table.sheet("Bran")).fate_points == left
    await table.bran.does("npc attach", name="Pip")


@pytest.mark.parametrize(("shifts", "left"), [(1, [3]), (5, [1])])
async def test_first_aid_clears_one_box_and_takes_two_actions(table, shifts, left):
    await table.gm.does("character set", character="Bran", health="1 3")
    await table.gm.does("conflict start")
    await table.mira.press(await table.mira("recover", character="Bran", modifier=shifts - 1), "Accept")
    assert (await table.sheet("Bran")).marks("Health") == left
    assert "▶ Ogre" in table.board().text
    assert await worded(AlreadyTreated, table.mira.is_refused("recover", character="Bran"))


async def test_clearing_a_consequence_needs_the_gms_consent(table):
    await table.bran.does("consequence", moderate="Ribs")
    card = await table.bran("recover", consequence="moderate")
    assert "Only the GM" in (await table.bran.press(card, "healed")).text
    await table.gm.press(card, "healed")
    assert not (await table.sheet("Bran")).wounds.consequences


@pytest.mark.parametrize(("stealth", "result"), [(3, "it rings"), (4, "slips past")])
async def test_stealth_must_beat_an_alarm(table, stealth, result):
    await table.bran.press(await table.bran("alarm set", name="Cabin door", modifier=3), "Accept")
    await table.gm.does("scene end")
    card = await table.gm("alarm sneak", name="cabin", modifier=stealth)
    await table.gm.press(card, "Accept")
    assert result in card.text


async def test_a_silent_alarm_tells_only_its_tinkerer(table):
    await table.bran.press(await table.bran("alarm set", name="Cabin door", silent=True, modifier=3), "Accept")
    card = await table.mira("alarm sneak", name="cabin")
    await table.mira.press(card, "Accept")
    assert "gone off" not in card.text + (await table.mira("log")).text
    assert "gone off" in (await table.bran("log")).text
    assert len(table.bran.member.user.dm_channel.history()) == 1


@pytest.mark.parametrize(
    ("options", "boxes", "severities"),
    [
        ({}, [], ["moderate"]),
        ({"keep_stress": True}, [2], ["moderate"]),
        ({"keep_mild": True}, [], ["mild", "moderate"]),
    ],
)
async def test_ending_a_scene_clears_what_the_rules_say(table, options, boxes, severities):
    await table.gm.does("scene start", name="Docks", aspects="Fog")
    board = table.board()
    await table.gm.does("character set", character="Bran", health="2", mild="Winded", moderate="Ribs", taken_out=True)
    await table.gm.does("scene aspect", name="Soaked", character="Bran")

    report = (await table.gm("scene end", **options)).news

    bran = await table.sheet("Bran")
    assert (bran.marks("Health"), [each.severity for each in bran.wounds.consequences]) == (boxes, severities)
    assert not bran.out
    assert not bran.aspects.placed
    assert "“Soaked”" in report
    assert "“Fog”" in report
    assert board.deleted


async def test_ending_a_scene_with_open_cards_asks_first(table):
    hit = await miss(table, -2)
    (refused,) = await worded(CardsAreOpen, table.gm.is_refused("scene end"))
    assert [str(card.label) for card in refused.cards] == [str(hit.number)]
    question = await table.gm("scene end")
    await table.restart()
    await table.gm.press(question, "End it anyway")
    assert hit.text.startswith("### Cancelled")
    assert (await table.sheet("Bran")).marks("Health") == []


@pytest.mark.parametrize(("length", "left"), [("breather", 2), ("night", 1), ("days", 0)])
async def test_a_longer_rest_heals_more(table, length, left):
    await table.bran.does("consequence", mild="A", moderate="B", severe="C")
    await table.gm.does("scene rest", length=length)
    assert len((await table.sheet("Bran")).wounds.consequences) == left


async def test_npcs_from_an_earlier_scene_stay_out_until_they_act(table):
    await miss(table, 1)
    await table.gm.does("npc add", name="Wolf")
    await table.gm.does("scene end")
    assert "Ogre" in (await table.gm("conflict start")).all_text
    assert await order(table) == ["Bran", "Mira", "Wolf"]
    await miss(table, 1)
    assert "Ogre" in await order(table)


async def test_removing_an_npc_with_an_open_card_asks_first_and_can_be_undone(table):
    hit = await miss(table, -2)
    before = await table.undoable_state()
    await table.gm.press(await table.gm("npc remove", name="Ogre"), "Remove Ogre")
    assert not hit.buttons
    await table.gm.does("undo")
    assert await table.undoable_state() == before
    await table.bran.press(hit, "Mark box 2")


async def test_the_board_is_edited_only_when_it_would_look_different(table):
    await table.gm.does("conflict start")
    board = table.board()
    await table.bran.does("roll")
    requests = len(table.env.http_requests)
    await table.mira.does("roll")
    assert not any(each.path.endswith(str(board.id)) for each in table.env.http_requests[requests:])
    await table.bran.does("fate", amount=-1)
    assert "9 fate points" in board.text


async def test_a_leader_is_given_no_more_companions_than_the_limit(table):
    for at in range(10):
        await table.gm.does("npc companion", name=f"Gull {at}", leader="Bran")
    await table.gm.does("npc companion", name="Pip", leader="Mira")
    assert "10 companions" in await table.gm.is_refused("npc attach", name="Pip", leader="Bran")


async def test_a_player_who_presses_an_unseen_blockers_counterattack_is_told_whose_it_is(table):
    await table.gm.does("npc add", name="Ghost", hidden=True)
    await table.gm.does("block", skill="Fists", for_="Ogre", modifier=8, as_="Ghost")
    card = await table.bran("attack", target="Ogre")
    assert "Someone unseen is the GM's" in (await table.bran.press(card, "counterattack")).text
