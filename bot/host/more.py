"""The private More menu: Rules, Hint, Pause and Resign."""

from dataclasses import replace

from bot.click import Click, Refusal
from bot.draw.screen import RED, Button, Screen
from bot.draw.text import listed, name
from bot.host.ending import known_unrated
from bot.host.ids import Verb, control, rules_id
from bot.host.table import Table
from games.cards import CARDS
from games.computer.question import Question
from games.log import RESIGN, Move


async def more(table: Table, click: Click, again: str = "") -> None:
    match = table.match
    buttons = [Button(rules_id(match.game, match.id), "Rules")]
    try:
        seat = table.player(click.user_id)
    except Refusal as why_not:
        await click.whisper(Screen(content=str(why_not), rows=[buttons]))
        return
    if _allows_hints(table):
        buttons.append(Button(control(match.id, Verb.HINT), "Hint"))
    if match.paused or match.seats[seat].wants_pause:
        label = "Resume" if match.paused else "Play on"
        buttons.append(Button(control(match.id, Verb.RESUME), label))
    else:
        buttons.append(Button(control(match.id, Verb.PAUSE), "Pause"))
    buttons.append(Button(control(match.id, Verb.ASK_RESIGN), "Resign", RED))
    screen = Screen(content=f"**{table.cog.game.title}** in <#{match.channel_id}>", rows=[buttons])
    # More is also on the hand, which is private too and must not be drawn over.
    await (click.show(screen) if again else click.whisper(screen))


async def hint(table: Table, click: Click) -> None:
    seat = table.player(click.user_id)
    if not _allows_hints(table):
        raise Refusal("Hints are only for unrated matches. Open one with `rated: False`.")
    if not table.position.legal(seat):
        raise Refusal("You have no move just now. Ask again on your turn.")
    best = (await table.host.thinker.rank(Question.about(table.position, seat)))[0]
    words = (table.host.faces(CARDS[word]) if word in CARDS else word for word in best.split())
    await click.whisper(f"💡 The computer would choose: **{table.cog.advice(' '.join(words))}**")


async def pause(table: Table, click: Click) -> None:
    async with table.held():
        seat = table.player(click.user_id)
        table.check_in_play()
        match = table.match.with_seat(seat, wants_pause=True)
        seats = [match.seats[number] for number in table.position.playing]
        awaited = [name(s.name) for s in seats if not s.wants_pause and s.level is None]
        if not awaited:
            agreed = replace(match.with_every_seat(wants_pause=False), paused=True)
            match = table.clock.restarted(agreed)
        await table.change(match)
    text = f"{listed(awaited)} must agree too. The clock runs until then." if awaited else "Paused."
    await click.show(Screen(content=text))


async def resume(table: Table, click: Click) -> None:
    is_on_menu = not (click.interaction.message and click.interaction.message.embeds)
    async with table.held():
        seat = table.player(click.user_id)
        match = table.match.with_seat(seat, wants_pause=False)
        if match.paused:
            match = table.clock.restarted(replace(match, paused=False))
        if not is_on_menu:
            table.display.follow(seat, click)
        await table.change(match, None if is_on_menu else click)
    if is_on_menu:
        await click.show(Screen(content="Play goes on."))


async def ask_resign(table: Table, click: Click) -> None:
    table.player(click.user_id)
    buttons = [
        Button(control(table.match.id, Verb.RESIGN), "Resign now", RED),
        Button(control(table.match.id, Verb.MORE, "again"), "Keep playing"),
    ]
    await click.show(Screen(content="Resign this match? It counts as a loss.", rows=[buttons]))


async def resign(table: Table, click: Click) -> None:
    async with table.held():
        await table.play([Move(table.player(click.user_id), RESIGN)])
    await click.show(Screen(content="You resigned."))


def _allows_hints(table: Table) -> bool:
    return table.cog.game.has_choices and known_unrated(table.match, table.position) is not None
