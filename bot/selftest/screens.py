"""What the self-test shows in Discord."""

from dataclasses import replace
from functools import cache

from bot.draw import painter
from bot.draw.layout import PaintJob, Place, Plate, Shown, Stock, TablePicture
from bot.draw.screen import BLUE, GREY, Button, Illustration, Screen
from bot.ids import SelfTestButton
from db.values.matches import Pack
from games.cards import read_card, read_cards
from games.words import say

SLAP = "👋"
SUITS = ("♠️", "♥️", "♣️")
TAPS_WANTED = 5
HANDS = ("AH TH KS QS JD", "AC KC QC TD AS")

TITLE = say("Parlour's self-test")
WORKING = say("I'm testing this channel. I'll delete my messages when I'm done.")
ONE_MOMENT = say("One moment…")
START = say(
    "If you're running this test, press **Start**. I'll ask for a few taps, and send you one DM."
)
KEEP_TAPPING = say("Press **Tap** {n} times, while I keep editing this message.", n=TAPS_WANTED)
ANY_FAILED = say("Did Discord say “This interaction failed” at any tap?")
PRESS_NEXT = say("Press **Next**.")
REACT = say("Add the {emoji} reaction below, then take it off again.", emoji=SLAP)
PRIVATE = say("Only you should see this. There is nothing to do here.")
TAKEN = say("Someone else is doing this test.")

LABELS = {
    "start": say("Start"),
    "private": say("Next"),
    "limit": say("Next"),
    "tap": say("Tap"),
    "none-failed": say("No"),
    "some-failed": say("Yes"),
    "unheard": say("I did, and nothing happened"),
    "card": "",
}
"""By each button's name."""


def button(run: str, name: str, emoji: str | None = None) -> Button:
    style = GREY if name in ("some-failed", "unheard") else BLUE
    return Button(SelfTestButton(run, name).id, LABELS[name], style, emoji)


def with_picture(screen: Screen, hand: int) -> Screen:
    """This screen with a table, at which the viewer holds one of `HANDS`."""
    cards = tuple(map(Shown, read_cards(HANDS[hand])))
    places = Place(Plate("Parlour", is_lit=True), cards), Place(Plate("Discord"), (Shown(),) * 5)
    job = PaintJob(TablePicture(places, Stock(9, read_card("JH"))), Pack.FOUR_COLOUR, ())
    return replace(screen, illustration=Illustration(job, screen.lines, TITLE))


@cache
def paint(job: PaintJob) -> bytes:
    return painter.paint(job.picture, job.pack, job.letters)
