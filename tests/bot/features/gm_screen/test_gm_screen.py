"""The GM's screen, and the flows that it offers."""

import pytest

from sidespeak.features.shared.taps import OnFlow, OpenGmScreen
from sidespeak.handlers.flows import FLOWS
from sidespeak.ui import button_ids
from sidespeak_rules.engine import aspects
from sidespeak_rules.state.offer import Offer
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_call import RollCall
from tests.support.screens import can_be_undone, change_to_sotc, finish, labels
from tests.support.table import walk

PAGES = [(), ("NPCs",), ("More",)]


async def tap(table, *route):
    return await table.gm.tap(await table.gm("gm"), *route)


def screen_after(reply):
    """Return the screen that was sent below an action's public messages."""
    assert reply.public
    assert reply.posted[-1].private
    return reply.posted[-1]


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
    bran = next(line for line in (await table.gm("gm")).text.splitlines() if "Bran" in line)
    assert all(each in bran for each in ("7", "1 and 3", "Winded"))


async def test_the_aspects_are_one_tap_away_and_a_compel_is_two_more_and_its_words(table):
    party = await tap(table, "Compel")
    assert all(each in party.text for each in ("Too Stubborn to Drown", "Temple Chorister"))
    form = await table.gm.tap(party, "Bran", "First Over the Rail")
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
    screen = screen_after(await tap(table, "Start the session"))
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
    screen = screen_after(await tap(table, "Give or take fate points", "Bran", "Give 2"))
    screen = screen_after(await table.gm.tap(screen, "Give or take fate points", "Bran", "Take 1"))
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
    assert len(await table.look(lambda game: game.docs.every(Roll))) == 2
    assert sorted(reply.pinged) == sorted([table.bran.id, table.mira.id])


async def test_a_note_is_written_and_handed_to_one_player_only(table):
    await table.gm.fill(await tap(table, "More", "Write a note"), title="The Manifest", text="Forty crates")
    await tap(table, "Hand out a note", "Mira")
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


@pytest.mark.parametrize(("fighting", "sotc_by_post"), [(False, False), (True, False), (True, True)])
async def test_everything_that_is_offered_can_be_taken_to_its_end(table, fighting, sotc_by_post):
    if sotc_by_post:
        await change_to_sotc(table)
        await table.gm.does("campaign pace", pace="post")
    await set_the_stage(table, fighting=fighting)
    refused, tried = [], {"NPCs", "More", "Undo", "Next scene", "Paste an NPC's stat block"}
    tried.add("Add or correct a consequence")  # its form opens with what is already true, so it has its own test
    for route in PAGES:
        for label in [each for each in labels(await tap(table, *route)) if each not in tried]:
            tried.add(label)
            version = await table.version()
            reply = await finish(table.gm, await tap(table, *route, label))
            refused += [(label, each.text) for each in reply.posted if each.refusal]
            if await table.version() > version and can_be_undone(label):
                await table.gm.does("undo", entry=str(version))
    assert not refused, refused


async def start_the_tale(table):
    adventure = b"""
        name: Tale
        scenes:
          - name: Quay
            gm-notes: The clerk lies.
            calls: [Art vs Fair, Might vs Fair, Guns vs Fair, Fists vs Fair, Stealth vs Fair]
            next: [Reef]
          - {name: Reef, calls: [{skill: Art, vs: Good, secret: true}]}
    """
    await table.gm.does("adventure import", file=("tale.yaml", adventure))
    await table.gm.does("session start")
    return screen_after(await tap(table, "Next scene", "Quay"))


async def test_three_unplayed_beats_are_buttons_and_the_rest_have_their_own_menu(table):
    screen = await start_the_tale(table)
    steps = [("Art vs", ["Art", "Might", "Guns"], 3), ("Fists vs", ["Might", "Guns", "Fists"], 2)]
    for beat, as_buttons, in_the_menu in steps:
        assert [label.split()[-3] for label in screen.buttons[:3]] == as_buttons
        assert len(screen.options(f"{in_the_menu} more prepared")) == in_the_menu
        reply = await table.gm.tap(screen, beat)
        assert reply.cards
        screen = screen_after(reply)
        assert screen.options("Aspects, clocks")[-1].startswith("✓")


@pytest.mark.parametrize("pace", ["live", "post"])
async def test_the_screen_moves_below_the_news_and_the_board_and_pings_nobody(table, pace):
    await table.gm("campaign pace", pace=pace)
    first = await start_the_tale(table)
    assert "lies" in first.text
    reply = await table.gm.tap(first, "Start a conflict", "Physical")
    assert first.deleted
    assert screen_after(reply).id > table.board().id
    assert table.gm.id not in reply.pinged
    await table.restart()
    called = await table.gm.tap(screen_after(reply), "Art vs")
    assert sorted(called.pinged) == sorted([table.bran.id, table.mira.id])
    assert "lies" not in screen_after(called).text
    assert "lies" in (await table.gm.tap(screen_after(called), "Full screen")).text
    assert not any("lies" in message.text for message in table.messages())


async def test_the_screen_that_moves_tells_the_gm_what_the_news_leaves_out(table):
    reply = await table.gm.fill(await tap(table, "Next scene", "Start a new scene"), name="Quay")
    assert "Quay" not in screen_after(reply).text
    await table.gm.does("scene prepare", name="Reef", hidden="Trapdoor")
    reply = await tap(table, "Next scene", "Reef")
    assert "Trapdoor" in screen_after(reply).text
    assert "Trapdoor" not in reply.news


async def test_the_scenes_that_follow_are_first_once_a_scene_has_ended(table):
    screen = screen_after(await table.gm.tap(await start_the_tale(table), "End the scene", "with a rest"))
    assert "Reef" in screen.buttons[0]
    assert "Reef" in (await tap(table, "Next scene")).buttons[0]
    await table.gm.press(screen, screen.buttons[0])
    assert (await table.game()).scene.name == "Reef"


async def test_a_prepared_roll_can_ask_one_hero_and_stays_secret(table):
    screen = screen_after(await table.gm.tap(await start_the_tale(table), "Next: Reef"))
    reply = await table.gm.fill(await table.gm.tap(screen, "choose who"), who=["Mira"])
    (call,) = await table.look(lambda game: game.docs.every(RollCall))
    assert (list(call.parties), call.difficulty, call.veiled) == ([(await table.sheet("Mira")).id], 3, True)
    assert screen_after(reply).options("Aspects, clocks")[-1].startswith("✓")


async def test_a_sole_choice_is_asked_only_before_something_big(table):
    await table.gm.does("npc add", name="Lurker", hidden=True)
    await table.gm.does("vehicle add", name="Sea Wolf")
    assert "Sea Wolf" in (await tap(table, "NPCs", "Put people aboard")).result.modal["title"]
    assert labels(await tap(table, "NPCs", "Reveal a hidden NPC")) == ["Lurker"]
    assert (await table.sheet("Lurker")).hidden


async def test_the_whole_party_is_the_main_button_of_an_award(table):
    asked = await tap(table, "Award Advances")
    assert [each["label"] for each in walk(asked.components) if each.get("style") == 1] == ["The whole party"]


async def test_stress_and_consequences_are_corrected_from_what_they_are_now(table):
    await table.gm.does("character set", character="Bran", health="1 3", mild="Winded")
    form = await tap(table, "More", "Correct stress", "Bran", "Health")
    assert [each["value"] for each in form.fields["boxes#0"]["options"] if each.get("default")] == ["1", "3"]
    for boxes, out in [([1, 2], "yes"), ([], "no")]:
        form = await tap(table, "More", "Correct stress", "Bran", "Health")
        await table.gm.fill(form, boxes=list(map(str, boxes)), out=out)
        bran = await table.sheet("Bran")
        assert (list(bran.marks("Health")), bran.out) == (boxes, out == "yes")
    for was, now in [("Winded", ["Sore, and Slow"]), ("Sore, and Slow", [])]:
        form = await tap(table, "More", "correct a consequence", "Bran", "Mild")
        assert form.fields["name"]["value"] == was
        await table.gm.fill(form, "".join(now))
        assert [each.name for each in (await table.sheet("Bran")).wounds.consequences] == now


async def test_a_companion_is_made_and_corrected(table):
    form = await tap(table, "NPCs", "Give someone a companion", "Ogre")
    await table.gm.fill(form, name="Cog", advances="Independent")
    await table.gm.fill(await tap(table, "NPCs", "Correct a companion"), quality="Fair")
    cog = await table.sheet("Cog")
    assert (cog.leader, cog.quality, cog.companion_advances) == ((await table.sheet("Ogre")).id, 2, ["Independent"])


async def test_the_aspects_of_a_large_party_have_pages(table):
    for name in ("Ann", "Bo", "Cy"):
        long = [f"{name} Has a Long Story to Tell About Voyage {number}" for number in range(10)]
        await table.enrol(table.seat(name.lower()), name=name, aspects={"other": long})
    first = await tap(table, "Compel")
    names, second = labels(first), await table.gm.tap(first, "Next")
    assert [*names, *labels(second)] == ["Bran", "Mira", "Ann", "Bo", "Cy"]
    assert "Cy Has" in second.text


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
    await table.gm.press(await table.gm("gm"), "Stop a hazard")
    assert "Stop a hazard" not in (await table.gm("gm")).buttons


async def test_the_button_for_a_card_that_was_answered_in_public_shows_the_screen_as_it_is_now(table):
    card = await table.bran("attack", target="Ogre", modifier=1)
    screen = await table.gm("gm")
    await table.gm.press(card, card.buttons[0])
    before = await table.state()
    now = await table.gm.tap(screen, f"Answer card {card.number}")
    assert now.private
    assert "no longer" in now.text
    assert now.buttons == (await table.gm("gm")).buttons
    assert await table.state() == before


async def test_it_lists_the_scenes_aspects_its_counters_and_the_cards_that_wait_for_players(table):
    await table.gm.does("scene start", name="Market", aspects="Crowded", hidden="Trapdoor")
    await table.gm.does("counter add", name="Money", value=120)
    call = await table.gm("call", skill="Alertness")
    text = (await table.gm("gm")).text
    assert all(each in text for each in ("Crowded", "Trapdoor", "Money 120", f"card {call.number}"))


async def test_full_clocks_give_way_to_one_that_is_running(table):
    for name, value in [("Tide", 2), ("Watch", 2), ("Fuse", 0)]:
        await table.gm.does("counter add", name=name, boxes=2, value=value)
    assert "Fuse +1" in (await table.gm("gm")).buttons


async def test_a_scene_is_prepared_from_next_scene_which_is_a_button_again_once_its_beats_are_played(table):
    page = await table.gm.fill(await tap(table, "Next scene", "Prepare one"), name="Cellar")
    page = await table.gm.fill(await table.gm.tap(page, "A new handout"), "Ledger", "Three crates")
    screen = screen_after(await table.gm.tap(page, "Start it here"))
    assert "Next scene" not in screen.buttons
    assert "Next scene" in screen_after(await table.gm.tap(screen, "Hand out: Ledger")).buttons


async def test_a_menu_of_characters_starts_with_those_in_the_scene(table):
    await table.gm.does("npc add", name="Abbot", offstage=True)
    await table.gm.does("npc add", name="Clerk")
    names = labels(await tap(table, "More", "Correct stress"))
    assert names.index("Clerk") < names.index("Abbot")


async def test_a_prepared_conflict_is_not_offered_during_a_conflict(table):
    page = await table.gm.fill(await tap(table, "Next scene", "Prepare one"), name="Cellar")
    screen = screen_after(await table.gm.tap(page, "A conflict", "Physical", "Start it here"))
    screen = screen_after(await table.gm.tap(screen, "physical conflict"))
    assert not any("physical" in label for label in labels(screen))
    assert any("physical" in label for label in labels(screen_after(await table.gm.tap(screen, "End the conflict"))))
