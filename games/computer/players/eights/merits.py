"""Reasons for a move, for hints and reviews, from what its seat can see."""

from collections.abc import Iterator
from typing import TypeAlias

from games.cards import SUITS, Rank, of_suit, without
from games.computer.players.eights.cardsets import OF_SUIT
from games.computer.players.eights.memory import Memory
from games.computer.players.eights.prospect import Prospect, read_play
from games.rules.eights.options import points_of
from games.words import say, say_n

Merits: TypeAlias = Iterator[tuple[str, str]]

FEW_CARDS = 3
LIKELY = 0.6


def merits(memory: Memory, move: str, *, has_actions: bool) -> Merits:
    hand, play = memory.view.hand, read_play(move)
    prospect = play and Prospect(memory, has_actions, *play)
    if prospect and not prospect.rest:
        yield "out", say("It is your last card, so you win the deal.")
        return
    if prospect:
        yield from _of_going_out(prospect)
        yield from _of_hindering(prospect)
    kept = {card.rank for card in memory.view.fitting if not play or card.rank is not play[0].rank}
    if Rank.EIGHT in kept:
        yield "eight", say("Saves your eight, which is wild, for the end of the deal.")
    if prospect:
        yield from _of_the_rest(prospect)
    if has_actions and Rank.TWO in kept:
        yield "two", say("Saves your two, to answer one or to stop someone going out.")
    if has_actions and Rank.QUEEN in kept:
        yield "queen", say("Saves your queen, to skip someone who is nearly out.")
    if prospect:
        yield from _of_the_card(prospect)
        left = len(hand) - 1
        yield "play", say_n("Takes you down to {n} card.", "Takes you down to {n} cards.", left)


def _of_going_out(prospect: Prospect) -> Merits:
    if not prospect.plain_rest:
        yield "wild", say("Leaves you nothing but eights, which are wild.")
    if prospect.starts_a_run and prospect.rest.bit_count() == 1:
        yield "run", say("Your last card fits on it.")
    elif prospect.starts_a_run:
        yield "run", say("Starts a run of cards that can empty your hand.")
    if debt := prospect.memory.view.debt:
        yield "answer", say("Passes the debt on, so you don't draw {n} cards.", n=debt)


def _of_hindering(prospect: Prospect) -> Merits:
    cards = prospect.cards_of(prospect.neighbour)
    if cards <= FEW_CARDS:
        if prospect.acts_as(Rank.TWO):
            yield "stop two", say("The next player is nearly out, and must draw or play a two.")
        if prospect.acts_as(Rank.QUEEN):
            yield "skip", say("Skips the next player, who is nearly out.")
        if prospect.acts_as(Rank.ACE) and prospect.cards_of(prospect.next_seat) > cards:
            yield "reverse", say("Turns play away from the next player, who is nearly out.")
    if prospect.chance_of_block >= LIKELY:
        yield "block", say("The next player probably has no card that fits on it.")


def _of_the_rest(prospect: Prospect) -> Merits:
    view, suit, followers = prospect.memory.view, prospect.suit, prospect.followers
    longest = max((prospect.plain_rest & OF_SUIT[each]).bit_count() for each in SUITS)
    if followers and followers == longest:
        words = say_n(
            "You hold {n} more card in {suit}.",
            "You hold {n} more cards in {suit}.",
            followers,
            suit=suit,
        )
        yield "longest", words
    if prospect.next_seat == prospect.memory.seat and prospect.rest & prospect.answers:
        yield "again", say("You play again at once, and have a card that fits.")
    if prospect.card.rank is not Rank.EIGHT and len(of_suit(view.hand, suit)) == 1:
        yield "single", say("Gets rid of your only card in {suit} while it fits.", suit=suit)
    ranks = [card.rank for card in without(view.hand, prospect.card)]
    for rank in dict.fromkeys(ranks):
        if rank is not Rank.EIGHT and ranks.count(rank) > 1:
            yield f"pair {rank}", say("Keeps cards of one rank together, to change suit with.")


def _of_the_card(prospect: Prospect) -> Merits:
    memory, points = prospect.memory, points_of(prospect.card)
    if prospect.acts_as(Rank.TWO):
        yield "attack", say("The next player must draw, unless they have a two.")
    if prospect.card.rank is Rank.EIGHT and prospect.memory.fewest_cards <= FEW_CARDS:
        yield "dump", say("Someone is nearly out, and would score 50 points for your eight.")
    plain = [points_of(card) for card in memory.view.fitting if card.rank is not Rank.EIGHT]
    if len(set(plain)) > 1 and points == max(plain):
        yield "points", say("Gets rid of {n} points that a winner would score from you.", n=points)
    unseen = {suit: (memory.unseen & OF_SUIT[suit]).bit_count() for suit in SUITS}
    if unseen[prospect.suit] == min(unseen.values()) < max(unseen.values()):
        yield "scarce", say("No suit has fewer unseen cards, so it is hard to follow.")
