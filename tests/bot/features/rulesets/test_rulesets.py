"""Playing under other rules than the Islands', and changing them."""

import re
from dataclasses import replace

import pytest
import yaml

from sidespeak.exports import file as export_file
from sidespeak.features.rulesets.views import starts_afresh
from sidespeak_rules.changing_rules import HitOnALostTrack, SheetsKeepLeftovers
from sidespeak_rules.characters import advance_costs
from sidespeak_rules.characters.approval import NothingToChange
from sidespeak_rules.moves import harm
from sidespeak_rules.moves.hits import stress_strategies
from sidespeak_rules.rulesets import ISLANDS, SOTC
from sidespeak_rules.state.character import Wounds
from tests.support.files import DUST, rules_file
from tests.support.plays import offered, start
from tests.support.rulesets import ONLY_IN_THE_ISLANDS
from tests.support.worded import described, worded


@pytest.fixture
async def sotc(server):
    await start(server, game="sotc")
    await server.enrol(server.bran, name="Jo", skills="Pilot 5, Guns 4, Fists 1", gear="Rifle", aspects="Daring;")
    await server.gm.does("npc add", name="Ape", skills="Fists 3")
    return server


@pytest.fixture
async def dust(server):
    await start(server)
    await server.gm.does("campaign ruleset", file=rules_file(DUST))
    await server.enrol(server.bran, name="Cal", skills="Shooting 3, Barter 2, Grit 1", gear="Six-Gun")
    await server.gm.does("npc add", name="Banker", skills="Barter 4")
    return server


async def agree(table, **options):
    asked = await table.gm("campaign ruleset", **options)
    return await table.gm.press(asked, "Change the rules")


async def test_a_campaign_starts_as_either_game_and_two_in_one_server_differ(server):
    other = server.guild.create_text_channel("pulp")
    await server.env.settle()
    assert "half-lore" in (await server.gm.press(await server.gm("campaign start", name="Reef"), "Settings")).text
    welcome = await server.gm("campaign start", channel=other, name="Pulp", game="sotc")
    opening = (await server.gm.press(welcome, "Settings")).text
    assert ("Spirit of the Century" in opening, "half-lore" in opening) == (True, False)
    assert "Flying" in (await server.bran("help", channel=other, topic="Pilot")).text
    assert "use Sailing" in await server.bran.is_refused("roll", what="Pilot")


async def test_a_character_is_made_in_a_pyramid_with_nothing_of_the_islands_in_sight(sotc):
    mira, shown = sotc.mira, []

    async def fill(opened, **fields):
        shown.append(str(opened.result.modal))
        return await mira.fill(opened, **fields)

    panel = await fill(await mira("character create"), name="Ada", languages="English")
    panel = await mira.pick(panel, "ready set", "Scientist")
    assert "Superb 1/1 · Great 2/2 · Good 3/3 · Fair 4/4 · Average 5/5" in panel.text
    panel = await fill(await mira.press(panel, "Skills"), superb="Science, Art")
    assert re.search(r"⚠️\D+2 Superb\D+1", panel.text)
    panel = await fill(await mira.press(panel, "Skills"), superb="Science")
    panel = await fill(await mira.press(panel, "Aspects"), war_aspects="Gassed\nDecorated", guest_aspects="Jo's Friend")
    panel = await fill(await mira.press(panel, "Gear and stunts"), catalog=["Pistol"])
    await mira.press(panel, "Send to the GM")
    await sotc.gm.does("character approve", character="Ada")

    sheet = (await mira("sheet")).text
    assert "War Gassed · Decorated" in sheet
    assert "Pistol (Guns, range 2)" in sheet
    shown += [
        sheet,
        panel.text,
        *[(await (await mira("character export", format_=form)).file())[1].decode() for form in ("yaml", "html")],
    ]
    assert [word for word in (*ONLY_IN_THE_ISLANDS, "dvance", "−2") if word in "".join(shown)] == []


async def test_a_consequence_cancels_a_hit(sotc):
    assert (await sotc.gm("attack", target="Jo")).buttons[:2] == ["Mark box 2", "Mild consequence only"]
    (refusal,) = await worded(stress_strategies.LeastSlotFirst, sotc.bran.is_refused("consequence", severe="Shot"))
    assert refusal.severity == "mild"
    assert "no extreme consequence" in await sotc.bran.is_refused("consequence", extreme="Dead")
    (landed,) = await worded(harm.HitLanded, sotc.bran.does("consequence", mild="Winded"))
    assert ([each.severity for each in landed.consequences], landed.box) == (["mild"], None)
    assert "empty: cancels a hit" in (await sotc.bran("consequence")).text


@pytest.mark.parametrize(
    ("command", "options", "lacks"),
    [
        ("cast", {"target": "Nobody"}, "magic"),
        ("prepare", {"piece": "Song"}, "magic"),
        ("dispel", {"on": "Jo"}, "magic"),
        ("odds", {"action": "spell"}, "magic"),
        ("alarm set", {"name": "Door"}, "tinkerers' toys"),
        ("alarm sneak", {"name": "Door"}, "tinkerers' toys"),
        ("alarm remove", {"name": "Door"}, "tinkerers' toys"),
        ("attack", {"target": "Ape", "counter": True}, "counterattacks"),
        ("advance", {}, "Advances"),
        ("award-advance", {}, "Advances"),
    ],
)
async def test_a_command_for_what_the_game_lacks_says_so(sotc, command, options, lacks):
    for seat in (sotc.bran, sotc.gm):
        assert f"Spirit of the Century, which has no {lacks}." in await seat.is_refused(command, **options)


async def test_a_sheet_for_what_the_game_lacks_says_so(sotc):
    assert "has no talents" in await sotc.gm.is_refused("npc add", name="Witch", talents="somatic magus")
    assert "has no Wild Talents" in await sotc.gm.is_refused("character set", character="Jo", wild_talents="Daring")
    given = await sotc.gm.does("character give", character="Jo", item="Ray Gun", dice=2, skill="Guns")
    assert "the dice of Ray Gun" in given.all_text
    assert SOTC.name in (await sotc.gm.does("campaign rules", half_lore="down")).text, (
        "it names the game that ignores it"
    )


async def test_a_change_and_a_recap_speak_of_no_advances(sotc):
    panel = await sotc.bran("character edit")
    panel = await sotc.bran.fill(await sotc.bran.press(panel, "Later aspects"), "Saw the Moon")
    sent = await sotc.bran.press(panel, "Send to the GM")
    await sotc.gm.does("character approve", character="Jo")
    await sotc.gm.does("session start")
    recap = await sotc.gm.does("session end")
    numbers = await sotc.gm.press(recap, "Dice and points")
    assert "Jo has 11 fate points" in numbers.text
    assert "dvance" not in sent.all_text + recap.text + numbers.text + str(recap.buttons)
    exported = await (await sotc.bran("character export")).file()
    assert yaml.safe_load(exported[1])["aspects"]["later"] == ["Saw the Moon"]
    assert await worded(NothingToChange, sotc.bran.is_refused("character import", file=exported))


async def test_a_classic_companion_has_a_scope_and_is_lost_to_a_hit(sotc):
    await sotc.gm.does("npc companion", name="Grease", leader="Jo", scope="social")
    assert "+1 in a social conflict" in (await sotc.bran("sheet", character="Grease")).text
    exported = await (await sotc.bran("character export")).file()
    await sotc.gm.does("npc set", name="Grease", scope="physical")
    card = await sotc.gm("attack", target="Jo", modifier=9)
    assert "Grease helps +1" in await card.sums()
    await sotc.bran.press(card, "Grease takes it: taken out")
    await sotc.gm.does("character import", file=exported)
    assert (await sotc.sheet("Grease")).scope == "social"


async def test_only_a_classic_companion_has_a_scope(table):
    assert "classic companion" in await table.gm.is_refused("npc companion", name="Pip", leader="Bran", scope="social")


async def test_rolls_suggestions_odds_and_the_board_follow_a_tables_own_rules(dust):
    assert "Cal rolls Good (+3)" in (await dust.bran("roll", what="shoot")).text
    assert "no skill called" in await dust.bran.is_refused("roll", what="Weapons")
    assert (await offered(dust.bran, "roll", "what"))[:3] == ["Shooting", "Barter", "Grit"]
    assert await offered(dust.bran, "attack", "track") == ["Body", "Purse", "Nerve"]
    assert await offered(dust.gm, "character give", "item") == ["Six-Gun", "Duster"]
    assert await offered(dust.bran, "attack", "defence", "rid") == ["Riding"]
    assert "Six-Gun" in (await dust.bran("odds", target="Banker")).text
    await dust.gm.does("conflict start", kind="social")
    await dust.bran.press(await dust.gm("attack", target="Cal"), "Mark box 2")
    assert "Body □□□□\n-# Purse □🟥□\n-# Nerve □□□" in dust.board().text
    assert "skill option" in await dust.bran.is_refused("declare", aspect="True")


async def test_an_extreme_consequence_absorbs_a_hit(dust):
    await dust.gm("attack", target="Cal", skill="Scrapping", modifier=9)
    assert (
        "“Lost Eye” (extreme), and marks Body box 1"
        in (await dust.bran.does("consequence", extreme="Lost Eye")).all_text
    )


async def test_marks_set_any_track_or_slot(dust):
    await dust.gm.does("character set", character="Cal", marks="purse 1 3; Nerve: 2; extreme: Lost Eye")
    exported = await (await dust.bran("character export")).file()
    state = yaml.safe_load(exported[1])["state"]
    assert (state["purse"], state["nerve"], state["consequences"]) == ([1, 3], [2], {"extreme": "Lost Eye"})
    printed = (await (await dust.bran("character export", format_="html")).file())[1].decode()
    assert ("<th>Purse</th>" in printed, "Extreme −8" in printed, "Health" in printed) == (True, True, False)
    await dust.gm.does("character set", character="Cal", marks="Purse none; extreme: none")
    assert (await dust.sheet("Cal")).wounds == Wounds({"Nerve": [2]})
    await dust.gm.does("character import", file=exported)
    assert (await dust.sheet("Cal")).marks("Purse") == [1, 3]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"health": "1"}, "Body, Purse, Nerve, mild"),
        ({"marks": "Purse 4"}, "from 1 to 3"),
        ({"marks": "Purse"}, "Say what goes in Purse"),
        ({"marks": "mild: Cut", "mild": "Bruised"}, "twice"),
    ],
)
async def test_marks_that_make_no_sense_are_refused(dust, options, cause):
    assert cause in await dust.gm.is_refused("character set", character="Cal", **options)


async def test_a_track_may_be_called_stress_beside_the_minions_own(server):
    await start(server)
    await server.gm.does("campaign ruleset", file=rules_file("tracks: {Stress: 4}"))
    await server.gm.does("npc add", name="Ogre")
    await server.gm.does("npc minions", name="Rats", count=3, quality="Fair")
    await server.gm.does("character set", character="Ogre", marks="stress 4")
    await server.gm.does("attack", target="Rats", as_="Ogre", skill="Fists", modifier=7)
    await server.gm.does("accept")
    for name in ("Ogre", "Rats"):
        exported = await (await server.gm("character export", character=name)).file()
        assert await worded(NothingToChange, server.gm.is_refused("character import", file=exported))


async def test_a_librarys_stunt_comes_by_its_name(table):
    await table.gm.does("campaign ruleset", file=rules_file("stunts: ['Old Oak: Hard to fell. [+1 Health box]']"))
    await table.gm.does("character set", character="Bran", stunts="old oak")
    assert f"Old Oak Hard to fell.\n-# {described('+1 Health box')}" in (await table.bran("sheet")).text


async def test_many_phases_and_a_long_catalog_fit_the_forms(server):
    await start(server)
    phases = dict.fromkeys("abcdefghi", 1)
    gear = [f"Thing {at} (1 die, Fists)" for at in range(30)]
    await server.gm.does(
        "campaign ruleset", file=rules_file(yaml.safe_dump({"creation": {"aspects": phases}, "gear": gear}))
    )
    seat = server.bran
    panel = await seat.fill(await seat("character create"), name="Ada")
    panel = await seat.fill(await seat.press(panel, "More aspects"), i_aspects="Last")
    for _ in range(2):
        panel = await seat.fill(await seat.press(panel, "Gear and stunts"), gear="Thing 29")
    await seat.press(panel, "More")
    assert ("I Last" in panel.text, "Thing 29 (1 die, Fists, range 0)" in panel.text) == (True, True)


# Changing the rules


async def test_anyone_downloads_the_rules_and_sending_them_back_changes_nothing(dust):
    await dust.gm.does("campaign rules", stunts=1, consequence_tag=True)
    downloaded = await (await dust.bran("campaign ruleset")).file()
    assert (downloaded[0], yaml.safe_load(downloaded[1])["creation"]["stunts"]) == ("dust-and-debt.ruleset.yaml", 1)
    assert "nothing was changed" in await dust.gm.is_refused("campaign ruleset", file=downloaded)
    for options in ({"file": downloaded}, {"game": "sotc"}):
        assert "Only the GM" in await dust.bran.is_refused("campaign ruleset", **options)
    assert "not both" in await dust.gm.is_refused("campaign ruleset", file=downloaded, game="sotc")
    refusal = await dust.gm.is_refused("campaign ruleset", file=rules_file("harm: soak\nfree-tags: two"))
    assert ("harm:" in refusal, "free-tags:" in refusal) == (True, True)


async def test_the_gm_hears_what_was_dropped_and_the_table_what_differs(table):
    await table.gm.does("campaign rules", stunts=3)
    reply = await table.gm.does("campaign ruleset", file=rules_file("drop-skills: [Archery]\nadd-tracks: {Luck: 1}"))
    assert "No skill attacks Luck" in reply.text
    assert (reply.private, "attacks: Archery" in reply.text) == (True, True)
    assert (
        "removed skills: Archery; new stress tracks: Luck; stunts goes from 3 to 5; "
        "changes to fighting, stress and the stunt library" in reply.news
    )
    assert "house rules" in (await table.bran("campaign rules")).text


async def test_a_change_that_a_sheet_would_not_fit_asks_first_and_keeps_the_gms_secrets(table):
    await table.gm.does("npc add", name="Lurker", skills="Sailing 2", hidden=True)
    before = await table.state()
    asked = await table.gm("campaign ruleset", game="sotc")
    assert (asked.private, asked.public, await table.state()) == (True, [], before)
    assert re.search(r"Mira: .*Mystic Lore \+3.*somatic magus", asked.text)
    assert re.search(r"Lurker: .*Sailing \+2", asked.text)

    await table.gm.does("npc add", name="Smith", skills="Crafts 2")
    again = await table.gm.press(asked, "Change the rules")
    assert ("Smith" in again.text, (await table.game()).rules) == (True, ISLANDS)
    told = await worded(SheetsKeepLeftovers, table.gm.press(again, "Change the rules"))
    assert (await table.game()).rules == SOTC
    news = " ".join(each.text for each in table.messages())
    assert (["Mira"] in [[one.name for one in each.characters] for each in told], "Lurker" in news) == (True, False)
    assert "Mystic Lore +3" in (await table.mira("sheet")).text
    assert "fully fit Mira" in (await table.mira("status")).text
    for _ in range(2):
        await table.gm.does("undo")
    assert await table.state() == before


async def test_a_long_warning_is_a_summary_with_every_sheet_on_short_pages_behind_it(table):
    names = [f"Sailor {number}" for number in range(30)]
    for name in names:
        await table.gm.does("npc add", name=name, skills="Sailing 2", offstage=True)
    before = await table.state()
    shown = await table.gm("campaign ruleset", game="sotc")
    summary = shown.text
    assert ("31" in summary, "Mira" in summary, "Sailing" in summary) == (True, True, False)

    await table.gm.press(shown, "See the details")
    await table.gm.press(shown, "Back")
    assert shown.text == summary
    await table.gm.press(shown, "See the details")
    pages = [shown.text]
    while "Next" in shown.buttons:
        await table.gm.press(shown, "Next")
        pages.append(shown.text)
    assert re.findall(r"(Sailor \d+): .*Sailing", "\n".join(pages)) == names
    assert max(map(len, [summary, *pages])) < 700
    assert await table.state() == before

    await table.gm.press(shown, "Change the rules")
    assert (await table.game()).rules == SOTC


async def test_what_is_left_over_survives_files_forms_and_corrections_and_can_be_traded(table):
    await table.gm.does("character set", character="Mira", health="3", mild="Cut", stunts="Hum [+1 Art; +1 Health box]")
    await table.gm.does("npc companion", name="Pip", leader="Mira", skills="Sailing")
    was = await table.sheet("Mira")
    await agree(table, file=rules_file(DUST))
    exported = await (await table.mira("character export")).file()
    assert await worded(NothingToChange, table.mira.is_refused("character import", file=exported))
    assert await worded(NothingToChange, table.gm.is_refused("character import", file=exported))
    await table.gm.does(
        "character set", character="Mira", fate_points=was.fate_points + 1, skills="Grit 1", exception=True
    )
    await table.gm.does("character set", character="Mira", fate_points=was.fate_points, skills="Grit 0", exception=True)

    panel = await table.mira("character edit")
    for part in ("Name", "Aspects", "Skills", "Gear and stunts"):
        panel = await table.mira.fill(await table.mira.press(panel, part))
    assert await worded(NothingToChange, table.mira.press(panel, "Send to the GM"))
    now = await table.sheet("Mira")
    assert (advance_costs.are_alike(now.sheet, was.sheet), now.wounds) == (True, was.wounds)

    panel = await table.mira.fill(await table.mira.press(panel, "Skills"), good="Talk")
    assert "Mystic Lore Good (+3) → Mediocre" in panel.text


async def test_a_draft_and_an_open_form_outlast_a_change_of_rules(table):
    seat = table.stranger
    panel = await seat.fill(await seat("character create"), name="Ada")
    panel = await seat.fill(await seat.press(panel, "Skills"), superb="Sailing")
    form = await seat.press(panel, "Aspects")
    await agree(table, game="sotc")
    panel = await seat.fill(form, homeland_aspects="Reef Born")
    await seat.press(panel, "More")
    assert ("Reef Born" in panel.text, "use Drive or Pilot" in panel.text) == (True, True)


async def test_open_cards_and_the_board_are_redrawn(table):
    await table.gm.does("conflict start")
    card = await table.gm("attack", target="Bran", as_="Ogre", modifier=4)
    assert "Mark box 4" not in card.buttons
    assert await worded(HitOnALostTrack, table.gm.is_refused("campaign ruleset", file=rules_file(DUST)))
    await agree(table, game="sotc")
    assert card.buttons[:2] == ["Mark box 4", "Mild consequence only"]
    assert "Health □□□□□ " in table.board().text


async def test_house_rules_outlast_a_restart_and_an_export_and_can_then_be_undone(table):
    before = await table.state()
    await agree(table, file=rules_file(DUST))
    await table.gm.does("campaign rules", stunts=0)
    await table.restart()
    exported = await (await table.gm("campaign export")).file()
    assert export_file.read(exported[1]).game().table(0).rules.is_same_as((await table.game()).rules)
    await table.gm.press((await table.gm("campaign restore", file=exported)).posted[0], "Replace it")
    for _ in range(2):
        await table.gm.does("undo")
    assert await table.state() == before


async def test_a_file_that_reads_like_a_patch_is_told_what_it_starts_from_and_the_table_hears_the_numbers(server):
    await server.gm("campaign start", name="Far", game="sotc")
    await server.gm.does("campaign ruleset", file=("r.yaml", b"name: Far Cluster\nadd-skills: [Medical]"))
    advice = starts_afresh(replace(SOTC, name="Far Cluster"), SOTC).split(". ")[0]
    assert advice in await server.gm.is_refused("campaign ruleset", file=("r.yaml", b"uses: {first-aid: Medical}"))
    patch = b"harm: absorb\nconsequences: {mild: 1}\ntracks: {Health: 2}\ncreation: {refresh: 3}"
    changed = await server.gm.does("campaign ruleset", file=("r.yaml", patch))
    assert advice in changed.text
    assert all(each in changed.news for each in ("from 5 boxes to 2", "mild absorbs 1", "refresh goes from 10 to 3"))
