import pytest

from sidespeak.features.shared.voice import with_verb
from sidespeak_rules.moves import harm
from sidespeak_rules.moves.hits import stress_strategies
from sidespeak_rules.rulesets import ISLANDS
from sidespeak_rules.state.character import UNSEEN, Consequence
from tests.support.plays import hit
from tests.support.worded import worded


def empty_slots(character):
    return [slot.severity for slot in ISLANDS.empty_slots(character)]


async def tough_bran(table):
    await table.gm.does("character set", character="Bran", skills="Endurance 3", exception=True)


async def test_a_plain_attack_is_one_command_and_one_press(table):
    table.dice("+-00+", "0-00")
    card = await table.bran("attack", target="ogre")
    assert card.text.startswith("### 💥 Bran hits Ogre for 3")
    assert "dice +2 (best 4 of 5, Sword) · Weapons +3" in await card.sums()
    assert "dice -1 · Fists +3" in await card.sums()
    assert card.pinged == [table.gm.id]

    pressed = await table.gm.press(card, "Mark box 3")

    assert not pressed.posted
    assert "Health box 3" in card.text
    assert (await table.sheet("Ogre")).marks("Health") == [3]


async def test_a_moderate_consequence_turns_a_hit_of_eight_into_box_four(table):
    await tough_bran(table)
    card = await hit(table, 8)
    await table.restart()

    refusal = await table.bran.is_refused("consequence", mild="Bruised")
    await table.bran.does("consequence", moderate="Cracked Ribs")

    assert all(part in refusal for part in ("mild", "6 stress", "5 boxes"))
    bran = await table.sheet("Bran")
    assert bran.marks("Health") == [4]
    assert bran.wounds.consequences == [Consequence("moderate", "Cracked Ribs")]
    assert all(part in card.text for part in ("“Cracked Ribs” (moderate)", "Health box 4"))


async def test_the_hit_of_eight_through_buttons_and_the_form(table):
    await tough_bran(table)
    card = await hit(table, 8)
    assert card.buttons[:2] == ["Moderate consequence + box 4", "Be taken out"]
    assert card.options("Other choices") == [
        "Severe consequence + box 2",
        "Mild and moderate consequences + box 2",
        "Mild and severe consequences only",
        "Moderate and severe consequences only",
    ]

    form = await table.bran.press(card, "Moderate consequence + box 4")
    await table.restart()
    await table.bran.fill(form, "Cracked Ribs")

    assert (await table.sheet("Bran")).marks("Health") == [4]
    assert card.buttons == ["Take back", "Describe"]


async def test_a_choice_from_the_overflow_menu_opens_its_form(table):
    await tough_bran(table)
    card = await hit(table, 8)
    await table.bran.fill(await table.bran.pick(card, "Other choices", "Moderate and severe"), "Ribs", "Skull")
    bran = await table.sheet("Bran")
    assert (bran.marks("Health"), empty_slots(bran)) == ([], ["mild"])


async def test_a_forced_consequence_absorbs_nothing(table):
    await tough_bran(table)
    card = await hit(table, 4, force=True)
    assert [each.severity for each in await worded(harm.ForcedFirst, table.bran.is_refused("accept"))] == ["mild"]
    assert "option mild" in await table.bran.is_refused("consequence", severe="Broken", forced=True)

    await table.bran.does("consequence", mild="Dazed", forced=True)
    assert "hits Bran for 4" in card.text
    assert card.buttons[0] == "Mark box 4"
    await table.bran.does("accept")

    bran = await table.sheet("Bran")
    assert (bran.marks("Health"), len(bran.wounds.consequences)) == ([4], 1)


async def test_a_forced_consequence_and_an_absorbing_one_share_a_form(table):
    card = await hit(table, 5, force=True)
    await table.bran.fill(
        await table.bran.press(card, "Forced mild and moderate consequences + box 1"), "Dazed", "Ribs"
    )
    bran = await table.sheet("Bran")
    assert (bran.marks("Health"), empty_slots(bran)) == ([1], ["severe"])


async def test_a_forced_consequence_with_no_slot_left_takes_the_character_out(table):
    await table.bran.does("consequence", mild="A", moderate="B", severe="C")
    await hit(table, 1, force=True)
    await table.bran.does("accept")
    assert (await table.sheet("Bran")).out


async def test_a_forced_consequence_goes_if_the_hit_becomes_a_miss(table):
    await hit(table, 2, force=True)
    await table.bran.does("consequence", mild="Dazed", forced=True)
    await table.bran.does("invoke", aspect="stubborn")
    assert not (await table.sheet("Bran")).wounds.consequences


async def test_stress_rolls_up_and_lower_boxes_never_help(table):
    await table.gm.does("character set", character="Bran", health="2")
    await table.bran.press(await hit(table, 2), "Mark box 3")
    card = await hit(table, 2)
    assert card.buttons[0] == "Mild consequence only"
    assert [each.left for each in await worded(stress_strategies.NotEnough, table.bran.is_refused("accept"))] == [2]
    await table.bran.does("accept", taken_out=True)
    assert (await table.sheet("Bran")).out
    assert "taken out" in await table.bran.is_refused("attack", target="Ogre")
    assert "already taken out" in await table.gm.is_refused("attack", target="Bran")


async def test_fifteen_takes_every_consequence_and_sixteen_takes_out(table):
    assert (await hit(table, 15)).buttons[:2] == ["Mild, moderate and severe consequences + box 3", "Be taken out"]
    assert (await hit(table, 16, "Mira")).buttons[0] == "Be taken out"
    await table.bran.does("consequence", mild="A", moderate="B", severe="C")
    await table.mira.does("accept")
    assert (await table.sheet("Bran")).marks("Health") == [3]
    assert (await table.sheet("Mira")).out


async def test_consequences_that_do_not_stack(table):
    await table.gm.does("campaign rules", stack_consequences=False)
    card = await hit(table, 7)
    assert card.buttons[:3] == ["Moderate consequence + box 3", "Severe consequence + box 1", "Be taken out"]
    assert await worded(stress_strategies.OneAtMost, table.bran.is_refused("consequence", mild="A", moderate="B"))


@pytest.mark.parametrize(("setting", "points"), [(True, 2), (False, 1)])
async def test_a_free_tag_on_a_fresh_consequence(table, setting, points):
    await table.gm.does("campaign rules", consequence_tag=setting)
    await hit(table, 2)
    await table.bran.does("consequence", mild="Winded")
    await hit(table, 1)
    await table.gm.does("invoke", aspect="Winded")
    assert (await table.sheet("Ogre")).fate_points == points


async def test_a_tie_does_nothing(table):
    card = await hit(table, 0)
    assert "misses Bran on a tie" in card.text
    assert card.buttons == ["Invoke", "More", "Describe"]
    assert not card.pinged


async def test_two_open_hits_settle_oldest_first_with_fresh_choices(table):
    first, second = await hit(table, 2), await hit(table, 2)
    assert second.buttons == ["Invoke", "More"]
    assert await worded(harm.OlderHitFirst, table.bran.is_refused("accept", card=second.number))
    await table.bran.press(first, "Mark box 2")
    await table.bran.press(second, "Mark box 3")
    assert (await table.sheet("Bran")).marks("Health") == [2, 3]


async def test_armor_dice_go_on_health_defences_only(table):
    await table.gm.does("character give", character="Bran", item="heavy armour")
    table.dice("0000", "--++++")
    card = await table.gm("attack", target="Bran", skill="Fists")
    assert "dice +4 (best 4 of 6, Heavy Armor) · Weapons +3" in card.text
    card = await table.gm("attack", target="Bran", skill="Intimidation", modifier=1)
    assert "Armor" not in card.text
    await table.bran.does("accept")
    assert (await table.sheet("Bran")).marks("Composure") == [1]


async def test_a_skill_implies_the_best_weapon_but_never_a_grenade_and_last_time_is_remembered(table):
    for item in ("Grenade", "Flintlock Pistol"):
        await table.gm.does("character give", character="Bran", item=item)
    assert "Attack: Sword, Weapons" in (await table.bran("attack", target="Ogre", skill="Weapons")).text
    assert "Attack: Flintlock Pistol, Guns" in (await table.bran("attack", target="Ogre", weapon="pistol")).text
    thrown = await table.bran("attack", target="Ogre", weapon="Grenade")
    assert "Athletics +0" in await thrown.sums()
    assert "Attack: Flintlock Pistol, Guns" in (await table.bran("attack", target="Ogre")).text


async def test_the_defender_switches_skill_and_the_dice_stay(table):
    table.dice("++00", "+000")
    card = await table.gm("attack", target="Bran", skill="Fists")
    assert "for 1" in card.text
    await table.bran.does("defend", skill="Might")
    assert "for 3" in card.text
    assert "Might +1 (chosen)" in await card.sums()
    assert "unusual defence" in card.text
    await table.bran.pick(await table.bran.press(card, "More"), "Defend with", "Fists")
    assert "for 2" in card.text
    assert table.script.drawn == 8


async def test_the_gm_changes_a_card_and_a_player_cannot(table):
    table.dice("0000+", "0000")
    card = await table.bran("attack", target="Ogre", modifier=5)
    assert "Only the GM" in await table.bran.is_refused("adjust", modifier=9)
    form = await table.gm.press(await table.gm.press(card, "More"), "Change skills")
    await table.gm.fill(form, skill="Fists", modifier="2")
    assert "hits Ogre for 1" in card.text
    assert "Sword" not in card.text


async def test_only_the_victim_or_the_gm_settles_a_hit(table):
    card = await hit(table, 2)
    for seat in (table.mira, table.stranger):
        refusal = await seat.press(card, "Mark box 2")
        assert refusal.private
        assert "Bran's player" in refusal.text
    assert "nothing for you" in await table.mira.is_refused("accept")
    await table.gm.does("accept", as_="Bran")
    assert (await table.sheet("Bran")).marks("Health") == [2]


async def test_a_stale_form_changes_nothing_and_hands_back_what_was_typed(table):
    card = await hit(table, 4)
    form = await table.bran.press(card, "Mild consequence + box 2")
    await table.gm.does("invoke", aspect="Hates Bells")
    stale = await table.bran.fill(form, "A Long Careful Wording")
    assert stale.private
    assert "A Long Careful Wording" in stale.text
    assert "hits Bran for 6" in stale.all_text
    assert not (await table.sheet("Bran")).wounds.consequences


async def test_a_settlement_can_be_taken_back_until_someone_acts(table):
    card = await hit(table, 4)
    await table.bran.does("consequence", mild="Winded")
    await table.bran.press(card, "Take back")
    bran = await table.sheet("Bran")
    assert (bran.marks("Health"), bran.wounds.consequences) == ([], [])
    await table.bran.does("invoke", aspect="stubborn")
    await table.bran.press(card, "Mark box 2")
    await table.bran.does("roll")
    assert not card.buttons
    assert "nothing to take back" in await table.gm.is_refused("take-back", as_="Ogre")


async def test_a_miss_can_be_invoked_into_a_hit_and_the_defender_is_then_called(table):
    card = await hit(table, -1)
    invoked = await table.gm.does("invoke", aspect="Hates Bells")
    assert "hits Bran for 1" in card.text
    assert invoked.pinged == [table.bran.id]


async def test_a_miss_closes_when_its_attacker_next_acts(table):
    card = await hit(table, -1)
    await table.gm.does("roll", what="Might")
    assert not card.buttons
    assert "no open card" in await table.gm.is_refused("invoke", aspect="Hates Bells", card=card.number)


async def test_a_bare_consequence_shows_the_choices_or_what_is_carried(table):
    assert "empty: absorbs 2" in (await table.bran("consequence")).text
    card = await hit(table, 4)
    choices = await table.bran("consequence")
    assert choices.private
    await table.bran.fill(await table.bran.pick(choices, "Other choices", "Moderate consequence only"), "Ribs")
    assert ("“Ribs” (moderate)" in card.text, "box" in card.text) == (True, False)


async def test_a_stunt_adds_to_the_roll_and_the_hit_and_costs_what_it_says(table):
    stunt = "Cleave [+1 Weapons; +2 stress; forces a moderate consequence; 1 fate point; once per scene]"
    await table.gm.does(
        "character set", character="Bran", stunts=f"{stunt} | Thick Hide [+1 Health box; extra mild slot]"
    )
    card = await table.bran("attack", target="Ogre", stunt="cleave")
    assert "hits Ogre for 3" in card.text
    assert "Cleave +1" in await card.sums()
    assert card.buttons[0] == "Forced moderate consequence + box 3"
    assert "once per scene" in await table.bran.is_refused("attack", target="Ogre", stunt="Cleave")
    bran = await table.sheet("Bran")
    assert bran.fate_points == 9
    card = await hit(table, 8)
    assert card.buttons[0] == "Moderate consequence + box 4"
    assert card.options("Other choices")[0] == "Mild and mild consequences + box 4"
    await table.bran.does("consequence", mild="Winded; Muddy")
    assert len((await table.sheet("Bran")).wounds.consequences) == 2


async def test_a_stunt_puts_one_skill_in_place_of_another(table):
    await table.gm.does("character set", character="Mira", stunts="Dance Away [Art instead of Athletics]")
    card = await hit(table, 3, "Mira")
    await table.mira.does("defend", stunt="Dance Away")
    assert "Art for Athletics +4" in card.text
    assert "misses Mira by 1" in card.text
    assert "is for Athletics" in await table.mira.is_refused("roll", what="Empathy", stunt="Dance Away")


async def test_a_waiting_hit_is_redrawn_when_an_older_one_turns_into_a_miss_and_back(table):
    first = await table.gm("attack", target="Bran", as_="Ogre", defence="Athletics")
    second = await table.gm("attack", target="Bran", as_="Ogre", modifier=2)
    assert "Mark box 2" not in second.buttons
    await table.bran.does("defend", skill="Weapons", card=first.number)
    assert "Mark box 2" in second.buttons
    await table.gm.does("adjust", card=first.number, modifier=1)
    assert f"card {first.number}" in second.text


async def test_an_edit_keeps_the_mention_of_whom_a_card_waits_on(table):
    await table.gm.does("attack", target="Bran", modifier=3)
    await table.bran.does("invoke", aspect="Stubborn")
    edit = [each for each in table.requests() if each.method == "PATCH"][-1]
    assert [int(user) for user in edit.json["allowed_mentions"]["users"]] == [table.bran.id]


async def test_a_hit_that_overflows_minions_is_told_at_its_full_size(table):
    await table.gm.does("npc minions", name="Rats", count=3, quality="Average")
    card = await table.bran("attack", target="Rats", modifier=3)
    assert all(part in card.text for part in ("hits Rats for 4", "3 taken out, none left", "1 shift to spare"))


async def test_an_alarm_that_was_left_open_does_not_take_the_answer_to_a_hit(table):
    await table.bran.does("alarm set", name="Hatch")
    hit = await table.gm("attack", target="Bran", modifier=2)
    await table.bran.does("accept")
    assert "Health box 2" in hit.text


async def test_one_accept_too_many_from_the_gm_does_not_take_a_players_hit(table):
    table.dice("++00", "0000")
    await table.gm.does("attack", target="Bran", as_="Ogre")
    asked = await table.gm("accept")
    assert "Bran's player" in asked.text
    assert not (await table.sheet("Bran")).marks("Health")
    await table.gm.press(await table.gm.press(asked, "Open it"), "Mark box 2")
    assert (await table.sheet("Bran")).marks("Health") == [2]


@pytest.mark.parametrize(
    ("name", "count", "subject", "whose"),
    [("Rats", 3, "Rats are", "Rats'"), ("Watchmen", 3, "Watchmen are", "Watchmen's"), ("Cur", 1, "Cur is", "Cur's")],
)
async def test_a_groups_verb_and_possessive_agree_with_its_name(table, name, count, subject, whose):
    await table.gm.does("npc minions", name=name, count=count, quality="Average")
    group = await table.sheet(name)
    assert with_verb(group, "is", "are") == subject
    assert with_verb(group, "is", "are", UNSEEN) == f"{UNSEEN} is"
    block = await table.gm("block", skill="Fists", for_="Ogre", as_=name)
    assert with_verb(group, "protects Ogre", "protect Ogre") in block.text
    assert f"{whose} block" in (await table.bran("attack", target="Ogre")).text
