"""The Bidding War's table as a picture."""

from dataclasses import replace
from functools import partial

from bot.cogs.games.biddingwar.cards import BiddingScene, at_stake, left_in_the_middle, tied_cards
from bot.draw.layout import LastTrick, Pile, Place, Plate, Shown, TablePicture
from bot.host import pictures
from games.cards import Card, Rank
from games.game import sole_leader
from games.rules.biddingwar import Battle, Verdict, worth
from games.words import say

LETTERED = (Rank.ACE, Rank.JACK, Rank.QUEEN, Rank.KING)


def table_picture(scene: BiddingScene) -> TablePicture:
    aside = _aside(scene)
    if aside and (finished := left_in_the_middle(scene)):
        places = pictures.places(scene, partial(_finished_place, scene, finished))
        return TablePicture(places, last_trick=replace(aside, cards=()))
    return TablePicture(pictures.places(scene, partial(_place, scene)), last_trick=aside)


def _place(scene: BiddingScene, seat: int) -> Place:
    view = scene.view
    return Place(
        _plate(scene, seat),
        piles=(Pile(None, view.counts[seat] - len(view.on_table[seat])),),
        played=tuple(map(_shown, at_stake(scene, seat))),
        call=_said(view.battle, seat),
    )


def _finished_place(scene: BiddingScene, verdict: Verdict, seat: int) -> Place:
    battle, cards = verdict.battle, verdict.cards[seat]
    has_called = bool(battle.bids) and seat == battle.turn
    return Place(
        _plate(scene, seat),
        piles=(Pile(None, scene.view.counts[seat]),),
        played=tuple(_shown(card) for card in cards if card in verdict.deciding),
        call=say("I call!") if has_called else _said(battle, seat),
    )


def _plate(scene: BiddingScene, seat: int) -> Plate:
    view = scene.view
    lit = (
        sole_leader(view.scores) if not all(view.counts) else [view.battle.turn] * (not scene.over)
    )
    note = say("Cards won") if scene.options.length == "short" else say("Cards held")
    return pictures.plate(scene, seat, view.scores[seat], note, is_lit=seat in lit)


def _shown(card: Card | None) -> Shown:
    return Shown(card, worth=str(worth([card])) if card and card.rank in LETTERED else "")


def _said(battle: Battle, seat: int) -> str:
    """A seat's guess, or in a war its latest bid."""
    if battle.war_cards:
        bids = battle.bids_of(seat)
        return say("{n} or more", n=bids[-1]) if bids else ""
    has_guessed = len(battle.guesses) > (seat != battle.opener)
    return say("I guess {n}", n=battle.guess_of(seat)) if has_guessed else ""


def _aside(scene: BiddingScene) -> LastTrick | None:
    """The cards that were last turned face up, with their sum and who won them."""
    view = scene.view
    if view.battle.war_cards:
        cards, winner = tied_cards(view), None
    elif view.last:
        cards, winner = view.last.deciding, view.last.winner
    else:
        return None
    if winner is None:
        return LastTrick(cards, say("Sum {sum}: a tie", sum=worth(cards)))
    if winner == scene.seat:
        return LastTrick(cards, say("Sum {sum}: you won", sum=worth(cards)))
    return LastTrick(
        cards, say("Sum {sum}: {name} won", sum=worth(cards), name=scene.labels[winner])
    )
