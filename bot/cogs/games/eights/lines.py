"""What Crazy Eights' screens say."""

from bot.cogs.games.eights.news import news, told
from bot.cogs.games.eights.scene import EightsScene, chosen_eight, goal
from bot.draw.card_words import index
from bot.draw.text import bold, dotted
from bot.draw.tricks import versus, who
from games.cards import Rank
from games.rules.eights.game import VOID, Eights
from games.words import by_name, say, say_n

TURNS_IN_DETAILS = 15


def title(scene: EightsScene) -> str:
    game = versus(scene, Eights.title) if len(scene.names) == 2 else Eights.title
    is_numbered = scene.options.length == "full" and not scene.over
    return dotted(game, say("deal {n}", n=_deal_number(scene)) if is_numbered else "")


def story(scene: EightsScene) -> list[str]:
    """The whole position in text. Whose move it is comes last, just above the buttons."""
    if not scene.view.in_play:
        return [*_hands_left(scene), _verdict(scene), *_match_score(scene)]
    # A group's scores would take three lines, so they are left to Details.
    score = _match_score(scene) if len(scene.names) == 2 else []
    standing = [*score, _hand_sizes(scene), _pile(scene)]
    return standing if scene.over else [*standing, *news(scene), _prompt(scene)]


def caption(scene: EightsScene) -> list[str]:
    """What the picture cannot say."""
    if not scene.view.in_play:
        is_void = scene.view.results[-1].winner is None
        return [VOID] if is_void else [told(scene, scene.view.turns[-1]), _verdict(scene)]
    return [] if scene.over else [*news(scene), _prompt(scene)]


def earlier(scene: EightsScene) -> list[str]:
    view = scene.view
    lines = [bold(say("This deal")), _hand_sizes(scene), _pile(scene), *_match_score(scene)]
    if view.turns:
        lines += ["", bold(say("The latest turns"))]
        lines += [told(scene, turn) for turn in view.turns[-TURNS_IN_DETAILS:]]
    if view.results:
        heading = [bold(say("The last deal"))] if view.in_play else []
        lines += ["", *heading, *_hands_left(scene), _verdict(scene)]
    return [*lines, "", *_special_cards(scene)]


def _special_cards(scene: EightsScene) -> list[str]:
    actions = [
        say("**Queen:** the next player misses a turn."),
        say("**Ace:** play changes direction.") if len(scene.names) > 2 else "",
        say("**Two:** the next player draws two, or passes the debt on with another two."),
    ]
    return [
        say("**Eight:** play it on any card, and name the suit to follow."),
        *filter(None, actions if scene.options.has_actions else ()),
        say(
            "The winner scores the cards left in other hands: "
            "eight 50, picture card 10, ace 1, and the rest their number."
        ),
    ]


def _deal_number(scene: EightsScene) -> int:
    """A void deal and the one that replaces it have the same number."""
    results = scene.view.results if scene.view.in_play else scene.view.results[:-1]
    return 1 + sum(result.winner is not None for result in results)


def _in_order_of_play(scene: EightsScene) -> list[int]:
    count = len(scene.names)
    return [(scene.near_seat + step * scene.view.direction) % count for step in range(count)]


def _hand_sizes(scene: EightsScene) -> str:
    seats = _in_order_of_play(scene)
    sizes = [scene.view.hand_sizes[seat] for seat in seats]
    names = [who(scene, seat) for seat in seats]
    figures = (bold("1 ⚠️" if size == 1 else str(size)) for size in sizes)
    return say("Cards: {sizes}", sizes=by_name(names, figures, " → " if len(seats) > 2 else " · "))


def _pile(scene: EightsScene) -> str:
    view = scene.view
    if view.named:
        return say("Top card {card} · follow **{suit}**", card=view.top, suit=view.named)
    return say("Top card {card} · {n} in the stock", card=view.top, n=view.stock)


def _prompt(scene: EightsScene) -> str:
    view = scene.view
    if not scene.legal:
        name = scene.names[view.turn]
        if view.debt:
            return say("**{name}** must play a 2 or draw {n}", name=name, n=view.debt)
        return say("**{name} to play**", name=name)
    if eight := chosen_eight(scene):
        return say("▶ **Name the suit** to follow {card}", card=eight)
    if view.debt:
        if view.fitting:
            return say("▶ **Play a 2, or draw {n} cards**", n=view.debt)
        return say("▶ **You have no 2: draw {n} cards**", n=view.debt)
    if not view.fitting:
        if "draw" in scene.legal:
            return say("▶ **Nothing fits: draw a card**")
        return say("▶ **Nothing fits: pass**")
    if view.has_drawn:
        return say("▶ **Play a card that fits, or pass**")
    if view.top.rank is Rank.EIGHT:
        return say("▶ **Your turn:** play {suit} or 8", suit=view.suit)
    rank = index(view.top.rank, scene.faces.pack)
    return say("▶ **Your turn:** play {suit}, {rank} or 8", suit=view.suit, rank=rank)


def _hands_left(scene: EightsScene) -> list[str]:
    result = scene.view.results[-1]
    return [
        say_n(
            "{name}: {n} point left in hand",
            "{name}: {n} points left in hand",
            result.worths[seat],
            name=who(scene, seat),
        )
        for seat in result.by_worth
        if result.winner not in (None, seat)
    ]


def _verdict(scene: EightsScene) -> str:
    result = scene.view.results[-1]
    if result.winner is None:
        return VOID
    amount = say_n("{figure} point", "{figure} points", result.points, figure=result.points)
    return scene.about(
        result.winner,
        "**You score {amount}** for the cards left.",
        "**{name} scores {amount}** for the cards left.",
        amount=amount,
    )


def _match_score(scene: EightsScene) -> list[str]:
    if scene.options.length == "short":
        return []
    seats = _in_order_of_play(scene)
    scores = by_name([who(scene, n) for n in seats], (scene.view.scores[n] for n in seats), " · ")
    return [say("Points: {scores} · {n} wins", scores=scores, n=goal(scene))]
