"""Reading and writing the GM's exceptions to the creation rules, in a character file."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from sidespeak.formats.file_model import Context, Model, using
from sidespeak.formats.typed.plain_data import text
from sidespeak_migrations import exception_sentences
from sidespeak_rules import limits
from sidespeak_rules.characters import creation
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import Sheet, Waiver
from sidespeak_rules.text import among, clean

_LONGEST_TEXT = 2000


class _WaiverKeys(Model):
    rule: str = Field("", max_length=limits.SENTENCE)
    excess: int = Field(1, ge=1, le=10**6)
    text: str = Field("", max_length=_LONGEST_TEXT)


def _read(context: Context, data: object) -> Waiver:
    """Read one exception, which is a mapping with its rule's code, or in an old file only a sentence."""
    if isinstance(data, Mapping) and among("rule", data):
        return Waiver(**dict(_WaiverKeys.model_validate(data, context=context)))
    return Waiver("", 0, clean(text(data), "text", _LONGEST_TEXT))


WaiverEntry = Annotated[Waiver, using(_read)]


def with_codes(rules: Ruleset, sheet: Sheet) -> list[Waiver]:
    """Return a sheet's exceptions, with a code for each that an old file gave only as a sentence.

    One that describes no rule that the sheet breaks is kept, but allows nothing.
    """
    broken = creation.problems(rules, sheet)

    def coded(old: Waiver) -> Waiver:
        """Give an exception the code of the broken rule that its sentence describes, if there is one."""
        for each in broken:
            if exception_sentences.describes(old.text, each.rule, each.held, each.allowed, each.where, each.names):
                return Waiver(each.key, each.excess, old.text)
        return old

    return [waiver if waiver.rule else coded(waiver) for waiver in sheet.exceptions]


def write_waiver(waiver: Waiver) -> object:
    """Return an exception as plain data. One that allows nothing is only its text."""
    return dict(vars(waiver)) if waiver.rule and waiver.excess > 0 else waiver.text
