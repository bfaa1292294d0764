import re
from io import BytesIO

from PIL import Image

from bot.draw import art


def test_every_face_is_a_different_picture_that_discord_would_take():
    pictures = {key: draw() for key, draw in art.drawings()}
    # A joker's number is not printed, so the two are alike.
    assert len(set(pictures.values())) == len(pictures) - 1
    assert len({art.emoji_name(key).lower() for key in pictures}) == len(pictures)
    for key, picture in pictures.items():
        assert re.fullmatch(r"\w{2,32}", art.emoji_name(key))
        assert len(picture) < 256 * 1024
        assert Image.open(BytesIO(picture)).size == (128, 128)
