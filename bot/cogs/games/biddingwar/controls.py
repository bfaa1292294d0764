"""The controls of a hand. Rows that come and go are above the numbers."""

from collections.abc import Sequence

from bot.cogs.games.biddingwar.cards import BiddingScene, possible_sums
from bot.draw.screen import BLUE, GREY, RED, Button, Choice, Menu, Row, in_rows
from games.rules.biddingwar import GUESSES
from games.words import say

# Of Discord's five rows, one is left for the host.
ROWS, ROW_WIDTH = 4, 5
MENU_SIZE = 25


def hand_rows(scene: BiddingScene) -> list[Row]:
    view = scene.view
    if not view.battle.war_cards:
        is_last = scene.options.length == "short" and view.counts[0] == 1
        has_guessed = view.battle.guesses and not scene.legal
        return [] if is_last and has_guessed else _buttons(scene, "guess", GUESSES)
    bids = view.battle.numbers()
    if not scene.legal:
        # The other seat must take the lowest bid at least, and a menu cannot be disabled.
        return _buttons(scene, "bid", _likeliest(scene, bids[1:], ROWS - 1))
    if "call" not in scene.legal:
        return _bid_rows(scene, bids, ROWS)
    return [[Button(scene.move("call"), say("Call"), RED)], *_bid_rows(scene, bids, ROWS - 1)]


def _bid_rows(scene: BiddingScene, bids: Sequence[int], rows: int) -> list[Row]:
    """Every bid, in this many rows at most. As few of them as will do are menus."""
    menus = next(n for n in range(rows) if len(bids) <= n * MENU_SIZE + (rows - n) * ROW_WIDTH)
    likeliest = _likeliest(scene, bids, rows - menus)
    rest = [bid for bid in bids if bid not in likeliest]
    parts = (rest[start : start + MENU_SIZE] for start in range(0, len(rest), MENU_SIZE))
    return [*(_menu(scene, part) for part in parts), *_buttons(scene, "bid", likeliest)]


def _likeliest(scene: BiddingScene, bids: Sequence[int], rows: int) -> Sequence[int]:
    """The bids that fill these rows, leaving out first those below any possible sum."""
    room, least = rows * ROW_WIDTH, possible_sums(scene)[0]
    start = min(sum(bid < least for bid in bids), max(0, len(bids) - room))
    return bids[start : start + room]


def _buttons(scene: BiddingScene, verb: str, numbers: Sequence[int]) -> list[Row]:
    sums = possible_sums(scene)
    buttons = [
        Button(scene.move(move), str(n), BLUE if n in sums else GREY, enabled=move in scene.legal)
        for n in numbers
        for move in [f"{verb} {n}"]
    ]
    return in_rows(buttons, ROW_WIDTH)


def _menu(scene: BiddingScene, bids: Sequence[int]) -> Menu:
    span = f"{bids[0]}–{bids[-1]}" if len(bids) > 1 else bids[0]
    choices = [Choice(f"bid {bid}", str(bid)) for bid in bids]
    return Menu(scene.move(f"from {bids[0]}"), say("Other bid: {bids}", bids=span), choices)
