"""Works out who sits at a new table, from the options of a game's command."""

from collections.abc import Sequence

import discord

from bot.gateway.click import Click
from bot.host.cog import AnyGameCog, Request
from bot.refusal import Refusal
from bot.table.computers import filled
from db.values.matches import Reach, Seat
from games.computer.player import Level
from games.words import say


def seats_wanted(
    opener: Seat, click: Click, cog: AnyGameCog, request: Request
) -> tuple[tuple[Seat, ...], bool]:
    """The seats, and whether anyone may join them. Raises `Refusal`."""
    opponent, partner = guest_seat(click, request.opponent), guest_seat(click, request.partner)
    guests = [guest for guest in (opponent, partner) if guest]
    names_rivals = request.opponent or request.partner or request.level or request.coach
    is_open = not (names_rivals or click.venue.reach is Reach.OWN_DM)
    if opponent and opponent == partner:
        raise Refusal(say("One friend can't be both your partner and your opponent."))
    if guests and request.coach:
        raise Refusal(say("`coach` is for playing the computer alone. Leave it out, or pick me."))
    bot_id, level = click.bot_id, Level(request.level or Level.MEDIUM)
    if is_open:
        return filled([opener], 1 + (request.computers or 0), bot_id, level), True
    computers = request.computers or (0 if guests else cog.usual_computers)
    seats = with_computers([opener, *guests], cog, bot_id, level, computers)
    if request.level and not any(seat.level for seat in seats):
        raise Refusal(say("`level` is for playing the computer. Leave it out, or pick me."))
    if partner and not opponent:
        first, second, third, fourth = seats
        seats = first, third, second, fourth
    return seats, False


def with_computers(
    people: Sequence[Seat], cog: AnyGameCog, bot_id: int, level: Level, computers: int
) -> tuple[Seat, ...]:
    """These people, and as near to that many computers as the game allows."""
    players = cog.game.players
    size = min(players[-1], max(players[0], len(people) + computers))
    if size == 2:
        # A lone computer needs no name of its own, and goes by its level.
        return (*people, Seat(bot_id, "", level))[:size]
    return filled(people, size, bot_id, level)


def guest_seat(click: Click, user: discord.User | discord.Member | None) -> Seat | None:
    """The seat of a person who is challenged. None for nobody, or for the bot itself."""
    if user is None or user.id == click.bot_id:
        return None
    if user.id == click.user_id:
        raise Refusal(say("You can't challenge yourself. Pick a friend, or me for the computer."))
    if click.venue.reach is Reach.OWN_DM:
        raise Refusal(
            say(
                "Only you can see this DM. Leave out `opponent` to play me, "
                "or challenge your friend in a chat that you share."
            )
        )
    if user.bot:
        raise Refusal(say("That's another bot, and it can't play. Pick a person, or pick me."))
    return Seat(user.id, user.display_name, ready=False)
