"""Holding the bulky parts of an export or a restore outside memory."""

import io
import weakref
from collections.abc import Iterator, Mapping
from tempfile import SpooledTemporaryFile


class Spool(Mapping[str, bytes]):
    """Named runs of bytes, such as all of a campaign's pictures.

    Beyond one megabyte, they are kept in a temporary file.
    """

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(2**20)  # noqa: SIM115 - it is closed when this object goes
        self._places: dict[str, tuple[int, int]] = {}  # each one's start and size
        weakref.finalize(self, self._file.close)

    def add(self, key: str, content: bytes) -> None:
        self._places[key] = self._file.seek(0, io.SEEK_END), len(content)
        self._file.write(content)

    def __getitem__(self, key: str) -> bytes:
        start, size = self._places[key]
        self._file.seek(start)
        return self._file.read(size)

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)
