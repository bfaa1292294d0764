"""What Spades' screens say."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from bot.draw.text import bold, dotted, listed
from bot.draw.tricks import laid_line, last_trick_line, reckoning_lines, seats_in_order, who
from bot.host.scene import Scene
from bot.host.whist import lines as whist
from bot.host.whist.controls import sorted_cards
from games.rules.spades.game import TRUMPS, Options, View, partner_of
from games.rules.spades.scoring import NIL, SIDES, Account
from games.tricks import figure
from games.words import by_name, joined, say, say_n

SpadesScene: TypeAlias = Scene[Options, View]


def sides_in_order(scene: SpadesScene) -> list[int]:
    """The viewer's first."""
    return [seat % SIDES for seat in seats_in_order(scene)[:SIDES]]


def side_name(scene: SpadesScene, side: int, name_of: Callable[[int], str] | None = None) -> str:
    """As in "You and Cleo"."""
    return listed(list(map(name_of or partial(who, scene), _seats_of(scene, side))))


def bags(view: View, side: int) -> int:
    """Those carried over, and any taken so far in a deal that has yet to be scored."""
    new = view.results[side].new_bags if view.results and view.in_play else 0
    return view.bags[side] + new


def story(scene: SpadesScene) -> list[str]:
    view = scene.view
    if not view.in_play:
        # At the end of a match, the result gives the totals.
        totals = [] if scene.over else [_score(scene, side) for side in sides_in_order(scene)]
        return [*_last_deal(scene), *totals]
    if scene.over:
        return _standing(scene)
    if view.is_bidding:
        return [*_standing(scene), scene.faces.row(sorted_cards(view.hand)), *_bidding(scene)]
    last = last_trick_line(scene, view.last_trick) if view.last_trick else ""
    trick = laid_line(scene, view.leader, view.laid)
    return [*_standing(scene), last, trick, whist.turn_line(scene), _rule(scene)]


def caption(scene: SpadesScene) -> list[str]:
    """What the picture cannot say."""
    view = scene.view
    won = last_trick_line(scene, view.last_trick) if view.last_trick else ""
    if not view.in_play:
        return [won]
    if scene.over:
        return []
    if view.is_bidding:
        return [_partners(scene), *_bidding(scene)]
    rule = _rule(scene)
    news = "" if rule or view.laid else won
    return [*_contracts(scene), news, whist.turn_line(scene), rule]


def earlier(scene: SpadesScene) -> list[str]:
    deals = [_deal_line(scene, account) for account in scene.view.accounts]
    return [
        *filter(None, _standing(scene)),
        "",
        *whist.tricks_to_see(scene),
        *whist.deal_by_deal(deals),
        "",
        say("**Bids:** partners add theirs up. Take that many for 10 a trick, or lose as much."),
        say("**Bags:** each extra trick scores 1, but every ten of them cost 100."),
        say("**Nil:** a bid to take no trick. It wins 100, or else loses 100."),
    ]


def _seats_of(scene: SpadesScene, side: int) -> list[int]:
    return [seat for seat in seats_in_order(scene) if seat % SIDES == side]


def _standing(scene: SpadesScene) -> list[str]:
    return [
        line for side in sides_in_order(scene) for line in (_score(scene, side), _bids(scene, side))
    ]


def _score(scene: SpadesScene, side: int) -> str:
    total = scene.view.sheet.totals[side]
    points = say_n("{figure} point", "{figure} points", abs(total), figure=figure(total))
    held = say_n("{n} bag", "{n} bags", bags(scene.view, side))
    return say("{name}: {note}", name=bold(_heading(scene, side)), note=dotted(points, held))


def _heading(scene: SpadesScene, side: int) -> str:
    """During the play, the line below has the names, so a player needs only a short word."""
    if scene.seat is None or scene.view.is_bidding:
        return side_name(scene, side)
    return say("Your side") if side == scene.seat % SIDES else say("Their side")


def _bids(scene: SpadesScene, side: int) -> str:
    """Each partner's bid, if they have made it, and once play begins their tricks."""
    view = scene.view
    bids = {seat: bid for seat in _seats_of(scene, side) if (bid := view.bids[seat]) is not None}
    names = [who(scene, seat) for seat in bids]
    spelt = {seat: say("nil") if bid == NIL else str(bid) for seat, bid in bids.items()}
    if view.is_bidding:
        return say("Bids: {bids}", bids=by_name(names, spelt.values(), " · ")) if bids else ""
    progress = (joined("/", [view.tricks_won[seat], bid]) for seat, bid in spelt.items())
    return say("Tricks/bid: {scores}", scores=by_name(names, progress, " · "))


def _partners(scene: SpadesScene) -> str:
    if scene.seat is None:
        return say("{one} play {other}.", one=side_name(scene, 0), other=side_name(scene, 1))
    return say("Your partner is {name}.", name=scene.names[partner_of(scene.seat)])


def _bidding(scene: SpadesScene) -> list[str]:
    assert scene.view.turn is not None
    turn = scene.about(scene.view.turn, "▶ **How many tricks will you take?**", "**{name} to bid**")
    return [
        turn,
        say("Spades are trumps. Nil is no tricks, for +100 or −100.") if scene.legal else "",
    ]


def _contracts(scene: SpadesScene) -> list[str]:
    """How near each side is to what it has bid."""
    sides = sides_in_order(scene)
    ours, theirs = progress = [
        say("{won} of {bid}", won=result.counted, bid=result.contract)
        for result in (scene.view.results[side] for side in sides)
    ]
    if scene.seat is not None:
        return [say("Tricks: we {ours} · they {theirs}", ours=ours, theirs=theirs)]
    return [
        say("{side}: {progress} tricks", side=side_name(scene, side), progress=each)
        for side, each in zip(sides, progress, strict=True)
    ]


def _rule(scene: SpadesScene) -> str:
    lead = scene.view.lead
    if not scene.legal:
        return ""
    if lead is None:
        return say("No leading spades until one is played.") if whist.is_held_back(scene) else ""
    if lead.suit is TRUMPS:
        return whist.following_rule(scene, say("You may play any card."))
    return whist.following_rule(scene, say("Play any card. Spades are trumps."))


def _deal_line(scene: SpadesScene, account: Account) -> str:
    sides = sides_in_order(scene)
    names = [side_name(scene, side) for side in sides]
    return by_name(names, (whist.signed(account.points[side]) for side in sides), " · ")


def _last_deal(scene: SpadesScene) -> list[str]:
    names = [side_name(scene, side) for side in range(SIDES)]
    return reckoning_lines(scene, scene.view.accounts[-1], say("Points in this deal"), names)
