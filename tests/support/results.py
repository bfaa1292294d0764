"""Storing finished matches without playing them."""

from dataclasses import replace
from itertools import count

from db.matches.journal import Journal
from db.values.matches import Change, Match, Seat, Status, Wait
from db.values.ratings import Place, Placing, Result
from games.catalogue import game_named
from games.log import Deal, Move

NEW_YEAR = 1_767_225_600
_ids = count(1)


def match_of(guild_id, people, game="ratscrew", status=Status.PLAYING, channel_id=1):
    seats = tuple(Seat(person, f"Player {person}") for person in people)
    options = game_named(game)({}).spelt_options
    return Match(
        next(_ids), guild_id, channel_id, game, options, seats, Wait.starting(0, 60), status
    )


async def store_result(
    database,
    guild_id,
    people,
    winner=0,
    *,
    game="ratscrew",
    at=NEW_YEAR,
    unrated=None,
    ranks=None,
    channel_id=1,
):
    """`winner` is a seat, or None for a draw."""
    match = match_of(guild_id, people, game, Status.OVER, channel_id)
    placings = tuple(
        Placing(person, Place.DREW if winner is None else Place.WON if n == winner else Place.LOST)
        for n, person in enumerate(people)
    )
    if ranks:
        placings = tuple(replace(p, rank=rank) for p, rank in zip(placings, ranks, strict=True))
    result = Result(match.id, guild_id, game, at, placings, unrated)
    log = [Deal({"hands": ["AC", "AD"]}), Move(1, "resign")]
    return await Journal(database).save(Change(match, log, result=result))
