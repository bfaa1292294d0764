"""One step of an ended match: the table as it stood, every player's cards, and what was done."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.learning import ids
from bot.cogs.learning.screens.practice import amount, by_suit, cards_in_hand, move_words
from bot.draw.endings import result_lines
from bot.draw.naming import table_number
from bot.draw.screen import BLUE, RED, SLATE, Button, Row, Screen
from bot.draw.text import dotted
from bot.draw.voice import Voice
from bot.host.cog import AnyGameCog
from bot.host.drawing import draw_scene
from bot.host.scene import scene_of
from bot.table.log import MatchLog
from bot.table.snapshot import Snapshot
from db.values.matches import Status, StoredMatch
from games.catalogue import game_named
from games.log import Deal
from games.position import Position
from games.record import Step
from games.review import Verdict
from games.telling import tell_step
from games.words import joined, say

LEAP = 10


def replay_step(
    stored: StoredMatch,
    game: AnyGameCog,
    voice: Voice,
    number: int,
    mistakes: Sequence[Verdict],
    viewer: int | None = None,
) -> Screen:
    """Steps count from 1. `viewer` is the reader's seat, and `mistakes` are their own."""
    match, log = stored.match, stored.log
    rules = game_named(match.game)(match.options, len(match.seats))
    so_far = MatchLog.replay(rules, log[: number - 1])
    step = Step(so_far.position, log[number - 1], so_far.position.after(log[number - 1]))
    so_far = so_far.extended([step.entry], step.after)
    # Only a game that holds its deals can draw the table between two of them.
    while so_far.position.deal_is_due and not (
        game.holds_deals and so_far.position.is_between_deals
    ):
        entry = log[so_far.position.version]
        so_far = so_far.extended([entry], so_far.position.after(entry))
    position = so_far.position
    then = match if position.outcome else replace(match, status=Status.PLAYING)
    snapshot = Snapshot(then.with_every_seat(auto=False, is_reading=False), so_far, stored.result)
    scene = replace(
        scene_of(snapshot, voice.faces, None),
        revealed={seat: rules.held(position.state, seat) for seat in position.seats},
        near_seat=viewer or 0,
    )
    drawn = draw_scene(game, scene, voice)
    told = joined(" ", ["▸", tell_step(step, scene.names)])
    # The telling of a deal has every card already.
    held = [] if isinstance(step.entry, Deal) else [*_cards_held(position, scene.names), ""]
    marks = [_marked(game, voice, each) for each in mistakes if each.entry == number - 1]
    place = say("Replay · step {n} of {steps}", n=number, steps=len(log))
    # A picture shows what the move led to, so its caption has only the move itself.
    caption = voice.say(told).splitlines()[:1]
    screen = replace(
        drawn.with_text([*drawn.lines, "", *held, told], caption),
        rows=_controls(stored, number, mistakes),
        footer=dotted(place, table_number(match)),
        colour=SLATE,
    )
    return screen.with_lines(after=[*marks, *result_lines(snapshot)]).said(voice.say)


def _cards_held(position: Position, names: Sequence[str]) -> list[str]:
    lines: list[str] = []
    for seat, name in enumerate(names):
        hand, *piles = position.game.held(position.state, seat)
        # A face-down pile keeps its order.
        is_in_hand = hand == cards_in_hand(position, seat)
        if hand:
            lines.append(
                say("{name}: {cards}", name=name, cards=by_suit(hand) if is_in_hand else hand)
            )
        if any(piles):
            cards = joined(" | ", filter(None, piles))
            lines.append(say("{name}'s piles: {cards}", name=name, cards=cards))
    return lines


def _marked(game: AnyGameCog, voice: Voice, mistake: Verdict) -> str:
    return say(
        "❌ **Your mistake**, which cost {amount}. Better: {move}",
        amount=amount(game, mistake.loss),
        move=move_words(game, voice, mistake.best),
    )


def _controls(stored: StoredMatch, number: int, mistakes: Sequence[Verdict]) -> list[Row]:
    match_id, last = stored.match.id, len(stored.log)

    def to(target: int, key: str, label: str) -> Button:
        target = max(1, min(target, last))
        return Button(ids.ReplayStep(match_id, target, key).id, label, enabled=target != number)

    def following(steps: Sequence[int]) -> int:
        return min((step for step in steps if step > number), default=number)

    deals = [step.after.version for step in stored.steps() if step.before.is_between_deals]
    earlier_deal = max((step for step in deals if step < number), default=number)
    by_deal = [
        to(earlier_deal, "earlier-deal", say("◀ Deal")),
        to(following(deals), "later-deal", say("Deal ▶")),
    ]
    marked = [mistake.entry + 1 for mistake in mistakes]
    # After the last mistake comes the first again.
    mistake = following(marked) if following(marked) != number else min(marked, default=number)
    return [
        [
            to(number - 1, "back", say("◀ Back")),
            replace(to(number + 1, "next", say("Next ▶")), style=BLUE),
        ],
        [
            to(1, "first", say("First")),
            to(number - LEAP, "less", f"−{LEAP}"),
            to(number + LEAP, "more", f"+{LEAP}"),
        ],
        by_deal if len(deals) > 1 else [],
        [replace(to(mistake, "mistake", say("To my next mistake")), style=RED)] if marked else [],
        [to(last, "last", say("Last")), Button(ids.Download(match_id).id, say("Download record"))],
    ]
