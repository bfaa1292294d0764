"""The controls of a hand: the bids, and then the cards."""

from bot.cogs.games.spades.lines import SpadesScene
from bot.draw.screen import BLUE, Button, Choice, Menu, Row
from bot.host.whist.controls import card_rows
from games.rules.spades.game import highest_bid
from games.rules.spades.scoring import NIL
from games.words import say, say_n

COMMON_BIDS = range(1, 6)
"""Each has a button. The others are in a menu, where a slip cannot make them."""


def hand_rows(scene: SpadesScene) -> list[Row]:
    view = scene.view
    if not view.is_bidding:
        return card_rows(scene)
    if scene.seat is None or not scene.legal:
        return []
    bids = range(highest_bid(view.bids, scene.seat) + 1)
    buttons = [Button(scene.move(f"bid {n}"), str(n), BLUE) for n in bids if n in COMMON_BIDS]
    others = [_choice(bid) for bid in bids if bid not in COMMON_BIDS]
    prompt = say("Nil, or more than 5…") if len(others) > 1 else say("Nil…")
    # The menu is where Next deal was, so that a late second tap on that bids nothing.
    return [buttons, Menu(scene.move("bid"), prompt, others)]


def _choice(bid: int) -> Choice:
    if bid == NIL:
        note = say("+100 if you take no trick, −100 if you take any")
        return Choice(f"bid {bid}", say("Nil"), note=note)
    return Choice(f"bid {bid}", say_n("{n} trick", "{n} tricks", bid))
