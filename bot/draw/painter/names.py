"""Puts a plate's stand-in into each sentence that names a player whom the font cannot draw."""

from dataclasses import replace

from bot.draw.layout import Count, TablePicture
from bot.draw.painter.lettering import drawable, drawable_name


def with_stand_ins(picture: TablePicture) -> TablePicture:
    def renamed(text: str) -> str:
        for plate in (place.plate for place in picture.places):
            if plate.name and drawable_name(plate.name, plate.stand_in) != drawable(plate.name):
                text = text.replace(plate.name, plate.stand_in)
        return text

    trick, count = picture.last_trick, picture.count
    if trick:
        trick = replace(trick, caption=renamed(trick.caption))
    if count:
        rows = tuple((renamed(words), figure) for words, figure in count.rows)
        count = Count(renamed(count.heading), rows)
    return replace(picture, last_trick=trick, count=count)
