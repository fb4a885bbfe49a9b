"""Cutting a large export into numbered parts that Discord will carry, and checking a part that comes back.

A part is one line of heading and then a slice of the export. The slices, joined in order, are the export.
"""

import hashlib
import io
import re
from dataclasses import dataclass
from math import ceil
from typing import BinaryIO

from sidespeak.errors import Explained
from sidespeak.exports import records
from sidespeak.formats.download import Download

# Anyone may upload this much to any server, so an export from a server with a higher limit restores everywhere.
PART_BYTES = 10_000_000
_HEADING_BYTES = 200  # more than any heading takes
_START = b"Sidespeak export "
_HEADING = re.compile(
    rb"(Sidespeak export ([0-9a-f]{8}), format ([0-9]{1,6}), part ([0-9]{1,3}) of ([0-9]{1,3})), check ([0-9a-f]{64})\n"
)


@dataclass(frozen=True)
class Part:
    code: str  # the same in every part of one export, and shown in their file names
    number: int
    total: int
    content: bytes


class Parts:
    """An export, cut into the files to send.

    Each is read only when it is asked for, so that just one is in memory.
    """

    def __init__(self, export: BinaryIO, name: str, upload_limit: int) -> None:
        self._export, self._name = export, name
        limit, size = min(upload_limit, PART_BYTES), export.seek(0, io.SEEK_END)
        self.total = 1 if size <= limit else ceil(size / (limit - _HEADING_BYTES))
        self._slice = ceil(size / self.total)
        # The same export, cut into another number of parts, must get another code.
        digest = hashlib.sha256(b"%d" % self.total)
        export.seek(0)
        while block := export.read(2**20):
            digest.update(block)
        self._code = digest.hexdigest()[:8]

    def file(self, number: int) -> Download:
        """Return one part, counting from 1.

        An export that fits in one file is sent as it is, with no heading.
        """
        self._export.seek((number - 1) * self._slice)
        content = self._export.read(self._slice)
        if self.total == 1:
            return Download(self._name, ".sidespeak.json.gz", content)
        label = _START + f"{self._code}, format {records.VERSION}, part {number} of {self.total}".encode()
        suffix = f".{self._code}.part-{number}-of-{self.total}.sidespeak"
        return Download(self._name, suffix, b"%s, check %s\n%s" % (label, _checksum(label, content), content))


def _checksum(label: bytes, content: bytes) -> bytes:
    digest = hashlib.sha256(label)
    digest.update(content)
    return digest.hexdigest().encode()


def is_part(file: bytes) -> bool:
    return file.startswith(_START)


def read(file: bytes) -> Part:
    """Parse a part, and refuse it if it is not exactly as it was exported."""
    if heading := _HEADING.match(file):
        label, code, version, number, total, check = heading.groups()
        records.require_known(int(version))
        part = Part(code.decode(), int(number), int(total), file[heading.end() :])
        if check == _checksum(label, part.content) and 1 <= part.number <= part.total:
            return part
    raise Explained(
        "That part is damaged or incomplete, so I did not keep it. Download it again, and send it just as it is."
    )
