"""Encodes a press in the 100 characters that Discord lets a button or a menu item carry, and decodes it.

An id holds the name of the press's class, the stamp (version) that its subject had when the button was drawn, and its
fields in order. In a direct message the id starts with the campaign's channel, because nothing else there says which
campaign is meant.
"""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import cache
from typing import Annotated, Any, NamedTuple

from pydantic import PlainSerializer, PlainValidator, TypeAdapter
from pydantic_core import from_json, to_json

from sidespeak.ui import taps
from sidespeak.ui.taps import Press

_STAMP_MODULUS = 2**32 - 5  # a prime, so that every bit of a long stamp affects its short form
_PREFIXES = re.compile(r"^(?:[\w=-]+/)+", re.ASCII)  # a campaign's address, and a form's unique prefix


class ButtonData(NamedTuple):
    """A decoded button id: what was pressed, and its subject's shortened stamp when it was drawn."""

    press: Press
    stamp: int

    def was_drawn_at(self, stamp: int) -> bool:
        return self.stamp == stamp % _STAMP_MODULUS


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    return TypeAdapter(taps.KINDS[name].cls)


def write(press: Press, stamp: int) -> str:
    """Encode a press as an id. Fields at the end are left out if they have their default values.

    >>> write(taps.Answer(7001), stamp=255)
    'Answer:ff:[7001]'
    """
    name = taps.kind_of(press).cls.__name__
    given = _adapter(name).dump_python(press, mode="json", exclude_defaults=True)
    fields = vars(press) | given
    while fields and next(reversed(fields)) not in given:
        fields.popitem()
    return f"{name}:{stamp % _STAMP_MODULUS:x}:{to_json(list(fields.values())).decode()}"


def read(text: str) -> ButtonData | None:
    """Decode an id, or return None if this version of the bot did not write it.

    >>> read('1f/TurnPage:0:[7001,1]').press
    TurnPage(panel=7001, menu=1, page=0)
    """
    try:
        name, stamp, values = _PREFIXES.sub("", text).split(":", 2)
        given = dict(zip(taps.KINDS[name].cls.__match_args__, from_json(values), strict=False))  # type: ignore[union-attr]
        return ButtonData(_adapter(name).validate_python(given), int(stamp, 16))
    except (ValueError, LookupError, TypeError):
        return None


def _read_or_raise(text: str) -> Press:
    """Decode a press, or raise `ValueError` if the text is not one."""
    if not (carried := read(text)):
        raise ValueError(text)
    return carried.press


# A press that is saved as its id, when the message that holds it is stored.
SavedPress = Annotated[Press, PlainValidator(_read_or_raise), PlainSerializer(lambda press: write(press, 0))]


def address(campaign: int | None) -> str:
    """Return the prefix that names a campaign in a button's id, or nothing if there is no campaign."""
    return "" if campaign is None else f"{urlsafe_b64encode(campaign.to_bytes(8)).decode()}/"


def campaign_in(custom_id: str) -> int | None:
    """Return the campaign that an id's prefix names, if it has one."""
    found = re.match(r"([\w-]{11}=)/", custom_id, re.ASCII)
    return int.from_bytes(urlsafe_b64decode(found[1])) if found else None
