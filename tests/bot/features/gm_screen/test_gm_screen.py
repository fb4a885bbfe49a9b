"""The GM's screen, and the flows that it offers."""

import pytest

from sidespeak.features.shared.taps import OnFlow, OpenGmScreen
from sidespeak.handlers.flows import FLOWS
from sidespeak.ui import button_ids
from sidespeak_rules.engine import aspects
from sidespeak_rules.state.offer import Offer
from tests.support.screens import finish, labels

PAGES = [(), ("NPCs",), ("More",)]


async def tap(table, *route):
    return await table.gm.tap(await table.gm("gm"), *route)


async def offered(table):
    return {label for route in PAGES for label in labels(await tap(table, *route))}


async def test_the_screen_is_private_and_only_the_gms(table):
    assert (await table.gm("gm")).private
    await table.bran.is_refused("gm")
    await table.stranger.is_refused("gm")


@pytest.mark.parametrize("route", [("Compel",), ("NPCs",), ("More",), ("Undo",), ("Start the session",)])
async def test_a_screen_that_is_left_open_stops_working_for_a_former_gm(table, route):
    screen = await table.gm("gm")
    await table.gm.does("campaign gm", gm=table.stranger)
    before = await table.state()
    assert (await table.gm.tap(screen, *route)).refusal
    assert await table.state() == before


def test_every_flow_fits_in_the_id_of_a_form_in_a_direct_message():
    for name, flow in FLOWS.items():
        longest = button_ids.write(OnFlow(name, 999_999, (2**32 - 1,) * len(flow.picks)), 0)
        assert len(button_ids.address(1) + "ffffff/" + longest) <= 100, name
    assert button_ids.read(button_ids.write(OpenGmScreen("party"), 0)).press.page == "party"


async def test_it_shows_fate_points_and_wounds(table):
    await table.gm.does("character set", character="Bran", fate_points=7, health="1 3", mild="Winded")
    bran = next(line for line in (await table.gm("gm")).text.splitlines() if line.startswith("Bran"))
    assert all(each in bran for each in ("7", "1 and 3", "Winded"))


async def test_the_aspects_are_one_tap_away_and_a_compel_is_two_more_and_its_words(table):
    party = await tap(table, "Compel")
    assert all(each in party.text for each in ("Too Stubborn to Drown", "Temple Chorister"))
    form = await table.gm.tap(party, "Compel Bran", "First Over the Rail")
    reply = await table.gm.fill(form, "You leap before the ship is alongside")
    (offer,) = await table.look(lambda game: game.docs.every(Offer))
    assert (offer.terms.name, offer.terms.complication) == (
        "First Over the Rail",
        "You leap before the ship is alongside",
    )
    assert reply.pinged == [table.bran.id]


async def test_what_waits_for_the_gm_can_be_answered_from_the_screen(table):
    card = await table.bran("attack", target="Ogre", modifier=1)
    opened = await tap(table, f"Answer card {card.number}")
    await table.gm.press(opened, opened.buttons[0])
    assert not any(label.startswith("Answer") for label in (await table.gm("gm")).buttons)


async def test_it_offers_only_what_is_of_use_now(table):
    at_first = await offered(table)
    assert {"Start the session", "Start a conflict", "Start a chase"} <= at_first
    assert not at_first & {"End the session", "End the conflict", "End the chase", "Stop a hazard", "Hand out a note"}
    screen = await tap(table, "Start the session")
    await table.gm.tap(screen, "Start a conflict", "Physical")
    later = await offered(table)
    assert {"End the session", "End the conflict"} <= later
    assert not later & {"Start the session", "Start a conflict"}


async def test_it_leaves_out_what_the_game_lacks(table):
    assert "Award Advances" in await offered(table)
    await table.gm.does("campaign ruleset", file=("rules.yaml", b"name: Plain\nbased-on: islands\nadvances: false"))
    assert "Award Advances" not in await offered(table)


async def test_an_npc_is_one_form_and_can_then_be_played(table):
    form = await tap(table, "NPCs", "Make an NPC")
    reply = await table.gm.fill(form, name="Clerk", aspects="Owes Money\nNever Blinks")
    clerk = await table.sheet("Clerk")
    assert clerk.rank("Rapport") == 2
    assert [each.name for each in aspects.on(clerk)] == ["Owes Money", "Never Blinks"]
    assert "Owes Money" not in reply.news
    assert "Clerk" in (await tap(table, "NPCs", "Clerk")).text


async def test_fate_points_are_given_and_taken_and_that_can_be_undone(table):
    had = (await table.sheet("Bran")).fate_points
    screen = await tap(table, "Give or take fate points", "Bran", "Give 2")
    screen = await table.gm.tap(screen, "Give or take fate points", "Bran", "Take 1")
    assert (await table.sheet("Bran")).fate_points == had + 1
    await finish(table.gm, await table.gm.tap(screen, "Undo"))
    assert (await table.sheet("Bran")).fate_points == had + 2


async def test_a_hazard_needs_someone_in_danger_and_a_number(table):
    refused = await table.gm.fill(await tap(table, "Hazard with no roll"), name="Fire")
    assert refused.refusal
    refused = await table.gm.fill(await table.gm.press(refused, "Open the form again"), on=["Bran", "Mira"], stress="x")
    assert refused.refusal
    reply = await table.gm.fill(await table.gm.press(refused, "Open the form again"), stress="1")
    assert "Fire" in reply.news
    assert len(reply.cards) >= 2


async def test_a_note_is_written_and_handed_to_one_player_only(table):
    await table.gm.fill(await tap(table, "More", "Write a note"), title="The Manifest", text="Forty crates")
    await tap(table, "Hand out a note", "The Manifest", "Mira")
    assert not any("Manifest" in message.text for message in table.messages())
    assert "Manifest" in (await table.mira("note list")).text
    assert "Manifest" not in (await table.bran("note list")).text


async def test_in_a_threads_scene_it_is_about_that_scene(table):
    thread = await table.thread(private=True, without=table.bran)
    await table.gm.does("scene start", channel=thread, name="The Gaol", with_="Mira")
    screen = await table.gm("gm", channel=thread)
    assert "The Gaol" in screen.text
    reply = await table.gm.fill(await table.gm.tap(screen, "Call for a roll", "Alertness", "Fair"))
    assert {message.channel_id for message in reply.public} == {thread.id}
    assert table.bran.id not in reply.pinged


async def set_the_stage(table, *, fighting):
    gm = table.gm
    await gm.does("scene start", name="Docks", zones="Deck; Hold", aspects="Fog", hidden="Trapdoor")
    await gm.does("npc add", name="Lurker", hidden=True)
    await gm.does("npc add", name="Vane", offstage=True)
    await gm.does("npc minions", name="Thugs", count=3, quality="Fair")
    await gm.does("npc minions", name="Guards", count=2, quality="Fair", leader="Ogre")
    await gm.does("vehicle add", name="Sea Wolf")
    await gm.does("note add", title="Map", text="North.")
    await gm.does("character set", character="Bran", mild="Winded")
    if fighting:
        await gm.does("session start")
        await gm.does("conflict start")
        await gm.does("hazard strike", on="Hold", stress=1, repeat=True)
        await gm.does("chase start", fleeing="Mira", pursuing="Ogre")


@pytest.mark.parametrize("fighting", [False, True])
async def test_everything_that_is_offered_can_be_taken_to_its_end(table, fighting):
    await set_the_stage(table, fighting=fighting)
    refused, tried = [], {"NPCs", "More", "Undo", "Next scene", "Paste an NPC's stat block"}
    for route in PAGES:
        for label in [each for each in labels(await tap(table, *route)) if each not in tried]:
            tried.add(label)
            version = await table.version()
            reply = await finish(table.gm, await tap(table, *route, label))
            refused += [(label, each.text) for each in reply.posted if each.refusal]
            if await table.version() > version:
                await table.gm.does("undo", entry=str(version))
    assert not refused, refused


async def test_three_unplayed_beats_are_buttons_and_the_rest_are_in_the_menu(table):
    adventure = b"name: Tale\nscenes: [{name: Quay, calls: [Art vs Fair, Might vs Fair, Guns vs Fair, Fists vs Fair]}]"
    await table.gm.does("adventure import", file=("tale.yaml", adventure))
    await table.gm.does("session start")
    await table.gm.does("scene start", name="Quay")
    for beat, as_buttons in [("Art vs", ["Art", "Might", "Guns"]), ("Fists vs", ["Might", "Guns", "Fists"])]:
        screen = await table.gm("gm")
        assert [label.split()[-3] for label in screen.buttons if " vs " in label] == as_buttons
        assert sum(" vs " in label for label in labels(screen)) == 4
        assert (await table.gm.tap(screen, beat)).cards


async def test_a_clock_is_filled_from_the_first_page_which_stays_open(table):
    await table.gm.does("counter add", name="The Tide", boxes=2, secret=True)
    screen = await tap(table, "The Tide +1")
    assert "1/2" in screen.text
    assert "Back" not in screen.buttons
    screen = await table.gm.press(screen, "The Tide +1")
    assert "2/2" in screen.text
    assert "The Tide +1" not in screen.buttons
    assert not any("Tide" in message.text for message in table.messages())


async def test_a_clock_that_fills_by_itself_is_shown_without_a_button(table):
    await table.gm.does("counter add", name="The Tide", boxes=2, tick="exchange")
    screen = await table.gm("gm")
    assert "0/2" in screen.text
    assert "The Tide +1" not in screen.buttons


async def test_a_running_hazard_can_be_stopped_from_the_first_page(table):
    await table.gm.does("hazard strike", name="Fire", on="Bran", stress=1, repeat=True)
    await table.gm.tap(await table.gm.press(await table.gm("gm"), "Stop a hazard"), "Fire")
    assert "Stop a hazard" not in (await table.gm("gm")).buttons
