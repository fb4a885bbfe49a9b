"""Upgrading an export in format 1, which 1.0.0 wrote."""

import json
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from sidespeak.exports import bounds
from sidespeak.storage.journal_pages import Line, PageWriter, lines_of
from sidespeak_migrations import format2

_MOST_PATCH_BYTES = 128 * 2**20  # once upgraded


@dataclass
class OldExport:
    """The records of an export in format 1.

    They are held until all have been read, because undo patches are upgraded from last to first.
    """

    let_other_threads_run: Callable[[], None]
    documents: list[tuple[str, int, Any]] = field(default_factory=list)  # each as its kind, stamp and body
    _journal: PageWriter = field(default_factory=PageWriter)
    _lines: int = 0

    def patch(self, value: Any) -> tuple[int, str]:
        """Return an undo patch's id, and its JSON in the shape of format 2."""
        self.let_other_threads_run()
        if not isinstance(value, dict):
            raise ValueError("a record is missing")
        bounds.count_values(value)
        return value["id"], json.dumps(format2.shrunk(value), separators=(",", ":"))

    def add_line(self, standing: bool, entry: Any, patches: str | None) -> None:
        self._lines += 1
        self._journal.add(Line(self._lines, standing, json.dumps(entry), patches if standing else None))

    def upgrade(
        self, take_document: Callable[[str, int, Any], None], take_line: Callable[[bool, Any, list[Any] | None], None]
    ) -> None:
        """Convert every record to format 2, and pass each to `take_document` or `take_line`."""
        converter = format2.Upgrade((kind, body) for kind, _, body in self.documents)
        for kind, stamp, body in self.documents:
            self.let_other_threads_run()
            take_document(kind, stamp, converter.document(kind, body))
        packed = dict(self._converted_patches(converter))
        for line in lines_of(self._journal.pages()):
            self.let_other_threads_run()
            patches = json.loads(zlib.decompress(packed.pop(line.number))) if line.number in packed else None
            take_line(line.standing, converter.entry(json.loads(line.entry)), patches)
        self.documents, self._journal = [], PageWriter()  # to free their memory

    def _converted_patches(self, converter: format2.Upgrade) -> Iterator[tuple[int, bytes]]:
        """Yield each entry's number with its undo patches, converted and compressed, newest first."""
        size = 0
        for line in (line for page in reversed(self._journal.pages()) for line in reversed(page.lines())):
            self.let_other_threads_run()
            if line.images:
                text = json.dumps(converter.images(json.loads(line.images))).encode()
                size += len(text)
                if size > _MOST_PATCH_BYTES:
                    raise ValueError("it has far too much to undo")
                yield line.number, zlib.compress(text, 1)
