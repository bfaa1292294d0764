"""Charts: a player's ratings over time, and how a match swung."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from math import ceil, floor

from PIL import Image, ImageDraw

from bot.draw.painting import font, png

# Drawn at twice the size and scaled down, for smooth lines.
WIDTH, HEIGHT, SCALE = 1440, 840, 2
LEFT, RIGHT, TOP, BOTTOM = 170, WIDTH - 50, 170, HEIGHT - 100
PAPER, GRID, TEXT = "#232428", "#3f4147", "#c4c9ce"
INKS = ("#57c785", "#6aa9ff", "#f2b84b", "#f27d9b")


def rating_chart(matches: Sequence[tuple[str, float, int, int]]) -> bytes:
    """A line for each of the most played games, from (game, time, rating before, rating after).

    Matches are spaced evenly, since an evening's play would otherwise be one blot. It has no
    words but the games' commands, so it needs no translation.
    """
    lines: dict[str, list[tuple[int, int]]] = {}
    for number, (game, _, before, after) in enumerate(matches):
        lines.setdefault(game, [(number, before)]).append((number + 1, after))
    shown = sorted(lines, key=lambda game: -len(lines[game]))[: len(INKS)]
    ratings = [rating for game in shown for _, rating in lines[game]]
    step = 50 * ceil((max(ratings) - min(ratings) + 1) / 200)
    low, high = step * floor(min(ratings) / step), step * ceil((max(ratings) + 1) / step)

    def place(number: int, rating: int) -> tuple[float, float]:
        across, up = number / len(matches), (rating - low) / (high - low)
        return LEFT + across * (RIGHT - LEFT), BOTTOM - up * (BOTTOM - TOP)

    image = Image.new("RGB", (WIDTH, HEIGHT), PAPER)
    pen = ImageDraw.Draw(image)
    for rating in range(low, high + 1, step):
        _, y = place(0, rating)
        pen.line((LEFT, y, RIGHT, y), GRID, 3)
        pen.text((LEFT - 20, y), str(rating), TEXT, font(52), "rm")
    for x, (_, time, *_), anchor in ((LEFT, matches[0], "lt"), (RIGHT, matches[-1], "rt")):
        day = datetime.fromtimestamp(time, UTC)
        pen.text((x, BOTTOM + 30), f"{day:%Y-%m-%d}", TEXT, font(52), anchor)
    for number, (game, ink) in enumerate(zip(shown, INKS, strict=False)):
        points = [place(*point) for point in lines[game]]
        pen.line(points, ink, 9, "curve")
        # A number ties each line to its game, for those who cannot tell the colours apart.
        pen.circle(points[-1], 30, ink)
        pen.text(points[-1], str(number + 1), PAPER, font(48), "mm")
        corner = LEFT + 620 * (number % 2), 20 + 62 * (number // 2)
        pen.text(corner, f"{number + 1}  /{game}", ink, font(54))
    return png(image, SCALE)


def swing_chart(leads: Sequence[float], marks: Mapping[int, str]) -> bytes:
    """A player's expected lead from choice to choice, with a label on some. It has no words."""
    height, top, bottom = HEIGHT * 2 // 3, 60, HEIGHT * 2 // 3 - 60
    reach = max(1, ceil(max(map(abs, leads))))

    def place(number: int, lead: float) -> tuple[float, float]:
        across, up = number / (len(leads) - 1), (lead + reach) / (2 * reach)
        return LEFT + across * (RIGHT - LEFT), bottom - up * (bottom - top)

    image = Image.new("RGB", (WIDTH, height), PAPER)
    pen = ImageDraw.Draw(image)
    for lead in (-reach, 0, reach):
        _, y = place(0, lead)
        pen.line((LEFT, y, RIGHT, y), GRID if lead else TEXT, 3)
        pen.text((LEFT - 20, y), f"{lead:+}" if lead else "0", TEXT, font(52), "rm")
    points = [place(*point) for point in enumerate(leads)]
    pen.line(points, INKS[1], 9, "curve")
    for number, label in sorted(marks.items(), key=lambda mark: bool(mark[1])):
        pen.circle(points[number], 36 if label else 16, INKS[3])
        pen.text(points[number], label, PAPER, font(56), "mm")
    return png(image, SCALE)
