from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from benchmarks.pictures import backs, cards, cases, piles
from bot.draw.layout import (
    Count,
    LastTrick,
    Place,
    Plate,
    ResultPicture,
    Shown,
    Stock,
    TablePicture,
)
from bot.draw.painter import faces, paint
from bot.draw.painter.colours import indexed
from bot.draw.painter.felt import felt
from bot.draw.painter.groups import TINY
from bot.draw.painter.lettering import SMALLEST, drawable_name, wrapped
from bot.draw.painter.png import LIMIT, encoded
from db.values.matches import Pack
from games.cards import CARDS, Rank, read_cards

CASES = cases()
PACKS = (Pack.FOUR_COLOUR, Pack.TWO_COLOUR, Pack.GERMAN)
ANN = Place(Plate("Ann", "1"), cards("AS KH"))
BOB = Place(Plate("Bob", "2"), backs(2))
TABLE = TablePicture((ANN, BOB))


def painted(picture, pack=Pack.FOUR_COLOUR, letters=()):
    return paint(picture, pack, letters)


def opened(png):
    return Image.open(BytesIO(png)).convert("RGB")


def with_place(picture, seat, **changes):
    places = list(picture.places)
    places[seat] = replace(places[seat], **changes)
    return replace(picture, places=tuple(places))


def all_differ(pictures):
    return len({painted(picture) for picture in pictures}) == len(pictures)


@pytest.mark.parametrize("pack", PACKS)
def test_every_card_differs_from_every_other(pack):
    drawn = [faces.face(card, pack, card.rank.corner, "", TINY) for card in CARDS.values()]
    assert len({image.tobytes() for image in [*drawn, faces.back(TINY)]}) == len(CARDS) + 1


@pytest.mark.parametrize("name", CASES)
def test_a_picture_is_small_and_always_the_same(name):
    png = painted(CASES[name])
    assert opened(png).size == (800, 600)
    assert len(png) <= LIMIT
    assert painted(CASES[name]) == png


def test_the_png_holds_exactly_the_picture():
    png = encoded(felt())
    Image.open(BytesIO(png)).verify()
    assert opened(png).tobytes() == indexed(felt()).convert("RGB").tobytes()


def test_the_fullest_table_is_small():
    picture = CASES["tarok, replay"]
    courts = cards(" ".join(rank + suit for suit in "CDHS" for rank in "KQNJT"), with_worth=True)
    for seat in (0, 1):
        picture = with_place(picture, seat, hand=courts[seat::2], call="Vier Könige: 3 Punkte")
    assert len(painted(picture, Pack.GERMAN)) <= LIMIT


@pytest.mark.parametrize(
    ("name", "seat"), [("strohmandeln, 24 cards", 0), ("strohmandeln, replay", 1)]
)
def test_each_card_of_a_long_hand_shows(name, seat):
    hand, other = CASES[name].places[seat].hand, Shown(CARDS["5D"])
    hands = [hand, *((*hand[:n], other, *hand[n + 1 :]) for n in range(len(hand)))]
    assert all_differ([with_place(CASES[name], seat, hand=each) for each in hands])


@pytest.mark.parametrize("seat", [0, 1])
def test_every_part_of_a_place_shows(seat):
    plates = [
        Plate("Cleo"),
        Plate("Cleo", "3"),
        Plate("Cleo", note="3"),
        Plate("Cleo", is_lit=True),
    ]
    hands = ["", "? ? ?", "KS ?", "KS QS", "-KS QS", "+KS QS"]
    changes = [
        {},
        *({"plate": plate} for plate in plates),
        *({"hand": cards(hand)} for hand in hands),
        {"hand": cards("KS QS", with_worth=True)},
        *({"piles": piles(top, under)} for top in ("?", "9C") for under in (0, 1, 2, 3, 4, 52)),
        *({"played": cards(played)} for played in ("9C", "?", "9C ? ? 8C")),
        {"is_awaited": True},
        {"call": "Closes"},
    ]
    assert all_differ([with_place(TABLE, seat, **change) for change in changes])


def test_every_part_of_the_middle_shows():
    jack, trick = CARDS["JH"], read_cards("9C TC")
    stocks = [Stock(0), Stock(0, jack), Stock(3), Stock(4), Stock(3, jack), Stock(3, jack, True)]
    rows = (("Tricks", "6"),) * 5
    counts = [Count("Won"), *(Count("Won " * 11, (*rows, ("Sum", sum_))) for sum_ in "12")]
    changes = [
        {},
        *({"stock": stock} for stock in [*stocks, Stock(3, caption="Talon")]),
        *({"last_trick": LastTrick(trick, caption)} for caption in ("Ann won", "Bob won")),
        *({"count": count} for count in counts),
        {"count": counts[0], "last_trick": LastTrick(trick, "")},
    ]
    assert all_differ([replace(TABLE, **change) for change in changes])


def test_every_part_of_a_result_shows():
    six = CASES["result, six"]
    tie = ResultPicture("Drawn", ((1, ANN.plate), (1, BOB.plate)))
    fewer = [replace(six, finishers=six.finishers[:count]) for count in range(2, 6)]
    assert all_differ([six, tie, *fewer, replace(six, cards=()), replace(six, heading="Over")])


def test_the_pack_and_its_letters_show():
    pngs = [painted(TABLE, pack) for pack in PACKS] + [painted(TABLE, letters=((Rank.KING, "R"),))]
    assert len(set(pngs)) == len(pngs)
    assert painted(TABLE, Pack.WORDS) == pngs[0]


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë Ωμέγα Юля", "Zoë Ωμέγα Юля"),
        ("🎉 Zoe\u0308 ❤\ufe0f", "Zoë"),
        ("\U0001d4d0\U0001d4f7\U0001d4f7", "Ann"),
        ("A\nB\u202eC", "A BC"),
        ("x\u0301\u0302\u0303", "x\u0301"),
        (":-)", ":-)"),
        ("山田太郎", "Seat 2"),
        ("_مُحَمَّد_", "Seat 2"),
        ("", "Seat 2"),
    ],
)
def test_a_name_gives_way_to_what_can_be_drawn(name, drawn):
    assert drawable_name(name, "Seat 2") == drawn
    given, plain = Plate(name, stand_in="Seat 2"), Plate(drawn)
    assert painted(with_place(TABLE, 0, plate=given)) == painted(with_place(TABLE, 0, plate=plain))


def test_a_stand_in_is_used_in_the_count_and_under_the_last_trick_too():
    def naming(name):
        table = with_place(TABLE, 1, plate=Plate(name, stand_in="Seat 2"))
        count = Count(f"{name} wins", ((f"{name}'s tricks", "40"),))
        return replace(table, count=count, last_trick=LastTrick(read_cards("9C"), f"{name} won"))

    assert painted(naming("山田太郎")) == painted(naming("Seat 2"))


@pytest.mark.parametrize("text", ["W" * 500, "Noch sieben Spielpunkte, " * 9, "Bob"])
@pytest.mark.parametrize("most", [1, 2, 3])
def test_text_fits_its_room_and_can_be_read(text, most):
    lines = wrapped(text, 44, 200, most)
    assert 1 <= len(lines) <= most
    assert all(line.width <= 200 and line.size >= SMALLEST for line in lines)
    assert lines[-1].text.endswith("…") == (text != "Bob")


def test_a_long_name_stays_off_its_score():
    short, long = (with_place(TABLE, 1, plate=Plate(name, "188")) for name in ("W", "W" * 99))
    score = (696, 0, 800, 600)
    assert opened(painted(short)).crop(score) == opened(painted(long)).crop(score)


def test_a_winner_whose_name_cannot_be_drawn_has_the_stand_in_in_the_heading_too():
    def result(name):
        winner = Plate(name, is_lit=True, stand_in="Player 1")
        return ResultPicture(f"{name} wins!", ((1, winner), (2, BOB.plate)))

    assert painted(result("山田")) == painted(result("Player 1"))
