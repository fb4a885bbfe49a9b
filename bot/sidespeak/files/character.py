"""The character file: YAML in, plain data out, and back again."""

import json
import re
from collections.abc import Iterator
from typing import Any, Literal

import yaml

from sidespeak.files import printable
from sidespeak.files.download import Download
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.moves import characters
from sidespeak_rules.sheets import record
from sidespeak_rules.text import fold, quote

MAX_BYTES = 256 * 1024
_MAX_DEPTH = 8
_MAX_ITEMS = 5000
# Curly quotes where YAML would want straight ones. Straight-quoted text is matched first, to be left alone.
_QUOTED = re.compile(
    r"""(?P<lead>(?:^|[\[{,:-])[ ]{0,80})(?:
        "(?:[^"\\\n]|\\.){0,2000}" | '(?:[^'\n]|''){0,2000}'
      | (?:[“„](?P<double>[^\n]{0,400}?)[”“] | ‘(?P<single>[^\n]{0,400}?)’)(?=[ ]{0,80}(?:[,\]}:\#]|$))
    )""",
    re.MULTILINE | re.VERBOSE,
)


def require_small(size: int) -> None:
    if size > MAX_BYTES:
        raise Refused(
            f"That file is {size // 1024 + 1} KB, and a character file may be {MAX_BYTES // 1024} KB at most."
        )


def parse(content: bytes) -> object:
    """Return a file as text, lists and mappings. Every value stays text, so an aspect can be called No."""
    require_small(len(content))
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise Refused("That file is not UTF-8 or UTF-16 text. Save it as UTF-8, and send it again.") from None
    lines = text.replace("\xa0", " ").expandtabs(2).splitlines()
    lines = ["" if line.startswith("```") else line for line in lines]  # as copied out of a Discord message
    text = "\n".join(lines)
    if re.search("[“„‘]", text):
        text = _QUOTED.sub(_straighten, text)
    try:
        return _Builder(text).document()
    except yaml.MarkedYAMLError as error:
        at = min((error.problem_mark or error.context_mark or yaml.Mark("", 0, 0, 0, None, 0)).line, len(lines) - 1)
        colon = error.problem == "mapping values are not allowed here"
        advice = "Text with a colon in it goes in quotes." if colon else f"YAML says: {error.problem}."
        raise Refused(f"I can't read line {at + 1}, {quote(lines[at])}. {advice}") from None
    except (yaml.YAMLError, ValueError, OverflowError):
        raise Refused(
            "That is not a text file. A character file is YAML or JSON, as /character export writes."
        ) from None


def _straighten(found: re.Match[str]) -> str:
    inner = found["double"] if found["double"] is not None else found["single"]
    before = found.string[found.string.rfind("\n", 0, found.start()) + 1 : found.start()][-2000:]
    # After a comma or a dash in the middle of plain text, the quotes are part of that text.
    in_text = found["lead"][:1] in (",", "-") and before.strip() and not re.search(r"[\[{]|[”’\"']$", before)
    return found[0] if inner is None or in_text else found["lead"] + json.dumps(inner, ensure_ascii=False)


class _Builder:
    """Builds data from YAML's events, so that it can stop at the first alias or the first level too deep."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._events: Iterator[yaml.Event] = yaml.parse(text, Loader=yaml.BaseLoader)
        self._items = 0
        self._errors: list[str] = []

    def document(self) -> object:
        found = [self._value(event, 0) for event in self._events if isinstance(event, yaml.NodeEvent)]
        found = [each for each in found if each != ""]
        if len(found) != 1:
            raise Refused(
                f"That file {'holds several documents' if found else 'is empty'}. Send one character to a file."
            )
        if self._errors:
            raise Refused("I can't tell what that file means. Fix these and send it again:", details=self._errors)
        return found[0]

    def _value(self, event: Any, depth: int) -> object:
        line = event.start_mark.line + 1
        self._items += 1
        if isinstance(event, yaml.AliasEvent) or event.anchor or event.tag:
            raise Refused(f"Line {line} has a YAML alias or tag (* & or !), which is refused. If it is text, quote it.")
        if depth > _MAX_DEPTH or self._items > _MAX_ITEMS:
            fault = "nested too deep" if depth > _MAX_DEPTH else "too long"
            raise Refused(f"At line {line} that file is {fault} for a character.")
        start, end = event.start_mark, event.end_mark
        if isinstance(event, yaml.ScalarEvent):
            if not event.style and re.match(r" #\w", self._text[end.index : end.index + 3]) and event.value:
                self._errors.append(
                    f"Line {line}: # starts a comment. If it is part of {quote(event.value)}, use quotes."
                )
            if not event.style and start.line < end.line and "," not in event.value:
                return self._text[start.index : end.index]  # a list on bare lines, which YAML would join
            return event.value
        children = iter(lambda: next(self._events), None)
        if isinstance(event, yaml.SequenceStartEvent):
            return [self._value(child, depth + 1) for child in _until_end(children)]
        return self._mapping(_until_end(children), depth + 1)

    def _mapping(self, children: Iterator[Any], depth: int) -> dict[str, object]:
        found: dict[str, object] = {}
        seen = set()
        for event in children:
            key, child = self._value(event, depth), next(children)
            value = self._value(child, depth)
            if not isinstance(key, str):
                raise Refused(f"Line {event.start_mark.line + 1} has a list where a key should be.")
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


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def dump(data: object) -> bytes:
    return yaml.dump(
        data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, default_flow_style=None, width=4000
    ).encode()


def export(game: Game, name: str | None, form: Literal["yaml", "html"]) -> Download:
    character, companions = characters.exported(game, name)
    if form == "html":
        return Download(character.name, ".html", printable.sheet(character, companions, game.campaign).encode())
    return Download(character.name, ".yaml", dump(record.write(character, companions, game.settings)))
