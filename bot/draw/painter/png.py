"""Saves a picture as a small PNG, quickly."""

import struct
import zlib
from io import BytesIO

from PIL import Image, ImageChops

from bot.draw.painter.colours import indexed

LIMIT = 60_000
"""In bytes."""
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PALETTE_TYPE, _UP_FILTER = 3, 2


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def _quickly(image: Image.Image) -> bytes:
    """Store each row as its difference from the row above, and compress only runs.

    Pillow never filters the rows of a palette image, and takes twice as long to reach this size.
    """
    width, height = image.size
    indices = Image.frombytes("L", image.size, image.tobytes())
    # The extra column on the left is for the byte that names each row's filter.
    rows = ImageChops.subtract_modulo(
        indices.crop((-1, 0, width, height)), indices.crop((-1, -1, width, height - 1))
    )
    rows.paste(_UP_FILTER, (0, 0, 1, height))
    packer = zlib.compressobj(strategy=zlib.Z_RLE)
    return (
        _SIGNATURE
        + _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, _PALETTE_TYPE, 0, 0, 0))
        + _chunk(b"PLTE", bytes(image.getpalette() or ()))
        + _chunk(b"IDAT", packer.compress(rows.tobytes()) + packer.flush())
        + _chunk(b"IEND", b"")
    )


def _thoroughly(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def encoded(picture: Image.Image) -> bytes:
    """An RGB image as a PNG in the fixed palette. Only one that is over `LIMIT` takes longer."""
    image = indexed(picture)
    png = _quickly(image)
    return png if len(png) <= LIMIT else _thoroughly(image)
