"""Playing any game at random, and from short written-out logs."""

from dataclasses import fields, is_dataclass, replace
from typing import Literal, get_args, get_origin

from hypothesis import strategies as st

from games.cards import Card
from games.catalogue import all_games, game_named
from games.log import Deal, Move
from games.position import Position
from games.tricks import Reckoning


def presets():
    """Each game's name, with each of its presets."""
    found = []
    for name, game in all_games().items():
        rules = game.options_model.model_fields.get("rules")
        found += [(name, preset) for preset in (rules and get_args(rules.annotation)) or [None]]
    return found


@st.composite
def games(draw, name, preset):
    """The game under this preset, for any number of seats, with any of its switches set."""
    game = game_named(name)
    options = {"rules": preset} if preset else {}
    for option, field in game.options_model.model_fields.items():
        if option != "rules" and draw(st.booleans()):
            if field.annotation is bool:
                options[option] = draw(st.booleans())
            elif get_origin(field.annotation) is Literal:
                options[option] = draw(st.sampled_from(get_args(field.annotation)))
    return game(options, draw(st.sampled_from(game.players)))


def random_move(position, rng):
    seat = rng.choice([seat for seat in position.seats if position.legal(seat)])
    move = rng.choice(position.legal(seat))
    return Move(seat, position.game.spelt_out(position.state, seat, move, rng))


def random_play(game, rng, most=400, leaving=0.0):
    """Each entry of a random match, with the position that it leads to."""
    position = Position.start(game)
    while not position.outcome and position.version < most:
        if position.version == 0:
            entry = game.first_deal(rng, [()] * game.seats)
        elif position.deal_is_due:
            entry = position.shuffle(rng)
        elif rng.random() < leaving:
            entry = Move(rng.choice(position.playing), rng.choice(["resign", "timeout"]))
        else:
            entry = random_move(position, rng)
        position = position.after(entry)
        yield entry, position


def played(name, layout, *moves, **options):
    """The position after a deal and moves such as `"0 play AS"`. A dict is a further deal."""
    game = game_named(name)(options, len(layout["hands"]))
    log = [Deal(m) if isinstance(m, dict) else Move(int(m[0]), m[2:]) for m in (layout, *moves)]
    return Position.replay(game, log)


def with_hidden_cards_shuffled(position, seat, rng):
    """The same position, except in where the cards lie that `seat` may not see."""
    hidden = sorted(set(position.game.hidden(position.state, seat)), key=repr)
    swaps = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def swapped(value):
        if isinstance(value, Card):
            return swaps.get(value, value)
        if isinstance(value, Reckoning):  # It tells of an earlier deal.
            return value
        if is_dataclass(value):
            return replace(
                value, **{f.name: swapped(getattr(value, f.name)) for f in fields(value)}
            )
        if type(value) in (tuple, frozenset):
            return type(value)(map(swapped, value))
        assert not isinstance(value, list | set | dict | tuple), "a state is frozen dataclasses"
        return value

    return replace(position, state=swapped(position.state))
