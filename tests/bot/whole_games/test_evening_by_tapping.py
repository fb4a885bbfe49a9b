"""All of the example adventure in the demo, on a phone, with no command but /gm and /act."""

import pytest

from sidespeak.demo.playground import playground
from sidespeak_rules.engine import aspects
from sidespeak_rules.state.counter import Counter
from sidespeak_rules.state.preparation import PreparedScene
from tests.support.browser import chromium, needs_chromium
from tests.support.table import ScriptedDice
from tests.support.tapping import Tappers

MOST_FOR_THE_GM = 77  # interactions in the whole evening


async def scene(play):
    return (await play.game()).peek_scene


async def clocks(play):
    return {each.name: each.value for each in (await play.game()).docs.every(Counter)}


async def consequences(play, name):
    return [each.name for each in (await play.sheet(name)).wounds.consequences]


async def boarded_at_dawn(play):
    """A handout, a call for rolls, a compel, a spell and a short conflict."""
    await play("GM", "/gm", "Hand out: The Bill", "Roll: Alertness")
    await play.sees("One crate, garden ornament")
    await play("GM", "GM: roll for the rest")
    await play("GM", "NPCs", "Reveal a hidden NPC", "The Stowaway")
    assert not (await play.sheet("The Stowaway")).hidden

    await play("GM", "Compel", "Bran", "First Over", {"complication": "You leap before the others"})
    await play("Bran", "Accept: +1")
    assert (await play.sheet("Bran")).fate_points == 11

    await play("Bran", "/act", "⚔️ Vane", rolled=["+++++", "----"])
    await play("GM", "Be taken out")
    assert (await play.sheet("Captain Vane")).out
    await play("Sefa", "/act", "Cast", "Help Bran", "+5 for 1 roll", rolled=["++00"])
    assert (await play.sheet("Bran")).spells
    await play("GM", "GM", "End the conflict")
    assert not (await scene(play)).conflict
    await play("GM", "End the scene", "End it, with a rest")


async def the_sable_gaol(play):
    """Half of the party in a thread, with a clock and a hazard."""
    await play.new_thread("gaol")
    await play("GM", "/gm", "Next scene", "The Sable Gaol", {"with": ["Bran", "Tock"]}, "Roll: Might")
    await play("GM", "GM: roll for the rest", rolled=["----", "----"])
    await play("GM", *["The Tide Rises +1"] * 4)
    assert await clocks(play) == {"The Tide Rises": 4}

    await play("GM", "Hazard: Cold Water")
    await play("Bran", "/act", "Answer", "Mark box 2")
    await play("Tock", "/act", "Answer", "Mild consequence only", {"mild": "Chilled to the Bone"})
    assert list((await play.sheet("Bran")).marks("Health")) == [2]
    assert await consequences(play, "Tock") == ["Chilled to the Bone"]


async def the_governors_ball(play):
    """The other half, with a quick NPC and a roll against him. Then the party meets again."""
    await play.new_thread("ball")
    await play("GM", "/gm", "Next scene", "The Governor's Ball", {"with": ["Sefa", "Odile"]})
    await play("GM", "NPCs", "Make an NPC", {"name": "The Footman"})
    assert (await play.sheet("The Footman")).rank("Alertness") == 2
    await play("Odile", "/act", "Roll a skill", "Deceit", "Against The Footman", rolled=["++00", "0000"])
    await play.sees("beats The Footman by 2")
    await play("GM", "GM", "Next: Out of Port Sable", "The whole party, in the channel")
    await play.go_to(play.channel)
    assert (await scene(play)).name == "Out of Port Sable"
    assert not await clocks(play)


async def out_of_port_sable(play):
    """A lasting aspect, a broadside each way, a fire and the chase."""
    await play("GM", "GM", "Add an aspect", "Bran Ironwake", {"name": "Wanted in Port Sable", "lasts": ["Campaign"]})
    await play("GM", "Start the physical conflict")
    await play("Bran", "⚔️ Tariff", rolled=["++++0", "0000"])
    await play("GM", "Mild consequence + box 2", {"mild": "Holed Below the Gilding"})
    await play("Sefa", "End turn")
    await play("GM", "⚔️ Kittiwake", rolled=["++++0", "0000"])
    await play("Sefa", "Mild consequence + box 3", {"mild": "Scorched Mainsail"})
    assert await consequences(play, "Kittiwake") == ["Scorched Mainsail"]

    await play("GM", "GM", "Hazard: Fire")
    await play("Sefa", "Kittiwake: box 1", "Sefa: box 1")
    for name in ("Bran", "Odile", "Tock"):
        await play(name, f"{name}: box 1")
    assert list((await play.sheet("Odile")).marks("Health")) == [1]
    await play("GM", "Stop a hazard", "End the conflict")

    await play("GM", "Start a chase", "Kittiwake", "Tariff")
    assert (await scene(play)).running
    await play("Sefa", "Good: ", rolled=["++++", "----"])
    await play("GM", "Be taken out")
    assert not (await scene(play)).running


async def at_sea(play):
    """A repair, an invention and a night's rest."""
    await play("GM", "GM", "Next: At Sea", "Hand out: The Keeper's Sketch")
    await play("Tock", "/act", "Repair a vehicle", "Scorched Mainsail", "Accept", rolled=["++++"])
    assert not await consequences(play, "Kittiwake")
    hoist = {"name": "Bell Hoist", "effects": "+2 Might when lifting", "cost": ["Fair"]}
    await play("Tock", "/act", "Invent", hoist, "Roll for it", rolled=["++++"])
    await play("GM", "GM: allow it")
    assert "Bell Hoist" in [each.name for each in (await play.sheet("Tock")).sheet.gear]
    await play("GM", "GM", "Rest", "A night's sleep", "The whole party")
    await play.sees("night's rest")


async def the_lantern_reef(play):
    """The last conflict, against a clock that ticks by itself."""
    await play("GM", "Next: The Lantern Reef", "Start the physical conflict", "Roll: Might")
    await play("Bran", "Roll", rolled=["++00"])
    await play("GM", "GM: close", "Full screen", "More", "Skip to the next exchange")
    assert await clocks(play) == {"The Town Floods": 1}
    await play("GM", "Hazard: The Bell", "Be taken out", rolled=["++++", "----"])
    assert (await play.sheet("The Undertow")).out
    await play("GM", "End the conflict")


async def the_awards(play):
    await play("GM", "Award Advances", "The whole party", {"reason": "Ringing the bell"})
    await play("Bran", "/act", "Spend Advances", "Empathy to Average")
    await play("GM", "Approve", "GM", "End the session")
    bran, game = await play.sheet("Bran"), await play.game()
    assert (bran.rank("Empathy"), bran.advances, (await play.sheet("Odile")).advances) == (1, 0, 1)
    assert "Wanted in Port Sable" in [each.name for each in aspects.on(bran)]
    assert all(each.played for each in game.docs.every(PreparedScene))
    assert not game.campaign.in_session


@pytest.mark.sweep
@needs_chromium
async def test_a_gm_and_four_players_play_the_whole_adventure_by_tapping(errors, record_property):
    dice = ScriptedDice()
    async with playground(dice=dice) as preview, chromium(viewport={"width": 390, "height": 844}) as page:
        play = Tappers(page, preview, dice)
        await play.open(preview.url)
        for part in (
            *(boarded_at_dawn, the_sable_gaol, the_governors_ball),
            *(out_of_port_sable, at_sea, the_lantern_reef, the_awards),
        ):
            await part(play)
            assert await page.evaluate("document.documentElement.scrollWidth") <= 390
    record_property("interactions", dict(play.interactions))
    assert set(play.interactions) == {"GM", "Bran", "Sefa", "Odile", "Tock"}
    assert play.interactions["GM"] <= MOST_FOR_THE_GM
    assert not play.too_tall
