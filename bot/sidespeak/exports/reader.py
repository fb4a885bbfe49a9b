"""Reading and checking an export, one record at a time.

Neither its size nor its contents must be able to harm anyone else's game. The file calls undo patches "images".
"""

import json
import sys
import time
from base64 import b64decode
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic_core import from_json

from sidespeak.errors import Explained
from sidespeak.exports import bounds
from sidespeak.exports.format_1 import OldExport
from sidespeak.exports.json_scanner import Malformed, Piece, Scanner
from sidespeak.features.characters import sheet as sheet_view
from sidespeak.features.scenes import views as scene_views
from sidespeak.features.shared.voice import Voice
from sidespeak.features.status import views as status_views
from sidespeak.formats import pictures
from sidespeak.storage import codec, picture_store, undo_patches
from sidespeak.storage.archive import Snapshot
from sidespeak.storage.journal_pages import Line, PageWriter
from sidespeak.storage.sql_documents import Stored
from sidespeak_migrations import format3
from sidespeak_rules import limits
from sidespeak_rules.engine import integrity
from sidespeak_rules.state.audience import EVERYONE
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.documents import Document
from sidespeak_rules.state.preparation import PreparedScene
from sidespeak_rules.text import NotThere

FORMAT, VERSION = "sidespeak-campaign", 3
# All the documents are in memory together, as text and decoded.
_DOCUMENT_BYTES, _DOCUMENT_VALUES = 48 * 2**20, 2_000_000
_MOST_PICTURES = 10_000  # more than all of a campaign's documents can show
_LAST_SECOND = 253402300799  # of the year 9999
_LAST_ENTRY = 10**12
_WORK_SECONDS, _PAUSE_SECONDS = 0.001, 0.0001


class NotAnExport(Exception):
    """The file is not an export at all."""


def read(scanner: Scanner) -> Snapshot:
    return _ExportReader(scanner).read()


def _number(value: object, least: int, most: int, what: str) -> int:
    """Return `value` if it is an integer in the range, and refuse it otherwise."""
    if type(value) is not int or not least <= value <= most:
        raise ValueError(f"{what} is impossible")
    return value


def _require_keys(found: dict[str, Any], *expected: str) -> None:
    if missing := [key for key in expected if key not in found]:
        raise ValueError(f"a record has no {missing[0]}")


def _unknown(key: str) -> ValueError:
    return ValueError(f"it holds an unknown key, {key}")


class _ExportReader:
    """Reads one export, checks each record, and collects the records into a `Snapshot`."""

    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._decoded: dict[int, Document] = {}
        self._stored: dict[int, Stored] = {}
        self._pictures = picture_store.PictureFile()
        self._kinds: Counter[type] = Counter()
        self._bytes = self._values = self._picture_bytes = 0
        self._journal = PageWriter()
        self._old: OldExport | None = None
        self._is_format_2 = False
        self._last = self._undoable = 0
        self._last_pause = time.thread_time()

    def _let_other_threads_run(self) -> None:
        """Sleep briefly after each millisecond of work, so that the bot stays responsive.

        A busy thread gives up the interpreter only every 5 ms, and one action needs it dozens of times.
        """
        if time.thread_time() - self._last_pause > _WORK_SECONDS:
            time.sleep(_PAUSE_SECONDS)
            self._last_pause = time.thread_time()

    def _piece(self) -> Piece:
        self._let_other_threads_run()
        return self._scanner.piece()

    def read(self) -> Snapshot:
        found: dict[str, Any] = {}
        try:
            for key in self._scanner.fields():
                found[key] = self._read_top_level(key)
                _check_heading(found)
                if key == "version" and found[key] == 1:  # 1.0.0 wrote it before any record
                    self._old = OldExport(self._let_other_threads_run)
                self._is_format_2 = found.get("version") == 2
            if self._scanner.peek():
                raise Malformed("something follows its end")
        except ValueError:
            if "format" in found:
                raise
        if "format" not in found:
            raise NotAnExport
        _require_keys(found, "version", "latest", "documents", "journal")
        if self._old:
            self._bytes = self._values = 0
            self._old.upgrade(self._upgraded_document, self._upgraded_line)
            self._old = None
        latest = _number(found["latest"], max(1, self._last), _LAST_ENTRY, "the number of its latest entry")
        copy = Snapshot(latest, dict(sorted(self._stored.items())), self._journal.pages(), self._pictures)
        self._check_whole_campaign(copy)
        return copy

    def _read_top_level(self, key: str) -> object:
        """Read the value of a top-level key. Return it, unless it is a list of records."""
        if key in ("format", "version", "latest"):
            return self._piece().value
        readers = {"documents": self._read_document, "pictures": self._read_picture, "journal": self._read_line}
        read_one = readers.get(key)
        if not read_one:
            raise _unknown(key)
        for _ in self._scanner.items():
            read_one()
        return None

    def _read_picture(self) -> None:
        content = b64decode(self._piece().value, validate=True)
        if not pictures.is_stored_form(content):
            raise ValueError("one of its pictures is not as the bot stores them")
        self._pictures.add(picture_store.picture_of(content).key, content)
        self._picture_bytes += len(content)
        if self._picture_bytes > limits.PICTURE_BYTES or len(self._pictures) > _MOST_PICTURES:
            raise ValueError("it holds more pictures than a campaign may")

    def _read_record(self, *keys: str) -> dict[str, Any]:
        """Read an object that has just these keys."""
        found: dict[str, Any] = {}
        for key in self._scanner.fields():
            if key not in keys:
                raise _unknown(key)
            found[key] = self._read_patches() if key == "images" else self._piece()
        _require_keys(found, *keys)
        return found

    def _read_document(self) -> None:
        found = self._read_record("kind", "stamp", "body")
        kind, body = found["kind"].value, found["body"]
        stamp = _number(found["stamp"].value, 0, 2**63 - 1, "a record's stamp")
        if self._old:
            self._count(body)
            self._old.documents.append((kind, stamp, body.value))
        else:
            self._take_document(kind, stamp, self._in_format_3(body))

    def _in_format_3(self, piece: Piece) -> Piece:
        """Upgrade a document or an undo patch, if the export is from 2.0.0."""
        return piece._replace(text=format3.with_limits(piece.text)) if self._is_format_2 else piece

    def _upgraded_document(self, kind: str, stamp: int, body: object) -> None:
        self._take_document(kind, stamp, _as_piece(body))

    def _take_document(self, kind: str, stamp: int, body: Piece) -> None:
        """Decode a document, check it against the limits, and keep it."""
        bounds.count_values(body.value)
        document = codec.decode(kind, body.text)
        if document.id in self._decoded:
            raise ValueError("a record is in it twice")
        self._kinds[type(document)] += 1
        bounds.check_document_counts(self._kinds)
        bounds.check(document)
        stored = Stored.of(document, stamp)
        # Counted again, because fields that the file left to their defaults take room too.
        self._count(Piece(from_json(stored.body), stored.body))
        self._decoded[document.id], self._stored[document.id] = document, stored

    def _count(self, body: Piece) -> None:
        """Add a document to the running totals, and refuse the export if they are too high."""
        self._values += bounds.count_values(body.value)
        self._bytes += sys.getsizeof(body.text)
        if self._bytes > _DOCUMENT_BYTES or self._values > _DOCUMENT_VALUES:
            raise Explained("That export's sheets and cards are more than one campaign may hold. Nothing was changed.")

    def _read_line(self) -> None:
        found = self._read_record("standing", "entry", "images")
        bounds.count_values(found["entry"].value, texts=False)
        standing = found["standing"].value
        if not isinstance(standing, bool):
            raise Malformed("a journal entry neither stands nor is undone")
        if found["images"] is not None:
            self._undoable += 1
        if self._undoable > limits.UNDO_REACH:
            raise ValueError(f"it offers to undo more than {limits.UNDO_REACH} actions")
        if self._old:
            self._old.add_line(standing, found["entry"].value, found["images"])
        else:
            self._take_line(standing, found["entry"].text, found["images"])

    def _upgraded_line(self, standing: bool, entry: object, patches: list[Any] | None) -> None:
        joined = None if patches is None else _joined(_checked_patch(_as_piece(patch)) for patch in patches)
        self._take_line(standing, json.dumps(entry), joined)

    def _take_line(self, standing: bool, text: str, patches: str | None) -> None:
        """Decode a journal entry, check it, and keep it with its undo patches."""
        entry = codec.decode_entry(text)
        _number(entry.at, 0, _LAST_SECOND, "the date of a journal entry")
        self._last = _number(entry.number, self._last + 1, _LAST_ENTRY, "the order of its journal")
        self._journal.add(Line(entry.number, standing, codec.encode_entry(entry), patches if standing else None))

    def _read_patches(self) -> str | None:
        """Read one entry's undo patches, and return them as a JSON list, or None if it has none."""
        if self._scanner.peek() == "[":
            return _joined(self._read_each_patch())
        if self._piece().value is not None:
            raise Malformed("an entry's images are not a list")
        return None

    def _read_each_patch(self) -> Iterator[tuple[int, str]]:
        for _ in self._scanner.items():
            piece = self._piece()
            bounds.count_values(piece.value)
            yield self._old.patch(piece.value) if self._old else _checked_patch(self._in_format_3(piece))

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


def _as_piece(value: object) -> Piece:
    return Piece(value, json.dumps(value))


def _joined(found: Iterable[tuple[int, str]]) -> str:
    """Join one entry's undo patches into a JSON list, given each one's id and text."""
    texts, size = {}, 0
    for key, text in found:
        if key in texts:
            raise ValueError("an entry undoes one record twice")
        texts[key] = text
        size += len(text.encode())
        if size > _DOCUMENT_BYTES:  # one action may change every document
            raise ValueError("one journal entry is far too long")
    return f"[{','.join(texts.values())}]"


def _check_heading(found: dict[str, Any]) -> None:
    """Check the format's name and version, as far as they have been read."""
    if found.get("format", FORMAT) != FORMAT:
        raise NotAnExport
    require_known(_number(found.get("version", VERSION), 1, 10**6, "its version"))


def require_known(version: int) -> None:
    """Refuse a format version that is newer than this code can read."""
    if version > VERSION:
        raise Explained(f"That export is in format {version}, and I read up to {VERSION}. Upgrade Sidespeak first.")


def _checked_patch(piece: Piece) -> tuple[int, str]:
    """Decode and check an undo patch, and return its id and its JSON."""
    (patch,) = undo_patches.decode(f"[{piece.text}]")
    bounds.check_patch(patch)
    return patch.id, undo_patches.encode([patch])[1:-1]
