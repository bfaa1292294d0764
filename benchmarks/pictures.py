"""What a picture costs to paint once the caches are warm, and how large it is.

The same image is saved as a full-colour PNG in the same run, so the ratio means the same on any
machine.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from io import BytesIO
from itertools import islice
from random import Random
from statistics import median, quantiles
from typing import Any

from PIL import Image

from bot.draw.layout import (
    Cards,
    Count,
    Discards,
    LastTrick,
    PaintJob,
    Picture,
    Pile,
    Place,
    Plate,
    ResultPicture,
    Shown,
    Stock,
    TablePicture,
)
from bot.draw.painter import paint
from db.values.matches import Pack
from games.cards import CARDS, Suit, read_cards
from games.catalogue import game_named
from games.rules.tarok.pack import value
from tests.support.drawn import NAMES, Drawn, as_it_is_played

RUNS = 21


def cards(text: str, with_worth: bool = False) -> Cards:
    """Cards by their codes. `?` is face down, `-` before one dims it, and `+` raises it.

    `|` before one starts a group.
    """
    shown = []
    for word in text.split():
        card = CARDS.get(word.lstrip("+-|"))
        worth = str(value(card)) if with_worth and card and value(card) > 1 else ""
        shown.append(Shown(card, word[0] == "-", word[0] == "+", worth, word[0] == "|"))
    return tuple(shown)


def tarok(text: str) -> Cards:
    return cards(text, with_worth=True)


def piles(text: str, *face_down: int) -> tuple[Pile, ...]:
    tops = [top if top.card else None for top in tarok(text)]
    return tuple(map(Pile, tops, face_down))


def backs(number: int) -> Cards:
    return (Shown(),) * number


def two_seat_cases() -> dict[str, Picture]:
    """The games for two that have no discards, and results."""
    you, bob = Plate("You", "32", "5 to go", is_lit=True), Plate("Bob", "21", "7 to go")
    wordy = Plate("Maximiliane von Hohenzollern", "108", "Noch 7 Spielpunkte", stand_in="Seat 2")
    last = LastTrick(read_cards("TS AS"), "Bob won")
    trumped = LastTrick(read_cards("KC t7"), "You won")
    stock = Stock(7, CARDS["JH"], caption="Trumps: hearts")
    twelve = "AC QC TC 8C KD JD 9D AH KH QH TS 7S"
    long_hand = "KC QC NC TC KD ND AD QH JH 3H KS JS 8S t1 t4 t8 t10 t11 t13 t16 t18 t20 t21 t22"
    other_hand = "JC 9C 8C 7C QD JD 2D KH NH AH QS NS TS t2 t3 t5 t6 t9 t12 t14"
    rows = (("Your tricks", "48"), ("Marriage in hearts", "40"), ("Bob's tricks", "31"))
    more_rows = (("Punkte für die meisten Stiche", "10"), ("Letzter Stich", "1"), ("Summe", "130"))
    names = ("Cleo", "Bob", "山田太郎", "Hard bot", "Zoë 🎉", wordy.name)
    finishers = tuple(
        (rank, Plate(name, str(60 - 9 * rank), f"{7 - rank} slaps", rank == 1, f"Seat {rank}"))
        for rank, name in enumerate(names, start=1)
    )
    return {
        "schnapsen": TablePicture(
            (
                Place(you, cards("AD TD QC KH +AS"), is_awaited=True),
                Place(bob, backs(4), played=cards("JC")),
            ),
            stock,
            last,
        ),
        "schnapsen, marriage": TablePicture(
            (
                Place(
                    you, cards("-AD -TD -QC -KS AH"), played=cards("TH"), call="Closes the stock"
                ),
                Place(bob, cards("? ? ? KH"), played=cards("QH"), call="Marriage in hearts: 40"),
            ),
            replace(stock, is_closed=True, caption="Closed"),
            last,
        ),
        "schnapsen, spectator": TablePicture(
            (
                Place(Plate("Cleo", "45"), backs(5), played=cards("KD")),
                Place(replace(wordy, is_lit=True), backs(6), is_awaited=True),
            ),
            replace(stock, size=0),
            last,
        ),
        "piquet, discarding": TablePicture(
            (
                Place(you, cards(twelve.replace("8C", "+8C").replace("9D", "+9D"))),
                Place(bob, backs(12)),
            ),
            Stock(8, caption="Talon"),
        ),
        "piquet, replay": TablePicture(
            (
                Place(you, cards(twelve), is_awaited=True, call="5 in a suit, run of 4: 9 points"),
                Place(
                    wordy,
                    cards("KC JC 9C AD QD TD JH TH AS KS QS"),
                    played=cards("JS"),
                    call="5 in einer Farbe, Folge von 4: 9 Punkte",
                ),
            ),
            Stock(3, caption="Talon"),
            last,
        ),
        "tarok": TablePicture(
            (
                Place(
                    you,
                    tarok("-KC -NC -8C QD AD -JH -KS -t1 -t12 -t21 -t22"),
                    piles("-t5 ND -QS ?", 3, 2, 0, 0),
                    is_awaited=True,
                ),
                Place(bob, backs(10), piles("KH t17 9S JC", 3, 3, 1, 2), tarok("KD")),
            ),
            last_trick=trumped,
        ),
        "tarok, replay": TablePicture(
            (
                Place(
                    you,
                    tarok("KC NC 8C QD AD JH KS t1 t12 t21 t22"),
                    piles("t5 ND QS 7S", 3, 2, 0, 1),
                    tarok("t9"),
                ),
                Place(
                    bob,
                    tarok("QC TC JD 3D QH NH NS t3 t15 t19"),
                    piles("KH t17 9S JC", 3, 3, 1, 2),
                    tarok("KD"),
                ),
            ),
            last_trick=trumped,
        ),
        "strohmandeln, 15 cards": TablePicture(
            (
                Place(
                    you,
                    tarok(long_hand)[5:20],
                    piles("9S 4H ?", 2, 3, 4),
                    is_awaited=True,
                    call="Trull: 3 points",
                ),
                Place(bob, backs(16), piles("NS 2D 7C", 3, 1, 2), call="Takes the game"),
            ),
            last_trick=trumped,
        ),
        "strohmandeln, 24 cards": TablePicture(
            (
                Place(you, tarok(long_hand), piles("9S 4H ?", 0, 1, 0), is_awaited=True),
                Place(bob, backs(17), piles("NS 2D 7C", 3, 1, 2), tarok("t14")),
            ),
            last_trick=trumped,
        ),
        "strohmandeln, replay": TablePicture(
            (
                Place(you, tarok(long_hand), piles("9S 4H ?", 0, 1, 0), is_awaited=True),
                Place(bob, tarok(other_hand), piles("7S 3D 2H", 2, 1, 0), tarok("t15")),
            ),
            last_trick=trumped,
        ),
        "bidding war": TablePicture(
            (
                Place(
                    Plate("You", "30", is_lit=True),
                    piles=(Pile(None, 30),),
                    played=cards("9H"),
                    call="Guesses 14",
                ),
                Place(
                    Plate("Bob", "20"), piles=(Pile(None, 20),), played=cards("?"), call="Guesses 9"
                ),
            )
        ),
        "bidding war, tie": TablePicture(
            (
                Place(you, piles=(Pile(None, 41),), played=cards("7H ? ? KS"), call="Guesses 14"),
                Place(bob, piles=(Pile(None, 3),), played=cards("7C 2D 5S QD"), call="Guesses 9"),
            )
        ),
        "count": TablePicture(
            (
                Place(you, cards("AD QC"), played=cards("AH")),
                Place(bob, backs(2), played=cards("KH")),
            ),
            count=Count("You win the deal: 2 game points", rows),
        ),
        "count, longest": TablePicture(
            (Place(you), Place(wordy)),
            last_trick=last,
            count=Count("Maximiliane gewinnt das Spiel mit 130 zu 31", rows + more_rows),
        ),
        "result, two": ResultPicture("Cleo wins!", finishers[:2], read_cards("JS QH KD AC")),
        "result, six": ResultPicture(
            "Cleo wins Ratscrew!", finishers, read_cards("JS JH QD KC X1")
        ),
    }


def dealt(*sizes: int) -> list[Cards]:
    """Sorted hands of these sizes, from one pack."""
    pack = [rank + suit for suit in "SHCD" for rank in "AKQJT98765432"]
    stock = iter(Random(1).sample(pack, len(pack)))
    return [cards(" ".join(sorted(islice(stock, size), key=pack.index))) for size in sizes]


def seated(hands: Sequence[Cards], note: str, **parts: Sequence[Any]) -> tuple[Place, ...]:
    """A place for each hand. Each of `parts` is a field of `Place`, with a value for each seat."""
    names = ("You", "Bob", "Cleo", "Medium bot", "Maximiliane von Hohenzollern", "Zoë")
    return tuple(
        Place(
            Plate(names[seat], str(len(hand)), note, is_lit=seat == 0),
            hand,
            **{field: values[seat] for field, values in parts.items()},
        )
        for seat, hand in enumerate(hands)
    )


def hidden(*sizes: int) -> list[Cards]:
    """Hands of these sizes, of which only the first is face up."""
    return [*dealt(sizes[0]), *map(backs, sizes[1:])]


def partnered(places: tuple[Place, ...]) -> tuple[Place, ...]:
    return tuple(
        replace(place, plate=replace(place.plate, side=seat % 2))
        for seat, place in enumerate(places)
    )


def trick_cases() -> dict[str, Picture]:
    """Tricks for three to six."""
    last = LastTrick(read_cards("TS AS 3S QS"), "Bob won")
    played = [(), *map(cards, ("9C", "KC", "QS", "TC", "2H"))]
    trick = {"played": played, "is_awaited": [True] + [False] * 5}
    bids = ("Bid 3", "Bid 4", "Nil", "Gebot: 13")
    rows = (("You and Cleo: 7 of 6", "+61"), ("Cleo's nil", "+100"), ("Ten bags", "-100")) * 2
    note = "Score: 48"
    return {
        "hearts": TablePicture(seated(hidden(13, 12, 12, 12), note, **trick), last_trick=last),
        "hearts, replay": TablePicture(seated(dealt(13, 13, 13, 13), note, **trick), None, last),
        "hearts, spectator": TablePicture(seated([backs(9)] * 4, note, **trick), last_trick=last),
        "spades, bidding": TablePicture(partnered(seated(hidden(13, 13, 13, 13), note, call=bids))),
        "spades, replay": TablePicture(
            partnered(seated(dealt(13, 13, 13, 13), note, call=bids, **trick)), last_trick=last
        ),
        "spades, count": TablePicture(
            partnered(seated([()] * 4, note)), None, last, Count("You and Cleo win the deal", rows)
        ),
        "tricks, three": TablePicture(seated(hidden(5, 4, 4), "", **trick), last_trick=last),
        "tricks, five": TablePicture(seated(hidden(8, 7, 7, 7, 7), note, **trick), None, last),
        "tricks, six": TablePicture(seated(hidden(8, 7, 7, 7, 7, 7), note, **trick), None, last),
    }


def discard_cases() -> dict[str, Picture]:
    """Gin Rummy, and Crazy Eights for two to six."""
    stock, note = Stock(23), "Score: 48"
    eight = Discards(cards("4D 9D 8S"), "Hearts to follow", Suit.HEARTS, direction=1)
    two = Discards(cards("KC 2C 2H"), "Draw 4", badge="+4", direction=-1)
    gin = Discards(cards("4D QH"), "Discards")
    melds = cards("7S 7H 7D |3C 4C 5C |9H TH JH |AS 2D")
    defence = cards("KS KH KD |4S 5S 6S |9C 2H")
    calls = ("Last card!", "Draws 2", "", "Letzte Karte!", "", "Misses a turn")
    knock = (("Your deadwood", "3"), ("Bob's deadwood", "11"), ("Laid off", "2"), ("Score", "+8"))
    left = tuple((place.plate.name, "+27") for place in seated([()] * 6, ""))

    def table(hands: Sequence[Cards], discards: Discards, **parts: Sequence[Any]) -> TablePicture:
        return TablePicture(seated(hands, note, **parts), stock, discards=discards)

    return {
        "gin": replace(table([melds, backs(10)], gin), stock=Stock(23, caption="Stock")),
        "gin, replay": table([melds, defence], gin, call=("Takes the queen", "Passes")),
        "gin, showdown": TablePicture(
            seated([melds[:10], defence], note, played=[(), cards("6C 7C")], call=("", "Laid off")),
            count=Count("You knock, and win the deal", knock),
        ),
        "eights, two": table(hidden(7, 1), replace(eight, direction=0), call=calls[::-1][2:]),
        "eights, two, 45 cards": table(dealt(45, 3), two),
        "eights, three": table(hidden(1, 8, 4), two, call=calls),
        "eights, four, 30 cards": table(hidden(30, 6, 3, 1), eight, call=("", *calls[1:])),
        "eights, five": table(hidden(5, 7, 3, 1, 20), eight, call=("", *calls[1:])),
        "eights, six": table(hidden(6, 7, 1, 1, 12, 5), two, call=(*calls[:2], *calls[:4])),
        "eights, six, replay": table(dealt(7, 10, 5, 10, 18, 1), eight, call=("",) * 5 + calls),
        "eights, count": TablePicture(
            seated(dealt(0, 10, 5, 3, 8, 1), note), count=Count("You win the deal", left)
        ),
    }


def cases() -> dict[str, Picture]:
    return two_seat_cases() | trick_cases() | discard_cases()


def cpu_ms(work: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return median(times) * 1000


def save_in_full_colour(image: Image.Image) -> None:
    image.save(BytesIO(), "PNG")


def played(game: str, seed: int) -> list[PaintJob]:
    """Every picture of a random match, for the table and two hands, in the order of play."""
    table, jobs = Drawn(game_named(game)({}), names=NAMES), []
    for _ in as_it_is_played(table, Random(seed), most=150):
        screens = table.public(), table.hand(0), table.hand(1)
        jobs += [screen.illustration.job for screen in screens if screen.illustration]
    return list(dict.fromkeys(jobs))


def paint_once(job: PaintJob) -> tuple[float, float]:
    """Its CPU time in milliseconds, and its size in KB."""
    began = time.process_time()
    png = paint(job.picture, job.pack, job.letters)
    return 1000 * (time.process_time() - began), len(png) / 1000


def main() -> None:
    print(f"{'':24} {'CPU ms':>7} {'ratio':>6} {'KB':>5}")
    for name, picture in cases().items():
        work = partial(paint, picture, Pack.FOUR_COLOUR, ())
        png, cost = work(), cpu_ms(work)
        plain = cpu_ms(partial(save_in_full_colour, Image.open(BytesIO(png)).convert("RGB")))
        print(f"{name:24} {cost:7.1f} {cost / plain:6.2f} {len(png) / 1000:5.1f}")
    for game in ("schnapsen", "piquet", "tarok", "biddingwar", "gin", "hearts", "spades"):
        # The first matches fill the caches, as a bot's first tables do.
        rounds = [[paint_once(job) for job in played(game, seed)] for seed in range(6)]
        costs, sizes = zip(*(each for later in rounds[3:] for each in later), strict=True)
        print(
            f"{game}: {len(costs)} pictures, median {median(costs):.1f} ms, "
            f"99th percentile {quantiles(costs, n=100)[-1]:.1f} ms, largest {max(sizes):.1f} KB"
        )


if __name__ == "__main__":
    main()
