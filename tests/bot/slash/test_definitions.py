"""Discord's limits on commands and autocomplete, which simcord does not enforce."""

import re

NAME = re.compile(r"[-_a-z0-9]{1,32}")


def size(definition):
    parts = [*definition.get("options", ()), *definition.get("choices", ())]
    return sum(len(str(definition.get(key, ""))) for key in ("name", "description", "value")) + sum(map(size, parts))


def check(definition):
    options, choices = definition.get("options", []), definition.get("choices", [])
    assert NAME.fullmatch(definition["name"])
    assert 1 < len(definition["description"]) <= 100
    assert not definition["description"].endswith(("…", "...")), "discord.py cut it short"
    assert len(options) <= 25
    assert len(choices) <= 25
    assert not (choices and definition.get("autocomplete"))
    assert len({option["name"] for option in options}) == len(options)
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    for option in options:
        check(option)


async def test_every_command_is_within_discords_limits(server):
    (sync,) = [request.json for request in server.env.http_requests if request.method == "PUT"]
    assert 30 < len(sync) <= 100
    on_messages = [each for each in sync if each["type"] == 3]
    assert 0 < len(on_messages) <= 5
    assert all(len(each["name"]) <= 32 and not each.get("description") for each in on_messages)
    for definition in (each for each in sync if each not in on_messages):
        check(definition)
        assert size(definition) <= 8000


async def test_the_bot_needs_no_privileged_intent(server):
    assert [name for name, wanted in server.bot.intents if wanted] == ["guilds"]


async def test_every_autocomplete_is_within_discords_limits(table):
    for at in range(30):
        await table.gm.does("npc add", name=f"{at} " + "😀" * 57, aspects="😀" * 100)
    for command in table.bot.tree.walk_commands():
        for option in (each for each in getattr(command, "parameters", ()) if each.autocomplete):
            offered = await table.gm.suggestions(command.qualified_name, option.display_name)
            assert len(offered) <= 25
            assert all(
                0 < len(str(each[part]).encode("utf-16-le")) <= 200 for each in offered for part in ("name", "value")
            )


async def test_what_autocomplete_offers_is_accepted(table):
    skills = await table.bran.suggestions("roll", "what")
    assert skills[0] == {"name": "Weapons ‧ Good (+3)", "value": "Weapons"}
    assert [each["value"] for each in await table.bran.suggestions("roll", "what", "tin")] == ["Tinkerer", "Contacting"]
    (difficulty,) = await table.bran.suggestions("roll", "vs", "fair")
    await table.bran.does("roll", what=skills[0]["value"], vs=difficulty["value"])
    await table.bran.does("roll", what=skills[0]["name"])
    (aspect,) = await table.bran.suggestions("invoke", "aspect", "stub")
    (card,) = await table.bran.suggestions("invoke", "card")
    await table.bran.does("invoke", aspect=aspect["value"], card=card["value"])
    await table.bran.does("undo", entry=(await table.bran.suggestions("undo", "entry"))[0]["value"])


async def test_a_dice_expression_is_not_swapped_for_a_suggestion(table):
    for typed in ("+3", "3", "Good", "Weapons+1"):
        assert all(each["value"] == typed for each in await table.bran.suggestions("roll", "what", typed))
