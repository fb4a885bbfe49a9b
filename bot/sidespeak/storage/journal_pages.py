"""A copy of a journal, compressed a page at a time so that years of it fit in memory."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

PAGE_SIZE = 2**16  # characters; a page is also as much as a restore writes at once


class Line(NamedTuple):
    """One row of the journal. `images` holds its undo patches, as JSON."""

    number: int
    standing: bool
    entry: str
    images: str | None


class Page(NamedTuple):
    """Some consecutive lines, compressed together."""

    packed: bytes

    @classmethod
    def of(cls, lines: list[Line]) -> "Page":
        # Our JSON has no tab or newline in it.
        rows = (f"{line.number}\t{line.standing:d}\t{line.entry}\t{line.images or ''}" for line in lines)
        return cls(zlib.compress("\n".join(rows).encode()))

    def lines(self) -> list[Line]:
        rows = (row.split("\t") for row in zlib.decompress(self.packed).decode().split("\n"))
        return [Line(int(number), standing == "1", entry, images or None) for number, standing, entry, images in rows]


@dataclass
class PageWriter:
    """Gathers lines into pages."""

    _pages: list[Page] = field(default_factory=list)
    _pending: list[Line] = field(default_factory=list)
    _size: int = 0

    def add(self, line: Line) -> None:
        """Add a line of the journal, and compress the pending lines once they fill a page."""
        self._pending.append(line)
        self._size += len(line.entry) + len(line.images or "")
        if self._size >= PAGE_SIZE:
            self.pages()

    def pages(self) -> list[Page]:
        """Finish the current page, and return all the pages so far."""
        if self._pending:
            self._pages.append(Page.of(self._pending))
            self._pending, self._size = [], 0
        return self._pages


def lines_of(pages: list[Page]) -> Iterator[Line]:
    return (line for page in pages for line in page.lines())
