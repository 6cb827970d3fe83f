"""Turns an uploaded picture into a small, upright WebP file without metadata."""

import re
import warnings
from io import BytesIO
from typing import TYPE_CHECKING

from flask_babel import gettext as _

from glifos_web.web.uploads import MEGABYTE

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_BYTES = 20 * MEGABYTE
MAX_MEGAPIXELS = 25
# A camera's JPEG is decoded at an eighth of its size, so it takes far less memory.
MAX_PHOTO_MEGAPIXELS = 110
LONGEST_SIDE = 512

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
_SIGNATURE = re.compile(rb"\xff\xd8|\x89PNG|RIFF....WEBP|GIF8", re.DOTALL)
_HEIC = re.compile(rb"....ftyp(?:hei|hev|mif1|msf1)", re.DOTALL)


class BadPicture(Exception):
    """Its message names the cause, in the page's language."""


def too_large() -> str:
    return str(_("The picture is larger than %(max)d MB.", max=MAX_BYTES // MEGABYTE))


def prepared(data: bytes, max_megapixels: int | None = None) -> bytes:
    from PIL import Image

    if len(data) > MAX_BYTES:
        raise BadPicture(too_large())
    try:
        # Pillow warns of large pictures and of odd metadata, and both are dealt with here.
        with warnings.catch_warnings(action="ignore"):
            return _scaled_down(Image.open(BytesIO(data), formats=_FORMATS), max_megapixels)
    except BadPicture:
        raise
    except Image.DecompressionBombError as error:
        raise BadPicture(_too_many_pixels(max_megapixels or MAX_MEGAPIXELS)) from error
    except Exception as error:
        # A damaged file can raise almost anything in a decoder.
        raise BadPicture(_why_unreadable(data)) from error


def _scaled_down(image: "Image", max_megapixels: int | None) -> bytes:
    from PIL import ImageOps

    is_photo = image.format in ("JPEG", "MPO") and not image.info.get("progressive")
    limit = max_megapixels or (MAX_PHOTO_MEGAPIXELS if is_photo else MAX_MEGAPIXELS)
    if image.width * image.height > limit * 1_000_000:
        raise BadPicture(_too_many_pixels(limit))
    image.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        # Converting would clip 16 bits of gray to white.
        image = image.point(lambda value: value / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.info.clear()
    image.save(file := BytesIO(), "WEBP", quality=80)
    return file.getvalue()


def _too_many_pixels(limit: int) -> str:
    return str(_("The picture has more than %(max)d megapixels. Use a smaller copy.", max=limit))


def _why_unreadable(data: bytes) -> str:
    if _SIGNATURE.match(data):
        return str(_("The picture is damaged. Save or download it again."))
    if _HEIC.match(data):
        return str(_("Glifos cannot read HEIC photos. Open it and save it as JPEG."))
    if b"<svg" in data[:4096].lower():
        return str(_("Glifos does not take SVG drawings. Save it as PNG, or take a screenshot."))
    return str(_("This is not a JPEG, PNG, WebP, GIF or BMP picture."))
