"""Reading an export one record at a time, so that neither its size nor its contents can harm anyone else's game."""

import sys
import time
from collections import Counter
from typing import Any

from pydantic_core import from_json, to_json

from sidespeak.files import bounds
from sidespeak.files.scanner import Malformed, Piece, Scanner
from sidespeak.storage import codec, images
from sidespeak.storage.archive import Snapshot
from sidespeak.storage.images import Image
from sidespeak.storage.pages import Binder, Line
from sidespeak.storage.shelf import Stored
from sidespeak_migrations import format2
from sidespeak_rules import limits
from sidespeak_rules.audience import GM
from sidespeak_rules.character import Character
from sidespeak_rules.documents import Document, Documents
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import integrity
from sidespeak_rules.views import sheet, status

FORMAT, EARLIER_LOG, VERSION = "sidespeak-campaign", "sidespeak-earlier-log", 2
LONGEST_LINE = 8 * 2**20  # of the journal, with its images
# All the documents are in memory together, as text and decoded.
_DOCUMENT_BYTES, _DOCUMENT_VALUES = 48 * 2**20, 2_000_000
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
        self._kinds: Counter[type] = Counter()
        self._bytes = self._values = 0
        self._binder = Binder()
        self._last = self._undoable = 0
        self._rested = time.thread_time()

    def _give_way(self) -> None:
        """A busy thread hands the interpreter over only every 5 ms, and one move needs it dozens of times."""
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
            if self._scanner.peek():
                raise Malformed("something follows its end")
        except ValueError:
            if "format" in found:
                raise
        if "format" not in found:
            raise Foreign
        _require_keys(found, "version", "latest", "documents", "journal")
        latest = _number(found["latest"], max(1, self._last), _LAST_ENTRY, "the number of its latest entry")
        self._try_out(latest)
        return Snapshot(latest, dict(sorted(self._stored.items())), self._binder.pages())

    def _part(self, key: str) -> object:
        if key in ("format", "version", "latest"):
            return self._piece().value
        if key not in ("documents", "journal"):
            raise _unknown(key)
        read_one = self._document if key == "documents" else self._line
        for _ in self._scanner.items():
            read_one()
        return None

    def _document(self) -> None:
        found = {}
        for key in self._scanner.fields():
            if key not in ("kind", "stamp", "body"):
                raise _unknown(key)
            found[key] = self._piece()
        _require_keys(found, "kind", "stamp", "body")
        bounds.weigh(found["body"].value)
        document = codec.decode(found["kind"].value, found["body"].text)
        if document.id in self._decoded:
            raise ValueError("a record is in it twice")
        self._kinds[type(document)] += 1
        bounds.require_room(self._kinds)
        bounds.check(document)
        stored = Stored.of(document, _number(found["stamp"].value, 0, 2**63 - 1, "a record's stamp"))
        # Weighed again, because fields that the file left to their defaults take room too.
        self._values += bounds.weigh(from_json(stored.body))
        self._bytes += sys.getsizeof(stored.body)
        if self._bytes > _DOCUMENT_BYTES or self._values > _DOCUMENT_VALUES:
            raise Refused("That export's sheets and cards are more than one campaign may hold. Nothing was changed.")
        self._decoded[document.id], self._stored[document.id] = document, stored

    def _line(self) -> None:
        found: dict[str, Any] = {}
        for key in self._scanner.fields():
            if key not in ("standing", "entry", "images"):
                raise _unknown(key)
            found[key] = self._images() if key == "images" else self._piece()
        _require_keys(found, "standing", "entry", "images")
        bounds.weigh(found["entry"].value, texts=False)
        entry, standing = codec.decode_entry(found["entry"].text), found["standing"].value
        if not isinstance(standing, bool) or not 0 <= entry.at <= _LAST_SECOND or not entry.told(GM):
            raise ValueError("a journal entry is empty, or has an impossible date")
        self._last = _number(entry.number, self._last + 1, _LAST_ENTRY, "the order of its journal")
        self._undoable += found["images"] is not None
        if self._undoable > limits.UNDO_REACH:
            raise ValueError(f"it offers to undo more than {limits.UNDO_REACH} actions")
        self._binder.add(Line(entry.number, standing, codec.encode_entry(entry), found["images"] if standing else None))

    def _images(self) -> str | None:
        if self._scanner.peek() != "[":
            if self._piece().value is not None:
                raise Malformed("an entry's images are not a list")
            return None
        texts, size = {}, 0
        for _ in self._scanner.items():
            image = _image(self._piece())
            if image.id in texts:
                raise ValueError("an entry undoes one record twice")
            texts[image.id] = images.encode([image])[1:-1]
            size += len(texts[image.id].encode())
            if size > LONGEST_LINE:
                raise ValueError("one journal entry is far too long")
        return f"[{','.join(texts.values())}]"

    def _try_out(self, latest: int) -> None:
        """See that the documents make sense together, and that each can be shown."""
        game = Game(Documents(self._decoded.values()), user=0, number=latest + 1)
        if fault := next(integrity.faults(game), None):
            raise ValueError(fault)
        game.user = game.campaign.gm
        for document in self._decoded.values():
            self._give_way()
            if isinstance(document, Character):
                sheet.sheet(game, document)
            else:
                status.card(game, document)


def _check_heading(found: dict[str, Any]) -> None:
    if found.get("format") == EARLIER_LOG:
        raise Refused("That file holds only a campaign's oldest log. Send the one that ends in .sidespeak.json.gz.")
    if found.get("format", FORMAT) != FORMAT:
        raise Foreign
    version = _number(found.get("version", VERSION), 1, 10**6, "its version")
    if version > VERSION:
        raise Refused(f"That export is in format {version}, and I read up to {VERSION}. Upgrade Sidespeak first.")


def _image(piece: Piece) -> Image:
    """Read one image, and hold whatever it would put back to the same limits as a document."""
    bounds.weigh(piece.value)
    text = images.encode([format2.image(piece.value)]) if "after" in piece.value else f"[{piece.text}]"
    (image,) = images.decode(text)
    kind, before = _TYPES[image.kind], image.before or {}
    if before.get("id", image.id) != image.id:
        raise ValueError("an entry would put one record in another's place")
    if image.dropped:
        bounds.check(codec.decode(image.kind, to_json(before).decode()))
        return image
    for name, value in before.items():
        bounds.check_field(kind, name, codec.field_adapter(kind, name).validate_json(to_json(value)))
    for name, splice in image.spliced.items():
        if min(splice.start, splice.length) < 0:
            raise ValueError("an entry would put back an impossible list")
        items = codec.field_adapter(kind, name).validate_json(to_json([*splice.head, *splice.tail]))
        bounds.check_field(kind, name, items, besides=splice.length)
    return image
