"""Adventure and ruleset files, as the GM sends them and the players meet them."""

import pytest

from sidespeak.exports import file as export_file
from sidespeak_rules.adventures import stunts
from sidespeak_rules.engine import people
from sidespeak_rules.state.preparation import AdventureEntry
from tests.support.files import rules_file
from tests.support.plays import start

BELL = """\
name: The Bell
npcs:
  - name: Guard
    skills: {Good: Sailing}
    companions: [{name: Mate, skills: Sailing 1}]
  - {name: Divers, count: 6, quality: Fair}
stunts: ["Zyxa's Eye: She stares. [+1 Sailing]"]
"""


async def send(table, text=BELL):
    return await table.gm("adventure import", file=("bell.yaml", text.encode()))


@pytest.fixture
async def bell(table):
    await send(table)
    return table


async def test_no_player_can_read_an_adventures_stunt_until_it_is_shared(bell):
    async def shown():
        return [
            "Zyxa" in (await bell.bran("library", skill="Sailing")).text,
            b"Zyxa" in (await (await bell.bran("campaign ruleset")).file())[1],
        ]

    assert await shown() == [False, False]
    assert not await bell.bran.suggestions("adventure stunt", option="name")
    assert "Zyxa" not in await bell.bran.is_refused("adventure stunt", name="Zyx")
    await bell.gm.does("adventure stunt", name="The Bell")
    assert await shown() == [True, True]


async def test_the_gm_finds_a_secret_stunt_in_the_library(bell):
    assert "Zyxa" in (await bell.gm("library", skill="Sailing")).text


async def test_a_campaigns_export_keeps_the_stunts_and_where_each_entry_came_from(bell):
    _, content = await (await bell.gm("campaign export")).file()
    table = export_file.read(content).game().table(bell.gm.member.id)
    assert stunts.rules_for(table).stunt("Zyxa's Eye").text == "She stares."
    assert people.named(table, "Guard").origin == AdventureEntry("The Bell", "Guard")


async def test_a_suggestion_says_whether_a_stunt_is_secret_and_can_be_sent_as_it_is(bell):
    await bell.gm.does("adventure stunt", name="Zyxa's Eye ‧ secret")
    (suggested,) = await bell.gm.suggestions("adventure stunt", option="name", typed="Zyxa")
    assert "shared" in str(suggested)


async def test_the_gm_gives_a_secret_stunt_by_its_name(bell):
    await bell.gm.does("npc add", name="Witch", stunts="Zyxa's Eye")
    assert (await bell.sheet("Witch")).sheet.stunts[0].text == "She stares."


async def test_a_second_adventures_numbers_are_reported(bell):
    assert "Guard is now Guard 2" in (await send(bell, "name: The Reef\nnpcs: [Guard]")).text


async def test_an_export_is_read_after_the_rules_have_dropped_its_skill(bell):
    asked = await bell.gm("campaign ruleset", file=rules_file("drop-skills: [Sailing]"))
    await bell.gm.press(asked, "Change the rules")
    exported = (await (await bell.gm("adventure export")).file())[1].decode()
    assert "Zyxa" in exported
    await send(bell, exported.replace("count: 6", "count: 8"))
    assert (await bell.sheet("Divers")).count == 8
    assert (await bell.sheet("Guard")).rank("Sailing") == 3
    assert "Sailing" in await bell.gm.is_refused(
        "adventure import", file=("new.yaml", b"npcs: {Pilot: {skills: Sailing 2}}")
    )


async def test_numbers_for_consequences_are_warned_about_whether_or_not_the_rules_change(server):
    await start(server, game="sotc")
    numbers = "consequences: {mild: 2, moderate: 4, severe: 6}"
    assert "harm: absorb" in await server.gm.is_refused("campaign ruleset", file=rules_file(numbers))
    assert "harm: absorb" in (await server.gm("campaign ruleset", file=rules_file(f"{numbers}\nfree-tags: any"))).text


async def test_preparing_a_scene_without_its_article_changes_only_the_part_given(table):
    await table.gm.does("scene prepare", name="The Belfry", text="It drips.")
    changed = await table.gm.does("scene prepare", name="Belfry", aspects="Dark")
    assert "The Belfry" in changed.text
    assert "It drips." in changed.text
