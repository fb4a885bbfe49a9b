"""The mechanism that fills in a command by tapping, tried through the flow that calls for a roll and a few others."""

import pytest

from sidespeak.handlers.flows import FLOWS, Pick, Tick, Write, flow, offering
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import Declared
from sidespeak.ui.panel import Panel, notice
from sidespeak_rules.state.roll_call import RollCall
from tests.support.table import walk


async def calls(table):
    return await table.look(lambda game: game.docs.every(RollCall))


async def call_form(table):
    return await table.gm.tap(await table.gm("gm"), "Call for a roll", "Alertness", "Good")


async def test_a_flow_does_what_the_typed_command_does_and_then_leaves_the_screen(table):
    screen = await table.gm("gm")
    form = await table.gm.tap(screen, "Call for a roll", "Alertness", "Good")
    reply = await table.gm.fill(form, who=["Mira"])
    tapped = await table.undoable_state()
    assert reply.pinged == [table.mira.id]
    assert screen.deleted

    await table.gm.does("undo")
    await table.gm.does("call", skill="Alertness", vs="Good", who_="Mira")
    assert len(await table.undoable_state()) == len(tapped)
    (call,) = await calls(table)
    assert list(call.parties) == [(await table.sheet("Mira")).id]


async def test_a_flow_goes_on_after_a_restart(table):
    asked = await table.gm.tap(await table.gm("gm"), "Call for a roll", "Alertness")
    await table.restart()
    form = await table.gm.tap(asked, "Good")
    await table.restart()
    await table.gm.fill(form)
    assert len(await calls(table)) == 1


async def test_a_long_menu_has_pages_and_back_undoes_one_pick(table):
    first = await table.gm.tap(await table.gm("gm"), "Call for a roll")
    last_skill = [*(await table.game()).rules.skills][-1]
    asked = await table.gm.tap(first, "Next", last_skill)
    assert last_skill in asked.text
    assert "Call for a roll" in (await table.gm.tap(asked, "Back", "Back")).buttons


async def test_a_secret_pick_is_not_shown_in_public(table):
    reply = await table.gm.fill(await call_form(table), secret="yes")
    assert "Alertness" in reply.news
    assert "Good" not in reply.news


async def test_a_refused_form_opens_again_with_its_answers(table):
    form = await call_form(table)
    await table.gm.does("character retire", character="Mira")
    refused = await table.gm.fill(form, who=["Bran", "Mira"], secret="yes")
    assert refused.refusal
    assert not await calls(table)
    again = await table.gm.press(refused, "Open the form again")
    assert [each["value"] for each in again.fields["secret"]["options"] if each.get("default")] == ["yes"]
    await table.gm.fill(again, who=["Bran"])
    assert len(await calls(table)) == 1


async def test_a_gm_who_has_handed_over_can_go_no_further(table):
    screen, form = await table.gm("gm"), await call_form(table)
    await table.gm.does("campaign gm", gm=table.stranger)
    assert (await table.gm.tap(screen, "Call for a roll")).refusal
    assert (await table.gm.fill(form)).refusal
    assert not await calls(table)


def echo(_lookup: Lookup, name: str, step: str = "", zone: str = "", hat: str = "", loud: bool = False) -> Panel:
    return notice(f"Got {name}|{step}|{zone}|{hat}|{loud}")


@pytest.fixture
def in_place_of_the_call(monkeypatch):
    """Put a flow of the test's own behind the button that calls for a roll."""

    def declare(*steps):
        monkeypatch.delitem(FLOWS, "call")
        flow("call", "Call for a roll", Declared("echo", echo), *steps, gm=True)

    return declare


async def test_a_pick_that_has_gone_is_asked_again(table, in_place_of_the_call):
    names = ["Ann", "Bo"]
    in_place_of_the_call(Pick("name", "Who?", lambda _lookup, _given: names))
    asked = await table.gm.tap(await table.gm("gm"), "Call for a roll")
    names.remove("Ann")
    refused = await table.gm.tap(asked, "Ann")
    assert refused.refusal
    assert refused.posted[-1].buttons == ["Bo", "Back"]


@pytest.mark.parametrize("step", ["1", "-1"])
async def test_a_negative_number_is_not_taken_for_a_positive_one(table, in_place_of_the_call, step):
    in_place_of_the_call(Pick("name", "How many?", offering("1", "-1")))
    assert f"Got {step}|" in (await table.gm.tap(await table.gm("gm"), "Call for a roll", step)).text


async def test_a_step_with_nothing_to_choose_is_not_asked(table, in_place_of_the_call):
    in_place_of_the_call(
        Pick("name", "Who?", offering("Ann", "Bo")),
        Pick("zone", "Where?", offering(), skip="Anywhere"),
        Pick("step", "How?", offering("Fast"), confirms=True),
        Tick("hat", "Hats", offering(), several=True),
    )
    done = await table.gm.tap(await table.gm("gm"), "Call for a roll", "Ann", "Back", "Ann", "Fast")
    assert "Got Ann|Fast|||False" in done.text
    assert "Call for a roll" in (await table.gm.tap(done, "Back")).buttons


async def test_a_form_needs_its_required_answers_and_keeps_within_discords_limits(table, in_place_of_the_call):
    many = offering(*(f"Hat {number}" for number in range(11)))
    in_place_of_the_call(
        Write("name", "Name"),
        Tick("hat", "Hat", many),
        Tick("zone", "Zone", offering("Deck"), skip="Nowhere"),
        Tick("step", "Step", offering("Fast")),
    )
    form = await table.gm.tap(await table.gm("gm"), "Call for a roll")
    assert all(2 <= len(each["options"]) <= 10 for each in walk(form.result.modal["components"]) if each["type"] == 21)
    refused = await table.gm.fill(form, name=" ", hat="Hat 3")
    assert refused.refusal
    again = await table.gm.press(refused, "Open the form again")
    assert "Got Ann|||Hat 3|False" in (await table.gm.fill(again, name="Ann")).text
