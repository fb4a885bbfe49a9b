"""Checking and shrinking the pictures that people upload for notes, scenes and portraits."""

import io
import logging
import struct

import pyvips
from PIL import Image

from sidespeak.errors import Explained

MOST_BYTES = 25 * 2**20
LONGEST_SIDE = 1280
PORTRAIT_SIDE = 384
STORED_BYTES = 150 * 1024

_ACCEPTED_FORMATS = "Send a PNG, JPEG, WebP or GIF."
_DAMAGED = f"That picture is damaged or incomplete. {_ACCEPTED_FORMATS}"
_QUALITIES = (82, 65, 45)

# libvips shrinks a picture as it reads it, where Pillow would hold a WebP whole, four times over.
# It can read many other formats, and no upload may reach those.
pyvips.operation_block_set("VipsForeignLoad", True)
for _format in ("Png", "Jpeg", "Webp", "Nsgif"):
    pyvips.operation_block_set(f"VipsForeignLoad{_format}Buffer", False)
pyvips.cache_set_max(0)  # or it would keep the latest uploads in memory
logging.getLogger("pyvips").setLevel(logging.ERROR)  # it logs every step, and every flaw in a file


def require_small(size: int) -> None:
    """Refuse an upload whose size in bytes is over the limit."""
    if size > MOST_BYTES:
        raise Explained(f"That file is over {MOST_BYTES // 2**20} MB, the limit for a picture. Send a smaller one.")


def shrink(content: bytes, side: int = LONGEST_SIDE) -> bytes:
    """Convert an uploaded picture to a small WebP that can be stored.

    The result is upright, with no animation or metadata. This is slow, so call it in a thread.
    """
    require_small(len(content))
    try:
        _require_few_pixels(pyvips.Image.new_from_buffer(content, ""))
        picture = _decoded(content, min(side, LONGEST_SIDE))
    except (pyvips.Error, UnicodeDecodeError):  # its error may quote bytes from the file
        raise Explained(_why_unreadable(content)) from None
    return _encoded(picture)


def squeeze(content: bytes, most_bytes: int) -> bytes | None:
    """Return a stored picture in at most this many bytes, or None if it is damaged. Call it in a thread."""
    if len(content) <= most_bytes:
        return content
    try:
        picture = _decoded(content, LONGEST_SIDE)
    except (pyvips.Error, UnicodeDecodeError):
        return None
    return _scaled_to_fit(picture, max(most_bytes, len(content) * 2 // 3), most_bytes)  # lower quality saves the rest


def is_stored_form(content: bytes) -> bool:
    """Say whether a file has a header that `shrink` could have written.

    The pixels are not checked.
    """
    if not 30 <= len(content) <= STORED_BYTES:
        return False
    riff, length, webp, chunk = struct.unpack_from("<4sI4s4s", content)
    if (riff, length, webp) != (b"RIFF", len(content) - 8, b"WEBP"):
        return False
    if chunk == b"VP8 " and content[23:26] == b"\x9d\x01\x2a":
        sides = [side & 0x3FFF for side in struct.unpack_from("<HH", content, 26)]
    elif chunk == b"VP8L" and content[20] == 0x2F:
        (bits,) = struct.unpack_from("<I", content, 21)
        sides = [(bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1]
    elif chunk == b"VP8X" and content[20] in (0, 0x10):  # any flag but transparency is for metadata or animation
        sides = [int.from_bytes(content[at : at + 3], "little") + 1 for at in (24, 27)]
    else:
        return False
    return all(0 < side <= LONGEST_SIDE for side in sides)


def _require_few_pixels(header: pyvips.Image) -> None:
    """Refuse a picture that has more pixels than the limit for its kind."""
    millions = _most_megapixels(header)
    if header.width * header.height > millions * 10**6:
        raise Explained(
            f"That picture has over {millions} million pixels, which is the limit for this type of file. "
            "Send a smaller one."
        )


def _most_megapixels(header: pyvips.Image) -> int:
    """Return how many millions of pixels this kind of picture may have.

    The limit depends on how much memory it takes to decode that kind.
    """
    if header.get("vips-loader") != "jpegload_buffer":
        return 25
    if not header.get("jpeg-multiscan"):  # as cameras write them; it is read a few rows at a time
        return 210
    return 52 if header.get("jpeg-chroma-subsample") == "4:2:0" else 25  # a progressive one is held whole


def _why_unreadable(content: bytes) -> str:
    """Tell the user why a file could not be read as a picture."""
    if not content:
        return f"That file is empty. {_ACCEPTED_FORMATS}"
    if content.startswith((b"\x89PNG", b"\xff\xd8", b"GIF8")) or content[8:12] == b"WEBP":
        return _DAMAGED
    kinds = {
        "a PDF": content.startswith(b"%PDF"),
        "a BMP": content.startswith(b"BM"),
        "a TIFF": content.startswith((b"II*\0", b"MM\0*")),
        "a HEIC": content[4:12] in (b"ftypheic", b"ftypheix", b"ftypmif1"),
        "an AVIF": content[4:12] in (b"ftypavif", b"ftypavis"),
        "an SVG": b"<svg" in content[:1024],
    }
    kind = next((kind for kind, matches in kinds.items() if matches), None)
    return (
        f"That file is {kind}, which I can't read. {_ACCEPTED_FORMATS}"
        if kind
        else f"That file is not a picture. {_ACCEPTED_FORMATS}"
    )


def _decoded(content: bytes, side: int) -> Image.Image:
    """Decode a picture to bare pixels: small, upright and in sRGB."""
    small = pyvips.Image.thumbnail_buffer(
        content, side, height=side, size="down", output_profile="srgb", option_string="fail_on=truncated"
    ).colourspace("srgb")
    return Image.frombytes("RGBA" if small.hasalpha() else "RGB", (small.width, small.height), small.write_to_memory())


def _scaled_size(picture: Image.Image, scale: float) -> tuple[int, int]:
    return max(1, round(picture.width * scale)), max(1, round(picture.height * scale))


def _encoded(picture: Image.Image) -> bytes:
    """Encode a picture as WebP, lowering first its quality and then its size until it fits `STORED_BYTES`."""
    for quality in _QUALITIES:
        content = _encode_as_webp(picture, quality)
        if len(content) <= STORED_BYTES:
            return content
    return _scaled_to_fit(picture, len(content), STORED_BYTES)


def _scaled_to_fit(picture: Image.Image, size: int, most_bytes: int) -> bytes:
    """Encode a picture at the lowest quality, at which it takes about `size` bytes, and ever smaller until it fits."""
    scale = 1.0
    while True:
        scale *= 0.95 * (most_bytes / size) ** 0.5  # bytes go roughly with the area
        smaller = picture.resize(_scaled_size(picture, scale), Image.Resampling.LANCZOS)
        content = _encode_as_webp(smaller, _QUALITIES[-1])
        if (size := len(content)) <= most_bytes:
            return content


def _encode_as_webp(picture: Image.Image, quality: int) -> bytes:
    saved = io.BytesIO()
    picture.save(saved, "WEBP", quality=quality)
    return saved.getvalue()
