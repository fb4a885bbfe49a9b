"""Reading and checking an export, one record at a time.

Neither its size nor its contents must be able to harm anyone else's game.
"""

import sys
import time
from base64 import b64decode
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from pydantic_core import from_json, to_json

from sidespeak.errors import Explained
from sidespeak.exports import bounds, records
from sidespeak.exports.format_1 import OldExport
from sidespeak.exports.json_stream import JsonStream, NotJson
from sidespeak.features.characters import sheet as sheet_view
from sidespeak.features.scenes import views as scene_views
from sidespeak.features.shared.voice import Voice
from sidespeak.features.status import views as status_views
from sidespeak.formats import pictures
from sidespeak.storage import codec, picture_store, undo_patches
from sidespeak.storage.journal_pages import Line, PageWriter
from sidespeak.storage.passage_store import PassageFile, PassageRow
from sidespeak.storage.spool import Spool
from sidespeak.storage.sql_documents import PASSAGE, Stored
from sidespeak.storage.whole_campaigns import Snapshot
from sidespeak_migrations import format3
from sidespeak_rules import limits
from sidespeak_rules.engine.documents import integrity
from sidespeak_rules.state.audience import EVERYONE
from sidespeak_rules.state.card import IDS_PER_ENTRY, number_of
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.documents import Document
from sidespeak_rules.state.passage import Passage
from sidespeak_rules.state.preparation import PreparedScene
from sidespeak_rules.text import NotThere

# All the documents are in memory together, as text and decoded.
_DOCUMENT_BYTES, _DOCUMENT_VALUES = 48 * 2**20, 2_000_000
_MOST_PICTURES = 10_000  # more than all of a campaign's documents can show
_LAST_SECOND = 253402300799  # of the year 9999
_WORK_SECONDS, _PAUSE_SECONDS = 0.001, 0.0001


class NotAnExport(Exception):
    """The file is not an export at all."""


class _Pacer:
    """Sleeps briefly after each millisecond of work, so that the bot stays responsive.

    A busy thread gives up the interpreter only every 5 ms, and one action needs it dozens of times.
    """

    def __init__(self) -> None:
        self._last_pause = time.thread_time()

    def let_other_threads_run(self) -> None:
        """Sleep briefly if this thread has worked for long enough since its last pause."""
        if time.thread_time() - self._last_pause > _WORK_SECONDS:
            time.sleep(_PAUSE_SECONDS)
            self._last_pause = time.thread_time()


class ExportReader:
    """Reads one export, checks each record, and collects the records into a `Snapshot`."""

    def __init__(self, stream: JsonStream) -> None:
        self._stream = stream
        self._let_other_threads_run = _Pacer().let_other_threads_run
        self._decoded: dict[int, Document] = {}
        self._stored: dict[int, Stored] = {}
        self._pictures = Spool()
        self._passages, self._last_passage = PassageFile(), IDS_PER_ENTRY - 1
        self._kinds: Counter[type] = Counter()
        self._bytes = self._values = self._picture_bytes = 0
        self._journal = PageWriter()
        self._is_an_export = False
        self._version = records.VERSION  # until the file says; every release has written it before any record
        self._old = OldExport(self._let_other_threads_run)  # used only for format 1
        self._last = self._undoable = 0

    def read(self) -> Snapshot:
        """Read the whole export. If it is damaged, the error's text says how."""
        try:
            export = records.Export.read(
                self._stream,
                format=self._read_format,
                version=self._read_version,
                documents=partial(self._read_list, self._read_document),
                pictures=partial(self._read_list, self._read_picture),
                passages=partial(self._read_list, self._read_passage),
                journal=partial(self._read_list, self._read_line),
            )
            self._stream.peek()  # which fails if anything follows its end
        except (ValueError, NotJson) as error:
            if not self._is_an_export:
                raise NotAnExport from None
            if not isinstance(error, NotJson | UnicodeDecodeError):
                raise
            if str(error).startswith("parse error: integer overflow"):
                raise ValueError("it holds a number that is too large") from None
            raise ValueError("one of its records is cut short, or can't be read") from None
        if self._version == 1:
            self._bytes = self._values = 0
            self._old.upgrade(self._take_document, self._take_upgraded_line)
        if export.latest < self._last:
            raise ValueError("the number of its latest log entry is impossible")
        self._check_passage_ids(export.latest)
        documents = dict(sorted(self._stored.items()))
        copy = Snapshot(export.latest, documents, self._journal.pages(), self._pictures, self._passages)
        self._check_whole_campaign(copy)
        return copy

    def _read_format(self) -> str:
        """Read the name of the file's format, and refuse a file that is not an export."""
        if self._stream.value() != records.FORMAT:
            raise NotAnExport
        self._is_an_export = True
        return records.FORMAT

    def _read_version(self) -> int:
        self._version = records.Version.of({"version": self._stream.value()}).version
        records.require_known(self._version)
        return self._version

    def _read_list(self, read_one: Callable[[], None]) -> None:
        """Call `read_one` for each item of the JSON list that comes next."""
        for _ in self._stream.items():
            self._let_other_threads_run()
            read_one()

    def _read_picture(self) -> None:
        text = self._stream.value()
        try:
            content = b64decode(text, validate=True)
        except (TypeError, ValueError):
            raise ValueError("one of its pictures can't be read") from None
        if not pictures.is_stored_form(content):
            raise ValueError("one of its pictures is not in the format that I save pictures in")
        self._pictures.add(picture_store.picture_of(content).key, content)
        self._picture_bytes += len(content)
        if self._picture_bytes > limits.PICTURE_BYTES or len(self._pictures) > _MOST_PICTURES:
            raise ValueError("it holds more pictures than a campaign can have")

    def _json_of(self, record: object) -> str:
        """Return the JSON of a document or an undo patch, upgraded if the export is from 2.0.0."""
        bounds.count_values(record)
        text = to_json(record).decode()
        return format3.with_limits(text) if self._version == 2 else text

    def _read_document(self) -> None:
        record = records.DocumentRecord.read(self._stream)
        if self._version == 1:
            self._old.documents.append((record.kind, record.stamp, self._counted(self._json_of(record.body))))
        else:
            self._take_document(record.kind, record.stamp, record.body)

    def _take_document(self, kind: str, stamp: int, body: object) -> None:
        """Decode a document, check it against the limits, and keep it."""
        document = codec.decode(kind, self._json_of(body))
        if document.id in self._decoded:
            raise ValueError("a record is in it twice")
        self._kinds[type(document)] += 1
        bounds.check_document_counts(self._kinds)
        bounds.check(document)
        stored = Stored.of(document, stamp)
        self._counted(stored.body)  # as it is stored, because fields that the file left to their defaults take room too
        self._decoded[document.id], self._stored[document.id] = document, stored

    def _read_passage(self) -> None:
        """Read and check one passage, and keep it outside memory. Its speaker and its scene may be long gone."""
        record = records.PassageRecord.read(self._stream)
        passage = codec.decode(PASSAGE, self._json_of(record.body))
        if not isinstance(passage, Passage):
            raise TypeError("a passage of its story is empty")
        if passage.id <= self._last_passage:
            raise ValueError("the passages of its story are in the wrong order")
        bounds.check(passage)
        bounds.check_passage_count(self._passages.count + 1)
        self._last_passage = passage.id
        self._passages.add(PassageRow(passage.id, record.stamp, codec.encode(passage), passage.message))

    def _check_passage_ids(self, latest: int) -> None:
        """Refuse a passage whose id another document has, or that a later action could give to one."""
        if number_of(self._last_passage) > latest:
            raise ValueError("a passage of its story is later than its latest log entry")
        for page in self._passages.pages():
            self._let_other_threads_run()
            if any(row.id in self._stored for row in page):
                raise ValueError("a record is in it twice")

    def _counted(self, text: str) -> object:
        """Parse a document, add it to the running totals, and refuse the export if they are too high."""
        body = from_json(text)
        self._values += bounds.count_values(body)
        self._bytes += sys.getsizeof(text)
        if self._bytes > _DOCUMENT_BYTES or self._values > _DOCUMENT_VALUES:
            raise Explained("That export has more sheets and cards than one campaign can hold. Nothing was changed.")
        return body

    def _read_line(self) -> None:
        """Read and check one entry of the journal, with its undo data."""
        line = records.JournalRecord.read(self._stream, images=self._read_patches)
        bounds.count_values(line.entry, texts=False)
        self._undoable += line.images is not None
        if self._undoable > limits.UNDO_REACH:
            raise ValueError(f"it has more than {limits.UNDO_REACH} actions to undo")
        take = self._old.add_line if self._version == 1 else self._take_line
        take(line.standing, line.entry, line.images)

    def _take_upgraded_line(self, standing: bool, entry: object, patches: list[Any] | None) -> None:
        self._take_line(standing, entry, None if patches is None else _joined(map(self._checked_patch, patches)))

    def _take_line(self, standing: bool, found: object, patches: str | None) -> None:
        """Decode a journal entry, check it, and keep it with its undo patches."""
        entry = codec.decode_entry(to_json(found))
        if not 0 <= entry.at <= _LAST_SECOND:
            raise ValueError("the date of a log entry is impossible")
        if not self._last < entry.number <= records.LAST_ENTRY:
            raise ValueError("its log is in the wrong order")
        self._last = entry.number
        self._journal.add(Line(entry.number, standing, codec.encode_entry(entry), patches if standing else None))

    def _read_patches(self) -> str | None:
        """Read one entry's undo patches, and return them as a JSON list, or None if it has none."""
        if self._stream.peek() == "null":
            self._stream.value()
            return None
        take = self._old.patch if self._version == 1 else self._checked_patch
        return _joined(take(self._stream.value()) for _ in self._stream.items())

    def _checked_patch(self, found: object) -> tuple[int, str]:
        """Decode and check an undo patch, and return its id and its JSON."""
        self._let_other_threads_run()
        (patch,) = undo_patches.decode(f"[{self._json_of(found)}]")
        bounds.check_patch(patch)
        return patch.id, undo_patches.encode([patch])[1:-1]

    def _check_whole_campaign(self, copy: Snapshot) -> None:
        """Check that the documents are consistent with each other, and that each can be shown."""
        table = copy.game().table(user=0)
        table.docs.held.update(self._decoded)
        if fault := next(integrity.faults(table), None):
            raise ValueError(Voice(table, EVERYONE).say(fault))
        table.user = table.campaign.gm
        try:
            for document in self._decoded.values():
                self._let_other_threads_run()
                if isinstance(document, Character):
                    sheet_view.sheet(table, document)
                elif isinstance(document, PreparedScene):
                    scene_views.plan(table, document)
                else:
                    status_views.card(table, document)
        except NotThere:
            raise ValueError("it refers to something that is not in it") from None


def _joined(found: Iterable[tuple[int, str]]) -> str:
    """Join one entry's undo patches into a JSON list, given each one's id and text."""
    texts, size = {}, 0
    for key, text in found:
        if key in texts:
            raise ValueError("a log entry undoes one record twice")
        texts[key] = text
        size += len(text.encode())
        if size > _DOCUMENT_BYTES:  # one action may change every document
            raise ValueError("one log entry is far too long")
    return f"[{','.join(texts.values())}]"
