"""Secrets that hold a marker, options that name them, and the search for one that got out."""

import io
import json
import math
import re
from base64 import b64decode

import discord
from PIL import Image

from tests.support.pictures import picture

MARKER = "zqx"
SHADE, ASPECT, TRAP, STUNT, ALARM = (f"{MARKER} {what}" for what in ("shade", "fear", "trap", "trick", "bell"))
WAITING, APART, PLAN, NOTE = (f"{MARKER} {what}" for what in ("understudy", "gaoler", "finale", "letter"))
_SECRET_COLOUR = (255, 0, 255)
CHARACTER_OPTIONS = (
    "with",
    "who",
    "cast",
    "target",
    "against",
    "character",
    "as",
    "for",
    "to",
    "leader",
    "about",
    "on",
    "surprised",
    *("fleeing", "pursuing", "helm", "owner", "helper"),
)
# For each option: a plain value, then any that name a secret. The GM's own new words for the table are not secrets.
VALUES = {
    **dict.fromkeys(CHARACTER_OPTIONS, ("Ogre", "Bran", SHADE)),
    **dict.fromkeys(("skill", "defence", "secondary", "what"), ("Fists",)),
    "aspect": ("Too Stubborn", ASPECT, TRAP),
    "name": ("Ogre", SHADE, f"{MARKER} mob", STUNT, ALARM, "Sea Wolf", f"{MARKER} wreck", f"{MARKER} clock"),
    "target": ("Ogre", "Bran", SHADE, "Sea Wolf"),
    "character": ("Ogre", "Bran", SHADE, "Sea Wolf"),
    "title": ("Rumour", NOTE),
    "search": ("letter", "understudy"),
    "stunt": (STUNT,),
    "piece": (f"{MARKER} song",),
    "quality": ("Fair",),
    "zone": ("Hold",),
    "vs": ("2",),
    **dict.fromkeys(("penalty", "defence-penalty"), ("2 fog",)),
}


def plain(table, option):
    kind = discord.AppCommandOptionType
    if option.choices:
        return option.choices[0].value
    if option.display_name == "picture":
        return "map.png", picture()
    others = {
        kind.integer: max(1, option.min_value or 1),
        kind.boolean: True,
        kind.user: table.stranger,
        kind.attachment: ("a.yaml", b"name: Pell"),
    }
    return others.get(option.type) or VALUES.get(option.display_name, ["Words"])[0]


def leaks(text):
    return MARKER in text.lower() or any(number in text for number in ("777", "776", "+17"))


def secret_picture():
    """Return an upload whose colour marks it as a secret, however much it is shrunk."""
    Image.new("RGB", (40, 30), _SECRET_COLOUR).save(saved := io.BytesIO(), "PNG")
    return "secret.png", saved.getvalue()


def _embedded_picture(found):
    """Stand in for a picture in a web page, whose base64 could hold any marker by chance."""
    corner = Image.open(io.BytesIO(b64decode(found[1]))).convert("RGB").getpixel((0, 0))
    return f"{MARKER} picture" if math.dist(corner, _SECRET_COLOUR) < 12 else "a picture"


async def seen(message):
    """Return everything in a message but the ids that its buttons carry."""
    files = [(await each.read()).decode(errors="replace") + each.filename for each in message.handle.attachments]
    files = [re.sub(r"data:image/\w+;base64,([\w+/=]+)", _embedded_picture, each) for each in files]
    text = json.dumps(
        [
            message.markdown,
            message.buttons,
            [[each["label"], each.get("description")] for menu in message.menus.values() for each in menu["options"]],
            files,
        ]
    )
    return re.sub(r"\d{10,}", "", text)
