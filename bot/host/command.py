"""Builds a game's slash command from its `Options` and its cog's flags."""

from inspect import Parameter, Signature
from typing import Any, Literal, NamedTuple, get_origin

import discord
from discord import app_commands

from bot.host import cog as host
from bot.host.cog import AnyGameCog
from games.game import Length

Command = app_commands.Command[Any, ..., Any]


class _Option(NamedTuple):
    name: str
    type: Any
    help: str
    default: object = None


def slash_commands(cog: AnyGameCog) -> list[Command | app_commands.Group]:
    """The commands that the cog writes itself, or else the usual one."""
    return cog.get_app_commands() or [_usual_command(cog)]


def _usual_command(cog: AnyGameCog) -> Command:
    async def callback(interaction: discord.Interaction, **chosen: Any) -> None:
        await cog.open_table(interaction, cog.request(chosen))

    options = _options(cog)
    parameters = [Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD)]
    parameters += [
        Parameter(each.name, Parameter.KEYWORD_ONLY, default=each.default, annotation=each.type)
        for each in options
    ]
    # discord.py reads a command's options from its function's signature.
    callback.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    described = app_commands.describe(**{each.name: each.help for each in options})(callback)
    return Command(name=cog.game.name, description=cog.summary, callback=described)


def _options(cog: AnyGameCog) -> list[_Option]:
    """The commonest come first."""
    model, has_choices = cog.game.options_model, cog.game.has_choices
    rules = {
        name: _Option(name, _type_of(model, name), rule.help)
        for name, rule in model.house_rules().items()
    }
    options = [
        _Option("opponent", discord.User, host.OPPONENT),
        cog.game.has_partners and _Option("partner", discord.User, host.PARTNER),
        rules.pop("length", None)
        or (cog.length_help and _Option("length", Length, cog.length_help)),
        rules.pop("rules", None),
        has_choices and _Option("level", host.LevelChoice, host.LEVEL),
        cog.takes_computers and len(cog.game.players) > 1 and _computers(cog),
        cog.can_be_coached and _Option("coach", bool, host.COACH, False),
        has_choices and _Option("rated", bool, host.RATED, True),
        not cog.is_quick and _Option("pace", host.PaceChoice, _pace_help(cog)),
        cog.reaction and _Option("slap_by", host.ControlsChoice, host.SLAP_BY, "both"),
        *rules.values(),
        cog.reflex_tap and _Option("handicap", bool, host.HANDICAP, False),
    ]
    return [each for each in options if isinstance(each, _Option)]


def _computers(cog: AnyGameCog) -> _Option:
    how_many: Any = app_commands.Range
    return _Option("computers", how_many[int, 1, cog.game.players[-1] - 1], host.COMPUTERS)


def _pace_help(cog: AnyGameCog) -> str:
    seconds = cog.seconds_a_move
    time = f"{seconds} seconds" if seconds < 120 else f"{seconds // 60} minutes"
    return host.PACE_TEMPLATE.format(time=time)


def _type_of(model: Any, name: str) -> Any:
    kind = model.model_fields[name].annotation
    if kind is int:
        bounds = model.model_json_schema()["properties"][name]
        return app_commands.Range[int, bounds.get("minimum"), bounds.get("maximum")]
    # A list is typed as text.
    return kind if kind is bool or get_origin(kind) is Literal else str
