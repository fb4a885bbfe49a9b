"""People's italics and bold are kept, and nothing else that they type can format a message."""

import pytest

from sidespeak.messages.message_content import MessageContent, unpacked
from sidespeak.ui import markdown
from sidespeak.ui.emoji_ids import DiscordIds
from sidespeak.ui.panel import Prose, line, notice


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("*a* _b_ **c** ***d***", "*a* *b* **c** ***d***"),
        ("**a *b* c**", "**a** ***b*** **c**"),
        ("*a\nb*\n\nc", "*a*\n*b*\n\u200b\nc"),
        (r"2 * 3 * 4, a_b_c, \*x\*, *open", r"2 \* 3 \* 4, a\_b\_c, \*x\*, \*open"),
        ("a\n# b\n-# c\n> d", "a\n\u200b# b\n\u200b-# c\n\u200b> d"),
        ("__a__ ||b|| `c` ~~d~~", r"\_\_a\_\_ \|\|b\|\| \`c\` \~\~d\~\~"),
        ("[a](https://b.example/_c_)", r"\[a\](<https://b.example/_c_>)"),
        ("**@everyone** <@1>", "**@\u200beveryone** \\<@\u200b1>"),
    ],
)
def test_only_italics_bold_and_line_breaks_are_kept(typed, shown):
    assert markdown.blocks(notice("", line(Prose(typed))), {}, DiscordIds()) == [shown.split("\n")]


@pytest.mark.parametrize("text", ["*" * 4000, "😀" * 4000, "***" + "|\n" * 1996 + "a***", "*a*_b_ " * 570])
def test_every_page_fits_a_message(text):
    pages = markdown.prose_pages(text)
    assert len(pages) < 10
    assert all(markdown.length("\n".join(page)) <= 3400 for page in pages)


def test_prose_is_still_prose_after_it_is_stored():
    content = MessageContent(news=[notice("", line(Prose("*a*")))])
    assert unpacked(content.packed()).news[0].sections[0].rows[0].parts == [Prose("*a*")]
