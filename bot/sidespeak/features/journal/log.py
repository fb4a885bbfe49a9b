"""The journal in plain sentences."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice

from sidespeak.english import dotted
from sidespeak.errors import Explained
from sidespeak.features.journal.words import told
from sidespeak.ui import taps
from sidespeak.ui.panel import Panel, Person, Row, Step, line, notice, row
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.character import Character

_PAGE, _PAGE_LENGTH = 15, 2800  # entries, and characters that are sure to fit one message
_GIVEN_AWAY = ("began", "met", "learned")  # version 2.0.0 undid such entries without marking them as withdrawn


@dataclass(frozen=True)
class Passage:
    number: int
    at: int
    text: str
    by: int | None = None  # set where no character says who it was


@dataclass(frozen=True)
class Log:
    title: str
    sessions: list[int]
    passages: list[Passage]


def passages(
    table: Table, session: int | None, character: Character | None, before: int | None = None
) -> Iterator[Passage]:
    """Yield what the user may read, newest first."""
    starts = table.campaign.sessions
    first, last, viewer = 1, None, table.viewer
    if session is not None:
        if not 1 <= session <= len(starts):
            raise Explained(f"There is no game session {session}: this campaign has had {len(starts)}.")
        first, last = starts[session - 1], starts[session] - 1 if session < len(starts) else None
    seated = {table.campaign.gm, *(one.player for one in table.docs.roster())}
    for entry in table.docs.store.entries(first, last if before is None else before - 1):
        events = entry.told(viewer)
        if entry.undone and not viewer.gm and any(event.story in _GIVEN_AWAY for event in events):
            continue
        text, about = told(events), character is None or any(event.concerns(character.id, viewer) for event in events)
        if text and about and entry.nature != "draft":
            by = entry.user if entry.nature == "final" and not entry.changed and entry.user not in seated else None
            yield Passage(entry.number, entry.at, text + (" (Undone.)" if entry.undone else ""), by)


def _title(table: Table, session: int | None, character: Character | None) -> str:
    return dotted(table.campaign.name, f"session {session}" if session else "", character.name if character else "")


def log(table: Table, session: int | None, character: Character | None, before: int | None = None) -> Panel:
    latest = list(islice(passages(table, session, character, before), _PAGE + 1))
    lengths = accumulate(len(each.text) for each in latest[:_PAGE])
    page = latest[: max(1, sum(length <= _PAGE_LENGTH for length in lengths))]
    rows = [_row(each) for each in reversed(page)]
    steps = []
    if len(latest) > len(page):
        steps.append(Step("Earlier", taps.OpenLog(page[-1].number, session, character.id if character else None)))
    return notice(_title(table, session, character), *rows or [line("Nothing has happened yet.")], choices=steps)


def _row(passage: Passage) -> Row:
    if passage.by is None:
        return row(str(passage.number), passage.text)
    return row(str(passage.number), passage.text, " ", Person(passage.by))


def whole(table: Table, session: int | None, character: Character | None) -> Log:
    return Log(
        _title(table, session, character), table.campaign.sessions, list(passages(table, session, character))[::-1]
    )
