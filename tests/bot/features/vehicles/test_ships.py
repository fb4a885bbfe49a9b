"""Vehicles, chases and hazards, through the real bot."""

import re

import pytest
import yaml

from sidespeak_rules.extras.hazards import HazardEnded
from tests.support.worded import worded


@pytest.fixture
async def ships(table):
    """Bran has the helm of the Kestrel, at Good, with Mira aboard. The Ogre has the Sea Wolf's, at Great."""
    gm = table.gm
    await gm.does("character set", character="Bran", skills="Sailing 3", exception=True)
    await gm.does("character set", character="Ogre", skills="Sailing 4, Guns 5")
    await gm.does("scene start", name="At Sea", zones="Lee; Windward")
    added = await gm.does("vehicle add", name="Kestrel", aspects="Patched Sails", gear="Cannon (Guns, range 3)")
    sheet = next(each for each in added.public if "Take the helm" in each.buttons)
    await table.bran.press(sheet, "Take the helm")
    await table.mira.press(sheet, "Go aboard")
    enemy = await gm.does("vehicle add", name="Sea Wolf", side="opposition", helm="Ogre", gear="Chaser (Guns)")
    assert "Chaser" not in enemy.news
    return table


def run_buttons(reply):
    return next(each for each in reply.public if "Odds and helpers" in each.buttons)


async def test_the_crew_share_a_sheet_and_the_board_shows_who_steers(ships):
    assert "steered by Bran · aboard: Mira" in ships.board().text
    assert "Cannon" in (await ships.mira.press(ships.board(), "Kestrel")).text
    assert "Chaser" not in (await ships.mira("sheet", character="Sea Wolf")).text
    assert "whoever has the helm" in await ships.mira.is_refused("character export", character="Sea Wolf")


async def test_a_broadside_is_answered_by_the_helm_and_the_crew_invoke_on_it(ships):
    card = await ships.gm("attack", target="Kestrel", as_="Ogre", modifier=2)
    assert ("Ogre hits Kestrel for 4" in card.text, card.pinged) == (True, [ships.bran.id])
    picker = await ships.mira.press(card, "Invoke")
    await ships.mira.pick(picker, "+2", "Patched Sails")
    assert (await ships.sheet("Mira")).fate_points == 4
    await ships.bran.press(card, "Mark box 2")
    assert "Hull box 2" in card.text
    assert "Cannon, Guns" in (await ships.mira("attack", target="Sea Wolf")).text


async def test_the_helms_commands_reach_the_hull_and_then_it_is_repaired(ships):
    await ships.gm.does("attack", target="Kestrel", as_="Ogre", modifier=1)
    await ships.bran.does("consequence", mild="Sprung Plank", as_="Bran")
    assert (await ships.sheet("Kestrel")).marks("Hull") == [1]
    assert "is a vehicle" in await ships.mira.is_refused("recover", character="Kestrel")
    assert [
        each["value"] for each in await ships.mira.suggestions("vehicle repair", "consequence", name="Kestrel")
    ] == ["Sprung Plank"]
    card = await ships.mira("vehicle repair", name="Kestrel", consequence="Sprung")
    await ships.gm.press(card, "GM: let it take a day")
    assert "Mira repairs Kestrel's “Sprung Plank”" in card.text


@pytest.mark.parametrize(
    "options",
    [
        {"name": "Petrel (+1 Sailing, +2 boxes, ignores grazes)"},
        {"name": "Petrel", "gear": "+1 Sailing, +2 boxes, ignores grazes"},
        {"name": "Petrel", "gear": "(+1 Sailing, +2 boxes, ignores grazes)"},
    ],
)
async def test_improvements_are_read_however_they_are_written_and_count_against_a_stunt(table, options):
    await table.gm.does("character set", character="Bran", stunts="My Petrel [vehicle with 3 improvements]")
    await table.gm.does("vehicle add", owner="Bran", helm="Bran", **options)
    assert "Petrel, 3 of 3 improvements" in (await table.bran("sheet")).text
    assert "Petrel +1" in (await table.bran("roll", what="Sailing")).text


async def test_a_vehicle_is_corrected_exported_and_imported_whole(ships):
    await ships.gm.does("vehicle set", name="Kestrel", boxes=5, speed="Mediocre", quality="Good")
    await ships.gm.does("character set", character="Kestrel", marks="Hull 1 5; mild: Holed")
    assert "skills: A vehicle" in await ships.gm.is_refused("character set", character="Kestrel", skills="Guns 2")
    _, content = await (await ships.mira("character export", character="Kestrel")).file()
    assert (yaml.safe_load(content)["kind"], yaml.safe_load(content)["state"]["hull"]) == ("vehicle", [1, 5])
    was = await ships.sheet("Kestrel")
    assert b"Hull" in (await (await ships.gm("character export", character="Kestrel", format="html")).file())[1]
    await ships.gm.does("vehicle remove", name="Kestrel")
    assert "Only the GM" in await ships.bran.is_refused("character import", file=("k.yaml", content))
    await ships.gm.does("character import", file=("k.yaml", content))
    now = await ships.sheet("Kestrel")
    assert (now.sheet, now.wounds, now.side, now.role) == (was.sheet, was.wounds, "party", "vehicle")


async def test_an_exchange_of_a_chase_is_one_tap_with_its_odds_and_then_the_settling(ships):
    started = await ships.gm.does("chase start", fleeing="Kestrel", pursuing="Sea Wolf")
    call = run_buttons(started)
    assert (started.pinged, call.buttons[1:3]) == ([ships.bran.id], ["Good: 61.7%", "Great: 38.3%"])
    assert (await ships.mira.press(call, "Great")).refusal
    ships.dice("0000", "++00")
    (card,) = (await ships.bran.press(call, "Great")).cards
    assert re.findall(r"\d+", card.text.splitlines()[0]) == ["1", "2"]
    assert not [label for label in call.buttons if "Great" in label]
    settled = await ships.bran.press(card, "Take both hits: boxes 1 and 2")
    assert all(part in card.text for part in ("Kestrel takes 1", "Hull box 1. Ogre hits Kestrel for 2", "Hull box 2"))
    assert run_buttons(settled)
    assert "Your turn to run" in (await ships.bran("status")).text


async def test_a_helper_is_picked_from_menus_and_each_hit_is_taken_by_itself(ships):
    await ships.gm.does("chase start", fleeing="Kestrel", pursuing="Sea Wolf")
    panel = await ships.bran.press(ships.board(), "Odds and helpers")
    assert panel.text.count("%") == 5, "one chance for each difficulty, and none of the pursuer's"
    panel = await ships.bran.pick(panel, "roll too", "Mira")
    panel = await ships.bran.pick(panel, "Mira's skill", "Art")
    ships.dice("0000", "-000", "++00")
    card = (await ships.bran.press(panel, "Great")).public[0]
    assert "helping" in await card.sums()
    await ships.bran.pick(card, "Other choices", "Mark box 1")
    await ships.gm.fill(await ships.gm.press(card, "maneuver instead"), "Boxed In")
    await ships.bran.does("accept")
    assert "Boxed In" in ships.board().text


async def test_an_npc_that_flees_shows_its_odds_to_the_gm_alone_and_concedes(ships):
    call = run_buttons(await ships.gm.does("chase start", fleeing="Sea Wolf", pursuing="Kestrel"))
    assert "%" not in "".join(call.buttons)
    assert (await ships.bran.press(call, "Odds")).refusal
    assert re.search(r"Great\D+61.7%", (await ships.gm.press(call, "Odds")).text)
    await ships.gm.does("concede", terms="She strikes", as_="Ogre")
    assert "Sea Wolf is caught" in (await ships.bran.does("accept")).news


async def test_a_fire_is_one_command_and_nothing_more_for_the_gm(table):
    await table.gm.does("conflict start")
    first = await table.gm.does("hazard strike", on="Bran; Ogre", stress=2, name="Fire", repeat=True)
    assert (first.pinged, "Fire 2 stress each exchange to Bran and Ogre" in table.board().text) == (
        [table.bran.id],
        True,
    )
    await table.bran.does("accept")
    for _ in range(3):
        again = await table.gm.does("conflict next")
    card = next(each for each in again.public if "Bran: box 3" in each.buttons)
    await table.bran.press(card, "Bran: box 3")
    assert [(await table.sheet(name)).marks("Health") for name in ("Bran", "Ogre")] == [[2, 3], [2, 3]]
    await table.gm.does("hazard end", name="fire")
    assert "Fire" not in table.board().text


async def test_each_victim_of_a_blast_invokes_on_their_own_card(table):
    blast = await table.gm.does("hazard strike", on="everyone", attack="Fair", name="Blast")
    hers = await table.mira.pick(blast.cards[0], "Open a card", "Mira takes 2")
    await table.mira.pick(await table.mira.press(hers, "Invoke"), "+2", "Temple Chorister")
    assert "Mira escapes Blast" in blast.cards[0].text
    hers = await table.gm.pick(blast.cards[0], "Open a card", "Mira escapes")
    assert (await table.gm.press(hers, "More")).buttons


async def test_a_hazard_that_a_private_action_brings_on_is_posted_in_the_channel(table):
    thread = await table.thread(private=True, without=table.bran)
    await table.gm.does("conflict start")
    await table.gm.does("hazard strike", on="Bran", stress=1, repeat=True)
    await table.bran.does("accept")
    for name in ("Bran", "Ogre"):
        await table.gm.does("conflict next", as_=name)
    await table.mira.does("attack", target="Ogre", modifier=-9, channel=thread)
    assert not [each for each in table.messages(thread) if "Hazard" in each.text]
    assert "Mark box 2" in [label for each in table.messages() for label in each.buttons]


async def test_a_hazard_on_someone_hidden_shows_the_table_nothing(table):
    await table.gm.does("npc add", name="Lurker", hidden=True)
    await table.gm.does("conflict start")
    assert not (await table.gm.does("hazard strike", on="Lurker", stress=3, name="Gas", repeat=True)).public
    await table.gm.does("conflict next", everyone=True)
    assert not [each for each in table.messages() if "Gas" in each.text or "unseen" in each.text]
    assert "Be taken out" in table.direct(table.gm)[-1].buttons


async def test_words_for_a_consequence_are_not_guessed_onto_the_ship_or_its_helm(ships):
    await ships.gm.does("hazard strike", on="Kestrel; Bran", stress=2)
    assert "Kestrel and Bran" in await ships.bran.is_refused("consequence", mild="Singed Beard")
    await ships.bran.does("consequence", mild="Singed Beard", as_="Bran")
    assert (await ships.sheet("Bran")).wounds.consequences
    assert "helm:False" in await ships.bran.is_refused("vehicle board", name="Kestrel")


async def test_a_ship_with_an_enemy_at_the_helm_is_the_enemys(table):
    assert "Ram" not in (await table.gm.does("vehicle add", name="Raider", helm="Ogre", aspects="Secret Ram")).news


async def test_a_fall_asks_for_the_words_of_its_consequence(table):
    card = await table.gm("hazard fall", on="Bran", height="medium")
    assert all(each in card.text for each in ("Bran falls", "moderate consequence"))
    assert "forces a moderate" in await table.bran.is_refused("accept")
    await table.bran.fill(await table.bran.press(card, "Take a moderate consequence"), "Twisted Ankle")
    assert "Bran falls, and takes “Twisted Ankle” (moderate)" in card.text


async def test_a_campaign_in_the_middle_of_it_all_is_exported_and_restored_whole(ships):
    gm = ships.gm
    await gm.does("chase start", fleeing="Kestrel", pursuing="Sea Wolf")
    await gm.does("hazard strike", on="Lee", attack="Fair", repeat=True)
    await ships.bran.does("chase run", vs="Superb", helper="Mira")
    await ships.bran.does("accept", card=str(await ships.version() - 1))
    await gm.does("hazard fall", on="Mira", height="long")
    before, saved = await ships.state(), await (await gm("campaign export")).file()
    elsewhere = ships.guild.create_text_channel("elsewhere")
    await gm("campaign restore", file=saved, channel=elsewhere)
    assert await ships.state(elsewhere) == before


async def test_a_hazard_says_when_spin_has_ended_it_and_what_it_leaves_to_settle(table):
    table.dice("----", "++++")
    assert (
        "for good, with spin"
        in (await table.gm("hazard strike", on="Bran", attack="Fair", name="Venom", repeat=True)).news
    )
    await table.gm("hazard strike", on="Bran; Mira", stress=1, name="Fire", repeat=True)
    (ended,) = await worded(HazardEnded, table.gm("hazard end", name="Fire"))
    assert (ended.name, ended.hits_left) == ("Fire", 2)


async def test_a_hazard_with_no_name_takes_the_place_of_no_other(table):
    await table.gm.does("hazard strike", on="Ogre", stress=1, name="hazard", repeat=True)
    await table.gm.does("hazard strike", on="Bran", stress=1, repeat=True)
    assert [each.name for each in (await table.game()).scene.hazards] == ["hazard", "Hazard 2"]


async def test_the_gms_bare_accept_leaves_a_hulls_hit_to_its_helm(table):
    await table.gm.does("vehicle add", name="Punt", helm="Bran")
    await table.gm.does("attack", target="Punt", as_="Ogre", modifier=-1)
    assert "Bran's player" in await table.gm.is_refused("accept")
