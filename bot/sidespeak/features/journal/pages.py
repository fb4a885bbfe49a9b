"""Lays a long text out on pages that each fit a phone, with nothing cut."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from sidespeak.english import dotted
from sidespeak.features.journal.taps import OpenRecap, OpenSessionNumbers
from sidespeak.ui import phone_height, prose
from sidespeak.ui.panel import Button, Panel, Prose, Row, Section, line, row

_TALLEST_ROW = 330  # pixels
_PIECE = 360  # the characters in each piece of a text that is taller than that
_EMPTY = phone_height.height(Panel(""))


def _height(heading: str, *rows: Row) -> int:
    return phone_height.height(Panel("", [Section(heading, rows)])) - _EMPTY


def written(label: str, text: str) -> list[Row]:
    """Return the rows for someone's own words. A text that is too tall for one row loses its italics and bold."""
    whole = row(label, Prose(text))
    if _height("", whole) <= _TALLEST_ROW:
        return [whole]
    first, *rest = [each for part in prose.plain(text).splitlines() for each in _pieces(part)] or [""]
    return [row(label, first), *map(line, rest)]


def paragraphs(sentences: Iterable[str]) -> list[Row]:
    """Join the bot's own sentences into short paragraphs."""
    return [line(each) for each in _joined(sentences)]


def _pieces(text: str) -> Iterator[str]:
    return _joined(text.replace(". ", ".\n").splitlines())


def _joined(sentences: Iterable[str]) -> Iterator[str]:
    held = ""
    for each in (piece for sentence in sentences for piece in textwrap.wrap(sentence, _PIECE, break_on_hyphens=False)):
        if held and len(held) + len(each) >= _PIECE:
            yield held
            held = ""
        held = f"{held} {each}".lstrip()
    if held:
        yield held


def split(frame: Panel, sections: Iterable[Section], screen: int = phone_height.SCREEN) -> list[Sequence[Section]]:
    """Share sections out among pages with this frame. One that runs on has its heading again on the next page."""
    room = screen - phone_height.height(frame)
    pages: list[list[Section]] = [[]]
    used = 0
    for section in sections:
        rows: list[Row] = []
        for each in section.rows:
            opening = _height(section.heading, each)
            needed = _height("", each, each) - _height("", each) if rows else opening
            if used and used + needed > room:
                pages.append([])
                rows, used, needed = [], 0, opening
            if not rows:
                pages[-1].append(Section(section.heading, rows))
            rows.append(each)
            used += needed
    return [*pages]


def page(frame: Panel, sections: Iterable[Section], tap: OpenRecap | OpenSessionNumbers) -> Panel:
    """Return the page that a tap asks for, with buttons for those before and after it."""

    def framed(at: int, last: int, shown: Sequence[Section]) -> Panel:
        back = [Button("Previous page", replace(tap, page=at - 1))] if at else []
        onward = [Button("Next page", replace(tap, page=at + 1), "main")] if at < last else []
        subtitle = dotted(frame.subtitle, f"page {at + 1} of {last + 1}" if last else "")
        return replace(frame, sections=shown, subtitle=subtitle, choices=[*back, *onward])

    pages = split(framed(100, 101, ()), sections)
    at = max(0, min(tap.page, len(pages) - 1))
    return framed(at, len(pages) - 1, pages[at])
