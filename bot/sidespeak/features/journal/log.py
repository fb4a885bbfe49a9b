"""The log, which shows the journal in plain sentences, a page at a time or as a file."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import accumulate, groupby, islice

from sidespeak.english import dotted, shorten
from sidespeak.errors import Explained
from sidespeak.features.journal import taps as journal_taps
from sidespeak.features.journal.story import NOW
from sidespeak.features.journal.words import events_text
from sidespeak.formats.download import Download
from sidespeak.ui import prose
from sidespeak.ui.panel import Button, Panel, Part, Person, Row, line, notice, row
from sidespeak_rules.engine.cards import rolls, settling
from sidespeak_rules.engine.table import Table
from sidespeak_rules.moves.story import speech
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.journal import Entry, Event
from sidespeak_rules.state.passage import Passage

_PAGE_ENTRIES = 15
_PAGE_LENGTH = 2800  # characters that are sure to fit in one message
_BATCH = 32  # entries whose passages are read together
_LOOK_AHEAD = 100  # entries after a page, in which its rolls may have been settled
_LABELS = {
    "narration": "Narration",
    "description": "Description",
    "scene": "Scene summary",
    "session": "Session summary",
}
_MARKDOWN_CHARACTERS = re.compile(r"[\\`*_\[\]<>#|~&]")


@dataclass(frozen=True)
class LogLine:
    """One journal entry, as a reader sees it in the log."""

    number: int
    at: int
    text: str
    by: int | None = None  # the user, if no character shows who it was


def _log_lines(
    table: Table,
    session: int | None,
    character: Character | None,
    before: int | None = None,
    written: Callable[[str], str] = prose.plain,
) -> Iterator[LogLine]:
    """Yield the journal entries that the user may read, newest first. `written` prepares people's own words."""
    viewer, held = table.viewer, len(table.campaign.sessions)
    if session is not None and not 1 <= session <= held:
        raise Explained(f"There is no game session {session}: this campaign has had {held}.")
    first, last = (1, None) if session is None else table.campaign.entries_of_session(session)
    members = {*table.campaign.gms, *(one.player for one in table.docs.roster())}
    settled: set[int | None] = set()
    if before is not None:
        later = table.docs.store.entries(before, min(before + _LOOK_AHEAD, last or table.number))
        settled = {card for entry in later for card in _settled_in(entry, viewer)}
    for entry, passages in _with_passages(table, first, last if before is None else before - 1):
        events = entry.logged(viewer)
        settled.update(_settled_in(entry, viewer))
        about = character is None or any(event.concerns(character.id, viewer) for event in events)
        if not about or entry.nature == "draft" or (entry.withdrawn and not viewer.gm):
            continue
        known = (each for each in passages if each.text and viewer.knows(each.audience))
        words = [f"{_label(table, each)}: {written(each.text)}" for each in known]
        news = events_text(_told_once(entry, events, settled, {each.id for each in passages}))
        settled.difference_update(each.card for each in events if each.code == rolls.Rolled.code)
        if text := " ".join(filter(None, [news, *words])):
            by = entry.user if entry.nature == "final" and not entry.changed and entry.user not in members else None
            yield LogLine(entry.number, entry.at, text + (" (Undone.)" if entry.undone else ""), by)


def _with_passages(table: Table, first: int, last: int | None) -> Iterator[tuple[Entry, list[Passage]]]:
    """Yield some entries, newest first, each with the passages that belong to it."""
    entries = table.docs.store.entries(first, last)
    while batch := list(islice(entries, _BATCH)):
        passages = list(table.docs.store.passages(batch[-1].number, batch[0].number))
        yield from ((entry, [each for each in passages if each.number == entry.number]) for entry in batch)


def _settled_in(entry: Entry, viewer: Viewer) -> list[int | None]:
    return [] if entry.undone else [each.card for each in entry.told(viewer) if each.code == settling.Settled.code]


def _told_once(entry: Entry, events: Iterable[Event], settled: Set[int | None], passages: Set[int]) -> Iterator[Event]:
    """Leave out the early results of rolls that were settled later, and the news of words that the log quotes."""
    if entry.nature == "bookkeeping":  # a pause is told in every scene
        events = {event.text: event for event in events}.values()
    for event in events:
        if event.card in passages or (entry.nature == "words" and event.code != speech.PassageDeleted.code):
            continue
        if event.card not in settled or event.code not in (rolls.Rolled.code, rolls.Changed.code):
            yield event
        elif event.code == rolls.Changed.code and NOW in event.text:
            yield replace(event, text=event.text.rpartition(NOW)[0])


def _label(table: Table, passage: Passage) -> str:
    return _LABELS.get(passage.kind) or speech.speaker_name(table, passage, table.viewer)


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
    rest = [" (Use /log download:true to read it all.)"] if len(log_line.text) > _PAGE_LENGTH else []
    return row(str(log_line.number), shorten(log_line.text, _PAGE_LENGTH), *rest, *by)


def download(table: Table, session: int | None, character: Character | None) -> Download:
    """Write all of the log that the user may read as a Markdown file, oldest first."""
    title, entries = _title(table, session, character), list(_log_lines(table, session, character, written=str))[::-1]
    lines = [f"# {_escape(title)}"]
    for number, in_session in groupby(entries, lambda each: bisect_right(table.campaign.sessions, each.number)):
        lines += ["", f"## Session {number}" if number else "## Before the first session"]
        for day, on_day in groupby(in_session, lambda each: datetime.fromtimestamp(each.at, UTC).date()):
            lines += ["", f"### {day}", "", *(f"- **{each.number}** {_escape(each.text)}" for each in on_day)]
    return Download(title, ".md", "\n".join([*lines, ""]).encode())


def _escape(text: str) -> str:
    return _MARKDOWN_CHARACTERS.sub(r"\\\g<0>", text).replace("\n", "  \n  ")
