"""What a picture costs to paint once the caches are warm, and how large it is.

The same image is saved as a full-colour PNG in the same run, so the ratio means the same on any
machine.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from io import BytesIO
from random import Random
from statistics import median, quantiles

from PIL import Image

from bot.draw.layout import (
    Cards,
    Count,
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
from games.cards import CARDS, read_cards
from games.catalogue import game_named
from games.rules.tarok.pack import value
from tests.support.drawn import NAMES, Drawn, as_it_is_played

RUNS = 21


def cards(text: str, with_worth: bool = False) -> Cards:
    """Cards by their codes. `?` is face down, `-` before one dims it, and `+` raises it."""
    shown = []
    for word in text.split():
        card = CARDS.get(word.lstrip("+-"))
        worth = str(value(card)) if with_worth and card and value(card) > 1 else ""
        shown.append(Shown(card, word[0] == "-", word[0] == "+", worth))
    return tuple(shown)


def tarok(text: str) -> Cards:
    return cards(text, with_worth=True)


def piles(text: str, *face_down: int) -> tuple[Pile, ...]:
    tops = [top if top.card else None for top in tarok(text)]
    return tuple(map(Pile, tops, face_down))


def backs(number: int) -> Cards:
    return (Shown(),) * number


def cases() -> dict[str, Picture]:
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
    """Every picture of a random match, for the table and both hands, in the order of play."""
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
    for game in ("schnapsen", "piquet", "tarok", "biddingwar"):
        # The first matches fill the caches, as a bot's first tables do.
        rounds = [[paint_once(job) for job in played(game, seed)] for seed in range(6)]
        costs, sizes = zip(*(each for later in rounds[3:] for each in later), strict=True)
        print(
            f"{game}: {len(costs)} pictures, median {median(costs):.1f} ms, "
            f"99th percentile {quantiles(costs, n=100)[-1]:.1f} ms, largest {max(sizes):.1f} KB"
        )


if __name__ == "__main__":
    main()
