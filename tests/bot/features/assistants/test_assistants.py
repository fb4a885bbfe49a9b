"""Assistant GMs, through the real bot."""

from sidespeak.messages import all_words, stale_messages
from sidespeak.messages.announcement import Announcement
from sidespeak.messages.outbox import Origin, plan_outbox
from sidespeak_rules import Game
from sidespeak_rules.moves.campaign.assistants import AddAssistant, RemoveAssistant
from sidespeak_rules.moves.campaign.notes import AddNote
from tests.bot.whole_games.test_secrets import assert_player_learns_nothing, plant
from tests.support.screens import labels
from tests.support.secrets import leaks, seen


async def test_any_gm_answers_once_and_only_the_main_gm_is_pinged(table):
    helper = table.stranger
    assert (await table.gm.does("campaign gm", assistant=helper)).pinged == [helper.id]
    assert f"<@{helper.id}>" in (await table.bran("campaign gm")).text
    assert f"<@{helper.id}>" in (await helper.tap(await helper("gm"), "More", "Assistant GMs")).text
    assert (await table.bran("attack", target="Ogre", modifier=1)).pinged == [table.gm.id]
    for seat in (table.gm, helper):
        assert any(label.startswith("Answer card") for label in labels(await seat("gm")))
    await helper.does("accept")
    await table.gm.is_refused("accept")
    assert (await helper.does("maneuver", as_="Ogre", skill="Might", aspect="Rubble")).pinged == []


async def test_an_assistant_may_export_but_not_destroy_the_campaign(table):
    helper = table.stranger
    await table.gm.is_refused("campaign gm", gm=helper, assistant=table.bran)
    await table.gm.does("campaign gm", assistant=helper)
    assert not (await helper("campaign export")).refusal
    await helper.is_refused("campaign delete")
    await helper.is_refused("campaign restore", file=("a.json", b"{}"))
    await helper.is_refused("campaign gm", gm=helper)


async def test_a_removed_assistant_learns_no_secret(table):
    """One assistant plants every secret. Another plays Bran, and keeps the screens that they had open."""
    gm, bran = table.gm, table.bran
    await gm.does("campaign gm", assistant=bran)
    thread = await table.thread(private=True)
    await bran.does("note add", channel=thread, title="zqx prep", text="zqx idea", secret=False)
    await gm.does("campaign gm", assistant=table.stranger)
    table.gm = table.stranger
    await plant(table)
    table.gm = gm
    await bran.does("note add", title="zqx mine", text="zqx thought")
    opens = [("gm", {}), ("note list", {}), ("note show", {"title": "zqx mine"}), ("npc list", {}), ("log", {})]
    opens += [("scene list", {}), ("counter list", {}), ("status", {}), ("who", {}), ("session recap", {})]
    screens = []
    for command, options in opens:
        offered = labels(await bran(command, **options))
        screens += [(await bran(command, **options), label) for label in offered[:8]]
    assert leaks(await seen(await bran("note list"))), "the markers were there to find"

    reply = await gm.does("campaign gm", remove=bran)
    await gm.does("campaign gm", remove=table.stranger)

    assert any(f"<#{thread.id}>" in message.markdown for message in reply.posted)
    await assert_player_learns_nothing(table, "removed")
    for seat in (bran, table.stranger):
        for command in ("log", "note list", "campaign book", "undo"):
            for message in (await seat(command, channel=thread if seat is bran else None)).posted:
                assert not leaks(await seen(message)), command
    for screen, label in screens:
        before = await seen(screen)
        pressed = await bran.tap(screen, label)
        assert not pressed.result.modal or not leaks(str(pressed.result.modal)), label
        for message in [*pressed.posted, *([] if screen.deleted else [screen])]:
            assert (now := await seen(message)) == before or not leaks(now), label


async def test_a_removed_assistant_cannot_turn_a_page_or_answer_a_question(table):
    helper = table.stranger
    await table.gm.does("campaign gm", assistant=helper)
    for count in (14, 14):
        await helper.does("npc copy", name="Ogre", count=count)
    menu = await helper.tap(await helper("gm"), "More", "See a character sheet")
    question = await helper("sheet", character="Ogr 3x")
    await table.gm.does("campaign gm", remove=helper)
    assert (await helper.tap(menu, "Next")).refusal
    assert (await helper.press(question, question.buttons[0])).refusal


def test_a_late_direct_message_is_not_sent_to_a_removed_assistant():
    game = Game.new("The Isles", 1, narrator=all_words.narrator)
    game.play(1, AddAssistant(2))
    played = game.play(2, AddNote("Plot", "Text"))
    outboxes = [plan_outbox(Announcement(played.table, played.events), Origin(7, 7, 1)) for _ in range(2)]
    stale_messages.drop_stale_parts(outboxes[0], Announcement(game.table(2)), None, {})
    game.play(1, RemoveAssistant(2))
    stale_messages.drop_stale_parts(outboxes[1], Announcement(game.table(2)), None, {})
    assert [[call.users for call in each.calls] for each in outboxes] == [[[2]], []]
