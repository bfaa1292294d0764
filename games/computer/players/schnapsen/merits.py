"""Reasons for a move, for hints and reviews, from what its seat can see."""

from collections.abc import Iterator, Mapping

from games.cards import CARDS, SUITS, Card
from games.computer.players.schnapsen.memory import Memory
from games.computer.values import in_ten
from games.rules.schnapsen.presets import GOAL, couple
from games.words import say


def merits(
    memory: Memory, seat: int, move: str, chances: Mapping[str, float]
) -> Iterator[tuple[str, str]]:
    pack, view = memory.pack, memory.view
    verb, _, code = move.partition(" ")
    card = CARDS.get(code)
    yield from _of_going_out(memory, seat, verb, card, chances)
    if verb == "exchange":
        yield "swap", say("Gets you {card} for the lowest trump.", card=view.turn_up)
    if verb == "marry" and card:
        points = pack.marriage(view.hand, card)
        yield (
            "marry",
            say("Scores {n} points for your marriage in {suit}.", n=points, suit=card.suit),
        )
    if card and view.lead:
        yield from _of_reply(memory, seat, card, view.lead)
    if pack.preset.marriage_when_strict or not (view.is_strict or verb == "close"):
        for suit in SUITS:
            if set(couple(suit)) <= set(view.hand) and card not in couple(suit):
                yield f"keep {suit}", say("Keeps your marriage in {suit}.", suit=suit)
    if card and not view.lead and pack.beaters[card].isdisjoint(memory.held + memory.possible):
        yield "top", say("They can hold no card that beats it.")
    if card and view.lead and card not in pack.beaters[view.lead]:
        losers = (each for each in view.hand if each not in pack.beaters[view.lead])
        if pack.points[card] == min(map(pack.points.__getitem__, losers)):
            yield "cheap", say("Loses the trick as cheaply as it can.")
    if card not in pack.all_trumps and not pack.all_trumps.isdisjoint(view.hand):
        yield "trumps", say("Saves your trumps for later.")


def _of_going_out(
    memory: Memory, seat: int, verb: str, card: Card | None, chances: Mapping[str, float]
) -> Iterator[tuple[str, str]]:
    pack, view = memory.pack, memory.view
    has_trick = any(trick.winner == seat for trick in view.tricks)
    may_marry = pack.preset.marriage_when_strict or not view.is_strict
    in_sight = view.points[seat] + pack.best_marriage(view.hand) * may_marry
    if verb == "claim" and in_sight >= GOAL:
        yield "claim", say("You have {n} points, which is enough to claim.", n=in_sight)
    if verb != "claim" and "claim" in chances and in_sight < GOAL:
        yield "no claim", say("You have only {n} points, so a claim is false.", n=in_sight)
    is_short = has_trick and view.points[seat] < GOAL
    if verb == "marry" and card and is_short:
        points = view.points[seat] + pack.marriage(view.hand, card)
        if points >= GOAL:
            yield "out", say("Takes you to {n} points.", n=points)
    if "close" in chances:
        n, best = in_ten(chances["close"]), in_ten(max(chances.values()))
        if verb == "close" and n > 5:
            yield "close", say("Closing now wins in about {n} deals out of 10.", n=n)
        if verb != "close" and n < best:
            yield "open", say("Closing now would win only about {n} times in 10.", n=n)


def _of_reply(memory: Memory, seat: int, card: Card, lead: Card) -> Iterator[tuple[str, str]]:
    pack, points = memory.pack, memory.view.points
    trick, wins = pack.points[lead] + pack.points[card], card in pack.beaters[lead]
    if wins and points[seat] < GOAL <= points[seat] + trick:
        yield "out", say("Takes you to {n} points.", n=points[seat] + trick)
    if points[1 - seat] + trick * (not wins) < GOAL:
        yield "short", say("Keeps your opponent short of 66 points.")
    if wins:
        yield "win", say("Wins the trick, and its {n} points.", n=trick)
