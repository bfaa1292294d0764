"""What a finished event leaves to keep: a spreadsheet, and a picture."""

from collections.abc import Iterator, Mapping

from bot.draw import sheets
from bot.draw.naming import round_name
from bot.draw.rulings import DECISIONS, ENDINGS
from bot.draw.screen import Attachment
from bot.draw.sheets import Cells
from bot.draw.text import full_names
from bot.draw.voice import Voice
from db.values.events import Decision, Event, Fixture
from db.values.ratings import Result
from games.events.standings import standings
from games.words import say, say_in


def spreadsheet(event: Event, results: Mapping[int, Result], voice: Voice) -> Attachment:
    return Attachment("event.csv", sheets.sheet(_rows(event, results), voice))


def picture(event: Event, voice: Voice) -> Attachment:
    # Pillow is loaded only when there is something to draw.
    from bot.cogs.events.screens.picture import bracket, crosstable

    if event.format.chart == "bracket":
        alt_text = say("The bracket of the last rounds. The Results button has it in words.")
        return Attachment("bracket.png", bracket(event, voice.say), alt_text)
    alt_text = say("A table of the leaders' results. The Results button has it in words.")
    return Attachment("crosstable.png", crosstable(event, voice.say), alt_text)


def _rows(event: Event, results: Mapping[int, Result]) -> Iterator[Cells]:
    """A row for each player, with their opponent, points and ending in each round."""
    tournament, rounds = event.tournament, range(1, event.round + 1)
    yield [
        sheets.RANK,
        sheets.PLAYER,
        say_in("column", "Seed"),
        say_in("column", "Points"),
        say_in("column", "Tie-break"),
        *(each for n in rounds for each in (round_name(n), say_in("column", "Points {n}", n=n))),
        *(say_in("column", "Ended {n}", n=n) for n in rounds),
        say_in("column", "Withdrew"),
    ]
    latest = {(f.pairing.round, who): f for f in event.fixtures for who in f.pairing.players}
    names = full_names([each.seat for each in event.entrants])
    for placed in standings(tournament):
        player = placed.player
        row: list[sheets.Cell] = [placed.rank, names[player], player + 1]
        is_by_points = not event.format.is_elimination
        row += [placed.points, placed.tie_break] if is_by_points else [None, None]
        fixtures = [latest.get((number, player)) for number in rounds]
        for fixture in fixtures:
            if fixture is None:
                row += [None, None]
                continue
            pairing = fixture.pairing
            rival = pairing.opponent_of(player)
            row.append(say("bye") if rival is None else names[rival])
            row.append(pairing.points_of(player) if pairing.verdict else None)
        row += [_ending(fixture, results) if fixture else None for fixture in fixtures]
        yield [*row, say("withdrew") if event.entrants[player].has_withdrawn else None]


def _ending(fixture: Fixture, results: Mapping[int, Result]) -> str | None:
    if fixture.decision is Decision.PLAYED:
        return ENDINGS[results[fixture.match_id or 0].ending]
    return DECISIONS.get(fixture.decision, say("bye")) if fixture.decision else None
