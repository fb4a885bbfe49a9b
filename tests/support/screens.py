"""Following the routes through a private screen, as someone would who tries everything on it."""

import discord

from tests.support.table import walk

_TURNS_BACK = ("Back", "Previous", "Next (")


def labels(message):
    """Return what can be chosen on a message, leaving out what only leads back or turns a page."""
    found = [*message.buttons, *(option for menu in message.menus for option in message.options(menu))]
    return [label for label in dict.fromkeys(found) if not label.startswith(_TURNS_BACK)]


def is_a_question(message):
    """Say whether a message is a step of a flow, on which every control but Back carries the same flow on."""
    ids = [each["custom_id"] for each in walk(message.components) if each["type"] == 2 and each["label"] != "Back"]
    ids += [option["value"] for menu in message.menus.values() for option in menu["options"]]
    flows = {each.split('"')[1] if each.startswith("OnFlow") else "" for each in ids if not each.startswith("TurnPage")}
    return len(flows) == 1 and "" not in flows


async def fill_in(seat, form, text="Plain Words"):
    """Send a form with some text in each required box that is empty, and Bran or else the first of each list ticked."""
    answers = {}
    for key, field in form.fields.items():
        if field["type"] == discord.ComponentType.text_input.value and field.get("required") and not field.get("value"):
            answers[key] = text
        elif key.endswith("#0") or field["type"] == discord.ComponentType.string_select.value:
            values = [option["value"] for option in field["options"]]
            answers[key] = ["Bran"] if "Bran" in values else values[:1]
    return await seat.fill(form, **answers)


async def finish(seat, reply):
    """Take a flow to its end with the first choice at each step, and return the last reply."""
    while not reply.result.modal and reply.answer and not reply.deleted and is_a_question(reply):
        reply = await seat.tap(reply, labels(reply)[0])
    return await fill_in(seat, reply) if reply.result.modal else reply


async def change_to_sotc(table):
    """Change the campaign to the book's rules, and agree to what that does to the sheets."""
    asked = await table.gm("campaign ruleset", file=("rules.yaml", b"name: Pulp\nbased-on: sotc"))
    await table.gm.press(asked, asked.buttons[0])
    assert (await table.game()).rules.based_on == "sotc"


def can_be_undone(label):
    """No undo reaches the safety tools."""
    return label not in ("Pause the game", "Resume the game", "Topics to avoid")
