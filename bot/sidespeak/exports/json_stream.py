"""Reading JSON of any size with ijson, one small value at a time.

ijson has no limits of its own: it would buffer a string of any length, and build a value of any size.
"""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, TextIO

import ijson  # type: ignore[import-untyped]

# The limits on one value.
_MOST_CHARACTERS = 2**21
_MOST_EVENTS = 120_000  # a list or an object makes two, and anything else makes one
_DEEPEST = 200
_TOO_LARGE = "one of its records is far too large"
_CHUNK, _LARGEST_CHUNK = 2**13, 2**17  # characters; parsing one blocks every other thread
_NESTING = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
NotJson: type[Exception] = ijson.JSONError


class _LimitedText:
    """Gives text to ijson, and raises an error if too much is read for one value."""

    def __init__(self, text: TextIO) -> None:
        self._text = text
        self.given = 0  # characters, since the current value began

    def read(self, size: int) -> bytes:
        """Return the next chunk as UTF-8, or raise if the limit on characters has been passed."""
        if self.given > _MOST_CHARACTERS:
            raise ValueError(_TOO_LARGE)
        # ijson scans an unfinished string again from its start with each chunk, so a long value gets larger chunks.
        chunk = self._text.read(min(max(size, self.given), _LARGEST_CHUNK) if size else 0)
        self.given += len(chunk)
        return chunk.encode()


class JsonStream:
    """Reads JSON from start to end. The caller says what it expects next."""

    def __init__(self, text: TextIO) -> None:
        self._text = _LimitedText(text)
        # Without `use_float`, an integer of thousands of digits can crash ijson. With it, one past 64 bits is an error.
        self._events = ijson.basic_parse(self._text, buf_size=_CHUNK, use_float=True)
        self._ahead: tuple[str, Any] | None = None

    def peek(self) -> str:
        """Return ijson's name for what comes next, such as "start_array", or "" at the end."""
        if not self._ahead:
            self._text.given = 0
            self._ahead = next(self._events, ("", None))
        return self._ahead[0]

    def _take(self) -> tuple[str, Any]:
        """Consume the parser's next event, and return its type and value."""
        self.peek()
        assert self._ahead
        event, self._ahead = self._ahead, None
        return event

    def value(self) -> Any:
        """Read one whole value."""
        builder, depth = ijson.ObjectBuilder(), 0
        for event, value in chain([self._take()], islice(self._events, _MOST_EVENTS)):
            builder.event(event, value)
            depth += _NESTING.get(event, 0)
            if not depth:
                return builder.value
            if depth > _DEEPEST:
                raise ValueError("one of its records has too many lists inside each other")
        raise ValueError(_TOO_LARGE)

    def items(self) -> Iterator[None]:
        """Step through a list, yielding before each item so that the caller can read it."""
        if self._take()[0] != "start_array":
            raise ValueError("a list is missing")
        while self.peek() != "end_array":
            yield
        self._take()

    def fields(self) -> Iterator[str]:
        """Step through an object, yielding each key so that the caller can read its value."""
        if self._take()[0] != "start_map":
            raise ValueError("a record is missing")
        while (key := self._take()[1]) is not None:
            yield key
