import struct
import zlib
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from glifos_web.decks import images
from tests.support.decks import picture_file


def prepared(data):
    return Image.open(BytesIO(images.prepared(data)))


def test_a_phones_photo_is_turned_upright_scaled_down_and_loses_its_metadata():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Invented owner"
    photo = Image.new("RGB", (4000, 3000), "blue")
    photo.paste("red", (0, 0, 2000, 3000))
    hidden = {"comment": "Invented", "xmp": b"Invented", "icc_profile": b"Invented"}
    photo.save(file := BytesIO(), "JPEG", exif=exif, **hidden)
    stored = prepared(file.getvalue())
    assert (stored.format, stored.size) == ("WEBP", (384, 512))
    assert stored.getpixel((380, 5))[0] > 200 > stored.getpixel((5, 500))[0]
    assert not stored.getexif()
    assert b"Invented" not in images.prepared(file.getvalue())


@pytest.mark.parametrize(
    ("kind", "mode", "gray"),
    [
        ("JPEG", "CMYK", (127, 127, 127, 0)),
        ("PNG", "I;16", 2**15),
        ("PNG", "LA", (128, 255)),
        ("GIF", "L", 128),
        ("BMP", "RGB", "gray"),
        ("WEBP", "RGB", "gray"),
    ],
)
def test_other_kinds_of_picture_keep_their_tone(kind, mode, gray):
    red, *_others = prepared(picture_file(gray, kind=kind, mode=mode)).getpixel((1, 1))
    assert red == pytest.approx(128, abs=6)


def test_a_transparent_background_stays_transparent():
    assert prepared(picture_file((0, 0, 0, 0), mode="RGBA")).getpixel((1, 1))[3] == 0


def png_claiming(side):
    data = picture_file()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


REFUSED = {
    "damaged": picture_file(size=(900, 900), kind="JPEG")[:2000],
    "25 megapixels": png_claiming(10_000),
    "megapixels": png_claiming(60_000),
    "larger than 20 MB": bytes(images.MAX_BYTES + 1),
    "SVG": b'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>',
    "HEIC": b"\0\0\0\x18ftypheic\0\0\0\0mif1heic",
    "not a JPEG": b"%PDF-1.7",
    "not a JPEG, PNG": picture_file(kind="TIFF"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(images.BadPicture, match=cause):
        images.prepared(REFUSED[cause])
