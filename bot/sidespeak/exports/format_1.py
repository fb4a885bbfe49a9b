"""An export in format 1, held until all of it has been read, since its images are upgraded from last to first."""

import json
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from sidespeak.storage.journal_pages import Line, PageWriter, lines_of
from sidespeak_migrations import format2

_MOST_IMAGES = 128 * 2**20  # bytes, once upgraded


@dataclass
class OldExport:
    give_way: Callable[[], None]
    documents: list[tuple[str, int, Any]] = field(default_factory=list)  # each as its kind, stamp and body
    _binder: PageWriter = field(default_factory=PageWriter)
    _lines: int = 0

    @staticmethod
    def image(value: Any) -> tuple[int, str]:
        """Return an image's id, and the text to hold it as."""
        return value["id"], json.dumps(format2.shrunk(value), separators=(",", ":"))

    def add_line(self, standing: bool, entry: Any, images: str | None) -> None:
        self._lines += 1
        self._binder.add(Line(self._lines, standing, json.dumps(entry), images if standing else None))

    def upgrade(
        self, take_document: Callable[[str, int, Any], None], take_line: Callable[[bool, Any, list[Any] | None], None]
    ) -> None:
        converter = format2.Upgrade((kind, body) for kind, _, body in self.documents)
        for kind, stamp, body in self.documents:
            self.give_way()
            take_document(kind, stamp, converter.document(kind, body))
        packed = dict(self._images(converter))
        for line in lines_of(self._binder.pages()):
            self.give_way()
            images = json.loads(zlib.decompress(packed.pop(line.number))) if line.number in packed else None
            take_line(line.standing, converter.entry(json.loads(line.entry)), images)

    def _images(self, converter: format2.Upgrade) -> Iterator[tuple[int, bytes]]:
        size = 0
        for line in (line for page in reversed(self._binder.pages()) for line in reversed(page.lines())):
            self.give_way()
            if line.images:
                text = json.dumps(converter.images(json.loads(line.images))).encode()
                size += len(text)
                if size > _MOST_IMAGES:
                    raise ValueError("it offers to undo far more than any campaign could")
                yield line.number, zlib.compress(text, 1)
