from dataclasses import replace

from games.events.round_robin import RoundRobin
from games.events.standings import champions, standings
from games.events.swiss import Swiss
from games.events.tournament import Pairing, Tournament, Verdict, bye

VERDICTS = {"1": Verdict.FIRST, "0": Verdict.SECOND, "=": Verdict.DRAW}


def from_crosstable(*rows, further=()):
    """Each row has a player's results against those below. A dot is a pairing not made."""
    pairings = [
        Pairing(1, 0, first, second, VERDICTS[result])
        for first, row in enumerate(rows)
        for second, result in enumerate(row.strip(), first + 1)
        if result != "."
    ]
    return Tournament(Swiss(), len(rows) + 1, 1, (*pairings, *further))


def ranks(tournament):
    return {each.player: each.rank for each in standings(tournament)}


def test_a_published_example_of_sonneborn_berger():
    """The crosstable in myschach.de's SchachWiki, "Sonneborn-Berger-System": C is ahead of D."""
    placed = standings(from_crosstable("==1111", "==111", "==11", "111", "11", "1"))
    assert [each.points for each in placed] == [5, 4.5, 4, 4, 2.5, 1, 0]
    assert [(each.player, each.rank, each.tie_break) for each in placed[2:4]] == [
        (2, 3, 9),
        (3, 4, 7.75),
    ]


def test_head_to_head_comes_after_sonneborn_berger():
    tournament = from_crosstable("0111", "=1=", "0=", "1")
    placed = {each.player: each for each in standings(tournament)}
    assert (placed[0].points, placed[1].points) == (3, 3)
    assert placed[1].tie_break > placed[0].tie_break
    assert ranks(tournament)[1] == 1
    level = from_crosstable("01.", "..", ".", further=[bye(2, 0, 2)])
    level = replace(level, format=RoundRobin())
    assert len({(each.points, each.tie_break) for each in standings(level)[:2]}) == 1
    assert ranks(level) == {1: 1, 0: 2, 2: 3, 3: 4}


def test_those_whom_nothing_separates_share_a_rank_and_the_title():
    ring = from_crosstable("10", "1")
    assert (set(ranks(ring).values()), champions(ring)) == ({1}, [0, 1, 2])


def test_head_to_head_needs_all_who_are_level_to_have_met():
    chain = from_crosstable("1..", "1.", "1", further=[Pairing(2, 0, 3, 0, Verdict.FIRST)])
    assert set(ranks(chain).values()) == {1}


def test_in_a_swiss_a_bye_counts_against_a_dummy_with_the_players_own_points():
    swiss = from_crosstable("1.", ".", further=[bye(2, 0, 0)])
    assert (standings(swiss)[0].points, standings(swiss)[0].tie_break) == (2, 2)
    for other in (replace(swiss, format=RoundRobin()), replace(swiss, has_old_scoring=True)):
        assert standings(other)[0].tie_break == 0


def test_the_title_passes_over_someone_who_withdrew_unless_that_was_in_an_old_release():
    tournament = replace(from_crosstable("11", "1"), withdrawn=frozenset([0]))
    assert (champions(tournament), ranks(tournament)) == ([1], {1: 1, 2: 2, 0: 3})
    assert champions(replace(tournament, has_old_scoring=True)) == [0]


def test_forfeits_alone_win_no_title():
    tournament = from_crosstable("11", "1")
    assert champions(replace(tournament, forfeits=frozenset(tournament.pairings[:1]))) == [0]
    assert champions(replace(tournament, forfeits=frozenset(tournament.pairings[:2]))) == []


def test_nobody_is_champion_where_nobody_scored():
    assert champions(from_crosstable(".", further=[Pairing(1, 0, 0, 1, Verdict.NEITHER)])) == []
