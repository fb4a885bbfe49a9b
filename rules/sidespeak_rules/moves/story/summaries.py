"""Summaries: the GM's few sentences about a scene or a game session that has ended.

Each ending gets its passage at once, so that there is a card to write on. Its text is empty until somebody does.
"""

from collections.abc import Iterator
from itertools import islice

from sidespeak_rules import limits
from sidespeak_rules.engine.action import Action, Words
from sidespeak_rules.engine.secrets.secrecy import Overheard
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.state.card import number_of
from sidespeak_rules.state.journal import Entry
from sidespeak_rules.state.passage import Passage, scene_summary_id, session_summary_id
from sidespeak_rules.text import clean_lines

_SCENE_ENDED, _SESSION_ENDED = "scene-ended", "session-ended"  # the codes of facts whose modules use this one
_SESSIONS_SEARCHED = 3  # for the latest summary, since each one's entries must be read
_RECENT = 20  # journal entries, in which `options` looks for endings


class EndWasUndone(Refused):
    """There is no such ending to summarise."""


class SameWords(Refused):
    """The text is what the summary or the description says already."""

    empty: bool


class Summarised(Fact):
    summary: Passage


def checked(table: Table, text: str, venue: int | None) -> str:
    """Tidy a summary, and refuse it if it is too long, or would leave a private thread without the user's consent."""
    text = clean_lines(text, "summary", limits.SUMMARY)
    if text and table.private_thread and venue is None and not table.secrecy.openly:
        raise Overheard("summary")
    return text


def scene_ends(table: Table, text: str = "") -> None:
    """Add the summary of the table's scene, for whoever is in it. Call this once its end has been told."""
    scene, position = table.peek_scene, sum(event.code == _SCENE_ENDED for event, _ in table.record.told) - 1
    summary = Passage(id=scene_summary_id(table.number, position), kind="scene", text="", author=None, name=scene.name)
    summary.scene, summary.venue = scene.id, scene.venue
    if scene.venue:
        summary.audience = sorted({scene.venue, *table.secrecy.inside(scene.venue)} - {table.campaign.gm})
    _add(table, summary, text)


def session_ends(table: Table, text: str = "") -> None:
    """Add the summary of the game session that is ending."""
    _add(table, _for_session(table, table.number), text)


def begun(table: Table) -> list[int]:
    """List the summaries of whatever this action has ended."""
    first = scene_summary_id(table.number)
    return [each.id for each in table.docs.loaded(Passage) if each.id >= first]


def _for_session(table: Table, entry: int) -> Passage:
    """Return an empty summary for the game session that an entry ended. Its name is the session's number."""
    number = sum(first < entry for first in table.campaign.sessions)
    return Passage(id=session_summary_id(entry), kind="session", text="", author=None, name=str(number))


def _add(table: Table, summary: Passage, text: str) -> None:
    """Save a summary with this text, and report it if the text has changed."""
    table.docs.add(summary)
    if text != summary.text:
        summary.text, summary.author = text, table.user if text else None
        tell_of(table, summary, Summarised(summary))


def tell_of(table: Table, passage: Passage, fact: Fact) -> None:
    """Report a fact about a passage to this action's audience, which is the passage's too."""
    about, table.about = table.about, passage
    table.news.tell(fact, passage)
    table.about = about


def of_entry(table: Table, entry: Entry) -> Iterator[Passage]:
    """Yield the summaries of whatever an entry ended. An ending from before there were summaries gets an empty one."""
    found = [_for_session(table, entry.number) for event in entry.events if event.code == _SESSION_ENDED]
    for position, event in enumerate(event for event in entry.events if event.code == _SCENE_ENDED):
        old = Passage(id=scene_summary_id(entry.number, position), kind="scene", text="", author=None)
        old.name, old.scene = event.gist[: limits.ASPECT], event.scene
        if event.audience is not None:
            old.audience, old.venue = list(event.audience), event.scene
        found.append(old)
    return (table.docs.peek_as(Passage, each.id) or each for each in found if not entry.undone)


def of_session(table: Table, number: int) -> list[Passage]:
    """List the summaries of a game session and its scenes, newest first. Earlier play counts with the first session."""
    first, last = table.campaign.entries_of_session(number) if table.campaign.sessions else (1, None)
    # The entry that starts the next session may also end this one.
    entries = table.docs.store.entries(first + 1 if number > 1 else 1, last and last + 1)
    return [each for entry in entries for each in of_entry(table, entry)]


def latest(table: Table) -> Passage | None:
    """Return the newest summary that has been written and that the user may read, from the last few sessions."""
    sessions = range(max(1, len(table.campaign.sessions)), 0, -1)[:_SESSIONS_SEARCHED]
    found = (each for number in sessions for each in of_session(table, number))
    return next((each for each in found if each.text and table.viewer.knows(each.audience)), None)


def writable(table: Table, key: int) -> Passage:
    """Return a summary, or refuse unless the user is the GM and its ending still stands."""
    table.require_gm(Summarise.__name__)
    for entry in table.docs.store.entries(number_of(key), number_of(key)):
        for summary in of_entry(table, entry):
            if summary.id == key:
                return summary
    raise EndWasUndone


class Summarise(Action):
    """Write or change the summary of a scene or a game session that has ended, or delete it with an empty text."""

    gm_only = True
    summary: int
    text: Words = ""

    def apply(self, table: Table) -> None:
        summary = table.about = writable(table, self.summary)
        text = checked(table, self.text, summary.venue)
        if text == summary.text:
            raise SameWords(empty=not text)
        table.secrecy.openly &= summary.audience is None
        _add(table, summary, text)
        table.record.nature = "words"


class Summaries(Topic):
    actions = (Summarise,)

    def options(self, table: Table) -> Iterator[Action]:
        """Propose that the GM summarise whatever has just ended."""
        for entry in islice(table.docs.store.entries(), _RECENT) if table.is_gm else ():
            yield from (Summarise(each.id) for each in of_entry(table, entry))
