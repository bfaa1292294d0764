"""A deal's points and the match's game points, in words."""

from bot.cogs.games.tarok.cards import TarokScene
from bot.draw.tricks import both, who
from games.cards import Hand
from games.rules.tarok.game import View
from games.rules.tarok.pack import HALF, thirds, value
from games.words import say, say_n


def viewer_first(scene: TarokScene) -> tuple[int, int]:
    return scene.near_seat, 1 - scene.near_seat


def goal(view: View, seat: int) -> int:
    """The points that win the deal. Half is enough against a player who took the game."""
    return HALF if view.declarer == 1 - seat else HALF + 1


def exact_points(view: View, seat: int) -> str:
    """As in "41⅔"."""
    whole, rest = divmod(sum(map(thirds, _won_by(view, seat))), 3)
    return f"{whole if whole or not rest else ''}{('', '⅓', '⅔')[rest]}"


def game_points(figure: str, number: int) -> str:
    return say_n("{figure} game point", "{figure} game points", number, figure=figure)


def points_line(scene: TarokScene) -> str:
    view = scene.view
    scores = (f"{side.points}/{goal(view, seat)}" for seat, side in enumerate(view.sides))
    return say("Points: {scores}", scores=both(scene, scores))


def trick_line(scene: TarokScene) -> str:
    """Who won the latest trick, and their rounded points since."""
    trick = scene.view.tricks[-1]
    total = scene.view.sides[trick.winner].points
    return scene.about(
        trick.winner,
        "You won {cards}: now {amount}",
        "{name} won {cards}: now {amount}",
        cards=scene.faces.row(trick.cards),
        amount=say_n("{figure} point", "{figure} points", total, figure=total),
    )


def worth_lines(view: View) -> list[str]:
    """What the latest trick added, exactly. Two cards lose 1⅓, so it always ends in ⅔."""
    return [
        say("Worth {a} + {b}, less ⅔ a card: +{exact}", a=a, b=b, exact=f"{a + b - 2 or ''}⅔")
        for a, b in (map(value, each.cards) for each in view.tricks[-1:])
    ]


def playing_on_lines(scene: TarokScene) -> list[str]:
    """Why a deal goes on once it has been won."""
    view = scene.view
    if all(side.points < goal(view, seat) for seat, side in enumerate(view.sides)):
        return []
    if scene.options.is_strohmandeln:
        return [say("The deal is won. Play on for bonuses.")]
    return [say("Play on: each point over 35 scores.")]


def match_lines(scene: TarokScene) -> list[str]:
    """The match's score, once a deal of several has ended."""
    sheet = scene.view.sheet
    if scene.options.deals == 1 or not sheet.deals:
        return []
    return [say("Game points: {scores}", scores=both(scene, sheet.totals))]


def count_lines(scene: TarokScene) -> list[str]:
    """How each seat's cards come to its points."""
    view = scene.view
    return [
        say(
            "{name}: {n} cards worth {worth}, less ⅔ each, make {exact}. Points: {points}",
            name=who(scene, seat),
            n=len(cards),
            worth=sum(map(value, cards)),
            exact=exact_points(view, seat),
            points=view.sides[seat].points,
        )
        for seat in viewer_first(scene)
        if (cards := _won_by(view, seat))
    ]


def scored_line(scene: TarokScene) -> str:
    """The game points of the deal that has just ended."""
    assert scene.view.sheet.last
    scores = scene.view.sheet.last.points
    if all(scores):
        return say("Game points: {scores}", scores=both(scene, (f"+{n}" for n in scores)))
    if not any(scores):
        return say("**Nobody scores.**")
    most = max(scores)
    return scene.about(
        scores.index(most),
        "**You score {amount}.**",
        "**{name} scores {amount}.**",
        amount=game_points(str(most), most),
    )


def _won_by(view: View, seat: int) -> Hand:
    return tuple(card for trick in view.tricks if trick.winner == seat for card in trick.cards)
