"""A whole campaign as one versioned, compressed file."""

import gzip
import io
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO

from pydantic import ValidationError

from sidespeak.errors import Explained
from sidespeak.files import intake
from sidespeak.files.download import Download
from sidespeak.files.intake import FORMAT, LONGEST_LINE, VERSION, Foreign
from sidespeak.files.scanner import LONGEST_PIECE, Scanner
from sidespeak.storage.archive import Snapshot
from sidespeak.storage.pages import Page, lines_of

MAX_PACKED, MAX_UNPACKED = 25 * 2**20, 128 * 2**20
_GZIP = b"\x1f\x8b"
_KEYS = 50  # bytes that a journal line takes in a file beyond what it takes in a page
_SPARE = 0.9  # of a file's room is planned for, because sizes are estimated from the pages'
_MOST_ERRORS = 1000  # listing more would take more memory than the file did


def export(copy: Snapshot, name: str, limit: int = MAX_PACKED) -> list[Download]:
    """Return the export, and after it any files of the oldest log that did not fit in `limit` bytes."""
    limit = min(limit, MAX_PACKED)
    packed = len(_write(copy, []))
    unpacked = sum(len(row.body.encode()) + _KEYS for row in copy.documents.values())
    unpacked += sum(len(content) * 4 // 3 + _KEYS for content in copy.pictures.values())
    if packed > limit or unpacked > MAX_UNPACKED:
        raise Explained(
            "This campaign's sheets and cards are too large for one file. Remove some characters, or ask whoever "
            "hosts the bot for a copy from sidespeak backup."
        )
    earlier = list(copy.journal)
    newest = _take_newest(earlier, limit - packed, MAX_UNPACKED - unpacked)
    parts: list[list[Page]] = []
    while earlier:
        parts.insert(0, _take_newest(earlier, limit, MAX_UNPACKED) or [earlier.pop()])
    logs = (
        Download(name, f".earlier-log-{at}.json.gz", _pack(_log_text(pages))) for at, pages in enumerate(parts, start=1)
    )
    return [Download(name, ".sidespeak.json.gz", _write(copy, newest)), *logs]


def _take_newest(pages: list[Page], packed_room: int, unpacked_room: int) -> list[Page]:
    taken, packed, unpacked = [], 0, 0
    while pages:
        packed += len(pages[-1].packed)
        unpacked += pages[-1].size + pages[-1].length * _KEYS
        if packed > packed_room * _SPARE or unpacked > unpacked_room * _SPARE or not _can_be_read(pages[-1]):
            break
        taken.append(pages.pop())
    return taken[::-1]


def _can_be_read(page: Page) -> bool:
    """One action on a full cast can leave a line that is longer than a restore takes."""
    if page.size <= LONGEST_PIECE:
        return True
    return page.size <= LONGEST_LINE and all(len(line.entry) <= LONGEST_PIECE for line in page.lines())


def _write(copy: Snapshot, pages: list[Page]) -> bytes:
    """Write the stored JSON as it stands: decoding years of journal only to encode it again would be slow."""
    documents = (f'{{"kind":"{row.kind}","stamp":{row.stamp},"body":{row.body}}}' for row in copy.documents.values())
    lines = (
        f'{{"standing":{str(line.standing).lower()},"entry":{line.entry},"images":{line.images or "null"}}}'
        for line in lines_of(pages)
    )
    heading = f'{{"format":"{FORMAT}","version":{VERSION},"latest":{copy.version},\n"documents":'
    pictures = (f'"{b64encode(content).decode()}"' for content in copy.pictures.values())
    return _pack(
        chain(
            [heading],
            _listed(documents),
            [',\n"pictures":'],
            _listed(pictures),
            [',\n"journal":'],
            _listed(lines),
            ["}\n"],
        )
    )


def _log_text(pages: list[Page]) -> Iterator[str]:
    yield f'{{"format":"{intake.EARLIER_LOG}","version":{VERSION},\n"journal":'
    yield from _listed(f'{{"standing":{str(line.standing).lower()},"entry":{line.entry}}}' for line in lines_of(pages))
    yield "}\n"


def _listed(items: Iterable[str]) -> Iterator[str]:
    yield "["
    for at, item in enumerate(items):
        yield f",\n{item}" if at else f"\n{item}"
    yield "]"


def _pack(texts: Iterable[str]) -> bytes:
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", mtime=0) as file, io.TextIOWrapper(file, "utf-8", newline="") as text:
        text.writelines(texts)
    return packed.getvalue()


def require_small(size: int) -> None:
    if size > MAX_PACKED:
        raise Explained(f"That file is over {MAX_PACKED // 2**20} MB, which no export is while it is zipped.")


def _unpacking(content: bytes) -> BinaryIO | gzip.GzipFile:
    """Some browsers unzip what they download."""
    return gzip.GzipFile(fileobj=io.BytesIO(content)) if content.startswith(_GZIP) else io.BytesIO(content)


def read(content: bytes) -> Snapshot:
    """Check everything in an export, and return it ready to store. It takes a while, so give it a thread."""
    require_small(len(content))
    try:
        stream = _unpacking(content)
        while stream.read(2**20):
            if stream.tell() > MAX_UNPACKED:
                raise Explained(f"That file unpacks to more than {MAX_UNPACKED // 2**20} MB, which is the limit.")
        return intake.read(Scanner(io.TextIOWrapper(_unpacking(content), "utf-8-sig", newline="")))
    except (Foreign, OSError, EOFError, zlib.error):
        raise Explained(
            "That is not a whole campaign export. Send the file just as /campaign export gave it."
        ) from None
    except ValidationError as error:
        where = error.errors()[0]["loc"] if error.error_count() <= _MOST_ERRORS else ()
        cause = f", at {'.'.join(map(str, where))[:200]}" if where else ""
    except (ValueError, LookupError, TypeError, AttributeError, AssertionError, ArithmeticError) as error:
        cause = f": {str(error)[:200]}"
    raise Explained(f"That export is damaged{cause}. Nothing was changed; try an earlier export.")
