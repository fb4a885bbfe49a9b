"""A mistyped name is put right with one press, and nothing is typed twice."""

import pytest

from sidespeak.handlers.flows import FLOWS, Write, flow
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import Declared
from sidespeak.slash.options import Who
from sidespeak.ui.panel import Panel, notice
from sidespeak_rules.state.roll import Roll


@pytest.fixture
async def deck(table):
    await table.gm.does("npc add", name="Captain Vane", quality="Fair")
    return table


async def _rolls(table):
    return await table.look(lambda game: game.docs.every(Roll))


async def test_the_button_runs_the_command_once_with_the_right_name(deck):
    before = await deck.state()
    refused = await deck.bran("attack", target="Vame", modifier=2)
    assert (refused.refusal, refused.private, refused.buttons) == (True, True, ["Use Captain Vane"])
    assert await deck.state() == before
    done = await deck.bran.press(refused, "Captain Vane")
    (roll,) = await _rolls(deck)
    assert roll.defence.character == (await deck.sheet("Captain Vane")).id
    assert done.public
    assert refused.deleted or not refused.buttons


async def test_two_mistakes_are_put_right_in_turn(deck):
    first = await deck.bran("roll", what="Fistz", against="Vame")
    second = await deck.bran.press(first, "Use")
    assert second.refusal
    await deck.bran.press(second, "Use")
    assert (await deck.bran.press(first, "Use")).refusal
    (roll,) = await _rolls(deck)
    assert (roll.actor.skill, roll.defence.name) == ("Fists", "Captain Vane")


async def test_the_same_word_is_kept_where_it_is_not_that_name(deck):
    refused = await deck.bran("maneuver", aspect="Vame", target="Vame", skill="Fists")
    assert "“Vame”" in (await deck.bran.press(refused, "Captain Vane")).news


async def test_a_name_that_could_be_several_offers_each(deck):
    await deck.gm.does("npc add", name="Captain Roe", quality="Fair")
    refused = await deck.bran("attack", target="Captain")
    assert refused.buttons == ["Use Captain Vane", "Use Captain Roe"]
    await deck.bran.press(refused, "Roe")
    assert [roll.defence.name for roll in await _rolls(deck)] == ["Captain Roe"]


async def test_an_everyday_word_offers_its_skill(deck):
    await deck.bran.press(await deck.bran("roll", what="sneak"), "Stealth")
    assert [roll.actor.skill for roll in await _rolls(deck)] == ["Stealth"]


async def test_a_hidden_name_is_offered_only_to_the_gm(deck):
    await deck.gm.does("npc add", name="Stowaway", quality="Fair", hidden=True)
    refused = await deck.bran("sheet", character="Stowawya")
    assert not refused.buttons
    assert "Stowaway" not in refused.text
    assert (await deck.gm("sheet", character="Stowawya")).buttons == ["Use Stowaway"]


async def test_it_is_refused_once_the_character_has_gone(deck):
    refused = await deck.bran("attack", target="Vame")
    await deck.gm.does("npc remove", name="Captain Vane")
    assert (await deck.bran.press(refused, "Use")).refusal
    assert not await _rolls(deck)


async def test_it_lapses_at_a_restart(deck):
    refused = await deck.bran("attack", target="Vame")
    await deck.restart()
    assert (await deck.bran.press(refused, "Use")).refusal
    assert not await _rolls(deck)


async def test_it_works_with_no_campaign(server):
    assert (await server.bran.press(await server.bran("roll", what="Superbb"), "Superb")).public


async def test_a_form_can_be_put_right_or_opened_again(deck, monkeypatch):
    def echo(lookup: Lookup, character: Who, reason: str) -> Panel:
        return notice(f"{lookup.character(character).name}|{reason}")

    monkeypatch.delitem(FLOWS, "call")
    flow(
        "call", "Call for a roll", Declared("echo", echo), Write("character", "Who?"), Write("reason", "Why?"), gm=True
    )
    form = await deck.gm.tap(await deck.gm("gm"), "Call for a roll")
    refused = await deck.gm.fill(form, "Vame", "Mutiny")
    assert (await deck.gm.press(refused, "Open the form again")).fields["character"]["value"] == "Vame"
    assert "Captain Vane|Mutiny" in (await deck.gm.press(refused, "Use Captain Vane")).text
