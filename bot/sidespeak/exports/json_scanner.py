"""Walking through JSON of any size, with only one small piece of it in memory at a time."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple, TextIO

LONGEST_PIECE = 2**21  # characters
_WINDOW = 2**13  # holds most pieces
_MOST_TOKENS = 100_000
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[][{},]')
_DEPTH = {"[": 1, "{": 1, "]": -1, "}": -1}
_SPACE = re.compile(r"[ \t\r\n]*")
_DECODER = json.JSONDecoder()


class Malformed(ValueError):
    """The text is not JSON of the shape that was asked for."""


class Piece(NamedTuple):
    """One JSON value, both parsed and as text."""

    value: Any
    text: str


class Scanner:
    """Reads a JSON stream from start to end. The caller says what it expects next."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self._text, self._at = stream, "", 0

    def _fill(self, wanted: int) -> bool:
        """Read on if fewer than `wanted` characters are buffered, and say whether any more were read."""
        if len(self._text) - self._at >= wanted:
            return False
        more = self._stream.read(wanted)
        self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)

    def peek(self) -> str:
        """Return the next character that is not a space, or nothing at the end."""
        while True:
            space = _SPACE.match(self._text, self._at)
            assert space
            self._at = space.end()
            if self._at < len(self._text) or not self._fill(_WINDOW):
                return self._text[self._at : self._at + 1]

    def _take(self, expected: str) -> str:
        """Consume and return the next character, which must be one of `expected`."""
        found = self.peek()
        if not found or found not in expected:
            raise Malformed(f"{' or '.join(expected)} is missing")
        self._at += 1
        return found

    def piece(self) -> Piece:
        """Read one whole value.

        Parsing blocks every other thread, so the parser is given only text that is known to be short.
        """
        self.peek()
        try:
            return self._parse(_WINDOW)
        except Malformed:
            return self._parse(self._measure())

    def _parse(self, length: int) -> Piece:
        self._fill(length)
        text = self._text[self._at : self._at + length]
        try:
            value, end = _DECODER.raw_decode(text)
        except (json.JSONDecodeError, RecursionError):
            raise Malformed("one of its records can't be read") from None
        self._at += end
        return Piece(value, text[:end])

    def _measure(self) -> int:
        """Return the length of the next value, without parsing it."""
        self._fill(LONGEST_PIECE)
        depth = 0
        for token in islice(_TOKEN.finditer(self._text, self._at, self._at + LONGEST_PIECE), _MOST_TOKENS):
            depth += _DEPTH.get(token[0], 0)
            if depth <= 0:
                return token.end() - self._at
        raise Malformed("one of its records is cut short, or holds far more than any campaign's could")

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self.peek() == closing:
            self._take(closing)
            return
        yield
        while self._take(f",{closing}") == ",":
            yield

    def items(self) -> Iterator[None]:
        """Step through a list, yielding before each item so that the caller can read it."""
        return self._members("[", "]")

    def fields(self) -> Iterator[str]:
        """Step through an object, yielding each key so that the caller can read its value."""
        seen = set()
        for _ in self._members("{", "}"):
            if self.peek() != '"' or (key := self.piece().value) in seen:
                raise Malformed("a key is missing, or is there twice")
            seen.add(key)
            self._take(":")
            yield key
