"""Custom ids live on in old messages, so each spelling that a release sent must still be read."""

import pytest

from bot import ids
from bot.cogs.club import games, help, history, leaderboard, moderate, privacy
from bot.cogs.learning import replay

SENT_BY_1_0_0 = {
    "table:5:accept": ids.Accept(5),
    "table:5:decline": ids.Decline(5),
    "table:5:cancel": ids.Cancel(5),
    "table:5:join": ids.Join(5),
    "table:5:start": ids.Start(5),
    "table:5:wish:lead": ids.Wish(5, "lead"),
    "table:5:rematch": ids.Rematch(5),
    "table:5:move:12:play AS": ids.Play(5, 12, "play AS"),
    "table:5:move:12:": ids.Play(5, 12, ""),
    "table:5:tap:slot 1 0": ids.QuickTap(5, "slot 1 0"),
    "table:5:pick:1:7C": ids.Pick(5, 1, "7C"),
    "table:5:unpick:1:7C": ids.Unpick(5, 1, "7C"),
    "table:5:auto": ids.Auto(5),
    "table:5:hand": ids.MyHand(5),
    "table:5:more": ids.More(5),
    "table:5:more:again": ids.BackToMore(5),
    "table:5:hint": ids.Hint(5),
    "table:5:pause": ids.Pause(5),
    "table:5:resume": ids.Resume(5),
    "table:5:ask-resign": ids.AskToResign(5),
    "table:5:resign": ids.Resign(5),
    "rules:any:0:-1": ids.RulesPage("any", 0, -1),
    "replay:5": ids.OpenReplay(5),
    "replay:5:11:+10": replay.ReplayStep(5, 11, "+10"),
    "record:5": replay.Download(5),
    "games:1": games.GamesPage(1),
    "help:": help.PickGame(""),
    "play:war:open": ids.QuickStart("war", "open"),
    "history:9:none-older": history.ResultsFrom(9, "none-older"),
    "board:9:all:month:2:me": leaderboard.BoardPage(9, "all", "month", 2, "me"),
    "staff-tables:1": moderate.TablesPage(1),
    "staff-end:0": moderate.EndTable(0),
    "staff-results:9:31": moderate.ResultsToVoid(9, "31"),
    "staff-ask-void:5": moderate.AskToVoid(5),
    "staff-void:5": moderate.Void(5),
    "staff-season:2": moderate.StartSeason(2),
    "privacy:0": privacy.PrivacyPage(0),
    "forget:yes": privacy.ForgetMe("yes"),
}


async def test_each_old_id_is_read_by_one_handler_and_spelt_the_same(sim):
    for custom_id, control in SENT_BY_1_0_0.items():
        readings = [kind.parse(custom_id) for kind in sim.env.bot.core.router._handlers]
        assert (list(filter(None, readings)), control.id) == ([control], custom_id)


@pytest.mark.parametrize("custom_id", ["table:x:accept", "table:5:accept:more", "table:5", ""])
def test_anything_else_is_no_control(custom_id):
    assert ids.Accept.parse(custom_id) is None
