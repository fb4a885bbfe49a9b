"""A campaign too large for one file is exported in parts, and restored from them."""

import pytest
from sqlalchemy import func, select

from sidespeak.exports import parts as export_parts
from sidespeak.storage import tables, uploaded_parts, whole_campaigns
from sidespeak.storage.journal_pages import lines_of
from tests.support.pictures import picture

LIMIT, HOUR = 4000, 3600


async def files(reply):
    return [(each.filename, await each.read()) for message in reply.posted for each in message.handle.attachments]


@pytest.fixture
async def parts(table, monkeypatch):
    monkeypatch.setattr(export_parts, "PART_BYTES", LIMIT)
    await table.gm.does("note add", title="Chart", text="The reef", picture=("chart.png", picture(size=(100, 100))))
    made = await files(await table.gm("campaign export"))
    assert len(made) == 3
    return made


async def send(seat, *parts, **options):
    """Send each part in turn, and return the last reply."""
    return [await seat("campaign restore", file=part, **options) for part in parts][-1]


async def everything(table, channel=None):
    _, copy = await whole_campaigns.snapshot(table.bot.database, (channel or table.channel).id, lambda game: None)
    return copy.documents, list(lines_of(copy.journal)), copy.pictures


async def rows(table, counted=tables.export_parts):
    return await table.bot.database.read(lambda each: each.scalar(select(func.count()).select_from(counted)))


@pytest.fixture
async def empty(table):
    channel = table.guild.create_text_channel("empty")
    await table.env.settle()
    return channel


async def test_each_part_is_under_the_limit_and_has_a_private_message_of_its_own(table, parts):
    reply = await table.gm("campaign export")
    assert not reply.public
    for number, message in enumerate(reply.posted, start=1):
        (attachment,) = message.handle.attachments
        assert f"{number} of 3" in message.text
        assert attachment.filename.endswith(f".part-{number}-of-3.sidespeak")
        assert len(await attachment.read()) <= LIMIT
    assert await files(reply) == parts, "an unchanged campaign gives the same parts, so they can be mixed"


async def test_parts_restore_whole_in_any_order_with_a_repeat_and_a_restart(table, parts, empty):
    first, second, third = parts
    assert "I still need parts 1 and 2" in (await send(table.gm, third, channel=empty)).text
    assert "I already had part 3 of 3" in (await send(table.gm, third, channel=empty)).text
    await table.restart()
    waiting = await send(table.gm, first, channel=empty)
    assert "I still need part 2" in waiting.text
    assert not waiting.public
    assert await rows(table, tables.campaigns) == 1

    assert "The Reef is restored" in (await send(table.gm, second, channel=empty)).all_text

    assert await everything(table, empty) == await everything(table)
    assert await rows(table) == 0


async def test_parts_replace_a_campaign_only_after_the_question_which_a_restart_does_not_waste(table, parts):
    await table.gm.does("award-advance")
    await send(table.gm, *parts)
    await table.restart()
    question = await send(table.gm, parts[0])
    assert (await table.sheet("Bran")).advances == 1

    await table.gm.press(question, "Replace it")

    assert (await table.sheet("Bran")).advances == 0
    assert await rows(table) == 0


async def test_a_part_of_another_export_is_kept_apart(table, parts, empty):
    before = await everything(table)
    await table.gm.does("award-advance")
    later = await files(await table.gm("campaign export"))

    reply = await send(table.gm, parts[0], parts[1], later[2], channel=empty)

    assert "parts of a different export" in reply.text
    assert "I still need parts 1 and 2" in reply.text
    await send(table.gm, parts[2], channel=empty)
    assert await everything(table, empty) == before


async def test_a_damaged_part_is_refused_and_the_others_are_kept(table, parts, empty):
    name, content = parts[2]
    await send(table.gm, parts[0], parts[1], channel=empty)
    assert "part is damaged" in (await send(table.gm, (name, content[:-1]), channel=empty)).text
    assert "is restored" in (await send(table.gm, parts[2], channel=empty)).all_text


async def test_each_part_takes_the_right_to_restore(table, parts, empty):
    assert "Only the GM" in await table.bran.is_refused("campaign restore", file=parts[0])
    assert "Manage Channels" in (await send(table.bran, parts[0], channel=empty)).text
    assert await rows(table) == 0


async def test_nobody_can_finish_a_restore_with_parts_that_someone_else_sent(table, parts, empty):
    await send(table.gm, parts[0], parts[1], channel=empty)
    reply = await send(table.seat("manager", manager=True), parts[2], channel=empty)
    assert "I still need parts 1 and 2" in reply.text


async def test_parts_are_kept_for_a_day_after_the_latest(table, parts):
    await send(table.gm, parts[0])
    await table.env.advance_time(20 * HOUR)
    await send(table.gm, parts[1])
    await table.env.advance_time(20 * HOUR)
    assert await rows(table) == 2
    await table.env.advance_time(11 * HOUR)
    assert await rows(table) == 0


async def test_a_question_whose_parts_have_gone_replaces_nothing(table, parts):
    await table.gm.does("award-advance")
    question = await send(table.gm, *parts)
    await uploaded_parts.sweep(table.bot.database, now=2**40)
    assert "no longer have" in (await table.gm.press(question, "Replace it")).all_text
    assert (await table.sheet("Bran")).advances == 1


async def test_one_person_cannot_fill_the_database_with_parts(table, parts, monkeypatch):
    monkeypatch.setattr(uploaded_parts, "MOST_BYTES", LIMIT)
    await send(table.gm, parts[0])
    assert "unfinished restores" in await table.gm.is_refused("campaign restore", file=parts[1])
    assert await rows(table) == 1


async def test_delete_waits_until_every_part_is_delivered(table, parts, empty, weather):
    before, question = await everything(table), await table.gm("campaign delete")
    assert "Save all 3 parts" in question.text
    faults = iter([None, None, "503", "503", "503"])  # the last part fails each of its three tries
    weather.fault = lambda _method, path: next(faults, None) if path.startswith("/webhooks/") else None

    refused = await table.gm.press(question, "Delete it")

    assert "part 3" in refused.all_text
    assert await everything(table) == before
    handed = await files(await table.gm.press(await table.gm("campaign delete"), "Delete it"))
    assert await rows(table, tables.campaigns) == 0
    await send(table.gm, *handed)
    assert await everything(table) == before
