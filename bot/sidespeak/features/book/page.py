"""A book as one web page, with each of its pictures embedded once."""

import io
import re
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass

from markupsafe import Markup, escape

from sidespeak.features.book.contents import Book
from sidespeak.features.shared.web_page import TEMPLATES
from sidespeak.ui import prose
from sidespeak_rules.state.picture import Picture

_SMALLEST_PICTURE = 8 * 1024  # bytes; a map in fewer could not be read
# A picture is a class, so that it can be shown any number of times. As content, and not a background, it is printed.
_PICTURE_RULE = b".p%d{content:url(data:image/webp;base64,%s)}\n"
_RULE_BYTES = len(_PICTURE_RULE) + 8  # besides the picture


def _prose(text: str) -> Markup:
    """Turn someone's words into paragraphs, in which only italics and bold mean anything."""
    html = ""
    for run in prose.runs(text) if "*" in text or "_" in text else [prose.Run(text)]:
        for at, piece in enumerate(re.split(r"\n{2,}", escape(run.text))):
            words = f"<em>{piece}</em>" if run.italic else piece
            html += ("</p><p>" if at else "") + (f"<strong>{words}</strong>" if run.bold else words)
    return Markup(html and f"<p>{html}</p>")


TEMPLATES.filters |= {"prose": _prose, "initial": lambda name: name.removeprefix("The ")[:1].upper()}


@dataclass(frozen=True)
class Page:
    """A book's page, still without its pictures."""

    html: bytes
    pictures: list[Picture]  # those that it shows, in the order of their classes

    def bytes_for_each_picture(self, limit: int) -> int | None:
        """Return the most that one picture may take for the page to fit a limit, or None if that would be too little.

        Small pictures, such as portraits, stay as they are for as long as the large ones can make up for it.
        """
        room = (limit - len(self.html) - _RULE_BYTES * len(self.pictures)) * 3 // 4  # base64 adds a third
        sizes = sorted(each.size for each in self.pictures)
        for done, size in enumerate(sizes):
            if size > (share := room // (len(sizes) - done)):
                return share if share >= _SMALLEST_PICTURE else None
            room -= size
        return limit

    def with_pictures(self, contents: Mapping[str, bytes]) -> bytes:
        """Return the whole file. A picture whose bytes are not given is left out."""
        head, end_of_style, body = self.html.partition(b"</style>")
        shown = [(at, contents[each.key]) for at, each in enumerate(self.pictures) if each.key in contents]
        return b"".join([head, *(_PICTURE_RULE % (at, b64encode(each)) for at, each in shown), end_of_style, body])


def write(book: Book, limit: int) -> Page | None:
    """Write a book's page, or give up as soon as it is over a limit in bytes. This is slow, so call it in a thread."""
    classes: dict[Picture, int] = {}
    html = io.BytesIO()
    for piece in TEMPLATES.get_template("book/book.html").generate(
        book=book, shown=lambda picture: f"p{classes.setdefault(picture, len(classes))}"
    ):
        html.write(piece.encode())
        if html.tell() > limit:
            return None
    return Page(html.getvalue(), list(classes))
