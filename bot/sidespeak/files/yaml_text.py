"""YAML as people write it in, plain data out, and back again."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from sidespeak.english import quote
from sidespeak.errors import Explained
from sidespeak.reading import ratings
from sidespeak_rules.text import fold

_MAX_DEPTH = 8
# Curly quotes where YAML would want straight ones. Straight-quoted text is matched first, to be left alone.
_QUOTED = re.compile(
    r"""(?P<lead>(?:^|[\[{,:-])[ ]{0,80})(?:
        "(?:[^"\\\n]|\\.){0,2000}" | '(?:[^'\n]|''){0,2000}'
      | (?:[“„](?P<double>[^\n]{0,400}?)[”“] | ‘(?P<single>[^\n]{0,400}?)’)(?=[ ]{0,80}(?:[,\]}:\#]|$))
    )""",
    re.MULTILINE | re.VERBOSE,
)
# A line of skills such as "Great: Guns / Good: Art", whose second colon YAML would refuse.
_STAT_LINE = re.compile(
    rf"""^(?P<key>[ -]{{0,80}}(?:skills|{ratings.RANK}):\ )(?P<rest>(?![ ]*[\[{{"'])(?=[^\n\#]*:\ )[^\n\#]*)""",
    re.IGNORECASE | re.MULTILINE,
)
_COLON = "mapping values are not allowed here"
_WRAPPED_AT = 72  # editors and YAML's writers break a long line past this column


@dataclass(frozen=True)
class Kind:
    """A kind of file, and its limits."""

    holds: str
    most_bytes: int
    most_items: int
    way_on: str  # what to do with a file that is not one

    @property
    def a(self) -> str:
        return f"{'an' if self.holds[0] in 'aeiou' else 'a'} {self.holds}"

    def require_small(self, size: int) -> None:
        if size > self.most_bytes:
            raise Explained(
                f"That file is {size // 1024 + 1} KB, and {self.a} file may be {self.most_bytes // 1024} KB "
                f"at most. {self.way_on}"
            )


def parse(content: bytes, kind: Kind) -> object:
    """Return a file as text, lists and mappings. Every value stays text, so an aspect can be called No."""
    text = decoded(content, kind)
    try:
        return _data(text, kind)
    except Explained as refusal:
        raise Explained(f"{refusal} {kind.way_on}", refusal.details) from None


def decoded(content: bytes, kind: Kind) -> str:
    kind.require_small(len(content))
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        cause = f"That file is not UTF-8 or UTF-16 text. If it is {kind.a} file, save it as UTF-8."
        raise Explained(f"{cause} {kind.way_on}") from None


def _data(text: str, kind: Kind) -> object:
    lines = text.replace("\xa0", " ").expandtabs(2).splitlines()
    lines = ["" if line.startswith("```") else line for line in lines]  # as copied out of a Discord message
    text = "\n".join(lines)
    if re.search("[“„‘]", text):
        text = _QUOTED.sub(_straighten, text)
    try:
        return _document(text, kind)
    except yaml.MarkedYAMLError as error:
        raise _unreadable(error, lines) from None
    except (yaml.YAMLError, ValueError, OverflowError):
        raise Explained("That is not a text file.") from None


def _document(text: str, kind: Kind) -> object:
    try:
        return _Builder(text, kind).document()
    except yaml.MarkedYAMLError as error:
        if error.problem != _COLON:
            raise
    quoted = _STAT_LINE.sub(lambda found: f"{found['key']}{json.dumps(found['rest'], ensure_ascii=False)} ", text)
    return _Builder(quoted, kind).document()


def _unreadable(error: yaml.MarkedYAMLError, lines: list[str]) -> Explained:
    # In a block the context is where the whole block starts; elsewhere it is the quote or bracket left open.
    in_block = "block" in (error.context or "")
    mark = error.problem_mark if in_block else error.context_mark or error.problem_mark
    at = min(mark.line if mark else 0, len(lines) - 1)
    if error.problem == _COLON:
        advice = "Text with a colon in it goes in quotes. If it has none, check its indentation."
    else:
        advice = "Check its indentation, colon and brackets, and put text that starts with a mark like * in quotes."
    return Explained(f"I can't read line {at + 1}, {quote(lines[at])}. {advice}")


def _straighten(found: re.Match[str]) -> str:
    inner = found["double"] if found["double"] is not None else found["single"]
    before = found.string[found.string.rfind("\n", 0, found.start()) + 1 : found.start()][-2000:]
    # After a comma or a dash in the middle of plain text, the quotes are part of that text.
    in_text = found["lead"][:1] in (",", "-") and before.strip() and not re.search(r"[\[{]|[”’\"']$", before)
    return found[0] if inner is None or in_text else found["lead"] + json.dumps(inner, ensure_ascii=False)


class _Builder:
    """Builds data from YAML's events, so that it can stop at the first alias or the first level too deep."""

    def __init__(self, text: str, kind: Kind) -> None:
        self._text, self._kind = text, kind
        self._events: Iterator[yaml.Event] = yaml.parse(text, Loader=yaml.BaseLoader)
        self._items = 0
        self._errors: list[str] = []

    def document(self) -> object:
        found = [self._value(event, 0) for event in self._events if isinstance(event, yaml.NodeEvent)]
        found = [each for each in found if each != ""]
        if len(found) != 1:
            fault = "holds several documents" if found else "is empty"
            raise Explained(f"That file {fault}. Send one {self._kind.holds} to a file.")
        if self._errors:
            raise Explained("I can't tell what that file means. Fix what is listed below.", details=self._errors)
        return found[0]

    def _value(self, event: Any, depth: int) -> object:
        line = event.start_mark.line + 1
        self._items += 1
        if isinstance(event, yaml.AliasEvent) or event.anchor or event.tag:
            raise Explained(
                f"Line {line} has a YAML alias or tag (* & or !), which is refused. If it is text, quote it."
            )
        if depth > _MAX_DEPTH or self._items > self._kind.most_items:
            fault = "nested too deep" if depth > _MAX_DEPTH else "too long"
            raise Explained(f"At line {line} that file is {fault} for one {self._kind.holds}.")
        start, end = event.start_mark, event.end_mark
        if isinstance(event, yaml.ScalarEvent):
            if not event.style and re.match(r" #\w", self._text[end.index : end.index + 3]) and event.value:
                self._errors.append(
                    f"Line {line}: # starts a comment. If it is part of {quote(event.value)}, use quotes."
                )
            if not event.style and start.line < end.line and not self._wrapped(start, end):
                return self._text[start.index : end.index]  # a list on bare lines, which YAML would join
            return event.value
        if isinstance(event, yaml.SequenceStartEvent):
            return [self._value(child, depth + 1) for child in _until_end(self._events)]
        return self._mapping(_until_end(self._events), depth + 1)

    def _wrapped(self, start: yaml.Mark, end: yaml.Mark) -> bool:
        """Say whether this is one line with commas that begins beside its key, and runs on for want of room."""
        lines = self._text[start.index - start.column : end.index].splitlines()
        beside_key = bool(lines[0][: start.column].strip())
        full = all(len(line) > _WRAPPED_AT or line.rstrip().endswith(",") for line in lines[:-1])
        return beside_key and full and "," in lines[0]

    def _mapping(self, children: Iterator[Any], depth: int) -> dict[str, object]:
        found: dict[str, object] = {}
        seen = set()
        for event in children:
            key, child = self._value(event, depth), next(children)
            value = self._value(child, depth)
            if not isinstance(key, str):
                raise Explained(f"Line {event.start_mark.line + 1} has a list where a key should be.")
            # Not folded for ranks like +1 and -1, which differ only in a sign.
            if (name := key if key[:1] in "+-" else fold(key)) in seen:
                self._errors.append(f"Line {event.start_mark.line + 1}: the key {quote(key)} is given twice. Keep one.")
            seen.add(name)
            found[key] = "" if value in ("null", "~") and not child.style else value
        return found


def _until_end(events: Iterator[Any]) -> Iterator[Any]:
    for event in events:
        if isinstance(event, yaml.CollectionEndEvent):
            return
        yield event


class Lines(dict[str, object]):
    """A mapping to write with one entry on each line."""


class Listed(list[object]):
    """A list to write with one entry on each line."""


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _text(dumper: yaml.SafeDumper, text: str) -> yaml.ScalarNode:
    return dumper.represent_scalar(dumper.DEFAULT_SCALAR_TAG, text, "|" if "\n" in text else None)


_Dumper.add_representer(str, _text)
_Dumper.add_representer(Lines, lambda dumper, data: dumper.represent_mapping(dumper.DEFAULT_MAPPING_TAG, data, False))
_Dumper.add_representer(
    Listed, lambda dumper, data: dumper.represent_sequence(dumper.DEFAULT_SEQUENCE_TAG, data, False)
)


def dump(data: object) -> bytes:
    return yaml.dump(
        data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, default_flow_style=None, width=4000
    ).encode()
