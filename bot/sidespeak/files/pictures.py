"""Pictures for notes, scenes and portraits, made small enough to keep."""

import io
import struct
from contextlib import suppress
from math import ceil

from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError

from sidespeak.errors import Explained

MOST_BYTES = 10 * 2**20
MOST_PIXELS = 25_000_000
LONGEST_SIDE = 1280
PORTRAIT_SIDE = 384
STORED_BYTES = 150 * 1024

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_TAKEN = "Send a PNG, JPEG, WebP or GIF."
_DAMAGED = f"That picture is damaged or cut short. {_TAKEN}"
_QUALITIES = (82, 65, 45)
_STRIP = 256  # rows that are converted at a time


def require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise Explained(f"That file is over {MOST_BYTES // 2**20} MB, the limit for a picture. Send a smaller one.")


def shrink(content: bytes, side: int = LONGEST_SIDE) -> bytes:
    """Return a still WebP, upright and with no metadata. This is slow enough to need a thread."""
    require_small(len(content))
    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as opened:
            picture = _decoded(opened, min(side, LONGEST_SIDE))
    except UnidentifiedImageError:
        raise Explained(_why_not(content)) from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise _too_many_pixels() from None
    except (OSError, ValueError, SyntaxError, EOFError, IndexError, struct.error):  # as each decoder has it
        raise Explained(_DAMAGED) from None
    return _encoded(picture)


def is_stored_form(content: bytes) -> bool:
    """Say whether the header is one that `shrink` could have written. The pixels are not looked at."""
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


def _too_many_pixels() -> Explained:
    return Explained(f"That picture has over {MOST_PIXELS // 10**6} million pixels, the limit. Send a smaller one.")


def _why_not(content: bytes) -> str:
    if not content:
        return f"That file is empty. {_TAKEN}"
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
    return f"That file is {kind}, which I can't read. {_TAKEN}" if kind else f"That file is not a picture. {_TAKEN}"


def _decoded(opened: Image.Image, side: int) -> Image.Image:
    if opened.width * opened.height > MOST_PIXELS:
        raise _too_many_pixels()
    scale = min(1, side / max(opened.size))
    size = _scaled(opened, scale)
    opened.draft(None, size)  # a JPEG can be decoded at a half, a quarter or an eighth
    opened.load()
    picture = _reduced(opened, max(1, max(opened.size) // side)).resize(size, Image.Resampling.LANCZOS)
    picture = _upright(_in_srgb(picture, opened.info.get("icc_profile")), opened)
    picture.info.clear()
    return picture


def _scaled(picture: Image.Image, scale: float) -> tuple[int, int]:
    return max(1, round(picture.width * scale)), max(1, round(picture.height * scale))


def _reduced(opened: Image.Image, factor: int) -> Image.Image:
    """Divide each side by the factor, strip by strip, so that there is never a second copy at full size."""
    mode = _plain(opened.crop((0, 0, 1, 1))).mode
    small = Image.new(mode, (ceil(opened.width / factor), ceil(opened.height / factor)))
    rows = factor * max(1, _STRIP // factor)
    for top in range(0, opened.height, rows):
        strip = opened.crop((0, top, opened.width, min(top + rows, opened.height)))
        small.paste(_plain(strip).reduce(factor), (0, top // factor))
    return small


def _plain(strip: Image.Image) -> Image.Image:
    """Return 8 bits to a channel, with no palette."""
    if strip.mode.startswith("I"):  # 16-bit grey, which `convert` alone would clip to white
        deep = strip.convert("I")
        grey = deep.point(lambda value: value / 257 + 0.5).convert("L")
        if (clear := strip.info.get("transparency")) is not None:
            grey.putalpha(deep.point([255] * clear + [0] + [255] * (0xFFFF - clear), "L"))
        return grey
    if strip.has_transparency_data:
        return strip.convert("RGBA")
    return strip if strip.mode in ("L", "RGB", "CMYK") else strip.convert("RGB")


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """The colour profile goes with the other metadata, so it has to be applied first."""
    mode = "RGBA" if picture.mode.endswith("A") else "RGB"
    if profile:
        # A profile that is broken, or is for other channels, leaves the colours as they are.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(picture, io.BytesIO(profile), srgb, outputMode=mode) or picture
    return picture.convert(mode)


def _upright(picture: Image.Image, opened: Image.Image) -> Image.Image:
    turn = Image.Transpose
    turns = {
        2: turn.FLIP_LEFT_RIGHT,
        3: turn.ROTATE_180,
        4: turn.FLIP_TOP_BOTTOM,
        5: turn.TRANSPOSE,
        6: turn.ROTATE_270,
        7: turn.TRANSVERSE,
        8: turn.ROTATE_90,
    }
    try:
        orientation = opened.getexif().get(ExifTags.Base.Orientation, 1)
    except (SyntaxError, ValueError, struct.error):  # broken EXIF is no reason to refuse good pixels
        return picture
    return picture.transpose(turns[orientation]) if orientation in turns else picture


def _encoded(picture: Image.Image) -> bytes:
    for quality in _QUALITIES:
        content = _webp(picture, quality)
        if len(content) <= STORED_BYTES:
            return content
    scale = 1.0
    while len(content) > STORED_BYTES:
        scale *= 0.95 * (STORED_BYTES / len(content)) ** 0.5  # bytes go roughly with the area
        content = _webp(picture.resize(_scaled(picture, scale), Image.Resampling.LANCZOS), _QUALITIES[-1])
    return content


def _webp(picture: Image.Image, quality: int) -> bytes:
    saved = io.BytesIO()
    picture.save(saved, "WEBP", quality=quality)
    return saved.getvalue()
