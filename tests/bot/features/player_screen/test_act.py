"""A player's screen, and the flows that it offers."""

import pytest

from sidespeak_rules.state.approval_request import Draft
from sidespeak_rules.state.offer import Offer
from sidespeak_rules.state.preparation import Note
from sidespeak_rules.state.roll import Roll
from tests.bot.whole_games.test_secrets import plant
from tests.support.screens import change_to_sotc, finish, labels
from tests.support.secrets import leaks, seen

ELSE = "Do something else"


async def latest(table, kind=Roll):
    return await table.look(lambda seen: seen.docs.every(kind)[-1])


async def tap(seat, *route, **options):
    """Open a screen, and tap through it."""
    return await seat.tap(await seat("act", **options), *route)


async def under_more(seat, **options):
    return set((await tap(seat, "More", **options)).options(ELSE))


async def test_outside_a_conflict_attacks_are_under_more(table):
    screen = await table.bran("act")
    assert screen.private
    assert screen.buttons == [
        "Roll a skill",
        "Speak",
        "Assess",
        "Declare",
        "Maneuver",
        "Buy",
        "Hand over",
        "Sheet",
        "More",
    ]
    assert "Cast" in (await table.mira("act")).buttons
    await table.bran.tap(screen, "More", "Guns", "Ogre")
    assert (await latest(table)).actor.skill == "Guns"


async def test_the_boards_act_is_the_same_screen(table):
    await table.gm.does("scene start", name="Market")
    assert (await table.bran.press(table.board(), "Act")).text == (await table.bran("act")).text


async def test_in_a_conflict_it_is_the_turn_panel_with_assessing(table):
    await table.gm.does("conflict start")
    screen = await table.bran("act")
    assert screen.buttons[0] == "⚔️ Ogre"
    assert {"Assess", "Maneuver", "End turn"} <= set(screen.buttons)
    assert not {"Buy", "Invent"} & {*screen.buttons, *await under_more(table.bran)}
    await table.bran.tap(screen, "Assess", "Ogre", "The usual skill")
    assert "Assess" not in (await table.bran("act")).buttons


@pytest.mark.parametrize(
    ("choice", "difficulty", "opposed"), [("Just roll", None, False), ("Fair", 2, False), ("Against Ogre", None, True)]
)
async def test_a_roll_takes_a_difficulty_an_opponent_or_neither(table, choice, difficulty, opposed):
    assert (await tap(table.bran, "Roll a skill", "Weapons", choice)).public
    roll = await latest(table)
    assert (roll.actor.skill, roll.difficulty, roll.defence is not None) == ("Weapons", difficulty, opposed)


async def test_a_secret_roll_is_not_posted(table):
    assert not (await tap(table.bran, "More", "Roll in secret", "Weapons", "Just roll")).public
    assert (await latest(table)).audience == [table.bran.id]


async def test_what_waits_on_the_player_comes_first(table):
    await table.gm.does("attack", target="Mira", modifier=2)
    assert (await table.mira("act")).buttons[0] == "Answer"
    assert "Answer" not in (await table.bran("act")).buttons
    assert "Answer" not in (await table.gm("act", as_="Ogre")).buttons
    await table.gm.does("call", skill="Alertness")
    card = await tap(table.bran, "Answer")
    await table.bran.press(card, card.buttons[0])
    assert (await latest(table)).actor.skill == "Alertness"
    await table.gm.does("call", skill="Might")
    assert "See all 3" in (await table.mira("act")).buttons


async def test_someone_with_no_character_is_welcomed_and_can_make_one(table):
    form = await tap(table.stranger, "Make my character")
    await table.stranger.fill(form, "Wren")
    assert (await table.stranger("act")).buttons[0] == "Finish my character"
    assert not (await tap(table.stranger, "Help")).refusal


async def test_a_gm_with_nobody_to_play_is_sent_to_their_own_screen(table):
    await table.gm.does("npc remove", name="Ogre")
    assert (await table.gm("act")).buttons[0] == "GM screen"


async def test_only_the_gm_opens_an_npcs_screen(table):
    screen = await table.gm("act", as_="Ogre")
    assert (screen.private, "Hates Bells" in screen.text) == (True, True)
    assert "Hates Bells" not in await table.bran.is_refused("act", as_="Ogre")
    await table.bran.is_refused("act", as_="Mira")


@pytest.mark.parametrize("kept", ["hidden", "offstage"])
async def test_an_unseen_npc_rolls_in_secret_and_is_in_nobodys_menu(table, kept):
    await table.gm.does("npc add", name="Shade", skills="Stealth 3", **{kept: True})
    assert not (await tap(table.gm, "Roll a skill", "Stealth", "Just roll", as_="Shade")).public
    assert (await latest(table)).audience == []
    for route in (
        ["Assess"],
        ["Roll a skill", "Might"],
        ["Hand over"],
        ["More"],
        ["More", "Propose a compel"],
    ):
        assert "Shade" not in str((await tap(table.bran, *route)).components)


async def test_a_fact_is_declared_and_an_aspect_guessed_in_the_players_own_words(table):
    await table.mira.fill(await tap(table.mira, "Declare", "This place", "The usual skill"), "A Loose Plank")
    assert (await latest(table)).stake.aspect == "A Loose Plank"
    await table.mira.fill(await tap(table.mira, "More", "Guess", "Ogre"), "Dislikes noise")
    assert (await latest(table, Offer)).terms.aspect == "Dislikes noise"


async def test_a_wild_talent_is_offered_only_to_someone_who_has_one(table):
    await table.enrol(table.stranger, name="Isa", aspects={"other": ["Gills"]}, **{"wild-talents": ["Gills"]})
    await table.gm.does("fate", amount=1, character="Isa")
    before = (await table.sheet("Isa")).fate_points
    await tap(table.stranger, "Wild Talent", "Gills")
    assert (await table.sheet("Isa")).fate_points == before - 1


async def test_a_player_invokes_proposes_a_compel_and_spends_a_point(table):
    await table.gm.does("scene aspect", name="Smoke")
    await table.gm.does("fate", amount=2, character="Bran")
    before = (await table.sheet("Bran")).fate_points
    await tap(table.bran, "More", "Invoke for the story", "Smoke")
    await table.bran.fill(await tap(table.bran, "More", "Spend a fate point"), "A rope")
    assert (await table.sheet("Bran")).fate_points == before - 2
    await table.bran.fill(await tap(table.bran, "More", "Propose a compel", "Mira", "Smoke"), "She coughs")
    assert (await latest(table, Offer)).terms.stage == "proposed"


async def test_first_aid_treatment_and_recovery_wait_for_a_wound(table):
    assert not {"Recover", "Treat a consequence"} & await under_more(table.bran)
    hit = await table.gm("attack", target="Bran", modifier=1)
    await table.bran.press(hit, hit.buttons[0])
    await table.bran.does("consequence", mild="Bruised", forced=True)
    await tap(table.mira, "First aid", "Bran")
    assert (await latest(table)).stake.patient == (await table.sheet("Bran")).id
    await tap(table.mira, "More", "Treat a consequence", "Bruised")
    assert "Treat a consequence" not in await under_more(table.mira)
    await tap(table.bran, "More", "Recover")
    assert (await latest(table, Offer)).terms.consequence.name == "Bruised"


async def test_an_item_is_bought_designed_and_handed_over(table):
    await table.bran.fill(await tap(table.bran, "Buy"), "Rope", cost="Good (+3)")
    assert ((await latest(table)).stake.item.name, (await latest(table)).difficulty) == ("Rope", 3)
    await table.bran.fill(await tap(table.bran, "More", "Build an item"), "Ladder", cost="Fair (+2)")
    assert ((await latest(table)).stake.item.name, (await latest(table)).difficulty) == ("Ladder", 2)
    await table.enrol(table.stranger, name="Tock", talents=["tinkerer"])
    await table.stranger.fill(await tap(table.stranger, "Invent"), "Lamp", "+1 Alertness", steps="-1")
    assert (await latest(table, Offer)).terms.design.steps == -1
    await tap(table.bran, "Hand over", "Mira")
    assert (await latest(table, Offer)).terms.item == "Sword"


async def test_a_vehicle_is_boarded_steered_repaired_and_left(table):
    await table.gm.does("vehicle add", name="Kestrel")
    await tap(table.bran, "More", "Board or steer", "I steer")
    assert (await table.sheet("Kestrel")).helm == (await table.sheet("Bran")).id
    await table.gm.does("consequence", mild="Leaking", as_="Kestrel")
    await tap(table.mira, "Repair a vehicle", "Leaking")
    assert (await latest(table)).stake.consequence.name == "Leaking"
    await tap(table.bran, "More", "Leave the vehicle")
    assert not (await table.sheet("Bran")).aboard


async def test_an_alarm_is_set_passed_and_taken_down(table):
    table.dice("++++")
    (card,) = (await table.bran.fill(await tap(table.bran, "More", "Set an alarm"), "Door")).cards
    await table.bran.press(card, "Accept")
    assert "Take down an alarm" not in await under_more(table.mira)
    assert (await tap(table.mira, "More", "Sneak past", "Door")).cards
    await tap(table.bran, "More", "Take down an alarm")
    assert "Sneak past an alarm" not in await under_more(table.mira)


async def test_a_magus_ends_their_own_spell(table):
    (card,) = (await table.mira("cast", target="Bran", skill="Weapons")).cards
    await table.mira.press(card, card.buttons[0])
    assert "End a spell" not in await under_more(table.bran)
    await tap(table.mira, "More", "End a spell", "Bran")
    assert not (await table.sheet("Bran")).spells


async def test_a_companion_is_detached_and_attached(table):
    await table.gm.does("npc companion", name="Cog", leader="Bran")
    await tap(table.bran, "More", "Detach")
    assert not (await table.sheet("Cog")).attached
    await tap(table.bran, "More", "Attach")
    assert (await table.sheet("Cog")).attached


async def test_a_player_keeps_notes_leaves_orders_advances_and_undoes(table):
    await table.bran.fill(await tap(table.bran, "More", "Write a note"), "Clue", "A red glove")
    assert (await latest(table, Note)).title == "Clue"
    assert "Clue" in (await tap(table.bran, "More", "Notes")).text
    await tap(table.bran, "More", "Leave standing orders", "Athletics", "Mark the stress")
    assert (await table.sheet("Bran")).orders.absorb == "stress"
    asked = await tap(table.bran, "More", "Undo")
    await table.bran.tap(asked, ([*asked.buttons[:-1]] or asked.options("Choose"))[0])
    assert (await table.sheet("Bran")).orders.absorb == "ask"
    assert "Clue" in (await tap(table.bran, "More", "Read what has happened")).text
    await table.gm.does("award-advance", amount=3)
    assert (await tap(table.bran, "Spend Advances")).menus


async def test_a_player_reaches_the_builder_for_their_own_sheet(table):
    await tap(table.bran, "More", "Change my sheet")
    assert (await latest(table, Draft)).character == (await table.sheet("Bran")).id


async def test_no_first_step_from_a_players_screen_shows_a_secret(table):
    await plant(table)
    screen, more = await table.bran("act"), await tap(table.bran, "More")
    assert not leaks(await seen(screen) + await seen(more))
    harmless = [label for label in screen.buttons if label in ("Assess", "Maneuver", "Declare", "Hand over", "Answer")]
    for route in [*([each] for each in harmless), *(["More", each] for each in more.options(ELSE))]:
        reply = await tap(table.bran, *route)
        assert not leaks(str(reply.result.modal) if reply.result.modal else await seen(reply.answer)), labels


async def test_under_sotc_it_offers_no_magic_and_its_flows_reach_their_end(table):
    await change_to_sotc(table)
    offered = {*labels(await table.mira("act")), *await under_more(table.mira)}
    assert not offered & {"Cast", "Wild Talent", "End a spell"}
    for label in ("Roll a skill", "Assess", "Declare", "Buy"):
        assert (await finish(table.mira, await tap(table.mira, label))).cards, label


async def test_by_post_a_call_is_answered_from_the_screen_after_a_restart(table):
    await table.gm.does("campaign pace", pace="post", hours=48)
    await table.gm.does("call", skill="Alertness", vs="Fair")
    screen = await table.bran("act")
    await table.restart()
    await table.bran.tap(screen, "Answer", "Roll")
    assert (await latest(table)).actor.skill == "Alertness"
    assert "Answer" not in (await table.bran("act")).buttons
