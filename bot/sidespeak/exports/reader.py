"""Reading an export one record at a time, so that neither its size nor its contents can harm anyone else's game."""

import json
import sys
import time
from base64 import b64decode
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic_core import from_json, to_json

from sidespeak.errors import Explained
from sidespeak.exports import bounds
from sidespeak.exports.format_1 import OldExport
from sidespeak.exports.json_scanner import Malformed, Piece, Scanner
from sidespeak.features.characters import sheet as sheet_view
from sidespeak.features.scenes import views as scene_views
from sidespeak.features.status import views as status_views
from sidespeak.formats import pictures
from sidespeak.storage import codec, picture_store, undo_patches
from sidespeak.storage.archive import Snapshot
from sidespeak.storage.journal_pages import Line, PageWriter
from sidespeak.storage.sql_documents import Stored
from sidespeak.ui.voice import Voice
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
_TYPES = {name: kind for kind, name in codec.KINDS.items()}
_WORK, _REST = 0.001, 0.0001  # seconds


class Foreign(Exception):
    """The file is not an export at all."""


def read(scanner: Scanner) -> Snapshot:
    return _Intake(scanner).read()


def _number(value: object, least: int, most: int, what: str) -> int:
    if type(value) is not int or not least <= value <= most:
        raise ValueError(f"{what} is impossible")
    return value


def _require_keys(found: dict[str, Any], *expected: str) -> None:
    if missing := [key for key in expected if key not in found]:
        raise ValueError(f"a record has no {missing[0]}")


def _unknown(key: str) -> ValueError:
    return ValueError(f"it holds an unknown key, {key}")


class _Intake:
    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._decoded: dict[int, Document] = {}
        self._stored: dict[int, Stored] = {}
        self._pictures = picture_store.PictureFile()
        self._kinds: Counter[type] = Counter()
        self._bytes = self._values = self._picture_bytes = 0
        self._binder = PageWriter()
        self._old: OldExport | None = None
        self._is_format_2 = False
        self._last = self._undoable = 0
        self._rested = time.thread_time()

    def _give_way(self) -> None:
        """A busy thread hands the interpreter over only every 5 ms, and one action needs it dozens of times."""
        if time.thread_time() - self._rested > _WORK:
            time.sleep(_REST)
            self._rested = time.thread_time()

    def _piece(self) -> Piece:
        self._give_way()
        return self._scanner.piece()

    def read(self) -> Snapshot:
        found: dict[str, Any] = {}
        try:
            for key in self._scanner.fields():
                found[key] = self._part(key)
                _check_heading(found)
                if key == "version" and found[key] == 1:  # 1.0.0 wrote it before any record
                    self._old = OldExport(self._give_way)
                self._is_format_2 = found.get("version") == 2
            if self._scanner.peek():
                raise Malformed("something follows its end")
        except ValueError:
            if "format" in found:
                raise
        if "format" not in found:
            raise Foreign
        _require_keys(found, "version", "latest", "documents", "journal")
        if self._old:
            self._bytes = self._values = 0
            self._old.upgrade(self._upgraded_document, self._upgraded_line)
            self._old = None
        latest = _number(found["latest"], max(1, self._last), _LAST_ENTRY, "the number of its latest entry")
        copy = Snapshot(latest, dict(sorted(self._stored.items())), self._binder.pages(), self._pictures)
        self._try_out(copy)
        return copy

    def _part(self, key: str) -> object:
        if key in ("format", "version", "latest"):
            return self._piece().value
        read_one = {"documents": self._document, "pictures": self._picture, "journal": self._line}.get(key)
        if not read_one:
            raise _unknown(key)
        for _ in self._scanner.items():
            read_one()
        return None

    def _picture(self) -> None:
        content = b64decode(self._piece().value, validate=True)
        if not pictures.is_stored_form(content):
            raise ValueError("one of its pictures is not as the bot stores them")
        self._pictures.add(picture_store.picture_of(content).key, content)
        self._picture_bytes += len(content)
        if self._picture_bytes > limits.PICTURE_BYTES or len(self._pictures) > _MOST_PICTURES:
            raise ValueError("it holds more pictures than a campaign may")

    def _record(self, *keys: str) -> dict[str, Any]:
        """Read an object that has just these keys."""
        found: dict[str, Any] = {}
        for key in self._scanner.fields():
            if key not in keys:
                raise _unknown(key)
            found[key] = self._images() if key == "images" else self._piece()
        _require_keys(found, *keys)
        return found

    def _document(self) -> None:
        found = self._record("kind", "stamp", "body")
        kind, body = found["kind"].value, found["body"]
        stamp = _number(found["stamp"].value, 0, 2**63 - 1, "a record's stamp")
        if self._old:
            self._count(body)
            self._old.documents.append((kind, stamp, body.value))
        else:
            self._take_document(kind, stamp, self._in_format_3(body))

    def _in_format_3(self, piece: Piece) -> Piece:
        """Upgrade a document or an undo image, if the export is from 2.0.0."""
        return piece._replace(text=format3.with_limits(piece.text)) if self._is_format_2 else piece

    def _upgraded_document(self, kind: str, stamp: int, body: object) -> None:
        self._take_document(kind, stamp, _as_piece(body))

    def _take_document(self, kind: str, stamp: int, body: Piece) -> None:
        bounds.weigh(body.value)
        document = codec.decode(kind, body.text)
        if document.id in self._decoded:
            raise ValueError("a record is in it twice")
        self._kinds[type(document)] += 1
        bounds.require_room(self._kinds)
        bounds.check(document)
        stored = Stored.of(document, stamp)
        # Weighed again, because fields that the file left to their defaults take room too.
        self._count(Piece(from_json(stored.body), stored.body))
        self._decoded[document.id], self._stored[document.id] = document, stored

    def _count(self, body: Piece) -> None:
        self._values += bounds.weigh(body.value)
        self._bytes += sys.getsizeof(body.text)
        if self._bytes > _DOCUMENT_BYTES or self._values > _DOCUMENT_VALUES:
            raise Explained("That export's sheets and cards are more than one campaign may hold. Nothing was changed.")

    def _line(self) -> None:
        found = self._record("standing", "entry", "images")
        bounds.weigh(found["entry"].value, texts=False)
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

    def _upgraded_line(self, standing: bool, entry: object, undoing: list[Any] | None) -> None:
        joined = None if undoing is None else _joined(_image(_as_piece(image)) for image in undoing)
        self._take_line(standing, json.dumps(entry), joined)

    def _take_line(self, standing: bool, text: str, undoing: str | None) -> None:
        entry = codec.decode_entry(text)
        _number(entry.at, 0, _LAST_SECOND, "the date of a journal entry")
        self._last = _number(entry.number, self._last + 1, _LAST_ENTRY, "the order of its journal")
        self._binder.add(Line(entry.number, standing, codec.encode_entry(entry), undoing if standing else None))

    def _images(self) -> str | None:
        if self._scanner.peek() == "[":
            return _joined(self._each_image())
        if self._piece().value is not None:
            raise Malformed("an entry's images are not a list")
        return None

    def _each_image(self) -> Iterator[tuple[int, str]]:
        for _ in self._scanner.items():
            piece = self._piece()
            bounds.weigh(piece.value)
            yield self._old.image(piece.value) if self._old else _image(self._in_format_3(piece))

    def _try_out(self, copy: Snapshot) -> None:
        """See that the documents make sense together, and that each can be shown."""
        table = copy.game().table(user=0)
        table.docs.held.update(self._decoded)
        if fault := next(integrity.faults(table), None):
            raise ValueError(Voice(table, EVERYONE).say(fault))
        table.user = table.campaign.gm
        try:
            for document in self._decoded.values():
                self._give_way()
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
    """Put one entry's images into a list, given each one's id and text."""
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
    if found.get("format", FORMAT) != FORMAT:
        raise Foreign
    require_known(_number(found.get("version", VERSION), 1, 10**6, "its version"))


def require_known(version: int) -> None:
    if version > VERSION:
        raise Explained(f"That export is in format {version}, and I read up to {VERSION}. Upgrade Sidespeak first.")


def _image(piece: Piece) -> tuple[int, str]:
    (image,) = undo_patches.decode(f"[{piece.text}]")
    _check_image(image)
    return image.id, undo_patches.encode([image])[1:-1]


def _check_image(image: undo_patches.Patch) -> None:
    """Hold whatever an image would put back to the same limits as a document."""
    kind, before = _TYPES[image.kind], image.before or {}
    if before.get("id", image.id) != image.id:
        raise ValueError("an entry would put one record in another's place")
    if image.dropped:
        bounds.check(codec.decode(image.kind, to_json(before).decode()))
        return
    for name, value in before.items():
        bounds.check_field(kind, name, codec.field_adapter(kind, name).validate_json(to_json(value)))
    for name, splice in image.spliced.items():
        if min(splice.start, splice.length) < 0:
            raise ValueError("an entry would put back an impossible list")
        items = codec.field_adapter(kind, name).validate_json(to_json([*splice.head, *splice.tail]))
        bounds.check_field(kind, name, items, besides=splice.length)
