"""Playing a turn by its buttons."""

import pytest

from tests.support.table import walk


@pytest.fixture
async def fight(table):
    """Bran is up, then Mira, then the Ogre. All are on the Deck."""
    await table.gm.does("scene start", name="Docks", zones="Deck; Mast (1); Nest")
    await table.gm.does("conflict start")
    return table


def carried(message, label):
    return next(each["custom_id"] for each in walk(message.components) if label in each.get("label", ""))


async def test_an_attack_is_one_tap_and_cannot_be_made_twice(fight):
    board = fight.board()
    assert "Attack with Weapons +3 and the Sword" in board.text
    private = await fight.bran.press(board, "Act")
    fight.dice("++000", "0000")
    (card,) = (await fight.bran.press(board, "Ogre")).cards
    assert "Bran hits Ogre for 2" in card.text
    assert not [label for label in board.buttons if "Ogre" in label]
    again = await fight.bran.press(private, "Ogre")
    assert (again.refusal, "already acted" in again.text) == (True, True)


async def test_a_panel_from_an_earlier_exchange_is_refused_and_drawn_afresh(fight):
    private = await fight.bran.press(fight.board(), "Act")
    await fight.gm.does("conflict next", everyone=True)
    refused, fresh = (await fight.bran.press(private, "Ogre")).posted
    assert "moved on" in refused.text
    assert (await fight.bran.press(fresh, "Ogre")).cards


async def test_only_its_player_a_stand_in_or_the_gm_takes_a_characters_turn(fight):
    for label in ("Ogre", "Maneuver"):
        assert "another player's" in (await fight.mira.press(fight.board(), label)).text
    assert "Mira" in (await fight.mira.press(fight.board(), "Act")).text
    assert "no character" in (await fight.stranger.press(fight.board(), "Act")).text
    await fight.bran.does("character lend", player=fight.stranger)
    assert f"<@{fight.stranger.id}>" in fight.board().text
    assert "Bran" in (await fight.stranger.press(fight.board(), "Ogre")).cards[0].text


@pytest.mark.parametrize(
    "meanwhile",
    [[("scene leave", {"character": "Ogre"})], [("conflict end", {}), ("conflict start", {"kind": "social"})]],
)
async def test_a_panel_outlives_neither_its_target_nor_its_conflict(fight, meanwhile):
    private = await fight.bran.press(fight.board(), "Act")
    for command, options in meanwhile:
        await fight.gm.does(command, **options)
    assert "moved on" in (await fight.bran.press(private, "Ogre")).posted[0].text


async def test_full_defence_is_for_whoever_is_up(fight):
    board = await fight.mira.press(fight.board(), "Text board")
    assert "not yours" in (await fight.mira.press(board, "Full defence")).text
    assert (
        "Bran goes on full defence"
        in (await fight.gm.press(await fight.gm.press(fight.board(), "Text board"), "Full defence")).news
    )


async def test_a_held_turn_is_one_tap_from_the_board_and_a_used_one_cannot_be_held(fight):
    await fight.bran.press(await fight.bran.press(fight.board(), "Act"), "Hold")
    await fight.mira.press(fight.board(), "End turn")
    assert "Holding" in (await fight.bran("status")).text
    panel = await fight.bran.press(fight.board(), "held turn")
    fight.dice("++++")
    assert "Bran hits Ogre" in (await fight.bran.press(panel, "Ogre")).news
    assert panel.deleted
    await fight.gm.is_refused("conflict hold", as_="Bran")


async def test_a_button_that_fires_a_ships_gun_says_so(fight):
    await fight.gm.does("vehicle add", name="Kestrel", helm="Bran", gear="Cannon (2 dice, Guns)")
    await fight.gm.does("vehicle add", name="Sea Wolf", side="opposition")
    assert fight.board().buttons[1].startswith("⚔️ Sea Wolf with the Cannon")


async def test_an_onlooker_gets_a_copy_of_the_board_and_cannot_move_it(fight):
    board = fight.board()
    assert ((await fight.stranger("board", channel=await fight.thread())).private, board.deleted) == (True, False)


async def test_past_four_targets_there_is_a_menu_with_the_nearest_first(fight):
    await fight.gm.does("npc copy", name="Ogre", count=4)
    await fight.gm.does("move", zone="Nest", as_="Ogre", free=True)
    offered = fight.board().options("Attack")
    assert (len(offered), offered[-1]) == (5, "⚔️ Ogre (far)")
    assert "Ogre 3" in (await fight.bran.pick(fight.board(), "Attack", "Ogre 3")).cards[0].text


async def test_odds_wait_for_a_defence_to_be_seen_and_are_those_of_the_command(fight):
    assert fight.board().buttons[0] == "⚔️ Ogre"
    await fight.bran.does("attack", target="Ogre", modifier=-5)
    await fight.gm.does("conflict next", everyone=True)
    exact = float((await fight.bran("odds", target="Ogre")).text.split("%")[0].split()[-1])
    assert fight.board().buttons[0] == f"⚔️ Ogre ~{exact:.0f}%"


async def test_the_gms_own_hero_gets_no_better_odds_in_public(table):
    await table.enrol(table.gm, name="Pell", skills={"Superb": ["Alertness"]})
    await table.gm.does("conflict start")
    assert table.board().buttons[0] == "⚔️ Ogre"


async def test_an_npc_shows_its_odds_and_aspects_to_the_gm_alone(fight):
    for _ in range(2):
        await fight.gm.press(fight.board(), "End turn")
    board = fight.board()
    assert (board.buttons[:2], "Fists" in board.text) == (["⚔️ Bran", "⚔️ Mira"], False)
    assert "Hates Bells" not in (await fight.bran.press(board, "Act")).text
    panel = await fight.gm.press(board, "Act")
    assert (panel.private, "Hates Bells" in panel.text, "%" in panel.buttons[0]) == (True, True, True)
    assert "Ogre hits Mira for 3" in (await fight.gm.press(panel, "Mira")).cards[0].text


async def test_a_maneuver_is_two_taps_or_asks_for_its_words(fight):
    page = await fight.bran.press(fight.board(), "Maneuver")
    assert "Disarmed" not in page.buttons
    fight.dice("++++0")
    (card,) = (await fight.bran.press(page, "Off Balance")).cards
    await fight.gm.press(card, "Accept")
    assert "Off Balance" in fight.board().text

    page = await fight.mira.pick(await fight.mira.press(fight.board(), "Maneuver"), "target", "The scene")
    page = await fight.mira.pick(page, "skill", "Art")
    (card,) = (await fight.mira.fill(await fight.mira.press(page, "Own words"), "Ringing Bells")).cards
    assert ("Ringing Bells" in card.text, "Art +4" in card.text) == (True, True)


async def test_an_aspect_is_taken_off_and_a_weapon_knocked_away_by_tapping(fight):
    await fight.gm.does("scene aspect", name="Smoke")
    page = await fight.bran.press(fight.board(), "Maneuver")
    await fight.bran.press((await fight.bran.pick(page, "Remove an aspect", "Smoke")).cards[0], "Accept")
    assert "Smoke" not in fight.board().text
    await fight.mira.press(fight.board(), "End turn")
    fight.dice("++++")
    disarming = await fight.gm.press(await fight.gm.press(fight.board(), "Maneuver"), "Disarmed")
    await fight.bran.press(disarming.cards[0], "Accept")
    assert "Attack with Fists" in fight.board().text


async def test_a_step_shows_its_cost_and_leaves_the_turn_and_a_sprint_its_odds(fight):
    page = await fight.bran.press(fight.board(), "Move")
    assert page.buttons[0] == "Mast (−2)"
    assert page.options("Sprint") == ["Sprint to Mast 19%", "Sprint to Nest 6%"]  # 15 and 5 of 81 reach +2 and +3
    await fight.bran.press(page, "Mast")
    assert ("Bran · Mast" in fight.board().text, fight.board().buttons[0]) == (True, "⚔️ Ogre (far)")


async def test_a_block_and_a_spell_are_two_taps(fight):
    assert "Cast" not in fight.board().buttons
    blocked = await fight.bran.press(await fight.bran.press(fight.board(), "Block"), "Protect Mira")
    await fight.bran.press(blocked.cards[0], "Accept")
    assert "Bran protects Mira" in fight.board().text
    page = await fight.mira.press(fight.board(), "Cast")
    assert "for a fate point" in page.text
    (card,) = (await fight.mira.press(page, "Help Bran's Weapons")).cards
    await fight.mira.press(card, card.buttons[0])
    assert [spell.skill for spell in (await fight.sheet("Bran")).spells] == ["Weapons"]


async def test_another_weapon_or_a_command_is_picked_from_a_menu(fight):
    panel = await fight.bran.pick(await fight.bran.press(fight.board(), "Act"), "Attack with", "Guns")
    assert "Guns +1" in await (await fight.bran.press(panel, "Ogre")).cards[0].sums()
    await fight.gm.does("npc minions", name="Thugs", count=3, quality="Fair", leader="Ogre")
    panel = await fight.gm.pick(await fight.gm.press(await fight.gm("status"), "Act"), "Attack with", "Thugs")
    assert "Thugs" in await (await fight.gm.press(panel, "Mira")).cards[0].sums()


async def test_by_post_everyone_is_called_once_and_each_taps_their_own_actions(table):
    await table.gm.does("campaign pace", pace="post")
    assert sorted((await table.gm.does("conflict start")).pinged) == [table.bran.id, table.mira.id]
    board = table.board()
    done = await table.mira.press(await table.mira.press(board, "Act"), "Full defence")
    assert (done.pinged, board.deleted, f"<@{table.mira.id}>" in board.text) == ([], False, False)
    assert "Bran" in (await table.bran.press(await table.bran("status"), "Act")).text


async def test_outside_a_conflict_the_same_actions_are_one_tap_away(table):
    await table.gm.does("scene start", name="Docks", zones="Deck; Mast")
    panel = await table.mira.press(table.board(), "Act")
    assert "End turn" not in panel.buttons
    await table.mira.fill(await table.mira.press(await table.mira.press(panel, "Cast"), "Prepare"), "A Round")
    assert (await table.sheet("Mira")).pieces == ["A Round"]


async def test_the_gm_starts_a_conflict_by_tapping_and_is_offered_its_end_when_one_side_is_left(table):
    await table.gm.does("scene start", name="Docks")
    await table.gm.tap(await table.gm.press(table.board(), "Act"), "More", "Start a physical conflict")
    assert "End conflict" not in table.board().buttons
    await table.gm.does("character set", character="Ogre", taken_out=True)
    assert "Only the GM" in (await table.bran.press(table.board(), "End conflict")).text
    assert "The conflict ends" in (await table.gm.press(table.board(), "End conflict")).news


async def test_a_tap_whose_target_is_gone_changes_nothing(fight):
    page = await fight.bran.press(fight.board(), "Maneuver")
    await fight.gm.does("npc remove", name="Ogre")
    before = await fight.state()
    assert (await fight.bran.press(page, "Cornered")).posted[0].refusal
    assert await fight.state() == before


async def test_a_sheet_rolls_the_skill_that_is_tapped_and_stays_open(table):
    sheet = await table.bran("sheet")
    assert sheet.buttons[0] == "Weapons +3"
    assert "Bran rolls Good (+3)" in (await table.bran.press(sheet, "Weapons")).news
    assert "Bran rolls Mediocre (+0)" in (await table.bran.pick(sheet, "Roll another", "Resolve")).news
    assert "Weapons +3" not in (await table.mira("sheet", character="Bran")).buttons
    assert "Weapons +3" not in (await table.bran("sheet", share=True)).buttons


async def test_a_hidden_npc_rolls_from_its_sheet_in_secret(table):
    await table.gm.does("npc add", name="Shade", skills="Stealth 3", hidden=True)
    rolled = await table.gm.press(await table.gm("sheet", character="Shade"), "Stealth")
    assert (rolled.public, "Good (+3)" in rolled.all_text) == ([], True)
    assert (await table.sheet("Shade")).hidden


async def test_the_longest_names_still_fit_every_button(table):
    long = "W" * 59
    await table.gm.does("scene start", name="Docks", zones=f"{long}a; {long}b")
    await table.gm.does("npc add", name=f"{long}c", gear=f"{long}d (1 die, Fists)")
    await table.gm.does("conflict start")
    await table.mira.does("conflict next", as_="Mira")
    panel = await table.gm.pick(await table.gm.press(table.board(), "Act"), "Act as", f"{long}c")
    for label in ("Maneuver", "Move", "Block"):
        assert len(carried(panel, label)) <= 100
        await table.gm.press(await table.gm.press(panel, label), "Other actions")


def edits_since(table, requests):
    return [each for each in table.requests(requests) if each.method == "PATCH" and each.json["components"]]


@pytest.mark.parametrize("where", ["card", "status", "letter"])
async def test_a_menu_that_opens_a_form_is_drawn_again_so_that_it_can_be_picked_again(table, where):
    thread = await table.thread(private=True, without=table.mira) if where == "letter" else None
    card = await table.gm("attack", channel=thread, target="Mira", modifier=1)
    if where != "card":
        card = table.direct(table.mira)[-1] if thread else await table.mira("status")
    was, requests = (card.text, card.buttons, card.options("Other choices")), len(table.env.http_requests)
    assert (await table.mira.pick(card, "Other choices", was[2][0])).result.modal
    assert [each.path.rpartition("/")[2] for each in edits_since(table, requests)] == [str(card.id)]
    assert (card.text, card.buttons, card.options("Other choices")) == was


async def test_a_public_menu_is_cleared_after_a_pick_that_is_refused(table):
    card = await table.gm("attack", target="Mira", modifier=1)
    requests = len(table.env.http_requests)
    assert (await table.bran.pick(card, "Other choices", card.options("Other choices")[0])).refusal
    assert [each.path for each in edits_since(table, requests)] == [f"/channels/{table.channel.id}/messages/{card.id}"]


async def test_a_private_menu_is_cleared_after_a_pick_that_is_refused(table):
    await table.gm("attack", target="Mira", modifier=1)
    status = await table.mira("status")
    await table.gm.does("undo")
    requests = len(table.env.http_requests)
    assert (await table.mira.pick(status, "Other choices", status.options("Other choices")[0])).refusal
    assert [each.path.rpartition("/")[2] for each in edits_since(table, requests)] == [str(status.id)]


async def test_a_stale_advance_menu_comes_back_fresh(table):
    await table.gm.does("award-advance", amount=3)
    menu = await table.bran("advance")
    await table.gm.does("award-advance")
    (label,) = menu.menus
    stale = await table.bran.pick(menu, label, menu.options(label)[0])
    assert (stale.refusal, list(stale.posted[-1].menus)) == (True, [label])


async def test_a_physical_magus_with_no_piece_is_offered_only_to_prepare_one(table):
    await table.enrol(table.stranger, name="Isa", talents=["physical magus"], skills={"Average": ["Mystic Lore"]})
    page = await table.stranger.press(await table.stranger.press(await table.stranger("status"), "Act"), "Cast")
    assert (page.buttons[0], page.menus) == ("Prepare a piece…", {})
