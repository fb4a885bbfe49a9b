"""Handling the Markdown and BBCode in a pasted stat block."""

import re

from sidespeak_rules.text import tidy

_TAGS = "i|u|size|color|font|center|left|right|indent|quote|code|spoiler|list|ul|ol|table|url|img|h[1-6]|li|t[rdh]"
_BBCODE = (
    (r"\[/?b\]", "**"),
    (r"\[/?s\]", "~~"),
    (r"\[h([1-6])\]", lambda tag: "#" * int(tag[1]) + " "),
    (r'\[spoiler="?([^][\n"]{1,80})"?\]', "\n**\\1**\n"),
    (r"\[url=([^][\s]{1,300})\]([^][\n]{0,200})\[/url\]", r"[\2](\1)"),
    (r"\[img\]([^][\s]{1,300})\[/img\]", r"[](\1)"),
    (r"\n?\[(?:\*|li)\]", "\n- "),
    (r"\s{0,9}\[t[dh]\]|\s{0,9}\[/tr\]", "|"),
    (r"\s{0,9}\[tr\]|\[hr\]", "\n"),
    (rf"\[/?(?:{_TAGS})(?:=[^][\n]{{0,80}})?\]", ""),
)
LINK = re.compile(r"!?\[([^][]{0,200})\]\((https?://[^][()\s]{1,300})\)")
_EMPHASIS = re.compile(r"(?<![\w*])(?:\*([^\s*][^*]*+)(?<!\s)\*|_([^\s_][^_]*+)(?<!\s)_)(?![\w*])")
RULE = re.compile(r"[-=_*~+|:─━═—\s]*+|```[a-z]{0,10}")


def as_markdown(text: str) -> str:
    """Convert BBCode tags to Markdown, and remove the ones that do not matter."""
    for tag, markdown in _BBCODE:
        text = re.sub(tag, markdown, text, flags=re.IGNORECASE)
    return text


def without_italics(text: str) -> str:
    return _EMPHASIS.sub(r"\1\2", text)


def plain(text: str) -> str:
    """Remove bold marks and extra spaces."""
    return tidy(text.replace("**", ""))
