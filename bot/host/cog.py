"""What a game's cog tells the host. See docs/adding-a-game.md."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, TypeAlias

import discord
from discord.ext import commands

from bot.draw.layout import TablePicture
from bot.draw.options import read_value, show_value
from bot.draw.screen import Screen
from bot.gateway.click import Click
from bot.host.scene import Scene
from db.values.matches import Pack
from games.computer.question import has_values
from games.game import AnyGame, Length, OptionsT, ViewT
from games.options import LENGTH_WORDS
from games.races.taps import Automatic, Sight
from games.words import joined, say, say_n

LevelChoice: TypeAlias = Literal["easy", "medium", "hard"]
PaceChoice: TypeAlias = Literal["live", "daily"]
ControlsChoice: TypeAlias = Literal["both", "button", "reaction"]

OPPONENT = "Who to challenge. Pick me to play the computer, or leave it out for an open table"
LEVEL = "How well the computer plays"
PACE_TEMPLATE = "live: {time} a move. daily: 24 hours a move, as is usual against the computer"
PACE = PACE_TEMPLATE.format(time="5 minutes")
PARTNER = "A friend to play with. The computer takes any seats that are left"
COMPUTERS = "How many computers to seat"
COACH = "Play the computer with a coach, who explains a mistake and lets you take it back"
RATED = "False for a friendly match, with hints and no change of rating"
SLAP_BY = "Allow only the Slap button, or only the 👋 reaction"
HANDICAP = "Give a head start to whoever's slaps come late. The match is not rated"
IDLE_LIMIT = say("`limit` does nothing in a full match.")


@dataclass(frozen=True, slots=True)
class Request:
    """A slash command's options. None means that the server's default applies."""

    house_rules: Mapping[str, object]
    opponent: discord.User | discord.Member | None = None
    level: LevelChoice | None = None
    pace: PaceChoice | None = None
    rated: bool = True
    controls: ControlsChoice = "both"
    aside: str = ""
    """Something to tell the opener in private, once the table is open."""
    handicap: bool = False
    """Whether late players get a head start, in a game that has a `reflex_tap`."""
    partner: discord.User | discord.Member | None = None
    computers: int | None = None
    """How many to seat, in a game whose number of seats can vary."""
    coach: bool = False


class GameCog(commands.Cog, Generic[OptionsT, ViewT]):
    """A game's slash command and drawings. See docs/adding-a-game.md."""

    game: ClassVar[type[AnyGame]]
    summary: ClassVar[str] = "…"
    """The description of its slash command."""
    length_help: ClassVar[str] = ""
    """Describes the command's `length`, for a game whose `Options` has no such field."""
    is_quick: ClassVar[bool] = False
    """Played on the public table, at 60 s a move. Otherwise it is a thinking game."""
    seconds_a_move: ClassVar[int] = 300
    """For a thinking game at live pace."""
    usual_computers: ClassVar[int] = 1
    """How many computers one person plays against, in a game whose number of seats can vary."""
    familiarity: ClassVar[int] = 0
    """Above 0 for a game that most people know already. Play lists the highest first."""
    fills_channel: ClassVar[bool] = False
    """Redrawn so often that a channel can hold only one such table."""
    has_hands: ClassVar[bool] = False
    has_details: ClassVar[bool] = False
    holds_deals: ClassVar[bool] = False
    """Whether a deal's end stays on each hand until its player presses Next deal.

    If so, the drawings are also given the view from after a deal's last move.
    """
    suits_german_pack: ClassVar[bool] = False
    """Whether it is also played with hearts, bells, leaves and acorns, from nine to Daus."""
    reaction: ClassVar[tuple[str, str] | None] = None
    """An emoji, and the tap that adding or removing it stands for."""
    reflex_tap: ClassVar[str | None] = None
    """The tap that everyone races to make when a card appears. A handicap shifts only this."""
    idle_move: ClassVar[str | None] = None
    """In a quick game for three or more, the flip to make for a player who lets a turn go by."""
    last_taps: ClassVar[Collection[str]] = ()
    """Taps that leave their player nothing to press in a race.

    A busy host saves a request by answering one only when the window has closed, with the redraw.
    """

    def __init__(self, host: Callable[[Click, AnyGameCog, Request], Awaitable[None]]) -> None:
        """`host` opens a table for a command."""
        self._open_table = host

    @property
    def takes_computers(self) -> bool:
        """Whether it is a thinking game for a group, in which computers can sit among people."""
        return not self.is_quick and self.game.players[-1] > 2

    @property
    def can_be_coached(self) -> bool:
        """Whether it is played from a hand, and its computer player can judge a move."""
        return self.has_hands and has_values(self.game)

    async def open_table(self, interaction: discord.Interaction, request: Request) -> None:
        await self._open_table(Click.of(interaction), self, request)

    def request(self, chosen: Mapping[str, Any]) -> Request:
        """The table that the usual command asks for, with these values of its options."""
        typed = {
            name: read_value(self.game, name, value) if isinstance(value, str) else value
            for name, value in chosen.items()
            if name in self.game.options_model.house_rules()
        }
        length = self.options_for(chosen["length"]) if chosen.get("length") else {}
        return Request(
            {**typed, **length},
            chosen["opponent"],
            chosen.get("level"),
            chosen.get("pace"),
            rated=chosen.get("rated", True),
            controls=chosen.get("slap_by", "both"),
            handicap=chosen.get("handicap", False),
            partner=chosen.get("partner"),
            computers=chosen.get("computers"),
            coach=chosen.get("coach", False),
        )

    def goal(self, options: OptionsT) -> str:
        """What ends the match, in a sentence."""
        return ""

    def minutes(self, options: OptionsT) -> int | None:
        """About how long a match takes at live pace."""
        return None

    def length(self, options: OptionsT) -> str:
        """What a challenge says of the match's length. By default, `goal` and `minutes`."""
        minutes = self.minutes(options)
        time = say_n("About {n} minute.", "About {n} minutes.", minutes) if minutes else ""
        return joined(" ", [self.goal(options), time])

    def untimed_length(self, options: OptionsT) -> str:
        """For where the minutes would mislead, as at daily pace."""
        return self.goal(options) or self.length(options)

    def options_for(self, length: Length) -> Mapping[str, object]:
        """The options that make an event's matches short, or full."""
        return {"length": length}

    def pack_for(self, wanted: Pack) -> Pack:
        """The pack to draw this game in, for a reader who wants that one."""
        return Pack.FOUR_COLOUR if wanted is Pack.GERMAN and not self.suits_german_pack else wanted

    def primer(self, options: OptionsT) -> Sequence[str]:
        """What a player must know before accepting, beyond the page's summary."""
        return ()

    def house_rule(self, option: str, value: Any) -> str:
        """An option's value in words, for a list of house rules."""
        if rule := self.game.options_model.house_rules().get(option):
            return rule.describe(value)
        if option == "length" and value in LENGTH_WORDS:
            return LENGTH_WORDS[value]
        return f"{option.replace('_', ' ')}: {show_value(value)}"

    def idle_options(self, options: OptionsT, chosen: Collection[str]) -> Sequence[str]:
        """A sentence for each option that the opener has `chosen`, but that can do nothing."""
        return ()

    def table(self, scene: Scene[OptionsT, ViewT]) -> Screen:
        """The public table. It must offer `scene.more`, and `scene.my_hand` if there are hands."""
        raise NotImplementedError

    def hand(self, scene: Scene[OptionsT, ViewT]) -> Screen:
        """All that one player needs now, in seven lines at most.

        The host adds Details, More, Hint and Table in a row of their own, so use four at most.
        """
        raise NotImplementedError

    def picture(self, scene: Scene[OptionsT, ViewT]) -> TablePicture | None:
        """The table or the hand as a picture, which replaces its lines wherever it can be sent."""
        return None

    def caption(self, scene: Scene[OptionsT, ViewT]) -> Sequence[str]:
        """Up to three lines to go with the picture: what just happened, and what to do now.

        A quick game's only picture is of its result, and these say how the last move went.
        """
        return ()

    def details(self, scene: Scene[OptionsT, ViewT]) -> Screen:
        """Lines on what came earlier, as the viewer may see it, if you set `has_details`."""
        raise NotImplementedError

    def wishes(self, options: OptionsT) -> Mapping[str, str]:
        """What a player may ask for before the deal: words for `Game.first_deal`, with labels."""
        return {}

    def advice(self, move: str) -> str:
        """A move in a player's words, for a hint. Its cards have been drawn already."""
        return move

    def amount(self, figure: str, number: int) -> str:
        """A figure of the game's score, with its unit in the form that suits `number`."""
        return say_n("{figure} point", "{figure} points", number, figure=figure)

    def feat(self, view: ViewT, seat: int) -> str:
        """A few words under a seat's score, in the picture that ends a quick game."""
        return ""

    def with_cards_named(self, view: ViewT, seat: int, move: str) -> str:
        """A move for `advice`, if its own spelling gives a card's place instead of the card."""
        return move

    def is_worth_hinting(self, view: ViewT, move: str) -> bool:
        """False for a move that is legal, but worse than sitting still."""
        return True

    def is_at_rest(self, view: ViewT) -> bool:
        """Whether the table may be posted afresh now: between piles, or between tricks."""
        return True

    def aim(self, sight: Sight[ViewT], seat: int, action: str) -> str:
        """The move that a tap stands for, or raise `IllegalMove` or `Refusal`.

        In a quick game the computer's moves, Auto's and `automatic` ones come this way too.
        """
        return action

    def prize(self, view: ViewT, seat: int, action: str) -> str | None:
        """What a tap races for, in a word. With None, it is judged at once."""
        return None

    def automatic(self, view: ViewT) -> Automatic | None:
        return None


AnyGameCog: TypeAlias = GameCog[Any, Any]
