"""Discord's rate limits are obeyed, and play goes on when they end."""

import pytest

from sidespeak import logs
from sidespeak.delivery import retries_and_limits
from tests.support.limits import Limits, Rate
from tests.support.wired import until

POSTS, EDITS = "POST /channels/*", "PATCH /channels/*"
TWENTY_MINUTES = 1200


def boards(table):
    return [each.text for each in table.messages() if each.is_board]


@pytest.mark.parametrize("longest_wait", [0.1, 60], ids=["left for later", "waited for"])
async def test_posting_goes_on_after_a_global_limit_that_outlasts_the_timeout(fight, monkeypatch, longest_wait):
    monkeypatch.setattr(retries_and_limits, "TIMEOUT", 0.5)
    monkeypatch.setattr(retries_and_limits, "LONGEST_WAIT", longest_wait)
    fight.stand_in.limits.refuse(0.8, is_global=True)
    await fight.bran.press(fight.board(), "End turn")
    await until(lambda: len(boards(fight)) == 1 and "Bran's turn" not in boards(fight)[0])
    assert len(fight.stand_in.received("*", 429)) == 1


@pytest.mark.parametrize("how", [{"is_global": True}, {"by_cloudflare": True}], ids=str)
async def test_nothing_is_asked_during_a_long_global_limit(fight, how):
    fight.stand_in.limits.refuse(TWENTY_MINUTES, **how)
    await fight.gm.does("scene aspect", name="Smoke")
    await fight.gm.does("conflict next")
    assert len(fight.stand_in.received("* /channels/*")) == 1


async def test_a_tap_still_gets_its_card_during_a_long_global_limit(fight):
    fight.stand_in.limits.refuse(TWENTY_MINUTES, is_global=True)
    (card,) = (await fight.bran.press(fight.board(), "Ogre")).cards
    assert "Attack" in card.text


async def test_an_edit_that_must_wait_is_not_asked_again_and_holds_up_no_turn(fight):
    fight.stand_in.limits.refuse(TWENTY_MINUTES, EDITS, code=30046)
    for name in ("Smoke", "Fire"):
        await fight.gm.does("scene aspect", name=name)
    await fight.gm.does("conflict next")
    assert "Fire" in fight.board().text
    assert len(fight.stand_in.received(EDITS)) == 1


async def test_an_edit_that_had_to_wait_is_made_when_the_limit_ends(fight, monkeypatch):
    monkeypatch.setattr(retries_and_limits, "LONGEST_WAIT", 0.1)
    fight.stand_in.limits.refuse(0.5, EDITS)
    await fight.gm.does("scene aspect", name="Smoke")
    await until(lambda: "Smoke" in fight.board().text)
    assert len(fight.stand_in.received(EDITS, 429)) == 1


@pytest.mark.parametrize(("code", "edited"), [(30046, True), (0, False)], ids=["on old messages", "on the channel"])
async def test_a_limit_holds_back_only_the_edits_that_it_covers(fight, code, edited):
    fight.stand_in.limits.refuse(TWENTY_MINUTES, f"{EDITS}/{fight.board().id}", code=code)
    await fight.gm.does("scene aspect", name="Smoke")
    await fight.gm.does("conflict next")
    await fight.gm.does("scene aspect", name="Fire")
    assert ("Fire" in fight.board().text) == edited


async def test_a_limit_in_one_channel_holds_back_no_other(fight):
    fight.stand_in.limits.refuse(TWENTY_MINUTES, f"POST /channels/{fight.channel.id}/*")
    await fight.gm.does("conflict next")
    other = fight.guild.create_text_channel("other")
    await fight.gm("campaign start", channel=other, name="Other")
    await fight.gm("scene start", channel=other, name="Docks")
    assert "Docks" in fight.board(other).text


async def test_a_run_of_turns_keeps_within_the_limits_in_the_headers(fight):
    fight.stand_in.limits = Limits(posts=Rate(2, 0.3), edits=Rate(2, 0.3), deletes=Rate(2, 0.3))
    for _ in range(5):
        await fight.gm.does("conflict next")
    assert len(fight.stand_in.received(POSTS, 200)) >= 5
    assert not fight.stand_in.received("*", 429)
    assert len(boards(fight)) == 1


async def test_a_post_that_uses_up_a_long_limit_counts_as_sent_and_holds_up_nothing(fight):
    fight.stand_in.limits = Limits(posts=Rate(1, TWENTY_MINUTES))
    await fight.gm.does("conflict next")
    await fight.gm.does("scene aspect", name="Smoke")
    assert "Smoke" in fight.board().text


async def test_nothing_more_is_asked_once_a_long_limit_is_used_up(fight):
    fight.stand_in.limits = Limits(edits=Rate(2, TWENTY_MINUTES))
    for name in ("Smoke", "Fire", "Flood"):
        await fight.gm.does("scene aspect", name=name)
    assert [each.status for each in fight.stand_in.received(EDITS)] == [200, 200]
    await fight.gm.does("conflict next")
    assert "Flood" in fight.board().text


async def test_a_post_goes_out_when_a_long_limit_that_was_used_up_ends(fight, monkeypatch):
    monkeypatch.setattr(retries_and_limits, "LONGEST_WAIT", 0.1)
    fight.stand_in.limits = Limits(posts=Rate(1, 0.5))
    for _ in range(3):
        await fight.gm.does("conflict next")
    await until(lambda: len(boards(fight)) == 1 and "Bran's turn" in boards(fight)[0])
    assert not fight.stand_in.received("*", 429)


async def test_the_log_of_a_limit_on_an_answer_does_not_hold_its_token(fight, caplog):
    fight.stand_in.limits.refuse(TWENTY_MINUTES, "* /webhooks/*")
    await fight.gm("campaign ruleset")
    token = fight.stand_in.received("*", 429)[0].line.split("/")[3]
    logged = "\n".join(map(logs.Redacting([]).format, caplog.records))
    assert "Discord has limited" in logged
    assert token not in logged
