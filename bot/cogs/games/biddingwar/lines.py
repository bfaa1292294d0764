"""What The Bidding War's table and hands say."""

from bot.cogs.games.biddingwar.cards import (
    BiddingScene,
    left_in_the_middle,
    possible_sums,
    tied_cards,
)
from bot.draw.text import dotted
from bot.draw.tricks import both, versus
from games.cards import Hand
from games.rules.biddingwar import LEAST_GAP, Verdict, worth
from games.words import say


def title(scene: BiddingScene) -> str:
    view = scene.view
    # A hand's title has the opponent's name, and no room for the number too.
    number = view.battles + (left_in_the_middle(scene) is None)
    battle = say("battle {n}", n=number) if scene.seat is None else ""
    stage = say("war") if view.battle.war_cards else battle
    return dotted(versus(scene, say("Bidding War")), "" if scene.over else stage)


def standing(scene: BiddingScene) -> str:
    counts = both(scene, scene.view.scores)
    if scene.options.length == "full":
        return say("Cards: {counts}", counts=counts)
    return say("Cards won: {counts}", counts=counts)


def story(scene: BiddingScene) -> list[str]:
    """The whole position in text."""
    view, lines = scene.view, [standing(scene)]
    if scene.options.length == "short" and not scene.over:
        lines.append(say("Cards left to play: {n} each", n=view.counts[0]))
    shown = tied_cards(view) if view.battle.war_cards else view.last and view.last.deciding
    if shown:
        lines.append(say("{cards} made {sum}.", cards=shown, sum=worth(shown)))
    lines += caption(scene)
    is_playing = scene.seat is not None and not scene.over
    return [*lines, _sums(scene)] if is_playing and _sums(scene) not in lines else lines


def caption(scene: BiddingScene) -> list[str]:
    """What has just happened, and whose move it is."""
    view = scene.view
    if scene.over:
        return _verdict(scene, view.last) if view.last and not all(view.counts) else []
    if view.battle.war_cards:
        return _war(scene)
    return [*(_verdict(scene, view.last) if view.last else _first_battle(scene)), _prompt(scene)]


def _sums(scene: BiddingScene) -> str:
    sums = possible_sums(scene)
    return say("The sum is from {least} to {most}.", least=sums[0], most=sums[-1])


def _first_battle(scene: BiddingScene) -> list[str]:
    aim, guesses = say("The closer guess wins both cards."), scene.view.battle.guesses
    if guesses and scene.legal:
        return [aim, say("Stay at least {gap} away from {n}.", gap=LEAST_GAP, n=guesses[0])]
    return [aim, _sums(scene)]


def _prompt(scene: BiddingScene) -> str:
    battle = scene.view.battle
    if not battle.guesses:
        return scene.about(
            battle.turn, "▶ **Guess the sum of the two cards**", "**{name} to guess the next sum**"
        )
    guess, opener, replier = battle.guesses[0], scene.names[battle.opener], scene.names[battle.turn]
    if scene.seat == battle.turn:
        return say("▶ Now {name} says {n}. **Guess the sum**", name=opener, n=guess)
    return scene.about(
        battle.opener,
        "Now you say {n}. **{replier} to guess**",
        "Now {name} says {n}. **{replier} to guess**",
        n=guess,
        replier=replier,
    )


def _verdict(scene: BiddingScene, last: Verdict) -> list[str]:
    return [_what_was_said(scene, last), _spoils(scene, last)]


def _what_was_said(scene: BiddingScene, last: Verdict) -> str:
    battle, total, near = last.battle, worth(last.deciding), scene.seat or 0
    if battle.bids:
        return scene.about(
            battle.turn,
            "You called the bid of {n}. It was {sum}.",
            "{name} called the bid of {n}. It was {sum}.",
            n=battle.bids[-1],
            sum=total,
        )
    return scene.about(
        near,
        "You guessed {n}, {other} {m}. It was {sum}.",
        "{name} guessed {n}, {other} {m}. It was {sum}.",
        n=battle.guess_of(near),
        other=scene.names[1 - near],
        m=battle.guess_of(1 - near),
        sum=total,
    )


def _spoils(scene: BiddingScene, last: Verdict) -> str:
    if last.winner is None:
        return say("A tie, so each kept their own card.")
    seat, cards = last.winner, last.deciding + last.bonus
    if last.war_cards:
        cards = last.battle_cards + cards
        return won_line(scene, seat, cards)
    if last.bonus:
        return scene.about(
            seat, "Exact, so you won {cards}", "Exact, so {name} won {cards}", cards=cards
        )
    return scene.about(
        seat, "You were closer, and won {cards}", "{name} was closer, and won {cards}", cards=cards
    )


def won_line(scene: BiddingScene, seat: int, cards: Hand) -> str:
    return scene.about(seat, "You won: {cards}", "{name} won: {cards}", cards=cards)


def _war(scene: BiddingScene) -> list[str]:
    battle = scene.view.battle
    low, high = sorted(battle.guesses)
    tie = say(
        "Guesses {low} and {high} tie: it was {sum}. War!",
        low=low,
        high=high,
        sum=worth(tied_cards(scene.view)),
    )
    if not battle.bids:
        return [
            tie,
            say("Bid on the sum of the new cards."),
            scene.about(battle.turn, "▶ **Bid that it is at least…**", "**{name} to bid**"),
        ]
    return [
        tie,
        scene.about(
            1 - battle.turn,
            "You bid: the new sum is {n} or more.",
            "{name} bids: the new sum is {n} or more.",
            n=battle.bids[-1],
        ),
        _raise_or_call(scene),
    ]


def _raise_or_call(scene: BiddingScene) -> str:
    battle = scene.view.battle
    if not battle.numbers():
        return scene.about(battle.turn, "▶ **No bid is higher, so Call**", "**{name} to call**")
    return scene.about(
        battle.turn, "▶ **Bid higher, or Call if you doubt it**", "**{name} to raise or call**"
    )
