"""A stored field keeps its name. The sample campaigns do not hold every field, so this checks them all."""

from dataclasses import fields, is_dataclass
from typing import get_args, get_type_hints

from sidespeak.storage import codec
from sidespeak_rules.state.journal import Entry
from tests.support.folders import FIXTURES


def keys(hint, parent, above=()):
    """Yield each field of a type and of all that it holds, after the name of the field or document that it is in."""
    if not is_dataclass(hint):
        for part in get_args(hint):
            yield from keys(part, parent, above)
    elif hint not in above:
        hints = get_type_hints(hint)
        for field in fields(hint):
            yield f"{parent}.{field.name}"
            yield from keys(hints[field.name], field.name, (*above, hint))


def test_every_key_that_format_2_stored_is_still_read():
    today = {key for kind, name in (codec.KINDS | {Entry: "entry"}).items() for key in keys(kind, name)}
    released = set((FIXTURES / "format-2/keys.txt").read_text(encoding="utf-8").split())
    assert len(released) > 500
    assert released - today == set(), "a renamed or removed field needs a migration"
