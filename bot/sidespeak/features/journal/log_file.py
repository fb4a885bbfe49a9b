"""The journal as a Markdown file."""

import re
from bisect import bisect_right
from datetime import UTC, datetime
from itertools import groupby

from sidespeak.features.journal.log import Log
from sidespeak.formats.download import Download

_MARKDOWN_CHARACTERS = re.compile(r"[\\`*_\[\]<>#|~&]")


def _escape(text: str) -> str:
    return _MARKDOWN_CHARACTERS.sub(r"\\\g<0>", text)


def export(log: Log) -> Download:
    lines = [f"# {_escape(log.title)}"]
    for session, in_session in groupby(log.lines, lambda each: bisect_right(log.sessions, each.number)):
        lines += ["", f"## Session {session}" if session else "## Before the first session"]
        for day, on_day in groupby(in_session, lambda each: datetime.fromtimestamp(each.at, UTC).date()):
            lines += ["", f"### {day}", "", *(f"- **{each.number}** {_escape(each.text)}" for each in on_day)]
    return Download(log.title, ".md", "\n".join([*lines, ""]).encode())
