"""Emoji, clickable commands and portraits, and the text that stands in for each."""

import re

import discord
from discord import app_commands

from sidespeak.ui import emoji_ids
from tests.support.pictures import picture
from tests.support.table import Table


def uploads(table):
    return [each.json["name"] for each in table.requests() if each.method == "POST" and "emojis" in each.path]


async def test_dice_and_boxes_are_the_applications_emoji(table):
    table.dice("+-0+", "0000")
    card = await table.gm("attack", target="Bran", modifier=1)
    assert re.findall(r"<:(\w+):\d+>", card.markdown)[:4] == ["fudge_plus", "fudge_minus", "fudge_blank", "fudge_plus"]
    assert re.findall(r"<:(box\w+):\d+>", card.markdown) == ["box_1", "box_2", "box_3"]


async def test_only_the_missing_emoji_are_uploaded(server):
    assert uploads(server) == list(emoji_ids.EMOJI)
    del server.env.backend.application_emojis[server.bot.discord_ids.emoji["box_2"]]
    await server.restart()
    assert uploads(server)[len(emoji_ids.EMOJI) :] == ["box_2"]


async def test_text_stands_in_when_discord_refuses_the_emoji(tmp_path, errors):
    table = Table(f"sqlite:///{tmp_path / 'sidespeak.db'}")
    table.env.inject_error("POST", "/applications/*/emojis", status=400, code=30008)
    await table.open()
    table.dice("+-00")
    assert "` + ` ` − ` ` 0 ` ` 0 `" in (await table.bran("roll")).markdown
    await table.close()


async def test_commands_in_help_and_refusals_can_be_clicked_but_not_in_someones_words(table):
    assert re.search(r"</attack:\d+>", (await table.bran("help")).markdown)
    assert re.search(r"or </character create:\d+>\.", (await table.stranger("sheet")).markdown)
    refused = await table.bran("attack", target="try /undo now")
    assert ("try /undo now" in refused.markdown, "</undo" in refused.markdown) == (True, False)


async def test_a_card_shows_its_actors_portrait_through_its_edits_if_files_are_allowed(table):
    await table.bran.does("character portrait", picture=("a.png", picture()))
    assert not (await table.bran("roll", what="Fists")).handle.attachments
    await table.allow_pictures()
    card = await table.bran("attack", target="Ogre", modifier=2)
    await table.bran.does("invoke", aspect="Stubborn")
    await table.gm.press(card, "More")
    await table.gm.does("accept", taken_out=True)
    assert len(card.handle.attachments) == 1


async def test_a_hidden_attackers_card_has_no_portrait(table):
    await table.allow_pictures()
    await table.gm.does("npc add", name="Shade", hidden=True)
    await table.gm.does("character portrait", character="Shade", picture=("a.png", picture()))
    (card,) = (await table.gm.does("attack", target="Bran", as_="Shade")).cards
    assert not card.handle.attachments


async def test_every_number_and_text_option_carries_a_limit(server):
    commands = [each for each in server.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]
    kinds = discord.AppCommandOptionType.integer, discord.AppCommandOptionType.string
    free = [option for each in commands for option in each.parameters if option.type in kinds and not option.choices]
    assert len(free) > 300
    assert [(option.command.qualified_name, option.name) for option in free if option.max_value is None] == []


async def test_the_builders_problems_are_right_above_its_buttons(table):
    panel = await table.stranger.fill(await table.stranger("character create"), name="Pell")
    form = await table.stranger.tap(panel, "More", "Background")
    panel = await table.stranger.fill(form, "\n".join(["So it went."] * 330))
    panel = await table.stranger.fill(await table.stranger.press(panel, "Skills"), great="Wepons")
    *_, last = (each for each in panel.components[0]["components"] if "content" in each)
    assert last["content"].startswith("**⚠️**")
    assert "Wepons" in last["content"]


async def test_the_builder_takes_a_radio_check_boxes_and_a_portrait_that_waits_for_the_gm(table):
    await table.allow_pictures()
    kinds, seat = discord.ComponentType, table.stranger
    form = await seat("character create")
    assert form.fields["talents"]["type"] == kinds.radio_group.value
    panel = await seat.fill(form, name="Pell", talents="somatic magus and tinkerer")
    form = await seat.press(panel, "Gear")
    boxes = [each for each in form.fields.values() if each["type"] == kinds.checkbox_group.value]
    ticked = [boxes[0]["options"][0]["value"], boxes[-1]["options"][-1]["value"]]
    panel = await seat.fill(form, catalog=ticked)
    await seat.press(panel, "More")
    refused = await seat.fill(await seat.press(panel, "portrait"), "Born at sea.", portrait=("a.png", b"no picture"))
    assert (refused.refusal, "Born at sea." in refused.text) == (True, True)
    panel = await seat.fill(await seat.press(panel, "portrait"), portrait=("a.png", picture()))
    (request,) = (await seat.press(panel, "Ask the GM")).cards
    await table.gm.fill(await table.gm.press(request, "Send back"), "Think again")
    (request,) = (await seat.press(await seat("character create"), "Ask the GM")).cards
    assert request.handle.attachments
    await table.gm.press(request, "Approve")
    pell = await table.sheet("Pell")
    assert (pell.sheet.talents, [item.name for item in pell.sheet.gear]) == (["somatic magus", "tinkerer"], ticked)
    assert (await seat("character portrait")).handle.attachments
