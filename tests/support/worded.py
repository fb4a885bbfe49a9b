"""Checking which fact or refusal a reply holds, whatever its sentence is."""

from unittest.mock import patch

from sidespeak.features.shared.voice import WORDS
from sidespeak.features.stunts.views import describe_effects
from sidespeak.formats.typed.gear_and_stunts import read_stunt
from sidespeak_rules.rulesets import ISLANDS


async def worded(kind, asking):
    """Await a reply or a refusal's text, and return each fact or refusal of this kind whose sentence is in it."""
    say, said = WORDS[kind], {}

    def noting(thing, voice):
        said[text := say(thing, voice)] = thing
        return text

    with patch.dict(WORDS, {kind: noting}):
        reply = await asking
    shown = reply if isinstance(reply, str) else reply.all_text
    return [thing for text, thing in said.items() if text in shown]


def numbers(problems):
    """Return the code of each broken rule, with how many the sheet holds and how many are allowed."""
    return [(each.key, each.held, each.allowed) for each in problems]


def described(effects):
    """Return what the bot says of a stunt with these effects."""
    return describe_effects(ISLANDS, read_stunt(ISLANDS, f"Trick [{effects}]"))
