"""A refused form has a way forward, and nothing that was typed in it is lost."""

import pytest

from sidespeak.delivery import action_reply
from sidespeak.delivery.retries_and_limits import DiscordUnreachable

AGAIN = "Open the form again"


@pytest.fixture
async def hit(table):
    return await table.gm.does("attack", target="Mira")


async def test_a_form_whose_card_has_changed_is_not_offered_again(table, hit):
    form = await table.mira.press(hit, "Mild")
    await table.gm.does("invoke", aspect="Hates Bells")
    refused = await table.mira.fill(form, "Bruised")
    assert "You wrote Bruised" in refused.text
    assert AGAIN not in refused.buttons


async def test_a_form_is_not_opened_again_once_its_card_has_changed(table, hit):
    refused = await table.gm.fill(await table.gm.press(await table.gm.press(hit, "More"), "Change"), modifier="lots")
    await table.gm.does("adjust", defence_modifier=2)
    again = await table.gm.press(refused, AGAIN)
    assert not again.result.modal
    assert again.posted[0].refusal


async def test_a_form_that_was_saved_but_not_shown_is_not_offered_again(table, hit, monkeypatch):
    async def unreached(*_):
        raise DiscordUnreachable

    form = await table.mira.press(hit, "Mild")
    monkeypatch.setattr(action_reply, "answer", unreached)
    reply = await table.mira.fill(form, "Bruised")
    assert "That is saved" in reply.text
    assert AGAIN not in reply.buttons


async def test_an_npc_that_concedes_by_its_button_is_asked_to_whom(table):
    await table.gm.does("conflict start")
    await table.gm.does("conflict next")
    actions = await table.gm.press(await table.gm("status"), "Act")
    asked = await table.gm.fill(await table.gm.tap(actions, "More", "Concede"), "I flee")
    assert asked.buttons == ["Bran", "Mira"]
    offer = await table.gm.press(asked, "Mira")
    assert "I flee" in offer.news
    assert offer.pinged == [table.mira.id]
