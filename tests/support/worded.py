"""Checking which fact or refusal a reply holds, whatever its sentence is."""

from unittest.mock import patch

from sidespeak.features.shared.voice import WORDS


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
