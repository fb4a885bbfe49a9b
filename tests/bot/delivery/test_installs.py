"""An app on someone's own account follows them into servers that never let it in."""

import pytest
from simcord import interactions


@pytest.fixture
def on_their_account(monkeypatch):
    """From when it is called, every interaction says that only its user has installed the app."""
    usual = interactions.base_payload

    def payload(backend, **parts):
        record, data = usual(backend, **parts)
        return record, data | {"authorizing_integration_owners": {"1": str(parts["user_id"])}}

    return lambda: monkeypatch.setattr(interactions, "base_payload", payload)


async def test_only_dice_odds_help_and_privacy_can_be_installed_on_an_account(server):
    (sync,) = [request.json for request in server.env.http_requests if request.method == "PUT"]
    anywhere = {each["name"] for each in sync if (each["integration_types"], each["contexts"]) != ([0], [0])}
    assert anywhere == {"roll", "odds", "help", "privacy"}


async def test_from_an_account_they_touch_no_campaign_and_the_rest_are_refused(table, on_their_account):
    manager = table.seat("manager", manager=True)
    await table.gm.does("campaign rules", bonus_dice="flat")
    before, version = await table.state(), await table.version()
    table.guild.remove_member(table.gm.member)
    on_their_account()

    assert "Bran" not in (await table.bran("roll")).text
    assert "no campaign here" in (await table.bran("odds", what="Weapons")).text
    page = await table.bran("help", topic="Dice")
    assert "best four count" in (await table.bran.press(page, "Read more")).text
    assert "Good" not in str(await table.bran.suggestions("roll", "what"))
    assert "in the server" in await manager.is_refused("campaign gm", gm=manager)
    assert "in the server" in await manager.is_refused("campaign start", name="Mine")
    assert (await table.state(), await table.version()) == (before, version)
