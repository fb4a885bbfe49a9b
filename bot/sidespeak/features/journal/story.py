"""Sorts the journal and its passages into game sessions and scenes, with only what one viewer may know."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from sidespeak.english import sentence, series, shorten
from sidespeak.features.journal import old_events
from sidespeak.ui import prose
from sidespeak_rules.characters import inventing
from sidespeak_rules.engine.cards import rolls, settling, take_back
from sidespeak_rules.engine.table import Table
from sidespeak_rules.moves import npcs
from sidespeak_rules.moves.campaign.campaigns import SessionBegan, SessionEnded
from sidespeak_rules.moves.story import speech
from sidespeak_rules.state import passage as passages
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.card import number_of
from sidespeak_rules.state.character import UNSEEN, Character
from sidespeak_rules.state.journal import Entry, Event
from sidespeak_rules.state.passage import Passage
from sidespeak_rules.state.picture import Picture
from sidespeak_rules.state.preparation import Note
from sidespeak_rules.text import tidy

STRETCH = 500  # the entries to read at a time
_MOST_HELD = 2000  # moments, after which a chapter is handed over in pieces
_LOOK_BACK = 1000  # entries, for the start of a scene that was already under way
_AT_ONCE = 10  # entries, within which an NPC who did nothing and was removed counts as a mistake
_LOOKS = 160  # the characters of a description that introduce someone
NOW = " Now: "  # in the words for a change to a roll, what comes before its new result
_ROLL_TITLE = re.compile(r" \((?:[^()]|\([^()]*\))*\)$")  # what a new roll's words end with
_MARGIN = re.compile(r"\b(succeeds?|fails?) (?:with|by) \d+[^:.]*: [^()]*\([^()]*\)")  # and the total after it
_RESULTS = (rolls.Rolled.code, rolls.Changed.code, settling.Settled.code)


@dataclass
class Happening:
    """An event that is worth telling, in whole sentences of plain text."""

    text: str
    event: Event
    met: Sequence[str] = ()  # the names of those whom it introduces
    looks: Sequence[str] = ()  # a line for each of them who has a description


@dataclass
class Words:
    """A passage of speech or narration, an added message, or a roll's description."""

    passage: Passage
    name: str = ""  # what the viewer calls its speaker now; narration has none
    speaker: Character | None = None  # as the viewer sees them, if they are still in the campaign
    result: str = ""  # how the roll that it describes turned out


@dataclass
class Handout:
    """A note that was shown, as it now reads."""

    note: Note


Moment = Happening | Words | Handout


@dataclass
class StoryScene:
    """One scene of the story. Play between scenes has no title."""

    title: str = ""
    opening: str = ""
    picture: Picture | None = None  # the campaign may no longer hold its bytes
    summary: str = ""
    moments: list[Moment] = field(default_factory=list)
    continued: bool = False  # it began before this chapter


@dataclass
class Chapter:
    """A game session, or the play between two, with its scenes in the order in which they began."""

    session: int | None = None
    at: int = 0  # the Unix time of its first entry
    summary: str = ""  # if the chapter comes in pieces, the last has it
    scenes: list[StoryScene] = field(default_factory=list)
    continued: bool = False  # it is a later piece of a very long chapter


def _renamed(text: str, names: Mapping[str, str]) -> str:
    """Replace old names with new ones, except inside quotes, which hold people's own words."""
    if all(old == new for old, new in names.items()):
        return text
    olds = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{olds})(?!\w)|“[^”]*”", lambda found: names.get(found[0], found[0]), text)


def _meeting(names: Sequence[str], looks: Sequence[str], event: Event) -> Happening:
    return Happening(" ".join([sentence(f"The party met {series(names)}"), *looks]), event, names, looks)


def _without_repeats(moments: Sequence[Moment]) -> list[Moment]:
    """Tell each thing once.

    A roll's description goes just before what came of the roll, which then stands for its result. People who were
    met one after another share a sentence, and an invention that was built is not also said to have been designed.
    """
    happenings = [each for each in moments if isinstance(each, Happening)]
    texts = {each.text for each in happenings}
    outcomes = {passages.description_id(each.event.card) for each in happenings if each.event.card}
    moved = {each.passage.id: each for each in moments if isinstance(each, Words) and each.passage.id in outcomes}
    told: list[Moment] = []
    for each in moments:
        if not isinstance(each, Happening):
            if not (isinstance(each, Words) and each.passage.id in outcomes):
                told.append(each)
            continue
        if each.event.card and (words := moved.pop(passages.description_id(each.event.card), None)):
            told.append(replace(words, result=""))
        if each.met and told and isinstance(last := told[-1], Happening) and last.met:
            about, unseen = last.event.about + each.event.about, last.event.unseen + each.event.unseen
            both = replace(last.event, about=about, unseen=unseen)
            told[-1] = _meeting([*last.met, *each.met], [*last.looks, *each.looks], both)
        elif not (each.event.code == inventing.Designed.code and each.text.replace(" designed ", " built ") in texts):
            told.append(each)
    return told


class Reader:
    """Reads the story in order, a stretch of the journal at a time, and hands over each chapter as it ends.

    It keeps no table, so each stretch can be read in a transaction of its own. The GM reads every private thread, but
    not their own secrets, which are not yet part of the story.
    """

    def __init__(self, viewer: Viewer) -> None:
        self._viewer, self._audience = viewer, Viewer(viewer.ids)
        self._first = 0  # the entry that reading began at
        self._chapter = Chapter()
        self._done: list[Chapter] = []
        self._open: dict[int, StoryScene] = {}  # this chapter's scenes that have not ended, by id
        self._carried: dict[int, str] = {}  # the title that each scene had when it was last seen
        self._names: dict[int, str] = {}  # the latest that the journal gave each character
        self._results: dict[int, Event | None] = {}  # the latest event of each described roll
        self._idle: dict[int, int] = {}  # the entry that brought on each NPC who has done nothing since
        self._mistakes: set[int] = set()  # the NPCs who were removed at once

    def read(self, table: Table, first: int, last: int) -> list[Chapter]:
        """Read the entries numbered `first` to `last`, which follow those read so far. Return the finished chapters."""
        if not self._first:
            self._first = first
        written: dict[int, dict[int, Passage]] = defaultdict(dict)
        for passage in table.docs.store.passages(first, last):
            written[passage.number][passage.id] = passage
        for entry in reversed(list(table.docs.store.entries(first, last))):
            if not entry.undone and not entry.withdrawn:
                self._read_entry(table, entry, written[entry.number])
        if sum(len(scene.moments) + 1 for scene in self._chapter.scenes) > _MOST_HELD:
            self._turn(table, Chapter(self._chapter.session, continued=True))
        done, self._done = self._done, []
        return done

    def finish(self, table: Table) -> list[Chapter]:
        """Return the chapter that was still going on, unless it is play outside a session with nothing to tell."""
        self._turn(table, Chapter())
        done, self._done = self._done, []
        return done

    def _read_entry(self, table: Table, entry: Entry, written: Mapping[int, Passage]) -> None:
        if self._viewer.gm:
            threads = {entry.venue, *(each.scene for each in entry.events), *(each.venue for each in written.values())}
            self._audience = Viewer(self._audience.ids.union(filter(None, threads)))
        known = {key: each for key, each in written.items() if each.text and self._audience.knows(each.audience)}
        texts = {key: each.text for key, each in known.items()}
        codes = [event.code for event in entry.events]
        session = bisect_right(table.campaign.sessions, entry.number)
        begins = session > 0 and table.campaign.sessions[session - 1] == entry.number
        if SessionEnded.code in codes:
            self._chapter.summary = texts.get(passages.session_summary_id(entry.number), "")
        if begins and SessionBegan.code not in codes:
            self._turn(table, Chapter(session))
        for passage in known.values():
            if passage.kind not in ("scene", "session"):
                self._scene(table, passage.scene).moments.append(Words(passage))
                self._idle.pop(passage.speaker or 0, None)
        cards = {each.card for each in entry.events if each.card}
        self._results |= dict.fromkeys(card for card in cards if passages.description_id(card) in known)
        ended = 0
        for event in entry.events:
            if begins and event.code == SessionBegan.code:
                self._turn(table, Chapter(session))
            if self._audience.knows(event.audience):
                self._follow_cast(entry, event)
                summary = texts.get(passages.scene_summary_id(entry.number, ended), "")
                self._read_event(table, old_events.updated(event), summary)
            ended += event.story == "ended"
        self._chapter.at = self._chapter.at or entry.at
        if SessionEnded.code in codes and not begins:
            self._turn(table, Chapter())

    def _follow_cast(self, entry: Entry, event: Event) -> None:
        """Keep track of names, and of the NPCs who are removed before they have had any part in the story."""
        self._names.update(event.names or ())
        for key in event.about:
            if event.story == "met" and number_of(key) == entry.number:
                self._idle[key] = entry.number
            elif event.code == npcs.Removed.code and entry.number - self._idle.pop(key, -_AT_ONCE) <= _AT_ONCE:
                self._mistakes.add(key)
            elif event.card:
                self._idle.pop(key, None)

    def _read_event(self, table: Table, event: Event, summary: str) -> None:
        if event.card in self._results and event.code in _RESULTS:
            self._results[event.card] = event
        if event.card and event.code in (take_back.TakenBack.code, rolls.Dropped.code):
            self._forget(event.card, cancelled=event.code == rolls.Dropped.code)
        elif event.story == "began":
            before = self._open.get(event.scene, StoryScene()).moments
            while before and isinstance(before[-1], Happening) and before[-1].event.story == "met":
                before.pop()  # they were added for this scene, which introduces them again
            self._open[event.scene] = StoryScene(event.gist, event.opening, event.picture)
            self._chapter.scenes.append(self._open[event.scene])
        elif event.story == "ended":
            scene = self._scene(table, event.scene)
            scene.title, scene.summary = scene.title or event.gist, summary
            del self._open[event.scene]
            self._carried[event.scene] = ""
            self._idle.clear()
        elif event.story and event.gist:
            self._scene(table, event.scene).moments.append(Happening(event.gist, event))

    def _forget(self, card: int, *, cancelled: bool) -> None:
        """Leave out what came of a roll that was taken back, and also its description if it was cancelled."""
        if card in self._results:
            self._results[card] = None
        for scene in self._chapter.scenes:
            scene.moments = [
                each
                for each in scene.moments
                if not (isinstance(each, Happening) and each.event.card == card)
                and not (cancelled and isinstance(each, Words) and each.passage.id == passages.description_id(card))
            ]

    def _scene(self, table: Table, key: int) -> StoryScene:
        """Return the scene that is going on in a channel or thread, adding it to the chapter if need be."""
        if key not in self._open:
            title = self._carried.get(key)
            scene = self._look_back(table, key) if title is None else StoryScene(title, continued=bool(title))
            self._chapter.scenes.append(self._open.setdefault(key, scene))
        return self._open[key]

    def _look_back(self, table: Table, key: int) -> StoryScene:
        """Find how a scene began, if that was before the reading did."""
        for entry in table.docs.store.entries(max(1, self._first - _LOOK_BACK), self._first - 1, standing=True):
            for event in reversed(entry.told(self._audience)):
                if event.scene == key and event.story == "ended":
                    return StoryScene()
                if event.scene == key and event.story == "began":
                    return StoryScene(event.gist, event.opening, event.picture, continued=True)
        return StoryScene()

    def _turn(self, table: Table, following: Chapter) -> None:
        """Finish the chapter, and start another."""
        chapter, self._chapter = self._chapter, following
        told: set[int | str] = set()
        for scene in chapter.scenes:
            scene.moments = _without_repeats(list(self._finished(table, scene.moments, told)))
        chapter.scenes = [
            each for each in chapter.scenes if each.moments or each.summary or (each.title and not each.continued)
        ]
        if chapter.scenes or chapter.summary or (chapter.session and not chapter.continued):
            self._done.append(chapter)
        self._carried |= {key: scene.title for key, scene in self._open.items()}
        self._open, self._results = {}, {}

    def _finished(self, table: Table, moments: Sequence[Moment], told: set[int | str]) -> Iterator[Moment]:
        """Give a scene's moments their current names. `told` has the people and notes that need no second mention."""
        results = {passages.description_id(card): event for card, event in self._results.items()}
        for each in moments:
            if isinstance(each, Words):
                each.name = speech.speaker_name(table, each.passage, self._viewer)
                each.speaker = speech.speaker_of(table, each.passage, self._viewer)
                if event := results.get(each.passage.id):
                    text = _ROLL_TITLE.sub("", event.text) if event.code == rolls.Rolled.code else event.text
                    each.result = self._current(table, event, _MARGIN.sub(r"\1", text.rpartition(NOW)[2]))
                yield each
            elif isinstance(each, Happening) and (moment := self._told(table, each.event, told)):
                yield moment

    def _introduced(self, table: Table, event: Event, told: set[int | str]) -> Happening | None:
        """Introduce those who are new to this chapter, with what the viewer knows of their looks."""
        ids = {name: key for key, name in event.names or ()}
        names, looks = [], []
        for was in event.gist.split("\n"):
            key = ids.get(was)
            if was == UNSEEN or key in self._mistakes or (name := self._name(table, key, was)) in told:
                continue
            told.add(name)
            one = table.docs.peek_as(Character, key)
            one = one.as_seen_by(self._viewer) if one and one.seen_by(self._audience) else None
            names.append(f"{name} (a vehicle)" if one and one.kind.has_crew else name)
            if one and one.sheet.description:
                looks.append(sentence(f"{name}: {shorten(tidy(prose.plain(one.sheet.description)), _LOOKS)}"))
        return _meeting(names, looks, event) if names else None

    def _told(self, table: Table, event: Event, told: set[int | str]) -> Moment | None:
        if event.story == "met":
            return self._introduced(table, event, told)
        if event.code not in old_events.HANDOUTS:
            return Happening(self._current(table, event, event.gist), event)
        notes = [table.docs.peek(event.note)] if event.note else old_events.notes_named_in(table, event)
        for note in notes:
            if isinstance(note, Note) and self._viewer.knows(note.known_to) and note.id not in told:
                told.add(note.id)
                return Handout(note)
        return None

    def _name(self, table: Table, key: int | None, was: str) -> str:
        one = table.docs.peek_as(Character, key)
        return one.name if one and one.seen_by(self._audience) else self._names.get(key or 0, was)

    def _current(self, table: Table, event: Event, text: str) -> str:
        return sentence(_renamed(text, {was: self._name(table, key, was) for key, was in event.names or ()}))


def chapters(table: Table, viewer: Viewer, first: int = 1, last: int | None = None) -> Iterator[Chapter]:
    """Yield the chapters of some entries lazily. `first` should be the start of the journal or of a game session."""
    reader, last = Reader(viewer), table.docs.store.number - 1 if last is None else last
    for start in range(first, last + 1, STRETCH):
        yield from reader.read(table, start, min(start + STRETCH - 1, last))
    yield from reader.finish(table)


def entries_of(table: Table, session: int) -> tuple[int, int]:
    """Return the first and last entries to read for a game session. The next one's start may have ended it."""
    first, last = table.campaign.entries_of_session(session)
    return first, table.docs.store.number - 1 if last is None else last + 1
