import pytest

from sidespeak_rules.engine.fate_points import PaidForBeingTagged
from sidespeak_rules.fate3.maneuvers import NoDifficultyYet
from sidespeak_rules.moves.invoke_costs import Barred
from sidespeak_rules.moves.invoking import PriceHasChanged
from tests.support.plays import place, points
from tests.support.worded import worded


async def test_four_players_tag_dr_vonnasty_for_eight_with_no_fate_points(table):
    await table.gm.does("npc add", name="Dr. VonNasty")
    seats = {name: table.seat(name) for name in ("Anne", "Brian", "Charlie", "Derek")}
    for name, seat in seats.items():
        await table.enrol(seat, name=name, state={"fate-points": 0})
    await seats["Derek"].does("maneuver", aspect="On Fire", skill="Survival")
    await seats["Derek"].does("accept")
    for name, aspect in (("Anne", "Off Balance"), ("Brian", "Petrol Soaked"), ("Charlie", "Blinded")):
        table.dice("+000")
        await seats[name].does("maneuver", aspect=aspect, skill="Fists", target="vonnasty")
        await table.gm.does("accept")

    card = await seats["Derek"]("attack", target="dr vonnasty", skill="Fists")
    for aspect in ("Off Balance", "Petrol Soaked", "Blinded", "On Fire"):
        await seats["Derek"].does("invoke", aspect=aspect)

    assert "Derek hits Dr. VonNasty for 8" in card.text
    sums = await card.sums()
    assert all(f"(free tag from {name}) +2" in sums for name in seats)
    assert [await points(table, name) for name in seats] == [0, 0, 0, 0]
    assert not (await table.sheet("Dr. VonNasty")).aspects.placed, "fragile aspects go after one tag"


async def test_a_second_tag_from_one_player_is_never_charged_unasked(table):
    await place(table, table.mira, "Dazzled")
    await place(table, table.mira, "Deafened")
    card = await table.bran("attack", target="Ogre")
    await table.bran.does("invoke", aspect="Dazzled")

    assert "Mira's player has already given" in await table.bran.is_refused("invoke", aspect="Deafened")
    await table.bran.press(await table.bran("invoke", aspect="Deafened"), "Pay 1 fate point")

    assert "for 4" in card.text
    assert await points(table, "Bran") == 9
    assert [tag.aspect for tag in (await table.sheet("Ogre")).aspects.tags] == ["Deafened"]


async def test_one_players_two_characters_count_as_one(table):
    await table.enrol(table.mira, name="Pell")
    await place(table, table.mira, "Dazzled", as_="Mira")
    await place(table, table.mira, "Deafened", as_="Pell")
    await table.bran("attack", target="Ogre")
    await table.bran.does("invoke", aspect="Dazzled")
    assert "already given" in await table.bran.is_refused("invoke", aspect="Deafened")


async def test_each_npc_gives_a_free_tag_of_its_own(table):
    await table.gm.does("npc add", name="Wolf", fate_points=0)
    for name, aspect in (("Ogre", "Smoke"), ("Wolf", "Howling")):
        await table.gm.does("maneuver", aspect=aspect, skill="Might", as_=name)
        await table.gm.does("accept")
    card = await table.gm("attack", target="Mira", as_="Wolf")
    await table.gm.does("invoke", aspect="Smoke")
    await table.gm.does("invoke", aspect="Howling")
    assert "for 4" in card.text


async def test_kept_tags_and_the_other_sides_tags_are_not_free(table):
    await place(table, table.mira, "Dazzled", keep=True)
    await table.bran("attack", target="Ogre")
    (bar,) = await worded(Barred, table.bran.is_refused("invoke", aspect="Dazzled"))
    assert bar.why == "kept"
    await table.gm.does("maneuver", aspect="Smoke", skill="Might")
    await table.gm.does("accept")
    await table.bran("attack", target="Ogre")
    (bar,) = await worded(Barred, table.bran.is_refused("invoke", aspect="Smoke"))
    assert bar.why == "other side"


async def test_a_reroll_stands_even_if_worse_and_keeps_earlier_bonuses(table):
    table.dice("+0000", "0000", "-----")
    card = await table.bran("attack", target="Ogre")
    await table.bran.does("invoke", aspect="Too Stubborn")
    await table.bran.does("invoke", aspect="First Over", effect="reroll")
    assert "Bran Average (+1)" in card.text
    assert table.script.drawn == 14
    assert "each aspect counts once" in await table.bran.is_refused("invoke", aspect="Too Stubborn", effect="reroll")
    await table.bran.does("invoke", aspect="+1")
    assert "Bran Fair (+2)" in card.text
    assert await points(table, "Bran") == 7


async def test_no_fate_points_no_invoke(table):
    await table.bran.does("fate", amount=-10)
    await table.bran("roll")
    assert "has 0 fate points" in await table.bran.is_refused("invoke", aspect="stubborn")
    assert "has 0 fate points" in await table.bran.is_refused("fate", amount=-1)
    assert "Only the GM" in await table.bran.is_refused("fate", amount=1)


async def test_the_picker_prices_every_aspect_and_takes_several_at_once(table):
    await place(table, table.mira, "Dazzled")
    card = await table.bran("attack", target="Ogre")
    picker = await table.bran.press(card, "Invoke")
    assert picker.private
    assert "With +2: Bran hits Ogre for 2" in picker.text
    assert all(part in picker.text for part in ("60.1% chance to improve", "16.9% to gain more"))  # 146 and 41 of 243
    assert picker.options("+2")[0] == "Dazzled"
    assert "Hates Bells" not in picker.options("+2")

    await table.bran.pick(picker, "+2", "Dazzled", "Too Stubborn", "No aspect")

    assert "for 5" in card.text
    assert await points(table, "Bran") == 8


async def test_the_picker_does_not_charge_for_a_tag_that_was_free_when_it_opened(table):
    await place(table, table.mira, "Dazzled")
    picker = await table.bran.press(await table.bran("roll"), "Invoke")
    await table.mira("roll")
    await table.mira.does("invoke", aspect="Dazzled")
    assert await worded(PriceHasChanged, table.bran.pick(picker, "+2", "Dazzled"))
    assert await points(table, "Bran") == 10


async def test_a_paid_tag_reaches_its_victim_when_the_card_settles(table):
    await table.gm("attack", target="Bran")
    await table.gm.does("invoke", aspect="Too Stubborn")
    assert await points(table, "Bran") == 10
    await table.bran.does("accept")
    assert (await points(table, "Bran"), await points(table, "Ogre")) == (11, 1)


async def test_in_a_conflict_a_paid_tag_waits_for_the_end_of_the_exchange(table):
    await table.gm.does("conflict start")
    await table.gm("attack", target="Bran", as_="Ogre")
    await table.gm.does("invoke", aspect="Too Stubborn")
    await table.bran.does("accept")
    assert await points(table, "Bran") == 10
    (paid,) = await worded(PaidForBeingTagged, table.gm.does("conflict next", everyone=True))
    assert (paid.character.name, paid.points) == ("Bran", 1)
    assert await points(table, "Bran") == 11


async def test_a_paid_tag_on_an_ally_pays_nobody(table):
    await table.bran("roll")
    await table.bran.does("invoke", aspect="Temple Chorister")
    await table.bran.does("accept")
    assert (await points(table, "Bran"), await points(table, "Mira")) == (9, 5)


@pytest.mark.parametrize(
    ("modifier", "result"), [(1, "fails to place"), (2, "is fragile"), (3, "is fragile"), (4, "is sticky")]
)
async def test_a_maneuver_on_a_character_needs_a_shift_and_sticks_at_three(table, modifier, result):
    card = await table.bran("maneuver", aspect="Prone", skill="Might", target="Ogre", modifier=modifier)
    assert result in card.text


async def test_a_maneuver_can_be_bought_off_and_an_aspect_removed(table):
    await table.gm("maneuver", aspect="Pinned", skill="Might", target="Bran")
    await table.bran.does("refuse")
    bran = await table.sheet("Bran")
    assert (bran.fate_points, bran.aspects.placed) == (9, [])

    await table.gm("maneuver", aspect="Pinned", skill="Might", target="Bran")
    await table.bran.does("accept")
    await table.bran.does("maneuver", aspect="pinned", skill="Might", remove=True)
    await table.bran.does("accept")
    assert (await table.sheet("Bran")).aspects.tags == []


async def test_an_assessment_uncovers_what_the_gm_picks_and_its_tag_outlasts_one_scene(table):
    hidden = await table.mira.is_refused("compel", character="Ogre", aspect="Hates Bells")
    assert hidden == (await table.mira.is_refused("compel", character="Ogre", aspect="Hates Bats")).replace(
        "Bats", "Bells"
    )
    card = await table.mira("assess", target="Ogre")
    assert "Only the GM" in (await table.mira.press(card, "Pick what")).text
    await table.gm.pick(await table.gm.press(card, "Pick what"), "Which aspect", "Hates Bells")
    assert "Mira uncovers “Hates Bells”" in card.text

    await table.gm.does("scene end")
    assert len((await table.sheet("Ogre")).aspects.tags) == 1
    await table.bran("attack", target="Ogre")
    assert "free tag from Mira" in (await table.bran("invoke", aspect="bells")).text
    await table.bran.does("undo")
    await table.gm.does("scene end")
    assert (await table.sheet("Ogre")).aspects.tags == []


async def test_a_declaration_waits_for_the_gms_difficulty(table):
    card = await table.mira("declare", aspect="Old Smugglers' Tunnel")
    assert card.pinged == [table.gm.id]
    assert await worded(NoDifficultyYet, table.mira.is_refused("accept", card=card.number))
    assert (await table.gm.press(card, "Fair (+2)")).pinged == [table.mira.id]
    await table.mira.press(card, "Accept")
    scene = (await table.game()).scene
    assert [(each.name, each.fragile) for each in scene.aspects.placed] == [("Old Smugglers' Tunnel", False)]
    assert len(scene.aspects.tags) == 1


async def test_a_good_guess_brings_an_aspect_to_light_with_no_free_tag(table):
    card = await table.bran("guess", aspect="Scared of noise", target="Ogre")
    await table.gm.pick(await table.gm.press(card, "close enough"), "Which aspect", "Hates Bells")
    await table.bran("roll")
    await table.bran.does("invoke", aspect="Hates Bells")
    assert await points(table, "Bran") == 9


async def test_a_compel_pays_one(table):
    card = await table.gm("compel", character="Bran", aspect="stubborn", complication="You won't let go")
    assert card.pinged == [table.bran.id]
    assert "another player's" in (await table.mira.press(card, "Accept")).text
    await table.bran.press(card, "Accept: +1")
    assert await points(table, "Bran") == 11


@pytest.mark.parametrize(("last", "left"), [("accept", 13), ("refuse", 7)])
async def test_the_final_stake_of_a_compel_replaces_the_earlier_ones(table, last, left):
    card = await table.gm("compel", character="Bran", aspect="stubborn")
    await table.bran.does("refuse")
    assert await points(table, "Bran") == 9
    await table.gm.press(card, "raise to 2")
    await table.bran.press(card, "Refuse: pay 2")
    assert await points(table, "Bran") == 8
    await table.gm.does("compel", character="Bran", aspect="stubborn")
    await table.bran.does(last)
    assert await points(table, "Bran") == left
    assert not card.buttons


async def test_a_compel_cannot_be_refused_with_nothing(table):
    await table.bran.does("fate", amount=-10)
    card = await table.gm("compel", character="Bran", aspect="stubborn")
    assert card.buttons == ["Accept: +1 fate point"]
    assert "has 0 fate points" in await table.bran.is_refused("refuse")


async def test_a_players_compel_is_a_proposal(table):
    card = await table.mira("compel", character="Bran", aspect="stubborn")
    assert "Only the GM" in (await table.bran.press(card, "GM: compel")).text
    assert (await table.gm.press(card, "GM: compel")).pinged == [table.bran.id]
    await table.bran.does("accept")
    assert (await points(table, "Bran"), await points(table, "Mira")) == (11, 5)


async def test_tagging_for_effect_asks_for_a_compel_and_is_given_back_if_the_gm_says_no(table):
    await place(table, table.bran, "Prone")
    await table.gm.press(await table.bran("invoke", aspect="Prone", effect="story"), "not this time")
    assert len((await table.sheet("Ogre")).aspects.tags) == 1
    card = await table.bran("invoke", aspect="Prone", effect="story")
    await table.gm.press(card, "GM: compel")
    await table.gm.press(card, "Refuse: pay 1")
    assert (await points(table, "Bran"), await points(table, "Ogre")) == (10, 1)


async def test_a_wild_talent_is_invoked_for_effect_and_the_player_cannot_undo_it(table):
    assert "the Wild Talent “Speaks to Ghosts”" in (await table.mira("invoke", aspect="ghosts", effect="story")).text
    assert await points(table, "Mira") == 4
    assert "only the GM" in await table.mira.is_refused("undo")


async def test_an_accepted_concession_pays_nothing_and_drops_the_hit(table):
    hit = await table.gm("attack", target="Bran", modifier=5)
    offered = await table.bran.fill(
        await table.bran.press(await table.bran.press(hit, "More"), "concession"), "I go overboard"
    )
    await table.gm.press(offered.public[0], "Accept the terms")
    bran = await table.sheet("Bran")
    assert (bran.out, bran.fate_points, bran.marks("Health")) == (True, 10, [])
    assert "Bran is already taken out" in hit.text
    assert hit.buttons == ["Invoke", "More", "Describe"]


@pytest.mark.parametrize(("ruling", "after"), [("GM: reasonable", (3, 9)), ("GM: not reasonable", (2, 10))])
async def test_a_refused_concession_moves_a_point_if_it_was_reasonable(table, ruling, after):
    card = await table.gm("concede", terms="It slinks off", to="Bran")
    assert (await table.bran("refuse")).pinged == [table.gm.id]
    await table.gm.press(card, ruling)
    assert (await points(table, "Ogre"), await points(table, "Bran")) == after
