"""A whole campaign as one versioned, compressed file."""

import gzip
import io
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from pydantic import ValidationError

from sidespeak.errors import Explained
from sidespeak.exports.json_stream import JsonStream
from sidespeak.exports.reader import ExportReader, NotAnExport
from sidespeak.exports.records import FORMAT, VERSION
from sidespeak.storage.journal_pages import lines_of
from sidespeak.storage.whole_campaigns import Snapshot

MAX_FILE = 25 * 2**20  # one file, as it is sent
MAX_PACKED, MAX_UNPACKED = 150 * 2**20, 1024 * 2**20  # a whole export
_GZIP = b"\x1f\x8b"
_MOST_ERRORS = 1000  # listing more would take more memory than the file did


def write(copy: Snapshot, file: BinaryIO) -> None:
    """Write a campaign's export. The same campaign always gives the same bytes."""
    with (
        gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as packed,
        io.TextIOWrapper(packed, "utf-8", newline="") as text,
    ):
        text.writelines(_texts(copy))


def _texts(copy: Snapshot) -> Iterator[str]:
    """Yield the export's JSON in pieces.

    The stored JSON is copied as it is, because decoding years of journal only to encode it again would be slow.
    """
    yield f'{{"format":"{FORMAT}","version":{VERSION},"latest":{copy.version},\n"documents":'
    yield from _json_list(
        f'{{"kind":"{row.kind}","stamp":{row.stamp},"body":{row.body}}}' for row in copy.documents.values()
    )
    yield ',\n"pictures":'
    yield from _json_list(f'"{b64encode(content).decode()}"' for content in copy.pictures.values())
    yield ',\n"passages":'
    yield from _json_list(f'{{"stamp":{row.stamp},"body":{row.body}}}' for row in copy.passages)
    yield ',\n"journal":'
    yield from _json_list(
        f'{{"standing":{str(line.standing).lower()},"entry":{line.entry},"images":{line.images or "null"}}}'
        for line in lines_of(copy.journal)
    )
    yield "}\n"


def _json_list(items: Iterable[str]) -> Iterator[str]:
    """Yield the text of a JSON list piece by piece, from items that are already JSON."""
    yield "["
    for at, item in enumerate(items):
        yield f",\n{item}" if at else f"\n{item}"
    yield "]"


def require_small(size: int) -> None:
    """Refuse an uploaded file that is too large."""
    if size > MAX_FILE:
        raise Explained(
            f"That file is over {MAX_FILE // 2**20} MB, which is the limit. "
            "If your browser unzipped it, compress it again with gzip and send that."
        )


def _decompressed(file: BinaryIO) -> BinaryIO | gzip.GzipFile:
    """Return a stream of the export's JSON, from its start.

    The file may not be compressed, because some browsers unzip what they download.
    """
    file.seek(0)
    is_zipped = file.read(len(_GZIP)) == _GZIP
    file.seek(0)
    return gzip.GzipFile(fileobj=file, mode="rb") if is_zipped else file


def read(content: bytes) -> Snapshot:
    return read_from(io.BytesIO(content))


def read_from(file: BinaryIO) -> Snapshot:
    """Check everything in an export, and return it ready to store.

    This is slow, so call it in a thread.
    """
    if file.seek(0, io.SEEK_END) > MAX_PACKED:
        raise Explained(f"That export is over {MAX_PACKED // 2**20} MB in all, which is the limit.")
    try:
        stream = _decompressed(file)
        while stream.read(2**20):
            if stream.tell() > MAX_UNPACKED:
                raise Explained(f"That export unpacks to more than {MAX_UNPACKED // 2**20} MB, which is the limit.")
        return ExportReader(JsonStream(io.TextIOWrapper(_decompressed(file), "utf-8-sig", newline=""))).read()
    except (NotAnExport, gzip.BadGzipFile, EOFError, zlib.error):
        raise Explained(
            "That is not a whole campaign export. Send the file that ends in .sidespeak.json.gz, or each numbered "
            "part, just as /campaign export gave it."
        ) from None
    except ValidationError as error:
        where = error.errors()[0]["loc"] if error.error_count() <= _MOST_ERRORS else ()
        cause = f", at {'.'.join(map(str, where))[:200]}" if where else ""
    except (ValueError, LookupError, TypeError, AttributeError, AssertionError, ArithmeticError) as error:
        cause = f": {str(error)[:200]}"
    raise Explained(f"That export is damaged{cause}. Nothing was changed. Try an earlier export.")
