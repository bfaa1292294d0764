from dataclasses import replace
from io import BytesIO
from itertools import pairwise

import pytest
from PIL import Image

from benchmarks.pictures import backs, cards, cases, dealt, hidden, piles, seated
from bot.draw.layout import (
    Count,
    Discards,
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
from bot.draw.painter.groups import TINY, legible_width, offsets, widest
from bot.draw.painter.lettering import SMALLEST, drawable_name, wrapped
from bot.draw.painter.png import LIMIT, encoded
from db.values.matches import Pack
from games.cards import CARDS, Rank, Suit, read_cards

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
    ("name", "seat"),
    [
        ("strohmandeln, 24 cards", 0),
        ("strohmandeln, replay", 1),
        ("eights, two, 45 cards", 0),
        ("spades, replay", 1),
        ("spades, replay", 2),
        ("eights, six, replay", 3),
        ("eights, count", 1),
        ("gin, showdown", 1),
    ],
)
def test_each_card_of_a_long_hand_shows(name, seat):
    hand, other = CASES[name].places[seat].hand, Shown(CARDS["X1"])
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


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
def test_every_part_of_every_seat_of_a_ring_shows(seats):
    table = TablePicture(seated(hidden(*[3] * seats), "Score: 1"))
    changes = [
        *({"plate": Plate("Ann", side=side)} for side in (None, 0, 1)),
        *({"plate": Plate("Ann", is_lit=True, side=side)} for side in (0, 1)),
        {"hand": backs(1)},
        {"played": cards("9C")},
        {"is_awaited": True},
        {"call": "Nil"},
    ]
    changed = [with_place(table, seat, **change) for seat in range(seats) for change in changes]
    last = replace(table, last_trick=LastTrick(read_cards("9C TC"), "Bob won"))
    assert all_differ([table, last, *changed])


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
@pytest.mark.parametrize("size", [0, 5])
def test_a_rings_count_shows_its_sixth_row_and_the_last_trick(seats, size):
    def counted(figure, trick):
        rows = (("Tricks", "6"),) * 5 + (("Sum", figure),)
        places = seated(dealt(*[size] * seats), "Score: 1")
        return TablePicture(places, None, LastTrick(read_cards(trick), ""), Count("Won " * 9, rows))

    assert all_differ([counted("1", "9C TC"), counted("2", "9C TC"), counted("1", "9C JC")])


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_every_part_of_the_discards_shows(seats):
    pile = Discards(cards("8S"))
    table = TablePicture(seated(hidden(*[5] * seats), ""), Stock(9), discards=pile)
    changes = [
        *({"cards": cards(top)} for top in ("", "8H", "2C 8S")),
        *({"suit": suit} for suit in (Suit.HEARTS, Suit.SPADES)),
        *({"direction": direction} for direction in (1, -1)),
        {"badge": "+4"},
        {"caption": "Discards"},
    ]
    stocks = [None, Stock(0), Stock(9), Stock(9, caption="Stock")]
    assert all_differ(
        [replace(table, discards=replace(pile, **change)) for change in changes]
        + [replace(table, stock=stock) for stock in stocks]
    )


@pytest.mark.parametrize("seat", [1, 3])
def test_a_call_gives_way_to_a_long_hand_that_is_face_up(seat):
    replay = CASES["eights, six, replay"]
    assert painted(with_place(replay, seat, call="Draws 2")) == painted(replay)
    short = with_place(replay, seat, hand=cards("9C"))
    assert painted(with_place(short, seat, call="Last card!")) != painted(short)


def test_a_group_stands_clear_of_the_one_before_it():
    hand = cards("7S 7H 7D |3C 4C 5C |9H TH JH |AS 2D")
    width = widest(legible_width(hand, 768))
    spots = offsets(hand, width, 768)
    steps = [right - left for left, right in pairwise(spots)]
    assert [step > width for step in steps] == [shown.starts_group for shown in hand[1:]]
    assert min(steps) >= width * faces.INDEX_SHARE
    assert spots[-1] - spots[0] + width <= 768.001


def test_a_showdown_shows_the_cards_laid_off_and_all_four_rows():
    shown = CASES["gin, showdown"]
    count = replace(shown.count, rows=(*shown.count.rows[:3], ("Score", "+9")))
    laid_off = [with_place(shown, 1, played=cards(text)) for text in ("", "2C 7C", "6C 7C 8C QH")]
    assert all_differ([shown, replace(shown, count=count), *laid_off])


@pytest.mark.parametrize("seats", [1, 7])
def test_a_table_of_too_few_or_too_many_is_refused(seats):
    with pytest.raises(ValueError, match=f"{seats} places"):
        painted(TablePicture((ANN,) * seats))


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
