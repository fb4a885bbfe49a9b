"""A whole campaign as one versioned, compressed file."""

import gzip
import io
import zlib
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from sidespeak.files.download import Download
from sidespeak.storage import codec
from sidespeak.storage.archive import Line, Snapshot
from sidespeak.storage.shelf import Stored
from sidespeak_rules.character import Character
from sidespeak_rules.errors import Refused
from sidespeak_rules.journal import Entry
from sidespeak_rules.mechanics import integrity
from sidespeak_rules.views import sheet, status

FORMAT, VERSION = "sidespeak-campaign", 1
MAX_PACKED, MAX_UNPACKED = 25 * 2**20, 128 * 2**20
_Id = Annotated[int, Field(ge=0, lt=2**63)]
_LAST_SECOND = 253402300799  # of the year 9999


@dataclass(frozen=True)
class _Heading:
    format: str
    version: int


@dataclass(frozen=True)
class _Document:
    kind: str
    stamp: _Id
    body: dict[str, Any]


@dataclass(frozen=True)
class _Line:
    standing: bool
    entry: Entry
    images: list[codec.Image] | None


@dataclass(frozen=True)
class _File(_Heading):
    latest: Annotated[int, Field(ge=1, lt=10**12)]
    documents: Annotated[list[_Document], Field(max_length=20_000, fail_fast=True)]
    journal: Annotated[list[_Line], Field(fail_fast=True)]


_HEADING = TypeAdapter(_Heading)
_FILE: TypeAdapter[Any] = TypeAdapter(_File | None, config=codec.STRICT)


def export(copy: Snapshot, name: str) -> Download:
    """Write the stored JSON as it stands: decoding years of journal only to encode it again would be slow."""
    documents = (f'{{"kind":"{row.kind}","stamp":{row.stamp},"body":{row.body}}}' for row in copy.documents.values())
    lines = (
        f'{{"standing":{str(line.standing).lower()},"entry":{line.entry},"images":{line.images or "null"}}}'
        for line in copy.journal
    )
    heading = f'"format":"{FORMAT}","version":{VERSION},"latest":{copy.version}'
    text = "".join(
        ["{", heading, ',\n"documents":[\n', ",\n".join(documents), '],\n"journal":[\n', ",\n".join(lines), "]}\n"]
    ).encode()
    if len(text) > MAX_UNPACKED:
        raise Refused(
            "This campaign is too large for one file. Whoever hosts the bot can copy it with sidespeak backup."
        )
    return Download(name, ".sidespeak.json.gz", gzip.compress(text, mtime=0))


def require_small(size: int) -> None:
    if size > MAX_PACKED:
        raise Refused(f"That file is over {MAX_PACKED // 2**20} MB, which no campaign export is.")


def read(content: bytes) -> Snapshot:
    """Check everything in an export, and return it ready to store."""
    require_small(len(content))
    try:
        text = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_UNPACKED + 1)
        if len(text) > MAX_UNPACKED:
            raise Refused(f"That file unpacks to more than {MAX_UNPACKED // 2**20} MB, which is the limit.")
        if text.count(b",") > len(text) // 4 + 1000:
            raise ValueError("far more values than any campaign of that size has")
        heading = _HEADING.validate_json(text)
    except (OSError, EOFError, zlib.error, ValueError):
        heading = None
    if not heading or heading.format != FORMAT:
        raise Refused("That is not a whole campaign export. Send the file just as /campaign export gave it.")
    if heading.version != VERSION:
        raise Refused(
            f"That export is in format {heading.version}, and I read format {VERSION}. Upgrade Sidespeak first."
        )
    try:
        copy = _snapshot(_FILE.validate_json(text))
        _check(copy)
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"]))[:200]
        raise Refused(f"That export is damaged, at {where}. Nothing was changed; try an earlier export.") from None
    except (ValueError, LookupError, TypeError, AttributeError, AssertionError, ArithmeticError) as error:
        raise Refused(
            f"That export is damaged: {str(error)[:200]}. Nothing was changed; try an earlier export."
        ) from None
    return copy


def _snapshot(file: _File) -> Snapshot:
    decoded = [(codec.decode(each.kind, to_json(each.body).decode()), each.stamp) for each in file.documents]
    documents = {
        document.id: Stored.of(document, stamp) for document, stamp in sorted(decoded, key=lambda each: each[0].id)
    }
    numbers = [0, *(line.entry.number for line in file.journal), file.latest + 1]
    if len(documents) < len(decoded) or numbers != sorted(set(numbers)):
        raise ValueError("something is in it twice, or out of order")
    if not all(0 <= line.entry.at <= _LAST_SECOND and line.entry.sentences(None, gm=True) for line in file.journal):
        raise ValueError("a journal entry is empty, or has an impossible date")
    # Every undo that the file offers must lead to documents that can be read.
    bodies: dict[int, str | None] = {key: row.body for key, row in documents.items()}
    for image in (image for line in reversed(file.journal) if line.standing for image in line.images or ()):
        body = bodies[image.id] = image.reverted(bodies.get(image.id))
        if body:
            codec.decode(image.kind, body)
    lines = [
        Line(
            line.entry.number,
            line.standing,
            codec.encode_entry(line.entry),
            None if line.images is None else codec.IMAGES.dump_json(line.images).decode(),
        )
        for line in file.journal
    ]
    return Snapshot(file.latest, documents, lines)


def _check(copy: Snapshot) -> None:
    if not all(_storable(from_json(row.body)) for row in copy.documents.values()):
        raise ValueError("it holds a number or a text that no campaign could")
    game = copy.game(user=0)
    if fault := next(integrity.faults(game), None):
        raise ValueError(fault)
    game.user = game.campaign.gm
    for document in list(game.docs.held.values()):
        sheet.sheet(game, document) if isinstance(document, Character) else status.card(game, document)


def _storable(value: object) -> bool:
    if isinstance(value, dict | list):
        return all(map(_storable, value.values() if isinstance(value, dict) else value))
    if isinstance(value, str):
        return "\0" not in value and len(value) <= 8000
    return not isinstance(value, int) or abs(value) < 2**63
