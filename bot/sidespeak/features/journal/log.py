"""The log, which shows the journal in plain sentences, a page at a time or as a file."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import accumulate, groupby, islice

from sidespeak.english import dotted
from sidespeak.errors import Explained
from sidespeak.features.journal import taps as journal_taps
from sidespeak.features.journal.words import events_text
from sidespeak.formats.download import Download
from sidespeak.ui.panel import Button, Panel, Part, Person, Row, line, notice, row
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.character import Character

_PAGE_ENTRIES = 15
_PAGE_LENGTH = 2800  # characters that are sure to fit in one message
_MARKDOWN_CHARACTERS = re.compile(r"[\\`*_\[\]<>#|~&]")


@dataclass(frozen=True)
class LogLine:
    """One journal entry, as a reader sees it in the log."""

    number: int
    at: int
    text: str
    by: int | None = None  # the user, if no character shows who it was


def _log_lines(
    table: Table, session: int | None, character: Character | None, before: int | None = None
) -> Iterator[LogLine]:
    """Yield the journal entries that the user may read, newest first."""
    viewer, held = table.viewer, len(table.campaign.sessions)
    if session is not None and not 1 <= session <= held:
        raise Explained(f"There is no game session {session}: this campaign has had {held}.")
    first, last = (1, None) if session is None else table.campaign.entries_of_session(session)
    members = {table.campaign.gm, *(one.player for one in table.docs.roster())}
    for entry in table.docs.store.entries(first, last if before is None else before - 1):
        events = entry.logged(viewer)
        about = character is None or any(event.concerns(character.id, viewer) for event in events)
        if about and entry.nature != "draft" and (text := events_text(events)):
            by = entry.user if entry.nature == "final" and not entry.changed and entry.user not in members else None
            yield LogLine(entry.number, entry.at, text + (" (Undone.)" if entry.undone else ""), by)


def _title(table: Table, session: int | None, character: Character | None) -> str:
    return dotted(table.campaign.name, f"session {session}" if session else "", character.name if character else "")


def log(table: Table, session: int | None, character: Character | None, before: int | None = None) -> Panel:
    """Show one page of the log: the latest entries, or those before the entry numbered `before`."""
    latest = list(islice(_log_lines(table, session, character, before), _PAGE_ENTRIES + 1))
    lengths = accumulate(len(each.text) for each in latest[:_PAGE_ENTRIES])
    page = latest[: max(1, sum(length <= _PAGE_LENGTH for length in lengths))]
    rows = [_row(each) for each in reversed(page)]
    buttons = []
    if len(latest) > len(page):
        buttons.append(
            Button("Earlier", journal_taps.OpenLog(page[-1].number, session, character.id if character else None))
        )
    return notice(_title(table, session, character), *rows or [line("Nothing has happened yet.")], choices=buttons)


def _row(log_line: LogLine) -> Row:
    by: list[Part] = [] if log_line.by is None else [" ", Person(log_line.by)]
    return row(str(log_line.number), log_line.text, *by)


def download(table: Table, session: int | None, character: Character | None) -> Download:
    """Write all of the log that the user may read as a Markdown file, oldest first."""
    title, entries = _title(table, session, character), list(_log_lines(table, session, character))[::-1]
    lines = [f"# {_escape(title)}"]
    for number, in_session in groupby(entries, lambda each: bisect_right(table.campaign.sessions, each.number)):
        lines += ["", f"## Session {number}" if number else "## Before the first session"]
        for day, on_day in groupby(in_session, lambda each: datetime.fromtimestamp(each.at, UTC).date()):
            lines += ["", f"### {day}", "", *(f"- **{each.number}** {_escape(each.text)}" for each in on_day)]
    return Download(title, ".md", "\n".join([*lines, ""]).encode())


def _escape(text: str) -> str:
    return _MARKDOWN_CHARACTERS.sub(r"\\\g<0>", text)
