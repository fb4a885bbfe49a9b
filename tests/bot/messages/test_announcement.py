"""One action draws each card and board once, however many messages need it."""

from unittest import mock

from sidespeak.features.board import board_message
from sidespeak.features.status import views as status_views


async def test_by_post_a_card_is_drawn_once_for_its_message_and_its_notification(table):
    await table.gm.does("campaign pace", pace="post", hours=24)
    with mock.patch.object(status_views, "card", wraps=status_views.card) as drawing:
        hit = await table.gm.does("attack", target="Mira")
    assert hit.pinged == [table.mira.id]
    assert drawing.call_count == 1


async def test_an_attack_in_a_conflict_builds_the_board_once(table):
    await table.gm.does("conflict start")
    with mock.patch.object(board_message, "build", wraps=board_message.build) as building:
        await table.bran.does("attack", target="Ogre")
    assert building.call_count == 1
