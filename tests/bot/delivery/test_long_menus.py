"""A menu is never cut: in private it has pages, and in public its last line opens the rest."""

import pytest

from sidespeak.features.shared import taps as shared_taps
from sidespeak.features.status import taps as status_taps
from sidespeak.ui import button_ids
from sidespeak.ui.layout import Layout
from sidespeak.ui.panel import Button, Menu, MenuItem, Panel
from tests.support.table import walk

OMENS = [f"Omen {at:02}" for at in range(30)]


@pytest.fixture
async def picker(table):
    """Bran's list of aspects to invoke, which is longer than one menu."""
    await table.gm.does("scene start", name="Reef", aspects="; ".join(OMENS))
    return await table.bran.press(await table.bran.does("roll"), "Invoke")


async def test_the_pages_of_a_menu_hold_all_of_it(table, picker):
    first = picker.options("+2 for each")
    await table.bran.pick(picker, "+2 for each", "Next (2 of 2)")
    second = picker.options("+2 for each")
    assert {*OMENS, "Too Stubborn to Drown", "No aspect: +1"} <= {*first, *second}
    await table.bran.pick(picker, "+2 for each", "Previous")
    assert picker.options("+2 for each") == first


def ticks(picker):
    return [each["label"] for menu in picker.menus.values() for each in menu["options"] if each.get("default")]


async def test_a_turn_of_the_page_keeps_the_ticks_and_spends_nothing(table, picker):
    await table.bran.pick(picker, "+2 for each", "Omen 00", "Omen 01", "Next")
    assert ticks(picker) == ["Omen 00", "Omen 01"]
    assert "Nothing has changed yet" in picker.text
    await table.bran.pick(picker, "+2 for each", "Omen 01", "Omen 29", "Previous")
    assert ticks(picker) == ["Omen 01", "Omen 29"]
    assert (await table.sheet("Bran")).fate_points == 10


@pytest.mark.parametrize(("last", "fate_points"), [("Omen 29", 8), ("Done", 9)])
async def test_ticks_from_different_pages_are_one_invoke(table, picker, last, fate_points):
    await table.bran.pick(picker, "+2 for each", "Omen 00", "Next")
    await table.bran.pick(picker, "+2 for each", *ticks(picker), last)
    assert (await table.sheet("Bran")).fate_points == fate_points


async def test_done_with_nothing_ticked_is_refused(table, picker):
    await table.bran.pick(picker, "+2 for each", "Omen 00", "Next")
    assert "Nothing else is ticked" in (await table.bran.pick(picker, "+2 for each", "Done")).text


async def test_no_line_is_skipped_when_ticks_take_up_part_of_a_page(table, picker):
    seen = picker.options("+2 for each")
    await table.bran.pick(picker, "+2 for each", *OMENS[:10], "Next")
    seen += picker.options("+2 for each")
    assert {*OMENS, "Too Stubborn to Drown", "No aspect: +1"} <= {*seen}


async def test_more_ticks_than_another_page_has_room_for_are_refused(table, picker):
    lines = picker.options("+2 for each")
    assert "only 20 ticks" in (await table.bran.pick(picker, "+2 for each", *lines)).text


async def test_a_later_page_goes_stale_with_its_card(table, picker):
    await table.bran.does("invoke", aspect="Stubborn")
    await table.bran.pick(picker, "+2 for each", "Next")
    await table.bran.pick(picker, "+2 for each", "No aspect")
    assert (await table.sheet("Bran")).fate_points == 9


async def test_a_private_list_says_that_a_restart_has_ended_it(table, picker):
    await table.restart()
    assert "expired" in (await table.bran.pick(picker, "+2 for each", "Next")).text


async def test_a_player_finds_their_own_card_among_more_than_a_public_menu_holds(table):
    await table.gm.does("npc copy", name="Ogre", count=20)
    await table.gm.does("npc copy", name="Ogre", count=6)
    victims = "; ".join([*(f"Ogre {at}" for at in range(2, 28)), "Bran"])
    listed = (await table.gm.does("hazard strike", stress=1, on=victims)).public[0]
    await table.restart()
    assert listed.options("Open a card")[-1] == "3 more…"
    assert "Mark box 1" in (await table.bran.pick(listed, "Open a card", "3 more…")).buttons


def presses_on(panel):
    drawn = list(walk(Layout().card(panel).to_components()))
    values = [each["custom_id"] for each in drawn if each["type"] == 2]
    values += [option["value"] for each in drawn for option in each.get("options", ())]
    return [button_ids.read(each).press for each in values]


@pytest.mark.parametrize(("lines", "last"), [(25, shared_taps.OpenSheet(24)), (26, status_taps.OpenCard(7))])
def test_only_a_public_menu_that_is_too_long_ends_with_a_way_to_the_rest(lines, last):
    menu = Menu("Who?", [MenuItem(str(at), shared_taps.OpenSheet(at)) for at in range(lines)])
    assert presses_on(Panel("Card", menus=[menu], in_full=status_taps.OpenCard(7)))[24:] == [last]


def test_buttons_that_do_not_fit_go_in_a_menu():
    presses = [shared_taps.OpenSheet(at) for at in range(14)]
    assert presses_on(Panel("Card", tools=[Button("Sheet", each) for each in presses])) == presses
