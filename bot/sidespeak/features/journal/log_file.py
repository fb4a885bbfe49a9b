"""The journal as a Markdown file."""

import re
from bisect import bisect_right
from datetime import UTC, datetime
from itertools import groupby

from sidespeak.features.journal.log import Log
from sidespeak.formats.download import Download

_MARKS = re.compile(r"[\\`*_\[\]<>#|~&]")


def _escape(text: str) -> str:
    return _MARKS.sub(r"\\\g<0>", text)


def export(chronicle: Log) -> Download:
    lines = [f"# {_escape(chronicle.title)}"]
    for session, passages in groupby(chronicle.passages, lambda each: bisect_right(chronicle.sessions, each.number)):
        lines += ["", f"## Session {session}" if session else "## Before the first session"]
        for day, told in groupby(passages, lambda each: datetime.fromtimestamp(each.at, UTC).date()):
            lines += ["", f"### {day}", "", *(f"- **{each.number}** {_escape(each.text)}" for each in told)]
    return Download(chronicle.title, ".md", "\n".join([*lines, ""]).encode())
