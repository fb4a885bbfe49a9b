"""Converting hand-written YAML to plain data, and plain data to YAML."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import yaml

from sidespeak.english import quote, with_article
from sidespeak.errors import Explained
from sidespeak.formats.yaml_scanner import CURLY, Loader
from sidespeak_rules.text import among, fold

_MAX_DEPTH = 8
_COLON = "mapping values are not allowed here"
_PROSE_KEYS = ("text", "background", "description")  # their values are read out or shown as they are written
_COMMENT = re.compile(r"(?P<gap>\s*)#(?P<words>[^\n]*)")


@dataclass(frozen=True)
class Kind:
    """A kind of YAML file, such as a character file, with its size limits."""

    noun: str  # such as "character"
    most_bytes: int
    most_items: int
    advice: str  # added to refusals: how to write a file of this kind

    def require_small(self, size: int) -> None:
        """Refuse a file whose size in bytes is over the limit."""
        if size > self.most_bytes:
            raise Explained(
                f"That file is {size // 1024 + 1} KB, and {with_article(self.noun)} file can be "
                f"{self.most_bytes // 1024} KB at most. {self.advice}"
            )


def parse(content: bytes, kind: Kind) -> object:
    """Parse a YAML file into strings, lists and mappings.

    Every value stays a string, so an aspect can be called No without becoming False.
    """
    text = decoded(content, kind)
    try:
        return _data(text, kind)
    except Explained as refusal:
        raise Explained(f"{refusal} {kind.advice}", refusal.details) from None


def decoded(content: bytes, kind: Kind) -> str:
    """Return a file's text, or refuse if the file is too large or is not Unicode."""
    kind.require_small(len(content))
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        cause = (
            "I can't read that file as text. "
            f"If it is {with_article(kind.noun)} file, save it as UTF-8 and send it again."
        )
        raise Explained(f"{cause} {kind.advice}") from None


def _data(text: str, kind: Kind) -> object:
    """Parse YAML text into plain data, forgiving tabs, non-breaking spaces and code fences."""
    lines = text.replace("\xa0", " ").expandtabs(2).splitlines()
    lines = ["" if line.startswith("```") else line for line in lines]  # as copied out of a Discord message
    try:
        return _Builder("\n".join(lines), kind).document()
    except yaml.MarkedYAMLError as error:
        raise _unreadable(error, lines) from None
    except (yaml.YAMLError, ValueError, OverflowError):
        raise Explained("That is not a text file.") from None


def _unreadable(error: yaml.MarkedYAMLError, lines: list[str]) -> Explained:
    """Turn a YAML syntax error into a refusal that quotes the line and says how to fix it."""
    # In a block the context is where the whole block starts; elsewhere it is the quote or bracket left open.
    in_block = "block" in (error.context or "")
    mark = error.problem_mark if in_block else error.context_mark or error.problem_mark
    at = min(mark.line if mark else 0, len(lines) - 1)
    if error.problem == _COLON:
        advice = (
            "If its text has a colon in it, put the text in quotes. If not, check the spaces at the start of the line."
        )
    elif re.search(r"""[:-] +["']""", lines[at]):
        advice = "If its quotes are part of the text, put | after the key. Then write the text on the lines below it."
    else:
        advice = (
            "Check its colon, its brackets and the spaces at its start. "
            "If its text starts with a symbol like *, put the text in quotes."
        )
    return Explained(f"I can't read line {at + 1}, {quote(lines[at])}. {advice}")


class _Builder:
    """Builds plain data from the YAML parser's events.

    Working from events lets it stop at the first alias, or at the first level that is nested too deep.
    """

    def __init__(self, text: str, kind: Kind) -> None:
        self._text, self._kind = text, kind
        self._events: Iterator[yaml.Event] = yaml.parse(text, Loader=Loader)
        self._items = 0
        self._in_brackets = False
        self._errors: list[str] = []

    def document(self) -> object:
        """Return the file's only document, or refuse with the errors that were found."""
        found = [self._value(event, 0) for event in self._events if isinstance(event, yaml.NodeEvent)]
        found = [each for each in found if each != ""]
        if len(found) != 1:
            fault = "has several parts, with --- between them" if found else "is empty"
            raise Explained(f"That file {fault}. Put one {self._kind.noun} in each file.")
        if self._errors:
            raise Explained("I can't tell what that file means. Fix what is listed below.", details=self._errors)
        return found[0]

    def _value(self, event: Any, depth: int, key: yaml.ScalarEvent | None = None) -> object:
        """Build one value. `key` is given if it is the value of a mapping's entry."""
        line = event.start_mark.line + 1
        self._items += 1
        if isinstance(event, yaml.AliasEvent) or event.anchor or event.tag:
            raise Explained(
                f"Line {line} has a value that starts with *, & or !. I don't read YAML aliases or tags. "
                "If it is text, put it in quotes."
            )
        if depth > _MAX_DEPTH or self._items > self._kind.most_items:
            fault = "too many lists inside each other" if depth > _MAX_DEPTH else "too many entries"
            raise Explained(f"I stopped at line {line}, because that file has {fault} for one {self._kind.noun}.")
        if isinstance(event, yaml.ScalarEvent):
            return self._scalar(event, key)
        outside, self._in_brackets = self._in_brackets, bool(event.flow_style)
        children = takewhile(lambda each: not isinstance(each, yaml.CollectionEndEvent), self._events)
        if isinstance(event, yaml.SequenceStartEvent):
            built: object = [self._value(child, depth + 1) for child in children]
        else:
            built = self._mapping(children, depth + 1)
        self._in_brackets = outside
        return built

    def _scalar(self, event: Any, key: Any) -> str:
        """Return a scalar's text, and note an error if a # seems to have cut it short.

        Curly quotes are kept around prose and speech, and are removed from anything else.
        """
        value: str = event.value
        is_prose = key is not None and among(key.value, _PROSE_KEYS)
        if event.style == CURLY:
            is_speech = is_prose or value[-2:-1] in ".!?…"
            return value if is_speech else value[1:-1]
        if event.style:
            return value.removesuffix("\n") if event.style == ">" else value
        start, end = event.start_mark, event.end_mark
        self._check_comment(end, value, key, is_prose=is_prose)
        if key is not None and not self._in_brackets and key.end_mark.line < start.line:
            self._check_lines_above(key, start, is_prose=is_prose)
            if start.line < end.line:
                return self._text[start.index : end.index]  # one entry on each line, which YAML would join
        return "" if key is not None and value in ("null", "~") else value

    def _check_comment(self, end: Any, value: str, key: Any, *, is_prose: bool) -> None:
        """Refuse a comment after unquoted text, if it seems to be the rest of that text."""
        comment = _COMMENT.match(self._text, end.index)
        if not comment or not comment["gap"] or re.fullmatch(r"[+-]?\d+", value):
            return
        gap, words = comment["gap"], comment["words"]
        starts_with_a_number = words.strip()[:1].isdigit()
        if "\n" in gap:
            is_indented = key is not None and len(gap.rpartition("\n")[2]) > key.start_mark.column
            is_text = is_indented and (is_prose or (starts_with_a_number and bool(value)))
        elif gap == " ":
            is_a_phrase = " " in value or among(value, ("the", "a", "an"))
            is_text = is_prose or is_a_phrase or starts_with_a_number or words[:1].isalnum()
        else:
            is_text = starts_with_a_number and (is_prose or words[:1].isdigit())
        if is_text:
            self._refuse_comment(end.line + gap.count("\n"), words)

    def _check_lines_above(self, key: Any, start: Any, *, is_prose: bool) -> None:
        """Refuse a line that starts with #, such as a heading, between a key and its prose."""
        lines = self._text[key.end_mark.index : start.index].split("\n")
        for line, typed in enumerate(lines[1:], start=key.end_mark.line + 1):
            if is_prose and typed.strip():
                self._refuse_comment(line, typed.strip().removeprefix("#"))

    def _refuse_comment(self, line: int, words: str) -> None:
        """Note an error for words that a # would turn into a comment."""
        self._errors.append(
            f"Line {line + 1}: # starts a comment, so {quote('#' + words)} would be lost. If it is part of the text, "
            "put the whole text in quotes. If it is a comment, put it on a line of its own, above the key."
        )

    def _mapping(self, children: Iterator[Any], depth: int) -> dict[str, object]:
        """Build a mapping, and note an error for a repeated key or for prose that a comma has cut short."""
        found: dict[str, object] = {}
        seen = set()
        after_prose = False
        for event in children:
            line, key, child = event.start_mark.line + 1, self._value(event, depth), next(children)
            if not isinstance(key, str):
                raise Explained(f"Line {line} has a list where a key should be. If it is text, put it in quotes.")
            found[key] = self._value(child, depth, event)
            if after_prose and self._in_brackets and found[key] == "" and self._text[event.end_mark.index] != ":":
                self._errors.append(f"Line {line}: a comma ends the text before {quote(key)}. Put the text in quotes.")
            after_prose = among(key, _PROSE_KEYS) and isinstance(child, yaml.ScalarEvent) and not child.style
            # Not folded for ranks like +1 and -1, which differ only in a sign.
            if (name := key if key[:1] in "+-" else fold(key)) in seen:
                self._errors.append(f"Line {line}: the key {quote(key)} is given twice. Keep only one.")
            seen.add(name)
        return found


class BlockMapping(dict[str, object]):
    """A mapping to write with one entry on each line."""


class BlockList(list[object]):
    """A list to write with one entry on each line."""


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _represent_text(dumper: yaml.SafeDumper, text: str) -> yaml.ScalarNode:
    """Represent a string, in YAML's block style if it has several lines."""
    return dumper.represent_scalar(dumper.DEFAULT_SCALAR_TAG, text, "|" if "\n" in text else None)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_representer(
    BlockMapping, lambda dumper, data: dumper.represent_mapping(dumper.DEFAULT_MAPPING_TAG, data, False)
)
_Dumper.add_representer(
    BlockList, lambda dumper, data: dumper.represent_sequence(dumper.DEFAULT_SEQUENCE_TAG, data, False)
)


def dump(data: object) -> bytes:
    """Write plain data as YAML in UTF-8, keeping the order of its keys."""
    return yaml.dump(
        data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, default_flow_style=None, width=4000
    ).encode()
