"""Rewriting a pasted table as ordinary lines."""

from collections.abc import Iterator
from itertools import groupby, zip_longest

from sidespeak.formats.stat_blocks import markup
from sidespeak.formats.stat_blocks.labels import Labels, key_of
from sidespeak.formats.stat_blocks.line import RANK

_COLUMNS = ("rank", "rating", "level", "bonus", "ladder", "value", "name", "effect", "description", "note", "stat")


def flattened(labels: Labels, raws: list[str]) -> Iterator[str]:
    """Yield the typed lines, with plain ones in place of each table."""
    underlined = {at - 1 for at, raw in enumerate(raws) if "|" in raw and "--" in raw and markup.RULE.fullmatch(raw)}
    for barred, group in groupby(enumerate(raws), key=lambda each: "|" in each[1].replace("||", "")):
        places, typed = zip(*group, strict=True)
        if barred and (places[0] in underlined or typed[0].lstrip().startswith("|")):
            yield from _lines(labels, [_cells(raw) for raw in typed if not markup.RULE.fullmatch(raw)])
        else:
            yield from typed


def _cells(raw: str) -> list[str]:
    cells = raw.strip().removeprefix("|").removesuffix("|").split("|")
    return [markup.plain(markup.without_italics(cell)) for cell in cells]


def _lines(labels: Labels, rows: list[list[str]]) -> list[str]:
    """Turn a table's rows into lines.

    It is read down the columns if ranks or labels head them, and otherwise along the rows.
    """
    top = [cell for cell in rows[0] if cell] if rows else []
    topics = [cell for cell in top if key_of(cell) not in _COLUMNS]
    if len(topics) > 1 and len(rows) > 1 and (all(map(RANK.fullmatch, top)) or labels.are_column_headings(top)):
        return [cell for column in zip_longest(*rows, fillvalue="") for cell in column if cell]
    if len(top) > 1 and len(set(topics)) < 2 and _is_header(labels, top):
        return [*topics[:1], *map(_row, rows[1:])]
    return [_row(row) for row in rows]


def _is_header(labels: Labels, cells: list[str]) -> bool:
    """Say whether a row is a header such as “Stunt | Effect”, rather than data such as “Name | Vera”."""
    return all(key_of(cell) in _COLUMNS or labels.are_column_headings([cell]) for cell in cells)


def _row(row: list[str]) -> str:
    """Write one row of a table as a line."""
    first, *rest = [cell for cell in row if cell] or [""]
    if rest and RANK.fullmatch(first):
        if RANK.fullmatch(f"{first} {rest[0]}"):
            first = f"{first} {rest.pop(0)}"
        return f"{first}: {', '.join(rest)}"
    if rest and RANK.fullmatch(rest[0]):
        return " ".join([first, *rest])
    return f"**{first.rstrip(':')}:** {'; '.join(rest)}" if rest else first
