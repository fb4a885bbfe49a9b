"""An NPC that is only a name, a quality and a description."""

import pytest
import yaml

from sidespeak_rules import limits

LOOKS = "Ink on his cuffs"


async def clerk(table, **options):
    return await table.gm.does("npc add", **{"name": "Clerk", "quality": "Fair", "description": LOOKS} | options)


async def test_a_name_and_a_quality_are_a_whole_npc(table):
    await clerk(table, skills="Rapport Great, Fists Mediocre")
    one = await table.sheet("Clerk")
    assert [one.rank(each) for each in ("Stealth", "Rapport", "Fists")] == [2, 4, 0]
    assert one.fate_points == 0


@pytest.mark.parametrize(("options", "points"), [({"quality": "Mediocre"}, 0), ({"fate_points": 3}, 3)])
async def test_fate_points_are_only_those_that_are_given(table, options, points):
    await clerk(table, **options)
    assert (await table.sheet("Clerk")).fate_points == points


async def test_players_see_the_description_and_not_the_quality(table):
    news = "".join(each.text for each in (await clerk(table, quality="Superb")).public)
    for text in (news, (await table.bran("sheet", character="Clerk")).text):
        assert LOOKS in text
        assert "Superb" not in text
    assert "Superb" in (await table.gm("sheet", character="Clerk")).text


async def test_a_players_odds_do_not_depend_on_the_quality(table):
    await clerk(table, quality="Poor")
    before = (await table.bran("odds", what="Weapons", target="Clerk")).text
    await table.gm.does("npc set", name="Clerk", quality="Superb")
    assert (await table.bran("odds", what="Weapons", target="Clerk")).text == before


async def test_a_hidden_npc_is_described_when_it_is_revealed(table):
    await clerk(table, hidden=True)
    assert not any(LOOKS in each.text for each in table.messages())
    await table.gm.does("npc reveal", name="Clerk")
    assert any(LOOKS in each.text for each in table.messages())


@pytest.mark.parametrize("quality", ["crowns", str(limits.RANK + 1)])
async def test_a_quality_that_is_no_rank_is_refused(table, quality):
    assert quality in await table.gm.is_refused("npc add", name="Clerk", quality=quality)


async def test_the_gm_corrects_and_removes_both(table):
    await clerk(table, skills="Fists Mediocre, Rapport Fair")
    reply = await table.gm.does("npc set", name="Clerk", quality="Good", description="Sweating")
    one = await table.sheet("Clerk")
    assert [one.rank(each) for each in ("Stealth", "Rapport", "Fists")] == [3, 2, 0]
    assert one.sheet.description == "Sweating"
    assert not any("Good" in each.text for each in reply.public)
    await table.gm.does("npc set", name="Clerk", quality="none", description="none")
    sheet = (await table.sheet("Clerk")).sheet
    assert (sheet.quality, sheet.description, sheet.skills) == (None, "", {"Rapport": 2})
    await table.gm.does("undo")
    assert (await table.sheet("Clerk")).sheet == one.sheet


async def test_other_corrections_keep_both(table):
    await clerk(table)
    await table.gm.does("character set", character="Clerk", skills="Fists Mediocre")
    one = await table.sheet("Clerk")
    assert (one.rank("Fists"), one.rank("Guns"), one.sheet.description) == (0, 2, LOOKS)


async def test_only_the_gm_sets_a_quality_and_never_a_player_characters(table):
    await clerk(table)
    await table.bran.is_refused("npc set", name="Clerk", quality="Poor")
    await table.gm.is_refused("npc set", name="Bran", quality="Superb")
    await table.bran.is_refused("character import", file=("a.yaml", b"name: Ada\nquality: Superb"))


async def test_a_description_typed_in_a_private_thread_is_not_shown_without_asking(table):
    await clerk(table)
    thread = await table.thread(private=True, without=table.mira)
    await table.gm("npc set", channel=thread, name="Clerk", description="A forged seal")
    assert (await table.sheet("Clerk")).sheet.description == LOOKS


@pytest.mark.parametrize("quality", ["Fair", "Mediocre"])
async def test_a_character_file_keeps_both(table, quality):
    await clerk(table, quality=quality, skills="Fists Mediocre, Rapport Good")
    was = await table.sheet("Clerk")
    _, content = await (await table.gm("character export", character="Clerk")).file()
    await table.gm.does("npc remove", name="Clerk")
    await table.gm.does("character import", file=("clerk.yaml", content))
    assert (await table.sheet("Clerk")).sheet == was.sheet
    _, page = await (await table.gm("character export", character="Clerk", format="html")).file()
    assert LOOKS in page.decode()


async def test_an_adventure_file_keeps_both_and_can_change_them(table):
    for quality, rank in (("Fair", 2), ("Great", 4)):
        npc = {"name": "Clerk", "quality": quality, "description": LOOKS}
        await table.gm.does("adventure import", file=("a.yaml", yaml.safe_dump({"npcs": [npc]}).encode()))
        one = await table.sheet("Clerk")
        assert (one.rank("Stealth"), one.fate_points) == (rank, 0)
        _, content = await (await table.gm("adventure export")).file()
        assert any(npc.items() <= each.items() for each in yaml.safe_load(content)["npcs"])


async def test_the_sheet_has_buttons_only_for_skills_above_the_quality(table):
    await clerk(table, skills="Rapport Great, Fists Mediocre")
    sheet = await table.gm("sheet", character="Clerk")
    assert list(sheet.buttons) == ["Rapport +4"]
    assert sheet.menus
