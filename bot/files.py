"""Reads text as people's editors and shells really save it."""

import codecs


class Unreadable(Exception):
    """The message says what is wrong with the file."""


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or else Windows-1252."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:2]:
        encodings = ["utf-16-le" if data[0] else "utf-16-be"]
    else:
        encodings = ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        # Files joined end to end have a mark at the start of each, and DOS ends one with Ctrl-Z.
        text = text.replace("\ufeff", "").rstrip("\x1a")
        if "\0" not in text:
            return text
    raise Unreadable("It is not text in one encoding. Save it as UTF-8.")
