"""The Bidding War: imagine the other seat's cards, weighted by what it has said."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from statistics import fmean
from typing import TypeAlias

from games.cards import FULL_PACK, Card
from games.computer.player import Level, Merits, Player
from games.computer.search import average_worth, best_first
from games.computer.values import Sampling, Values, estimate
from games.rules.biddingwar import GUESSES, LEAST_GAP, Battle, BiddingWar, View, worth
from games.words import say

World: TypeAlias = tuple[int, int]
"""What this seat's cards are worth, and what the other's are."""

SAMPLES = {Level.EASY: 2, Level.MEDIUM: 120, Level.HARD: 240}
USUAL_CARD = 7
NEAR = 2
"""How far from the average sum a guess may be, and still be explained by it."""
BLUFFS = 0.25
# How likely an opener is to guess its own card plus this much. Any other guess is a rare bluff.
HONEST_GUESS = {5: 0.5, 6: 1.5, 7: 3.0, 8: 2.5, 9: 1.2, 10: 0.8}
BLUFFED_GUESS = 0.15
BLUFFED_BID = 0.25
SAMPLING = Sampling(rounds=((100, 6), (600, 1)), checks=600, slack=0.3)


class BiddingWarPlayer(Player[BiddingWar, View]):
    plays = BiddingWar
    thinks = True

    def rank(self, view: View, legal: Sequence[str]) -> list[str]:
        # Against someone who reads an opening guess, the best one misleads. That is the bluff.
        may_bluff = self.level is Level.HARD and not view.battle.guesses
        return self._ranked(view, legal, bluffs=may_bluff and self.rng.random() < BLUFFS)

    def hint(self, view: View, legal: Sequence[str]) -> list[str]:
        """Never a bluff, which pays only if it is rare."""
        return self._ranked(view, legal, bluffs=False)

    def _ranked(self, view: View, legal: Sequence[str], *, bluffs: bool) -> list[str]:
        battle, samples = view.battle, self.budget(SAMPLES[self.level])
        if battle.war_cards:
            gain = partial(_war_gain, battle)
        elif battle.guesses:
            gain = partial(_reply_gain, battle.guesses[0])
        else:
            gain = partial(_opening_gain, is_read=bluffs)
        return best_first(average_worth(legal, self._likely(view, samples).__next__, gain, samples))

    def values(self, view: View, legal: Sequence[str], tried: Collection[str]) -> Values:
        """In cards, for the battle. The match has but one deal, and a battle tells little of it."""
        lead = view.scores[self.seat] - view.scores[1 - self.seat]
        if worths := self.solve(view, legal):
            return Values.exactly(worths, lead)
        sampling = SAMPLING.scaled(self.budget)
        worlds = list(self._expert()._likely(view, sampling.rounds[-1][0] + sampling.checks))
        lines = {move: [move] for move in legal}

        def against(*readings: bool) -> Values:
            outcome = cache(partial(self._outcome, view, readings))
            return estimate(lines, iter(worlds).__next__, outcome, sampling, tried, lead)

        values = against(True, False)
        if view.battle.guesses:
            return values
        # Nobody knows whether an opening guess will be read, so it is at fault only if it fails
        # either way.
        moves = dict(values.moves)
        for each in (against(True), against(False)):
            for move, value in each.moves.items():
                if not value.is_clearly_below(each.moves[each.best]):
                    moves[move] = replace(moves[move], matters=False)
        return replace(values, moves=moves)

    def solve(self, view: View, legal: Sequence[str]) -> Mapping[str, int] | None:
        """Only the last battle of a short match, which can lead to no war and no bonus."""
        sums = self._possible_sums(view)
        if self.game.options.length != "short" or view.counts != (1, 1) or len(sums) > 1:
            return None
        side = 1 if view.battle.turn == self.seat else -1

        def gain(guess: int) -> int:
            others = view.battle.guesses or Battle(0, (guess,)).numbers()
            return round(min(_cards_gained(guess, other, sums[0], bonus=0) for other in others))

        return {move: side * gain(int(move.split()[1])) for move in legal}

    def merits(self, view: View, move: str, chances: Mapping[str, float]) -> Mapping[str, str]:
        verb, _, number = move.partition(" ")
        if verb == "guess":
            return dict(self._of_guess(view, int(number)))
        return dict(self._of_bid(view, int(number)) if number else self._of_call(view))

    def contrast(self, view: View, move: str, rival: str) -> str:
        """For two guesses that no merit tells apart: how many cards would favour each."""
        known, unknown, pool = self._sum_so_far(view)
        is_plain = self.merits(view, move, {}).keys() <= self.merits(view, rival, {}).keys()
        if view.battle.war_cards or unknown != 1 or not is_plain:
            return ""
        mine, other = (int(each.split()[1]) for each in (move, rival))
        nearer = sum(abs(known + card - mine) < abs(known + card - other) for card in pool)
        if 2 * nearer <= len(pool):
            return ""
        return say(
            "It is nearer the sum than {other} for {n} of the {all} cards that they may hold.",
            other=other,
            n=nearer,
            all=len(pool),
        )

    def _of_guess(self, view: View, guess: int) -> Merits:
        known, unknown, pool = self._sum_so_far(view)
        sums, usual = self._possible_sums(view), self._average_sum(view)
        if len(sums) == 1 and guess in sums:
            yield "known", say("You can count it out: the sum is {n}.", n=guess)
        for theirs in view.battle.guesses:
            if guess == theirs + LEAST_GAP and guess <= sums[-1]:
                yield "above", say("Just above their guess: it wins on {n} or more.", n=guess)
            if guess == theirs - LEAST_GAP and guess >= sums[0]:
                yield "below", say("Just below their guess: it wins on {n} or less.", n=guess)
        (commonest, most), *others = Counter(pool or [0]).most_common(2)
        if unknown == 1 and guess == known + commonest and all(n < most for _, n in others):
            words = say(
                "More unseen cards are worth {worth} than anything else, and that makes {n}.",
                worth=commonest,
                n=guess,
            )
            yield "likeliest", words
        # A guess shares each of these with those that are no further from the average.
        for gap in range(abs(guess - usual), len(GUESSES)) if abs(guess - usual) <= NEAR else ():
            yield f"near {gap}", say("With the cards still unseen, the sum averages {n}.", n=usual)
        if unknown == 1 and usual < guess < known + commonest:
            words = say(
                "It lies between the average sum, {usual}, and a common one, {n}.",
                usual=usual,
                n=known + commonest,
            )
            yield "between", words
        for theirs in view.battle.guesses if unknown == 1 else ():
            card = theirs - USUAL_CARD
            if card in pool and abs(known + card - guess) <= 1:
                words = say(
                    "If their guess is honest, their card is worth about {worth}: that makes {n}.",
                    worth=card,
                    n=known + card,
                )
                yield "read", words
        if guess in sums:
            least, most = sums[0], sums[-1]
            yield "within", say("The sum is from {least} to {most}.", least=least, most=most)

    def _of_bid(self, view: View, bid: int) -> Merits:
        known, _, _ = self._sum_so_far(view)
        least, usual = self._possible_sums(view)[0], self._average_sum(view)
        if bid <= least:
            yield "safe", say("The cards make {n} at least, so this bid is safe.", n=least)
        for limit in range(bid, usual + 1):
            words = say("The cards make {n} on average, and this bid asks no more.", n=usual)
            yield f"modest {limit}", words
        if view.battle.bids and bid == view.battle.bids[-1] + 1 > known:
            words = say("The smallest raise: it needs {n} from the cards unseen.", n=bid - known)
            yield "raise", words

    def _of_call(self, view: View) -> Merits:
        known, _, _ = self._sum_so_far(view)
        bid, most = view.battle.bids[-1], self._possible_sums(view)[-1]
        if bid > most:
            yield "false", say("The cards make {n} at most, so the bid is too high.", n=most)
        elif bid > known:
            words = say(
                "You can count {known}, so their bid needs {n} from the cards unseen.",
                known=known,
                n=bid - known,
            )
            yield "doubt", words

    def _expert(self) -> "BiddingWarPlayer":
        """This seat with a perfect memory."""
        return BiddingWarPlayer(self.game, self.seat, Level.HARD, self.rng)

    def _possible_sums(self, view: View) -> range:
        known, unknown, pool = self._sum_so_far(view)
        return range(known + sum(pool[:unknown]), known + sum(pool[::-1][:unknown]) + 1)

    def _average_sum(self, view: View) -> int:
        known, unknown, pool = self._sum_so_far(view)
        return round(known + unknown * fmean(pool or [0]))

    def _sum_so_far(self, view: View) -> tuple[int, int, list[int]]:
        """What the seen cards make, how many are unseen, and what those could be worth."""
        at_stake = [card for cards in view.remembered for card in cards[1:] or cards]
        pool = sorted(worth([card]) for card in self._expert()._pool(view))
        return worth(filter(None, at_stake)), at_stake.count(None), pool

    def _outcome(self, view: View, readings: Sequence[bool], world: World, move: str) -> float:
        """The cards gained on the other seat. A tie is taken to be an even war."""
        battle = view.battle
        bonus = sum(count > 1 + battle.war_cards for count in view.counts)
        if battle.war_cards:
            stake = 2 + 2 * battle.war_cards + bonus * (self.game.options.rules == "house")
            return stake * _war_gain(battle, world, move)
        if battle.guesses:
            return _reply_gain(battle.guesses[0], world, move, bonus)
        return fmean(_opening_gain(world, move, bonus, is_read=read) for read in readings)

    def _likely(self, view: View, count: int) -> Iterator[World]:
        pool = self._pool(view)
        worlds = [self._imagine(view, pool) for _ in range(4 * count)]
        weights = [self._plausibility(view.battle, theirs) for _, theirs in worlds]
        return iter(self.rng.choices(worlds, weights, k=count))

    def _known(self, view: View) -> Sequence[Sequence[Card | None]]:
        return view.remembered if self.level is Level.HARD else view.on_table

    def _pool(self, view: View) -> list[Card]:
        gone = {card for cards in self._known(view) for card in cards}
        if self.level is Level.HARD:
            gone |= view.shown
        return [card for card in FULL_PACK if card not in gone]

    def _imagine(self, view: View, pool: list[Card]) -> World:
        at_stake = [cards[1:] or cards for cards in self._known(view)]
        unknown = sum(card is None for cards in at_stake for card in cards)
        drawn = self.rng.sample(pool, unknown)
        worths = [worth([card or drawn.pop() for card in cards]) for cards in at_stake]
        return worths[self.seat], worths[1 - self.seat]

    def _plausibility(self, battle: Battle, theirs: int) -> float:
        """How well the other seat's words fit its holding this much."""
        if self.level is not Level.HARD:
            return 1
        if battle.bids:
            return 1 if _would_bid(battle.bids[-1], theirs, battle) else BLUFFED_BID
        if battle.guesses and not battle.war_cards and self.game.options.peek:
            return HONEST_GUESS.get(battle.guesses[0] - theirs, BLUFFED_GUESS)
        return 1


def _cards_gained(mine: int, theirs: int, total: int, bonus: int) -> float:
    if abs(mine - total) == abs(theirs - total):
        return 0
    stake = 2 + bonus if total in (mine, theirs) else 2
    return stake if abs(mine - total) < abs(theirs - total) else -stake


def _reply_gain(opening: int, world: World, move: str, bonus: int = 2) -> float:
    return _cards_gained(int(move.split()[1]), opening, sum(world), bonus)


def _opening_gain(world: World, move: str, bonus: int = 2, *, is_read: bool) -> float:
    guess = int(move.split()[1])
    supposed = min(10, max(1, guess - USUAL_CARD)) if is_read else USUAL_CARD
    aim = world[1] + supposed
    replies = (n for n in (aim, guess - LEAST_GAP, guess + LEAST_GAP) if n in GUESSES)
    reply = min((n for n in replies if abs(n - guess) >= LEAST_GAP), key=lambda n: abs(n - aim))
    return _cards_gained(guess, reply, sum(world), bonus)


def _would_bid(bid: int, held: int, battle: Battle) -> bool:
    return bid <= held + USUAL_CARD * battle.war_cards


def _war_gain(battle: Battle, world: World, move: str) -> float:
    """After this move, each seat raises by one for as long as it believes the bid."""
    if move == "call":
        return 1 if sum(world) < battle.bids[-1] else -1
    bid, bidder = int(move.split()[1]), 0
    while _would_bid(bid + 1, world[1 - bidder], battle):
        bid, bidder = bid + 1, 1 - bidder
    return 1 if (sum(world) >= bid) == (bidder == 0) else -1
