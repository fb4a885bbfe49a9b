import io
import random
import struct
import subprocess
import sys
import zlib

import pytest
from PIL import ExifTags, Image, ImageCms, ImageOps, PngImagePlugin

from sidespeak.errors import Explained
from sidespeak.formats import pictures

RED, BLUE = (200, 30, 30), (30, 30, 200)
FORMATS = ["PNG", "JPEG", "WEBP", "GIF"]
TAKEN = "Send a PNG, JPEG, WebP or GIF."


def saved(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def shrunk(content, *side):
    stored = pictures.shrink(content, *side)
    assert pictures.is_stored_form(stored)
    return Image.open(io.BytesIO(stored), formats=["WEBP"])


def flag(size=(80, 40)):
    """Blue, with a red top left corner."""
    picture = Image.new("RGB", size, BLUE)
    picture.paste(RED, (0, 0, size[0] // 2, size[1] // 2))
    return picture


def noise(mode, side):
    return Image.frombytes(mode, (side, side), random.Random(1).randbytes(side * side * len(mode)))


def near(colour):
    return pytest.approx(colour, abs=12)


def refusal(content):
    with pytest.raises(Explained) as refused:
        pictures.shrink(content)
    return str(refused.value)


@pytest.mark.parametrize("kind", FORMATS)
def test_each_format_is_taken_and_never_enlarged(kind):
    picture = shrunk(saved(flag(), kind))
    assert picture.size == (80, 40)
    assert (picture.getpixel((10, 10)), picture.getpixel((70, 30))) == (near(RED), near(BLUE))


@pytest.mark.parametrize(
    ("kind", "size", "side", "expected"),
    [
        ("JPEG", (3000, 1500), pictures.LONGEST_SIDE, (1280, 640)),
        ("PNG", (1201, 2402), pictures.PORTRAIT_SIDE, (192, 384)),
        ("PNG", (20000, 2), pictures.LONGEST_SIDE, (1280, 1)),
        ("PNG", (2000, 100), 5000, (1280, 64)),
    ],
)
def test_a_large_picture_keeps_its_shape(kind, size, side, expected):
    picture = shrunk(saved(flag(size), kind), side)
    assert picture.size == expected
    assert picture.getpixel((picture.width - 1, picture.height - 1)) == near(BLUE)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_turned_upright(kind, orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    content = saved(flag(), kind, exif=exif)
    expected, picture = ImageOps.exif_transpose(Image.open(io.BytesIO(content))), shrunk(content)
    assert picture.size == expected.size
    for corner in [(x, y) for x in (5, picture.width - 5) for y in (5, picture.height - 5)]:
        assert picture.getpixel(corner) == near(expected.getpixel(corner))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_no_metadata_survives(kind):
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "Harbour Lane"
    words = PngImagePlugin.PngInfo()
    words.add_text("Place", "Harbour Lane")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    content = saved(flag(), kind, exif=exif, xmp=b"Harbour Lane", pnginfo=words, icc_profile=profile)
    assert b"Harbour Lane" in content
    assert b"Harbour" not in pictures.shrink(content)
    assert not {"exif", "xmp", "icc_profile"} & set(shrunk(content).info)


def test_broken_metadata_does_not_cost_the_picture():
    content = saved(flag(), exif=b"Exif\0\0nonsense", icc_profile=b"nonsense")
    assert shrunk(content).getpixel((10, 10)) == near(RED)


@pytest.mark.parametrize(
    ("mode", "solid", "clear", "kind", "options"),
    [
        ("RGBA", (*RED, 255), (0, 0, 0, 0), "PNG", {}),
        ("RGBA", (*RED, 255), (0, 0, 0, 0), "GIF", {}),
        ("RGBA", (*RED, 255), (0, 0, 0, 0), "WEBP", {}),
        ("LA", (90, 255), (0, 0), "PNG", {}),
        ("RGB", RED, BLUE, "PNG", {"transparency": BLUE}),
        ("I;16", 30000, 500, "PNG", {"transparency": 500}),
    ],
)
def test_transparency_is_kept(mode, solid, clear, kind, options):
    picture = Image.new(mode, (40, 40), clear)
    picture.paste(Image.new(mode, (20, 40), solid))
    alpha = shrunk(saved(picture, kind, **options)).getchannel("A")
    assert (alpha.getpixel((5, 5)), alpha.getpixel((35, 5))) == (255, 0)


@pytest.mark.parametrize(
    ("picture", "kind", "colour"),
    [
        (Image.new("1", (20, 20), 1), "PNG", (255, 255, 255)),
        (Image.new("L", (20, 20), 90), "JPEG", (90, 90, 90)),
        (Image.new("I;16", (20, 20), 0x8000), "PNG", (128, 128, 128)),
        (flag().quantize(), "PNG", RED),
        (flag().convert("CMYK"), "JPEG", (189, 64, 63)),  # with no profile, it is read as a printer's duller inks
    ],
)
def test_every_kind_of_colour_looks_right(picture, kind, colour):
    assert shrunk(saved(picture, kind)).getpixel((5, 5)) == near(colour)


def test_a_colour_profile_is_applied_before_it_is_dropped():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    assert shrunk(saved(flag(), icc_profile=swapped)).getpixel((10, 10)) == near(BLUE)


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP"])
def test_an_animation_gives_its_first_frame(kind):
    first, second = (Image.new("RGB", (20, 20), colour) for colour in (RED, BLUE))
    picture = shrunk(saved(first, kind, save_all=True, append_images=[second]))
    assert (picture.n_frames, picture.getpixel((5, 5))) == (1, near(RED))


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_pure_noise_fits(mode):
    assert 200 < shrunk(saved(noise(mode, 800))).width < 800


@pytest.mark.parametrize("side", [5001, 10_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    content = saved(flag())
    header = b"IHDR" + struct.pack(">II", side, side) + content[24:29]
    claimed = content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]
    assert "over 25 million pixels" in refusal(claimed)


def test_a_48_megapixel_photo_is_taken():
    assert shrunk(saved(Image.new("L", (8064, 6048), 90), "JPEG")).size == (1280, 960)


@pytest.mark.parametrize(
    ("options", "side", "limit"),
    [({}, 14_500, 210), ({"progressive": True}, 7300, 52), ({"progressive": True, "subsampling": 0}, 5001, 25)],
)
def test_a_jpeg_that_takes_more_memory_to_read_may_have_fewer_pixels(options, side, limit):
    content = saved(flag(), "JPEG", **options)
    claimed = content.replace(struct.pack(">BHH", 8, 40, 80), struct.pack(">BHH", 8, side, side), 1)
    assert f"over {limit} million pixels" in refusal(claimed)


MEASURE = """
import sys
from pathlib import Path
from sidespeak.formats import pictures

def peak():
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) // 1024

content, before = sys.stdin.buffer.read(), peak()
pictures.shrink(content)
print(peak() - before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_large_webp_is_shrunk_in_less_memory_than_its_pixels_would_take():
    content = saved(Image.new("RGB", (6000, 4000), BLUE), "WEBP", method=0)
    measured = subprocess.run([sys.executable, "-c", MEASURE], input=content, capture_output=True, check=True)
    assert int(measured.stdout) < 72  # megabytes


def test_a_large_file_is_refused_by_its_size():
    pictures.require_small(pictures.MOST_BYTES)
    with pytest.raises(Explained, match="over 25 MB"):
        pictures.require_small(pictures.MOST_BYTES + 1)
    assert "over 25 MB" in refusal(bytes(pictures.MOST_BYTES + 1))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "is an SVG, which I can't read"),
        (b"%PDF-1.7", "is a PDF, which I can't read"),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "is a HEIC, which I can't read"),
        (saved(flag(), "BMP"), "is a BMP, which I can't read"),
        (saved(flag(), "TIFF"), "is a TIFF, which I can't read"),
        (b"A map of the reef", "is not a picture"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_any_other_file_is_refused_with_its_cause(content, cause):
    assert refusal(content) == f"That file {cause}. {TAKEN}"


@pytest.mark.parametrize("kind", FORMATS)
def test_a_file_that_is_cut_short_is_refused(kind):
    content = saved(noise("RGB", 64), kind)
    for length in (12, 30, len(content) // 2):
        assert all(part in refusal(content[:length]) for part in ("damaged", TAKEN))


def test_only_a_small_still_webp_is_the_stored_form():
    stored = pictures.shrink(saved(flag()))
    assert pictures.is_stored_form(saved(flag(), "WEBP", lossless=True))
    wide = flag((pictures.LONGEST_SIDE + 1, 2))
    others = [
        b"",
        stored[:-2],
        stored + b"more",
        saved(flag()),
        saved(wide, "WEBP"),
        saved(wide, "WEBP", lossless=True),
        saved(Image.new("RGBA", wide.size), "WEBP"),
        saved(noise("RGB", 300), "WEBP", lossless=True),
        saved(flag(), "WEBP", xmp=b"Harbour Lane"),
        saved(flag(), "WEBP", save_all=True, append_images=[flag().rotate(180)]),
    ]
    assert [pictures.is_stored_form(content) for content in others] == [False] * len(others)
