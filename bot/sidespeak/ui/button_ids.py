"""A press as the 100 characters that Discord lets a button or a menu's line carry.

It is the press's kind, the stamp that its subject had when it was drawn, and its fields in order. In a direct message
an id starts with the campaign's channel, which nothing else there would tell.
"""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import cache
from typing import Annotated, Any, NamedTuple

from pydantic import PlainSerializer, PlainValidator, TypeAdapter
from pydantic_core import from_json, to_json

from sidespeak.ui import taps
from sidespeak.ui.taps import Press

_STAMPS = 2**32 - 5  # a prime, so that all of a long stamp counts in its short form
_PREFIXES = re.compile(r"^(?:[\w=-]+/)+", re.ASCII)  # a campaign's address, and what makes a form's id its own


class ButtonData(NamedTuple):
    press: Press
    stamp: int

    def was_drawn_at(self, stamp: int) -> bool:
        return self.stamp == stamp % _STAMPS


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    if name not in taps.KINDS:
        raise LookupError(f"For a button to carry {name}, list it in ui/taps.py.")
    return TypeAdapter(taps.KINDS[name])


def write(press: Press, stamp: int) -> str:
    """Write a press, leaving out the last fields while they have their defaults.

    >>> write(taps.OpenPicker(7001), stamp=255)
    'OpenPicker:ff:[7001]'
    """
    name = type(press).__name__
    given = _adapter(name).dump_python(press, mode="json", exclude_defaults=True)
    values = [given.get(key, value) for key, value in vars(press).items()]
    last = max((at for at, key in enumerate(vars(press), start=1) if key in given), default=0)
    return f"{name}:{stamp % _STAMPS:x}:{to_json(values[:last]).decode()}"


def read(text: str) -> ButtonData | None:
    """Return None for what this version of the bot did not write.

    >>> read('1f/ListNotes:0:[1,"and/or"]').press
    ListNotes(page=1, search='and/or')
    """
    try:
        name, stamp, values = _PREFIXES.sub("", text).split(":", 2)
        given = dict(zip(taps.KINDS[name].__match_args__, from_json(values), strict=False))  # type: ignore[union-attr]
        return ButtonData(_adapter(name).validate_python(given), int(stamp, 16))
    except (ValueError, LookupError, TypeError):
        return None


def _read_back(text: str) -> Press:
    if not (carried := read(text)):
        raise ValueError(text)
    return carried.press


Written = Annotated[Press, PlainValidator(_read_back), PlainSerializer(lambda press: write(press, 0))]  # in saved mail


def address(campaign: int | None) -> str:
    return "" if campaign is None else f"{urlsafe_b64encode(campaign.to_bytes(8)).decode()}/"


def campaign_in(custom_id: str) -> int | None:
    found = re.match(r"([\w-]{11}=)/", custom_id, re.ASCII)
    return int.from_bytes(urlsafe_b64decode(found[1])) if found else None
