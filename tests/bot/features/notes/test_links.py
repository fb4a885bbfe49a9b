"""A web address that someone types is a link, and the rest of their text stays text."""

import pytest

from sidespeak.ui.markdown import escape


async def test_a_link_in_a_note_works(table):
    address = "https://example.com/@cartographer/old_map_(1)?a=1&b=~2#top"
    await table.gm.does("note add", title="Map", text=f"See {address}, and ||hurry||.")
    assert (
        f"See <{address}>, and \\|\\|hurry\\|\\|."
        in (await table.gm.does("note reveal", title="Map")).public[0].markdown
    )


async def test_a_very_long_link_stays_whole(table):
    address = "https://example.com/" + "a" * 1500
    await table.gm.does("note add", title="Map", text=f"See {address} now")
    assert f"<{address}>" in (await table.gm.does("note reveal", title="Map")).public[0].markdown


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("(http://example.com/a).", "(<http://example.com/a>)."),
        ("“https://example.com”", "“<https://example.com>”"),
        ("[safe](https://example.com)", "\\[safe\\](<https://example.com>)"),
        ("[https://good.example](https://example.com)", "\\[<https://good.example>\\](<https://example.com>)"),
        ("https://example.com/?page[1]", "<https://example.com/?page[1]>"),
        ("https://good.example@example.com/a", "https:\u200b//good.example@example.com/a"),
        ("**https://example.com**", "\\*\\*<https://example.com>\\*\\*"),
        ("https://example.com/**a**||b||`c`d", "<https://example.com/%2A%2Aa%2A%2A%7C%7Cb%7C%7C%60c%60d>"),
        ("https://example.com/@everyone", "<https://example.com/%40everyone>"),
        ("https://example.com/<@1>", "<https://example.com/>\\<@\u200b1>"),
        ("https://example.com/cut-sho…", "https:\u200b//example.com/cut-sho…"),
        ("@everyone @here <@&1>", "@\u200beveryone @\u200bhere \\<@\u200b&1>"),
        ("gm@example.com", "gm@example.com"),
    ],
)
def test_text_around_and_inside_a_link_cannot_format_or_ping(typed, sent):
    assert escape(typed) == sent
